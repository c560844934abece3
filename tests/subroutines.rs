//! BASIC in steps: expressions, `let`, `gosub`, `wait until` and `seed`.

pub mod common;

use common::{Outcome, Sandbox};

const MACHINES: [&str; 7] = ["zx81", "ts1000", "ts1500", "spectrum48", "spectrum128", "tc2048", "ts2068"];

/// A machine and a firmware.
#[derive(Clone, Copy, Debug)]
struct Target(&'static str, &'static str);

impl Target {
    fn is_zx81(self) -> bool {
        MACHINES[..3].contains(&self.0)
    }

    fn run(self, listing: &str, steps: &str) -> Outcome {
        let sandbox = Sandbox::with("a.bas", listing);
        println!("{self:?}: {steps}");
        Outcome::of(
            &mut sandbox.command_with_roms(&["run", "a.bas", "-m", self.0, "--rom", self.1, "--do", steps]),
        )
    }
}

/// Makes a test for each check, and one that makes them all on the originals.
macro_rules! on_every_machine {
    ($($check:ident),*) => {
        mod builtin {
            $(#[test]
            fn $check() {
                super::MACHINES.into_iter().for_each(|machine| super::$check(super::Target(machine, "builtin")));
            })*
        }
        mod original_roms {
            $(#[test]
            #[ignore = "needs ZXTOWER_ROMS"]
            fn $check() {
                super::MACHINES.into_iter().for_each(|machine| super::$check(super::Target(machine, "original")));
            })*
        }
    };
}

on_every_machine!(
    expressions_are_worked_out_on_a_copy,
    a_failed_condition_shows_its_values,
    a_subroutine_runs_wherever_the_program_is_paused,
    an_input_goes_on_after_let_and_gosub,
    the_program_is_not_disturbed_at_any_moment,
    a_subroutine_that_does_not_return_fails,
    a_subroutine_may_ask_for_input,
    a_later_step_does_not_excuse_a_subroutine,
    a_subroutine_that_returns_leaves_no_report,
    the_last_subroutine_is_followed_to_its_return,
    keys_that_are_queued_for_a_subroutine_let_the_program_start,
    a_half_typed_reply_is_kept_or_the_step_fails,
    a_value_is_the_same_in_every_step,
    wait_until_misses_no_value,
    a_seed_fixes_rnd,
    machine_code_goes_on_after_let_and_gosub
);

const DATA: &str = "10 DIM A(3)\n20 LET A(2)=5\n30 LET R=4\n40 LET W$=\"HELLO\"\n50 LET SCORE=.5\n";

fn expressions_are_worked_out_on_a_copy(on: Target) {
    let steps = r#"expect a(2)>r AND w$(2 TO 3)="EL"; expect "X"+w$ = "XHELLO"; expect LEN w$ = 5; expect a(r-2) = 5
        print SQR r+score; print w$(4 TO)+"""?"; print RND=RND; print rnd; print rnd; print peek 0x4100 >= 0; print variables"#;
    let printed = on.run(DATA, steps).success();
    let lines: Vec<&str> = printed.lines().collect();
    assert_eq!(lines[..3], ["SQR r+score = 2.5", r#"w$(4 TO)+"""?" = "LO\"?""#, "RND=RND = 0"]);
    assert_eq!(lines[3], lines[4]);
    assert_eq!(lines[6..10], ["DIM A(3) = [0, 5, 0]", "R = 4", "W$ = \"HELLO\"", "SCORE = 0.5"]);
}

fn a_failed_condition_shows_its_values(on: Target) {
    let found = r#"(a(2) is 5, r+1 is 5, w$(2 TO 3) is "EL", r is 4)"#;
    on.run(DATA, r#"expect a(2)>r+1 AND w$(2 TO 3)="EL""#).fails(1, &["is false", found]);
    on.run(DATA, "expect r<q").fails(1, &["r<q cannot be worked out: report 2", "r is 4, q: report 2"]);
    on.run(DATA, "expect q = 1").fails(1, &["there is no variable Q"]);
    on.run(DATA, "let a(r)=1").fails(1, &["`let a(r)=1` cannot be done: report 3"]);
}

const LIBRARY: &str = "100 LET T=X*2\n110 LET S$=S$+\"AB\"\n120 PRINT \"TWICE \";T\n130 RETURN\n";

fn a_subroutine_runs_wherever_the_program_is_paused(on: Target) {
    let calls = r#"let x=21; let s$="Q"; gosub 100; expect t = 42; let x=t; gosub 95; expect s$ = "QABAB"
        expect "TWICE 42"; expect "TWICE 84""#;
    let mut programs =
        vec!["10 STOP", "10 INPUT N", "10 GOTO 10", "10 PAUSE 40000", "10 IF INKEY$=\"\" THEN GOTO 10"];
    if on.is_zx81() {
        programs.extend(["5 FAST\n10 INPUT N", "5 FAST\n10 STOP", "5 FAST\n10 GOTO 10"]);
    } else {
        programs.extend(["10 BEEP 10,0", "10 INPUT LINE n$", "10 PAUSE 0"]);
    }
    for main in programs {
        let listing = format!("{main}\n20 STOP\n{LIBRARY}");
        on.run(&listing, calls).success();
        on.run(&listing, &format!("wait 0 frames; {calls}")).success();
    }
    let typed = format!(r#"wait report; type "20 REM\n"; {calls}; type "PRINT T+1\n"; expect "85""#);
    on.run(&format!("10 STOP\n{LIBRARY}"), &typed).success();
}

fn an_input_goes_on_after_let_and_gosub(on: Target) {
    let listing = format!(
        "5 LET S$=\"\"\n6 LET N=0\n7 LET X=1\n10 INPUT N\n20 INPUT M$\n30 INPUT K\n40 PRINT \"GOT \";N;M$;K;X\n50 STOP\n{LIBRARY}"
    );
    let steps = r#"wait input; type "1"; let x=2; let fresh=9; type "2\n"; let s$="LONGER"; gosub 100; let m$="OLD"
        type "Z\n"; let k=0; gosub 100; type "3\n"; wait "GOT 12Z32"; wait report 9; expect s$ = "LONGERABAB""#;
    on.run(&listing, steps).success();
    if !on.is_zx81() {
        let steps = r#"type "1\n"; let x=5; gosub 100; type "2\n"; wait report 9; expect a+10*b+t = 31"#;
        on.run("5 LET x=0: LET t=0: LET s$=\"\"\n10 INPUT a,b: STOP\n100 LET t=2*x: RETURN", steps).success();
    }
}

/// The strings grow, so most frames end while the variables are moving.
fn the_program_is_not_disturbed_at_any_moment(on: Target) {
    let listing = "10 LET A$=\"\"\n20 DIM B(300)\n30 LET S=0\n40 FOR I=1 TO 60\n50 GOSUB 200\n60 NEXT I\n\
        70 PRINT \"SUM \";S+LEN A$+B(60)\n80 STOP\n100 LET U$=U$+\"X\"\n110 LET C=C+1\n120 RETURN\n\
        200 LET A$=A$+STR$ I\n210 LET B(I)=I*I\n220 LET S=S+B(I)\n230 RETURN\n";
    let mut steps = String::from("wait line 40; let c=0; let u$=\"\"\n");
    for round in 1..=40 {
        steps += &format!(
            "wait {} frames; expect LEN a$>=0 AND LEN u$=c; let v{round}=c; gosub 100\n",
            1 + round % 3
        );
    }
    on.run(listing, &(steps + "wait \"SUM 77521\"; wait report 9; expect c=40 AND v40=39")).success();
}

fn a_subroutine_that_does_not_return_fails(on: Target) {
    let listing =
        "10 STOP\n100 GOTO 100\n200 LET A=1/0\n210 RETURN\n300 STOP\n400 INPUT A\n410 RETURN\n500 REM\n";
    on.run(listing, "gosub 100 within 1s").fails(1, &["the subroutine at line 100 did not return within 1s"]);
    on.run(listing, "gosub 200").fails(1, &["report 6", "which no step expects"]);
    on.run(listing, "gosub 300").fails(1, &["line 300 did not return: BASIC stopped with report 9"]);
    on.run(listing, "gosub 400").fails(1, &["line 400 did not return: it waited for a key"]);
    on.run(listing, "gosub 500").fails(1, &["line 500 did not return: BASIC stopped with report 0"]);
    on.run(listing, "gosub 501").fails(2, &["there is no line 501"]);
    on.run(
        listing,
        r#"gosub 200; expect report 6; gosub 300; expect report 9; type "PRINT 6*7\n"; expect "42""#,
    )
    .success();
}

fn a_subroutine_may_ask_for_input(on: Target) {
    let listing = "10 INPUT M\n20 PRINT \"MAIN \";M+A\n30 STOP\n400 PRINT \"AGE?\"\n410 INPUT A\n420 RETURN\n\
        500 LET K$=INKEY$\n510 IF K$=\"\" THEN GOTO 500\n520 RETURN\n";
    let steps = r#"gosub 400; expect "AGE?"; type "7\n"; expect a = 7; tap 5; gosub 500; expect k$ = "5"
        type "1\n"; wait "MAIN 8""#;
    on.run(listing, steps).success();
    on.run(listing, "gosub 500 within 2s").fails(1, &["Queue its keys first"]);
}

const ENDINGS: &str = "10 LET A=0\n20 STOP\n300 PRINT 1/A\n310 RETURN\n400 IF A THEN STOP\n410 RETURN\n\
    500 INPUT X\n510 PRINT X\n520 LET Y=X*2\n530 IF X=3 THEN STOP\n540 IF X=4 THEN GOTO 540\n550 RETURN\n";

fn a_later_step_does_not_excuse_a_subroutine(on: Target) {
    for (steps, line) in [
        ("let a=1; gosub 400; gosub 410", 400),
        ("let a=1; gosub 400; let a=0; poke 30000 201; call 30000; gosub 400", 400),
        (r#"let a=1; gosub 400; type "RUN\n"; expect report 9"#, 400),
        ("gosub 500; gosub 410", 500),
        (r#"gosub 500; gosub 500; type "1\n""#, 500),
        ("let a=1; gosub 500; gosub 400; expect report 9; expect report 9", 500),
    ] {
        on.run(ENDINGS, steps).fails(1, &[&format!("the subroutine at line {line} did not return")]);
    }
    on.run(ENDINGS, r#"gosub 500; gosub 410; type "1\n"; expect y = 2"#).success();
    on.run(ENDINGS, "let a=1; gosub 400; let a=0; expect report 9; gosub 400").success();
}

fn a_subroutine_that_returns_leaves_no_report(on: Target) {
    for steps in [
        "wait report 9; gosub 400; expect report 9",
        "gosub 400; wait report",
        "gosub 300; expect report 6; let a=1; gosub 300; wait report 6",
        r#"gosub 500; type "1\n"; expect report 9"#,
    ] {
        on.run(ENDINGS, steps).fails(1, &["returned, with no report"]);
    }
    on.run(ENDINGS, "gosub 400; let a=1; gosub 400; expect report 9").success();
}

fn the_last_subroutine_is_followed_to_its_return(on: Target) {
    on.run(ENDINGS, r#"gosub 500; type "2\n"; wait until y=4"#).success();
    on.run(ENDINGS, r#"gosub 500; type "2\n"; wait line 520"#).success();
    on.run(ENDINGS, r#"gosub 500; type "3\n"; wait line 520"#).fails(1, &["did not return: BASIC stopped"]);
    on.run(ENDINGS, r#"gosub 500 within 9s; type "4\n"; wait line 520"#)
        .fails(1, &["did not return within 9s"]);
}

fn keys_that_are_queued_for_a_subroutine_let_the_program_start(on: Target) {
    let subroutine = "20 STOP\n200 IF INKEY$=\"\" THEN GOTO 200\n210 LET S=S+1\n220 RETURN\n";
    for keys in ["tap q", r#"paste "q""#, "tap q; let z=1"] {
        let steps = format!("{keys}; gosub 200 within 5s; expect s = 6");
        on.run(&format!("10 LET S=5\n{subroutine}"), &steps).success();
        on.run(&format!("10 INPUT S\n{subroutine}"), &format!(r#"type "5\n"; {steps}"#)).success();
    }
}

fn a_half_typed_reply_is_kept_or_the_step_fails(on: Target) {
    let listing = "5 LET Q$=\"\"\n6 LET N=0\n10 INPUT X\n20 INPUT W$\n30 STOP\n100 RETURN\n";
    for step in [r#"let q$="LONG STRING""#, "gosub 100"] {
        on.run(listing, &format!(r#"type "12"; {step}"#)).fails(1, &["half typed"]);
        on.run(listing, &format!(r#"type "1\nA"; {step}"#)).fails(1, &["half typed"]);
        on.run(listing, &format!(r#"type "1\n"; {step}; type "A\n"; expect w$ = "A""#)).success();
    }
    on.run(listing, r#"type "12"; let n=1; type "3\n"; expect x = 123"#).success();
}

fn a_value_is_the_same_in_every_step(on: Target) {
    let enter = if on.is_zx81() { 118 } else { 13 };
    let steps = r#"let w$="A\nB"; expect w$="A\nB"; expect LEN "A""\n""B"+LEN "\n" = 6; expect CODE w$(2)"#;
    on.run(DATA, &format!("{steps} = {enter}")).success();
    on.run(DATA, r#"let w$="ANB"; expect w$="A\nB""#).fails(1, &["W$ is"]);
    on.run(DATA, "expect r=4.00000001").fails(1, &["R is 4, not 4.00000001"]);
    assert!(on.run(DATA, "print r").success().starts_with("R = 4\n"));
    on.run(DATA, "wait 0 frames; expect 1+1=2; wait 1 frames; expect 1+1=2").success();
}

fn wait_until_misses_no_value(on: Target) {
    let listing = "10 FOR I=1 TO 200\n20 NEXT I\n30 INPUT N\n40 PRINT N\n";
    on.run(listing, "wait until i=50; expect i = 50; wait until i*i>3000; expect i = 55").success();
    on.run(listing, "wait until i<0 within 1s").fails(1, &["gave up waiting for i<0 after 1s", "(i is "]);
    on.run(listing, r#"type "3\n"; wait until n=4"#)
        .fails(1, &["waited for n=4, but BASIC stopped", "N is 3, not 4"]);
    // The second run's `I` must not be taken from the first.
    on.run(listing, r#"type "3\n"; type "RUN\n"; wait until i>100; expect i = 101"#).success();
}

fn a_seed_fixes_rnd(on: Target) {
    let randomize = if on.is_zx81() { "RAND" } else { "RANDOMIZE" };
    let listing = format!(
        "10 INPUT N\n20 {randomize}\n30 LET A=RND\n40 {randomize} 0\n50 LET B=RND\n60 {randomize} 7\n70 LET C=RND\n"
    );
    // SEED goes to 75*(SEED+1) modulo 65537, less 1.
    let checks = r#"type "1\n"; wait report 0; expect INT (a*65536+.5) = 3224; expect INT (b*65536+.5) = 45263
        expect INT (c*65536+.5) = 599"#;
    on.run(&listing, &format!("seed 42; {checks}")).success();
    on.run(&listing, &format!("seed 42; load \"a.bas\"; wait 37 frames; {checks}")).success();
    on.run(&listing, checks).fails(1, &["is false"]);
}

fn machine_code_goes_on_after_let_and_gosub(on: Target) {
    // Waits for the byte at 30100 to be set, and returns it: LD A,(30100); OR A; JR Z,-6; LD C,A; LD B,0; RET
    let code = "poke 30000 58 148 117 183 40 250 79 6 0 201; poke 30100 0";
    let listing = format!("10 INPUT N\n20 PRINT \"BACK \";USR 30000+N\n30 STOP\n{LIBRARY}");
    let steps = format!(
        r#"wait input; {code}; type "1\n"; let x=4; let s$=""; gosub 100; expect t+PEEK 30100 = 8
        poke 30100 6; wait "7"; wait report 9"#
    );
    on.run(&listing, &steps).success();
}

const SPECTRUM: Target = Target("spectrum48", "builtin");

#[test]
fn released_forms_keep_their_meaning() {
    let listing = "10 LET border=9: LET word count=3: LET tstates=1: LET x=1/3: LET ink1=2";
    let steps = "expect border = 9; expect word count = 3; expect tstates = 1; expect x = 0.33333333; expect ink 1 = 2";
    SPECTRUM.run(listing, steps).success();
    SPECTRUM.run(listing, "expect word count > 2 AND border < 10; expect PEEK (x+23609) = 0").success();
    SPECTRUM.run(listing, "expect x = 0.333").fails(1, &["X is 0.33333333, not 0.333"]);
}

#[test]
fn labels_hex_and_functions_stand_in_steps() {
    let listing = "DEF FN d(x)=2*x: STOP\n@double:\nLET y=FN d(y): RETURN\n";
    SPECTRUM.run(listing, "let y=$10; gosub @double; expect y = 32; expect FN d(y)=0x40").success();
    SPECTRUM.run(listing, "gosub @triple").fails(2, &["no label @triple"]);
}

#[test]
fn let_keeps_what_its_expression_does() {
    // LD A,7; LD (40000),A; LD BC,3; RET
    let steps = "poke 32768 62 7 50 64 156 1 3 0 201; print USR 32768; expect peek 40000 = 0
        let r=USR 32768; expect r = 3; expect peek 40000 = 7; let a=RND; let b=RND; expect a<>b";
    SPECTRUM.run("10 STOP", steps).success();
}

#[test]
fn mistakes_are_not_failures() {
    for (steps, words) in [
        ("expect 1+", "expected a value"),
        ("expect w$", "is a string, not a condition"),
        ("let r=w$", "expected a number, but this is a string"),
        ("let r=1: STOP", "only one statement"),
        ("wait until (r", "never closed"),
        ("gosub w$", "not a line number"),
        ("expect peek 0 >= 0", "cannot fail"),
        ("expect register XY = 1", "expected a register"),
    ] {
        SPECTRUM.run(DATA, steps).fails(2, &[words]);
    }
    let deep = format!("expect {}1{}", "(".repeat(3000), ")".repeat(3000));
    SPECTRUM.run(DATA, &deep).fails(2, &["nested more than"]);
}

#[test]
fn words_and_bytes_are_checked_without_basic() {
    let wrecked = "wait report; poke 23627 0 0; poke 40000 1 2 255";
    let steps = format!(
        "{wrecked}; expect word 40000 = 513; expect bytes 40000 = 1, 2, -1; expect peek 40002 > 7; expect r>1"
    );
    SPECTRUM.run(DATA, &steps).fails(1, &["r>1 cannot be worked out", "overwritten"]);
    SPECTRUM
        .run(DATA, &format!("{wrecked}; expect word 40001 = 2"))
        .fails(1, &["the word at 40001 is 65282 ($FF02), not 2 ($0002)"]);
    SPECTRUM
        .run(DATA, &format!("{wrecked}; expect peek 40000 = 1 3"))
        .fails(1, &["the bytes at 40000 are 1, 2, not 1, 3"]);
}

#[test]
fn a_small_zx81_has_a_display_that_moves() {
    let sandbox =
        Sandbox::with("a.bas", format!("10 PRINT \"HI\"\n20 INPUT N\n30 PRINT N+T\n40 STOP\n{LIBRARY}"));
    let steps = r#"let x=2; let s$=""; gosub 100; gosub 100; type "5\n"; wait report 9; expect "TWICE 4\nTWICE 4\n9""#;
    sandbox.run(&["run", "a.bas", "-m", "zx81", "--ram", "1", "--do", steps]).success();
}

/// The second `CLS` takes seconds, and moves the variables all that time.
#[test]
fn an_expression_waits_for_a_display_that_is_expanding() {
    let listing =
        "10 DIM A(50)\n20 LET X=7\n30 POKE 16389,68\n40 CLS\n50 POKE 16389,128\n60 CLS\n70 GOTO 70\n";
    let checks = "; wait 7 frames; expect x+1=8".repeat(20);
    Target("zx81", "builtin")
        .run(listing, &format!("wait line 60{checks}; let x=9; expect x+1=10"))
        .success();
}
