use super::*;
use crate::snapshot::{BANK, Paging, SpectrumState};
use crate::time::TStates;
use ::z80::Cpu;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn spectrum(snapshot: &Snapshot) -> &SpectrumState {
    let Hardware::Spectrum(state) = &snapshot.hardware else { panic!("not a colour machine") };
    state
}

prop_compose! {
    /// Memory is made of runs, with many of the byte that `.z80` uses as its escape.
    fn any_snapshot()(
        model in prop::sample::select(&Model::ALL[3..]),
        words in any::<[u16; 13]>(),
        bytes in any::<[u8; 24]>(),
        time in 0..32 * 58_688_u64,
        runs in prop::collection::vec((prop_oneof![Just(0xED), any::<u8>()], prop_oneof![1..7_usize, 250..300_usize]), 1..60),
    ) -> Snapshot {
        let mut cpu = Cpu::new();
        let setters = [Cpu::set_af, Cpu::set_bc, Cpu::set_de, Cpu::set_hl, Cpu::set_ix, Cpu::set_iy];
        setters.into_iter().zip(words).for_each(|(set, word)| set(&mut cpu, word));
        [cpu.af_alt, cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.sp, cpu.pc] = words[6..12].try_into().unwrap();
        (cpu.i, cpu.im, cpu.iff1, cpu.iff2) = (bytes[0], bytes[1] % 3, bytes[1] & 8 != 0, bytes[1] & 16 != 0);
        cpu.set_r(bytes[2]);
        let (spec, if_has) = (model.spec(), |has_port: bool, byte: u8| if has_port { byte } else { 0 });
        let paging = Paging {
            banks: if_has(spec.has_ram_banks, bytes[3]),
            special: if_has(spec.has_gate_array, bytes[4]),
            chunks: if_has(spec.has_scld, bytes[3]),
            control: if_has(spec.has_scld, bytes[4]),
        };
        let mut state = SpectrumState { ula: bytes[5] & 7, paging, ..SpectrumState::default() };
        state.is_issue_2 = spec.can_be_issue_2() && bytes[7] & 2 != 0;
        state.has_extra_ay = spec.ay.is_none() && bytes[7] & 4 != 0;
        if spec.ay.is_some() || state.has_extra_ay {
            (state.ay_selected, state.ay) = (bytes[6] % 16, bytes[8..].try_into().unwrap());
        }
        let mut memory = runs.iter().flat_map(|&(byte, count)| std::iter::repeat_n(byte, count)).cycle();
        for bank in banks(model) {
            state.bank_mut(bank).fill_with(|| memory.next().unwrap());
        }
        let rom = (bytes[7] & 1 == 1).then(|| crate::firmware::Firmware::builtin(model).bytes().to_vec());
        // Each chip of such a ROM differs from the others.
        let size = spec.rom_sizes[0] * 1024;
        let rom = rom.map(|own| if bytes[7] & 8 == 0 { own } else { (0..size).map(|at| (at / 1000) as u8).collect() });
        Snapshot { model, named_machine: None, cpu, time: TStates(time), rom, hardware: Hardware::Spectrum(state) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_reads_back_and_any_cut_is_refused(snapshot in any_snapshot(), cut in 0.0..1.0) {
        for format in [Format::Z80, Format::Szx] {
            let file = format.write(&snapshot).unwrap();
            prop_assert!(format.parse(&file).unwrap() == snapshot);
            if snapshot.rom.is_none() {
                prop_assert!(format.parse(&file[..(file.len() as f64 * cut) as usize]).is_err());
            }
        }
    }
}

#[test]
fn an_uncompressed_version_3_z80_has_its_memory_paging_and_border() {
    let mut file = vec![0; 86];
    (file[12], file[30], file[33], file[34], file[35]) = (5 << 1, 54, 0x80, 4, 0x13);
    for bank in 0..8 {
        file.extend([0xFF, 0xFF, bank + 3].into_iter().chain([0xE8 + bank; BANK]));
    }
    let snapshot = Format::Z80.parse(&file).unwrap();
    let state = spectrum(&snapshot);
    assert_eq!(
        (snapshot.model, snapshot.cpu.pc, state.ula, state.paging.banks),
        (Model::Spectrum128, 0x8000, 5, 0x13)
    );
    assert!((0..8).all(|bank| state.bank(bank) == [0xE8 + bank as u8; BANK]));
}

#[test]
fn machine_3_is_a_128k_only_in_version_2() {
    let model = |extra: u8| {
        let mut file = vec![0; 32 + usize::from(extra)];
        (file[30], file[34]) = (extra, 3);
        (3..11).for_each(|page| file.extend([0xFF, 0xFF, page].into_iter().chain([0; BANK])));
        Format::Z80.parse(&file).unwrap().model
    };
    assert_eq!([model(23), model(54)], [Model::Spectrum128, Model::Spectrum48]);
}

#[test]
fn a_version_1_z80_is_one_run_of_memory() {
    let mut file = vec![0; 30];
    (file[7], file[12]) = (0x80, 0x20);
    file.extend([1, 0xED, 2].into_iter().chain([0xED, 0xED, 0xFF, 9].repeat(193)).chain([0, 0xED, 0xED, 0]));
    let snapshot = Format::Z80.parse(&file).unwrap();
    assert_eq!(
        (&spectrum(&snapshot).bank(5)[..4], spectrum(&snapshot).bank(0)[BANK - 1]),
        (&[1, 0xED, 2, 9][..], 9)
    );
}

#[test]
fn a_48k_sna_pops_pc_and_a_128k_one_may_hold_a_bank_twice() {
    let mut file = vec![0; 27];
    (file[24], file[26]) = (0x80, 3);
    file.extend([5, 2, 5].map(|bank| [bank; BANK]).concat());
    let small = Format::Sna.parse(&file).unwrap();
    assert_eq!((small.cpu.pc, small.cpu.sp), (0x0202, 0x8002));

    file.extend(
        [0x34, 0x12, 0x15, 0].into_iter().chain([0, 1, 3, 4, 6, 7].map(|bank| [bank; BANK]).concat()),
    );
    let big = Format::Sna.parse(&file).unwrap();
    let state = spectrum(&big);
    assert_eq!(
        (file.len(), big.cpu.pc, big.cpu.sp, state.paging.banks, state.ula),
        (147_487, 0x1234, 0x8000, 0x15, 3)
    );
    assert!((0..8).all(|bank| state.bank(bank) == [bank as u8; BANK]));
}
