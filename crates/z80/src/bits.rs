//! The CB opcodes: rotates, shifts, BIT, RES and SET.
//!
//! The opcode's bits are `xxyyyzzz`. x selects the instruction, y is the kind of shift or the bit
//! number b, and z is the operand r: B, C, D, E, H, L, (HL), A. The indexed forms are `DD CB d opcode`
//! and `FD CB d opcode`.

use super::alu::{CARRY, HALF, UNDOCUMENTED, logic_flags};
use super::decode::{MEMORY, fields};
use super::{Bus, Core, Index};

impl Core<'_> {
    /// The DD CB and FD CB forms. All act on memory, and most also copy the result to a register.
    #[inline(always)]
    pub(super) fn execute_indexed_bits(&mut self, bus: &mut impl Bus, index: Index) {
        let address = self.displaced(bus, index);
        let opcode = self.operand(bus);
        self.idle_on_operand(bus, 2);
        let result = self.bit_operation_on_memory(bus, opcode, address);
        if let Some(result) = result.filter(|_| opcode & 7 != MEMORY) {
            *self.register(opcode & 7, Index::Hl) = result;
        }
    }

    #[inline(always)]
    pub(super) fn execute_bits(&mut self, bus: &mut impl Bus, opcode: u8) {
        if opcode & 7 == MEMORY {
            self.bit_operation_on_memory(bus, opcode, self.hl());
        } else {
            let value = *self.register(opcode & 7, Index::Hl);
            if let Some(result) = self.bit_operation(opcode, value, value) {
                *self.register(opcode & 7, Index::Hl) = result;
            }
        }
    }

    #[inline(always)]
    fn bit_operation_on_memory(&mut self, bus: &mut impl Bus, opcode: u8, address: u16) -> Option<u8> {
        let value = bus.read(address);
        bus.idle(address, 1);
        let result = self.bit_operation(opcode, value, (self.memptr >> 8) as u8)?;
        bus.write(address, result);
        Some(result)
    }

    /// Returns the new value. BIT has none, and copies flag bits 3 and 5 from `flag_source`.
    #[inline(always)]
    fn bit_operation(&mut self, opcode: u8, value: u8, flag_source: u8) -> Option<u8> {
        match fields(opcode) {
            // RLC r / RRC r / RL r / RR r / SLA r / SRA r / SLL r / SRL r
            (0, operation, _) => {
                let (result, carry) = self.shift(operation, value);
                self.set_flags(logic_flags(result) | carry);
                Some(result)
            }
            // BIT b,r
            (1, bit, _) => {
                let tested = logic_flags(value & 1 << bit) & !UNDOCUMENTED;
                self.set_flags(tested | HALF | flag_source & UNDOCUMENTED | self.f & CARRY);
                None
            }
            // RES b,r
            (2, bit, _) => Some(value & !(1 << bit)),
            // SET b,r
            (_, bit, _) => Some(value | 1 << bit),
        }
    }
}
