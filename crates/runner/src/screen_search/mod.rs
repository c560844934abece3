//! Finding the text of a `wait` or an `expect` on the screen.
//!
//! A plain substring search would pass by accident: the text may be in the editor's listing of the very line
//! that prints it, and `4` is in `42`. So each occurrence gets a [`Kind`]:
//!
//! | Where the text is | Counts |
//! |---|---|
//! | In the program's output, or in the report | Yes |
//! | Starting or ending inside a longer number | No |
//! | In the report, but only one character or only digits | No |
//! | In the automatic listing, a refused line, or keys meant for a program | Only if it quotes a BASIC line |
//!
//! The editor's text is recognised by comparing rows with earlier screens. A remnant of it that is shorter
//! than [`SHORTEST_LEFT_OVER`] is taken for output.

mod cells;

use super::verdict::Verdict;
use crate::screen_checks;
use crate::script::{Place, TextAt, quote};
use anyhow::{Result, bail, ensure};
use basic::Language;
use cells::Cells;
use emulator::Emulator;
use media::model::Family;
use media::screen::{COLUMNS, ROWS};
use std::ops::Range;

/// Stands for a cell that matches no character.
const UNREADABLE: char = char::REPLACEMENT_CHARACTER;
/// Fewer characters than this may match the editor's text by chance.
const SHORTEST_LEFT_OVER: usize = 5;

/// Why an occurrence counts, or why not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Output,
    Report,
    /// It starts or ends inside this number.
    PartOfNumber(String),
    /// A single character or a number in the report, which any report might contain.
    PartOfReport,
    Listing,
    EditLine,
}

#[derive(Clone, Debug)]
pub struct Occurrence {
    /// The row and the column of its first character, and of the place after its last.
    pub place: Range<(usize, usize)>,
    pub kind: Kind,
}

impl Occurrence {
    pub fn counts(&self) -> bool {
        matches!(self.kind, Kind::Output | Kind::Report)
    }
}

/// The text of a `wait` or an `expect`, as the machine would show it.
pub struct Search {
    wanted: Vec<char>,
    /// Where it must start, if that matters.
    place: Option<Place>,
    language: Language,
    keys_went_to_editor: bool,
}

impl Search {
    pub fn new(text: &str, emulator: &Emulator, verdict: &Verdict) -> Result<Self> {
        ensure!(!text.trim().is_empty(), "this checks nothing, as the text is blank");
        Ok(Self::of(text, None, emulator, verdict))
    }

    /// Here blank text says that the cells are empty.
    pub fn at(wanted: &TextAt, emulator: &Emulator, verdict: &Verdict) -> Result<Self> {
        screen_checks::check_fits(emulator, wanted)?;
        Ok(Self::of(&wanted.text, Some(wanted.place), emulator, verdict))
    }

    fn of(text: &str, place: Option<Place>, emulator: &Emulator, verdict: &Verdict) -> Self {
        let wanted = emulator.screen().as_shown(text).chars().collect();
        Self {
            wanted,
            place,
            language: emulator.language(),
            keys_went_to_editor: verdict.keys_went_to_editor(),
        }
    }

    /// What the screen has where the text should be, if it has a place.
    pub fn found_instead(&self, emulator: &Emulator) -> Option<String> {
        let (place, cells) = (self.place?, self.cells(&emulator.screen().rows()));
        let start = cells.index(place).unwrap_or(cells.characters.len());
        let found: String = cells.characters[start..].iter().take(self.wanted.len()).collect();
        Some(format!("the screen has {} at {place}", quote(&found)))
    }

    fn cells(&self, rows: &[String]) -> Cells {
        Cells::of(rows, self.wanted.contains(&'\n'))
    }

    fn find<'a>(&'a self, cells: &'a Cells) -> impl Iterator<Item = Range<usize>> + 'a {
        let start = self.place.map(|place| cells.index(place));
        cells.find(&self.wanted).filter(move |found| start.is_none_or(|start| start == Some(found.start)))
    }

    /// For `expect no`: fails unless some screen could show the text.
    pub fn check_is_possible(&self, emulator: &Emulator) -> Result<()> {
        self.check_is_printable(emulator)?;
        let line_ends = self.wanted.iter().filter(|&&character| character == '\n').count();
        let fits = self.wanted.len() <= 2 * COLUMNS * ROWS && line_ends <= ROWS;
        ensure!(fits, "this check cannot fail, as the text is larger than the screen");
        Ok(())
    }

    /// Likewise for paper, which has no end.
    pub fn check_is_printable(&self, emulator: &Emulator) -> Result<()> {
        let model = emulator.model();
        let is_special = |character: char| {
            character == '\n' || character == UNREADABLE && model.family() == Family::Spectrum
        };
        let is_lacking = |&&character: &&char| {
            !is_special(character) && basic::shown_as(character, self.language).is_none()
        };
        if let Some(character) = self.wanted.iter().find(is_lacking) {
            bail!("this check cannot fail, as the {model} has no character {character:?}");
        }
        let rows: Vec<&[char]> = self.wanted.split(|&character| character == '\n').collect();
        let ends_in_space = rows[..rows.len() - 1].iter().any(|row| row.last() == Some(&' '));
        ensure!(!ends_in_space, "this check cannot fail, as no row ends in a space");
        Ok(())
    }

    /// Whether more printing could turn the end of the text into part of a number.
    pub fn may_grow_into_number(&self) -> bool {
        self.wanted.iter().rev().take(3).any(char::is_ascii_digit) || self.wanted.last() == Some(&'-')
    }

    /// How many occurrences in these rows split no number.
    pub fn count_in(&self, rows: &[String]) -> usize {
        let cells = self.cells(rows);
        self.find(&cells).filter(|found| cells.number_cut_by(found).is_none()).count()
    }

    /// The first number in these rows that an occurrence splits.
    pub fn number_cut_in(&self, rows: &[String]) -> Option<String> {
        let cells = self.cells(rows);
        self.find(&cells).find_map(|found| cells.number_cut_by(&found))
    }

    pub fn count(&self, emulator: &Emulator) -> usize {
        self.occurrences(emulator).iter().filter(|occurrence| occurrence.counts()).count()
    }

    /// The text may wrap from a full row to the next, or hold `\n`.
    pub fn occurrences(&self, emulator: &Emulator) -> Vec<Occurrence> {
        let rows = emulator.screen().rows();
        let mut cells = self.cells(&rows);
        let left_over = rows.iter().zip(&cells.row_starts).filter_map(|(row, start)| {
            let columns = left_over_part(row, emulator.screen().left_by_editor())?;
            Some(start + columns.start..start + columns.end)
        });
        cells.left_over = left_over.collect();
        let occurrence = |found: Range<usize>| {
            let place = cells.place(found.start)..cells.place(found.end);
            let last_row = cells.place(found.end - 1).0;
            let kind = match cells.number_cut_by(&found) {
                Some(number) => Kind::PartOfNumber(number),
                None if self.wanted.iter().all(|character| character.is_whitespace()) => Kind::Output,
                None if cells
                    .left_over
                    .iter()
                    .any(|part| part.start < found.end && found.start < part.end) =>
                {
                    if self.quotes_line(&rows, place.start) { Kind::Output } else { Kind::Listing }
                }
                None => self.kind_at(place.start, last_row, &rows, emulator),
            };
            Occurrence { place, kind }
        };
        self.find(&cells).map(occurrence).collect()
    }

    fn kind_at(&self, start: (usize, usize), last_row: usize, rows: &[String], emulator: &Emulator) -> Kind {
        let text: String = self.wanted.iter().collect();
        let report_row = emulator
            .basic()
            .report()
            .and_then(|report| rows.iter().rposition(|row| row.starts_with(&report.shown)));
        if report_row == Some(last_row) {
            let part = text.trim_end().rsplit('\n').next().unwrap_or_default().trim();
            let is_slight = part.chars().count() < 2 || part.chars().all(|part| part.is_ascii_digit());
            return if is_slight { Kind::PartOfReport } else { Kind::Report };
        }
        let Some(output) = emulator.screen().output_before_editing() else { return Kind::Output };
        let is_editors = |row: &usize| !output.iter().any(|old| old.trim_end() == rows[*row].trim_end());
        match (start.0..=last_row).find(is_editors) {
            None => Kind::Output,
            Some(_) if self.quotes_line(rows, start) => Kind::Output,
            Some(row) if row < emulator.screen().lower_screen_start() && emulator.basic().has_program() => {
                Kind::Listing
            }
            Some(_) if self.keys_went_to_editor || emulator.basic().has_refused_line() => Kind::EditLine,
            Some(_) => Kind::Output,
        }
    }

    /// Whether the text is meant to match the editor: it starts a row with an optional line number and a
    /// statement's keyword.
    fn quotes_line(&self, rows: &[String], (row, column): (usize, usize)) -> bool {
        let text: String = self.wanted.iter().collect();
        let after_number = text.trim_start().trim_start_matches(|character: char| character.is_ascii_digit());
        let after_cursor = ["K ", ">", " "].iter().find_map(|cursor| after_number.strip_prefix(cursor));
        rows[row].chars().take(column).all(|before| before == ' ')
            && basic::starts_with_statement(after_cursor.unwrap_or(after_number), self.language)
    }

    /// Why the text does not count, if it is on the screen.
    pub fn why_not(&self, emulator: &Emulator) -> Option<String> {
        Some(match &self.occurrences(emulator).first()?.kind {
            Kind::Output | Kind::Report => return None,
            Kind::PartOfNumber(number) => format!("it is only part of the number {number}"),
            Kind::PartOfReport => "it is only in the report, which `expect report` checks".into(),
            Kind::Listing => "it is only in the editor's automatic listing".into(),
            Kind::EditLine => "it is only in the line that the editor holds".into(),
        })
    }
}

/// In a golden or a check, U+FFFD stands for a user-defined graphic too.
pub fn cell_matches(wanted: char, shown: char) -> bool {
    wanted == shown || wanted == UNREADABLE && ('Ⓐ'..='Ⓤ').contains(&shown)
}

/// The columns at the end of a row that still hold text that the editor left there.
fn left_over_part(row: &str, left_by_editor: &[String]) -> Option<Range<usize>> {
    if left_by_editor.is_empty() {
        return None;
    }
    let length = row.trim_end().chars().count();
    let in_common = |old: &String| {
        let pairs = row.trim_end().chars().rev().zip(old.trim_end().chars().rev());
        let is_as_long = old.trim_end().chars().count() == length;
        pairs.take_while(|(now, then)| is_as_long && now == then).map(|(now, _)| now).collect::<String>()
    };
    let longest = left_by_editor.iter().map(in_common).max_by_key(String::len)?;
    (longest.trim().len() >= SHORTEST_LEFT_OVER).then(|| length - longest.chars().count()..length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_in(text: &str, rows: &[&str]) -> bool {
        let search = Search {
            wanted: text.chars().collect(),
            place: None,
            language: Language::Spectrum,
            keys_went_to_editor: false,
        };
        search.count_in(&rows.iter().map(|&row| row.into()).collect::<Vec<_>>()) > 0
    }

    #[test]
    fn a_match_cuts_no_number() {
        for row in ["is 42", "is 4.5", "is 4E9", "is 4E+9", "is 4E-9"] {
            assert!(!is_in("is 4", &[row]) && is_in(row, &[row]), "{row}");
        }
        for row in ["24", "2.4", "x=.4", "x=-4", "1E4", "1E-4"] {
            assert!(!is_in("4", &[row]), "{row}");
        }
        for row in ["4.", "4East", "4,5", "1-4", "No.4", "Room-4", "...4", "4:1", "42 or 4"] {
            assert!(is_in("4", &[row]), "{row}");
        }
    }

    #[test]
    fn a_number_wraps_as_text_does() {
        let rows = [&format!("{:>32}", "is 4"), "2"];
        assert!(!is_in("is 4", &rows) && is_in("is 42", &rows) && is_in("is 4\n", &rows));
    }
}
