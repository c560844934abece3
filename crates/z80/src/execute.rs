//! The unprefixed opcodes, and their DD and FD forms.
//!
//! An opcode's bits are `xxyyyzzz`, and the table matches on `(x, y, z)`. Where y names a register
//! pair, its bits are `ppq`: p is `y >> 1` and q is `y & 1`.
//!
//! | Operand | Field | Values, from 0 |
//! |---|---|---|
//! | r, r' | y or z | B, C, D, E, H, L, (HL), A |
//! | rr | p | BC, DE, HL, SP (AF for PUSH and POP) |
//! | cc | y | NZ, Z, NC, C, PO, PE, P, M |
//! | ALU operation | y | ADD, ADC, SUB, SBC, AND, XOR, OR, CP |
//!
//! n is an immediate byte, nn an immediate word, and d and e are signed displacements. After DD, HL
//! means IX, H and L mean its halves, and (HL) means (IX+d). FD does the same with IY.

use super::decode::{MEMORY, fields};
use super::delay_loops::{ABSOLUTE, RELATIVE};
use super::{Bus, Core, Index, Previous, State};

impl Core<'_> {
    /// Executes `opcode`, which has just been fetched, with `index` in place of HL.
    #[inline(always)]
    pub(super) fn execute(&mut self, bus: &mut impl Bus, opcode: u8, index: Index, previous: Previous) {
        match fields(opcode) {
            // NOP
            (0, 0, 0) => {}
            // EX AF,AF'
            (0, 1, 0) => self.exchange_af(),
            // DJNZ e
            (0, 2, 0) => {
                self.idle_on_refresh(bus, 1);
                self.b = self.b.wrapping_sub(1);
                let end = self.pc.wrapping_add(1);
                self.jump_relative(bus, self.b != 0);
                self.skip_djnz_loop(bus, end);
            }
            // JR e
            (0, 3, 0) => self.jump_relative(bus, true),
            // JR NZ,e
            (0, 4, 0) => {
                let end = self.pc.wrapping_add(1);
                self.jump_relative(bus, self.condition(0));
                self.skip_counting_loop(bus, end, RELATIVE);
            }
            // JR cc,e (Z, NC and C)
            (0, y, 0) => self.jump_relative(bus, self.condition(y - 4)),
            // LD rr,nn
            (0, y, 1) if y & 1 == 0 => {
                let value = self.operand_word(bus);
                self.set_pair(y >> 1, index, value);
            }
            // ADD HL,rr
            (0, y, 1) => {
                self.idle_on_refresh(bus, 7);
                let sum = self.add_words(self.indexed(index), self.pair(y >> 1, index));
                self.set_indexed(index, sum);
            }
            // LD (nn),HL
            (0, 4, 2) => self.store_word(bus, self.indexed(index)),
            // LD HL,(nn)
            (0, 5, 2) => {
                let value = self.load_word(bus);
                self.set_indexed(index, value);
            }
            // LD (BC),A / LD A,(BC) / LD (DE),A / LD A,(DE) / LD (nn),A / LD A,(nn)
            (0, y, 2) => self.load_or_store_a(bus, y),
            // INC rr / DEC rr
            (0, y, 3) => {
                self.idle_on_refresh(bus, 2);
                let step = if y & 1 == 0 { 1 } else { -1 };
                self.set_pair(y >> 1, index, self.pair(y >> 1, index).wrapping_add_signed(step));
            }
            // INC (HL) / DEC (HL)
            (0, MEMORY, z @ (4 | 5)) => {
                let address = self.address(bus, index);
                let value = bus.read(address);
                bus.idle(address, 1);
                bus.write(address, self.inc_or_dec(value, z == 5));
            }
            // INC r / DEC r
            (0, y, z @ (4 | 5)) => {
                let value = *self.register(y, index);
                *self.register(y, index) = self.inc_or_dec(value, z == 5);
            }
            // LD (HL),n
            (0, MEMORY, 6) => self.store_immediate(bus, index),
            // LD r,n
            (0, y, 6) => *self.register(y, index) = self.operand(bus),
            // RLCA / RRCA / RLA / RRA / DAA / CPL / SCF / CCF
            (0, y, _) => self.accumulator_operation(y, previous),

            // HALT
            (1, MEMORY, MEMORY) => {
                self.state = State::Halted;
                bus.end_run();
            }
            // LD (HL),r. With (IX+d), r is the real H or L, not a half of IX.
            (1, MEMORY, z) => {
                let address = self.address(bus, index);
                bus.write(address, *self.register(z, Index::Hl));
            }
            // LD r,(HL). Here too r is the real H or L.
            (1, y, MEMORY) => *self.register(y, Index::Hl) = self.read_register_or_memory(bus, MEMORY, index),
            // LD r,r'
            (1, y, z) => *self.register(y, index) = self.read_register_or_memory(bus, z, index),

            // ADD / ADC / SUB / SBC / AND / XOR / OR / CP, with r or (HL)
            (2, y, z) => {
                let value = self.read_register_or_memory(bus, z, index);
                self.alu_operation(y, value);
            }

            // RET cc
            (_, y, 0) => {
                self.idle_on_refresh(bus, 1);
                if self.condition(y) {
                    self.ret(bus);
                }
            }
            // RET
            (_, 1, 1) => self.ret(bus),
            // EXX
            (_, 3, 1) => self.exchange_pairs(),
            // JP (HL)
            (_, 5, 1) => self.go_to(bus, self.indexed(index)),
            // LD SP,HL
            (_, 7, 1) => {
                self.idle_on_refresh(bus, 2);
                self.sp = self.indexed(index);
            }
            // POP rr
            (_, y, 1) => match (y >> 1, self.pop(bus)) {
                (3, value) => self.set_af(value),
                (pair, value) => self.set_pair(pair, index, value),
            },
            // JP NZ,nn
            (_, 0, 2) => {
                let end = self.pc.wrapping_add(2);
                self.jump_absolute(bus, self.condition(0));
                self.skip_counting_loop(bus, end, ABSOLUTE);
            }
            // JP cc,nn
            (_, y, 2) => self.jump_absolute(bus, self.condition(y)),
            // JP nn
            (_, 0, 3) => self.jump_absolute(bus, true),
            // The CB prefix after DD or FD. A plain CB never comes here.
            (_, 1, 3) => self.execute_indexed_bits(bus, index),
            // OUT (n),A
            (_, 2, 3) => {
                let low = self.operand(bus);
                bus.output(u16::from_be_bytes([self.a, low]), self.a);
                self.memptr = u16::from_be_bytes([self.a, low.wrapping_add(1)]);
            }
            // IN A,(n)
            (_, 3, 3) => {
                let port = u16::from_be_bytes([self.a, self.operand(bus)]);
                self.a = bus.input(port);
                self.memptr = port.wrapping_add(1);
            }
            // EX (SP),HL
            (_, 4, 3) => self.exchange_with_stack(bus, index),
            // EX DE,HL, which DD and FD do not affect
            (_, 5, 3) => (self.d, self.e, self.h, self.l) = (self.h, self.l, self.d, self.e),
            // DI
            (_, 6, 3) => (self.iff1, self.iff2) = (false, false),
            // EI
            (_, _, 3) => {
                (self.iff1, self.iff2) = (true, true);
                self.previous = Previous::EnabledInterrupts;
                bus.end_run();
            }
            // CALL cc,nn
            (_, y, 4) => self.call_if(bus, self.condition(y)),
            // CALL nn
            (_, 1, 5) => self.call_if(bus, true),
            // A DD or FD prefix after another. The other prefixes never come here.
            (_, y @ (3 | 7), 5) => {
                self.state = State::Prefixed(if y == 3 { Index::Ix } else { Index::Iy });
                bus.end_run();
            }
            // PUSH rr
            (_, y, 5) => {
                self.idle_on_refresh(bus, 1);
                self.push(bus, if y == 6 { self.af() } else { self.pair(y >> 1, index) });
            }
            // ADD / ADC / SUB / SBC / AND / XOR / OR / CP, with n
            (_, y, 6) => {
                let value = self.operand(bus);
                self.alu_operation(y, value);
            }
            // RST y*8
            (_, y, _) => {
                self.idle_on_refresh(bus, 1);
                self.call(bus, u16::from(y) * 8);
            }
        }
    }

    /// Reads a displacement, and gives the address of `(IX+d)` or `(IY+d)`.
    #[inline(always)]
    pub(super) fn displaced(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        let displacement = self.operand(bus) as i8;
        self.memptr = self.indexed(index).wrapping_add_signed(displacement.into());
        self.memptr
    }

    /// The address of the memory operand.
    #[inline(always)]
    fn address(&mut self, bus: &mut impl Bus, index: Index) -> u16 {
        if index == Index::Hl {
            return self.hl();
        }
        let address = self.displaced(bus, index);
        self.idle_on_operand(bus, 5);
        address
    }

    #[inline(always)]
    fn read_register_or_memory(&mut self, bus: &mut impl Bus, register: u8, index: Index) -> u8 {
        if register == MEMORY {
            let address = self.address(bus, index);
            bus.read(address)
        } else {
            *self.register(register, index)
        }
    }

    /// `LD (HL),n`. The indexed form reads n while it adds the displacement.
    #[inline(always)]
    fn store_immediate(&mut self, bus: &mut impl Bus, index: Index) {
        let address = if index == Index::Hl { self.hl() } else { self.displaced(bus, index) };
        let value = self.operand(bus);
        if index != Index::Hl {
            self.idle_on_operand(bus, 2);
        }
        bus.write(address, value);
    }

    /// Stores A at (BC), (DE) or (nn), or loads it from there if `form` is odd.
    #[inline(always)]
    fn load_or_store_a(&mut self, bus: &mut impl Bus, form: u8) {
        let address = if form < 4 { self.pair(form >> 1, Index::Hl) } else { self.operand_word(bus) };
        let next = address.wrapping_add(1);
        if form & 1 == 0 {
            bus.write(address, self.a);
            self.memptr = u16::from_be_bytes([self.a, next as u8]);
        } else {
            self.a = bus.read(address);
            self.memptr = next;
        }
    }

    #[inline(always)]
    fn exchange_with_stack(&mut self, bus: &mut impl Bus, index: Index) {
        let value = self.pop(bus);
        bus.idle(self.sp.wrapping_sub(1), 1);
        self.push(bus, self.indexed(index));
        bus.idle(self.sp, 2);
        self.set_indexed(index, value);
        self.memptr = value;
    }

    #[inline(always)]
    fn jump_relative(&mut self, bus: &mut impl Bus, taken: bool) {
        let displacement = self.operand(bus) as i8;
        if taken {
            self.idle_on_operand(bus, 5);
            self.pc = self.pc.wrapping_add_signed(displacement.into());
            self.memptr = self.pc;
        }
    }

    #[inline(always)]
    fn jump_absolute(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.operand_word(bus);
        if taken {
            self.go_to(bus, self.memptr);
        }
    }

    #[inline(always)]
    fn call_if(&mut self, bus: &mut impl Bus, taken: bool) {
        self.memptr = self.operand_word(bus);
        if taken {
            self.idle_on_operand(bus, 1);
            self.call(bus, self.memptr);
        }
    }
}
