//! Skipping the rounds of a loop that only counts down.
//!
//! Each method is called just after the loop's jump, and `end` is the address after that jump. The last round, and the
//! last before the run ends, are always run, so only the counter and R need changing here.

use super::decode::{MEMORY, fields};
use super::{Bus, Core, Index, TierBus};

/// A jump that is taken.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    length: u16,
    t_states: u8,
}

pub(super) const RELATIVE: Jump = Jump { length: 2, t_states: 12 };
pub(super) const ABSOLUTE: Jump = Jump { length: 3, t_states: 10 };
const DJNZ: Jump = Jump { length: 2, t_states: 13 };

/// With fewer to go, it is quicker to run them.
const FEWEST_ROUNDS: u8 = 4;
const DJNZ_OPCODE: u8 = 0x10;
const JR_NZ_OPCODE: u8 = 0x20;
const LD_A: u8 = 0x78;
const OR: u8 = 0xB0;

impl Core<'_> {
    /// A quick test of a `DJNZ`, `JR NZ` or `JP NZ` in plain memory, whose opcode has just been fetched.
    #[inline(always)]
    pub(super) fn may_be_delay_loop(&self, bus: &impl TierBus, opcode: u8) -> bool {
        let byte = |offset: i16| bus.peek_code(self.pc.wrapping_add_signed(offset));
        let before = match opcode {
            DJNZ_OPCODE => return byte(0) as i8 == -2 && self.b > FEWEST_ROUNDS,
            _ if !self.condition(0) => return false,
            JR_NZ_OPCODE => (-2i16).wrapping_sub((byte(0) as i8).into()),
            _ => self.pc.wrapping_sub(1).wrapping_sub(u16::from_le_bytes([byte(0), byte(1)])) as i16,
        };
        before == 1 && byte(-2) & 0xC7 == 0x05
            || before == 3 && byte(-4) & 0xCF == 0x0B && byte(-2) & 0xF8 == OR
    }

    /// `DJNZ $`
    #[inline(always)]
    pub(super) fn skip_djnz_loop(&mut self, bus: &mut impl Bus, end: u16) {
        if end.wrapping_sub(self.pc) == DJNZ.length {
            let rounds =
                bus.skip_rounds(self.pc, DJNZ.length, DJNZ.t_states, self.b.wrapping_sub(1).into()) as u8;
            self.b = self.b.wrapping_sub(rounds);
            self.advance_r(rounds);
        }
    }

    /// `DEC r`, or `DEC rr` with `LD A` and `OR` of its halves; and then a jump back if the result is not zero.
    #[inline(always)]
    pub(super) fn skip_counting_loop(&mut self, bus: &mut impl Bus, end: u16, jump: Jump) {
        let (start, length) = (self.pc, end.wrapping_sub(self.pc));
        if length != jump.length + 1 && length != jump.length + 3 {
            return;
        }
        std::hint::cold_path();
        let byte = |offset: u16| bus.peek_loop(start.wrapping_add(offset));
        let Some(first) = byte(0) else { return };
        match (length - jump.length, fields(first)) {
            (1, (0, register, 5)) if register != MEMORY => {
                let count = *self.register(register, Index::Hl);
                let rounds =
                    bus.skip_rounds(start, length, 4 + jump.t_states, count.wrapping_sub(1).into()) as u8;
                *self.register(register, Index::Hl) = count.wrapping_sub(rounds);
                self.advance_r(rounds << 1);
            }
            (3, (0, low @ (1 | 3 | 5), 3)) => {
                let tests = |one: u8, other: u8| byte(1) == Some(LD_A | one) && byte(2) == Some(OR | other);
                if tests(low - 1, low) || tests(low, low - 1) {
                    let count = self.pair(low >> 1, Index::Hl);
                    let rounds = bus.skip_rounds(start, length, 14 + jump.t_states, count.wrapping_sub(1));
                    self.set_pair(low >> 1, Index::Hl, count.wrapping_sub(rounds));
                    self.advance_r((rounds << 2) as u8);
                }
            }
            _ => {}
        }
    }
}
