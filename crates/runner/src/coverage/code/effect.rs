//! [`Effect`]: what an instruction means for the call stack, by its opcode.

/// What an instruction may do, if its condition holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Calls,
    Returns,
    Jumps,
    MayJump,
    JumpsIndirectly,
    SavesSp,
    LoadsSp,
    /// `LDIR` and its kin, which are one step for each byte.
    Repeats,
    Other,
}

/// By opcode. It is a table since it is read for each instruction, and the host would often mispredict a `match`.
const UNPREFIXED: [Effect; 256] = {
    let (mut effects, mut opcode) = ([Effect::Other; 256], 0);
    while opcode < effects.len() {
        effects[opcode] = match (opcode, opcode & 0xC7) {
            (0xCD, _) | (_, 0xC4 | 0xC7) => Effect::Calls,
            (0xC9, _) | (_, 0xC0) => Effect::Returns,
            (0xC3 | 0x18, _) => Effect::Jumps,
            (0x10 | 0x20 | 0x28 | 0x30 | 0x38, _) | (_, 0xC2) => Effect::MayJump,
            (0xE9, _) => Effect::JumpsIndirectly,
            (0x39, _) => Effect::SavesSp,
            (0x31 | 0xF9, _) => Effect::LoadsSp,
            _ => Effect::Other,
        };
        opcode += 1;
    }
    effects
};

impl Effect {
    /// Whether the call stack stays as it is, provided that the CPU stays in its routine.
    #[inline(always)]
    pub fn is_local(self) -> bool {
        matches!(self, Self::Jumps | Self::MayJump | Self::Other)
    }

    /// From an instruction's first two bytes.
    #[inline(always)]
    pub fn of(code: [u8; 2]) -> Self {
        match code {
            [0xED, 0x73] => Self::SavesSp,
            [0xED, 0x7B] => Self::LoadsSp,
            [0xED, opcode] if opcode & 0xC7 == 0x45 => Self::Returns,
            [0xED, opcode] if opcode & 0xF4 == 0xB0 => Self::Repeats,
            [0xDD | 0xFD, opcode] | [opcode, _] => UNPREFIXED[usize::from(opcode)],
        }
    }
}
