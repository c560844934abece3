//! Small programs against the hardware alone. The ROMs are blank but for a mark in each page.

mod fast_paths;
mod models;
mod ulaplus;

use super::*;
use media::frame::{BORDER, WIDTH};
use media::keyboard::Keys;
use z80::State;

const NOP: u8 = 0x00;
const LD_HL_A: u8 = 0x77;
const IN_A_C: [u8; 2] = [0xED, 0x78];
const OUT_C_A: [u8; 2] = [0xED, 0x79];
const CODE: u16 = 0x8000;

fn machine(model: Model) -> Spectrum {
    let mut rom = vec![0; if model.spec().has_gate_array { 0x10000 } else { 0x8000 }];
    rom.chunks_mut(0x4000).zip(1..).for_each(|(chip, mark)| chip[0] = mark);
    let mut machine = Spectrum::new(model, &rom);
    machine.set_drawing(true);
    machine
}

/// Runs one instruction at `address`, and returns how long it took.
fn execute(machine: &mut Spectrum, address: u16, code: &[u8]) -> u64 {
    let start = machine.board().now;
    machine.poke_all(address, code);
    (machine.cpu.pc, machine.cpu.state) = (address, State::Running);
    machine.run(start + TStates(1));
    (machine.board().now - start).0
}

fn at(machine: &mut Spectrum, time: u64) -> &mut Spectrum {
    machine.board_mut().now = TStates(time);
    machine
}

fn output(machine: &mut Spectrum, port: u16, value: u8) {
    machine.cpu.set_bc(port);
    machine.cpu.a = value;
    execute(machine, CODE, &OUT_C_A);
}

fn input(machine: &mut Spectrum, port: u16) -> u8 {
    machine.cpu.set_bc(port);
    execute(machine, CODE, &IN_A_C);
    machine.cpu.a
}

/// Halts to the end of the frame, and returns the picture's lines without the border above them.
fn picture(machine: &mut Spectrum) -> Vec<Vec<u8>> {
    execute(machine, CODE, &[0x76]);
    machine.run(machine.bus.next_int_edge());
    let frame = machine.frame();
    frame.pixels.chunks(frame.width).skip((frame.height() - 192) / 2).map(<[u8]>::to_vec).collect()
}

#[test]
fn contended_memory_waits_for_the_ula() {
    for (model, first, line) in [
        (Model::Spectrum48, 14335, 224),
        (Model::Spectrum128, 14361, 228),
        (Model::Tc2048, 14320, 224),
        (Model::Ts2068, 9168, 224),
    ] {
        let delay = |time, address| execute(at(&mut machine(model), time), address, &[NOP]) - 4;
        let delays: Vec<u64> = (first - 1..first + 9).map(|time| delay(time, 0x7000)).collect();
        assert_eq!(delays, [0, 6, 5, 4, 3, 2, 1, 0, 0, 6], "{model}");
        let later = [120, 128, line, 191 * line, 192 * line].map(|after| delay(first + after, 0x7000));
        assert_eq!((later, delay(first, CODE)), ([6, 0, 6, 6, 0], 0), "{model}");
    }
}

#[test]
fn internal_cycles_are_contended_one_by_one() {
    let mut machine = machine(Model::Spectrum48);
    machine.cpu.i = 0x40;
    // ADD HL,BC spends seven single T-states with I on the bus: 6+1, 0+1, 6+1, 0+1, 6+1, 0+1, 6+1.
    assert_eq!(execute(at(&mut machine, 14331), CODE, &[0x09]), 4 + 31);
}

#[test]
fn ports_are_contended_by_their_high_byte_and_bit_0() {
    for (port, length) in [(0x00FF, 4), (0x00FE, 9), (0x40FE, 10), (0x40FF, 16)] {
        let mut machine = machine(Model::Spectrum48);
        machine.cpu.set_bc(port);
        assert_eq!(execute(at(&mut machine, 14335 - 8), CODE, &IN_A_C) - 8, length, "{port:04X}");
    }
}

#[test]
fn only_a_sinclair_has_a_floating_bus() {
    let bytes = |model, first: u64| -> Vec<u8> {
        let read = |time| {
            let mut machine = machine(model);
            machine.poke_all(0x4000, &[1, 2, 5]);
            machine.poke_all(0x5800, &[3, 4]);
            input(at(&mut machine, time - 11), 0x00E7)
        };
        (first - 1..first + 9).map(read).collect()
    };
    let fetched = [255, 1, 3, 2, 4, 255, 255, 255, 255, 5];
    assert_eq!(bytes(Model::Spectrum48, 14338), fetched);
    assert_eq!(bytes(Model::Spectrum128, 14364), fetched);
    assert_eq!(bytes(Model::Ts2068, 9171), [255; 10]);
}

#[test]
fn int_is_a_level_that_port_ff_can_hold_off() {
    let is_taken = |model, time, control| {
        let mut machine = machine(model);
        output(&mut machine, 0xFF, control);
        (machine.cpu.iff1, machine.cpu.im) = (true, 1);
        execute(at(&mut machine, time), CODE, &[NOP]);
        machine.cpu.pc == 0x38
    };
    assert!(is_taken(Model::Spectrum48, 31, 0x40) && !is_taken(Model::Spectrum48, 32, 0));
    assert!(is_taken(Model::Spectrum128, 35, 0) && !is_taken(Model::Spectrum128, 36, 0));
    assert!(is_taken(Model::Ts2068, 31, 0) && !is_taken(Model::Ts2068, 31, 0x40));
}

#[test]
fn the_beam_sees_attributes_and_the_border_as_it_passes() {
    let mut machine = machine(Model::Spectrum48);
    machine.poke(0x5800, 1 << 3);
    machine.cpu.set_hl(0x5800);
    machine.cpu.a = 0x40 | 2 << 3;
    execute(at(&mut machine, 14336 + 2 * 224 + 130), CODE, &[LD_HL_A]);
    // The port is written 9 T into the instruction, when the beam is two cells into the border.
    output(at(&mut machine, 14336 + 4 * 224 + 136 - 9), 0xFE, 6);
    let lines = picture(&mut machine);
    assert_eq!(lines[..5].iter().map(|line| line[BORDER]).collect::<Vec<_>>(), [1, 1, 1, 10, 10]);
    assert_eq!(lines[4].iter().position(|&pixel| pixel == 6), Some(BORDER + 256 + 16));
}

#[test]
fn flash_swaps_every_16_frames() {
    let mut machine = machine(Model::Spectrum48);
    machine.poke(0x5800, 0x80 | 3);
    let colours: Vec<u8> = (0..33).map(|_| picture(&mut machine)[0][BORDER]).collect();
    assert_eq!(colours, [&[0; 16][..], &[3; 16], &[0]].concat());
}

#[test]
fn each_timex_mode_has_its_own_memory() {
    for model in [Model::Tc2048, Model::Ts2068] {
        let shown = |control| {
            let mut machine = machine(model);
            for (address, value) in
                [(0x4000, 0xF0), (0x5800, 0x0A), (0x6000, 0x33), (0x7800, 0x25), (0x6100, 0x38)]
            {
                machine.poke(address, value);
            }
            output(&mut machine, 0xFF, control);
            picture(&mut machine)
        };
        assert_eq!(shown(0)[0][BORDER..][..8], [2, 2, 2, 2, 1, 1, 1, 1]);
        assert_eq!(shown(1)[0][BORDER..][..8], [4, 4, 5, 5, 4, 4, 5, 5]);
        assert_eq!((&shown(2)[0][BORDER..][..8], shown(2)[1][BORDER]), (&[3, 3, 3, 3, 6, 6, 6, 6][..], 7));
        let hi_res = shown(6 | 1 << 3);
        let (ink, paper) = (9, 14);
        let expected = [1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1].map(|bit| [paper, ink][bit]);
        assert_eq!((hi_res[0].len(), hi_res[0][0]), (2 * WIDTH, paper));
        assert_eq!(hi_res[0][2 * BORDER..][..16], expected);
    }
}

#[test]
fn the_ts2068_decodes_whole_ports_and_pages_chunks() {
    let mut machine = machine(Model::Ts2068);
    machine.poke(0xE000, 7);
    output(&mut machine, 0xF4, 0x81);
    machine.poke(0xE000, 8);
    assert_eq!((machine.peek(0), machine.peek(0xE000), machine.bus.ula), (0xFF, 0xFF, 0));
    output(&mut machine, 0xFF, 0x80);
    assert_eq!((machine.peek(0), machine.rom_page()), (2, RomPage::Extension));
    assert_eq!([0xF4, 0xFF, 0xFE].map(|port| input(&mut machine, port)), [0x81, 0x80, 0x1F]);
    output(&mut machine, 0xF4, 0);
    assert_eq!((machine.peek(0), machine.peek(0xE000)), (1, 7));
}

#[test]
fn the_128k_pages_banks_until_it_is_locked() {
    let mut machine = machine(Model::Spectrum128);
    output(&mut machine, 0x7FFD, 0x15);
    machine.poke(0xC000, 0x55);
    assert_eq!((machine.peek(0), machine.peek(0x4000)), (2, 0x55));
    output(&mut machine, 0x7FFD, 0x2F);
    machine.poke(0xD800, 4 << 3);
    output(&mut machine, 0x7FFD, 0x10);
    assert_eq!((machine.peek(0), machine.peek(0x5800)), (1, 0));
    assert_eq!(picture(&mut machine)[0][BORDER], 4);
    assert!(machine.bus.memory.is_contended(0xC000));
}

#[test]
fn joysticks_and_the_ear_bit_have_their_ports() {
    let [left_fire, right_up] = [Keys::switch(0, 2) | Keys::switch(0, 4), Keys::switch(1, 0)];
    let mut spectrum = machine(Model::Spectrum48);
    assert_eq!([0x1F, 0xFE].map(|port| input(&mut spectrum, port)), [0, 0xBF]);
    spectrum.board_mut().keys = left_fire;
    output(&mut spectrum, 0xFE, 0x10);
    assert_eq!([0x1F, 0xFE].map(|port| input(&mut spectrum, port)), [0x12, 0xFF]);

    let mut timex = machine(Model::Ts2068);
    timex.board_mut().keys = left_fire | right_up;
    output(&mut timex, 0xF5, 14);
    assert_eq!([0x0F6, 0x1F6, 0x2F6, 0x3F6].map(|port| input(&mut timex, port)), [0xFF, 0x7B, 0xFE, 0x7A]);
}

#[test]
fn an_issue_2_hears_its_own_mic() {
    for (is_issue_2, levels) in [(false, [0xBF, 0xBF, 0xFF, 0xFF]), (true, [0xBF, 0xFF, 0xFF, 0xFF])] {
        let mut machine = machine(Model::Spectrum48);
        machine.board_mut().is_issue_2 = is_issue_2;
        let read = [0x00, 0x08, 0x10, 0x18].map(|written| {
            output(&mut machine, 0x00FE, written);
            input(&mut machine, 0xFFFE)
        });
        assert_eq!(read, levels);
    }
}

#[test]
fn an_extra_ay_can_be_read_and_plays_at_the_pitch_of_a_128k() {
    for model in [Model::Spectrum48, Model::Tc2048] {
        for (has_extra_ay, period, waves) in [(false, 0xFF, 0..=0), (true, 250, 43..=44)] {
            let mut machine = machine(model);
            machine.board_mut().has_extra_ay = has_extra_ay;
            machine.board_mut().sound.set_enabled(TStates(0), true);
            for (register, value) in [(7, 0x3E), (8, 15), (0, 250)] {
                output(&mut machine, 0xFFFD, register);
                output(&mut machine, 0xBFFD, value);
            }
            assert_eq!(input(&mut machine, 0xFFFD), period);
            // A tenth of a second of 1.75 MHz / (16 x 250).
            let mut samples = Vec::new();
            machine.board_mut().sound.take_samples(TStates(350_000), &mut samples);
            let middle = samples[samples.len() / 2..].iter().max().unwrap() / 2;
            let falls = samples.windows(2).filter(|pair| pair[0] > middle && pair[1] <= middle).count();
            assert!(waves.contains(&falls), "{model}: {falls}");
        }
    }
}

/// As the public test `ptime` shows on a real 128K. Its T-state is the one after the port cycle's first.
#[test]
fn the_other_screen_shows_from_the_first_cell_that_the_ula_reads_after_the_out() {
    for (times, pixels) in [
        (14358..=14358, 0),
        (14359..=14360, 16),
        (14361..=14368, 32),
        (14369..=14376, 48),
        (14377..=14377, 64),
    ] {
        for time in times {
            let mut machine = machine(Model::Spectrum128);
            machine.poke_all(0x5800, &[0x10; 32]);
            output(at(&mut machine, time - 1 - 8), 0x7FFD, 0x08);
            let red = picture(&mut machine)[0].iter().filter(|&&colour| colour == 2).count();
            assert_eq!(red, pixels, "{time}");
        }
    }
}

#[test]
fn a_refresh_in_contended_memory_spoils_the_cell_that_the_ula_is_reading() {
    const SHOWN: [u8; 4] = [0x80, 0x40, 0x20, 0x10];
    let first_cells = |model: Model, i: u8, bank: u8, phase: u64| {
        let mut machine = machine(model);
        output(&mut machine, 0x7FFD, bank);
        machine.poke_all(0x4000, &SHOWN);
        machine.poke_all(0x5800, &[1; 32]);
        machine.cpu.i = i;
        machine.cpu.set_r(3);
        let first_pixel = machine.bus.screen_timing.ula.first_pixel;
        execute(at(&mut machine, first_pixel + phase - 3), CODE, &[NOP]);
        machine.cpu.i = 0x3F;
        let line = &picture(&mut machine)[0][BORDER..];
        [0, 8].map(|x| line[x..x + 8].iter().fold(0, |byte, &colour| byte << 1 | colour))
    };
    for model in [Model::Spectrum48, Model::Spectrum128] {
        assert_eq!(first_cells(model, 0x40, 0, 2), [SHOWN[3], SHOWN[1]]);
        assert_eq!(first_cells(model, 0x7F, 0, 4), [SHOWN[0], SHOWN[0]]);
        for (i, phase) in [(0x40, 3), (0x3F, 2), (0x80, 2), (0xFE, 2)] {
            assert_eq!(first_cells(model, i, 0, phase), SHOWN[..2], "{model} {i:X} {phase}");
        }
    }
    assert_eq!(first_cells(Model::Spectrum128, 0xFE, 1, 2), [SHOWN[3], SHOWN[1]]);
    assert_eq!(first_cells(Model::Tc2048, 0x40, 0, 2), SHOWN[..2]);
}

#[test]
fn one_step_is_too_short_to_overflow_the_stack() {
    const JUMP_TO_ITSELF: [u8; 2] = [0x18, 0xFE];
    let mut machine = machine(Model::Spectrum48);
    machine.poke_all(CODE, &JUMP_TO_ITSELF);
    machine.cpu.pc = CODE;
    machine.run_cpu(TStates(60_000));
    let elapsed = machine.board().now.0;
    assert!((1000..20_000).contains(&elapsed), "{elapsed} T");
}
