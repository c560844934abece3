//! Rendering a roll of printer paper as a PNG and as text.

use crate::saves::serial_codes::{self, Passage, is_text};
use emulator::{Glyphs, Printed};
use machine::DotRow;
use png::{BitDepth, ColorType, Encoder};
use std::sync::OnceLock;

const CHARACTER_ROWS: usize = 8;
const COLUMNS: usize = size_of::<DotRow>();
/// The 128K starts a new line on its serial printer after this many characters.
const SERIAL_COLUMNS: usize = 80;
/// What `LOAD` prints before the name of each file that it finds.
const LOAD_MESSAGES: [&str; 4] = ["Program:", "Bytes:", "Number array:", "Character array:"];

/// The formats in which a roll is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PaperFormat {
    Picture,
    Text,
    /// The bytes for a serial printer, if they are more than text.
    Codes,
}

impl PaperFormat {
    pub const ALL: [Self; 3] = [Self::Picture, Self::Text, Self::Codes];

    pub fn extension(self) -> &'static str {
        ["png", "txt", "prn"][self as usize]
    }
}

#[derive(Clone, Default)]
pub struct Paper {
    printed: Printed,
    /// Each format is rendered on first use.
    formats: [OnceLock<Option<Vec<u8>>>; 3],
}

impl Paper {
    pub fn add(&mut self, more: Printed) {
        self.printed.rows.extend(more.rows);
        self.printed.serial.extend(more.serial);
        for (pixels, character) in more.characters {
            self.printed.characters.entry(pixels).or_insert(character);
        }
        self.formats = Default::default();
    }

    /// In lines of text. A line of dots has 256 bytes, so 256 serial bytes count as one line too.
    pub fn length(&self) -> usize {
        self.printed.rows.len() / CHARACTER_ROWS + self.printed.serial.len() / (CHARACTER_ROWS * COLUMNS)
    }

    /// The lines of text. Each is as wide as its printer, so that only a full one runs on into the next.
    pub fn lines(&self) -> Vec<String> {
        let Printed { rows, characters, serial } = &self.printed;
        let padded = |text: String, width: usize| {
            text.lines().map(|line| format!("{line:width$}")).collect::<Vec<_>>()
        };
        let sent = serial_codes::passages(serial).into_iter().flat_map(|passage| match passage {
            Passage::Dots(rows) => padded(text(&rows, characters), COLUMNS),
            Passage::Text(text) => padded(text, SERIAL_COLUMNS),
        });
        padded(text(rows, characters), COLUMNS).into_iter().chain(sent).collect()
    }

    /// What has been printed of the last line, if that is not complete.
    pub fn unfinished_line(&self) -> Printed {
        let Printed { rows, serial, .. } = &self.printed;
        let bytes = serial.iter().rev().take_while(|&&byte| byte >= b' ').take(SERIAL_COLUMNS).count();
        Printed {
            rows: rows[rows.len() - rows.len() % CHARACTER_ROWS..].into(),
            serial: serial[serial.len() - bytes..].into(),
            characters: Glyphs::default(),
        }
    }

    /// Many tapes redirect these messages to the printer, only to keep them off the loading screen.
    pub fn has_only_load_messages(&self) -> bool {
        let text = String::from_utf8_lossy(self.bytes(PaperFormat::Text).unwrap_or_default());
        let mut may_run_on = false;
        let is_message = |line: &str| {
            // Keywords in a name can take it past the end of the line, perhaps at a space.
            let runs_on = std::mem::replace(&mut may_run_on, line.chars().count() >= COLUMNS - 1);
            runs_on || line.is_empty() || LOAD_MESSAGES.iter().any(|start| line.starts_with(start))
        };
        !text.trim().is_empty() && text.lines().all(is_message)
    }

    /// None if the roll has nothing for that format.
    pub fn bytes(&self, format: PaperFormat) -> Option<&[u8]> {
        let Printed { rows, characters, serial } = &self.printed;
        let make = || match format {
            PaperFormat::Picture => {
                let copied = serial_codes::passages(serial).into_iter().flat_map(|passage| match passage {
                    Passage::Dots(rows) => rows,
                    Passage::Text(_) => Vec::new(),
                });
                let rows: Vec<DotRow> = rows.iter().copied().chain(copied).collect();
                (!rows.is_empty()).then(|| picture(&rows))
            }
            PaperFormat::Text => {
                let sent = serial_codes::passages(serial).into_iter().map(|passage| match passage {
                    Passage::Dots(rows) => text(&rows, characters),
                    Passage::Text(text) => text,
                });
                Some([text(rows, characters)].into_iter().chain(sent).collect::<String>().into_bytes())
            }
            PaperFormat::Codes => serial.iter().any(|&byte| !is_text(byte)).then(|| serial.clone()),
        };
        self.formats[format as usize].get_or_init(make).as_deref()
    }
}

fn picture(rows: &[DotRow]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 8 * COLUMNS as u32, rows.len() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::One);
    encoder.set_palette(&[0xFF, 0xFF, 0xFF, 0, 0, 0]);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(rows.as_flattened()));
    written.expect("the rows make a valid image, and memory takes any write");
    bytes
}

/// The pixels of each character cell in the line that starts at a row.
fn cells(rows: &[DotRow], top: usize) -> impl Iterator<Item = u64> {
    (0..COLUMNS).map(move |column| {
        u64::from_le_bytes(std::array::from_fn(|row| rows.get(top + row).map_or(0, |dots| dots[column])))
    })
}

/// Recognises the text in rows of dots. A program's own printer driver may put any number of rows between two
/// lines, so the line starts are chosen to give the most letters and digits.
fn text(rows: &[DotRow], characters: &Glyphs) -> String {
    let is_letter =
        |pixels: &u64| *pixels != 0 && characters.get(pixels).is_some_and(char::is_ascii_alphanumeric);
    // For each row: the best score from there on, and whether a line then starts there.
    let mut best = vec![(0_i64, true); rows.len() + CHARACTER_ROWS];
    for top in (0..rows.len()).rev() {
        let letters = cells(rows, top).filter(is_letter).count() as i64;
        let as_line = best[top + CHARACTER_ROWS].0 + 2 * CHARACTER_ROWS as i64 * letters;
        best[top] = (as_line, true).max((best[top + 1].0 - 1, false));
    }
    let character = |pixels: u64| match pixels {
        0 => ' ',
        _ => characters.get(&pixels).copied().unwrap_or(char::REPLACEMENT_CHARACTER),
    };
    let (mut text, mut top) = (String::new(), 0);
    while top < rows.len() {
        let starts_line = best[top].1;
        if starts_line {
            text += cells(rows, top).map(character).collect::<String>().trim_end();
            text.push('\n');
        }
        top += if starts_line { CHARACTER_ROWS } else { 1 };
    }
    text
}
