//! The ALU: arithmetic, logic and shifts, and the flags that they set.

use super::{Core, Previous};

pub(super) const CARRY: u8 = 0x01;
pub(super) const SUBTRACT: u8 = 0x02;
pub(super) const PARITY: u8 = 0x04;
pub(super) const BIT3: u8 = 0x08;
pub(super) const HALF: u8 = 0x10;
pub(super) const BIT5: u8 = 0x20;
pub(super) const ZERO: u8 = 0x40;
pub(super) const SIGN: u8 = 0x80;
/// The undocumented flags, which mostly copy bits 3 and 5 of a result.
pub(super) const UNDOCUMENTED: u8 = BIT3 | BIT5;

/// Flags by a byte. They are looked up because that takes the host fewer instructions than working them out.
struct Tables {
    result: [u8; 256],
    logic: [u8; 256],
    /// By the result of INC, and of DEC.
    step: [[u8; 256]; 2],
    /// H, P/V and C, by the carries into bits 4 to 8.
    carries: [u8; 32],
}

const TABLES: &Tables = &{
    let mut tables = Tables { result: [0; _], logic: [0; _], step: [[0; _]; _], carries: [0; _] };
    let mut index = 0;
    while index < 256 {
        let (value, result) = (index as u8, result_flags(index as u8));
        tables.result[index] = result;
        tables.logic[index] = result | flag(PARITY, value.count_ones().is_multiple_of(2));
        tables.step[0][index] = result | flag(HALF, value & 0x0F == 0) | flag(PARITY, value == 0x80);
        tables.step[1][index] =
            result | flag(HALF, value & 0x0F == 0x0F) | flag(PARITY, value == 0x7F) | SUBTRACT;
        let (into_4, into_7, into_8) = (value & 1 != 0, value & 8 != 0, value & 16 != 0);
        tables.carries[index % 32] =
            flag(HALF, into_4) | flag(PARITY, into_7 != into_8) | flag(CARRY, into_8);
        index += 1;
    }
    tables
};

#[inline(always)]
pub(super) const fn flag(mask: u8, set: bool) -> u8 {
    if set { mask } else { 0 }
}

/// S, Z and the undocumented bits 3 and 5.
#[inline(always)]
pub(super) const fn result_flags(value: u8) -> u8 {
    value & (SIGN | UNDOCUMENTED) | flag(ZERO, value == 0)
}

/// [`result_flags`] with parity.
#[inline(always)]
pub(super) fn logic_flags(value: u8) -> u8 {
    TABLES.logic[usize::from(value)]
}

/// The byte and the flags of a sum or a difference, from its nine bits.
#[inline(always)]
fn with_flags(a: u8, b: u8, wide: usize) -> (u8, u8) {
    let carries = usize::from(a ^ b) ^ wide;
    (wide as u8, TABLES.result[wide % 256] | TABLES.carries[carries >> 4 & 31])
}

/// The result and flags of `a + b + carry`.
#[inline(always)]
fn add(a: u8, b: u8, carry: u8) -> (u8, u8) {
    with_flags(a, b, usize::from(a) + usize::from(b) + usize::from(carry))
}

/// The result and flags of `a - b - carry`.
#[inline(always)]
pub(super) fn subtract(a: u8, b: u8, carry: u8) -> (u8, u8) {
    let (difference, flags) =
        with_flags(a, b, usize::from(a).wrapping_sub(usize::from(b) + usize::from(carry)));
    (difference, flags | SUBTRACT)
}

impl Core<'_> {
    #[inline(always)]
    pub(super) fn set_flags(&mut self, flags: u8) {
        self.f = flags;
        self.previous = Previous::SetFlags;
    }

    /// ADD, ADC, SUB, SBC, AND, XOR, OR or CP, on A.
    #[inline(always)]
    pub(super) fn alu_operation(&mut self, operation: u8, value: u8) {
        let (a, carry) = (self.a, self.f & CARRY);
        let (result, flags) = match operation {
            0 => add(a, value, 0),
            1 => add(a, value, carry),
            2 => subtract(a, value, 0),
            3 => subtract(a, value, carry),
            4 => (a & value, logic_flags(a & value) | HALF),
            5 => (a ^ value, logic_flags(a ^ value)),
            6 => (a | value, logic_flags(a | value)),
            _ => (a, subtract(a, value, 0).1 & !UNDOCUMENTED | value & UNDOCUMENTED),
        };
        self.a = result;
        self.set_flags(flags);
    }

    /// INC or DEC, which keep the carry.
    #[inline(always)]
    pub(super) fn inc_or_dec(&mut self, value: u8, down: bool) -> u8 {
        let result = if down { value.wrapping_sub(1) } else { value.wrapping_add(1) };
        self.set_flags(TABLES.step[usize::from(down)][usize::from(result)] | self.f & CARRY);
        result
    }

    /// The result and carry of RLC, RRC, RL, RR, SLA, SRA, SLL or SRL.
    #[inline(always)]
    pub(super) fn shift(&self, operation: u8, value: u8) -> (u8, u8) {
        let carry = self.f & CARRY;
        let result = match operation {
            0 => value.rotate_left(1),
            1 => value.rotate_right(1),
            2 => value << 1 | carry,
            3 => value >> 1 | carry << 7,
            4 => value << 1,
            5 => value >> 1 | value & 0x80,
            6 => value << 1 | 1,
            _ => value >> 1,
        };
        (result, if operation & 1 == 0 { value >> 7 } else { value & 1 })
    }

    /// RLCA, RRCA, RLA, RRA, DAA, CPL, SCF or CCF.
    #[inline(always)]
    pub(super) fn accumulator_operation(&mut self, operation: u8, previous: Previous) {
        let kept = self.f & (SIGN | ZERO | PARITY);
        let carry = self.f & CARRY;
        let flags = match operation {
            0..=3 => {
                let (result, carry) = self.shift(operation, self.a);
                self.a = result;
                kept | carry | result & UNDOCUMENTED
            }
            4 => self.decimal_adjust(),
            5 => {
                self.a = !self.a;
                kept | carry | HALF | SUBTRACT | self.a & UNDOCUMENTED
            }
            _ => {
                // SCF and CCF take bits 3 and 5 from A, ORed with F unless the last instruction set the
                // flags (Q).
                let flags_just_set = matches!(previous, Previous::SetFlags | Previous::ReadIff2);
                let copied = (self.a | flag(self.f, !flags_just_set)) & UNDOCUMENTED;
                kept | copied | if operation == 7 && carry != 0 { HALF } else { CARRY }
            }
        };
        self.set_flags(flags);
    }

    #[inline(always)]
    fn decimal_adjust(&mut self) -> u8 {
        let before = self.a;
        let carry = self.f & CARRY != 0 || before > 0x99;
        let correction = flag(0x60, carry) | flag(0x06, self.f & HALF != 0 || before & 0x0F > 9);
        self.a = if self.f & SUBTRACT != 0 {
            before.wrapping_sub(correction)
        } else {
            before.wrapping_add(correction)
        };
        logic_flags(self.a) | (before ^ self.a) & HALF | self.f & SUBTRACT | flag(CARRY, carry)
    }

    /// `ADD HL,rr`
    #[inline(always)]
    pub(super) fn add_words(&mut self, a: u16, b: u16) -> u16 {
        self.memptr = a.wrapping_add(1);
        let sum = u32::from(a) + u32::from(b);
        let half = (u32::from(a ^ b) ^ sum) >> 8 & u32::from(HALF);
        let flags = half | sum >> 8 & u32::from(UNDOCUMENTED) | sum >> 16;
        self.set_flags(self.f & (SIGN | ZERO | PARITY) | flags as u8);
        sum as u16
    }

    /// `ADC HL,rr` or `SBC HL,rr`: the byte operation twice, with Z for the whole word.
    #[inline(always)]
    pub(super) fn adc_or_sbc_hl(&mut self, value: u16, subtracting: bool) {
        let operate = |a: u8, b: u8, flags: u8| {
            if subtracting { subtract(a, b, flags & CARRY) } else { add(a, b, flags & CARRY) }
        };
        self.memptr = self.hl().wrapping_add(1);
        let (low, low_flags) = operate(self.l, value as u8, self.f);
        let (high, flags) = operate(self.h, (value >> 8) as u8, low_flags);
        (self.h, self.l) = (high, low);
        self.set_flags(flags & (!ZERO | low_flags));
    }
}
