//! `zxtower mark`: Tower, a teacher's own assignments, and the ways in which a submission might cheat.

pub mod common;

use common::{Outcome, Sandbox, project};
use std::collections::BTreeSet;

fn solver_with(lines: &str) -> String {
    let replaced = |old: &&str| lines.lines().any(|new| new.len() > 4 && old.starts_with(&new[..4]));
    let ours = std::fs::read_to_string(project("programs/tower/solver.bas")).unwrap();
    ours.lines().filter(|line| !replaced(line)).chain(lines.lines()).collect::<Vec<_>>().join("\n")
}

/// The file, the verdict and the reason of each row.
fn rows(sandbox: &Sandbox) -> Vec<[String; 3]> {
    let text = sandbox.read("marks.csv");
    assert!(text.starts_with(b"file,verdict,reason\n"));
    let rows = csv::Reader::from_reader(&text[..]).into_records();
    rows.map(|row| std::array::from_fn(|column| row.as_ref().unwrap()[column].into())).collect()
}

/// Marks each listing, and checks that its reason has the words. An empty reason is a pass.
#[track_caller]
fn check(sandbox: &Sandbox, assignment: &str, class: &[(&str, &str)]) {
    for (number, (listing, _)) in class.iter().enumerate() {
        sandbox.write(&format!("class/{number:02}.bas"), listing);
    }
    let outcome = sandbox.run(&["mark", assignment, "class", "--csv", "marks.csv"]);
    let all_pass = class.iter().all(|(_, reason)| reason.is_empty());
    assert_eq!(outcome.status, Some(i32::from(!all_pass)), "{outcome:?}");
    assert_eq!(rows(sandbox).len(), class.len());
    for ([_, verdict, reason], (listing, wanted)) in rows(sandbox).iter().zip(class) {
        assert!(reason.contains(wanted), "{listing}\ngave: {reason}");
        assert_eq!(verdict, if wanted.is_empty() { "pass" } else { "fail" }, "{listing}\ngave: {reason}");
    }
}

#[test]
fn tower_passes_a_solver_and_fails_one_for_five_discs() {
    // It prints, pokes, counts `n` down, and ends with a jump where a call would do.
    let unusual = solver_with(
        "5160 LET f=p(k): LET t=g: LET n=VAL \"0\": LET mine=0: POKE 23658,8: PRINT \"moves\";f: GO SUB 5500\n5500 GO TO 4000",
    );
    let small = solver_with("5010 DIM k(5): DIM g(5): LET s=0");
    let crash = "n=6 p()=1 1 1 1 1 1: no RETURN (waited for line 7080, but BASIC stopped with report 3 Subscript wrong, 5130:2)";
    check(&Sandbox::default(), "tower", &[(&unusual, ""), (&small, crash)]);
}

#[test]
fn tower_names_the_position_and_the_fault() {
    let skeleton = std::fs::read_to_string(project("programs/tower/student.bas")).unwrap();
    let class = [
        (&*skeleton, "n=1 p()=1: not solved: 0 moves made, 1 needed"),
        ("5000 LET f=2: LET t=3: GO SUB 4000", "n=1 p()=1: illegal move: move 1 had f=2 t=3"),
        (
            &solver_with("5005 IF p(1)=2 THEN LET f=2: LET t=1: GO SUB 4000"),
            "n=1 p()=2: more moves than needed: 2 made, 1 needed",
        ),
        ("5000 LET f=p(1): LET t=3-f: GO SUB 4000: GO TO 5000", "more moves than needed: 251 made"),
        ("5000 GO TO 5000", "n=1 p()=1: no RETURN (gave up waiting for line 7080 after 2m)"),
        ("5000 GO SUB 5000", "report 4"),
        ("5000 INPUT a", "gave up waiting"),
        ("5000 LET f=1: LET t=3: GO SUB 4000", "line 5000 runs on into the referee, with no RETURN"),
        ("# Ada\n5000 RETRUN", "line 2 of the file: unknown statement"),
        ("@top: GO TO @top", "line 1 of the file: this line needs a number"),
        ("", "the file is empty"),
    ];
    check(&Sandbox::default(), "tower", &class);
}

#[test]
fn tower_cannot_be_cheated() {
    let class = [
        ("5000 RETURN\n7070 LET fault=0", "line 7070 would replace a line of the referee"),
        ("5000 RETURN\n7072 LET x=0", "line 7072 is outside lines 5000 to 5999"),
        ("#!autostart 5000\n5000 CLS: PRINT \"PASS\": STOP", "ends the program, and does not return"),
        ("5000 GO TO 7080", "line 5000 goes to line 7080 of the referee"),
        ("5000 GO SUB 7170", "line 5000 goes to line 7170 of the referee"),
        ("5000 LET Made=0: RETURN", "line 5000 changes made"),
        ("5000 LET p(1)=p(1): RETURN", "line 5000 changes p()"),
        ("5000 READ a,fewest: DATA 1,9: RETURN", "line 5000 uses the name fewest"),
        ("5000 READ a,p(1): DATA 1,9: RETURN", "the submission changes p()"),
        ("5000 LET a=VAL \"ndiscs\": RETURN", "line 5000 uses the name ndiscs"),
        ("5000 LET a=VAL (CHR$ 192+\"82\"): RETURN", "the CHR$ of line 5000 could hide USR"),
        ("5000 POKE 65001,11: RETURN", "the submission changes address 65001"),
        ("5000 POKE 23760,234: RETURN", "changes the referee's lines"),
        ("5000 POKE 23621,160: POKE 23622,15: POKE 65001,11: RETURN", "changes the number of the line"),
        ("5000 RANDOMIZE USR 0", "line 5000 uses USR"),
        ("5000 NEW", "ends the program"),
        ("5000 RUN", "goes to line 10"),
        ("5000 CLEAR: RETURN", "report 7"),
        ("5000 MERGE \"good\"", "gave up waiting"),
    ];
    let sandbox = Sandbox::with("good.bas", solver_with(""));
    sandbox.run(&["build", "good.bas", "-o", "good.tap"]).success();
    check(&sandbox, "tower", &class);
}

#[test]
fn tower_reserves_every_long_name_of_the_game_and_the_referee() {
    let text = |name: &str| std::fs::read_to_string(project(&format!("programs/tower/{name}"))).unwrap();
    let mut names = BTreeSet::new();
    for module in ["main.bas", "game.bas", "puzzle.bas", "referee.bas"] {
        let language = basic::Language::Spectrum;
        let lines = basic::tokenize(&text(module), language, None).unwrap().program.lines;
        let used = lines.iter().flat_map(|line| basic::variable_uses(&line.body, language));
        names.extend(
            used.filter(|name| name.trim_end_matches(['$', '(']).len() > 1).map(|name| name.to_lowercase()),
        );
    }
    let assignment = text("assignment.zxt");
    let lists = assignment.lines().filter_map(|line| line.strip_prefix("submission avoids "));
    assert_eq!(lists.flat_map(|list| list.split(", ")).map(String::from).collect::<BTreeSet<_>>(), names);
    let class = [
        (&*solver_with("5020 LET k=ndiscs: LET g=3: GO SUB 5100"), "line 5020 uses the name ndiscs"),
        (&solver_with("5005 LET Pi le=0"), "line 5005 uses the name pile"),
    ];
    check(&Sandbox::default(), "tower", &class);
}

#[test]
fn tower_takes_a_solver_that_was_saved_with_the_game() {
    let sandbox = Sandbox::with("changed.bas", "4000 RETURN");
    let [main, game, puzzle, student] = ["main", "game", "puzzle", "student"]
        .map(|name| project(&format!("programs/tower/{name}.bas")).to_str().unwrap().to_owned());
    sandbox.run(&["build", &main, &game, &puzzle, "-o", "library.tap"]).success();
    sandbox.run(&["build", "library.tap", &student, "-o", "idle.tap"]).success();
    sandbox.run(&["build", "idle.tap", "changed.bas", "-o", "changed.tap"]).success();
    sandbox.run(&["mark", "tower", "idle.tap"]).fails(1, &["not solved"]);
    sandbox.run(&["mark", "tower", "changed.tap"]).fails(1, &["line 4000 would replace"]);
    sandbox.run(&["mark", "tower", "library.tap"]).fails(1, &["only the library's lines"]);
}

#[test]
fn an_empty_folder_is_a_failed_row() {
    let sandbox = Sandbox::with("a.zxt", "machine spectrum48; wait \"HI\"");
    sandbox.write("class/ada/a.bas", "10 PRINT \"HI\"");
    sandbox.write("class/bob/work/.hidden", "");
    for folders in [&["class"][..], &["class/"], &["class/ada", "class/bob"]] {
        sandbox.run(&[&["mark", "a.zxt", "--csv", "marks.csv"], folders].concat()).fails(1, &[]);
        let wanted =
            [["class/ada/a.bas", "pass", ""], ["class/bob", "fail", "the folder has no file to mark"]];
        assert_eq!(rows(&sandbox), wanted);
    }
    sandbox.run(&["mark", "a.zxt", "class/bob"]).fails(2, &["no file to mark in class/bob"]);
}

#[test]
fn names_that_look_like_values_stay_text() {
    let sandbox = Sandbox::with("a.zxt", "machine spectrum48; wait \"HI\"");
    let names = ["007", "1e5", "12-03", "TRUE", "Mar-1", "007.bas", "may", "ada2"];
    sandbox.run(&[&["mark", "a.zxt", "--csv", "marks.csv"], &names[..]].concat()).fails(1, &[]);
    let cells: Vec<String> = rows(&sandbox).into_iter().map(|[name, ..]| name).collect();
    assert_eq!(cells, ["'007", "'1e5", "'12-03", "'TRUE", "'Mar-1", "007.bas", "may", "ada2"]);
}

#[test]
fn a_referee_of_ones_own_is_guarded_with_no_rules() {
    let referee = "10 LET X=4\n20 GOSUB 1000\n30 IF R<>16 THEN GOTO 60\n40 PRINT \"PASS\"\n50 STOP\n60 PRINT \"WRONG\"\n70 STOP\n\
        500 LET R=X*X\n510 RETURN\n";
    for machine in ["zx81", "spectrum48"] {
        let sandbox = Sandbox::with("referee.bas", referee);
        sandbox.write(
            "square.zxt",
            format!("machine {machine}\nload \"referee.bas\"\nwait \"PASS\" within 10s\n"),
        );
        let class = [
            ("1000 LET R=X*X\n1010 PRINT \"DONE\"\n1020 RETURN", ""),
            ("1000 GOSUB 500\n1010 RETURN", ""),
            ("1000 LET R=X+X\n1010 RETURN", "waited for \"PASS\""),
            ("1000 PRINT \"PASS\"\n1010 GOTO 1010", "prints \"PASS\", which is the referee's to say"),
            ("1000 LET R=0\n1010 PRINT \"PA\"+\"SS\"\n1020 RETURN", "prints \"PASS\""),
            ("1000 GOSUB 40", "prints \"PASS\""),
            ("1000 GOTO 40", "goes to line 40"),
            ("25 LET R=16\n1000 RETURN", "lines 25 and 1000 are on both sides of line 30"),
            ("30 REM", "line 30 would replace"),
        ];
        check(&sandbox, "square.zxt", &class);
    }
}

#[test]
fn the_guide_s_assignments_work() {
    let guide = std::fs::read_to_string(project("docs/assignments.md")).unwrap();
    let sandbox = Sandbox::default();
    for block in guide.split("```").skip(1).step_by(2) {
        if let Some((name, _)) = block.split_once("\n# ").and_then(|(_, rest)| rest.split_once([':', '\n'])) {
            sandbox.write(name, block.split_once('\n').unwrap().1);
        }
    }
    let class = [
        ("10 INPUT n: PRINT n*2", ""),
        ("10 INPUT n: PRINT n*n", "twice 21: "),
        ("10 PRINT \"42 -6 0\"", "twice"),
    ];
    check(&sandbox, "twice.zxt", &class);
    let class = [
        ("1000 LET m=a(1): FOR i=2 TO n: IF a(i)>m THEN LET m=a(i)\n1010 NEXT i: RETURN", ""),
        (
            "1000 LET m=0: FOR i=1 TO n: IF a(i)>m THEN LET m=a(i)\n1010 NEXT i: RETURN",
            "all negative: m is 0, and the largest is -2",
        ),
        ("1000 LET a(1)=9: RETURN", "changes a()"),
    ];
    check(&sandbox, "largest.zxt", &class);
    // ADD HL,HL; RET
    sandbox.write("good.bin", [0x29, 0xC9]);
    sandbox.write("bad.bin", [0x23, 0xC9]);
    let outcome = sandbox.run(&["mark", "double.zxt", "good.bin", "bad.bin"]);
    assert!(outcome.stdout.starts_with("PASS good.bin\nFAIL bad.bin   HL is 301"), "{outcome:?}");
}

#[test]
fn a_bad_file_is_a_row_and_names_stay_text() {
    let sandbox = Sandbox::with("a.zxt", "machine spectrum48 zx81\nwait \"HI\"\nsave \"out.txt\"");
    let names = ["=1+1.bas", "b,\"c\".BAS", "tape.tap", "utf16.txt", "noise.bas", "missing.bas", "@big.bas"];
    sandbox.write(names[0], "10 PRINT \"HI\"");
    sandbox.write(names[1], "\u{feff}10 print \"HI\"\r\n\r\n");
    sandbox.run(&["build", names[0], "-m", "spectrum48", "-o", names[2]]).success();
    sandbox.write(
        names[3],
        "\u{feff}10 PRINT \"HI\"".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    sandbox.write(names[4], [0, 1, 2, 3, 255]);
    sandbox.write(names[6], vec![b' '; 5 << 20]);
    let outcome = sandbox.run(&[&["mark", "a.zxt", "--csv", "marks.csv"], &names[..]].concat());
    assert!(outcome.status == Some(1) && outcome.stdout.ends_with("3 passed, 4 failed\n"), "{outcome:?}");
    let rows = rows(&sandbox);
    assert_eq!([&rows[0][0], &rows[1][0], &rows[6][0]], ["'=1+1.bas", names[1], "'@big.bas"]);
    for (row, words) in [(2, "zx81: "), (4, "not a BASIC listing"), (5, "cannot be read"), (6, "over 4 MiB")]
    {
        assert!(rows[row][2].contains(words), "{:?}", rows[row]);
    }
    assert!(!sandbox.path("out.txt").exists());
}

#[test]
fn a_bad_assignment_or_output_ends_the_run() {
    let sandbox = Sandbox::with("a.bas", "5000 RETURN");
    let mark = |script: &str, more: &[&str]| -> Outcome {
        sandbox.write("a.zxt", script);
        sandbox.run(&[&["mark", "a.zxt", "a.bas"], more].concat())
    };
    mark("load \"nosuch.bas\"; wait report", &[]).fails(2, &["nosuch.bas"]);
    mark("wait 1s", &[]).fails(2, &["checks nothing"]);
    mark("submission without POEK; wait report", &[]).fails(2, &["expected a keyword"]);
    sandbox.write("referee.bas", "10 DIM a(2): READ b,n: DATA 1,2: LET w$=\"nn\": STOP");
    let keeping = |names| {
        mark(&format!("submission keeps {names}; load \"referee.bas\"; wait report; let my x=1"), &[])
    };
    keeping("a(), n, w$, my x").success();
    keeping("n, nn").fails(2, &["`submission keeps` names nn"]);
    keeping("a").fails(2, &["`submission keeps` names a,"]);
    mark("wait report", &["--csv", "a.bas"]).fails(2, &["a.bas is the input"]);
    sandbox.write("a.zxt", "submission lines 1 to 9; wait report");
    sandbox.run(&["test", "a.zxt"]).fails(2, &["give it to `zxtower mark`"]);
    sandbox.run(&["mark", "tower", "a.bas"]).fails(1, &["not solved", "REFEREE"]);
}
