//! Entering the interpreter of a Spectrum or a TS2068 from outside the program.

use super::{
    E_LINE, FLAGS, FLAGX, IN_INPUT, K_CUR, NSPPC, PPC, RAMTOP, RUNNING, STKBOT, STKEND, SUBPPC, Spectrum,
    WORKSP,
};
use crate::firmware_family::DIRECT_COMMAND;
use crate::injection::{IN_128_MODE, Interpreter, is_in_128_basic};
use crate::paging;
use crate::report::NO_ERROR;
use machine::Machine;
use std::ops::Range;
use z80::State;

const DEFADD: u16 = 23563;
const ERR_NR: u16 = 23610;
const ERR_SP: u16 = 23613;
const NEWPPC: u16 = 23618;
const DEST: u16 = 23629;
const CURCHL: u16 = 23633;
const NXTLIN: u16 = 23637;
const CH_ADD: u16 = 23645;
const X_PTR: u16 = 23647;
const MEM: u16 = 23656;
const FLAGS2: u16 = 23658;
const OLDPPC: u16 = 23662;
const SEED: u16 = 23670;
const FRAMES: u16 = 23672;
const ATTR_T: u16 = 23695;
const P_FLAG: u16 = 23697;
const MEMBOT: u16 = 23698;

const ENTER: u8 = 0x0D;
const END_OF_LINE: u8 = 0x80;
const NO_JUMP: u8 = 0xFF;
const GOSUB_END_MARK: u16 = 0x3E00;
/// What BASIC keeps free between its memory and the stack.
const HEADROOM: u16 = 80;
/// The editor and `INPUT` each stack a handler, with the old ERR_SP this near above it.
const HANDLER_REACH: u16 = 200;
/// The loop in which `PAUSE` waits, from its `HALT` on.
const PAUSE_LOOP: u16 = 0x12;

static CONTEXT: [(Range<u16>, u8); 12] = [
    (DEFADD..DEFADD + 2, 0xFF),
    (ERR_NR..ERR_SP + 4, 0xFF),
    (NEWPPC..SUBPPC + 1, 0xFF),
    (DEST..DEST + 2, 0xFF),
    (CURCHL..CURCHL + 2, 0xFF),
    (NXTLIN..NXTLIN + 2, 0xFF),
    (E_LINE..FLAGS2, 0xFF),
    // Whether channel K is in use. CAPS LOCK is the program's.
    (FLAGS2..FLAGS2 + 1, 0x10),
    (OLDPPC..SEED, 0xFF),
    // The temporary colours.
    (ATTR_T..P_FLAG, 0xFF),
    (P_FLAG..P_FLAG + 1, 0x55),
    (MEMBOT..MEMBOT + 30, 0xFF),
];

impl Spectrum {
    /// `slot` is the place on the stack of the error handler's address.
    fn enter_with_handler_at(&self, machine: &mut dyn Machine, entry: u16, slot: u16) {
        machine.poke(ERR_NR, NO_ERROR);
        machine.poke(FLAGS, machine.peek(FLAGS) | RUNNING);
        machine.poke(FLAGX, machine.peek(FLAGX) & !IN_INPUT);
        for (address, word) in [(DEFADD, 0), (MEM, MEMBOT), (ERR_SP, slot), (X_PTR, 0)] {
            machine.poke_word(address, word);
        }
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.sp, cpu.state, cpu.iff1, cpu.iff2) = (entry, slot, State::Running, false, false);
        cpu.set_iy(ERR_NR);
    }

    /// Jumps to NEWPPC and NSPPC in the BASIC that is in charge. Returns that BASIC's error handler.
    fn jump(&self, machine: &mut dyn Machine, line: u16, statement: u8, slot: u16) -> u16 {
        machine.poke_word(NEWPPC, line);
        machine.poke(NSPPC, statement);
        let (entry, handler) = match &self.profile.paged_basic {
            Some(basic) if is_in_128_basic(machine) => {
                let own_rom = (basic.own_rom)(machine.paging());
                paging::set_with_copies(machine, own_rom);
                if basic.swaps_stacks && machine.peek_word(basic.old_sp) > paging::EDITOR_STACK_TOP {
                    machine.poke_word(basic.old_sp, paging::EDITOR_STACK_TOP);
                }
                (basic.statement_end, basic.handler)
            }
            _ => (self.entries.resume, self.profile.report.unwrap_or_default()),
        };
        self.enter_with_handler_at(machine, entry, slot);
        let cpu = machine.cpu_mut();
        (cpu.iff1, cpu.iff2) = (true, true);
        handler
    }
}

impl Interpreter for Spectrum {
    fn context(&self) -> &'static [(Range<u16>, u8)] {
        &CONTEXT
    }

    fn pointers(&self) -> &'static [u16] {
        &[DEST, NXTLIN, E_LINE, K_CUR, CH_ADD, X_PTR, WORKSP, STKBOT, STKEND, MEM]
    }

    fn seed_and_frames(&self) -> (u16, u16) {
        (SEED, FRAMES)
    }

    /// A TS2068 has its stack below the program.
    fn memory_limit(&self, machine: &dyn Machine, stack: u16) -> u16 {
        let top =
            if stack > machine.peek_word(self.profile.vars) { stack } else { machine.peek_word(RAMTOP) };
        top.saturating_sub(HEADROOM)
    }

    fn is_pausing(&self, machine: &dyn Machine) -> bool {
        self.profile.pause_wait.is_some_and(|start| machine.cpu().pc.wrapping_sub(start) < PAUSE_LOOP)
    }

    fn clear_workspace(&self, machine: &mut dyn Machine, address: u16) {
        machine.poke_all(address, &[ENTER, END_OF_LINE]);
        for (pointer, offset) in [(E_LINE, 0), (K_CUR, 0), (WORKSP, 2), (STKBOT, 2), (STKEND, 2)] {
            machine.poke_word(pointer, address + offset);
        }
    }

    fn as_runnable(&self, statement: &[u8]) -> Vec<u8> {
        [b":", statement, &[ENTER]].concat()
    }

    fn enter_statement(&self, machine: &mut dyn Machine, bytes: u16, stack: u16) -> u16 {
        let end = self.entries.statement_ends[0];
        // The original 128K's second ROM would otherwise hand the statement to its first.
        machine.poke(FLAGS, machine.peek(FLAGS) & !IN_128_MODE);
        machine.poke_word(CH_ADD, bytes);
        machine.poke(NSPPC, NO_JUMP);
        machine.poke(SUBPPC, 0);
        machine.poke_word(stack - 2, end);
        self.enter_with_handler_at(machine, self.entries.resume, stack - 2);
        end
    }

    fn enter_subroutine(&self, machine: &mut dyn Machine, line: u16, stack: u16) {
        let handler = self.jump(machine, line, 0, stack - 7);
        let entry =
            [&handler.to_le_bytes()[..], &DIRECT_COMMAND.to_le_bytes(), &[2], &GOSUB_END_MARK.to_le_bytes()];
        machine.poke_all(stack - 7, &entry.concat());
    }

    fn restart_statement(&self, machine: &mut dyn Machine) {
        let mut slot = machine.peek_word(ERR_SP);
        while let outer = machine.peek_word(slot.wrapping_add(2))
            && (1..HANDLER_REACH).contains(&outer.wrapping_sub(slot))
        {
            slot = outer;
        }
        let (line, statement) = (machine.peek_word(PPC), machine.peek(SUBPPC));
        self.jump(machine, line, statement, slot);
    }
}
