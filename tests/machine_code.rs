//! `load ... at`, `symbols`, `set` and `call`, through the binary.

pub mod common;

use common::{Outcome, Sandbox};

const ZX81S: [&str; 3] = ["zx81", "ts1000", "ts1500"];
const SPECTRUMS: [&str; 4] = ["spectrum48", "spectrum128", "tc2048", "ts2068"];

/// HL = B times DE, in 15 + 24 B T-states: `LD HL,0; ADD HL,DE; DJNZ -3; RET`.
const MULTIPLY: &[u8] = &[0x21, 0, 0, 0x19, 0x10, 0xFD, 0xC9];
/// `PUSH BC; POP BC; DEC BC; LD A,B; OR C; JR NZ,-7; RET`, in 5 + 47 BC T-states.
const USE_STACK: &[u8] = &[0xC5, 0xC1, 0x0B, 0x78, 0xB1, 0x20, 0xF9, 0xC9];
/// `RST 16; RET`
const PRINT: &[u8] = &[0xD7, 0xC9];
const GOES_ON: &str = r#"type "PRINT 6*7\n"; wait "42"; wait report 0"#;

fn run_on(machine: &str, rom: &str, code: &[u8], steps: &str) -> Outcome {
    let sandbox = Sandbox::with("a.bin", code);
    sandbox.write("a.sym", "start\t\tEQU 08000H\nagain\t\tEQU 08003H\nscore\t\tEQU 09000H\n");
    sandbox.write("count.bas", "10 FOR I=1 TO 100\n20 LET A=I*2\n30 NEXT I\n40 PRINT \"END \";A\n");
    Outcome::of(&mut sandbox.command_with_roms(&["run", "-m", machine, "--rom", rom, "--do", steps]))
}

/// On a 48K, with the code at `start`.
fn run(code: &[u8], steps: &str) -> Outcome {
    run_on("spectrum48", "builtin", code, &format!(r#"symbols "a.sym"; load "a.bin" at start; {steps}"#))
}

fn call_on_every_machine(rom: &str) {
    let places = ZX81S.map(|machine| (machine, 30000, 32700)).into_iter();
    for (machine, address, over_stack) in places.chain(SPECTRUMS.map(|machine| (machine, 32768, 65300))) {
        let passes = |code, steps: &str| {
            let outcome = run_on(machine, rom, code, steps);
            assert_eq!(outcome.status, Some(0), "{machine}: {steps}\n{}", outcome.stderr);
        };
        let load = format!(r#"load "a.bin" at {address}"#);
        let product =
            |at| format!("set B = 7, DE = 300; call {at}; expect register HL = 2100; expect tstates = 183");
        passes(MULTIPLY, &format!("{load}; {}; {GOES_ON}", product(address)));
        passes(
            USE_STACK,
            &format!("{load}; set BC = 5000; call {address}; expect tstates = 235005; {GOES_ON}"),
        );

        let padded = [MULTIPLY, &[0xAA; 60]].concat();
        let (at, last) = (over_stack, over_stack + 66);
        passes(
            &padded,
            &format!(r#"load "a.bin" at {at}; {0}; {GOES_ON}; {0}; expect peek {last} = 170"#, product(at)),
        );

        let letter = if ZX81S.contains(&machine) { 54 } else { 81 };
        let print = format!("set A = {letter}; call {address}");
        passes(PRINT, &format!(r#"{load}; {print}; {print}; expect "QQ"; {GOES_ON}; {print}; expect "Q""#));

        // The calls fall at many points of a running program, and of a ZX81's picture.
        let calls: String = (1..40)
            .map(|count| {
                format!("step instruction {count}; set BC = {count}; call {address}; wait 1 frames; ")
            })
            .collect();
        passes(USE_STACK, &format!(r#"load "count.bas"; wait line 20; {load}; {calls} wait "END 200""#));
    }
}

#[test]
fn a_routine_gives_its_textbook_time_and_the_machine_goes_on() {
    call_on_every_machine("builtin");
}

#[test]
#[ignore = "needs the original ROMs"]
fn routines_are_called_on_the_original_roms() {
    call_on_every_machine("original");
}

#[test]
fn registers_pass_from_set_to_call_and_from_call_to_call() {
    run(MULTIPLY, "set B = 2, DE = 5; wait 1s; call start; set B = 3; call again; expect register HL = 25")
        .success();
    run(MULTIPLY, "set B = 2, DE = 5; call start; expect register HL = 11").fails(1, &["10", "11"]);
    // ADC A,A; RET
    run(&[0x8F, 0xC9], "set A = 128, CF = 1; call start; expect register A = 1; expect register CF = 1")
        .success();
}

#[test]
fn a_stack_can_be_given_with_arguments_on_it() {
    // POP HL; POP DE; JP (HL)
    let steps =
        "set SP = $C000; poke $C000 1 2; call start; expect register DE = 513; expect register SP = $C002";
    run(&[0xE1, 0xD1, 0xE9], steps).success();
    run(&[0xE1, 0xD1, 0xE9], "call start").fails(1, &["2 bytes too many"]);
    // Twenty pushes and pops, over BASIC's stack.
    let deep = [&[0xC5; 20][..], &[0xC1; 20], &[0xC9]].concat();
    run(&deep, &format!("set SP = 65368; call start; {GOES_ON}")).success();
    run(MULTIPLY, "set SP = 100; call start").fails(2, &["no RAM"]);
}

#[test]
fn contended_code_takes_the_same_time_whenever_it_is_called() {
    let call = "set BC = 5000; call 30000; print tstates";
    let output =
        run(USE_STACK, &format!(r#"load "a.bin" at 30000; {call}; step instruction 999; {call}"#)).success();
    let times: Vec<&str> = output.lines().filter(|line| line.starts_with("tstates")).collect();
    assert!(times.len() == 2 && times[0] == times[1] && !times[0].contains("235005"), "{times:?}");
}

#[test]
fn tricks_with_the_stack_pass() {
    let tricks: [&[u8]; 5] = [
        // POP HL; JP (HL)
        &[0xE1, 0xE9],
        // LD (score),SP; LD SP,$5800; PUSH HL; LD SP,(score); RET
        &[0xED, 0x73, 0, 0x90, 0x31, 0, 0x58, 0xE5, 0xED, 0x7B, 0, 0x90, 0xC9],
        // JP again; RET
        &[0xC3, 3, 0x80, 0xC9],
        // LD HL,start+5; PUSH HL; RET; RET
        &[0x21, 5, 0x80, 0xE5, 0xC9, 0xC9],
        // EI; HALT; RET
        &[0xFB, 0x76, 0xC9],
    ];
    for code in tricks {
        run(code, &format!("call start; {GOES_ON}")).success();
    }
}

#[test]
fn a_routine_that_goes_wrong_fails_with_the_cause_and_its_last_instructions() {
    let cases: [(&[u8], &[&str]); 9] = [
        (&[0, 0, 0, 0x3C, 0x18, 0xFD], &["did not return within 0.1s", "again:\n8003  3C", "JR again"]),
        (&[0x76], &["halted with interrupts off", "HALT"]),
        (&[0xC7], &["reset the machine", "RST $00"]),
        (&[0xCF, 10], &["report B (Integer out of range)", "RST $08"]),
        (&[0xC1, 0xC9], &["wrecked its stack", "2 bytes too many", "POP BC"]),
        (&[0x01, 0, 0x90, 0xC5, 0xC9], &["the RET at again+1 went to score", "2 bytes still", "PUSH BC"]),
        // The same, but through empty memory to a RET that would pass for its own.
        (&[0x01, 0, 0x9F, 0xC5, 0xC9], &["wrecked its stack", "$9F00"]),
        (&[0xCD, 0, 0x80], &["wrecked its stack", "nested calls", "CALL start"]),
        (&[0x3C], &["ran into empty memory at start+1", "INC A"]),
    ];
    for (code, words) in cases {
        let within = if code[0] == 0 { "within 100ms" } else { "" };
        let exit = if code.get(2) == Some(&0x9F) || code.len() == 1 { "poke $A000 $C9" } else { "" };
        run(code, &format!("{exit}; call start {within}")).fails(1, words);
    }
    run(&[0x18, 0xFE], "call start").fails(1, &["did not return within 1m"]);
    run(&[0xC9], "call 50000").fails(1, &["has no code"]);
}

#[test]
fn a_breakpoint_ends_a_call_and_continue_completes_it() {
    let start = "break address again; set B = 2, DE = 5; call start; expect register HL = 0; unbreak";
    let steps =
        format!("{start}; set DE = 7; continue; expect register HL = 14; expect tstates = 63; {GOES_ON}");
    assert!(run(MULTIPLY, &steps).success().contains("again:\n8003"));
    run(MULTIPLY, &format!("{start}; step instruction 5; expect register HL = 10; expect tstates = 63"))
        .success();
    run(MULTIPLY, "break address start; call start; expect register PC = start").success();
    run(&[0, 0, 0, 0x76], "break address again; call start; continue").fails(1, &["halted"]);
}

#[test]
fn set_at_a_breakpoint_changes_the_running_program() {
    // USR gives BC.
    run(&[0xC9], r#"break address start; type "PRINT USR 32768\n"; continue; set BC = 4321; wait "4321""#)
        .success();
}

#[test]
fn paging_outlasts_a_call_until_basic_needs_its_stack() {
    // LD BC,$7FFD; OUT (C),A; RET
    let page = |bank: u8| format!("set SP = $BF00, A = {}; call 32768", 16 + bank);
    let steps = format!(
        r#"load "a.bin" at 32768; {}; poke $C000 33; {}; expect peek $C000 = 0; {0}; expect peek $C000 = 33; {GOES_ON}"#,
        page(3),
        page(4)
    );
    run_on("spectrum128", "builtin", &[0x01, 0xFD, 0x7F, 0xED, 0x79, 0xC9], &steps).success();
}

#[test]
fn code_is_refused_where_it_cannot_go() {
    let load = |machine, code, address: u32| {
        run_on(machine, "builtin", code, &format!(r#"load "a.bin" at {address}"#))
    };
    load("spectrum48", &[], 32768).fails(2, &["a.bin", "empty"]);
    load("spectrum48", MULTIPLY, 16380).fails(2, &["ROM at address 16380"]);
    load("spectrum48", MULTIPLY, 65530).fails(2, &["1 past address 65535"]);
    load("zx81", MULTIPLY, 32765).fails(2, &["no RAM at address 32768"]);
    load("zx81", MULTIPLY, 49152).fails(2, &["no RAM at address 49152"]);
    load("spectrum48", b":01800000C9B6\n:00000001FF\n", 32768).fails(2, &["Intel HEX"]);
    run(MULTIPLY, r#"record "a.bin""#).fails(2, &["a.bin"]);
}

#[test]
fn a_tape_gives_its_code_block() {
    let block = |bytes: &[u8]| {
        [&[bytes.len() as u8 + 1, 0], bytes, &[bytes.iter().fold(0, |sum, byte| sum ^ byte)]].concat()
    };
    let file = |high: u8, code: &[u8]| {
        let header = [b"\0\x03code      ", &[code.len() as u8, 0, 0, high, 0, 0x80][..]].concat();
        [block(&header), block(&[&[0xFF], code].concat())].concat()
    };
    let tape = [file(0x70, &[0x76]), file(0x80, MULTIPLY)].concat();
    run(&tape, "set B = 3, DE = 3; call start; expect register HL = 9").success();
    run(&tape, r#"load "a.bin" at 40000"#).fails(2, &["28672, 32768"]);
}

#[test]
fn disassembly_has_labels_and_named_operands() {
    let code = [0x21, 0, 0x90, 0x3A, 1, 0x90, 0x01, 1, 0x90, 0x10, 0xF8];
    let listing = "start:\n8000  21 00 90     LD HL,score\nagain:\n8003  3A 01 90     LD A,(score+1)\n\
                   8006  01 01 90     LD BC,$9001\n8009  10 F8        DJNZ again\n";
    assert!(run(&code, "print disassembly start 4").success().starts_with(listing));
}

/// In each tool's format, a routine at 8002h.
const SYMBOL_FILES: [(&str, &str); 11] = [
    ("twice", "00000000\tEQU 08004H\nSIZE\t\tEQU 00005H\ntwice\t\tEQU 08002H\n"),
    ("sums.twice", "DOWN: EQU 0xFFFFFFFF\nsums.twice: EQU 0x00008002\nsums.twice.loop: EQU 0x00008004\n"),
    ("twice", "02:0004 0>m\n:0005 SIZE\n02:0002 twice\n"),
    (
        "sums.twice",
        "|SLD.data.version|1\na.asm|3||0|-1|32770|L|sums,,,+module\na.asm|4||0|2|32770|F|sums.twice\n\
         a.asm|4||0|2|32770|L|sums,twice,\na.asm|4||0|2|32770|T|\n",
    ),
    (
        "twice",
        "_twice   = $8002 ; addr, public, , a_c, code_compiler, a.c:4\n__head = $8000 ; const, public, def, , ,\n",
    ),
    ("twice", "\nPUBLIC twice\nDEFC twice                           = $8002\n"),
    ("_twice", "DEF s__CODE 0x8000\nDEF A$a$91 0x8002\nDEF _twice 0x8002\nLOAD a.ihx\n"),
    (
        "twice",
        "\x0CASxxxx Linker V03.00 + NoICE + sdld,  page 1.\n\
         _CODE    00008000    00000016 =          22. bytes (REL,CON)\n\n      Value  Global\n     00008002  _twice     a\n",
    ),
    ("Twice", "8000: .core.__START_PROGRAM\n8002: ._Twice\n8004: ._Twice__leave\n"),
    ("TWICE", "8002 twice\n"),
    ("twice", "twice EQU 08002H\nTwice EQU 08004H\n"),
];

#[test]
fn each_tools_symbols_are_read_however_the_file_was_saved() {
    for (name, text) in SYMBOL_FILES {
        let wide = format!("\u{FEFF}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for bytes in [text.as_bytes().to_vec(), wide] {
            let steps = format!(
                r#"symbols "names"; poke {name} 201; expect peek 32770 = 201; print disassembly 32770 1"#
            );
            let output =
                Sandbox::with("names", bytes).run(&["run", "-m", "spectrum48", "--do", &steps]).success();
            assert!(output.to_lowercase().contains("twice:\n8002"), "{text}\n{output}");
        }
    }
}

#[test]
fn a_bad_symbol_file_or_name_is_a_mistake() {
    let cases = [
        ("\n", "twice", "it is empty"),
        ("twice EQU 08002H\n  ld a,b\n", "twice", "line 2"),
        ("ASxxxx Assembler V02.00\n", "twice", "before linking"),
        ("twice EQU 08002H\n", "twise", "did you mean `twice`?"),
        ("twice EQU 08002H\nTwice EQU 08004H\n", "TWICE", "could be `twice` ($8002) or `Twice` ($8004)"),
        ("big EQU 0x12345\n", "big", "not from 0 to 65535"),
    ];
    for (text, name, words) in cases {
        let steps = format!(r#"symbols "a.sym"; call {name}"#);
        Sandbox::with("a.sym", text).run(&["run", "-m", "spectrum48", "--do", &steps]).fails(2, &[words]);
    }
}

#[test]
fn peek_with_an_offset_has_one_meaning() {
    let check = |condition: &str| run(&[1, 2, 3, 255], &format!("expect {condition}"));
    for condition in
        ["peek start+3 = 255", "peek start+3 = 15*17", "peek (start+3) = 255 AND (peek start)+3 = 4"]
    {
        check(condition).success();
    }
    check("peek start+3 = 2*2").fails(1, &["holds 255, not 4"]);
    for condition in ["peek start+3 = 4 AND peek start = 1", "4 = PEEK start + 3", "peek again-3 = SQR 1"] {
        check(condition).fails(2, &["is ambiguous"]);
    }
    run(&[1], "let start=0; expect peek start = 1 AND 1").fails(2, &["a variable and a symbol"]);
    check("peek 32768+3 = 4").success();
}

#[test]
fn numbers_may_be_arithmetic() {
    let call = "set B = 7, DE = 2*150; call start";
    let checks = "expect register HL = 7*300; expect register HL = (1+2*3)*900/3; expect tstates < 7*100
        poke score+2*2 1-1 2 -1 3 - 2; expect bytes 4+score = 0 2 255 1; expect word score+4 = 511+1";
    run(MULTIPLY, &format!("{call}; {checks}")).success();
    run(MULTIPLY, &format!("{call}; expect tstates < 7*10")).fails(1, &["183 T-states, not less than 70"]);
    for (check, words) in [
        ("register HL = 7/2", "not a whole number"),
        ("register HL = 1/0", "not a whole number"),
        ("register HL = 300*300", "expected a number from"),
        ("register HL = again-start", "a symbol can only"),
        ("word score = start*2", "a symbol can only"),
        ("tstates < 2^9", "expected the end of the step"),
        ("tstates < 4000000000*4000000000", "too big"),
    ] {
        run(MULTIPLY, &format!("{call}; expect {check}")).fails(2, &[words]);
    }
}
