//! `zxtower check`, and all the mistakes at once in `build`, `run` and `test`.

pub mod common;

use common::{Sandbox, project};

const TWO_MISTAKES: &str = "10 PRNT\n20 GO SUB 50\n30 PRINT (\n";

#[test]
fn a_mistake_fails_and_a_warning_fails_only_if_strict() {
    let sandbox = Sandbox::with("bad.bas", TWO_MISTAKES);
    sandbox.write("odd.bas", "10 GO TO 15\r\n20 STOP\r\n");
    let wanted = "warning[missing-line]: there is no line 15, so this goes to line 20\n --> odd.bas:1:10\n  |\n\
                  1 | 10 GO TO 15\n  |          ^^\n\n1 file: 0 mistakes, 1 warning\n";
    assert_eq!(sandbox.run(&["check", "odd.bas"]).success(), wanted);
    sandbox.run(&["check", "--strict", "odd.bas"]).fails(1, &[]);

    let both = sandbox.run(&["check", "bad.bas", "odd.bas"]);
    assert!(both.stdout.ends_with("2 files: 2 mistakes, 2 warnings\n"), "{both:?}");
    both.fails(1, &[]);
    let missing = sandbox.run(&["check", "none.bas", "odd.bas"]);
    assert!(missing.stdout.contains("odd.bas:1:10"));
    missing.fails(2, &["none.bas"]);
}

#[test]
fn build_and_run_report_every_mistake_of_every_file() {
    let sandbox = Sandbox::with("a.bas", TWO_MISTAKES);
    sandbox.write("b.bas", "40 CLS\n40 CLS 1\n");
    let places = ["a.bas:1:4", "a.bas:3:10", "b.bas:2:1", "b.bas:2:8"];
    sandbox.run(&["build", "a.bas", "b.bas", "-o", "a.tap"]).fails(2, &places);
    sandbox.run(&["run", "a.bas", "b.bas", "--do", ""]).fails(2, &places);
    sandbox.write("many.bas", (1..=150).map(|line| format!("{line} PRNT\n")).collect::<String>());
    sandbox.run(&["list", "many.bas"]).fails(2, &["many.bas:100:", "50 more mistakes"]);
}

#[test]
fn a_script_has_all_its_mistakes_and_those_of_its_includes() {
    let script = "wiat 1\ninclude \"more.zxi\"\ncase\n  press {key}\ncase \"b\" for n = 1, 2\n  type \"{n}\"\n  tpye {n}\n";
    let sandbox = Sandbox::with("a.zxt", script);
    sandbox.write("more.zxi", "\nprses A\n");
    let checked = sandbox.run(&["check", "a.zxt"]);
    for part in ["a.zxt:1:1", "a.zxt:2:1", "more.zxi:2:", "a.zxt:3:", "a.zxt:7:3", "4 mistakes"] {
        assert!(checked.stdout.contains(part), "{part}: {checked:?}");
    }
    checked.fails(1, &[]);
    let tested = sandbox.run(&["test", "a.zxt"]);
    for part in ["a.zxt:1:1", "more.zxi:2:1", "a.zxt:7:3"] {
        assert!(tested.stdout.contains(part) || tested.stderr.contains(part), "{part}: {tested:?}");
    }
}

#[test]
fn merged_files_share_their_lines_and_variables() {
    let sandbox = Sandbox::with("a.bas", "# check: part\n10 LET a=1: GO SUB 100: GO SUB @more: STOP\n");
    sandbox.write("b.bas", "# check: part\n100 PRINT a\n@more: 110 PRINT b: RETURN\n");
    let merged = sandbox.run(&["check", "--merge", "a.bas", "b.bas"]).success();
    assert!(merged.contains("b.bas:3:18") && merged.ends_with("0 mistakes, 1 warning\n"), "{merged}");
    assert_eq!(sandbox.run(&["check", "b.bas"]).success(), "1 file: 0 mistakes, 0 warnings\n");
}

#[test]
fn a_tape_is_checked_with_its_saved_variables() {
    let sandbox = Sandbox::with("a.bas", "Var kept: Num = 1\n10 PRINT kept;lost\n");
    sandbox.run(&["build", "a.bas", "-o", "a.tap"]).success();
    let checked = sandbox.run(&["check", "a.tap"]).success();
    assert!(checked.contains("`lost` is used") && checked.ends_with("1 warning\n"), "{checked}");
}

#[test]
fn a_program_is_too_big_just_when_it_cannot_be_loaded() {
    let sandbox = Sandbox::default();
    for (machine, room) in [
        (&["-m", "zx81", "--ram", "1"][..], 833),
        (&["-m", "zx81"], 15_425),
        (&["-m", "spectrum48"], 41_429),
        (&["-m", "ts2068"], 38_474),
    ] {
        for (size, fits) in [(room, true), (room + 1, false)] {
            sandbox.write("a.bas", format!("1 REM {}", "X".repeat(size - 6)));
            let checked = sandbox.run(&[&["check", "a.bas"], machine].concat());
            let run = sandbox.run(&[&["run", "a.bas", "--do", ""], machine].concat());
            let refusals = [checked.stdout.contains("too big"), run.stderr.contains("too big")];
            assert_eq!(refusals, [!fits; 2], "{checked:?} {run:?}");
        }
    }
}

#[test]
fn our_own_programs_are_clean() {
    let check = |options: &[&str], paths: Vec<std::path::PathBuf>| {
        let paths: Vec<&str> = paths.iter().map(|path| path.to_str().unwrap()).collect();
        Sandbox::default().run(&[&["check", "--strict"], options, &paths].concat()).success();
    };
    for folder in ["programs/hanoi", "programs/tower", "web/examples"] {
        let paths = std::fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().path());
        check(
            &[],
            paths
                .filter(|path| path.extension().is_some_and(|it| it == "bas" || it == "zxt" || it == "zxi"))
                .collect(),
        );
    }
    let modules = ["main", "puzzle", "solver", "game"];
    check(&["--merge"], modules.map(|name| project(&format!("programs/tower/{name}.bas"))).into());
}
