//! Reading and writing `.szx` snapshots (ZX-State 1.5).
//!
//! The frame count within the FLASH cycle is stored as private data in the creator chunk.

use super::chunks::{self, COMPRESSED};
use super::{SnapshotError, banks, clock, cut, time};
use crate::formats::Fields;
use crate::model::Model;
use crate::snapshot::{BANK, Bank, CHUNK, Chunk, Hardware, Snapshot, SpectrumState};
use crate::ulaplus::{self, UlaPlus};

pub const SIGNATURE: &[u8] = b"ZXST";
const PORTS: &[u8] = b"SPCR";
const RAM: &[u8] = b"RAMP";
const AY: &[u8] = b"AY\0\0";
const TIMEX_PORTS: &[u8] = b"SCLD";
const CARTRIDGE: &[u8] = b"DOCK";
const PALETTE: &[u8] = b"PLTT";
const KEYBOARD: &[u8] = b"KEYB";
/// Ours: one byte, with a bit for each chunk of HOME memory in which ROM and RAM are swapped.
const HOME: &[u8] = b"ZXTH";
const CREATOR: &[u8] = b"CRTR";
/// Our name, and the major and minor version of our private data.
const OUR_MARK: &[u8; 36] = b"zxtower\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0";
const ISSUE_2: u8 = 1;
const NO_JOYSTICK: u8 = 8;
/// In the flags of `AY`: it is on the 128K's ports.
const AY_OF_128: u8 = 2;
const IS_RAM: u16 = 2;
const IS_DOCK: u16 = 4;
const PALETTE_IS_ON: u8 = 1;
/// The +3 and the +3e.
const WITH_DISKS: [u8; 2] = [5, 6];

/// Each model's numbers, with its own first. The others are of machines that it stands in for.
const NUMBERS: [(Model, &[u8]); 8] = [
    (Model::Spectrum16, &[0]),
    (Model::Spectrum48, &[1, 15]),
    (Model::Spectrum128, &[2, 3, 16]),
    (Model::Plus2a, &[4, 5, 6]),
    (Model::Pentagon, &[7]),
    (Model::Tc2048, &[8]),
    (Model::Tc2068, &[9]),
    (Model::Ts2068, &[12]),
];

fn model_of(number: u8) -> Result<Model, SnapshotError> {
    let found = NUMBERS.iter().find(|(_, numbers)| numbers.contains(&number));
    found.map(|&(model, _)| model).ok_or(SnapshotError::UnknownMachine(number))
}

pub fn parse(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let mut fields = Fields::new(bytes);
    let header = fields.bytes(8).ok_or_else(|| cut("its header"))?;
    if !header.starts_with(SIGNATURE) {
        return Err(super::damaged("it does not start with ZXST"));
    }
    let model = model_of(header[6])?;
    let mut missing = banks(model);
    let (mut state, mut cpu, mut rom, mut flash_frame) = (SpectrumState::default(), None, None, 0);
    chunks::each(fields, |id, mut body| {
        match id {
            chunks::CPU => cpu = Some(chunks::read_cpu(body)?),
            chunks::ROM => rom = Some(chunks::read_rom(body)?),
            PORTS => {
                let ports = body.bytes(4)?;
                state.ula = ports[3] & !7 | ports[0] & 7;
                state.paging.banks = if model.spec().has_ram_banks { ports[1] } else { 0 };
                state.paging.special = if model.spec().has_gate_array { ports[2] } else { 0 };
            }
            RAM => {
                let (flags, bank) = (body.word()?, usize::from(body.byte()?));
                if bank < 8 {
                    state.bank_mut(bank).copy_from_slice(&chunks::contents(flags, body.rest(), BANK)?);
                    missing.retain(|&other| other != bank);
                }
            }
            AY => {
                state.has_extra_ay = body.byte()? & AY_OF_128 != 0 && model.spec().ay.is_none();
                (state.ay_selected, state.ay) = (body.byte()?, body.bytes(16)?.try_into().ok()?)
            }
            KEYBOARD => state.is_issue_2 = body.byte()? & ISSUE_2 != 0 && model.spec().can_be_issue_2(),
            PALETTE => {
                let (is_on, selected) = (body.byte()? & PALETTE_IS_ON != 0, body.byte()?);
                let palette = body.bytes(ulaplus::COLOURS)?.try_into().ok()?;
                state.ulaplus = Some(UlaPlus { selected, is_on, palette });
            }
            HOME if model.spec().has_dock => state.swapped_home_chunks = body.byte()?,
            TIMEX_PORTS if model.spec().has_scld => {
                (state.paging.chunks, state.paging.control) = (body.byte()?, body.byte()?)
            }
            CARTRIDGE if model.spec().has_dock => state.cartridge.push(read_chunk(body)?),
            CREATOR if body.bytes(OUR_MARK.len()) == Some(OUR_MARK) => flash_frame = body.byte()?,
            _ => {}
        }
        Some(())
    })?;
    let (cpu, beam) = cpu.ok_or_else(|| cut("its chunks, before the registers"))?;
    if let Some(bank) = missing.first() {
        return Err(cut(format!("its chunks, before bank {bank}")));
    }
    Ok(Snapshot {
        model,
        named_machine: WITH_DISKS.contains(&header[6]).then_some("+3"),
        cpu,
        time: time(model, flash_frame, beam),
        rom,
        hardware: Hardware::Spectrum(state),
    })
}

fn read_chunk(mut body: Fields) -> Option<Chunk> {
    let (flags, number) = (body.word()?, usize::from(body.byte().filter(|&number| number < 8)?));
    let bank = if flags & IS_DOCK != 0 { Bank::Dock } else { Bank::Exrom };
    let bytes = chunks::contents(flags, body.rest(), CHUNK)?.try_into().ok()?;
    Some(Chunk { bank, number, is_ram: flags & IS_RAM != 0, bytes })
}

pub fn write(snapshot: &Snapshot, state: &SpectrumState) -> Vec<u8> {
    let (model, paging, (flash_frame, beam)) = (snapshot.model, state.paging, clock(snapshot));
    let number = NUMBERS.iter().find(|(own, _)| *own == model).map_or(1, |(_, numbers)| numbers[0]);
    let mut file = [SIGNATURE, &[1, 5, number, 0]].concat();
    chunks::add(&mut file, CREATOR, &[OUR_MARK, &[flash_frame]]);
    chunks::add_cpu(&mut file, &snapshot.cpu, beam);
    chunks::add(&mut file, PORTS, &[&[state.ula & 7, paging.banks, paging.special, state.ula, 0, 0, 0, 0]]);
    if let Some(rom) = &snapshot.rom {
        chunks::add_rom(&mut file, rom);
    }
    if model.spec().ay.is_some() || state.has_extra_ay {
        let flags = if state.has_extra_ay { AY_OF_128 } else { 0 };
        chunks::add(&mut file, AY, &[&[flags, state.ay_selected], &state.ay]);
    }
    if state.is_issue_2 {
        chunks::add(&mut file, KEYBOARD, &[&[ISSUE_2, 0, 0, 0, NO_JOYSTICK]]);
    }
    if let Some(UlaPlus { selected, is_on, palette }) = &state.ulaplus {
        chunks::add(&mut file, PALETTE, &[&[if *is_on { PALETTE_IS_ON } else { 0 }, *selected], palette]);
    }
    if state.swapped_home_chunks != 0 {
        chunks::add(&mut file, HOME, &[&[state.swapped_home_chunks]]);
    }
    if model.spec().has_scld {
        chunks::add(&mut file, TIMEX_PORTS, &[&[paging.chunks, paging.control]]);
    }
    for chunk in &state.cartridge {
        let flags = COMPRESSED
            | if chunk.is_ram { IS_RAM } else { 0 }
            | if chunk.bank == Bank::Dock { IS_DOCK } else { 0 };
        chunks::add(
            &mut file,
            CARTRIDGE,
            &[&flags.to_le_bytes(), &[chunk.number as u8], &chunks::deflate(&*chunk.bytes)],
        );
    }
    for bank in banks(model) {
        chunks::add(
            &mut file,
            RAM,
            &[&COMPRESSED.to_le_bytes(), &[bank as u8], &chunks::deflate(state.bank(bank))],
        );
    }
    file
}
