//! `.z80`: versions 1 to 3 are read, and version 3 is written.
//!
//! Two things that other readers ignore let a run resume exactly: firmware that is not an original
//! goes in the pages meant for ROMs, and the frame of the FLASH cycle in a spare byte.

use super::{SnapshotError, banks, clock, cut, damaged, time};
use crate::formats::Fields;
use crate::model::Model;
use crate::snapshot::{BANK, CHUNK, Hardware, Snapshot, SpectrumState};
use crate::ulaplus::UlaPlus;
use std::collections::BTreeMap;
use z80::Cpu;

const HEADER: usize = 30;
const V2_EXTRA: usize = 23;
const V3_EXTRA: usize = 54;
const ESCAPE: u8 = 0xED;
const UNCOMPRESSED: u16 = 0xFFFF;
const BASIC_ROM_PAGE: u8 = 0;
const ROM_PAGE: u8 = 2;
const SECOND_ROM_PAGE: u8 = 11;
/// The third and fourth ROMs of a +2A, unless they repeat the first two.
const SECOND_PAIR_PAGES: [u8; 2] = [12, 13];
/// In byte 29.
const ISSUE_2: u8 = 0x04;
// In byte 37.
const HAS_AY: u8 = 0x04;
/// A 48K is a 16K, a 128K a +2, and a +3 a +2A.
const IS_MODIFIED: u8 = 0x80;
/// Version 1 keeps no clock. This is a moment at which no interrupt is due.
const BEAM: u64 = 224;

fn page_of(model: Model, bank: usize) -> u8 {
    match bank {
        _ if model.spec().has_ram_banks || bank == 5 => bank as u8 + 3,
        2 => 4,
        _ => 5,
    }
}

fn model_of(number: u8, is_v2: bool, is_modified: bool) -> Result<Model, SnapshotError> {
    let small = if is_modified { Model::Spectrum16 } else { Model::Spectrum48 };
    match number {
        0 | 1 => Ok(small),
        3 if !is_v2 => Ok(small),
        3..=6 | 12 => Ok(Model::Spectrum128),
        7 | 8 | 13 => Ok(Model::Plus2a),
        9 => Ok(Model::Pentagon),
        14 => Ok(Model::Tc2048),
        15 => Ok(Model::Tc2068),
        128 => Ok(Model::Ts2068),
        _ => Err(SnapshotError::UnknownMachine(number)),
    }
}

fn number_of(model: Model) -> u8 {
    match model {
        Model::Spectrum128 => 4,
        Model::Pentagon => 9,
        Model::Plus2a => 13,
        Model::Tc2048 => 14,
        Model::Tc2068 => 15,
        Model::Ts2068 => 128,
        _ => 0,
    }
}

pub fn parse(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let mut fields = Fields::new(bytes);
    let header = fields.bytes(HEADER).ok_or_else(|| cut("its header"))?;
    let flags = if header[12] == 0xFF { 1 } else { header[12] };
    let mut cpu = registers(header, flags)?;
    let mut state = SpectrumState { ula: flags >> 1 & 7, ..SpectrumState::default() };
    let is_issue_2 = header[29] & ISSUE_2 != 0;
    if cpu.pc != 0 {
        state.is_issue_2 = is_issue_2;
        let rest = fields.rest();
        let ram =
            if flags & 0x20 != 0 { unpack(rest, 3 * BANK) } else { rest.get(..3 * BANK).map(Vec::from) };
        state.fill_48k(&ram.ok_or_else(|| cut("its memory"))?);
        let (model, hardware) = (Model::Spectrum48, Hardware::Spectrum(state));
        return Ok(Snapshot {
            model,
            named_machine: None,
            cpu,
            time: time(model, 0, BEAM),
            rom: None,
            hardware,
        });
    }

    let extra = fields.counted(2).ok_or_else(|| cut("its header"))?;
    if ![V2_EXTRA, V3_EXTRA, V3_EXTRA + 1].contains(&extra.len()) {
        return Err(damaged(format!("no version has {} more bytes of header", extra.len())));
    }
    let is_modified = extra[5] & IS_MODIFIED != 0;
    let model = model_of(extra[2], extra.len() == V2_EXTRA, is_modified)?;
    let spec = model.spec();
    cpu.pc = u16::from_le_bytes([extra[0], extra[1]]);
    if spec.has_ram_banks {
        state.paging.banks = extra[3];
    } else if spec.has_scld {
        (state.paging.chunks, state.paging.control) = (extra[3], extra[4]);
    }
    match extra.get(V3_EXTRA) {
        Some(&special) if spec.has_gate_array => state.paging.special = special,
        None if spec.has_gate_array => state.paging.infer_special(),
        _ => {}
    }
    state.is_issue_2 = is_issue_2 && spec.can_be_issue_2();
    state.has_extra_ay = extra[5] & HAS_AY != 0 && model.spec().ay.is_none();
    state.ay_selected = extra[6];
    state.ay.copy_from_slice(&extra[7..V2_EXTRA]);
    let quarter = model.timing().frame().0 / 4;
    let time = match extra[V2_EXTRA..] {
        [low, high, quarters, flash_frame, ..] => {
            let end = ((u64::from(quarters) + 1) % 4 + 1) * quarter;
            time(model, flash_frame, end.saturating_sub(u64::from(u16::from_le_bytes([low, high])) + 1))
        }
        _ => time(model, 0, BEAM),
    };
    let rom = read_pages(fields, model, &mut state)?;
    Ok(Snapshot {
        model,
        named_machine: (matches!(extra[2], 7 | 8) && !is_modified).then_some("+3"),
        cpu,
        time,
        rom,
        hardware: Hardware::Spectrum(state),
    })
}

fn registers(header: &[u8], flags: u8) -> Result<Cpu, SnapshotError> {
    let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    let mut cpu = Cpu::new();
    (cpu.a, cpu.f, cpu.pc, cpu.sp, cpu.i) = (header[0], header[1], word(6), word(8), header[10]);
    let setters = [Cpu::set_bc, Cpu::set_hl, Cpu::set_de, Cpu::set_iy, Cpu::set_ix];
    setters.into_iter().zip([2, 4, 13, 23, 25]).for_each(|(set, at)| set(&mut cpu, word(at)));
    cpu.set_r(header[11] & 0x7F | flags << 7);
    (cpu.bc_alt, cpu.de_alt, cpu.hl_alt, cpu.af_alt) = (word(15), word(17), word(19), word(21).swap_bytes());
    (cpu.iff1, cpu.iff2, cpu.im) = (header[27] != 0, header[28] != 0, header[29] & 3);
    if cpu.im == 3 { Err(damaged("there is no interrupt mode 3")) } else { Ok(cpu) }
}

/// Fills the banks, and returns the firmware if the file has it.
fn read_pages(
    mut fields: Fields,
    model: Model,
    state: &mut SpectrumState,
) -> Result<Option<Vec<u8>>, SnapshotError> {
    let (mut missing, mut roms) = (banks(model), BTreeMap::new());
    while let Some((length, page)) = fields.word().zip(fields.byte()) {
        let stored = fields.bytes(if length == UNCOMPRESSED { BANK } else { length.into() });
        let stored = stored.ok_or_else(|| cut(format!("page {page}")))?;
        let bytes = if length == UNCOMPRESSED { Some(stored.into()) } else { unpack(stored, BANK) };
        let bytes = bytes.ok_or_else(|| damaged(format!("page {page} has under 16 KiB")))?;
        if let Some(bank) = missing.extract_if(.., |bank| page_of(model, *bank) == page).next() {
            state.bank_mut(bank).copy_from_slice(&bytes);
        } else {
            roms.insert(page, bytes);
        }
    }
    match missing.first() {
        Some(&bank) => Err(cut(format!("its memory, before page {}", page_of(model, bank)))),
        None => Ok(firmware(&roms, model)),
    }
}

/// Page 0 is the ROM with BASIC, and page 2 the one that the machine starts in. Pages 11 to 13 are ours.
fn firmware(pages: &BTreeMap<u8, Vec<u8>>, model: Model) -> Option<Vec<u8>> {
    let (basic, reset) = (pages.get(&BASIC_ROM_PAGE), pages.get(&ROM_PAGE));
    let (first, second) = (reset.or(basic)?, reset.and(pages.get(&SECOND_ROM_PAGE)));
    let spec = model.spec();
    Some(if spec.has_ram_banks {
        let pair = [&first[..], basic.or(second).unwrap_or(first)].concat();
        match SECOND_PAIR_PAGES.map(|page| pages.get(&page)) {
            _ if !spec.has_gate_array => pair,
            [Some(third), Some(fourth)] => [&pair[..], third, fourth].concat(),
            _ => pair.repeat(2),
        }
    } else if spec.has_dock {
        [&first[..], second.map_or(&[0xFF; CHUNK][..], |second| &second[..CHUNK])].concat()
    } else {
        basic.unwrap_or(first).clone()
    })
}

/// None if the data ends too soon.
fn unpack(mut packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size + 0xFF);
    while bytes.len() < size {
        if let [ESCAPE, ESCAPE, count, byte, ref rest @ ..] = *packed {
            bytes.resize(bytes.len() + usize::from(count), byte);
            packed = rest;
        } else {
            bytes.push(*packed.split_off_first()?);
        }
    }
    bytes.truncate(size);
    Some(bytes)
}

fn pack(mut bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    while let Some(&byte) = bytes.first() {
        let run = bytes.iter().take(0xFF).take_while(|&&next| next == byte).count();
        let taken = if run >= 5 || byte == ESCAPE && run >= 2 {
            packed.extend([ESCAPE, ESCAPE, run as u8, byte]);
            run
        } else {
            // The byte after a lone escape must not start a run.
            let plain = bytes.len().min(if byte == ESCAPE { 2 } else { 1 });
            packed.extend(&bytes[..plain]);
            plain
        };
        bytes = &bytes[taken..];
    }
    packed
}

pub fn write(snapshot: &Snapshot, state: &SpectrumState) -> Result<Vec<u8>, SnapshotError> {
    if !state.cartridge.is_empty() || state.swapped_home_chunks != 0 {
        return Err(SnapshotError::HasCartridge);
    }
    if state.ulaplus.is_some_and(|ulaplus| ulaplus != UlaPlus::default()) {
        return Err(SnapshotError::HasPalette);
    }
    let (cpu, model) = (&snapshot.cpu, snapshot.model);
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
    let mut file = words(&[cpu.af().swap_bytes(), cpu.bc(), cpu.hl(), 0, cpu.sp]);
    file.extend([cpu.i, cpu.r() & 0x7F, cpu.r() >> 7 | (state.ula & 7) << 1]);
    file.extend(words(&[
        cpu.de(),
        cpu.bc_alt,
        cpu.de_alt,
        cpu.hl_alt,
        cpu.af_alt.swap_bytes(),
        cpu.iy(),
        cpu.ix(),
    ]));
    // The top bits ask for a Kempston joystick.
    file.extend([
        cpu.iff1.into(),
        cpu.iff2.into(),
        cpu.im | 0x40 | if state.is_issue_2 { ISSUE_2 } else { 0 },
    ]);
    let (spec, paging) = (model.spec(), state.paging);
    file.extend(words(&[V3_EXTRA as u16 + u16::from(spec.has_gate_array), cpu.pc]));
    file.extend([number_of(model), if spec.has_scld { paging.chunks } else { paging.banks }, paging.control]);
    let modified = if model == Model::Spectrum16 { IS_MODIFIED } else { 0 };
    file.extend([modified | if state.has_extra_ay { HAS_AY } else { 0 }, state.ay_selected]);
    file.extend(state.ay);
    let ((flash_frame, beam), quarter) = (clock(snapshot), model.timing().frame().0 / 4);
    file.extend(words(&[(quarter - 1 - beam % quarter) as u16]));
    // The last two bytes say that the first 16 KiB are ROM.
    file.extend([((beam / quarter + 3) % 4) as u8, flash_frame, 0, 0, 0xFF, 0xFF]);
    file.resize(HEADER + 2 + V3_EXTRA, 0);
    file.extend(spec.has_gate_array.then_some(paging.special));

    let rom = snapshot.rom.as_deref().unwrap_or_default();
    let chips = rom
        .split_at_checked(2 * BANK)
        .filter(|(pair, rest)| pair == rest)
        .map_or(rom, |(pair, _)| pair)
        .chunks(BANK);
    let roms = [ROM_PAGE, SECOND_ROM_PAGE]
        .into_iter()
        .chain(SECOND_PAIR_PAGES)
        .zip(chips.map(|chip| chip.repeat(BANK / chip.len())));
    let ram = banks(model).into_iter().map(|bank| (page_of(model, bank), state.bank(bank).to_vec()));
    for (page, bytes) in ram.chain(roms) {
        let packed = pack(&bytes);
        let (length, bytes) =
            if packed.len() < BANK { (packed.len() as u16, packed) } else { (UNCOMPRESSED, bytes) };
        file.extend(length.to_le_bytes().into_iter().chain([page]).chain(bytes));
    }
    Ok(file)
}
