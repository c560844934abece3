//! `wait still`.

use crate::{COLOUR_MACHINES, Program, ZX81S, on_both_firmwares};

on_both_firmwares!(it_outlasts_an_animation, fast_mode_is_not_still, it_waits_for_the_answer_to_a_key);

fn it_outlasts_an_animation(rom: &str) {
    let listing =
        "10 FOR I=0 TO 9\n20 PRINT AT 5,I;\"*\"\n30 PAUSE 20\n40 NEXT I\n50 PRINT \"END\"\n60 GOTO 60";
    for machine in ZX81S.into_iter().chain(COLOUR_MACHINES) {
        let program = Program::new(machine, rom, listing);
        program.passes(r#"wait still; expect "END""#);
        program.passes(r#"wait still for 10 frames; expect "*"; expect no "END""#);
        program.fails("wait still within 1s", "still after 1s; it last changed at 5,");
    }
}

fn fast_mode_is_not_still(rom: &str) {
    let listing =
        "10 FAST\n20 PRINT \"WAIT\"\n30 FOR I=1 TO 1500\n40 NEXT I\n50 PRINT \"END\"\n60 PAUSE 40000";
    let program = Program::new("zx81", rom, listing);
    program.passes(r#"wait still within 1m; expect "END""#);
    program.fails("wait still within 2s", "computing in FAST mode");
}

fn it_waits_for_the_answer_to_a_key(rom: &str) {
    for (machine, passes) in [("zx81", 200), ("spectrum48", 1500), ("spectrum128", 1500)] {
        let think = |line| format!("{line}0 FOR I=1 TO {passes}\n{line}5 NEXT I\n");
        let listing =
            think(1) + "20 PRINT \"ASK\"\n30 INPUT A\n" + &think(4) + "50 PRINT \"END\"\n60 GOTO 60";
        let program = Program::new(machine, rom, &listing);
        program.passes(r#"wait still; expect "ASK"; type "1\n"; wait still; expect "END""#);
    }
    Program::new("spectrum48", rom, "10 GO TO 10").passes("wait still within 5s");
}

#[test]
fn flash_is_still_but_colours_and_the_border_count() {
    let program = |listing| Program::new("spectrum48", "builtin", listing);
    program("10 PRINT FLASH 1;\"A\": INPUT a").passes("wait still within 1s");
    program("10 BORDER 1: PAUSE 20: BORDER 2: PAUSE 20: RUN").fails("wait still within 3s", "in the border");
    program("10 POKE 22561,RND*255: PAUSE 20: GO TO 10").fails("wait still within 3s", "changed at 1,1");
    // The border has one colour at the end of each frame, and a stripe whose height varies.
    let stripe =
        "poke 32768 $FB $76 $06 0 $E3 $E3 $E3 $10 $FB $3E 2 $D3 $FE $0C $41 $10 $FE $AF $D3 $FE $18 $EA";
    program("10 PAUSE 0: RANDOMIZE USR 32768")
        .fails(&format!("{stripe}; press A; wait still within 3s"), "in the border");
}

#[test]
fn a_prompt_that_the_program_blinks_is_not_still() {
    let listing = "10 PRINT AT 2,7; OVER 1;\"_\": FOR i=1 TO 20: IF INKEY$=\"\" THEN NEXT i: GO TO 10";
    let program = Program::new("spectrum48", "builtin", listing);
    program.run("wait still within 2s", &[]).fails(1, &["changed at 2,7", "use `wait input`"]);
}

#[test]
fn an_error_still_fails_and_no_time_is_a_mistake() {
    let program = Program::new("spectrum48", "builtin", "10 PRINT 1/0");
    program.fails("wait still", "which no step expects");
    program.refuses("wait still for 0s", "checks nothing");
}
