//! States of our firmware, dressed as an original's. `tests/adoption.rs` has real ones.

use super::*;
use crate::{Activity, Emulator, Media, Pause};
use media::firmware::Firmware;
use media::model::Model;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const MODELS: [Model; 3] = [Model::Spectrum48, Model::Spectrum128, Model::Ts2068];
const ERR_SP: u16 = 23613;
const LISTING: &str = "10 LET t=0: FOR i=1 TO 9: GO SUB 30: NEXT i\n20 PRINT t: STOP\n\
                       30 IF SQR i*SQR i THEN LET t=t+SQR i*SQR i: RETURN\n";

/// In the first statement of the subroutine.
fn at_work(model: Model) -> Emulator {
    let mut emulator = Emulator::boot(model, &Firmware::builtin(model), model.ram_sizes()[0]).unwrap();
    let program = basic::tokenize(LISTING, emulator.language(), None).unwrap().program;
    emulator.load(&Media::Basic { program, auto_start: None }).unwrap();
    emulator.debugger().pause_at_lines(true);
    while emulator.run() != Pause::Line(30) {}
    emulator.debugger().pause_at_lines(false);
    emulator.run_frame();
    emulator
}

/// Resumes at an address in the middle of the ROM.
fn resumed(emulator: &Emulator, owner: u8) -> Emulator {
    let mut emulator = emulator.clone();
    emulator.poke(OWNER, &[owner]);
    let mut snapshot = emulator.snapshot();
    (snapshot.rom, snapshot.cpu.pc) = (None, 0x3000);
    let mut resumed = Emulator::resume(&snapshot, &Firmware::builtin(emulator.model));
    (0..300).for_each(|_| resumed.run_frame());
    resumed
}

fn top_row(emulator: &Emulator) -> String {
    emulator.rom.screen_rows(emulator.machine.as_ref())[0].trim_end().into()
}

#[test]
fn a_statement_that_only_decides_starts_again_and_any_other_is_refused() {
    for model in MODELS {
        let mut emulator = at_work(model);
        let imported = resumed(&emulator, 0x1A);
        assert_eq!((top_row(&imported).as_str(), imported.snapshot_problem()), ("45", None), "{model}");
        emulator.debugger().pause_at_lines(true);
        while emulator.run() != Pause::Statement(30) || emulator.peek(SUBPPC) != 2 {}
        emulator.run_frame();
        assert!(resumed(&emulator, 0x1A).snapshot_problem().is_some(), "{model}");
    }
}

#[test]
fn a_rom_routine_that_machine_code_has_called_is_refused() {
    let mut emulator = at_work(Model::Spectrum48);
    assert!(resumed(&emulator, OURS).snapshot_problem().is_some());
    let base = emulator.machine.peek_word(ERR_SP);
    emulator.machine.poke_word(base - 4, IN_USR);
    assert!(resumed(&emulator, 0x1A).snapshot_problem().is_some());
}

#[test]
fn the_editor_keeps_the_program_and_is_not_refused() {
    let mut emulator = at_work(Model::Spectrum48);
    let base = emulator.machine.peek_word(ERR_SP);
    for (at, word) in [(base, 0x12B4), (base - 2, base), (base - 4, 0x107F), (ERR_SP, base - 4)] {
        emulator.machine.poke_word(at, word);
    }
    let emulator = resumed(&emulator, 0);
    assert_eq!((emulator.activity(), emulator.snapshot_problem()), (Activity::Stopped, None));
    assert_eq!(emulator.basic().program().unwrap().lines.len(), 3);
}

/// The ends of memory, and the values that lead furthest.
fn any_word() -> impl Strategy<Value = u16> {
    let telling = [0, 1, 2, 3, 0x12B4, 0x1303, 0x5B1D, 0x5BF0, 0x5C3D, 0xFF57, 0xFF58, 0xFFFE, 0xFFFF];
    prop_oneof![3 => prop::sample::select(telling.to_vec()), 1 => any::<u16>()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_adopted_enters_the_firmware(
        sp in any_word(),
        in_bank_7 in any::<bool>(),
        pokes in prop::collection::vec((any_word(), any_word()), 0..4),
        variables in prop::array::uniform6(prop::option::of(any_word())),
    ) {
        static START: std::sync::LazyLock<Emulator> = std::sync::LazyLock::new(|| at_work(Model::Spectrum128));
        let mut machine = START.machine.clone();
        if let (true, Hardware::Spectrum(mut state)) = (in_bank_7, machine.save()) {
            state.paging.banks = WORK_BANK;
            machine.restore(&Hardware::Spectrum(state));
            machine.poke(BANKM, WORK_BANK);
        }
        let names = [ERR_SP, BASIC_OF_128.old_sp, RAMTOP, CHANS, super::super::E_LINE, super::super::WORKSP];
        let named = names.into_iter().zip(variables).filter_map(|(at, word)| Some((at, word?)));
        named.chain(pokes).for_each(|(at, word)| machine.poke_word(at, word));
        machine.poke(OWNER, 0);
        (machine.cpu_mut().pc, machine.cpu_mut().sp) = (0x3000, sp);
        if START.rom.import_snapshot(&mut machine) == SnapshotImport::Exact {
            prop_assert!([0x12A9, 0x12B4, 0x1B7D].contains(&machine.cpu().pc));
        }
    }
}
