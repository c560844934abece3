//! Each tier of the fast dispatch against [`Cpu::step`], on random programs.

use super::recorder::{Recorder, Rig};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use zxtower_z80::{Cpu, State};

const PROGRAMS: usize = 10;
const RUNS: usize = 3000;

pub fn run() {
    let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &[7; 16]);
    for program in 0..PROGRAMS {
        let mut byte = || match random.next_u32().to_le_bytes() {
            [0..40, choice, ..] => [0xCB, 0xDD, 0xED, 0xFD][usize::from(choice % 4)],
            [_, any, ..] => any,
        };
        let memory = (0..=u16::MAX).map(|address| (address, byte())).collect();
        let recorder = Recorder { memory, ..Recorder::default() };
        let mut rigs = [0; 2].map(|_| Rig::new(Cpu::new(), recorder.clone(), None));
        for run in 0..RUNS {
            let (pc, cycles) = (random.next_u32() as u16, random.next_u32() as usize % 100);
            rigs[1].wiring.tier = Some((run % 3) as u8);
            let [plain, fast] = rigs.each_mut().map(|rig| {
                if !matches!(rig.cpu.state, State::Prefixed(_)) {
                    (rig.cpu.pc, rig.cpu.state) = (pc, State::Running);
                }
                rig.run(cycles);
                (rig.cpu.clone(), std::mem::take(&mut rig.wiring.recorder.cycles))
            });
            assert_eq!(plain, fast, "program {program}, run {run}");
        }
    }
}
