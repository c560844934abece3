//! `.sna`: the registers and then RAM. It has no signature and one of three sizes.

use super::{SnapshotError, damaged, time};
use crate::model::Model;
use crate::snapshot::{BANK, Hardware, Snapshot, SpectrumState};
use z80::Cpu;

const HEADER: usize = 27;
const SIZE_48K: usize = HEADER + 3 * BANK;
/// The format keeps no clock. This is a moment at which no interrupt is due.
const BEAM: u64 = 224;

pub fn parse(bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
    let wrong_size = || damaged(format!("a .sna has 49179, 131103 or 147487 bytes, not {}", bytes.len()));
    let (start, rest) = bytes.split_at_checked(SIZE_48K).ok_or_else(wrong_size)?;
    let (header, ram) = start.split_at(HEADER);
    let word = |at: usize| u16::from_le_bytes([header[at], header[at + 1]]);
    if header[25] > 2 {
        return Err(damaged(format!("there is no interrupt mode {}", header[25])));
    }
    let mut cpu = Cpu::new();
    (cpu.i, cpu.hl_alt, cpu.de_alt, cpu.bc_alt, cpu.af_alt) = (header[0], word(1), word(3), word(5), word(7));
    let setters = [Cpu::set_hl, Cpu::set_de, Cpu::set_bc, Cpu::set_iy, Cpu::set_ix];
    setters.into_iter().zip((9..).step_by(2)).for_each(|(set, at)| set(&mut cpu, word(at)));
    (cpu.iff1, cpu.iff2) = (header[19] & 4 != 0, header[19] & 4 != 0);
    cpu.set_r(header[20]);
    cpu.set_af(word(21));
    (cpu.sp, cpu.im) = (word(23), header[25]);

    let mut state = SpectrumState { ula: header[26] & 7, ..SpectrumState::default() };
    let model = match *rest {
        [] => {
            let stack = usize::from(cpu.sp).checked_sub(BANK).and_then(|at| ram[at..].first_chunk());
            cpu.pc = u16::from_le_bytes(*stack.ok_or_else(|| damaged("its stack is not in RAM"))?);
            cpu.sp = cpu.sp.wrapping_add(2);
            state.fill_48k(ram);
            Model::Spectrum48
        }
        [low, high, paging, has_tr_dos, ref others @ ..] => {
            (cpu.pc, state.paging.banks) = (u16::from_le_bytes([low, high]), paging);
            let first = [5, 2, usize::from(paging & 7)];
            let later: Vec<usize> = (0..8).filter(|bank| !first.contains(bank)).collect();
            if others.len() != later.len() * BANK {
                return Err(wrong_size());
            }
            for (bank, bytes) in
                first.into_iter().chain(later).zip(ram.chunks(BANK).chain(others.chunks(BANK)))
            {
                state.bank_mut(bank).copy_from_slice(bytes);
            }
            // All that tells a Pentagon from a 128K is its disk ROM, if that was paged in.
            if has_tr_dos == 1 { Model::Pentagon } else { Model::Spectrum128 }
        }
        _ => return Err(wrong_size()),
    };
    Ok(Snapshot {
        model,
        named_machine: None,
        cpu,
        time: time(model, 0, BEAM),
        rom: None,
        hardware: Hardware::Spectrum(state),
    })
}
