//! What a snapshot, a cartridge or a ROM says about its hardware is honoured.

pub mod common;

use common::{Outcome, Sandbox};

const PAGE: usize = 0x4000;
/// LD (9000h),A; JR $
const STORE: [u8; 5] = [0x32, 0x00, 0x90, 0x18, 0xFE];

/// Version 3, about to run `code` at 8000h. `header` has bytes by their offsets.
fn z80(code: &[u8], header: &[(usize, u8)], pages: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 86];
    (file[9], file[30], file[33]) = (0xFF, 54, 0x80);
    header.iter().for_each(|&(offset, byte)| file[offset] = byte);
    for &page in pages {
        let mut bytes = if page == 4 { [code, &STORE].concat() } else { Vec::new() };
        bytes.resize(PAGE, if page == 0 { 42 } else { 0 });
        file.extend([0xFF, 0xFF, page].into_iter().chain(bytes));
    }
    file
}

/// The code leaves `byte`; and does so again from each of our own snapshots, taken before it ran.
fn assert_leaves(name: &str, file: Vec<u8>, copies: &[&str], byte: u8) {
    let (sandbox, check) = (Sandbox::with(name, file), format!("wait 2 frames; expect peek 0x9000 = {byte}"));
    sandbox.run(&[name, "--do", &check]).success();
    for copy in copies {
        sandbox.run(&[name, "--do", &format!("save {copy:?}")]).success();
        sandbox.run(&[copy, "--do", &format!("poke 0x9000 1; {check}")]).success();
    }
}

/// DJNZ $, so that a snapshot is taken before what follows.
const DELAY: [u8; 2] = [0x10, 0xFE];
const COPIES: [&str; 2] = ["b.szx", "b.z80"];

#[test]
fn an_issue_2_keyboard_hears_mic() {
    // LD A,8; OUT (FEh),A; LD A,FFh; IN A,(FEh)
    let code = [&DELAY[..], &[0x3E, 0x08, 0xD3, 0xFE, 0x3E, 0xFF, 0xDB, 0xFE]].concat();
    assert_leaves("a.z80", z80(&code, &[(29, 4)], &[8, 4, 5]), &COPIES, 0xFF);
    assert_leaves("a.z80", z80(&code, &[], &[8, 4, 5]), &COPIES, 0xBF);
}

#[test]
fn a_48k_can_have_an_ay_with_its_registers() {
    // LD BC,FFFDh; IN A,(C)
    let code = [&DELAY[..], &[0x01, 0xFD, 0xFF, 0xED, 0x78]].concat();
    assert_leaves("a.z80", z80(&code, &[(37, 4), (38, 2), (41, 90)], &[8, 4, 5]), &COPIES, 90);
}

#[test]
fn page_0_is_the_rom() {
    // LD A,(2000h)
    assert_leaves("a.z80", z80(&[&DELAY[..], &[0x3A, 0x00, 0x20]].concat(), &[], &[0, 8, 4, 5]), &COPIES, 42);
}

#[test]
fn only_a_16k_may_lack_its_upper_pages() {
    let run = |header: &[(usize, u8)]| Sandbox::with("a.z80", z80(&[], header, &[8])).run(&["info", "a.z80"]);
    run(&[]).fails(2, &["a.z80", "cut short"]);
    run(&[(37, 0x80)]).success();
}

#[test]
fn a_snapshot_gets_its_own_model_and_keeps_it() {
    let (small, banks) = (&[8, 4, 5][..], &[3, 4, 5, 6, 7, 8, 9, 10][..]);
    for (header, pages, machine, stand_in) in [
        ((37, 0x80), &[8][..], "spectrum16", "spectrum48"),
        ((34, 13), banks, "plus2a", "spectrum128"),
        ((34, 7), banks, "plus2a", "pentagon"),
        ((34, 9), banks, "pentagon", "plus2a"),
        ((34, 15), small, "tc2068", "ts2068"),
    ] {
        let sandbox = Sandbox::with("a.z80", z80(&[], &[header], pages));
        let outcome = sandbox.run(&["a.z80", "--do", r#"save "b.z80"; save "b.szx""#]);
        assert_eq!(
            outcome.stderr.contains("+3; it runs as a Spectrum +2A"),
            header == (34, 7),
            "{outcome:?}"
        );
        for name in ["a.z80", "b.z80", "b.szx"] {
            assert!(
                sandbox.run(&["info", name]).success().contains(&format!("machine: {machine}")),
                "{name}"
            );
        }
        sandbox.run(&["b.szx", "-m", stand_in, "--do", "wait 1 frame"]).success();
        sandbox.run(&["b.szx", "-m", "zx81", "--do", "wait 1 frame"]).fails(2, &[machine]);
    }
}

#[test]
fn a_cartridge_can_put_ram_in_the_place_of_the_home_rom() {
    // DI; LD A,42; LD (2000h),A; LD A,(2000h)
    let mut file = [
        &[0xFF, 2, 3, 0, 0, 0, 0, 0, 0, 0xF3][..],
        &DELAY,
        &[0x3E, 42, 0x32, 0, 0x20, 0x3A, 0, 0x20],
        &STORE,
    ]
    .concat();
    file.resize(9 + PAGE, 0);
    assert_leaves("a.dck", file, &["b.szx"], 42);
}

#[test]
fn a_rom_with_no_basic_runs_on_the_machine_of_its_size() {
    for (kib, machine) in [(16, "spectrum48"), (24, "ts2068"), (32, "spectrum128"), (64, "plus2a")] {
        // DI; LD A,42
        let mut rom = [&[0xF3, 0x3E, 42][..], &STORE].concat();
        rom.resize(kib << 10, 0xFF);
        let sandbox = Sandbox::with("a.rom", rom);
        sandbox
            .run(&["run", "--rom", "a.rom", "--do", "wait 1s; expect peek 0x9000 = 42; save \"a.szx\""])
            .success();
        assert!(sandbox.run(&["info", "a.szx"]).success().contains(&format!("machine: {machine}")));
    }
}

#[test]
fn a_bad_rom_is_the_options_fault_and_not_the_first_steps() {
    let sandbox = Sandbox::with("a.rom", [0; 100]);
    for option in [["--rom", "a.rom"], ["--rom", "missing.rom"], ["--rom", "original"], ["--ram", "3"]] {
        let outcome = sandbox.run(&[&["run", "--do", "wait 1s"][..], &option].concat());
        assert!(!outcome.stderr.contains('^'), "{}", outcome.stderr);
        outcome.fails(2, &[&format!("error: {}: ", option[0])]);
    }
}

#[test]
fn a_snapshot_in_the_middle_of_an_original_is_refused_without_it() {
    let sandbox = Sandbox::with("a.z80", z80(&[], &[(33, 0x2A)], &[8, 4, 5]));
    sandbox.run(&["a.z80", "--do", "wait 1s"]).fails(2, &["a.z80", "original ROM", "zxtower roms add"]);
    sandbox.run(&["info", "a.z80"]).success();
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn an_original_named_by_its_path_starts_its_own_machine_at_the_prompt() {
    let sandbox = Sandbox::default();
    Outcome::of(sandbox.command(&["roms", "add"]).arg(common::originals().unwrap())).success();
    for (chips, machine) in [
        (&["4b1dd6eb"][..], "zx81"),
        (&["e76799d2", "b96a36be"], "spectrum128"),
        (&["bf44ec3f", "ae16233a"], "ts2068"),
    ] {
        let chips = chips.iter().map(|chip| sandbox.read(&format!(".local/share/zxtower/roms/{chip}.rom")));
        sandbox.write("a.rom", chips.collect::<Vec<_>>().concat());
        let steps = r#"type "PRINT 6*7\n"; wait "42"; save "a.bas""#;
        sandbox.run(&["run", "--rom", "a.rom", "--do", steps]).success();
        assert!(sandbox.read("a.bas").starts_with(format!("#!machine {machine}").as_bytes()));
        sandbox.run(&["hanoi", "--rom", "a.rom", "--do", r#"wait "HOW MANY""#]).success();
    }
}
