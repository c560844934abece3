//! A byte of marks for each address, so that one test against a mask tells whether a cycle needs any check.
//!
//! A mark may be on more addresses than need it: it only sends the cycle the slower way.

use std::ops::Range;

/// Bits 0 to 3: an instruction or a word at this address may touch that 16 KiB.
pub const QUARTERS: u8 = 0x0F;
pub const STOP: u8 = 0x10;
/// Of a read or a write.
pub const WATCH: u8 = 0x20;
/// The ROM watch may report a read.
pub const ROM_CODE: u8 = 0x40;
pub const SCREEN: u8 = 0x80;

/// `DD ED 43 nn nn`
const LONGEST_INSTRUCTION: usize = 5;
const QUARTER: usize = 0x4000;

#[derive(Clone)]
pub struct Marks(Box<[u8; 0x10000]>);

impl Marks {
    pub fn new() -> Self {
        let mut marks = Box::new([0; 0x10000]);
        for (quarter, marks) in marks.chunks_mut(QUARTER).enumerate() {
            marks.fill(1 << quarter);
            marks[QUARTER + 1 - LONGEST_INSTRUCTION..].fill(1 << quarter | 1 << ((quarter + 1) % 4));
        }
        Self(marks)
    }

    #[inline(always)]
    pub fn at(&self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    #[inline]
    pub fn set(&mut self, address: u16, mark: u8, on: bool) {
        let marks = &mut self.0[usize::from(address)];
        *marks = if on { *marks | mark } else { *marks & !mark };
    }

    /// Marks the address before them too, since a word there reaches the first.
    #[inline]
    pub fn add_to_data(&mut self, addresses: Range<u16>, mark: u8) {
        if !addresses.is_empty() {
            self.set(addresses.start.wrapping_sub(1), mark, true);
            self.0[addresses.start.into()..addresses.end.into()].iter_mut().for_each(|marks| *marks |= mark);
        }
    }

    pub fn clear(&mut self, mark: u8) {
        self.0.iter_mut().for_each(|marks| *marks &= !mark);
    }
}
