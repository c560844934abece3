//! The screen, as text and as a picture.

use crate::firmware_family::{FirmwareFamily, Glyphs};
use crate::report::ReportWatch;
use crate::spectrum::screen_text;
use crate::{basic_memory, zx81};
use machine::{Machine, RomPage};
use media::frame::Frame;
use media::model::Timing;
use media::screen::{BITMAP, COLUMNS, Cell, ROWS, Screen};

const ZX81_NEWLINE: u8 = 0x76;
const ZX81_INVERSE: u8 = 0x80;

#[derive(Clone, Copy)]
pub struct ScreenView<'a> {
    pub(super) rom: &'static dyn FirmwareFamily,
    pub(super) machine: &'a dyn Machine,
    pub(super) reports: &'a ReportWatch,
    pub(super) timing: Timing,
}

impl<'a> ScreenView<'a> {
    /// The screen as 24 lines without trailing spaces.
    pub fn text(&self) -> String {
        self.rows().iter().flat_map(|row| [row.trim_end(), "\n"]).collect()
    }

    /// The 24 rows, with their trailing spaces. A ZX81's may be short.
    pub fn rows(&self) -> Vec<String> {
        self.rom.screen_rows(self.machine)
    }

    /// 32, or 64 in the Timex mode with 512 pixels across.
    pub fn columns(&self) -> usize {
        self.memory().map_or(COLUMNS, Screen::columns)
    }

    /// None if the screen has no such place.
    pub fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        if row >= ROWS || column >= self.columns() {
            return None;
        }
        let language = self.rom.profile().language;
        let Some(screen) = self.memory() else {
            let code = self.zx81_codes()[row][column];
            let (character, is_inverse) = (basic::screen_char(code, language), code & ZX81_INVERSE != 0);
            return Some(Cell { character, is_inverse, colours: None });
        };
        let (character, is_inverse) =
            screen_text::read(self.machine, language, screen.cells(row).nth(column)?);
        Some(Cell { character, is_inverse, colours: Some(screen.colours(row, column)) })
    }

    /// How many of `PLOT`'s pixels a cell has each way.
    pub fn cell_size(&self) -> usize {
        if self.memory().is_some() { 8 } else { 2 }
    }

    /// Whether a pixel of `PLOT`'s size is set, counted from the top left corner. None if it is off the screen.
    pub fn pixel(&self, x: usize, y: usize) -> Option<bool> {
        let size = self.cell_size();
        let (row, column, bit) = (y / size, x / size, y % size * size);
        if row >= ROWS || column >= self.columns() {
            return None;
        }
        Some(match self.memory() {
            Some(screen) => screen.cells(row).nth(column)? >> bit << (x % size) & 0x80 != 0,
            None => {
                // The low three bits of a block graphic are quarters of it, and its inverse has the fourth.
                let quarters = match self.zx81_codes()[row][column] {
                    code @ 0..8 => code,
                    code @ 0x80..0x88 => !code,
                    _ => 0,
                };
                quarters >> (bit + x % size) & 1 != 0
            }
        })
    }

    /// The colour that the border has now. None on a ZX81.
    pub fn border(&self) -> Option<u8> {
        let hi_res = self.memory().and_then(Screen::hi_res_colours);
        hi_res.map(|(_, paper)| paper & 7).or(self.machine.border())
    }

    /// The character codes in a ZX81's display file, with its short rows filled with spaces.
    pub fn zx81_codes(&self) -> [[u8; COLUMNS]; ROWS] {
        let mut codes = zx81::display_file(self.machine).into_iter().skip(1).peekable();
        std::array::from_fn(|_| {
            let row = std::array::from_fn(|_| codes.next_if(|&code| code != ZX81_NEWLINE).unwrap_or(0));
            codes.next_if_eq(&ZX81_NEWLINE);
            row
        })
    }

    /// The letters, digits and signs that the machine prints with.
    pub fn glyphs(&self) -> Glyphs {
        self.rom.glyphs(self.machine)
    }

    /// Text as this machine would show it, if it stood in a listing. A ZX81 has only capitals.
    pub fn as_shown(&self, text: &str) -> String {
        let shown = |character| basic::shown_as(character, self.rom.profile().language).unwrap_or(character);
        text.chars().map(|character| if character == '\n' { character } else { shown(character) }).collect()
    }

    /// Whether the screen may read otherwise than when this was last asked with the same `seen`.
    pub fn has_changed(&self, seen: &mut Vec<u8>) -> bool {
        let pixels = match self.memory() {
            Some(screen) if screen.control & 7 != 0 => return true,
            Some(screen) => &screen.memory[..BITMAP],
            None => &zx81::display_file(self.machine),
        };
        let changed = seen != pixels;
        if changed {
            pixels.clone_into(seen);
        }
        changed
    }

    /// The row and the column at which the next `PRINT` would go on.
    pub fn print_position(&self) -> (usize, usize) {
        let [columns_left, rows_left] = self.machine.peek_word(self.rom.profile().s_posn).to_le_bytes();
        (ROWS.saturating_sub(rows_left.into()), (COLUMNS + 1).saturating_sub(columns_left.into()))
    }

    /// The first row that is not part of the automatic listing. The original 128K's editor has them all.
    pub fn lower_screen_start(&self) -> usize {
        let rows = basic_memory::peek(self.machine, self.rom.profile().df_sz);
        if self.machine.rom_page() == RomPage::Editor { ROWS } else { ROWS.saturating_sub(rows.into()) }
    }

    /// The display memory of a colour machine.
    pub fn memory(&self) -> Option<Screen<'a>> {
        self.machine.screen()
    }

    /// What the screen held when BASIC stopped, if the editor may have drawn over it since.
    pub fn output_before_editing(&self) -> Option<&'a [String]> {
        self.reports.output.as_deref().filter(|_| self.reports.editor_took_key)
    }

    /// What the original 128K's editor left on the screen for the last command to print over.
    pub fn left_by_editor(&self) -> &'a [String] {
        self.reports.left_by_editor.as_deref().unwrap_or_default()
    }

    /// The last whole frame that was drawn. See [`crate::Emulator::set_drawing`].
    pub fn frame(&self) -> &'a Frame {
        self.machine.frame()
    }

    /// The next whole frame that the television would show. The emulator itself does not move.
    pub fn next_frame(&self) -> Frame {
        let mut machine = self.machine.duplicate();
        machine.set_drawing(true);
        // The frame under way is partly undrawn, and one without sync runs long.
        let end = self.machine.board().now + self.timing.frame() * 2 + self.timing.line * 50;
        while machine.run(end).is_some() {}
        machine.frame().clone()
    }

    /// [`Self::next_frame`] in square pixels.
    pub fn screenshot(&self) -> Frame {
        self.next_frame().squared()
    }
}
