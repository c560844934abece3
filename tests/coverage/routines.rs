//! The profile and the coverage of machine code. The T-states are worked out from the Z80's manual.

use super::{MACHINES, Sandbox, records, run, text};

/// Each label and its bytes, in which a name stands for its address.
const PROGRAM: &[(&str, &str)] = &[
    // CALL twice; CALL leaf; RET
    ("main", "CD twice CD leaf C9"),
    // CALL leaf; JP leaf
    ("twice", "CD leaf C3 leaf"),
    // INC A, and on into the next
    ("before", "3C"),
    // INC A; RET
    ("leaf", "3C C9"),
    // DEC B; CALL NZ,recurse; RET
    ("recurse", "05 C4 recurse C9"),
    // LD B,3
    ("count", "06 03"),
    // INC A
    ("again", "3C"),
    // DJNZ again; RET
    ("onward", "10 FD C9"),
    // CALL skip; DEFB 0; RET
    ("inline", "CD skip 00 C9"),
    // POP HL; CALL leaf; INC HL; JP (HL)
    ("skip", "E1 CD leaf 23 E9"),
    // LD (saved),SP; CALL deep
    ("guarded", "ED 73 saved CD deep"),
    // CALL deeper
    ("deep", "CD deeper"),
    // LD SP,(saved); JP recover
    ("deeper", "ED 7B saved C3 recover"),
    // CALL leaf; RET
    ("recover", "CD leaf C9"),
    // LD HL,message; LD DE,sprite; RET
    ("unused", "21 message 11 sprite C9"),
    ("saved", "05 05"),
    ("message", "48 45 4C 4C 4F"),
    ("sprite", "18 01 3C 7E"),
    ("tile", "18 7E C9 01"),
    // EI; HALT; RST 18h; RET
    ("idle", "FB 76 DF C9"),
    // CALL give; POP DE; RET
    ("fetch", "CD give D1 C9"),
    // POP HL; PUSH DE; JP (HL)
    ("give", "E1 D5 E9"),
    // CALL leaf+1; RET
    ("midway", "CD leaf+1 C9"),
    ("font", "18 3C 7E"),
];

/// Writes the program as `a.bin`, with its symbols in `a.sym`, and gives the steps that load them.
fn assemble(sandbox: &Sandbox, origin: u16) -> String {
    let size = |code: &str| code.split(' ').map(|word| if word.len() == 2 { 1 } else { 2 }).sum::<u16>();
    let address = |word: &str| {
        let name = word.trim_end_matches("+1");
        origin
            + u16::from(name != word)
            + PROGRAM.iter().take_while(|(label, _)| *label != name).map(|(_, code)| size(code)).sum::<u16>()
    };
    let bytes =
        |word| u8::from_str_radix(word, 16).map_or(address(word).to_le_bytes().to_vec(), |it| vec![it]);
    sandbox.write(
        "a.bin",
        PROGRAM.iter().flat_map(|(_, code)| code.split(' ')).flat_map(bytes).collect::<Vec<_>>(),
    );
    let symbol = |(name, _): &(&str, &str)| format!("{name}\t\tEQU 0{:04X}H\n", address(name));
    sandbox.write("a.sym", PROGRAM.iter().map(symbol).collect::<String>() + "WIDTH\t\tEQU 00018H\n");
    format!("load \"a.bin\" at {origin}; symbols \"a.sym\"")
}

/// The rows of the profile of routines, in the order of their names, as `NAME OWN INCLUSIVE CALLS CALLERS`.
fn profile(output: &str) -> Vec<String> {
    let table = output.split_once("  callers\n").unwrap_or_else(|| panic!("{output}")).1;
    let row = |row: &str| {
        let cells: Vec<&str> = row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()).collect();
        let own = row.split_whitespace().next().unwrap();
        let rest = &cells[cells.iter().position(|cell| cell.ends_with('%')).unwrap() + 1..];
        format!("{} {own} {} {} {}", rest[2], rest[0], rest[1], rest.get(3).unwrap_or(&"")).trim().to_string()
    };
    let mut rows: Vec<String> = table.lines().take_while(|row| row.starts_with(' ')).map(row).collect();
    rows.sort();
    rows
}

fn calls_are_timed_exactly(rom: &str) {
    let cases: [(&str, &[&str]); 9] = [
        (
            "call main; expect tstates = 113",
            &[
                "leaf 42 42 3 main 1, twice 1, twice (jump) 1",
                "main 44 113 1 (script) 1",
                "twice 27 55 1 main 1",
            ],
        ),
        ("call before; call before", &["before 8 36 2 (script) 2", "leaf 28 28 2 before (jump) 2"]),
        ("set B = 3; call recurse; expect tstates = 86", &["recurse 86 86 3 recurse 2, (script) 1"]),
        (
            "call count; expect tstates = 63",
            &["again 12 56 1 count (jump) 1", "count 7 63 1 (script) 1", "onward 44 44 3 again (jump) 3"],
        ),
        ("call inline", &["inline 27 78 1 (script) 1", "leaf 14 14 1 skip 1", "skip 37 51 1 inline 1"]),
        (
            "call guarded; expect tstates = 125",
            &[
                "deep 17 37 1 guarded 1",
                "deeper 30 30 1 deep 1",
                "guarded 37 125 1 (script) 1",
                "leaf 14 14 1 recover 1",
                "recover 27 41 1 deeper (jump) 1",
            ],
        ),
        ("call fetch", &["fetch 37 62 1 (script) 1", "give 25 25 1 fetch 1"]),
        ("call midway", &["leaf+1 10 10 1 midway 1", "midway 27 37 1 (script) 1"]),
        ("call leaf; wait 2 frames; call leaf", &["leaf 28 28 2 (script) 2"]),
    ];
    for machine in MACHINES {
        let sandbox = Sandbox::default();
        let load = assemble(&sandbox, if MACHINES[..3].contains(&machine) { 0x6000 } else { 0x9000 });
        for (steps, expected) in cases {
            let mut rows = profile(&run(&sandbox, &[], (machine, rom), &format!("{load}; {steps}")));
            rows.retain(|row| !row.starts_with("(ROM) "));
            assert_eq!(rows, expected, "{machine}: {steps}");
        }
    }
}

fn a_running_program_is_followed(rom: &str) {
    for machine in MACHINES {
        let is_zx81 = MACHINES[..3].contains(&machine);
        let origin = if is_zx81 { 0x6000 } else { 0x9000 };
        let sandbox = Sandbox::with(
            "a.bas",
            format!("10 INPUT N\n20 FOR I=1 TO N\n30 LET X=USR {origin}\n40 NEXT I\n"),
        );
        let steps = format!(
            "wait input; {}; type \"20\\n\"; wait report 0; print registers",
            assemble(&sandbox, origin)
        );
        let output = run(&sandbox, &["a.bas"], (machine, rom), &steps);
        let rows = profile(&output);
        let cells = |name: &str| -> Vec<&str> {
            rows.iter().find(|row| row.starts_with(name)).unwrap().splitn(5, ' ').collect()
        };
        assert_eq!(cells("main")[3..], ["20", "(ROM) 20"], "{machine}: {output}");
        assert_eq!(cells("leaf")[3..], ["60", "main 20, twice 20, twice (jump) 20"], "{machine}: {output}");
        // In SLOW, a ZX81 makes the CPU wait at each NMI. A TS2068 has its stack in contended memory.
        let has_waits = is_zx81 || machine == "ts2068";
        assert!(has_waits || [cells("main")[1], cells("leaf")[1]] == ["880", "840"], "{machine}: {output}");

        // The clock, the registers and the screen are those of a run with no profile.
        let mut plain = sandbox.command_with_roms(&["a.bas", "-m", machine, "--rom", rom, "--do", &steps]);
        assert!(output.starts_with(&super::Outcome::of(&mut plain).success()), "{machine}: {output}");
    }
}

#[test]
fn the_profile_gives_own_and_inclusive_times_and_callers() {
    calls_are_timed_exactly("builtin");
}

#[test]
fn a_program_that_simply_runs_is_profiled_and_runs_the_same() {
    a_running_program_is_followed("builtin");
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn the_original_roms_give_the_same_profile() {
    calls_are_timed_exactly("original");
    a_running_program_is_followed("original");
}

#[test]
fn interrupts_and_the_rom_have_rows_of_their_own() {
    let sandbox = Sandbox::default();
    let steps = format!("{}; call idle; print tstates", assemble(&sandbox, 0x9000));
    let output = run(&sandbox, &[], ("spectrum48", "builtin"), &steps);
    let rows = profile(&output);
    assert!(rows[0].starts_with("(ROM $0018) ") && rows[0].ends_with(" 1 idle 1"), "{output}");
    assert!(rows[1].starts_with("(ROM interrupt) ") && rows[1].ends_with(" 1 (interrupt) 1"), "{output}");
    let inclusive = rows[2].split(' ').nth(2).unwrap();
    assert!(output.lines().next().unwrap().contains(inclusive), "{output}");
}

#[test]
fn data_is_not_a_routine_that_never_ran() {
    let sandbox = Sandbox::default();
    let load = assemble(&sandbox, 0x9000);
    let cases =
        ["main", "count", "inline", "guarded", "fetch"].map(|name| format!("case \"{name}\"\ncall {name}\n"));
    sandbox.write("a.zxt", format!("{load}\ncall leaf\n{}", cases.concat()));
    let output = sandbox.run(&["test", "--coverage", "a.html", "--profile"]).success();
    assert!(
        output
            .contains("Routines\n 73.7%     14/19  a.sym  not run: before, recurse, unused, idle, midway\n"),
        "{output}"
    );
    // The set-up counts once.
    assert!(profile(&output).iter().any(|row| row.starts_with("leaf 84 84 6 ")), "{output}");
    assert!(text(&sandbox, "a.html").contains("unused</th><td>$903B</td><td>0</td><td>✗ not run"));
}

const PAGED_SOURCE: &str = " DEVICE ZXSPECTRUM128\n ORG $8000\nmain: ld a,$13: ld bc,$7FFD\n out (c),a\n call three\n \
    ld a,$10: out (c),a\n ret\ntable: db 1,201\n SLOT 3: PAGE 1: ORG $C000\none: ret\n PAGE 3: ORG $C000\n\
    three: ret nz ; <taken>\n ret\n";
/// The rows that sjasmplus writes for it, less those that only older tools read.
const PAGED_SLD: &str = "|SLD.data.version|1\n\
    a.asm|1||0|-1|-1|Z|pages.size:16384,pages.count:8,slots.count:4,slots.adr:0,16384,32768,49152\n\
    a.asm|3:1:16||0|2|32768|L|,main,\na.asm|3:1:16||0|2|32768|T|\na.asm|3:16||0|2|32770|T|\n\
    a.asm|4||0|2|32773|T|\na.asm|5||0|2|32775|T|\na.asm|6:1:11||0|2|32778|T|\na.asm|6:11||0|2|32780|T|\n\
    a.asm|7||0|2|32782|T|\na.asm|8||0|2|32783|L|,table,\na.asm|10||0|1|49152|L|,one,\na.asm|10||0|1|49152|T|\n\
    a.asm|12||0|3|49152|L|,three,,+used\na.asm|12||0|3|49152|T|\na.asm|13||0|3|49153|T|\n";

#[test]
fn source_lines_are_counted_in_the_bank_that_is_paged_in() {
    let sandbox = Sandbox::with("a.asm", PAGED_SOURCE);
    sandbox.write("a.sld", PAGED_SLD);
    // A routine at $8100 pages bank 3 in, to put the code there.
    let steps = "poke $8000 $3E $13 1 $FD $7F $ED $79 $CD 0 $C0 $3E $10 $ED $79 $C9 1 201\n\
        poke $8100 $3E $13 1 $FD $7F $ED $79 $21 $C0 $C9 $22 0 $C0 $3E $10 $ED $79 $C9\n\
        set SP = $9000; call $8100; symbols \"a.sld\"; set F = 0; call main; set F = 0; call main";
    let output = run(&sandbox, &[], ("spectrum128", "builtin"), steps);
    assert_eq!(records(&sandbox, "DA:"), "3,2 4,2 5,2 6,2 7,2 10,0 12,2 13,0");
    assert_eq!(records(&sandbox, "FN:"), "3,main 10,one 12,three");
    assert_eq!(records(&sandbox, "FNDA:"), "2,main 0,one 2,three");
    assert!(output.contains(" 75.0%       6/8  a.asm  not run: 10, 13\n"), "{output}");
    assert!(output.contains(" 66.7%       2/3  a.asm  not run: one\n"), "{output}");

    let with_output = |name| sandbox.run(&["run", "-m", "spectrum128", "--coverage", name, "--do", steps]);
    with_output("a.html").success();
    assert!(text(&sandbox, "a.html").contains("<td>2</td><td></td><td><code>three: ret nz ; &lt;taken&gt;"));
    with_output("a.asm").fails(2, &["is the input"]);
    assert_eq!(text(&sandbox, "a.asm"), PAGED_SOURCE);
}

#[test]
fn the_run_time_library_of_a_compiler_is_profiled_but_not_covered() {
    let map = "9000: .core.__MAIN_PROGRAM__\n9004: ._never\n9005: .core.CLS\n9006: .core.SQRT\n";
    let steps = "poke $9000 $CD 5 $90 $C9 $C9 $C9 $C9; symbols \"a.map\"; call $9000";
    let output = run(&Sandbox::with("a.map", map), &[], ("spectrum48", "builtin"), steps);
    assert_eq!(profile(&output)[0], ".core.CLS 10 10 1 .core.__MAIN_PROGRAM__ 1");
    assert!(output.contains(" 1/2  a.map  not run: ._never\n"), "{output}");
}
