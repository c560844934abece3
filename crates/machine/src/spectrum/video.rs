//! The picture, drawn lazily: only when the frame ends, or when something that the beam has passed
//! is about to change. The beam moves a cell of eight pixels every 4 T.

use super::drawn_lines::DrawnLines;
use super::screen_timing::{PICTURE_LINES, ScreenTiming};
use media::frame::{self, BLACK, BORDER, Frame, Pen, STANDARD_PALETTE, ULAPLUS_PALETTE, WIDTH};
use media::screen::{COLUMNS, Screen};
use std::borrow::Cow;
use std::ops::Range;

const CELL: u64 = 4;
const CELLS: usize = WIDTH / 8;
const PICTURE: Range<usize> = BORDER / 8..BORDER / 8 + COLUMNS;
const FLASH_FRAMES: u64 = 16;

/// The ink and the paper of each attribute, as indices into the frame's palette.
type Colours = [(u8, u8); 256];

/// The start of a cell of the border, which keeps the colour that the border had before it changed.
#[derive(Clone)]
struct BorderEnd {
    line: usize,
    pixels: Range<usize>,
    border: u8,
}

/// Eight pixels that the ULA has read from the wrong place.
#[derive(Clone, Copy)]
pub struct SnowCell {
    pub y: usize,
    pub column: usize,
    pub pattern: u8,
    pub attribute: u8,
}

#[derive(Clone)]
pub struct Video {
    drawing: bool,
    /// Both frames are empty until they are drawn, which keeps a copy of the machine cheap.
    shown: Frame,
    unfinished: Frame,
    shown_lines: DrawnLines,
    unfinished_lines: DrawnLines,
    line_length: u64,
    border_lines: usize,
    /// When the beam is at the top left corner of the frame.
    origin: u64,
    /// The line and the cell that are next to be drawn.
    cursor: (usize, usize),
    flash: bool,
    /// Painted over the frame when it is finished.
    snow: Vec<SnowCell>,
    border_ends: Vec<BorderEnd>,
    /// Whether the unfinished frame has ULAplus's palette, as it does once any of it is drawn in that mode.
    has_all_colours: bool,
}

impl Video {
    pub fn new(screen_timing: ScreenTiming) -> Self {
        let lines = screen_timing.timing.tv.visible_lines();
        let (line_length, border_lines) = (screen_timing.timing.line.0, (lines - PICTURE_LINES as usize) / 2);
        Self {
            drawing: false,
            shown: Frame::new(0, BLACK),
            unfinished: Frame::new(0, BLACK),
            shown_lines: DrawnLines::default(),
            unfinished_lines: DrawnLines::default(),
            line_length,
            border_lines,
            origin: screen_timing.ula.first_pixel
                - border_lines as u64 * line_length
                - PICTURE.start as u64 * CELL,
            cursor: (0, 0),
            flash: false,
            snow: Vec::new(),
            border_ends: Vec::new(),
            has_all_colours: false,
        }
    }

    #[inline(always)]
    pub fn is_drawing(&self) -> bool {
        self.drawing
    }

    pub fn set_drawing(&mut self, drawing: bool) {
        self.drawing = drawing;
        if drawing && self.shown.pixels.is_empty() {
            let blank = || Frame::new(PICTURE_LINES as usize + 2 * self.border_lines, BLACK);
            (self.shown, self.unfinished) = (blank(), blank());
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.shown
    }

    pub fn add_snow_cell(&mut self, cell: SnowCell) {
        self.snow.push(cell);
    }

    /// For a border that changes at `beam`, once all before the cell that the beam is in has been drawn.
    pub fn end_border_within_cell(&mut self, beam: u64, border: u8) {
        let Some(time) = beam.checked_sub(self.origin).filter(|_| self.drawing) else { return };
        let (line, x) = ((time / self.line_length) as usize, (time % self.line_length * 8 / CELL) as usize);
        let is_in_picture =
            line.wrapping_sub(self.border_lines) < PICTURE_LINES as usize && PICTURE.contains(&(x / 8));
        if x < WIDTH && !is_in_picture {
            self.border_ends.push(BorderEnd { line, pixels: x / 8 * 8..x, border });
        }
    }

    fn colours(&self, screen: Screen) -> Cow<'static, Colours> {
        let standard = &COLOURS[usize::from(self.flash)];
        if !self.has_all_colours {
            return Cow::Borrowed(standard);
        }
        Cow::Owned(match screen.ulaplus.filter(|ulaplus| ulaplus.is_on) {
            Some(ulaplus) => std::array::from_fn(|attribute| ulaplus.colours(attribute as u8)),
            None => standard
                .map(|(ink, paper)| (frame::nearest_in_ulaplus(ink), frame::nearest_in_ulaplus(paper))),
        })
    }

    #[cold]
    fn use_all_colours(&mut self) {
        let drawn = (self.cursor.0 + 1) * self.unfinished.width;
        self.unfinished
            .pixels
            .iter_mut()
            .take(drawn)
            .for_each(|pixel| *pixel = frame::nearest_in_ulaplus(*pixel));
        self.has_all_colours = true;
    }

    /// Whether the unfinished frame has, so far, the standard colours and width.
    #[inline]
    fn is_standard(&self) -> bool {
        !self.has_all_colours && self.unfinished.width == WIDTH
    }

    pub fn start_frame(&mut self, number: u64, screen: Screen, has_fast_paths: bool) {
        if !(has_fast_paths && self.is_standard() && self.border_ends.is_empty() && self.snow.is_empty()) {
            self.unfinished_lines.forget_all();
        }
        let colours = self.colours(screen);
        for BorderEnd { line, pixels, border } in self.border_ends.drain(..) {
            if let Some(row) = self.unfinished.row_mut(line) {
                row[pixels].fill(as_paper(&colours, border));
            }
        }
        for SnowCell { y, column, pattern, attribute } in self.snow.drain(..) {
            let (ink, paper) = colours[usize::from(attribute)];
            if let Some(row) = self.unfinished.row_mut(self.border_lines + y) {
                row.as_chunks_mut().0[PICTURE.start + column] = frame::expand(pattern, ink, paper);
            }
        }
        if self.drawing {
            self.unfinished.palette = if self.has_all_colours { ULAPLUS_PALETTE } else { STANDARD_PALETTE };
            std::mem::swap(&mut self.shown, &mut self.unfinished);
            std::mem::swap(&mut self.shown_lines, &mut self.unfinished_lines);
            self.unfinished.narrow();
        }
        (self.cursor, self.has_all_colours) = ((0, 0), false);
        self.flash = number / FLASH_FRAMES % 2 == 1;
    }

    /// Whether the beam has passed a cell that shows the byte at `address`, and that cell is still to be drawn.
    #[inline]
    pub fn awaits_drawing(&self, address: u16, beam: u64) -> bool {
        let lines = Screen::lines_of(address);
        let cell = PICTURE.start + usize::from(address) % COLUMNS;
        let line = (self.border_lines + lines.start).max(self.cursor.0 + usize::from(self.cursor.1 > cell));
        line < self.border_lines + lines.end
            && beam >= self.origin + line as u64 * self.line_length + (cell as u64 + 1) * CELL
    }

    #[inline]
    pub fn draw_until(&mut self, beam: u64, screen: Screen, border: u8) {
        if self.drawing && beam > self.origin {
            self.draw(beam - self.origin, screen, border);
        }
    }

    fn draw(&mut self, time: u64, screen: Screen, border: u8) {
        let cell = ((time % self.line_length / CELL) as usize).min(CELLS);
        let end = ((time / self.line_length) as usize, cell).min((self.unfinished.height(), 0));
        if self.cursor >= end {
            return;
        }
        if !self.has_all_colours && screen.ulaplus.is_some_and(|ulaplus| ulaplus.is_on) {
            self.use_all_colours();
        }
        let colours = self.colours(screen);
        while self.cursor < end {
            let (line, from) = self.cursor;
            self.cursor = if line < end.0 { (line + 1, 0) } else { end };
            let cells = from..if line < end.0 { CELLS } else { end.1 };
            if cells.len() == CELLS && self.is_standard() && screen.hi_res_colours().is_none() {
                let y = line.wrapping_sub(self.border_lines);
                let picture = (y < PICTURE_LINES as usize).then(|| screen.line(y));
                if self.unfinished_lines.update(line, border, self.flash, picture) {
                    continue;
                }
            } else {
                self.unfinished_lines.forget(line);
            }
            self.draw_cells(line, cells, screen, border, &colours);
        }
    }

    fn draw_cells(
        &mut self,
        line: usize,
        cells: Range<usize>,
        screen: Screen,
        border: u8,
        colours: &Colours,
    ) {
        let hi_res =
            screen.hi_res_colours().map(|(ink, paper)| (as_paper(colours, ink), as_paper(colours, paper)));
        if hi_res.is_some() {
            self.unfinished.widen();
        }
        let (cell_width, is_standard) = (self.unfinished.width / CELLS, self.is_standard());
        let Some(row) = self.unfinished.row_mut(line) else { return };
        let border = hi_res.map_or(as_paper(colours, border), |(_, paper)| paper);
        let (y, all) = (line.wrapping_sub(self.border_lines), cells.clone());
        let cells = cells.start.max(PICTURE.start)..cells.end.min(PICTURE.end);
        if y >= PICTURE_LINES as usize || cells.is_empty() {
            return row[all.start * cell_width..all.end * cell_width].fill(border);
        }
        row[all.start * cell_width..cells.start * cell_width].fill(border);
        row[cells.end * cell_width..all.end * cell_width].fill(border);

        let (first, second) = screen.line(y);
        let column = cells.start - PICTURE.start;
        let bytes = first[column..].iter().zip(&second[column..]);
        let row = &mut row[cells.start * cell_width..cells.end * cell_width];
        let coloured = |(&pattern, &attribute): (&u8, &u8)| {
            let (ink, paper) = colours[usize::from(attribute)];
            frame::expand(pattern, ink, paper)
        };
        if is_standard {
            let pens = &PENS[usize::from(self.flash)];
            for (cell, (&pattern, &attribute)) in row.as_chunks_mut().0.iter_mut().zip(bytes) {
                *cell = pens[usize::from(attribute)].expand(pattern);
            }
            return;
        }
        if cell_width == 8 {
            row.as_chunks_mut().0.iter_mut().zip(bytes).for_each(|(cell, bytes)| *cell = coloured(bytes));
            return;
        }
        for (cell, bytes) in row.chunks_mut(16).zip(bytes) {
            match hi_res {
                Some((ink, paper)) => {
                    let halves = [bytes.0, bytes.1].map(|&pattern| frame::expand(pattern, ink, paper));
                    cell.copy_from_slice(halves.as_flattened());
                }
                None => cell.copy_from_slice(coloured(bytes).map(|pixel| [pixel; 2]).as_flattened()),
            }
        }
    }
}

/// One of the 16 colours as a paper shows it, which is how ULAplus colours the border and hi-res too.
fn as_paper(colours: &Colours, colour: u8) -> u8 {
    colours[usize::from(colour << 3)].1
}

/// For each half of the FLASH cycle.
static COLOURS: [Colours; 2] = {
    let mut colours = [[(0, 0); 256]; 2];
    let mut attribute = 0;
    while attribute < 256 {
        let bright = (attribute >> 3 & 8) as u8;
        let (ink, paper) = (attribute as u8 & 7 | bright, attribute as u8 >> 3 & 7 | bright);
        colours[0][attribute] = (ink, paper);
        colours[1][attribute] = if attribute & 0x80 != 0 { (paper, ink) } else { (ink, paper) };
        attribute += 1;
    }
    colours
};

/// The same, ready for drawing.
static PENS: [[Pen; 256]; 2] = {
    let mut pens = [[Pen::new(0, 0); 256]; 2];
    let mut index = 0;
    while index < 512 {
        let (ink, paper) = COLOURS[index / 256][index % 256];
        pens[index / 256][index % 256] = Pen::new(ink, paper);
        index += 1;
    }
    pens
};
