//! Where the 16K, the +2A, the Pentagon and the TC2068 differ. The example `against_fuse` compares more.

use super::*;

const RLD: [u8; 2] = [0xED, 0x6F];
const EI: u8 = 0xFB;

/// How long an instruction takes at each of 8 T-states from `first`.
fn times(machine: &mut Spectrum, first: u64, address: u16, code: &[u8]) -> [u64; 8] {
    std::array::from_fn(|late| execute(at(machine, first + late as u64), address, code))
}

/// Each bank's first byte is ten more than its number.
fn with_marked_banks(model: Model) -> Spectrum {
    let mut machine = machine(model);
    for bank in (0..8).rev() {
        machine.set_banks(bank);
        machine.poke(0xC000, 10 + bank);
    }
    machine
}

fn map(machine: &Spectrum) -> [u8; 4] {
    [0, 0x4000, 0x8000, 0xC000].map(|address| machine.peek(address))
}

/// An OUT that leaves the banks' marks alone.
fn page(machine: &mut Spectrum, port: u16, value: u8) {
    machine.cpu.set_bc(port);
    machine.cpu.a = value;
    execute(machine, CODE + 1, &OUT_C_A);
}

#[test]
fn each_has_its_own_frame_and_int() {
    for (model, frame, int) in [
        (Model::Spectrum16, 69_888, 32),
        (Model::Plus2a, 70_908, 32),
        (Model::Pentagon, 71_680, 36),
        (Model::Tc2068, 69_888, 32),
    ] {
        let is_interrupted = |time: u64| {
            let mut machine = machine(model);
            execute(at(&mut machine, time - 8), 0x7000, &[EI, NOP]);
            machine.run(TStates(time + 1));
            machine.cpu.pc == 0x38
        };
        let times = [frame - 1, frame, frame + int - 1, frame + int];
        assert_eq!(times.map(is_interrupted), [false, true, true, false], "{model}");
    }
}

#[test]
fn a_16k_has_nothing_above_8000h() {
    let mut machine = machine(Model::Spectrum16);
    let addresses = [0x7FFF, 0x8000, 0xFFFF];
    addresses.into_iter().for_each(|address| machine.poke(address, 1));
    assert_eq!(addresses.map(|address| machine.peek(address)), [1, 0xFF, 0xFF]);
}

#[test]
fn memory_waits_in_each_models_pattern() {
    for (model, first, waits) in [
        (Model::Spectrum16, 14335, [6, 5, 4, 3, 2, 1, 0, 0]),
        (Model::Tc2068, 14320, [6, 5, 4, 3, 2, 1, 0, 0]),
        (Model::Plus2a, 14361, [1, 0, 7, 6, 5, 4, 3, 2]),
        (Model::Pentagon, 17987, [0; 8]),
    ] {
        let mut machine = machine(model);
        assert_eq!(times(&mut machine, first - 8, 0x7000, &[NOP]), [4; 8], "{model}");
        assert_eq!(times(&mut machine, first, 0x7000, &[NOP]), waits.map(|wait| wait + 4), "{model}");
    }
}

#[test]
fn a_plus2a_contends_banks_4_to_7() {
    let mut machine = machine(Model::Plus2a);
    let times = [0, 1, 2, 3, 4, 5, 6, 7].map(|bank| {
        machine.set_banks(bank);
        execute(at(&mut machine, 14363), 0xC000, &[NOP])
    });
    assert_eq!(times, [4, 4, 4, 4, 11, 11, 11, 11]);
}

#[test]
fn a_plus2a_does_not_hold_up_internal_cycles_or_ports() {
    let mut machine = machine(Model::Plus2a);
    machine.cpu.set_hl(0x7000);
    // The read waits for the pattern's one free T-state, and the write then waits 1 T.
    assert_eq!(times(&mut machine, 14361, CODE, &RLD), [20, 19, 26, 25, 24, 23, 22, 21]);
    for port in [0x00FE, 0x40FE, 0x40FF] {
        machine.cpu.set_bc(port);
        assert_eq!(times(&mut machine, 14361, CODE, &IN_A_C), [12; 8]);
    }
}

#[test]
fn a_plus2a_has_four_roms_and_four_maps_of_ram() {
    let mut machine = with_marked_banks(Model::Plus2a);
    for (banks, special, expected) in [
        (0x00, 0, [1, 15, 12, 10]),
        (0x11, 0, [2, 15, 12, 11]),
        (0x03, 4, [3, 15, 12, 13]),
        (0x17, 4, [4, 15, 12, 17]),
        (0x17, 1, [10, 11, 12, 13]),
        (0x17, 3, [14, 15, 16, 17]),
        (0x17, 5, [14, 15, 16, 13]),
        (0x17, 7, [14, 17, 16, 13]),
        // Locked
        (0x20, 0, [14, 17, 16, 13]),
    ] {
        page(&mut machine, 0x7FFD, banks);
        page(&mut machine, 0x1FFD, special);
        assert_eq!(map(&machine), expected, "{banks:02X} {special}");
    }
    machine.poke(0, 99);
    assert_eq!(machine.peek(0), 99);
}

#[test]
fn a_plus2a_decodes_more_of_the_paging_port() {
    for (model, bank) in [(Model::Plus2a, 10), (Model::Pentagon, 13)] {
        let mut machine = with_marked_banks(model);
        page(&mut machine, 0x3FFD, 3);
        assert_eq!(machine.peek(0xC000), bank, "{model}");
        page(&mut machine, 0x40FD, 4);
        // A 128K would page what it read.
        machine.cpu.set_bc(0x7FFD);
        execute(&mut machine, CODE + 1, &IN_A_C);
        assert_eq!(machine.peek(0xC000), 14, "{model}");
    }
}

#[test]
fn the_bus_floats_only_on_a_plus2as_low_ports_while_paging_is_unlocked() {
    let seen = |model: Model, port: u16, banks: u8| {
        let mut machine = machine(model);
        machine.set_banks(banks);
        machine.set_special_paging(Paging::SECOND_PAIR);
        machine.poke_all(0x4000, &[0x42; 0x1B00]);
        let first = machine.bus.screen_timing.ula.first_pixel;
        (first..first + 8).map(|time| input(at(&mut machine, time), port)).min()
    };
    assert_eq!(seen(Model::Plus2a, 0x0FFD, 0x10), Some(0x43));
    assert_eq!(seen(Model::Plus2a, 0x0FFD, 0x30), Some(0xFF));
    assert_eq!(seen(Model::Plus2a, 0x00FF, 0x10), Some(0xFF));
    assert_eq!(seen(Model::Pentagon, 0x00FF, 0x10), Some(0xFF));
}

#[test]
fn only_sinclairs_ula_has_snow() {
    let has_snow = |model| machine(model).bus.has_snow(0x40);
    assert_eq!([Model::Spectrum16, Model::Plus2a, Model::Pentagon].map(has_snow), [true, false, false]);
}

#[test]
fn a_pentagons_border_changes_two_pixels_later_for_each_t_state() {
    let edges = [0, 1, 2, 3, 4].map(|late| {
        let mut machine = machine(Model::Pentagon);
        // The port is written 9 T into the instruction. This is the line above the picture.
        output(at(&mut machine, 17988 - 224 - 9 + late), 0xFE, 2);
        picture(&mut machine);
        machine.frame().pixels.iter().position(|&pixel| pixel == 2).unwrap() - 47 * WIDTH - BORDER
    });
    assert_eq!(edges, [0, 2, 4, 6, 8]);
}

#[test]
fn a_pentagon_shows_what_the_screen_held_as_the_beam_passed() {
    let mut machine = machine(Model::Pentagon);
    machine.cpu.set_hl(0x5800);
    machine.cpu.a = 3 << 3;
    execute(at(&mut machine, 17988 + 4 * 224 - 50), CODE, &[LD_HL_A]);
    let lines = picture(&mut machine);
    assert_eq!([lines[3][BORDER], lines[4][BORDER]], [0, 3]);
}
