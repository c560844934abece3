//! The block instructions. A repeating one does one iteration, then moves PC back to its own start.
//!
//! The byte after ED is `xxyyyzzz`, with x = 2. z is the operation: LD, CP, IN or OUT. y is `ppq`,
//! where p is 2 for a single step or 3 to repeat, and q is 0 to increment or 1 to decrement.

use super::alu::{
    BIT3, BIT5, CARRY, HALF, PARITY, SIGN, SUBTRACT, UNDOCUMENTED, ZERO, flag, logic_flags, result_flags,
    subtract,
};
use super::tiers::SHORT_COPY;
use super::{Bus, Core};

/// Flag bits 3 and 5 after LDI and CPI come from bits 3 and 1 of a sum inside the ALU.
#[inline(always)]
fn undocumented_flags(sum: u8) -> u8 {
    sum & BIT3 | sum << 4 & BIT5
}

impl Core<'_> {
    /// One iteration. `kind` is the opcode's z, and `step` is added to the pointers.
    #[inline(always)]
    pub(super) fn execute_block(&mut self, bus: &mut impl Bus, kind: u8, step: i16, repeats: bool) {
        let address = self.hl();
        self.set_hl(address.wrapping_add_signed(step));
        match kind {
            // LDI / LDD / LDIR / LDDR
            0 => self.block_load(bus, address, step, repeats),
            // CPI / CPD / CPIR / CPDR
            1 => self.block_compare(bus, address, step, repeats),
            // INI / IND / INIR / INDR
            2 => self.block_input(bus, address, step, repeats),
            // OUTI / OUTD / OTIR / OTDR
            _ => self.block_output(bus, address, step, repeats),
        }
    }

    #[inline(always)]
    fn block_load(&mut self, bus: &mut impl Bus, source: u16, step: i16, repeats: bool) {
        let value = bus.read(source);
        let target = self.de();
        bus.write(target, value);
        bus.idle(target, 2);
        self.set_de(target.wrapping_add_signed(step));
        let more = self.decrement_bc();
        let kept = self.f & (SIGN | ZERO | CARRY);
        self.set_flags(kept | flag(PARITY, more) | undocumented_flags(value.wrapping_add(self.a)));
        if repeats && more {
            self.repeat(bus, target);
            if self.bc() < SHORT_COPY {
                return;
            }
            // The round that follows these sets the flags.
            let rounds = bus.copy_rounds(self.pc, self.hl(), self.de(), step, self.bc() - 1);
            let moved = |pointer: u16| pointer.wrapping_add(rounds.wrapping_mul(step as u16));
            let (hl, de, bc) = (moved(self.hl()), moved(self.de()), self.bc() - rounds);
            self.set_hl(hl);
            self.set_de(de);
            self.set_bc(bc);
            self.advance_r((rounds << 1) as u8);
        }
    }

    #[inline(always)]
    fn block_compare(&mut self, bus: &mut impl Bus, address: u16, step: i16, repeats: bool) {
        let (difference, flags) = subtract(self.a, bus.read(address), 0);
        bus.idle(address, 5);
        self.memptr = self.memptr.wrapping_add_signed(step);
        let more = self.decrement_bc();
        let undocumented_flags = undocumented_flags(difference.wrapping_sub(u8::from(flags & HALF != 0)));
        let compared = flags & (SIGN | ZERO | HALF | SUBTRACT);
        self.set_flags(compared | self.f & CARRY | flag(PARITY, more) | undocumented_flags);
        if repeats && more && difference != 0 {
            self.repeat(bus, address);
        }
    }

    #[inline(always)]
    fn block_input(&mut self, bus: &mut impl Bus, address: u16, step: i16, repeats: bool) {
        self.idle_on_refresh(bus, 1);
        let value = bus.input(self.bc());
        bus.write(address, value);
        self.memptr = self.bc().wrapping_add_signed(step);
        self.b = self.b.wrapping_sub(1);
        self.set_block_io_flags(value, self.memptr as u8);
        if repeats && self.b != 0 {
            self.repeat_block_io(bus, address);
        }
    }

    #[inline(always)]
    fn block_output(&mut self, bus: &mut impl Bus, address: u16, step: i16, repeats: bool) {
        self.idle_on_refresh(bus, 1);
        let value = bus.read(address);
        self.b = self.b.wrapping_sub(1);
        bus.output(self.bc(), value);
        self.memptr = self.bc().wrapping_add_signed(step);
        self.set_block_io_flags(value, self.l);
        if repeats && self.b != 0 {
            self.repeat_block_io(bus, self.bc());
        }
    }

    /// Decrements BC. True unless it is now zero.
    #[inline(always)]
    fn decrement_bc(&mut self) -> bool {
        let left = self.bc().wrapping_sub(1);
        self.set_bc(left);
        left != 0
    }

    #[inline(always)]
    fn set_block_io_flags(&mut self, value: u8, addend: u8) {
        let (sum, carry) = value.overflowing_add(addend);
        let parity = logic_flags(sum & 7 ^ self.b) & PARITY;
        self.set_flags(result_flags(self.b) | flag(HALF | CARRY, carry) | parity | value >> 6 & SUBTRACT);
    }

    #[inline(always)]
    fn repeat(&mut self, bus: &mut impl Bus, address: u16) {
        bus.idle(address, 5);
        self.pc = self.pc.wrapping_sub(2);
        self.memptr = self.pc.wrapping_add(1);
        self.f = self.f & !UNDOCUMENTED | (self.pc >> 8) as u8 & UNDOCUMENTED;
    }

    /// When an IN or OUT block instruction repeats, the ALU works on B once more, which changes H and P/V.
    #[inline(always)]
    fn repeat_block_io(&mut self, bus: &mut impl Bus, address: u16) {
        self.repeat(bus, address);
        let counted = match (self.f & CARRY != 0, self.f & SUBTRACT != 0) {
            (false, _) => self.b,
            (true, false) => self.b.wrapping_add(1),
            (true, true) => self.b.wrapping_sub(1),
        };
        let odd = !logic_flags(counted & 7) & PARITY;
        self.f = (self.f & !HALF | (counted ^ self.b) & HALF) ^ odd;
    }
}
