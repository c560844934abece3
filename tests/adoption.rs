//! Snapshots that were taken on the original ROMs, going on on ours.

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
fn a_running_program_goes_on() {
    // No statement here does harm if it runs twice.
    let listing = "10 DIM a(40): LET i=1\n20 GO SUB 50: LET j=i+1: LET i=j: IF i<=40 THEN GO TO 20\n\
                   30 CLS: PRINT \"SUM \";a(16)+a(25)+a(36): STOP\n\
                   50 LET a(i)=SQR i: PRINT AT 3,3; INK 2;a(i): RETURN\n";
    for machine in MACHINES {
        let saves: Vec<String> = (0..12).map(|n| format!("wait 7 frames; save \"{n}.z80\"")).collect();
        let sandbox = taken(machine, listing, &saves.join("; "));
        for n in 0..12 {
            let outcome = sandbox.run(&[&format!("{n}.z80"), "--do", "wait \"SUM 15\""]);
            outcome.fails(0, &["its statement starts again"]);
        }
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn input_asks_again_and_the_editor_keeps_the_program() {
    let listing = "10 GO SUB 30: PRINT \"TWICE IS \";a*2\n20 STOP\n30 INPUT \"NUMBER?\";a: RETURN\n";
    let steps = r#"wait input; save "input.z80"; type "4\n"; wait report; save "report.z80"
                   type " "; wait 2s; save "editor.z80""#;
    for machine in MACHINES {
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
    let listing = "10 CLEAR 39999: FOR a=40000 TO 40007: READ b: POKE a,b: NEXT a\n\
                   20 LET r=USR 82+2*USR 40000: PRINT \"RESULT \";r\n30 DATA 6,50,118,16,253,14,7,201\n";
    for machine in MACHINES {
        let sandbox = taken(machine, listing, "wait line 20; wait 20 frames; save \"a.z80\"");
        sandbox.run(&["a.z80", "--do", "wait \"RESULT 96\""]).success();
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn a_tune_starts_again() {
    let sandbox = taken("spectrum128", "10 PLAY \"cdef\": PRINT \"DONE\"\n", "wait 1s; save \"a.z80\"");
    sandbox.run(&["a.z80", "--do", "wait \"DONE\""]).success();
}
