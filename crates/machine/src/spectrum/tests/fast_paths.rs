//! The fast paths against the plain ones, on seeded programs made of what those paths look for.

use super::super::Spectrum;
use super::{CODE, Extras, machine, output};
use crate::{AddressSet, Machine, RomWatch, StopReason};
use media::model::{Family, Model};
use media::time::TStates;
use media::ulaplus::{DATA_PORT, REGISTER_PORT};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use z80::State;

const PROGRAMS: usize = 300;
const FRAMES: u64 = 5;

struct Random(TestRng);

impl Random {
    fn below(&mut self, end: u32) -> u16 {
        (self.0.next_u32() % end) as u16
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len() as u32))]
    }

    /// Mostly near one of `places`.
    fn address(&mut self, places: &[u16]) -> u16 {
        let spread = self.pick(&[4, 4, 40, 600, 0x4000]);
        self.pick(places).wrapping_add(self.below(spread)).wrapping_sub(spread as u16 / 2)
    }

    /// A few instructions for the address `at`.
    fn piece(&mut self, at: u16, places: &[u16]) -> Vec<u8> {
        let with = |opcode: u8, word: u16| [&[opcode][..], &word.to_le_bytes()].concat();
        let (byte, address, other) = (self.below(256) as u8, self.address(places), self.address(places));
        let longest = self.pick(&[3, 12, 700]);
        let count = 1 + self.below(longest);
        // JR NZ or JP NZ, back over a body of this length that starts after three bytes.
        let back = |length: u8| {
            if byte & 1 == 0 { vec![0x20, 0xFE - length] } else { with(0xC2, at.wrapping_add(3)) }
        };
        let (register, pair) = (self.pick(&[0, 1, 2, 3, 4, 5, 7]), self.pick(&[0, 2, 4]));
        match self.below(15) {
            0 => vec![0x06, byte, 0x10, 0xFE],
            1 => [vec![0, register << 3 | 6, count as u8, register << 3 | 5], back(1)].concat(),
            2 => {
                let halves = [0x78 | (pair + (byte >> 1 & 1)), 0xB0 | (pair + (!byte >> 1 & 1))];
                [with(pair << 3 | 1, count), vec![pair << 3 | 0x0B], halves.into(), back(3)].concat()
            }
            3..6 => {
                let copy = vec![0xED, self.pick(&[0xB0, 0xB0, 0xB8, 0xB8, 0xA0, 0xA8, 0xB1])];
                let to = self.pick(&[other, other, address.wrapping_add(1), address.wrapping_sub(3)]);
                [with(0x21, address), with(0x11, to), with(0x01, count), copy].concat()
            }
            6 | 7 => [with(0x21, address), vec![self.pick(&[0x34, 0x77, 0x7E, 0x86])]].concat(),
            8 => [with(0x31, address), vec![self.pick(&[0xD5, 0xE3, 0xC1]), 0xF5]].concat(),
            9 => [vec![0xDD, 0xED], with(self.pick(&[0x43, 0x4B]), address)].concat(),
            10 => [vec![0xFD], with(0x21, address), vec![0xFD, 0xCB, byte % 4, other as u8]].concat(),
            11 => {
                let port = self.pick(&[0x7FFD, 0x7FFD, 0x1FFD, 0x00F4, 0x00FF, 0x40FE, 0x80FE, 0x40FF]);
                [with(0x01, port), vec![0x3E, byte & 0x1F, 0xED, self.pick(&[0x79, 0x79, 0x78])]].concat()
            }
            12 => vec![0x3E, self.pick(&[0x3F, 0x3F, 0x3F, 0x40, 0xC0]), 0xED, 0x47, 0x23, 0x09],
            13 => vec![0xED, 0x5F, 0xD3, 0xFE],
            _ => vec![byte % 0xC0, 0, 0],
        }
    }
}

fn random_machine(random: &mut Random) -> (Spectrum, u16) {
    let models: Vec<Model> =
        Model::ALL.into_iter().filter(|model| model.family() == Family::Spectrum).collect();
    let model = random.pick(&models);
    let mut rom: Vec<u8> =
        (0..model.spec().rom_sizes[0] * 1024).map(|index| (index * 37 / 5 % 0x40) as u8).collect();
    // EI and RET, at each ROM's interrupt routine.
    rom.chunks_mut(0x4000).for_each(|chip| chip[0x38..0x3A].copy_from_slice(&[0xFB, 0xC9]));
    let mut machine = Spectrum::new(model, &rom);
    (0x4000..=0xFFFF).for_each(|address| machine.poke(address, random.below(256) as u8));

    let start = random.pick(&[0x9000, 0x9000, 0x9000, 0x7000, 0x7FE0, 0xBFE0, 0xD000]) + random.below(16);
    let watched = random.pick(&[0x5C08, 0xA000]);
    let places =
        [0, 0x4000, 0x4800, 0x5800, 0x5900, 0x6000, 0x8000, 0xC000, 0xE000, watched, watched, start + 30];
    let mut code = Vec::new();
    while code.len() < 120 {
        code.extend(random.piece(start + code.len() as u16, &places));
    }
    machine.poke_all(start, &[&code[..], &[0xC3], &start.to_le_bytes()].concat());
    (machine.cpu.pc, machine.cpu.im, machine.cpu.iff1) = (start, 1, random.below(2) == 0);

    let board = machine.board_mut();
    board.watch_read(watched);
    board.watch_writes(watched + 1..watched + 1 + random.pick(&[0, 1, 3, 40]));
    (0..random.below(4))
        .for_each(|_| board.set_stop(start + random.below(120), StopReason::Breakpoint, true));
    if random.below(2) == 0 {
        let mut readable = AddressSet::default();
        readable.insert_all(0x3D00..=0x3FF0);
        board.watch_rom(RomWatch::new(0x4000, AddressSet::default(), readable));
    }
    (machine, start)
}

#[test]
fn every_pause_finds_the_same_state() {
    const TRACED: usize = 3;
    let mut random = Random(TestRng::from_seed(RngAlgorithm::XorShift, &[9; 16]));
    for program in 0..PROGRAMS {
        let (machine, start) = random_machine(&mut random);
        let end = machine.bus.screen_timing.timing.frame() * FRAMES;
        let mut machines =
            [(false, true), (true, true), (true, false), (true, true)].map(|(fast_paths, is_drawing)| {
                let mut copy = machine.clone();
                copy.board_mut().fast_paths = fast_paths;
                copy.set_drawing(is_drawing);
                copy
            });
        let mut until = TStates(0);
        while until < end {
            let longest = random.pick(&[60, 3000, 30_000]);
            until += TStates(random.below(longest).into());
            loop {
                let [plain, drawn, blind, traced] = std::array::from_fn(|index| {
                    let machine = &mut machines[index];
                    let event = if index == TRACED {
                        machine.run_traced(until, &mut Vec::new())
                    } else {
                        machine.run(until)
                    };
                    (event, machine.cpu.clone(), machine.board().now)
                });
                assert_eq!([&plain; 3], [&drawn, &blind, &traced], "program {program}");
                if plain.0.is_none() {
                    break;
                }
            }
            assert!(
                [1, TRACED].iter().all(|&drawn| machines[0].frame() == machines[drawn].frame()),
                "program {program}, at {until:?}"
            );
            // A program that has run astray or stopped starts again.
            for machine in machines.iter_mut().filter(|machine| {
                machine.cpu.pc.wrapping_sub(start) > 140 || machine.cpu.state == State::Halted
            }) {
                (machine.cpu.pc, machine.cpu.state) = (start, State::Running);
                machine.board_mut().rom_watch.start_frame();
            }
        }
        assert!(machines[1..].iter().all(|other| other.save() == machines[0].save()), "program {program}");
    }
}

/// The plain machine and the fast one, with a screen of noise.
fn pair(model: Model) -> [Spectrum; 2] {
    let (mut machine, mut random) =
        (machine(model), Random(TestRng::from_seed(RngAlgorithm::XorShift, &[9; 16])));
    machine.add_extras(Extras { ulaplus: true, ..Extras::default() });
    (0x4000..CODE).for_each(|address| machine.poke(address, random.below(256) as u8));
    [false, true].map(|fast_paths| {
        let mut copy = machine.clone();
        copy.board_mut().fast_paths = fast_paths;
        copy
    })
}

#[track_caller]
fn assert_next_frame_agrees(machines: &mut [Spectrum; 2], case: &str) {
    for machine in machines.iter_mut() {
        machine.run(machine.bus.next_int_edge());
    }
    let [plain, fast] = machines;
    assert!(plain.frame() == fast.frame() && plain.save() == fast.save(), "{case}");
}

/// A Pentagon's screen has no delays, so only the beam keeps a copy to it from being made at once.
#[test]
fn a_block_copy_over_itself_or_the_screen_is_exact() {
    let over_itself = (CODE - 3..CODE + 5).flat_map(|to| [(0xB0, to), (0xB8, to)]);
    for (opcode, to) in over_itself.chain([(0xB0, 0x4000), (0xB8, 0x5AFF)]) {
        let mut machines = pair(Model::Pentagon);
        for machine in &mut machines {
            machine.poke_all(CODE, &[0xED, opcode, 0x76]);
            machine.cpu.set_hl(0x7000);
            machine.cpu.set_de(to);
            machine.cpu.set_bc(0x1000);
            (machine.cpu.pc, machine.board_mut().now) = (CODE, TStates(15_000));
        }
        assert_next_frame_agrees(&mut machines, &format!("ED {opcode:02X} to {to:04X}"));
    }
}

#[test]
fn a_still_screen_follows_flash_and_each_change_of_mode() {
    let mut machines = pair(Model::Tc2048);
    let modes =
        [(REGISTER_PORT, 0x40), (0xFF, 6), (0xFF, 0), (DATA_PORT, 1), (DATA_PORT, 0), (0xFF, 2), (0xFF, 1)];
    for (port, value) in modes {
        for machine in &mut machines {
            output(machine, port, value);
            // JR $
            machine.poke_all(machine.cpu.pc, &[0x18, 0xFE]);
        }
        for frame in 0..5 {
            assert_next_frame_agrees(&mut machines, &format!("frame {frame} after {value} to {port:04X}"));
        }
    }
}
