//! Entering the interpreter of a ZX81 from outside the program.

use super::{
    AFTER_LOAD, CDFLAG, E_LINE, ERR_NR, ERR_SP, FLAGS, FRAMES, GOSUB_END_MARK, NEWLINE, NEXT_LINE, PPC,
    PROFILE, PROGRAM, RAMTOP, STKBOT, STKEND, Zx81,
};
use crate::firmware_family::FirmwareFamily;
use crate::injection::Interpreter;
use crate::monitor::FLAGX_INPUT;
use crate::report::NO_ERROR;
use machine::Machine;
use std::ops::Range;
use z80::State;

const DEST: u16 = 0x4012;
const CH_ADD: u16 = 0x4016;
const X_PTR: u16 = 0x4018;
const MEM: u16 = 0x401F;
const NXTLIN: u16 = 0x4029;
const FLAGX: u16 = 0x402D;
const T_ADDR: u16 = 0x4030;
const SEED: u16 = 0x4032;
const MEMBOT: u16 = 0x405D;

const RUNNING: u8 = 0x80;
/// Bit 7 of CDFLAG: the picture is made while the program runs.
const IS_SLOW: u8 = 0x80;
/// What BASIC keeps free between its memory and the stack.
const HEADROOM: u16 = 40;

static CONTEXT: [(Range<u16>, u8); 6] = [
    (ERR_NR..RAMTOP, 0xFF),
    (PPC..PPC + 2, 0xFF),
    (DEST..MEM + 2, 0xFF),
    (NXTLIN..SEED, 0xFF),
    (CDFLAG..CDFLAG + 1, 0xFF),
    (MEMBOT..MEMBOT + 30, 0xFF),
];

/// Runs the line at `address`. `slot` is the place on the stack of the address at which each line ends.
fn enter(machine: &mut dyn Machine, address: u16, slot: u16) {
    machine.switch_nmi(false);
    for (variable, word) in [(slot, NEXT_LINE), (ERR_SP, slot), (NXTLIN, address), (MEM, MEMBOT), (X_PTR, 0)]
    {
        machine.poke_word(variable, word);
    }
    machine.poke(ERR_NR, NO_ERROR);
    machine.poke(FLAGS, machine.peek(FLAGS) | RUNNING);
    machine.poke(FLAGX, machine.peek(FLAGX) & !FLAGX_INPUT);
    machine.poke(CDFLAG, machine.peek(CDFLAG) & !IS_SLOW);
    // From there the firmware starts the picture if the mode is SLOW, and returns through the slot.
    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.sp, cpu.state, cpu.iff1, cpu.iff2) = (AFTER_LOAD, slot, State::Running, false, false);
    cpu.set_iy(ERR_NR);
}

/// The first line whose number is at least this, or the program's end.
fn address_of(machine: &dyn Machine, number: u16) -> u16 {
    let (mut address, end) = (PROGRAM, Zx81.program_area(machine).end);
    while address < end && machine.peek_word(address).swap_bytes() < number {
        address = address.saturating_add(4).saturating_add(machine.peek_word(address + 2));
    }
    address.min(end)
}

impl Interpreter for Zx81 {
    fn context(&self) -> &'static [(Range<u16>, u8)] {
        &CONTEXT
    }

    fn pointers(&self) -> &'static [u16] {
        &[DEST, E_LINE, CH_ADD, X_PTR, STKBOT, STKEND, MEM]
    }

    fn seed_and_frames(&self) -> (u16, u16) {
        (SEED, FRAMES)
    }

    fn memory_limit(&self, _machine: &dyn Machine, stack: u16) -> u16 {
        stack.saturating_sub(HEADROOM)
    }

    /// Outside SLOW there is a picture only while the firmware waits.
    fn is_pausing(&self, machine: &dyn Machine) -> bool {
        let is_making_picture = machine.cpu().iff1
            || PROFILE.scan.contains(&machine.cpu().pc) && {
                PROFILE.key_service.contains(&machine.peek_word(machine.cpu().sp))
            };
        machine.peek(CDFLAG) & IS_SLOW == 0 && is_making_picture
    }

    fn is_in_display(&self, machine: &dyn Machine) -> bool {
        let cpu = machine.cpu();
        let is_in_driver = (0x38..0x66).contains(&cpu.pc)
            || (PROFILE.key_service.start..PROFILE.scan.start).contains(&cpu.pc);
        let may_show = cpu.iff1 || is_in_driver || machine.peek(CDFLAG) & IS_SLOW != 0;
        may_show && !machine.nmi_is_on() && !PROFILE.scan.contains(&cpu.pc)
    }

    fn clear_workspace(&self, machine: &mut dyn Machine, address: u16) {
        [E_LINE, STKBOT, STKEND].into_iter().for_each(|pointer| machine.poke_word(pointer, address));
    }

    /// Line 0. What follows it, the end of the variables, reads as the end of the program.
    fn as_runnable(&self, statement: &[u8]) -> Vec<u8> {
        [&[0, 0][..], &(statement.len() as u16 + 1).to_le_bytes(), statement, &[NEWLINE]].concat()
    }

    fn enter_statement(&self, machine: &mut dyn Machine, bytes: u16, stack: u16) -> u16 {
        enter(machine, bytes, stack - 2);
        let cpu = machine.cpu_mut();
        (cpu.pc, cpu.sp) = (NEXT_LINE, stack);
        NEXT_LINE
    }

    /// The entry on the GO SUB stack is for line 0, so that `RETURN` always finds a line to start.
    fn enter_subroutine(&self, machine: &mut dyn Machine, line: u16, stack: u16) {
        machine.poke_word(stack - 2, GOSUB_END_MARK);
        machine.poke_word(stack - 4, 0);
        let address = address_of(machine, line);
        enter(machine, address, stack - 6);
    }

    /// An original keeps it in T_ADDR, and our firmware on the stack.
    fn position_before_input(&self, machine: &dyn Machine) -> Option<(usize, usize)> {
        [T_ADDR, machine.peek_word(ERR_SP).wrapping_sub(4)].into_iter().find_map(|address| {
            let [column @ 1..=33, row @ 2..=24] = machine.peek_word(address).to_le_bytes() else {
                return None;
            };
            Some((usize::from(24 - row), usize::from(33 - column)))
        })
    }

    fn restart_statement(&self, machine: &mut dyn Machine) {
        let (address, slot) = (address_of(machine, machine.peek_word(PPC)), machine.peek_word(ERR_SP));
        enter(machine, address, slot);
    }
}
