//! The layout of Spectrum and Timex display memory, in each video mode.

use crate::ulaplus::UlaPlus;

pub const COLUMNS: usize = 32;
pub const ROWS: usize = 24;
pub const BITMAP: usize = 0x1800;
pub const ATTRIBUTES: usize = COLUMNS * ROWS;
/// How far the second screen lies after the first.
pub const SECOND: usize = 0x2000;

// The bits of port FF.
const SECOND_SCREEN: u8 = 1;
pub const SECOND_BITMAP: u8 = 2;
pub const HI_RES: u8 = 4;

/// One character's place on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// As in the screen's text.
    pub character: char,
    pub is_inverse: bool,
    /// None on a ZX81.
    pub colours: Option<Colours>,
}

/// An attribute. The colours are numbered as in BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    pub ink: u8,
    pub paper: u8,
    pub is_bright: bool,
    pub is_flashing: bool,
}

#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub memory: &'a [u8; 2 * SECOND],
    /// Port FF, which is 0 on a Sinclair.
    pub control: u8,
    /// None unless it is fitted.
    pub ulaplus: Option<&'a UlaPlus>,
}

impl<'a> Screen<'a> {
    /// The two bytes that the ULA reads for each cell of a line: pixels, and then either an
    /// attribute or more pixels.
    #[inline]
    pub fn line(self, y: usize) -> (&'a [u8], &'a [u8]) {
        let base = if self.control & SECOND_SCREEN != 0 { SECOND } else { 0 };
        let pixels = (y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2;
        let second =
            if self.control & SECOND_BITMAP != 0 { SECOND + pixels } else { base + BITMAP + y / 8 * COLUMNS };
        (&self.memory[base + pixels..][..COLUMNS], &self.memory[second..][..COLUMNS])
    }

    /// The ink and the paper, if the mode is the one with 512 pixels across.
    #[inline]
    pub fn hi_res_colours(self) -> Option<(u8, u8)> {
        let ink = self.control >> 3 & 7;
        (self.control & HI_RES != 0).then_some((ink | 8, ink ^ 7 | 8))
    }

    pub fn columns(self) -> usize {
        if self.control & HI_RES != 0 { 2 * COLUMNS } else { COLUMNS }
    }

    /// Where each line of a cell has its own colours, those of the top line.
    pub fn colours(self, row: usize, column: usize) -> Colours {
        let attribute = match self.hi_res_colours() {
            Some((ink, paper)) => paper << 3 | ink & 7,
            None => self.line(8 * row).1[column],
        };
        let (is_bright, is_flashing) = (attribute & 0x40 != 0, attribute & 0x80 != 0);
        Colours { ink: attribute & 7, paper: attribute >> 3 & 7, is_bright, is_flashing }
    }

    /// The lines of pixels that an address in either screen belongs to.
    #[inline]
    pub fn lines_of(address: u16) -> std::ops::Range<usize> {
        match usize::from(address) % SECOND {
            offset @ ..BITMAP => {
                let y = offset >> 5 & 0xC0 | offset >> 2 & 0x38 | offset >> 8 & 7;
                y..y + 1
            }
            offset if (offset - BITMAP) / COLUMNS < ROWS => {
                let top = (offset - BITMAP) / COLUMNS * 8;
                top..top + 8
            }
            _ => 0..0,
        }
    }

    /// The pixels of each character cell in a row, with the top line in the low byte.
    pub fn cells(self, row: usize) -> impl Iterator<Item = u64> {
        let mut cells = [[0; 8]; 2 * COLUMNS];
        let is_hi_res = self.control & HI_RES != 0;
        for line in 0..8 {
            let (first, second) = self.line(8 * row + line);
            if is_hi_res {
                let bytes = first.iter().zip(second).flat_map(|(&left, &right)| [left, right]);
                cells.iter_mut().zip(bytes).for_each(|(cell, byte)| cell[line] = byte);
            } else {
                cells.iter_mut().zip(first).for_each(|(cell, &byte)| cell[line] = byte);
            }
        }
        cells.into_iter().take(self.columns()).map(u64::from_le_bytes)
    }
}
