//! [`Register`]: a register or a flag of the Z80, by its name in a step.

use super::scanner::Scanner;
use basic::diagnostic::Diagnostic;
use std::fmt;
use z80::Cpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pair {
    Af,
    Bc,
    De,
    Hl,
    Ix,
    Iy,
    Sp,
    Pc,
    Ir,
    AfAlt,
    BcAlt,
    DeAlt,
    HlAlt,
}

/// Some bits of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    name: &'static str,
    pair: Pair,
    lowest_bit: u8,
    bits: u8,
}

/// Each pair's name, and those of its high and low halves.
const PAIRS: [(Pair, [&str; 3]); 13] = [
    (Pair::Af, ["AF", "A", "F"]),
    (Pair::Bc, ["BC", "B", "C"]),
    (Pair::De, ["DE", "D", "E"]),
    (Pair::Hl, ["HL", "H", "L"]),
    (Pair::Ix, ["IX", "IXH", "IXL"]),
    (Pair::Iy, ["IY", "IYH", "IYL"]),
    (Pair::Sp, ["SP", "SPH", "SPL"]),
    (Pair::Pc, ["PC", "PCH", "PCL"]),
    (Pair::Ir, ["IR", "I", "R"]),
    (Pair::AfAlt, ["AF'", "A'", "F'"]),
    (Pair::BcAlt, ["BC'", "B'", "C'"]),
    (Pair::DeAlt, ["DE'", "D'", "E'"]),
    (Pair::HlAlt, ["HL'", "H'", "L'"]),
];

/// Each flag's bit in F, and its names. The last is its letter, which may also be a register's name.
const FLAGS: [(u8, &[&str]); 6] = [
    (0, &["CF", "CARRY", "CY", "C"]),
    (1, &["NF", "SUBTRACT", "N"]),
    (2, &["PF", "PARITY", "OVERFLOW", "PV", "VF", "V", "P"]),
    (4, &["HF", "HALFCARRY", "H"]),
    (6, &["ZF", "ZERO", "Z"]),
    (7, &["SF", "SIGN", "S"]),
];

impl Register {
    /// In either case. `C` and `H` are the registers.
    pub fn named(name: &str) -> Option<Self> {
        let mut parts = PAIRS.into_iter().flat_map(|(pair, [whole, high, low])| {
            [(whole, 0, 16), (high, 8, 8), (low, 0, 8)].map(|(name, lowest_bit, bits)| Self {
                name,
                pair,
                lowest_bit,
                bits,
            })
        });
        parts.find(|part| part.name.eq_ignore_ascii_case(name)).or_else(|| Self::flag(name))
    }

    pub fn flag(name: &str) -> Option<Self> {
        let is_named =
            |(_, names): &(u8, &[&str])| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let (lowest_bit, names) = FLAGS.into_iter().find(is_named)?;
        Some(Self { name: names[0], pair: Pair::Af, lowest_bit, bits: 1 })
    }

    pub fn bits(self) -> u8 {
        self.bits
    }

    /// Whether it is the pair of that name, or a half of it.
    pub fn is_part_of(self, pair: &str) -> bool {
        Self::named(pair).is_some_and(|whole| whole.pair == self.pair)
    }

    fn mask(self) -> u16 {
        u16::MAX >> (16 - self.bits) << self.lowest_bit
    }

    pub fn read(self, cpu: &Cpu) -> u16 {
        (self.pair.read(cpu) & self.mask()) >> self.lowest_bit
    }

    /// Takes as many of the low bits of `value` as it has.
    pub fn write(self, cpu: &mut Cpu, value: u16) {
        self.pair.write(cpu, self.pair.read(cpu) & !self.mask() | value << self.lowest_bit & self.mask());
    }
}

impl fmt::Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl Pair {
    fn read(self, cpu: &Cpu) -> u16 {
        match self {
            Self::Af => cpu.af(),
            Self::Bc => cpu.bc(),
            Self::De => cpu.de(),
            Self::Hl => cpu.hl(),
            Self::Ix => cpu.ix(),
            Self::Iy => cpu.iy(),
            Self::Sp => cpu.sp,
            Self::Pc => cpu.pc,
            Self::Ir => u16::from_be_bytes([cpu.i, cpu.r()]),
            Self::AfAlt => cpu.af_alt,
            Self::BcAlt => cpu.bc_alt,
            Self::DeAlt => cpu.de_alt,
            Self::HlAlt => cpu.hl_alt,
        }
    }

    fn write(self, cpu: &mut Cpu, value: u16) {
        match self {
            Self::Af => cpu.set_af(value),
            Self::Bc => cpu.set_bc(value),
            Self::De => cpu.set_de(value),
            Self::Hl => cpu.set_hl(value),
            Self::Ix => cpu.set_ix(value),
            Self::Iy => cpu.set_iy(value),
            Self::Sp => cpu.sp = value,
            Self::Pc => cpu.pc = value,
            Self::Ir => {
                cpu.i = (value >> 8) as u8;
                cpu.set_r(value as u8);
            }
            Self::AfAlt => cpu.af_alt = value,
            Self::BcAlt => cpu.bc_alt = value,
            Self::DeAlt => cpu.de_alt = value,
            Self::HlAlt => cpu.hl_alt = value,
        }
    }
}

/// `NAME`, `register NAME` or `flag NAME`.
pub fn register(scanner: &mut Scanner) -> Result<Register, Diagnostic> {
    let is_flag = !scanner.accept("register") && scanner.accept("flag");
    let name = scanner.run_of(|character| character.is_ascii_alphabetic() || character == '\'');
    match is_flag {
        true => Register::flag(name).ok_or_else(|| scanner.error("expected a flag: S, Z, H, PV, N or C")),
        false => Register::named(name).ok_or_else(|| {
            scanner.error("expected a register such as A, HL, IX or BC', or a flag such as CF or ZF")
        }),
    }
}
