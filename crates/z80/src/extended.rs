//! The ED opcodes. Those that Zilog left undefined duplicate another opcode or do nothing.
//!
//! The byte after ED is `xxyyyzzz`, and the table matches on `(x, y, z)`. z selects the instruction and
//! y its operand. y is a register r (B, C, D, E, H, L, none, A), or else `ppq`, where p (`y >> 1`) is a
//! pair rr (BC, DE, HL, SP) and q (`y & 1`) selects one of two instructions.

use super::alu::{CARRY, PARITY, flag, logic_flags, result_flags, subtract};
use super::decode::{MEMORY, fields};
use super::{Bus, Core, Index, Previous};

impl Core<'_> {
    #[inline(always)]
    pub(super) fn execute_extended(&mut self, bus: &mut impl Bus, opcode: u8) {
        match fields(opcode) {
            // IN r,(C). y = 6 is IN F,(C), which only sets the flags.
            (1, y, 0) => {
                let value = bus.input(self.bc());
                self.memptr = self.bc().wrapping_add(1);
                self.set_flags(logic_flags(value) | self.f & CARRY);
                if y != MEMORY {
                    *self.register(y, Index::Hl) = value;
                }
            }
            // OUT (C),r. y = 6 is OUT (C),0.
            (1, y, 1) => {
                let value = if y == MEMORY { 0 } else { *self.register(y, Index::Hl) };
                bus.output(self.bc(), value);
                self.memptr = self.bc().wrapping_add(1);
            }
            // SBC HL,rr / ADC HL,rr
            (1, y, 2) => {
                self.idle_on_refresh(bus, 7);
                self.adc_or_sbc_hl(self.pair(y >> 1, Index::Hl), y & 1 == 0);
            }
            // LD (nn),rr
            (1, y, 3) if y & 1 == 0 => self.store_word(bus, self.pair(y >> 1, Index::Hl)),
            // LD rr,(nn)
            (1, y, 3) => {
                let value = self.load_word(bus);
                self.set_pair(y >> 1, Index::Hl, value);
            }
            // NEG
            (1, _, 4) => {
                let (negated, flags) = subtract(0, self.a, 0);
                self.a = negated;
                self.set_flags(flags);
            }
            // RETN / RETI. Both copy IFF2 to IFF1.
            (1, _, 5) => {
                self.iff1 = self.iff2;
                self.ret(bus);
                bus.end_run();
            }
            // IM 0 / IM 0 / IM 1 / IM 2
            (1, y, 6) => self.im = (y & 3).saturating_sub(1),
            // Loads to and from I and R, which take one extra T-state.
            (1, y @ 0..=3, 7) => {
                self.idle_on_refresh(bus, 1);
                match y {
                    // LD I,A
                    0 => {
                        self.i = self.a;
                        bus.end_run();
                    }
                    // LD R,A
                    1 => self.set_r(self.a),
                    // LD A,I
                    2 => self.load_a_from_i_or_r(self.i),
                    // LD A,R
                    _ => self.load_a_from_i_or_r(self.r()),
                }
            }
            // RRD / RLD
            (1, y @ (4 | 5), 7) => self.rotate_digits(bus, y == 5),
            // LDI / CPI / INI / OUTI, and their decrementing and repeating forms
            (2, y @ 4.., z @ 0..=3) => {
                self.execute_block(bus, z, if y & 1 == 0 { 1 } else { -1 }, y >= 6);
            }
            // NOP (undefined)
            _ => {}
        }
    }

    /// `LD A,I` or `LD A,R`
    #[inline(always)]
    fn load_a_from_i_or_r(&mut self, value: u8) {
        self.a = value;
        self.f = result_flags(value) | flag(PARITY, self.iff2) | self.f & CARRY;
        self.previous = Previous::ReadIff2;
    }

    /// RLD or RRD
    #[inline(always)]
    fn rotate_digits(&mut self, bus: &mut impl Bus, left: bool) {
        let address = self.hl();
        let value = bus.read(address);
        bus.idle(address, 4);
        let (stored, digit) = if left {
            (value << 4 | self.a & 0x0F, value >> 4)
        } else {
            (self.a << 4 | value >> 4, value & 0x0F)
        };
        bus.write(address, stored);
        self.a = self.a & 0xF0 | digit;
        self.memptr = address.wrapping_add(1);
        self.set_flags(logic_flags(self.a) | self.f & CARRY);
    }
}
