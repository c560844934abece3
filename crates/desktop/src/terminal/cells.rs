//! Converting a frame's pixels into the terminal's character cells.
//!
//! Only the pixels and the font are used, so every machine and video mode is handled alike. A cell that
//! matches no glyph becomes the nearest quadrant block in two colours.

use emulator::Glyphs;
use media::frame::{Frame, Palette};

/// By their quadrants: bit 0 is the top left, 1 the top right, and 2 the bottom left.
const BLOCKS: [char; 8] = [' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛'];
/// The levels of the terminal's cube of 6×6×6 colours. All of our palette is in it.
const LEVELS: [u32; 6] = [0, 95, 135, 175, 215, 255];
const CUBE_START: u8 = 16;
/// A quadrant with any ink counts as having this many of its 16 pixels, so that a dot still shows.
const FAINTEST: u32 = 6;

type Shade = [u32; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub character: char,
    /// Ink and paper among the terminal's 256 colours. None for the terminal's own.
    pub colours: Option<(u8, u8)>,
}

impl Cell {
    pub const EMPTY: Self = Self { character: ' ', colours: None };

    fn new(character: char, ink: Shade, paper: Shade) -> Self {
        let (ink, paper) = (nearest_colour(ink), nearest_colour(paper));
        Self { character: if ink == paper { ' ' } else { character }, colours: Some((ink, paper)) }
    }
}

#[derive(Clone, Default)]
pub struct Grid {
    pub columns: usize,
    pub rows: usize,
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn empty((columns, rows): (usize, usize)) -> Self {
        Self { columns, rows, cells: vec![Cell::EMPTY; columns * rows] }
    }

    /// The whole frame, border and all.
    pub fn of(frame: &Frame, glyphs: &Glyphs) -> Self {
        let (columns, rows) = (frame.width / 8, frame.height() / 8);
        let lines = frame.pixels.as_chunks::<8>().0;
        let at = |index: usize| {
            let top = index / columns * 8 * columns + index % columns;
            cell(std::array::from_fn(|line| lines[top + line * columns]), glyphs, &frame.palette)
        };
        Self { columns, rows, cells: (0..columns * rows).map(at).collect() }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.columns, self.rows)
    }
}

fn cell(lines: [[u8; 8]; 8], glyphs: &Glyphs, palette: &Palette) -> Cell {
    let corner = lines[0][0];
    if lines == [[corner; 8]; 8] {
        return Cell::new(' ', shade(palette, corner), shade(palette, corner));
    }
    character(lines, glyphs, palette).unwrap_or_else(|| block(lines, palette))
}

/// The pixels must be a glyph on one paper. Its ink may change from line to line.
fn character(lines: [[u8; 8]; 8], glyphs: &Glyphs, palette: &Palette) -> Option<Cell> {
    let other_than = |colour: u8| lines.as_flattened().iter().copied().find(|&pixel| pixel != colour);
    [lines[0][0], other_than(lines[0][0])?].into_iter().find_map(|paper| {
        let pattern =
            lines.map(|line| line.iter().fold(0, |bits, &pixel| bits << 1 | u8::from(pixel != paper)));
        let &character = glyphs.get(&u64::from_le_bytes(pattern)).filter(|&&character| character != ' ')?;
        Some(Cell::new(character, shade(palette, other_than(paper)?), shade(palette, paper)))
    })
}

fn block(lines: [[u8; 8]; 8], palette: &Palette) -> Cell {
    let mut counts = [0_u8; 256];
    lines.as_flattened().iter().for_each(|&pixel| counts[usize::from(pixel)] += 1);
    let pixels = lines.as_flattened().iter().copied();
    let paper = pixels.max_by_key(|&colour| (counts[usize::from(colour)], colour)).unwrap_or_default();
    let quadrants: [Shade; 4] = std::array::from_fn(|quadrant| {
        let pixels = lines[quadrant / 2 * 4..][..4].iter().flat_map(|line| &line[quadrant % 2 * 4..][..4]);
        let inked = pixels.filter(|&&pixel| pixel != paper).map(|&pixel| shade(palette, pixel));
        let share = (inked.clone().count() as u32).max(FAINTEST);
        let (ink, paper) = (mean(inked).unwrap_or(shade(palette, paper)), shade(palette, paper));
        std::array::from_fn(|part| (ink[part] * share + paper[part] * (16 - share)) / 16)
    });
    let split = |bits: usize| {
        let side = |of: usize| mean((0..4).filter(|at| bits >> at & 1 == of).map(|at| quadrants[at]));
        let shades = [0, 1].map(|of| side(of).unwrap_or_default());
        let error: u32 = (0..4).map(|at| distance(quadrants[at], shades[bits >> at & 1])).sum();
        (error, bits, shades)
    };
    let (_, bits, [paper, ink]) = (1..BLOCKS.len()).map(split).min().unwrap_or_default();
    Cell::new(BLOCKS[bits], ink, paper)
}

fn shade(palette: &Palette, pixel: u8) -> Shade {
    palette[usize::from(pixel)].map(u32::from)
}

fn mean(shades: impl Iterator<Item = Shade>) -> Option<Shade> {
    let add = |(sum, count): (Shade, u32), shade: Shade| {
        (std::array::from_fn(|part| sum[part] + shade[part]), count + 1)
    };
    let (sum, count) = shades.fold(([0; 3], 0), add);
    (count > 0).then(|| sum.map(|part| part / count))
}

fn distance(one: Shade, other: Shade) -> u32 {
    one.into_iter().zip(other).map(|(one, other)| one.abs_diff(other).pow(2)).sum()
}

fn nearest_colour(shade: Shade) -> u8 {
    let level = |part: u32| LEVELS.windows(2).filter(|pair| 2 * part > pair[0] + pair[1]).count() as u8;
    CUBE_START + shade.into_iter().fold(0, |index, part| index * 6 + level(part))
}

#[cfg(test)]
mod tests {
    use super::*;
    use media::frame::{STANDARD_PALETTE, expand};

    fn read(pattern: [u8; 8], ink: u8, paper: u8) -> (char, (u8, u8)) {
        let glyphs = Glyphs::from_iter([(u64::from_le_bytes([0xFF, 8, 8, 8, 8, 8, 8, 0]), 'T')]);
        let cell = cell(pattern.map(|line| expand(line, ink, paper)), &glyphs, &STANDARD_PALETTE);
        (cell.character, cell.colours.unwrap())
    }

    #[test]
    fn a_glyph_keeps_its_colours_though_its_ink_is_in_the_corner() {
        assert_eq!(read([0xFF, 8, 8, 8, 8, 8, 8, 0], 2, 15), ('T', (160, 231)));
    }

    #[test]
    fn block_graphics_are_exact_and_a_chequer_is_grey() {
        assert_eq!(read([0xF0, 0xF0, 0xF0, 0xF0, 0x0F, 0x0F, 0x0F, 0x0F], 1, 6), ('▞', (184, 20)));
        assert_eq!(read([0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55, 0xAA, 0x55], 0, 15), (' ', (102, 102)));
    }

    #[test]
    fn a_picture_in_ulaplus_colours_has_them() {
        let lines = [0xF0; 8].map(|line| expand(line, 0xE0, 0x1C));
        let cell = cell(lines, &Glyphs::default(), &media::frame::ULAPLUS_PALETTE);
        assert_eq!((cell.character, cell.colours), ('▌', Some((46, 196))));
    }

    #[test]
    fn one_pixel_shows_in_any_colours() {
        for (ink, paper) in (0..8).flat_map(|ink| (0..8).map(move |paper| (ink, paper))) {
            assert_eq!(read([0, 1, 0, 0, 0, 0, 0, 0], ink, paper).0, if ink == paper { ' ' } else { '▝' });
        }
    }
}
