//! `expect sound` and `expect silence`.

use crate::{COLOUR_MACHINES, Program, ZX81S, on_both_firmwares};

on_both_firmwares!(
    beeps_are_heard_in_their_order,
    a_step_that_need_not_wait_keeps_the_output,
    keys_and_the_tape_are_silent,
    play_is_heard_note_by_note,
    a_gosub_or_a_call_has_only_its_own_output,
    the_ay_sounds_only_when_its_level_moves,
);

fn a_step_that_need_not_wait_keeps_the_output(rom: &str) {
    for (machine, wait) in
        COLOUR_MACHINES.into_iter().zip(["INPUT y", "INPUT y", "PAUSE 0", "IF INKEY$=\"\" THEN GO TO 30"])
    {
        let program =
            Program::new(machine, rom, &format!("10 INPUT x\n20 BEEP .1,0: LPRINT \"V\"\n30 {wait}"));
        for between in [
            "expect x=1; wait input",
            "wait input; wait input",
            "wait 3s; wait input; let z=1; wait until z=1",
        ] {
            program.passes(&format!(r#"type "1\n"; {between}; expect sound C4; expect printed "V""#));
        }
    }
    let program = Program::new("spectrum48", rom, "10 BEEP .1,0: PRINT \"GO\": PAUSE 50: INPUT x");
    program.passes(r#"wait "GO"; wait "GO"; expect sound; wait input; expect silence"#);
}

fn beeps_are_heard_in_their_order(rom: &str) {
    let listing = "10 INPUT a: BEEP .1,9: BEEP .01,0: BEEP .1,13: BEEP .1,13: INPUT a: INPUT a: BEEP .01,-12";
    for machine in COLOUR_MACHINES {
        let program = Program::new(machine, rom, listing);
        program.passes(
            r#"expect silence; type "1\n"; expect sound; expect sound 440; expect sound 440 Hz # a comment
               expect sound A4 C4 C#5 Db5; expect sound "A4", "C#5"; type "2\n"; expect silence
               type "3\n"; wait report; expect sound; wait 1s; expect no sound"#,
        );
        program.fails(r#"type "1\n"; expect sound A#4"#, "466 Hz (A#4) did not sound");
    }
    let program = Program::new("spectrum48", rom, listing);
    program.fails("expect sound", "there was silence");
    program.fails(r#"type "1\n"; expect silence"#, "heard: 440 Hz (A4) for 0.100s");
    program.fails(r#"type "1\n"; expect sound C4 A4"#, "did not sound after 262 Hz (C4)");
    program.fails(r#"type "1\n"; expect sound A4 A4"#, "did not sound after");
}

fn keys_and_the_tape_are_silent(rom: &str) {
    for machine in COLOUR_MACHINES {
        let listing = "10 INPUT a: POKE 23609,100: INPUT a$: BORDER 2: SAVE \"x\" CODE 0,1";
        let program = Program::new(machine, rom, listing);
        let steps = r#"type "12\n"; expect silence; type "abc"; expect silence; type "\n"; expect silence
                       press A; wait report 0; expect silence; type "PRINT 1\n"; expect silence"#;
        program.run(steps, &["--real-tape"]).success();
        let editing = r#"wait report; type "LIST\n"; expect silence; type "BEEP .1,9\n"; expect sound A4"#;
        Program::new(machine, rom, "10 REM").passes(editing);
    }
    for machine in ZX81S {
        let program = Program::new(machine, rom, "10 INPUT A");
        program.passes(r#"type "1\n"; expect silence"#);
        program.refuses("expect sound", "has no sound");
    }
}

fn play_is_heard_note_by_note(rom: &str) {
    let listing =
        "10 INPUT a: PLAY \"3cce\": INPUT a: PLAY \"c\",\"e\",\"g\": INPUT a: PLAY \"UX999W0aa\": INPUT a";
    let program = Program::new("spectrum128", rom, listing);
    program.passes(
        r#"type "1\n"; expect sound C4 C4 E4; type "1\n"; expect sound G4 C4 E4; type "1\n"; expect sound A4 A4
           wait 1s; expect silence"#,
    );
    program.fails(r#"type "1\n"; expect sound E4 C4"#, "did not sound after");
}

fn the_ay_sounds_only_when_its_level_moves(rom: &str) {
    let program = |settings: &str| Program::new("ts2068", rom, &format!("10 SOUND {settings}: PAUSE 0"));
    program("0,250;7,62;8,15").passes("expect sound A4; wait 1s; expect sound 441");
    program("0,250;7,62;8,0").passes("expect silence");
    program("7,63;8,15").passes("expect silence");
    program("6,9;7,55;8,15").fails("wait 1s; wait 1s; expect silence", "heard: noise for 1.0");
    program("0,250;7,62;8,16;12,8;13,0").passes("wait 2s; expect sound A4; wait 1s; expect silence");
    program("7,63;11,16;13,8;8,16").passes("expect sound 431");
}

#[test]
fn machine_code_is_heard_through_interrupts() {
    // Toggles the speaker every 3,356 T-states or so, with interrupts on.
    let tone = "poke 32768 $0E 200 $3E 0 $EE 16 $D3 $FE $06 255 $10 $FE $0D $20 $F5 $C9";
    let program = Program::new("spectrum48", "builtin", "10 PAUSE 0: RANDOMIZE USR 32768");
    program.passes(&format!("{tone}; press A; expect sound 521"));
    program.fails(&format!("{tone}; press A; expect sound C5 C5"), "did not sound after");
}

fn a_gosub_or_a_call_has_only_its_own_output(rom: &str) {
    let listing = "10 BEEP .1,0: LPRINT \"start\": STOP\n100 BEEP .1,9: LPRINT \"sub\": RETURN\n200 RETURN";
    for machine in COLOUR_MACHINES {
        let program = Program::new(machine, rom, listing);
        program.passes(r#"gosub 200; expect silence; expect no printed "start""#);
        program.passes(
            r#"gosub 100; let a = 1; expect sound A4; expect printed "sub"; gosub 200; expect silence"#,
        );
        program.fails("gosub 100; expect sound C4", "did not sound");
    }
    // The first routine writes D to the AY's register E, and the second clicks the speaker.
    let code =
        "poke 32768 $01 $FD $FF $ED $59 $06 $BF $ED $51 $C9; poke 32800 $3E 16 $D3 $FE $AF $D3 $FE $C9";
    Program::new("spectrum128", rom, listing).passes(&format!(
        "wait report; {code}; set DE = $3E07; call 32768; set DE = $FC00; call 32768; expect silence
         set DE = $0F08; call 32768; expect sound A4; set DE = 8; call 32768; expect silence
         call 32800; expect sound"
    ));
}

#[test]
fn the_words_can_still_be_variables() {
    let listing = "1 LET SOUND=1\n2 LET SILENCE=2\n3 LET PRINTED=3\n4 LET SOUND2=4\n5 LET SOUNDS=5";
    let program = Program::new("zx81", "builtin", listing);
    program.passes(
        "expect sound = 1; expect silence = 2; expect printed = 3; expect sound 2 = 4; expect sounds = 5",
    );
    program.refuses("expect sound H4", "expected a pitch");
    program.refuses("expect sound 0", "expected a pitch");
    program.refuses("expect sound C #5", "expected a pitch");
}
