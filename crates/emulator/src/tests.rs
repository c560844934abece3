//! The fast paths against the plain ones: the CPU's tiers, skipped work, and not drawing or mixing.
//! In an optimised build, which CI also tests, that includes the threaded Z80 against the plain loop.

use super::{Action, Emulator, Media, Pause, TraceEntry, Watchpoint};
use media::firmware::Firmware;
use media::model::{Family, Model};
use media::time::TStates;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const ZX81_WORK: &str = "10 FOR I=1 TO 9\n20 PRINT AT RND*20,I;SQR I\n30 PLOT I,RND*43\n40 NEXT I\n\
                         50 FAST\n60 PAUSE 4\n70 SLOW\n80 GOTO 10\n";
const COLOUR_WORK: &str = "10 FOR i=0 TO 13: OUT 65533,i: OUT 49149,RND*255: OUT 245,i: OUT 246,RND*255: NEXT i\n\
                           20 BORDER RND*7: PRINT AT RND*20,0; FLASH 1; INK RND*7;SQR RND: BEEP .02,9: PAUSE 3: GO TO 10\n";

fn booted(model: Model) -> Emulator {
    Emulator::boot(model, &Firmware::builtin(model), model.ram_sizes()[0]).unwrap()
}

fn assert_paths_agree(start: &Emulator, frames: u32) {
    let [mut plain, mut fast, mut blind] =
        [(false, true), (true, true), (true, false)].map(|(fast_paths, renders)| {
            let mut emulator = start.clone();
            emulator.machine.board_mut().fast_paths = fast_paths;
            emulator.set_drawing(renders);
            if renders {
                emulator.set_sound(true);
            }
            emulator
        });
    for frame in 0..frames {
        [&mut plain, &mut fast, &mut blind].into_iter().for_each(Emulator::run_frame);
        let place = format!("{}, frame {frame}", start.model);
        assert!(
            plain.screen().frame() == fast.screen().frame() && plain.samples() == fast.samples(),
            "{place}"
        );
        for other in [&fast, &blind] {
            assert_eq!((plain.cpu(), plain.now()), (other.cpu(), other.now()), "{place}");
        }
    }
    assert!(plain.machine.save() == fast.machine.save() && plain.machine.save() == blind.machine.save());
}

/// A trace has the place of each step of a machine that is run in the smallest steps, except while it is idle.
fn assert_trace_has_every_step(start: &Emulator, frames: u32) {
    let (mut traced, mut stepped, mut trace) = (start.machine.clone(), start.machine.clone(), Vec::new());
    let end = start.now() + start.model.timing().frame() * frames.into();
    while traced.run_traced(end, &mut trace).is_some() {}
    trace.push(TraceEntry::of(traced.as_ref(), Action::Pause));
    for [entry, next] in trace.array_windows() {
        assert_eq!(*entry, TraceEntry::of(stepped.as_ref(), entry.action), "{}", start.model);
        let was_enabled = stepped.cpu().iff1;
        let limit = if entry.action == Action::Idle { next.time } else { entry.time + TStates(1) };
        while stepped.run(limit).is_some() {}
        let has_pushed_pc = next.sp == entry.sp.wrapping_sub(2) && next.top == entry.pc;
        let is_interrupt = was_enabled && !stepped.cpu().iff1 && has_pushed_pc;
        assert!(!is_interrupt || entry.action == Action::Interrupt, "{}: {entry:?}", start.model);
    }
    assert!(traced.cpu() == stepped.cpu() && traced.save() == stepped.save(), "{}", start.model);
}

fn at_work(model: Model) -> Emulator {
    let mut emulator = booted(model);
    let text = if model.family() == Family::Spectrum { COLOUR_WORK } else { ZX81_WORK };
    let program = basic::tokenize(text, emulator.language(), None).unwrap().program;
    emulator.load(&Media::Basic { program, auto_start: None }).unwrap();
    emulator
}

#[test]
fn basic_runs_alike() {
    for model in Model::ALL {
        assert_paths_agree(&at_work(model), 250);
        assert_trace_has_every_step(&at_work(model), 20);
    }
}

#[test]
fn watchpoints_see_every_write_and_change_nothing() {
    const RAM: std::ops::RangeInclusive<u16> = 0x4000..=0x7FFF;
    let memory = |emulator: &Emulator| RAM.map(|address| emulator.peek(address)).collect::<Vec<u8>>();
    for model in Model::ALL {
        let mut plain = at_work(model);
        (0..30).for_each(|_| plain.run_frame());
        let (mut watched, mut copy, mut writes) = (plain.clone(), memory(&plain), 0);
        watched.debugger().set_breakpoints(Vec::new(), &[Watchpoint { addresses: RAM, is_write: true }]);
        for _ in 0..20 {
            plain.run_frame();
            while watched.run() != Pause::Frame {
                for access in watched.watched_accesses() {
                    let byte = &mut copy[usize::from(access.address & 0x3FFF)];
                    assert_eq!(std::mem::replace(byte, access.new), access.old, "{model}: {access:?}");
                    writes += 1;
                }
            }
        }
        assert_eq!((plain.cpu(), plain.now()), (watched.cpu(), watched.now()), "{model}");
        assert!(writes > 100 && copy == memory(&plain), "{model}");
    }
}

/// Any bytes, among the instructions that the fast paths turn on: halts, interrupts, ports, I and R,
/// and jumps into the ZX81's display.
fn any_code() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        8 => any::<u8>().prop_filter("no jump into the ROM", |byte| byte & 0xC0 != 0xC0).prop_map(|byte| vec![byte]),
        2 => Just(vec![0xFB, 0x76]),
        2 => (prop::sample::select(&[0xFE, 0xFD, 0xFF, 0xF5, 0xF6][..]), any::<bool>()).prop_map(|(port, out)| vec![if out { 0xD3 } else { 0xDB }, port]),
        2 => any::<[u8; 2]>().prop_map(|[prefix, opcode]| vec![[0xCB, 0xDD, 0xED][usize::from(prefix % 3)], opcode]),
        1 => prop::sample::select(&[0x47, 0x4F, 0x5F][..]).prop_map(|opcode| vec![0xED, opcode]),
        1 => any::<u8>().prop_map(|low| vec![0xCD, low, 0xC0]),
    ];
    prop::collection::vec(piece, 20..200).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_code_runs_alike(model in prop::sample::select(&Model::ALL[..]), code in any_code(), contended in any::<bool>()) {
        static MACHINES: std::sync::LazyLock<[Emulator; Model::ALL.len()]> = std::sync::LazyLock::new(|| Model::ALL.map(booted));
        let mut emulator = MACHINES.iter().find(|emulator| emulator.model == model).unwrap().clone();
        let start: u16 = if contended || model.family() == Family::Zx81 { 0x7000 } else { 0x9000 };
        emulator.poke(start, &[&code[..], &[0xC3], &start.to_le_bytes()].concat());
        emulator.machine.cpu_mut().pc = start;
        assert_paths_agree(&emulator, 12);
        assert_trace_has_every_step(&emulator, 3);
    }
}

#[test]
fn a_rom_without_basic_runs() {
    const INCREMENT_FOR_EVER: [u8; 6] = [0x21, 0x00, 0x60, 0x34, 0x18, 0xFD];
    for model in Model::ALL {
        let mut image = vec![0; model.spec().rom_sizes[0] * 1024];
        image[..6].copy_from_slice(&INCREMENT_FOR_EVER);
        let firmware = Firmware::from_image(model, image).unwrap();
        let mut emulator = Emulator::without_prompt(model, &firmware, model.ram_sizes()[0]);
        emulator.run_frame();
        assert!(emulator.now() >= model.timing().frame() && emulator.peek(0x6000) != 0, "{model}");
    }
}

const _: () = {
    const fn can_be_shared<T: Clone + Send + Sync>() {}
    can_be_shared::<Emulator>();
};
