//! Resuming, on the built-in firmware, a snapshot that was taken while an original ROM's BASIC was running.
//!
//! The program, its variables and its GO SUB stack mean the same to both. The PC and the rest of the
//! stack do not, so they are dropped, and the firmware is entered at a statement or in its editor.
//! That is done only where it changes no result.

mod statement;

use super::{FLAGS, FLAGX, IN_INPUT, NSPPC, PPC, RAMTOP, RUNNING, SUBPPC, Spectrum};
use crate::firmware_family::{FirmwareFamily, SnapshotImport};
use crate::paging::{BANKM, BASIC_OF_128};
use basic::Language;
use machine::{Machine, RomPage};
use media::snapshot::Hardware;
use statement::Statement;
use std::ops::Range;
use z80::State;

/// The places that our interrupt routine shares with the originals', and the bytes that it has stacked
/// there: its start, and before and after its call of the keyboard.
const IN_INTERRUPT: [(u16, u16); 3] = [(0x0038, 0), (0x004A, 8), (0x004D, 8)];
const SYSTEM_VARIABLES: u16 = 23610;
const DEFADD: u16 = 23563;
const NEWPPC: u16 = 23618;
const CHANS: u16 = 23631;
/// The high byte of T_ADDR. An original has 0 or a page of its ROM there, and ours has more.
const OWNER: u16 = 23669;
const ORIGINALS: Range<u8> = 0..0x20;
const OURS: u8 = 0xFF;
const NO_JUMP: u8 = 0x80;
/// The start, the interrupt and NMI, and the RET at which programs wait for one.
const SHARED_ADDRESSES: [u16; 4] = [0x0000, 0x0038, 0x0052, 0x0066];
/// What an original keeps on the stack while `USR` runs.
const IN_USR: u16 = 0x10ED;
/// Where Boriel's compiler starts the snapshots that it makes: at a Spectrum's jump to the line in HL.
const LINE_NEW: u16 = 0x1B9E;
const DEEPEST_STACK: u16 = 256;
/// The editor's within that of `INPUT`, within BASIC's own.
const MOST_HANDLERS: usize = 3;
/// The output routines of channels K, S and P, from CHANS.
const OUTPUTS: [u16; 3] = [0, 5, 15];

// What 128 BASIC keeps in the printer buffer.
const PAGING_CODE: Range<u16> = 0x5B00..0x5B58;
const SPARE_STACK: Range<u16> = 0x5B8A..0x5C00;
/// Where 48 BASIC has no code, and a +2A has the way to its printer.
const SPARE_ROM: Range<u16> = 0x386E..0x3D00;
const WORK_BANK: u8 = 7;
const BASIC_PAGING: u8 = 0x10;

/// Addresses in a ROM, which are the same in ours.
pub struct Entries {
    /// Goes on at NEWPPC and NSPPC.
    pub resume: u16,
    pub edit: u16,
    /// Where the editor returns with a line. An empty one lists the program.
    pub entered: u16,
    pub output: u16,
    /// The return addresses of a statement, in each BASIC that the model has.
    pub statement_ends: &'static [u16],
}

impl Spectrum {
    pub(super) fn import_from_original(&self, machine: &mut Box<dyn Machine>) -> SnapshotImport {
        let (mut pc, mut sp) = (machine.cpu().pc, machine.cpu().sp);
        if let Some(&(_, stacked)) = IN_INTERRUPT.iter().find(|&&(address, _)| address == pc) {
            (pc, sp) = (machine.peek_word(sp.wrapping_add(stacked)), sp.wrapping_add(stacked + 2));
        }
        let is_paging = self.profile.language == Language::Spectrum128 && PAGING_CODE.contains(&pc);
        let in_rom = pc < self.profile.ram_start && machine.rom_page() != RomPage::Cartridge || is_paging;
        let is_originals = ORIGINALS.contains(&machine.peek(OWNER));
        let mut entered = machine.clone();
        if in_rom && is_originals && self.enter_basic(entered.as_mut(), sp).is_some() {
            *machine = entered;
            return SnapshotImport::Exact;
        }
        // The BASIC of the 128K calls PAUSE through code of its own.
        let is_in_128_basic =
            self.is_paged_handler(machine.peek_word(machine.peek_word(self.profile.err_sp)));
        let is_pausing = self.profile.pause_wait.is_some_and(|pause| (pause..=pause + 1).contains(&pc));
        let is_shared = if is_pausing { !is_in_128_basic } else { SHARED_ADDRESSES.contains(&pc) };
        if in_rom && !is_shared {
            return SnapshotImport::Impossible("the snapshot was taken while an original ROM was running");
        }
        let position = machine.peek_word(self.profile.ch_add);
        match Statement::current(self, machine.as_ref()).filter(|statement| statement.contains(position)) {
            Some(statement) if !in_rom && is_originals && !statement.can_repeat_up_to_usr(position) => {
                SnapshotImport::UntilBasic
            }
            _ => SnapshotImport::Exact,
        }
    }

    /// A 48K's snapshot may have been taken on a 128K, in that machine's BASIC.
    fn is_paged_handler(&self, address: u16) -> bool {
        address == self.profile.paged_basic.as_ref().unwrap_or(&BASIC_OF_128).handler
    }

    /// Leaves the machine half changed if it gives `None`.
    fn enter_basic(&self, machine: &mut dyn Machine, mut sp: u16) -> Option<()> {
        let paging =
            (self.profile.language == Language::Spectrum128).then(|| leave_128_basic(machine)).flatten();
        if SPARE_STACK.contains(&sp) && paging.is_some_and(|paging| paging & 7 == WORK_BANK) {
            let basic = self.profile.paged_basic.as_ref()?;
            sp = machine.peek_word(basic.old_sp);
            let ramtop = machine.peek_word(RAMTOP);
            if sp.wrapping_add(basic.stacked_by_editor).wrapping_sub(1) == ramtop {
                self.shorten_edit_line(machine, &[]);
                machine.poke_all(ramtop.checked_sub(1)?, &[0, 0x3E]);
                self.enter(machine, self.entries.entered, ramtop.checked_sub(3)?);
                return Some(());
            }
        }

        let report = self.profile.report?;
        let outer = |&at: &u16| Some(machine.peek_word(at.checked_add(2)?));
        let base = std::iter::successors(Some(machine.peek_word(self.profile.err_sp)), outer)
            .take(MOST_HANDLERS)
            .find(|&at| {
                let handler = machine.peek_word(at);
                [report, self.entries.entered].contains(&handler) || self.is_paged_handler(handler)
            })?;
        let mut stack = (sp..base).step_by(2).map(|at| machine.peek_word(at));
        if base.checked_sub(sp)? > DEEPEST_STACK || stack.any(|word| word == IN_USR) {
            return None;
        }
        let handler = machine.peek_word(base);
        if handler == self.entries.entered {
            self.enter(machine, self.entries.edit, base);
            return Some(());
        }
        let is_at_jump =
            (machine.cpu().pc, sp, machine.cpu().hl()) == (LINE_NEW, base, machine.peek_word(NEWPPC));
        if is_at_jump && self.profile.language != Language::Ts2068 && machine.peek(NSPPC) < NO_JUMP {
            self.enter(machine, self.entries.resume, base);
            return Some(());
        }
        let is_inside =
            sp < base && self.entries.statement_ends.contains(&machine.peek_word(base.wrapping_sub(2)));
        let statement =
            Statement::current(self, machine).filter(|_| is_inside && machine.peek(NSPPC) >= NO_JUMP)?;
        let can_start_again = if machine.peek(FLAGX) & IN_INPUT != 0 {
            statement.is_single_input() && self.edit_line(machine).codes.iter().all(|&code| code == b'"')
        } else {
            statement.only_decides() && statement.contains(machine.peek_word(self.profile.ch_add))
        };
        machine.poke_word(NEWPPC, machine.peek_word(PPC));
        machine.poke(NSPPC, machine.peek(SUBPPC));
        can_start_again.then(|| self.enter(machine, self.entries.resume, base))
    }

    /// Undoes what an unfinished statement may have left, and jumps with only the handler stacked.
    fn enter(&self, machine: &mut dyn Machine, entry: u16, base: u16) {
        let awaits_operand = self.entries.output..self.entries.output + 0x100;
        for at in OUTPUTS.map(|offset| machine.peek_word(CHANS).wrapping_add(offset)) {
            let routine = machine.peek_word(at);
            if awaits_operand.contains(&routine)
                || PAGING_CODE.contains(&routine)
                || SPARE_ROM.contains(&routine) && self.profile.paged_basic.is_some()
            {
                machine.poke_word(at, self.entries.output);
            }
        }
        machine.poke(OWNER, OURS);
        machine.poke(FLAGS, machine.peek(FLAGS) | RUNNING);
        machine.poke(FLAGX, machine.peek(FLAGX) & !IN_INPUT);
        machine.poke_word(DEFADD, 0);
        machine.poke_word(self.profile.err_sp, base);
        machine.poke_word(base, self.profile.report.unwrap_or_default());
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.sp, cpu.iff1, cpu.iff2, cpu.state) = (entry, base, true, true, State::Running);
        cpu.set_iy(SYSTEM_VARIABLES);
    }
}

/// Pages in what BASIC sees, if 128 BASIC is in charge of the paging. Returns what was paged.
fn leave_128_basic(machine: &mut dyn Machine) -> Option<u8> {
    let Hardware::Spectrum(mut state) = machine.save() else { return None };
    let paging = state.paging.banks;
    // Its ROMs call each other by setting the port first and BANKM after, or the other way round.
    if (paging ^ machine.peek(BANKM)) & !BASIC_PAGING != 0 {
        return None;
    }
    let bank = if paging & 7 == WORK_BANK { 0 } else { paging & 7 };
    state.paging.banks = paging & !7 | BASIC_PAGING | bank;
    let paged = state.paging.banks;
    machine.restore(&Hardware::Spectrum(state));
    machine.poke(BANKM, paged);
    Some(paging)
}

#[cfg(test)]
mod tests;
