//! Running over a call or a loop, or out of a routine, by following the stack.
//!
//! A return address alone would not do: a routine may recurse, or return past data that follows its call.

use super::Executed;
use machine::Machine;
use std::ops::Range;
use z80::State;

const DJNZ: u8 = 0x10;
const EXTENDED: u8 = 0xED;

/// Where a run is to pause, with [`crate::Pause::Address`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// After the next instruction, with all that it calls, all its repeats, and any interrupts.
    Over,
    /// After the present routine has returned.
    Out,
}

/// A call or an interrupt that has not returned.
#[derive(Clone, Copy)]
struct Call {
    /// Where its return address is on the stack.
    slot: u16,
    returns_to: u16,
}

#[derive(Clone)]
pub struct Stepper {
    goal: Goal,
    /// PC and SP at the start.
    start: u16,
    base: u16,
    /// For `Over`, the outermost call since the start. For `Out`, all of them, the latest last.
    calls: Vec<Call>,
    /// The instruction has run, or the routine has returned.
    is_done: bool,
    /// The addresses of the loop that the instruction closes.
    body: Range<u16>,
}

/// Whether `address` is further up the stack than `other`. A stack may start from address 0.
fn is_above(address: u16, other: u16) -> bool {
    address.wrapping_sub(other).cast_signed() > 0
}

impl Executed {
    fn has_called(&self, sp: u16) -> bool {
        let is_call = matches!(self.opcode[0], 0xCD) || matches!(self.opcode[0] & 0xC7, 0xC4 | 0xC7);
        self.was_interrupt || is_call && sp == self.before.sp.wrapping_sub(2)
    }

    fn has_returned(&self, sp: u16) -> bool {
        let [first, second] = self.opcode;
        let is_return = first == 0xC9 || first & 0xC7 == 0xC0 || first == EXTENDED && second & 0xC7 == 0x45;
        is_return && sp == self.before.sp.wrapping_add(2)
    }

    /// `JP (HL)`, `JP (IX)` or `JP (IY)`, by which a routine returns after popping its return address.
    fn has_jumped_indirectly(&self) -> bool {
        !self.was_interrupt && matches!(self.opcode, [0xE9, _] | [0xDD | 0xFD, 0xE9])
    }
}

impl Stepper {
    pub fn new(goal: Goal, machine: &dyn Machine) -> Self {
        let (pc, base) = (machine.cpu().pc, machine.cpu().sp);
        let after = pc.wrapping_add(2);
        let body = match [pc, pc.wrapping_add(1)].map(|address| machine.peek(address)) {
            [DJNZ, offset @ 0x80..=0xFF] => after.wrapping_add_signed(offset.cast_signed().into())..after,
            // LDIR, CPIR, INIR, OTIR and their like.
            [EXTENDED, second] if second & 0xF4 == 0xB0 => pc..after,
            _ => 0..0,
        };
        let is_done = goal == Goal::Over && machine.cpu().state == State::Halted;
        Self { goal, start: pc, base, calls: Vec::new(), is_done, body }
    }

    pub(super) fn follow(&mut self, step: &Executed, machine: &dyn Machine) {
        let sp = machine.cpu().sp;
        let call = step.has_called(sp).then(|| Call { slot: sp, returns_to: machine.peek_word(sp) });
        // A call of the next instruction only finds out where the code is.
        let call = call.filter(|call| step.was_interrupt || call.returns_to != machine.cpu().pc);
        match self.goal {
            Goal::Over if self.calls.is_empty() => {
                self.is_done |= !step.was_interrupt;
                self.calls.extend(call);
            }
            Goal::Over if step.has_returned(sp) || step.has_jumped_indirectly() => {
                self.calls.pop_if(|call| sp == call.slot.wrapping_add(2));
            }
            Goal::Over => {}
            Goal::Out if let Some(call) = call => {
                self.calls.retain(|earlier| is_above(earlier.slot, call.slot));
                self.calls.push(call);
            }
            Goal::Out if step.has_returned(sp) => {
                // A call whose slot is now free has returned in some other way.
                self.calls.retain(|call| !is_above(step.before.sp, call.slot));
                let is_inner = self.calls.pop_if(|call| call.slot == step.before.sp).is_some();
                self.is_done |= !is_inner && !is_above(self.base, step.before.sp);
            }
            Goal::Out => {}
        }
    }

    /// Whether the CPU is back at the instruction that is being stepped over, and not by recursion.
    pub fn is_repeating(&self, pc: u16) -> bool {
        self.goal == Goal::Over && self.calls.is_empty() && pc == self.start
    }

    /// True also at a `HALT` that nothing will end.
    pub fn has_arrived(&mut self, machine: &dyn Machine) -> bool {
        let cpu = machine.cpu();
        // This also sees a return that a tape trap has made.
        self.calls.pop_if(|call| cpu.pc == call.returns_to && is_above(cpu.sp, call.slot));
        match (cpu.state, self.goal) {
            (State::Halted, _) => !cpu.iff1 && !machine.nmi_is_on(),
            (State::Running, Goal::Out) => self.is_done,
            (State::Running, Goal::Over) => {
                self.is_done && self.calls.is_empty() && !self.body.contains(&cpu.pc)
            }
            (State::Prefixed(_), _) => false,
        }
    }
}
