//! No typed key is lost or doubled, however a program reads the keyboard.

pub mod common;

use common::{Outcome, Sandbox};

/// Ways to get one key into K$, as lines from 100 on.
const READERS: &[(&str, &str)] = &[
    ("a tight loop", "100 LET K$=INKEY$\n110 IF K$=\"\" THEN GOTO 100"),
    ("a slow loop", "100 FOR I=1 TO 100\n110 NEXT I\n120 LET K$=INKEY$\n130 IF K$=\"\" THEN GOTO 100"),
    ("a look, then a read", "100 IF INKEY$=\"\" THEN GOTO 100\n110 LET K$=INKEY$"),
    (
        "a wait for the release first",
        "100 IF INKEY$<>\"\" THEN GOTO 100\n110 IF INKEY$=\"\" THEN GOTO 110\n120 LET K$=INKEY$",
    ),
    (
        "a wait for the release after",
        "100 LET K$=INKEY$\n110 IF K$=\"\" THEN GOTO 100\n120 IF INKEY$=K$ THEN GOTO 120",
    ),
    ("PAUSE", "100 PAUSE 40000\n110 LET K$=INKEY$"),
];

/// Each machine, with a first statement that sets its mode.
const MACHINES: &[(&str, &str)] =
    &[("zx81", "SLOW"), ("ts1000", "SLOW"), ("zx81", "FAST"), ("spectrum48", "CLS"), ("ts2068", "CLS")];

fn check(what: &str, rom: &str, machine: &str, listing: &str, steps: &str) {
    let sandbox = Sandbox::with("a.bas", listing);
    let mut command =
        sandbox.command_with_roms(&["a.bas", "--machine", machine, "--rom", rom, "--do", steps]);
    let outcome = Outcome::of(&mut command);
    assert_eq!(outcome.status, Some(0), "{what} on the {machine}:\n{listing}\n{}", outcome.stderr);
}

fn every_reader(rom: &str) {
    for (machine, mode) in MACHINES {
        for (name, reader) in READERS {
            let listing = format!("10 {mode}\n20 LET A$=\"\"\n{reader}\n200 LET A$=A$+K$\n210 GOTO 100\n");
            check(name, rom, machine, &listing, r#"type "AAB1100A"; wait 10s; expect A$ = "AAB1100A""#);
        }
        let listing = format!("10 {mode}\n20 INPUT A$\n30 INPUT N\n40 INPUT B$\n");
        let steps = r#"type "PRINT AA\nINT 11.5\n\n"; wait report
            expect A$ = "PRINT AA"; expect N = 11; expect B$ = """#;
        check("INPUT", rom, machine, &listing, steps);
        let steps = r#"wait report; type "PRINT \"\";1100;CHR$ CODE \"A\"\n"; wait "1100A""#;
        check("the editor", rom, machine, &format!("10 {mode}\n"), steps);
        let steps = r#"wait report; type "NEW\nPRINT 5*5\n"; wait "25""#;
        check("NEW", rom, machine, &format!("10 {mode}\n"), steps);
        let listing = format!("10 {mode}\n20 FOR N=0 TO 99\n30 PAUSE 40000\n40 NEXT N\n");
        let presses =
            [0, 1, 2, 6, 20].map(|time| format!("key down A; wait {time} frames; key up A; wait 1s\n"));
        let steps = format!("wait input; {}expect N = 10", presses.concat().repeat(2));
        check("keys under a hand", rom, machine, &listing, &steps);
        let listing =
            format!("10 {mode}\n20 LET A$=\"\"\n{}\n200 LET A$=A$+K$\n210 GOTO 100\n", READERS[0].1);
        let taps: String = (20..80).map(|time| format!("tap B; wait {time} frames\n")).collect();
        let steps = format!("wait input; {taps}expect A$ = \"{}\"", "B".repeat(60));
        let case = if machine.starts_with("zx81") || machine.starts_with("ts1") { "B" } else { "b" };
        check("taps at any moment", rom, machine, &listing, &steps.replace('B', case));
        let listing = format!("10 {mode}\n20 GOTO 20\n");
        check("BREAK", rom, machine, &listing, "wait 1s; press BREAK; wait report within 2s");
    }
}

#[test]
fn every_reader_gets_each_key_once() {
    every_reader("builtin");
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn every_reader_gets_each_key_once_on_the_originals() {
    every_reader("original");
}

#[test]
fn a_wait_for_the_release_is_not_a_wish_for_a_key() {
    let steps = r#"type "5"; wait input; expect "COMPUTER TO SOLVE""#;
    Sandbox::default().run(&["hanoi", "--do", steps]).success();
}

#[test]
fn a_held_key_is_down_for_the_time_given() {
    let listing = "10 LET N=0\n20 IF INKEY$=\"Z\" THEN LET N=N+1\n30 IF N<20 THEN GOTO 20\n";
    check("a short hold", "builtin", "zx81", listing, "hold Z 10 frames; wait 5s; wait line 20");
    check("a long hold", "builtin", "zx81", listing, "hold Z 200 frames; expect N = 20");
}

/// Listings that put the code of each key into K, in ways that only the colour machines have.
const COLOUR_READERS: &[(&str, &str)] = &[
    ("one line", "100 LET k=CODE INKEY$: IF k=0 THEN GO TO 100"),
    ("PAUSE 0, then LAST_K", "100 PAUSE 0: LET k=PEEK 23560"),
    ("LAST_K", "100 POKE 23560,0\n110 LET k=PEEK 23560: IF k=0 THEN GO TO 110"),
    ("IN", "100 IF IN 65022-2*INT (IN 65022/2) THEN GO TO 100\n110 LET k=97"),
    (
        "machine code that awaits the flag",
        "100 RESTORE: FOR i=0 TO 15: READ b: POKE 40000+i,b: NEXT i: LET k=USR 40000\n\
         110 DATA 33,59,92,203,174,203,110,40,252,58,8,92,79,6,0,201",
    ),
];

fn every_colour_reader(rom: &str) {
    for machine in ["spectrum48", "ts2068"] {
        for (name, reader) in COLOUR_READERS {
            let listing = format!("20 LET a$=\"\"\n{reader}\n200 LET a$=a$+CHR$ k: GO TO 100\n");
            check(name, rom, machine, &listing, r#"type "aaaa"; wait 10s; expect a$ = "aaaa""#);
        }
        let listing = "10 FOR i=1 TO 60: PRINT i: NEXT i: INPUT LINE a$: INPUT \"n?\";n\n";
        let steps = r#"wait "scroll?"; type "yyMixed @case [9]\n6*7\n"; wait report
            expect a$ = "Mixed @case [9]"; expect n = 42"#;
        check("scroll?", rom, machine, listing, steps);
        let steps =
            r#"wait report; type "FOR i=1 TO 2: PRINT INK 2;\"(\";i;\")\";: NEXT i\n"; wait "(1)(2)""#;
        check("extended mode", rom, machine, "10 REM\n", steps);
    }
}

#[test]
fn every_colour_reader_gets_each_key_once() {
    every_colour_reader("builtin");
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn every_colour_reader_gets_each_key_once_on_the_originals() {
    every_colour_reader("original");
}

#[test]
fn a_wait_for_the_release_loses_no_key_when_a_frame_interrupts_its_scan() {
    let reader = READERS.iter().find(|(name, _)| name.ends_with("release first")).unwrap().1;
    for lines in 1..=40 {
        let delay: String = (1..=lines).map(|line| format!("{line} REM\n")).collect();
        let listing = format!("{delay}90 LET A$=\"\"\n{reader}\n200 LET A$=A$+K$\n210 GOTO 100\n");
        check("a late start", "builtin", "ts1000", &listing, r#"type "AB"; wait 2s; expect A$ = "AB""#);
    }
}

fn first_key_after_a_snapshot(rom: &str) {
    let cases = [
        ("REM", "2", r#"type "1\n"; wait report; expect N = 21"#),
        ("PAUSE 30000", "2", r#"type "1\n"; wait report; expect N = 1"#),
        ("STOP", "P", r#"tap R; tap I; tap N; tap T; tap 7; tap 7; tap ENTER; wait 9s; expect "77""#),
    ];
    for (machine, file) in [("spectrum48", "a.szx"), ("ts2068", "a.szx"), ("zx81", "a.zxs")] {
        for (statement, key, rest) in cases {
            // The loop that waits may be at any of its instructions.
            for frames in 50..53 {
                let sandbox = Sandbox::with("a.bas", format!("10 {statement}\n20 INPUT N\n"));
                let run = |words: &[&str]| Outcome::of(&mut sandbox.command_with_roms(words)).success();
                let save = format!("wait {frames} frames; save \"{file}\"");
                run(&["a.bas", "--machine", machine, "--rom", rom, "--do", &save]);
                let steps = format!("keyboard natural; key down {key}; wait 3 frames; key up {key}; {rest}");
                run(&[file, "--do", &steps]);
            }
        }
    }
}

#[test]
fn a_key_that_is_down_as_a_snapshot_resumes_is_read_once() {
    first_key_after_a_snapshot("builtin");
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn a_key_that_is_down_as_a_snapshot_resumes_is_read_once_on_the_originals() {
    first_key_after_a_snapshot("original");
}

#[test]
fn a_tap_that_ends_a_pause_is_not_replaced_by_the_next_key() {
    for machine in ["spectrum48", "ts2068", "zx81"] {
        for frames in 1..=4 {
            let steps = format!(
                "wait 2s; tap 1; wait {frames} frames; key down 2; wait 1 frames; key up 2; tap 3; tap ENTER
                wait report; expect N = 23"
            );
            check("a quick second key", "builtin", machine, "10 PAUSE 30000\n20 INPUT N\n", &steps);
        }
    }
}
