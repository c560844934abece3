//! `case`, tables, `for` and `include`.

pub mod common;

use common::{Outcome, Sandbox};

const DOUBLER: &str = "10 PRINT \"N?\"\n20 INPUT N\n30 PRINT \"TWICE IS \";2*N\n";
const START: &str = "load \"a.bas\"\nwait input\n";

fn sandbox(script: &str) -> Sandbox {
    let sandbox = Sandbox::with("a.bas", DOUBLER);
    sandbox.write("t.zxt", script);
    sandbox
}

fn test(script: &str) -> Outcome {
    sandbox(script).run(&["test"])
}

/// The names of the cases, which must all pass.
#[track_caller]
fn names(script: &str) -> Vec<String> {
    test(script)
        .success()
        .lines()
        .filter_map(|line| line.strip_prefix("PASS t.zxt: "))
        .map(Into::into)
        .collect()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn each_case_starts_from_the_set_up_on_every_machine() {
    let machines = ["zx81", "ts1000", "ts1500", "spectrum48", "spectrum128", "tc2048", "ts2068"];
    let report = test(&format!(
        "machine {}\n{START}poke 30000 1\ncase \"{{n}}\" for n = 2, 3\nexpect peek 30000 = 1\npoke 30000 9\n\
         type \"{{n}}\\n\"; wait report 0; expect N = {{n}}",
        machines.join(" ")
    ));
    let lines = machines.map(|machine| format!("PASS t.zxt [{machine}]: 2\nPASS t.zxt [{machine}]: 3\n"));
    assert_eq!(report.success(), lines.concat() + "14 passed, 0 failed\n");
}

#[test]
fn each_case_has_its_own_verdict_in_the_report_the_filter_and_junit() {
    let sandbox = sandbox(&format!(
        "{START}case \"crashes\"\ntype \"X\\n\"\ncase \"<doubles>\"\ntype \"4\\n\"\nwait \"TWICE IS 8\""
    ));
    let outcome = sandbox.run(&["test", "--junit", "j.xml"]);
    assert!(
        outcome.stdout.starts_with("FAIL t.zxt: crashes\nPASS t.zxt: <doubles>\nFailed:\n  t.zxt: crashes\n")
    );
    outcome.fails(1, &["which no step expects", "t.zxt:4:1"]);
    let xml = text(&sandbox, "j.xml");
    assert!(xml.contains("tests=\"2\"") && xml.contains("name=\"t.zxt: &lt;doubles&gt;\""), "{xml}");
    let filtered = sandbox.run(&["test", "-f", "DOUBLES"]).success();
    assert_eq!(filtered, "PASS t.zxt: <doubles>\n1 passed, 0 failed\n");
    sandbox.run(&["test", "-f", "triples"]).fails(2, &["nor does any case"]);
}

#[test]
fn an_error_that_the_set_up_leaves_must_be_named_by_each_case() {
    let outcome = test(&format!(
        "{START}type \"X\\n\"\ncase \"names it\"\nexpect report 2\ncase \"does not\"\nexpect \"N?\""
    ));
    assert!(outcome.stdout.starts_with("PASS t.zxt: names it\nFAIL t.zxt: does not\n"), "{outcome:?}");
}

#[test]
fn a_set_up_that_fails_fails_every_case_and_is_shown_once() {
    for (step, status, cause) in
        [("expect \"NOPE\"", 1, "--> t.zxt:3"), ("load \"no.bas\"", 2, "--> t.zxt:3")]
    {
        let outcome = test(&format!("{START}{step}\ncase \"{{n}}\" for n = 1 to 3\nwait 1 frame"));
        assert!(outcome.stdout.ends_with("0 passed, 3 failed\n"), "{outcome:?}");
        assert_eq!(outcome.stderr.matches(cause).count(), 1, "{outcome:?}");
        outcome.fails(status, &["the set-up failed"]);
    }
}

#[test]
fn the_set_up_is_printed_counted_and_recorded_once() {
    let sandbox = sandbox(
        "load \"a.bas\"\nrecord \"s.wav\"\nwait input\nprint memory 30000 1\n\
         case \"{n}\" for n = 1 to 3\nrecord \"{n}.wav\"\ntype \"{n}\\n\"\nwait {n}s",
    );
    let report = sandbox.run(&["test", "--coverage", "c.info"]).success();
    assert_eq!(report.matches("7530").count(), 1, "{report}");
    assert!(text(&sandbox, "c.info").contains("DA:1,1\nDA:2,1\nDA:3,3\n"));
    let sizes = ["s.wav", "1.wav", "2.wav", "3.wav"].map(|name| sandbox.read(name).len());
    assert!(sizes.is_sorted_by(|one, next| one < next), "{sizes:?}");
}

#[test]
fn a_case_sees_the_saves_of_the_set_up_and_of_no_other_case() {
    let save = |name: &str| format!("type \"SAVE \\\"{name}\\\"\\n\"; wait input; press A; wait report 0\n");
    let outcome = test(&format!(
        "{START}type \"1\\n\"; wait report 0\n{}case \"saves\"\n{}load \"own.tap\"\n\
         case \"shared\"\nload \"all.tap\"\ncase \"peeks\"\nload \"own.tap\"",
        save("all"),
        save("own")
    ));
    assert!(
        outcome.stdout.starts_with("PASS t.zxt: saves\nPASS t.zxt: shared\nFAIL t.zxt: peeks\n"),
        "{outcome:?}"
    );
}

#[test]
fn cases_that_share_the_start_of_a_program_see_what_a_lone_script_sees() {
    let steps = "expect \"GO\"\nprint registers\nprint variables\nprint memory 23672 3\n";
    let sandbox = sandbox(&format!("load \"a.bas\"\n{steps}"));
    sandbox.write("a.bas", "10 PRINT \"GO\"\n20 LET n=RND: GO TO 20\n");
    let run = |options: &[&str]| {
        let report = sandbox.run(&[&["test", "-j1"], options].concat()).success();
        let is_printed = |line: &&str| !line.starts_with("PASS") && !line.ends_with("failed");
        report.lines().filter(is_printed).map(|line| format!("{line}\n")).collect::<String>()
    };
    let (alone, traced) = (run(&[]), run(&["--trace"]));
    sandbox.write("t.zxt", format!("load \"a.bas\"\ncase \"c\" for n = 1 to 3\n{steps}"));
    assert_eq!(run(&[]), alone.repeat(3));
    assert_eq!(run(&["--trace"]), traced.repeat(3));
}

#[test]
fn the_report_keeps_its_order_with_many_jobs() {
    let sandbox = sandbox(&format!("{START}case \"{{n}}\" for n = 60 to 1 step -1\nwait {{n}} frames"));
    sandbox.write("u.zxt", "case \"last\"\nwait 1 frame");
    let lines: String = (1..=60).rev().map(|n| format!("PASS t.zxt: {n}\n")).collect();
    assert_eq!(sandbox.run(&["test", "-j5"]).success(), lines + "PASS u.zxt: last\n61 passed, 0 failed\n");
}

#[test]
fn a_list_of_machines_in_a_case_is_for_that_case() {
    let sandbox = sandbox("case \"two\"\nmachine zx81 ts2068\nload \"a.bas\"\ncase \"one\"\nload \"a.bas\"");
    let all = "PASS t.zxt: one\nPASS t.zxt [zx81]: two\nPASS t.zxt [ts2068]: two\n3 passed, 0 failed\n";
    assert_eq!(sandbox.run(&["test"]).success(), all);
    let chosen = sandbox.run(&["test", "-m", "ts1000"]).success();
    assert!(chosen.contains("  t.zxt: two: it is for the zx81") && chosen.ends_with("0 failed, 1 skipped\n"));
}

#[test]
fn cases_that_share_a_file_take_their_turns() {
    let case = "case \"{n}\" for n = 1 to 8\ntype \"{n}\\n\"\nwait report\n";
    let sandbox = sandbox(&format!("{START}{case}save \"s.txt\"\nexpect screen \"s.txt\""));
    sandbox.run(&["test", "-j4"]).success();
    assert!(text(&sandbox, "s.txt").contains("TWICE IS 16"));

    sandbox.write("t.zxt", format!("{START}{case}expect screen \"g.txt\""));
    sandbox.run(&["test", "-j4", "--update"]).fails(1, &["give each screen a golden of its own"]);
    assert!(text(&sandbox, "g.txt").contains("TWICE IS 2\n"));
}

#[test]
fn a_table_repeats_a_case_whatever_the_line_ends() {
    let script = format!(
        "{START}case \"doubles\"\ntype \"{{n}}\\n\"\n  | n | says |\n|:--|--:|\n| 1 | IS 2 | # one\n\n\
         | 21 | \"IS 42\"\nwait \"TWICE {{says}}\""
    );
    for end in ["\n", "\r\n", "\r"] {
        let found = names(&format!("\u{feff}{}", script.replace('\n', end)));
        assert_eq!(found, ["doubles (n=1, says=IS 2)", "doubles (n=21, says=\"IS 42\")"]);
    }
}

#[test]
fn a_value_stays_one_piece_of_text() {
    let table =
        "| v |\n| \"a|b # c\" |\n| say \"x\" |\n| a\\ |\n| - |\n| '|' |\n| {v} |\n| \"\x1b[2J\" |\n|  |";
    let found = names(&format!("case \"<{{v}}> {{w}}\"\n{table}\nwait 0 frames"));
    let wanted = ["a|b # c", "say \"x\"", "a\\", "-", "'|'", "{v}", "\u{fffd}[2J", ""];
    assert_eq!(found, wanted.map(|value| format!("<{value}> {{w}}")));
}

#[test]
fn for_gives_ranges_lists_and_all_their_combinations() {
    for (clause, wanted) in [
        ("a = 1 to 3 for b = x", "1x 2x 3x"),
        ("a = 1 TO -0.5 STEP -0.75, b = \"\"", "1 0.25 -0.5"),
        ("a = $FF to $100, PI for b = \"p, q\", 7", "255p, q 2557 256p, q 2567 PIp, q PI7"),
        ("a = 1, 2\n| b |\n| x |\n| y |", "1x 1y 2x 2y"),
    ] {
        assert_eq!(names(&format!("case \"{{a}}{{b}}\" for {clause}\nwait 0 frames")).join(" "), wanted);
    }
}

#[test]
fn a_failure_points_at_the_written_step_and_names_the_row() {
    let outcome = test(&format!(
        "{START}case \"c\"\n| n | m |\n| 1 | 1 |\n| 10000 | 3 |\ntype \"{{n}}\\n\"; expect N = {{m}}"
    ));
    assert!(outcome.stdout.starts_with("PASS t.zxt: c (n=1, m=1)\nFAIL t.zxt: c (n=10000, m=3)\n"));
    outcome.fails(1, &["t.zxt:7:15", " ^^^^^^^^^^^^^^\n", "note: in the row at t.zxt:6, with n=10000, m=3"]);
}

#[test]
fn mistakes_are_found_before_anything_runs() {
    for (cases, words) in [
        ("case \"a\"\ncase \"b\"\nwait 1s", ["has no steps", ":2:6"]),
        ("case \"a\"\nwait 1s\ncase \"a\"\nwait 1s", ["already a case called \"a\", at t.zxt:2", ":4:6"]),
        ("case \"{a}\" for a = 1 for b = 1, 2\nwait 1s", ["two rows make", "a=1, b=2"]),
        ("case a\nwait 1s", ["in double quotes", ":2:6"]),
        ("case \" \"\nwait 1s", ["needs a name", ":2:6"]),
        ("| a |", ["belongs to a case", ":2:1"]),
        ("case \"a\"\n| a | b |\n| 1 |\nwait 1s", ["has 1 cell, but", ":4:1"]),
        ("case \"a\"\n| a |\n|---|\nwait 1s", ["has no rows", ":3:1"]),
        ("case \"a\"\n| a | a |", ["already has a value", ":3:7"]),
        ("case \"a\"\n| a b |", ["names the columns", ":3:3"]),
        ("case \"a\"\n| a |\n| \"x |", ["never closed", ":4:3"]),
        ("case \"a\"\n| a |\n| x#y |", ["put the cell in quotes", ":4:4"]),
        ("case \"a\" for time = 1\nwait {tine}s", ["did you mean", ":3:6"]),
        ("case \"a\"\nwait {t}s", ["no table", ":3:6"]),
        ("case \"a\" for a = 30000, b = 1, 256\npoke {a} {b}", ["b=256", ":3:10"]),
        ("case \"a\" for a = x#y, z\nwait 1s", ["put the value in quotes", ":2:19"]),
        ("case \"a\" for a = 2 to 1\nwait 1s", ["has no values", ":2:23"]),
        ("case \"a\" for a = 1 to 2 step 0\nwait 1s", ["never ends", ":2:30"]),
        ("case \"a\" for a = 1 to 100001\nwait 1s", ["at most 100000 cases", ":2:6"]),
        ("case \"a\" for a = 0 to $FFFFFFFFFFFFFFFF, b = 1 to 9\nwait 1s", ["at most 100000", ":2:6"]),
    ] {
        let sandbox = sandbox(&format!("save \"ran.txt\"\n{cases}"));
        sandbox.run(&["test"]).fails(2, &words);
        assert!(!sandbox.path("ran.txt").exists(), "{cases}");
    }
}

#[test]
fn values_cannot_make_the_steps_grow_without_bound() {
    let big = "x".repeat(600_000);
    test(&format!("case \"a\" for v = {big}\ntype \"{{v}}{{v}}\"")).fails(2, &["longer than 1 MiB"]);
    test(&format!("case \"a\" for n = 1 to 1000\ntype \"{big}\"")).fails(2, &["more than 128 MiB"]);
    test(&format!("case \"{{n}}\" for n = 1 to 1000, v = {big}\nwait 1s")).fails(2, &["more than 128 MiB"]);
}

#[test]
#[ignore = "needs the original ROMs in ZXTOWER_ROMS"]
fn cases_run_on_the_original_roms() {
    let sandbox = sandbox(
        "machine zx81 spectrum48 spectrum128 ts2068\nload \"a.bas\"\ncase \"{n}\" for n = 1 to 3\n\
         expect \"N?\"; type \"{n}\\n\"; wait report 0; expect N = {n}",
    );
    let report = Outcome::of(&mut sandbox.command_with_roms(&["test", "--rom", "original"])).success();
    assert!(report.ends_with("12 passed, 0 failed\n"), "{report}");
}

#[test]
fn a_filter_does_not_hide_a_mistake_in_the_case_that_it_names() {
    let sandbox = sandbox("case \"adds\"\nwiat 1s");
    sandbox.write("u.zxt", "case \"adds too\"\nwait 1 frame");
    sandbox.run(&["test", "-f", "adds"]).fails(2, &["unknown step `wiat`"]);
}

#[test]
fn only_test_runs_cases() {
    for steps in ["case \"a\"", "case \"a\"; wait 1s", "include \"t.zxt\""] {
        let sandbox = sandbox("case \"a\"\nwait 1s");
        sandbox.run(&["run", "--do", steps]).fails(2, &["only `zxtower test` runs cases"]);
        let error = zxtower::Emulator::new("zx81")
            .unwrap()
            .steps(&steps.replace("t.zxt", sandbox.path("t.zxt").to_str().unwrap()));
        assert!(error.unwrap_err().to_string().contains("only `zxtower test` runs cases"));
    }
}

#[test]
fn an_include_brings_steps_cases_and_rows_with_paths_from_its_own_folder() {
    let sandbox = sandbox(
        "include \"lib/start.zxi\"\ncase \"{n}\"\ninclude \"lib/rows.zxi\"\ninclude \"lib/{how}.zxi\"\nexpect N = {n}\ninclude lib/more.zxi",
    );
    sandbox.write("lib/start.zxi", "load \"../a.bas\"\ninclude \"wait.zxi\"");
    let utf16 = "\u{feff}wait input\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    sandbox.write("lib/wait.zxi", utf16.collect::<Vec<u8>>());
    sandbox.write("lib/rows.zxi", "| n | how |\n| 4 | type |\n| 5 | press |");
    sandbox.write("lib/type.zxi", "type \"{n}\\n\"");
    sandbox.write("lib/press.zxi", "press {n} ENTER");
    sandbox.write("lib/more.zxi", "case \"more\"\nexpect \"N?\"");
    assert_eq!(
        sandbox.run(&["test"]).success(),
        "PASS t.zxt: 4\nPASS t.zxt: 5\nPASS t.zxt: more\n3 passed, 0 failed\n"
    );
    assert!(sandbox.run(&["run", "--do", "include \"lib/start.zxi\""]).success().contains("N?"));

    sandbox.write("lib/wait.zxi", "\nexpect \"NOPE\"");
    sandbox.run(&["test"]).fails(1, &["lib/wait.zxi:2:1", "included at lib/start.zxi:2"]);
    let mut zx = zxtower::Emulator::new("zx81").unwrap();
    let error = zx.steps(&format!("include {:?}", sandbox.path("lib/start.zxi"))).unwrap_err();
    assert!(error.to_string().contains("wait.zxi:2:1"), "{error}");
}

#[test]
fn includes_that_cannot_end_are_refused() {
    let sandbox = sandbox("include \"0.zxi\"");
    sandbox.run(&["test"]).fails(2, &["cannot read 0.zxi", "t.zxt:1:1"]);
    sandbox.write("0.zxi", "include \"./t.zxt\"");
    sandbox.run(&["test"]).fails(2, &["includes itself", "0.zxi:1:1"]);
    let chain = |depth: usize, copies: usize, last: &str| {
        for level in 0..depth {
            sandbox.write(&format!("{level}.zxi"), format!("include \"{}.zxi\"\n", level + 1).repeat(copies));
        }
        sandbox.write(&format!("{depth}.zxi"), last);
        sandbox.run(&["test"])
    };
    chain(31, 1, "wait 1 frame").success();
    chain(32, 1, "wait 1 frame").fails(2, &["32 deep"]);
    chain(3, 100, "").fails(2, &["at most 200000 times"]);
    chain(1, 100, &"#".repeat(1 << 20)).fails(2, &["at most 64 MiB"]);
}

#[test]
fn no_output_replaces_an_included_file_or_a_script_with_cases() {
    let sandbox = sandbox("case \"a\" for n = 1\ninclude \"steps.txt\"\nsave \"steps.txt\"");
    sandbox.write("steps.txt", "wait {n} frames");
    sandbox.run(&["test"]).fails(2, &["steps.txt is the input"]);
    sandbox.run(&["test", "--junit", "steps.txt"]).fails(2, &["steps.txt is the input"]);
    sandbox.write("cases.txt", text(&sandbox, "t.zxt"));
    sandbox.run(&["run", "--do", "save \"cases.txt\""]).fails(2, &["cases.txt is a script"]);
    assert_eq!(text(&sandbox, "steps.txt"), "wait {n} frames");
}
