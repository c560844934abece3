//! The CPU's registers and internal state.

/// The pair that stands in for HL after a DD or FD prefix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Index {
    Hl,
    Ix,
    Iy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Running,
    /// PC is already past the HALT.
    Halted,
    /// Between two DD or FD prefixes. A run of them can be endless, so control returns to the machine.
    Prefixed(Index),
}

/// The effect of the previous instruction on the next step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Previous {
    #[default]
    Other,
    /// It set the flags, which changes what SCF and CCF do. This is the latch known as Q.
    SetFlags,
    /// `LD A,I` or `LD A,R`: it set flags, and an interrupt now would clear P/V.
    ReadIff2,
    /// `EI`: INT must wait one more instruction.
    EnabledInterrupts,
}

/// The Z80. Pairs are held as separate bytes: rustc 1.95 miscompiles `LD L,(HL)` on a `u16`. The halves
/// are not adjacent, since the host stalls on a word load that follows byte stores.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Cpu {
    pub a: u8,
    pub b: u8,
    pub d: u8,
    pub h: u8,
    pub(super) ixh: u8,
    pub(super) iyh: u8,
    pub f: u8,
    pub c: u8,
    pub e: u8,
    pub l: u8,
    pub(super) ixl: u8,
    pub(super) iyl: u8,
    pub pc: u16,
    /// SP and AF' are at twice an odd offset. At a multiple of four the compiler would read each with the next
    /// word, and the host stalls on a wide load that follows a narrow store.
    pub sp: u16,
    pub memptr: u16,
    pub af_alt: u16,
    pub bc_alt: u16,
    pub de_alt: u16,
    pub hl_alt: u16,
    pub i: u8,
    /// The seven bits of R that count, moved up by one so that they wrap by themselves.
    pub(super) r_count: u8,
    pub im: u8,
    /// At an odd offset, so that it is not read as one word with the flags that follow it.
    pub(super) r_bit7: u8,
    pub iff1: bool,
    pub iff2: bool,
    pub state: State,
    pub previous: Previous,
}

macro_rules! pair {
    ($get:ident, $set:ident, $high:ident, $low:ident) => {
        #[inline(always)]
        pub fn $get(&self) -> u16 {
            u16::from_le_bytes([self.$low, self.$high])
        }

        #[inline(always)]
        pub fn $set(&mut self, value: u16) {
            [self.$low, self.$high] = value.to_le_bytes();
        }
    };
}

impl Cpu {
    /// The state at power-on.
    pub fn new() -> Self {
        Self { a: 0xFF, f: 0xFF, sp: 0xFFFF, ..Self::default() }
    }

    pair!(af, set_af, a, f);
    pair!(bc, set_bc, b, c);
    pair!(de, set_de, d, e);
    pair!(hl, set_hl, h, l);
    pair!(ix, set_ix, ixh, ixl);
    pair!(iy, set_iy, iyh, iyl);

    #[inline(always)]
    pub fn r(&self) -> u8 {
        self.r_bit7 | self.r_count >> 1
    }

    pub fn set_r(&mut self, value: u8) {
        self.r_count = value << 1;
        self.r_bit7 = value & 0x80;
    }

    /// Counts `fetches` opcode fetches in R.
    #[inline(always)]
    pub fn advance_r(&mut self, fetches: u8) {
        self.r_count = self.r_count.wrapping_add(fetches << 1);
    }
}
