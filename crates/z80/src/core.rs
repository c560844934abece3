//! [`Core`]: the CPU while it runs instructions, and access to registers by their numbers in an opcode.

use super::alu::{CARRY, PARITY, SIGN, ZERO};
use super::{Computer, Cpu, Index, Tier, TierBus};
use std::ops::{Deref, DerefMut};

/// A [`Cpu`] with the registers that nearly every instruction changes taken out, so that the host can keep them in
/// its own. They hide the `Cpu`'s fields of the same names, which are out of date until [`Self::put_back`].
///
/// All its methods are inlined: one that was not would force these fields into memory.
pub(super) struct Core<'a> {
    pub cpu: &'a mut Cpu,
    pub pc: u16,
    /// The count of fetches, whose low seven bits are those of R.
    pub r_count: u32,
}

/// What stays in the host's registers from one instruction to the next.
#[derive(Clone, Copy)]
pub(super) struct Carried {
    pub clock: u64,
    pub pc: u16,
    pub r_count: u32,
}

impl Deref for Core<'_> {
    type Target = Cpu;

    #[inline(always)]
    fn deref(&self) -> &Cpu {
        self.cpu
    }
}

impl DerefMut for Core<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Cpu {
        self.cpu
    }
}

impl<'a> Core<'a> {
    #[inline(always)]
    pub(super) fn new(cpu: &'a mut Cpu) -> Self {
        Self { pc: cpu.pc, r_count: (cpu.r_count >> 1).into(), cpu }
    }

    #[inline(always)]
    pub(super) fn resume<const TIER: Tier>(
        computer: &'a mut impl Computer,
        carried: Carried,
    ) -> (Self, impl TierBus) {
        let (cpu, bus) = computer.split::<TIER>(carried.clock);
        (Self { cpu, pc: carried.pc, r_count: carried.r_count }, bus)
    }

    #[inline(always)]
    pub(super) fn carry(&self, bus: &impl TierBus) -> Carried {
        Carried { clock: bus.clock(), pc: self.pc, r_count: self.r_count }
    }

    #[inline(always)]
    pub(super) fn put_back(self) {
        (self.cpu.pc, self.cpu.r_count) = (self.pc, (self.r_count << 1) as u8);
    }

    #[inline(always)]
    pub(super) fn r(&self) -> u8 {
        self.r_bit7 | self.r_count as u8 & 0x7F
    }

    #[inline(always)]
    pub(super) fn set_r(&mut self, value: u8) {
        (self.r_count, self.r_bit7) = (value.into(), value & 0x80);
    }

    #[inline(always)]
    pub(super) fn advance_r(&mut self, fetches: u8) {
        self.r_count = self.r_count.wrapping_add(fetches.into());
    }

    /// The refresh address of the fetch that is about to happen, which R then counts.
    #[inline(always)]
    pub(super) fn refresh(&mut self) -> u16 {
        let address = u16::from_be_bytes([self.i, self.r()]);
        self.advance_r(1);
        address
    }

    #[inline(always)]
    pub(super) fn last_refresh(&self) -> u16 {
        u16::from_be_bytes([self.i, self.r_bit7 | self.r_count.wrapping_sub(1) as u8 & 0x7F])
    }

    /// B, C, D, E, H, L or, for 7, A. The caller must handle 6, which means memory.
    #[inline(always)]
    pub(super) fn register(&mut self, number: u8, index: Index) -> &mut u8 {
        match (number, index) {
            (0, _) => &mut self.b,
            (1, _) => &mut self.c,
            (2, _) => &mut self.d,
            (3, _) => &mut self.e,
            (4, Index::Hl) => &mut self.h,
            (4, Index::Ix) => &mut self.ixh,
            (4, Index::Iy) => &mut self.iyh,
            (5, Index::Hl) => &mut self.l,
            (5, Index::Ix) => &mut self.ixl,
            (5, Index::Iy) => &mut self.iyl,
            _ => &mut self.a,
        }
    }

    #[inline(always)]
    pub(super) fn indexed(&self, index: Index) -> u16 {
        match index {
            Index::Hl => self.hl(),
            Index::Ix => self.ix(),
            Index::Iy => self.iy(),
        }
    }

    #[inline(always)]
    pub(super) fn set_indexed(&mut self, index: Index, value: u16) {
        match index {
            Index::Hl => self.set_hl(value),
            Index::Ix => self.set_ix(value),
            Index::Iy => self.set_iy(value),
        }
    }

    /// BC, DE, HL or SP.
    #[inline(always)]
    pub(super) fn pair(&self, number: u8, index: Index) -> u16 {
        match number {
            0 => self.bc(),
            1 => self.de(),
            2 => self.indexed(index),
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, number: u8, index: Index, value: u16) {
        match number {
            0 => self.set_bc(value),
            1 => self.set_de(value),
            2 => self.set_indexed(index, value),
            _ => self.sp = value,
        }
    }

    /// NZ, Z, NC, C, PO, PE, P or M.
    #[inline(always)]
    pub(super) fn condition(&self, number: u8) -> bool {
        let flag = [ZERO, CARRY, PARITY, SIGN][usize::from(number >> 1 & 3)];
        (self.f & flag != 0) == (number & 1 != 0)
    }

    #[inline(always)]
    pub(super) fn exchange_af(&mut self) {
        let af = self.af();
        self.cpu.set_af(self.cpu.af_alt);
        self.af_alt = af;
    }

    #[inline(always)]
    pub(super) fn exchange_pairs(&mut self) {
        let pairs = (self.bc(), self.de(), self.hl());
        self.cpu.set_bc(self.cpu.bc_alt);
        self.cpu.set_de(self.cpu.de_alt);
        self.cpu.set_hl(self.cpu.hl_alt);
        (self.bc_alt, self.de_alt, self.hl_alt) = pairs;
    }
}
