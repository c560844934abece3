//! Reading the screen and BASIC's state out of memory.

use super::{Activity, Emulator, Glyphs, zx81};
use crate::basic::{self, Program, ProgramError, Value, variables};
use crate::formats::p::{PFile, PFileError};
use crate::screen::{BITMAP, Screen};

/// How BASIC stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub code: char,
    /// None for a direct command.
    pub line: Option<u16>,
    /// As it reads on the screen.
    pub shown: String,
}

/// Where the part of an array that `subscripts` name lies among its elements.
fn part(dimensions: &[usize], subscripts: &[usize]) -> Option<std::ops::Range<usize>> {
    let (named, rest) = dimensions.split_at_checked(subscripts.len())?;
    let index = named.iter().zip(subscripts).try_fold(0, |index, (&size, &subscript)| {
        (1..=size).contains(&subscript).then(|| index * size + subscript - 1)
    })?;
    let length: usize = rest.iter().product();
    Some(index * length..(index + 1) * length)
}

impl Emulator {
    /// The screen as 24 lines without trailing spaces.
    pub fn screen_text(&self) -> String {
        self.screen_rows().iter().flat_map(|row| [row.trim_end(), "\n"]).collect()
    }

    /// Whether `text` is on the screen. It may wrap from a full row to the next, or hold `\n`.
    pub fn shows(&self, text: &str) -> bool {
        let text = &self.as_shown(text);
        if text.contains('\n') {
            return self.screen_text().contains(text);
        }
        let mut cells = String::new();
        for row in self.screen_rows() {
            cells.push_str(&row);
            cells.extend(std::iter::repeat_n(' ', 32_usize.saturating_sub(row.chars().count())));
        }
        cells.contains(text)
    }

    /// The letters, digits and signs that the machine prints with.
    pub fn glyphs(&self) -> Glyphs {
        self.family.glyphs(self.machine.as_ref())
    }

    /// Text as this machine would show it: a ZX81 has only capitals.
    pub fn as_shown(&self, text: &str) -> String {
        if self.model.has_colour() { text.into() } else { text.to_ascii_uppercase() }
    }

    /// Whether the screen may read otherwise than when this was last asked with the same `seen`.
    pub fn display_changed(&self, seen: &mut Vec<u8>) -> bool {
        let Some(screen) = self.screen().filter(|screen| screen.control & 7 == 0) else { return true };
        let pixels = &screen.memory[..BITMAP];
        let changed = seen != pixels;
        if changed {
            pixels.clone_into(seen);
        }
        changed
    }

    fn screen_rows(&self) -> Vec<String> {
        self.family.screen_rows(self.machine.as_ref())
    }

    /// The report, if BASIC has stopped with one.
    pub fn report(&self) -> Option<Report> {
        self.family.report(self.machine.as_ref()).filter(|_| self.activity() == Activity::Stopped)
    }

    /// Whether the line under way has a PRINT in it.
    pub fn is_printing(&self) -> bool {
        let number = self.line();
        let prints = |program: Program| {
            let line = program.lines.iter().find(|line| line.number == number);
            line.is_none_or(|line| line.body.contains(&self.family.punctuation().print))
        };
        self.activity() == Activity::Running && self.program().is_ok_and(prints)
    }

    pub fn program(&self) -> Result<Program, ProgramError> {
        let area = self.family.program_area(self.machine.as_ref());
        Program::from_bytes(&self.machine.peek_range(area.start, area.end), self.language())
    }

    /// The display memory of a colour machine.
    pub fn screen(&self) -> Option<Screen<'_>> {
        self.machine.screen()
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.machine.peek(address)
    }

    /// The variables as they are stored, with their end mark.
    pub fn variables_area(&self) -> Vec<u8> {
        let landmarks = self.family.landmarks();
        let [start, end] = [landmarks.vars, landmarks.e_line].map(|pointer| self.machine.peek_word(pointer));
        self.machine.peek_range(start, end)
    }

    pub fn variables(&self) -> Vec<variables::Variable> {
        variables::parse(&self.variables_area(), self.language())
    }

    /// A variable by its upper-case name, with the subscripts that BASIC would take.
    pub fn variable(&self, name: &str, subscripts: &[usize]) -> Option<Value> {
        let all = self.variables();
        let text = |codes: &[u8], dimensions: &[usize]| {
            let codes = codes.get(part(dimensions, subscripts)?)?;
            Some(Value::Text(basic::decode_text(codes, self.language())))
        };
        all.iter().filter(|variable| variable.name == name).find_map(|variable| match &variable.value {
            variables::Value::Number(value) | variables::Value::Loop { value, .. } => {
                subscripts.is_empty().then_some(Value::Number(*value))
            }
            variables::Value::Numbers { dimensions, elements } if dimensions.len() == subscripts.len() => {
                elements.get(part(dimensions, subscripts)?.start).copied().map(Value::Number)
            }
            variables::Value::Text(codes) => text(codes, &[codes.len()]),
            variables::Value::Characters { dimensions, elements }
                if subscripts.len() + 1 >= dimensions.len() =>
            {
                text(elements, dimensions)
            }
            _ => None,
        })
    }

    /// The program, variables and screen, as `SAVE` would write them.
    pub fn p_file(&self) -> Result<PFile, PFileError> {
        zx81::save(self.machine.as_ref(), self.activity() != Activity::Stopped)
    }
}
