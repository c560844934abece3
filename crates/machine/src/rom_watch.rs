//! Detects code outside the ROM that jumps into it or reads it, at an address that is not allowed.
//!
//! Each jump and each read costs one comparison. A hit is only recorded, and is checked between
//! instructions: a call, however rare, would give every opcode of the threaded CPU a stack frame.

use std::ops::{Range, RangeInclusive};
use z80::Cpu;

/// How many words of the stack the ROM may have left for the code that it calls to return through.
const STACK_WORDS: u16 = 24;
/// A routine may return this far past its caller, as `RST 28h` does over its operations.
const LONGEST_INLINE_DATA: u16 = 256;
/// Sound effects read the ROM all the time, so only the first reads of a frame are reported.
const READS_IN_A_FRAME: u8 = 4;

/// Addresses below 4000h.
#[derive(Clone)]
pub struct AddressSet([u64; 0x4000 / 64]);

impl Default for AddressSet {
    fn default() -> Self {
        Self([0; _])
    }
}

impl AddressSet {
    pub fn contains(&self, address: u16) -> bool {
        self.0.get(usize::from(address / 64)).is_some_and(|word| word >> (address % 64) & 1 != 0)
    }

    pub fn insert(&mut self, address: u16) {
        if let Some(word) = self.0.get_mut(usize::from(address / 64)) {
            *word |= 1 << (address % 64);
        }
    }

    pub fn insert_all(&mut self, addresses: RangeInclusive<u16>) {
        addresses.for_each(|address| self.insert(address));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomAccess {
    /// `from` is the end of the instruction that jumped.
    Entered {
        address: u16,
        from: u16,
    },
    /// The entry is allowed, but the word on top of the stack is a ROM address that is not.
    MayReturnTo(u16),
    Read(u16),
}

/// What the last instruction did.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum PendingCheck {
    #[default]
    Nothing,
    Crossing,
    Read,
}

/// By default it is off.
#[derive(Clone, Default)]
#[repr(C)]
pub struct RomWatch {
    /// The start and length of the region that the CPU is not in: RAM while it runs the ROM, and the
    /// reverse.
    crossing_range: (u16, u16),
    reads_below: u16,
    rom_end: u16,
    /// A ZX81 jumps into its display on every line, and that is not leaving the ROM.
    code_last: u16,
    reads_left: u8,
    /// The top of the stack when the ROM was last entered.
    caller: u16,
    /// The allowed entry points. Return addresses that the ROM leaves on the stack are added.
    pub entries: Box<AddressSet>,
    pub readable: Box<AddressSet>,
    pending: PendingCheck,
    jumped_from: u16,
    read_at: u16,
}

impl RomWatch {
    pub fn new(rom_end: u16, entries: AddressSet, readable: AddressSet) -> Self {
        let (entries, readable) = (entries.into(), readable.into());
        Self { rom_end, entries, readable, reads_left: READS_IN_A_FRAME, ..Self::default() }
    }

    /// All but the blocks of 64 bytes that may be read whole.
    pub(super) fn unreadable(&self) -> impl Iterator<Item = Range<u16>> {
        let blocks = (0..self.rom_end).step_by(64).zip(&self.readable.0);
        blocks.filter(|(_, readable)| **readable != u64::MAX).map(|(start, _)| start..start + 64)
    }

    pub fn start_frame(&mut self) {
        self.reads_left = READS_IN_A_FRAME;
    }

    /// Allows a return through any of the words from `sp` on.
    pub fn allow_returns(&mut self, sp: u16, word_at: impl Fn(u16) -> u16) {
        (0..STACK_WORDS).for_each(|index| self.entries.insert(word_at(sp.wrapping_add(2 * index))));
    }

    /// For the start of a run, since an observer may have moved PC.
    #[inline]
    pub(super) fn resume_at(&mut self, pc: u16, code_last: u16) {
        self.code_last = code_last;
        if self.rom_end != 0
            && self.pending == PendingCheck::Nothing
            && (pc <= code_last || self.crossing_range.1 == 0)
        {
            self.move_to(pc);
        }
    }

    #[inline]
    fn move_to(&mut self, pc: u16) {
        (self.crossing_range, self.reads_below) = if pc < self.rom_end {
            ((self.rom_end, self.code_last - (self.rom_end - 1)), 0)
        } else {
            ((0, self.rom_end), if self.reads_left > 0 { self.rom_end } else { 0 })
        };
    }

    /// Returns whether [`Self::take_access`] must be called before the next instruction.
    #[inline(always)]
    pub(super) fn notes_jump(&mut self, address: u16, from: u16) -> bool {
        let is_crossing = address.wrapping_sub(self.crossing_range.0) < self.crossing_range.1;
        if is_crossing {
            std::hint::cold_path();
            (self.pending, self.jumped_from) = (PendingCheck::Crossing, from);
        }
        is_crossing
    }

    /// Whether a read in the same 8 KiB as `address` may need checking.
    #[inline]
    pub(super) fn watches_read(&self, address: u16) -> bool {
        address & 0xE000 < self.reads_below
    }

    /// As [`Self::notes_jump`].
    #[inline(always)]
    pub(super) fn notes_read(&mut self, address: u16) -> bool {
        if address >= self.reads_below {
            return false;
        }
        std::hint::cold_path();
        let needs_check = !self.readable.contains(address);
        if needs_check {
            // Only the first byte of a word is reported.
            (self.pending, self.read_at, self.reads_below) = (PendingCheck::Read, address, 0);
        }
        needs_check
    }

    #[inline(always)]
    pub(super) fn take_access(&mut self, cpu: &Cpu, peek: impl Fn(u16) -> u8) -> Option<RomAccess> {
        if self.pending == PendingCheck::Nothing { None } else { self.check(cpu, peek) }
    }

    #[inline(never)]
    fn check(&mut self, &Cpu { pc, sp, .. }: &Cpu, peek: impl Fn(u16) -> u8) -> Option<RomAccess> {
        let word_at = |at: u16| u16::from_le_bytes([peek(at), peek(at.wrapping_add(1))]);
        let is_read = std::mem::take(&mut self.pending) == PendingCheck::Read;
        self.reads_left = self.reads_left.saturating_sub(is_read.into());
        self.move_to(pc);
        if is_read {
            Some(RomAccess::Read(self.read_at))
        } else if pc < self.rom_end {
            self.caller = word_at(sp);
            if self.entries.contains(pc) {
                let is_stray = self.caller < self.rom_end && !self.entries.contains(self.caller);
                is_stray.then_some(RomAccess::MayReturnTo(self.caller))
            } else {
                Some(RomAccess::Entered { address: pc, from: self.jumped_from })
            }
        } else {
            if pc.wrapping_sub(self.caller) >= LONGEST_INLINE_DATA || word_at(sp.wrapping_sub(2)) != pc {
                self.allow_returns(sp, word_at);
            }
            None
        }
    }
}
