//! The fields of an opcode, and the prefixes that select an opcode table.

/// The register number that stands for `(HL)`, `(IX+d)` or `(IY+d)`.
pub(super) const MEMORY: u8 = 6;

/// Splits an opcode `xxyyyzzz` into `(x, y, z)`.
#[inline(always)]
pub(super) const fn fields(opcode: u8) -> (u8, u8, u8) {
    (opcode >> 6, opcode >> 3 & 7, opcode & 7)
}

/// The prefix byte, which selects the table in which the next opcode is looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Prefix {
    None,
    Cb,
    Dd,
    Ed,
    Fd,
}

/// The simplest opcode that does the same as this one, once it has been fetched.
#[inline(always)]
pub(super) const fn same_as(prefix: Prefix, opcode: u8) -> (Prefix, u8) {
    const NOP: (Prefix, u8) = (Prefix::None, 0);
    match prefix {
        Prefix::Dd | Prefix::Fd if !is_changed_by_index(opcode) => (Prefix::None, opcode),
        Prefix::Ed => match fields(opcode) {
            // NEG, and RETN
            (1, _, z @ (4 | 5)) => (prefix, 0x40 | z),
            (1, ..) | (2, 4.., ..4) => (prefix, opcode),
            _ => NOP,
        },
        _ => (prefix, opcode),
    }
}

/// Whether it uses H, L, HL or (HL), or is a prefix.
#[inline(always)]
const fn is_changed_by_index(opcode: u8) -> bool {
    matches!(fields(opcode), (0, 4 | 5, 1..=3) | (0 | 1, 4..=6, 4..=6) | (1, 4..=6, _) | (1 | 2, _, 4..=6))
        || matches!(opcode, 0x09 | 0x19 | 0x39 | 0xCB | 0xDD | 0xE1 | 0xE3 | 0xE5 | 0xE9 | 0xF9 | 0xFD)
}

/// In the order of their numbers, which stand for them as generic arguments.
pub(super) const PREFIXES: [Prefix; 5] = [Prefix::None, Prefix::Cb, Prefix::Dd, Prefix::Ed, Prefix::Fd];
