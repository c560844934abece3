//! A picture as the television shows it: one palette index a pixel, border included.

/// The 256 pixels of a text line, with a border on each side.
pub const WIDTH: usize = BORDER + 256 + BORDER;
pub const BORDER: usize = 48;

pub const BLACK: u8 = 0;
pub const BRIGHT_WHITE: u8 = 15;

/// Red, green and blue for each index.
pub type Palette = [[u8; 3]; 256];

/// What a new frame has. Only 16 indices are used: bit 0 of an index is blue, 1 red, 2 green and 3 bright.
pub const STANDARD_PALETTE: Palette = {
    let mut palette = [[0; 3]; 256];
    let mut index = 0;
    while index < 16 {
        let level = if index < 8 { 0xD7 } else { 0xFF };
        palette[index as usize] = [level * (index >> 1 & 1), level * (index >> 2 & 1), level * (index & 1)];
        index += 1;
    }
    palette
};

/// Every colour of ULAplus. An index is GGGRRRBB, and blue's missing third bit is set if either other is.
pub const ULAPLUS_PALETTE: Palette = {
    const fn level(bits: usize) -> u8 {
        (bits << 5 | bits << 2 | bits >> 1) as u8
    }
    let mut palette = [[0; 3]; 256];
    let mut index = 0;
    while index < 256 {
        let blue = (index & 3) << 1 | (index & 3 != 0) as usize;
        palette[index] = [level(index >> 2 & 7), level(index >> 5), level(blue)];
        index += 1;
    }
    palette
};

/// The index in [`ULAPLUS_PALETTE`] that is nearest to one of the 16 standard colours.
pub fn nearest_in_ulaplus(colour: u8) -> u8 {
    let (level, blue) = if colour < 8 { (6, 2) } else { (7, 3) };
    ((colour >> 2 & 1) * level) << 5 | ((colour >> 1 & 1) * level) << 2 | ((colour & 1) * blue)
}

/// For each pattern, eight bytes that are FF where it has a set bit, bit 7 first.
static MASKS: [u64; 256] = {
    let mut masks = [0; 256];
    let mut pattern = 0;
    while pattern < 256 {
        let mut bit = 0;
        while bit < 8 {
            masks[pattern] |= (pattern as u64 >> (7 - bit) & 1) * (0xFF << (8 * bit));
            bit += 1;
        }
        pattern += 1;
    }
    masks
};

/// An ink and a paper, each spread over eight pixels.
#[derive(Clone, Copy)]
pub struct Pen {
    difference: u64,
    paper: u64,
}

impl Pen {
    #[inline(always)]
    pub const fn new(ink: u8, paper: u8) -> Self {
        Self { difference: u64::from_le_bytes([ink ^ paper; 8]), paper: u64::from_le_bytes([paper; 8]) }
    }

    /// The eight pixels of a byte of display memory.
    #[inline(always)]
    pub fn expand(self, pattern: u8) -> [u8; 8] {
        (MASKS[usize::from(pattern)] & self.difference ^ self.paper).to_le_bytes()
    }
}

/// As [`Pen::expand`].
#[inline(always)]
pub fn expand(pattern: u8, ink: u8, paper: u8) -> [u8; 8] {
    Pen::new(ink, paper).expand(pattern)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// [`WIDTH`], or twice that if the pixels are half as wide as they are high.
    pub width: usize,
    /// Indices into `palette`, row by row.
    pub pixels: Vec<u8>,
    pub palette: Palette,
}

impl Frame {
    pub fn new(height: usize, colour: u8) -> Self {
        Self { width: WIDTH, pixels: vec![colour; WIDTH * height], palette: STANDARD_PALETTE }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The part of the palette that the pixels may refer to.
    pub fn colours(&self) -> &[[u8; 3]] {
        if self.palette == STANDARD_PALETTE { &self.palette[..16] } else { &self.palette }
    }

    /// Splits each pixel in two, unless that has been done.
    #[inline]
    pub fn widen(&mut self) {
        if self.width == WIDTH {
            self.pixels = self.pixels.iter().flat_map(|&pixel| [pixel; 2]).collect();
            self.width *= 2;
        }
    }

    /// Goes back to whole pixels, for a frame that is about to be drawn anew.
    pub fn narrow(&mut self) {
        self.pixels.truncate(self.height() * WIDTH);
        self.width = WIDTH;
    }

    /// The same picture in square pixels.
    pub fn squared(self) -> Self {
        if self.width == WIDTH {
            return self;
        }
        let rows = self.pixels.chunks(self.width).flat_map(|row| std::iter::repeat_n(row, 2));
        Self { pixels: rows.collect::<Vec<_>>().concat(), ..self }
    }

    #[inline]
    pub fn row_mut(&mut self, y: usize) -> Option<&mut [u8]> {
        self.pixels.get_mut(y * self.width..(y + 1) * self.width)
    }
}
