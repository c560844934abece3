//! The debugger's watchpoints, conditions, `next`, `finish` and `back`.

pub mod common;

use common::{Outcome, Sandbox};

const MACHINES: [&str; 7] = ["zx81", "ts1000", "ts1500", "spectrum48", "spectrum128", "tc2048", "ts2068"];

/// Line 100 calls itself until D is 3.
const CALLS: &str = "10 LET D=0\n20 LET T=0\n30 GOSUB 100\n40 POKE 30000,T\n50 PRINT PEEK 30000\n60 STOP\n\
                     100 LET D=D+1\n110 IF D<3 THEN GOSUB 100\n120 LET T=T+D\n130 LET D=D-1\n140 RETURN\n";

const ASKS: &str = "10 LET S=0\n20 INPUT N\n30 LET S=S+N\n40 PRINT S;RND\n50 LET Q=10/N\n60 GOTO 20\n";

const USES_CODE: &str = "10 LET A=1\n20 LET A=USR 28000\n30 LET A=A+1\n40 STOP\n";
/// ```text
/// 6D60 LD B,3         6D70 count: LD HL,30000   6D78 skip: POP HL
/// 6D62 CALL count     6D73        INC (HL)      6D79       INC HL
/// 6D65 DJNZ $6D62     6D74        RET           6D7A       JP (HL)
/// 6D67 CALL skip
/// 6D6A DEFB $76       6D80 LD HL,30000; LD DE,30001; LD BC,9
/// 6D6B JP $6D80       6D89 LDIR; 6D8B LD (30020),DE; 6D8F RET
/// ```
const CODE: &str = "poke $6D60 6 3 $CD $70 $6D $10 $FB $CD $78 $6D $76 $C3 $80 $6D; \
                    poke $6D70 $21 $30 $75 $34 $C9; poke $6D78 $E1 $23 $E9; \
                    poke $6D80 $21 $30 $75 $11 $31 $75 1 9 0 $ED $B0 $ED $53 $44 $75 $C9";

struct Machine {
    name: &'static str,
    rom: &'static str,
}

const SPECTRUM: Machine = Machine { name: "spectrum48", rom: "builtin" };

impl Machine {
    fn run_in(&self, sandbox: &Sandbox, steps: &str) -> Outcome {
        let arguments = ["run", "a.bas", "-m", self.name, "--rom", self.rom, "--do", steps];
        Outcome::of(&mut sandbox.command_with_roms(&arguments))
    }

    fn run(&self, listing: &str, steps: &str) -> Outcome {
        self.run_in(&Sandbox::with("a.bas", listing), steps)
    }

    /// The steps must pass, and print these parts in this order.
    #[track_caller]
    fn prints(&self, listing: &str, steps: &str, parts: &[&str]) {
        let outcome = self.run(listing, steps);
        let context = format!("{}: {steps}\n{}{}", self.name, outcome.stdout, outcome.stderr);
        assert_eq!(outcome.status, Some(0), "{context}");
        parts.iter().fold(&*outcome.stdout, |rest, part| {
            rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place, on {context}")).1
        });
    }

    /// Each `STATE` in the steps must find the machine exactly as the first does.
    #[track_caller]
    fn repeats(&self, listing: &str, steps: &str) {
        const STATE: &str =
            "print registers; print variables; print screen; print memory 16384 16384; print breakpoints";
        let steps = steps.replace("STATE", &format!("unbreak; print breakpoints; {STATE}"));
        let output = self.run(listing, &steps).success();
        let states: Vec<&str> = output.split("no breakpoints").skip(1).step_by(2).collect();
        assert!(states.len() > 1 && states[0].contains(" T="), "{output}");
        assert!(states.iter().all(|state| *state == states[0]), "{}: {steps}", self.name);
    }
}

fn watchpoints_show_the_access(machine: &Machine) {
    let steps = "step; poke 30000 9; break write 29990 to 30010; break read 30000; print breakpoints; continue; \
                 expect peek 30000 = 6; continue; unbreak write 29990 to 30010; print breakpoints; continue";
    let parts = [
        "break write $7526 to $753A\nbreak read $7530\n",
        "break at a write to $7530 (30000), from 9 to 6\n",
        " LD (",
        "a.bas:4: 40 POKE 30000,T\nbreak at a read of $7530 (30000), which holds 6\n",
        "a.bas:5: 50 PRINT PEEK 30000\nbreak read $7530\n",
        "report 9",
    ];
    machine.prints(CALLS, steps, &parts);
    let steps = format!(
        "step; {CODE}; break write 30000 if peek 30000 = 2; continue; next; unbreak; break write 30021; continue"
    );
    let parts = [
        "from 1 to 2\n6D73  34           INC (HL)\na.bas:2: 20 LET A=USR 28000\n6D65 ",
        "$7545 (30021), from 0 to 117\n6D8B ",
    ];
    machine.prints(USES_CODE, &steps, &parts);
}

fn lines_are_stepped_over_and_out_of(machine: &Machine) {
    machine.prints(CALLS, "next 3; next; expect T = 6", &["30 GOSUB 100\n", "40 POKE"]);
    let steps = "break line 110; continue; unbreak; next; expect D = 1; expect T = 5; next 3";
    machine.prints(CALLS, steps, &["a.bas:9: 120 LET", "40 POKE"]);
    let steps = "step 3; break line 120 if D*T = 6 AND D > 1; next; expect T = 3; finish; expect D = 1; finish; expect T = 6";
    machine.prints(CALLS, steps, &["break at line 120\n", "\na.bas:9: 120 LET T=T+D\na.bas:4: 40 POKE"]);
    machine.run(CALLS, "step 2; finish").fails(2, &["no GO SUB is under way"]);
}

fn instructions_are_stepped_over_and_out_of(machine: &Machine) {
    let steps = format!(
        "step; {CODE}; break address $6D62; continue; unbreak; next; expect peek 30000 = 1; next; expect peek 30000 = 3; \
         next; break address $6D89; continue; next; expect register BC = 0; expect peek 30009 = 3; finish; next"
    );
    machine.prints(
        USES_CODE,
        &steps,
        &["\n6D65 ", "\n6D67 ", "\n6D6B ", "LDIR\n6D8B ", "20 LET A=USR", "30 LET A=A+1"],
    );
    let steps = format!(
        "step; {CODE}; break address $6D62; continue; break address $6D73; next; finish; unbreak; step; expect A = 0"
    );
    machine.prints(USES_CODE, &steps, &["break at address $6D73\n", "\n6D65 ", "30 LET A=A+1"]);
}

fn going_back_restores_the_machine(machine: &Machine) {
    machine.repeats(
        CALLS,
        "step 4; STATE; step; back; STATE; step 9; back 4; back 5; STATE; back 2; step 2; STATE",
    );
    machine.repeats(
        CALLS,
        "break line 40; continue; STATE; break write 30000; continue; back; STATE; continue; back 3; STATE",
    );
    let steps =
        r#"continue; type "2\n"; step; STATE; continue; type "5\n"; step; poke 30000 1; step; back 6; STATE"#;
    machine.repeats(ASKS, steps);
    let steps = r#"continue; type "0\n"; step 3; STATE; continue; expect report 6; back; STATE; back 2; step 2; STATE"#;
    machine.repeats(ASKS, &format!("{steps}; wait report 6"));
    let steps = format!(
        "step; {CODE}; break address $6D62; continue; STATE; step instruction 300; back 299; back; STATE; \
         back instruction 200; step instruction 200; STATE"
    );
    machine.repeats(USES_CODE, &steps);
}

fn steps_from_outside_are_debugged(machine: &Machine) {
    machine.repeats(
        CALLS,
        "step 3; let T=50; STATE; step; back; STATE; step; let D=2; step 2; let T=1; back 3; STATE",
    );
    machine.repeats(CALLS, "step 3; STATE; step; let T=50; back; STATE");
    let steps = "step 3; break line 120; gosub 100; unbreak; finish; back; next; next 2; finish; finish; expect T = 6; back; finish; step";
    let parts = [
        "break at line 120\n",
        "140 RETURN\n",
        "has returned\na.bas:3: 30 GOSUB",
        "140 RETURN\nthe subroutine has returned",
        "100 LET",
    ];
    machine.prints(CALLS, steps, &parts);
    machine.prints(
        CALLS,
        "step 3; break line 120; gosub 100; unbreak; back 7; step; expect D = 0; finish; expect T = 6",
        &["40 POKE"],
    );
    let steps = format!(
        "step; {CODE}; break address $6D73; call $6D60; unbreak; back; expect register HL <> 30000; finish; next 3; \
         finish; expect register BC = 0; back; expect register PC = $6D8F; step instruction; expect tstates > 300; \
         back 2; continue; step; expect A = 1"
    );
    let returned = "the routine has returned\n";
    machine.prints(
        USES_CODE,
        &steps,
        &["\n6D70 ", "\n6D65 ", "\n6D80 ", returned, "6D8F ", returned, "6D8B ", returned, "20 LET"],
    );
}

fn on_every_machine(rom: &'static str, check: fn(&Machine)) {
    MACHINES.into_iter().for_each(|name| check(&Machine { name, rom }));
}

#[test]
fn watchpoints() {
    on_every_machine("builtin", watchpoints_show_the_access);
}

#[test]
fn next_and_finish_in_basic() {
    on_every_machine("builtin", lines_are_stepped_over_and_out_of);
}

#[test]
fn next_and_finish_in_machine_code() {
    on_every_machine("builtin", instructions_are_stepped_over_and_out_of);
}

#[test]
fn back() {
    on_every_machine("builtin", going_back_restores_the_machine);
}

#[test]
fn let_gosub_and_call() {
    on_every_machine("builtin", steps_from_outside_are_debugged);
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn the_original_roms_are_debugged_alike() {
    on_every_machine("original", watchpoints_show_the_access);
    on_every_machine("original", lines_are_stepped_over_and_out_of);
    on_every_machine("original", instructions_are_stepped_over_and_out_of);
    on_every_machine("original", going_back_restores_the_machine);
    on_every_machine("original", steps_from_outside_are_debugged);
}

#[test]
fn a_watchpoint_shares_the_monitors_addresses() {
    let steps = "step; break write 23621 to 23622; break line 20; continue; unbreak line 20; step";
    SPECTRUM.prints(
        CALLS,
        steps,
        &["$5C45 (23621), from 10 to 20\n", "break at line 20\n", "from 20 to 30\n"],
    );
    let steps = r#"break read 23560 if register SP = 0; continue; type "12\n"; wait input; expect S = 12"#;
    SPECTRUM.prints(ASKS, steps, &["the program wants a key"]);
}

#[test]
fn a_watchpoint_sees_echoes_and_interrupts() {
    let zx81 = Machine { name: "zx81", rom: "builtin" };
    zx81.prints("10 POKE 62768,7\n", "break write 30000; continue", &["$F530 (62768), from 0 to 7"]);
    let steps = "step; poke 28000 $31 0 $70 $18 $FE; break write $6FFF; continue";
    SPECTRUM.prints(USES_CODE, steps, &["$6FFF (28671), from 0 to 109\nby an interrupt\n"]);
}

#[test]
fn finish_stops_before_the_rest_of_the_calling_line() {
    let listing = "10 LET a=0: GO SUB 100: LET a=1: GO SUB 100\n20 STOP\n100 RETURN\n";
    SPECTRUM.prints(
        listing,
        "step 2; finish; expect a = 0; step; finish",
        &["RETURN\na.bas:1: 10 ", "RETURN\na.bas:2: 20 "],
    );
    SPECTRUM.prints(listing, "step 2; next", &["RETURN\na.bas:2: 20 "]);
}

#[test]
fn a_let_leaves_the_stop_in_machine_code() {
    let steps = format!("step; {CODE}; break address $6D62; continue; unbreak; let A=5; next");
    SPECTRUM.prints(USES_CODE, &steps, &["\n6D65 "]);
}

#[test]
fn symbols_name_breakpoints() {
    let sandbox = Sandbox::with("a.bas", USES_CODE);
    sandbox.write("a.sym", "count EQU 06D70H\ntotal EQU 07530H\n");
    let steps = format!(
        r#"symbols "a.sym"; step; {CODE}; break address count; break write total to total+1; continue;
           unbreak address $6D70; print breakpoints; continue"#
    );
    let output = SPECTRUM.run_in(&sandbox, &steps).success();
    for part in [
        "break at address count\n",
        "\nbreak write total to total+1\n",
        "write to total ($7530), from 0 to 1",
    ] {
        assert!(output.contains(part), "{output}");
    }
}

#[test]
fn mistakes_are_errors() {
    for (steps, words) in [
        ("break address start", "no symbol `start`"),
        ("break write 9 to 8", "ends before it starts"),
        ("break line 20 if", "expected a condition"),
        ("break line 20 if register Q = 1", "register"),
        ("break line 120 if depht = 2; continue", "no variable DEPHT"),
        ("break line 120 if D >", "D >"),
        ("break line 120 if 1/(D-D) > 0; continue", "has never had a value"),
        ("unbreak read 9", "no such breakpoint"),
        ("back", "no earlier line"),
        ("step 3; back 3", "has only 2"),
    ] {
        SPECTRUM.run(CALLS, steps).fails(2, &[words]);
    }
    let steps = "step; poke 28000 $31 0 $70 $18 $FE; break address 28003; continue; finish";
    SPECTRUM.run(USES_CODE, steps).fails(2, &["no routine to finish"]);
}

#[test]
fn a_watch_takes_a_condition_and_survives_going_back() {
    let steps = "watch T if D = 1; continue; expect T = 6; back; unbreak change T; watch T; back 3; continue";
    SPECTRUM.prints(CALLS, steps, &["T changed from 5 to 6 in line 120", "T changed from 3 to 5"]);
}

#[test]
fn going_back_excuses_no_error() {
    let listing = "10 LET a=1\n20 LET a=1/PEEK 30000\n";
    SPECTRUM.run(listing, "continue; back").fails(1, &["report 6", "no step expects"]);
    SPECTRUM.run(listing, "continue; back; poke 30000 1; wait report 0").fails(1, &["no step expects"]);
    SPECTRUM.prints(listing, "continue; back; wait report 6", &["20 LET"]);
    SPECTRUM.prints(listing, "wait report 6; back; poke 30000 1; wait report 0", &["20 LET"]);
}

#[test]
fn going_back_past_a_save_says_so_and_writes_nothing() {
    let zx81 = Machine { name: "zx81", rom: "builtin" };
    let sandbox = Sandbox::with("a.bas", "10 LET A=1\n20 SAVE \"X\"\n30 LET A=2\n40 STOP\n");
    let outcome = zx81.run_in(&sandbox, "break line 40; continue; back; expect A = 1");
    assert!(outcome.status == Some(0) && !outcome.stderr.contains("passed a SAVE"), "{outcome:?}");
    zx81.run_in(&sandbox, "break line 40; continue; back 3").fails(0, &["`back` has passed a SAVE"]);
    assert!(sandbox.path("X-2.p").exists() && !sandbox.path("X-3.p").exists());
}

#[test]
fn the_history_is_long_but_bounded() {
    let listing = "10 LET a=0\n20 LET a=a+1\n30 PAUSE 200\n40 GO TO 20\n";
    SPECTRUM.repeats(listing, "step 3; STATE; step 300; back 300; STATE");
    let listing = "10 LET a=0\n20 LET a=a+1\n30 GO TO 20\n";
    SPECTRUM.repeats(listing, &format!("step; STATE; {} back 150; STATE", "step; ".repeat(150)));
    let steps = format!("{} back 150", "poke 30000 1; step; ".repeat(160));
    SPECTRUM.run(listing, &steps).fails(2, &["has only 99"]);
}
