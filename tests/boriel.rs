//! Programs from outside tools: those that Boriel's ZX BASIC compiles take each key of `press` and `type`
//! once, and the projects in `examples/` build and pass their tests.

pub mod common;

use common::{Outcome, Sandbox};
use std::process::Command;

const COUNTS: &str = "DIM x, y AS UBYTE\n";
const SHOW: &str = "PRINT AT 0,0;\"x=\";x;\" y=\";y;\".\"\n";
const PRESSES: &str = r#"press Q P Q Q P W P P; expect "x=4 y=3.""#;
const TYPED: &str = r#"type "aabba"; expect "<aabba>""#;

fn polling(before: &str, first: &str, second: &str) -> (String, &'static str) {
    let body = format!("IF {first} THEN x=x+1\nIF {second} THEN y=y+1\n");
    (format!("{before}{COUNTS}DO\n{body}{SHOW}LOOP\n"), PRESSES)
}

fn collecting(before: &str, read: &str) -> (String, &'static str) {
    (format!("{before}a$=\"\"\nDO\n{read}\na$=a$+k$\nPRINT AT 0,0;\"<\";a$;\">\"\nLOOP\n"), TYPED)
}

fn programs() -> Vec<(String, &'static str)> {
    let key = "FUNCTION key() AS STRING\nRETURN INKEY$\nEND FUNCTION\n";
    let get = "FUNCTION get() AS STRING\nDIM k AS STRING\nDO\nk=INKEY$\nLOOP UNTIL k<>\"\"\nRETURN k\nEND FUNCTION\n";
    let keys = "#include <keys.bas>\n";
    vec![
        polling("", r#"INKEY$="p""#, r#"INKEY$="q""#),
        polling(key, r#"key()="p""#, r#"key()="q""#),
        polling(keys, "MultiKeys(KEYP)", "MultiKeys(KEYQ)"),
        polling(keys, "GetKeyScanCode()=KEYP", "GetKeyScanCode()=KEYQ"),
        (
            format!(
                "{COUNTS}10 GO SUB 100: IF k$=\"p\" THEN x=x+1\nGO SUB 100: IF k$=\"q\" THEN y=y+1\n\
                 {SHOW}GO TO 10\n100 k$=INKEY$: RETURN\n"
            ),
            PRESSES,
        ),
        collecting("", "DO\nk$=INKEY$\nLOOP UNTIL k$<>\"\""),
        collecting("", "WHILE INKEY$=\"\"\nEND WHILE\nk$=INKEY$"),
        collecting("", "WHILE INKEY$<>\"\"\nEND WHILE\nWHILE INKEY$=\"\"\nEND WHILE\nk$=INKEY$"),
        collecting("", "DO\nk$=INKEY$\nLOOP UNTIL k$<>\"\"\nWHILE INKEY$<>\"\"\nEND WHILE"),
        collecting("", "DO\nk$=INKEY$\nIF k$<>\"\" THEN EXIT DO\nk$=INKEY$\nLOOP UNTIL k$<>\"\""),
        collecting("", "PAUSE 0\nk$=INKEY$"),
        collecting(keys, "k$=CHR$(GetKey())"),
        (
            format!("{get}a$=get()\nb$=get()\nc$=get()\nPRINT \"<\";a$;b$;c$;\">\"\n"),
            r#"type "abb"; wait "<abb>""#,
        ),
        (
            "#include <input.bas>\na$=input(9)\nPRINT \"<\";a$;\">\"\n".into(),
            r#"type "Aabba 1\n"; wait "<Aabba 1>""#,
        ),
    ]
}

#[test]
#[ignore = "needs `zxbc`, from the Python package zxbasic"]
fn compiled_programs_take_each_key_once() {
    let roms = ["builtin", "original"].into_iter().take(1 + usize::from(common::originals().is_some()));
    for (source, steps) in programs() {
        let sandbox = Sandbox::with("a.bas", &source);
        let mut compile = Command::new("zxbc");
        compile.args(["--output-format=tap", "--BASIC", "--autorun", "a.bas"]).current_dir(sandbox.path(""));
        Outcome::of(&mut compile).success();
        for (rom, machine) in roms.clone().flat_map(|rom| [(rom, "spectrum48"), (rom, "spectrum128")]) {
            let arguments = ["a.tap", "-m", machine, "--rom", rom, "--do", steps];
            let outcome = Outcome::of(&mut sandbox.command_with_roms(&arguments));
            assert_eq!(outcome.status, Some(0), "{machine}, {rom}:\n{source}\n{}", outcome.stderr);
        }
    }
}

#[test]
#[ignore = "needs `zxbc`, from the Python package zxbasic"]
fn compiled_snapshots_start_on_the_built_in_firmware() {
    let sandbox = Sandbox::with("a.bas", "PRINT \"total \"; 6 * 7\n");
    for format in ["z80", "sna"] {
        let mut compile = Command::new("zxbc");
        compile.args(["-f", format, "--BASIC", "--autorun", "a.bas"]).current_dir(sandbox.path(""));
        Outcome::of(&mut compile).success();
        sandbox.run(&[&format!("a.{format}"), "--do", r#"wait "total 42"; wait report 0"#]).success();
    }
}

/// Each project, with a line of its source and a mistake for that line, which its tests must catch.
const EXAMPLES: [(&str, &str, &str, &str); 2] =
    [("assembly", "routines.asm", "ld b,8", "ld b,7"), ("boriel", "primes.bas", "<= n", "< n")];

#[test]
#[ignore = "needs `pasmo`, and `zxbc` from the Python package zxbasic"]
fn the_examples_build_and_pass_their_tests() {
    for (name, source, right, wrong) in EXAMPLES {
        let (sandbox, folder) = (Sandbox::default(), common::project("examples").join(name));
        let scripts = std::fs::read_dir(folder.join("tests")).unwrap();
        let scripts = scripts.map(|entry| format!("tests/{}", entry.unwrap().file_name().display()));
        for file in scripts.chain(["build.sh".into(), source.into()]) {
            sandbox.write(&file, std::fs::read(folder.join(&file)).unwrap());
        }
        let build_and_test = || {
            Outcome::of(Command::new("sh").arg(sandbox.path("build.sh"))).success();
            sandbox.run(&["test"])
        };
        assert!(build_and_test().success().ends_with(" passed, 0 failed\n"));
        sandbox.write(source, String::from_utf8(sandbox.read(source)).unwrap().replace(right, wrong));
        assert_eq!(build_and_test().status, Some(1), "{name}");
    }
}
