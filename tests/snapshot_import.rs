//! Snapshots that were taken on the original ROMs: they go on with the original if it is installed, and
//! otherwise on ours with the right result or not at all.

pub mod common;

use common::{Outcome, Sandbox};

const MACHINES: [&str; 3] = ["spectrum48", "spectrum128", "ts2068"];

/// Runs the listing and the steps on the original.
fn taken(machine: &str, listing: &str, steps: &str) -> Sandbox {
    let sandbox = Sandbox::with("a.bas", listing);
    let arguments = ["a.bas", "-m", machine, "--rom", "original", "--do", steps];
    Outcome::of(&mut sandbox.command_with_roms(&arguments)).success();
    sandbox
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn a_running_program_never_goes_on_with_a_wrong_result() {
    let listing = "10 PRINT \"START\": LET a$=\"\"\n20 FOR i=1 TO 300: IF SQR i THEN GO SUB 40: NEXT i\n\
                   30 PRINT \"LENGTH \";LEN a$: STOP\n40 LET a$=a$+\"x\": RETURN\n";
    for machine in MACHINES {
        let saves: Vec<String> = (0..40).map(|n| format!("wait 7 frames; save \"{n}.z80\"")).collect();
        let (sandbox, mut adopted) =
            (taken(machine, listing, &format!("wait line 20; {}", saves.join("; "))), 0);
        for name in (0..40).map(|n| format!("{n}.z80")) {
            let with_original = [&name, "--do", r#"expect "START"; wait "LENGTH 300""#];
            Outcome::of(&mut sandbox.command_with_roms(&with_original)).success();
            match sandbox.run(&[&name, "--do", r#"wait "LENGTH 300""#]) {
                Outcome { status: Some(0), .. } => adopted += 1,
                refused => refused.fails(2, &["needs the original ROM"]),
            }
        }
        assert!(adopted > 0, "{machine}");
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn input_asks_again_and_the_editor_keeps_the_program() {
    let listing = "10 GO SUB 30: PRINT \"TWICE IS \";a*2\n20 STOP\n30 INPUT \"NUMBER?\";a: RETURN\n";
    let steps = r#"wait input; save "input.z80"; type "4\n"; wait report; save "report.z80"
                   type " "; wait 2s; save "editor.z80""#;
    for machine in MACHINES.into_iter().chain(["plus2a"]) {
        let sandbox = taken(machine, listing, &steps.replace('\n', ";"));
        sandbox.run(&["input.z80", "--do", r#"type "21\n"; wait "TWICE IS 42""#]).success();
        for name in ["report.z80", "editor.z80"] {
            let steps = r#"wait 1s; type "PRINT a*9\n"; wait "36"; type "RUN\n"; type "5\n"; wait "IS 10""#;
            let outcome = sandbox.run(&[name, "--do", steps]);
            assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{machine}: {name}");
        }
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn machine_code_returns_its_result_to_the_rest_of_its_statement() {
    // ld b,50; again: halt: djnz again: ld c,7: ret
    let code =
        "10 CLEAR 39999: FOR a=40000 TO 40007: READ b: POKE a,b: NEXT a: DATA 6,50,118,16,253,14,7,201\n";
    for (statement, status) in [
        ("LET r=82+2*USR 40000: PRINT \"RESULT \";r", 0),
        ("LET r=USR 82+2*USR 40000: PRINT \"RESULT \";r", 2),
        ("PRINT \"RESULT \";82+2*USR 40000", 2),
    ] {
        for machine in MACHINES {
            let sandbox = taken(
                machine,
                &format!("{code}20 {statement}\n"),
                "wait line 20; wait 20 frames; save \"a.z80\"",
            );
            sandbox.run(&["a.z80", "--do", "wait 5 frames"]).success();
            sandbox.run(&["a.z80", "--do", "wait \"RESULT 96\""]).fails(status, &[]);
        }
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn what_cannot_start_again_is_refused() {
    for (machine, listing, steps, name) in [
        ("spectrum128", "10 PLAY \"cdef\"\n", "wait 1s", "a.z80"),
        ("spectrum48", "10 INPUT a,b\n", r#"type "1\n""#, "a.z80"),
        ("spectrum48", "10 INPUT a\n", r#"type "12""#, "a.z80"),
        ("zx81", "10 GOTO 10\n", "wait 1s", "a.zxs"),
    ] {
        let sandbox = taken(machine, listing, &format!("{steps}; save {name:?}"));
        let with_builtin = [name, "--rom", "builtin", "--do", "wait 1s"];
        Outcome::of(&mut sandbox.command_with_roms(&with_builtin)).fails(2, &["needs the original ROM"]);
    }
}
