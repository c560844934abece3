//! Rows of text as one sequence, in which to find a text and the numbers that it would cut.

use super::cell_matches;
use crate::script::Place;
use media::screen::{COLUMNS, ROWS};
use std::ops::Range;

/// The screen as one sequence of characters.
pub struct Cells {
    pub characters: Vec<char>,
    pub row_starts: Vec<usize>,
    /// The text that the editor left. A number that the program printed ends where such text starts.
    pub left_over: Vec<Range<usize>>,
}

impl Cells {
    pub fn of(rows: &[String], with_line_ends: bool) -> Self {
        let (mut characters, mut row_starts) = (Vec::with_capacity(COLUMNS * ROWS), Vec::with_capacity(ROWS));
        for row in rows {
            let start = characters.len();
            row_starts.push(start);
            if with_line_ends {
                characters.extend(row.trim_end().chars().chain(['\n']));
            } else {
                // The spaces are put back at once, which is quicker than decoding each.
                characters.extend(row.trim_ascii_end().chars());
                let spaces = row.len() - row.trim_ascii_end().len();
                characters.resize((characters.len() + spaces).max(start + COLUMNS), ' ');
            }
        }
        Self { characters, row_starts, left_over: Vec::new() }
    }

    pub fn find(&self, wanted: &[char]) -> impl Iterator<Item = Range<usize>> {
        // Most of a screen is blank, so the search ends at the last cell that could start a match.
        let last_start = self.characters.iter().rposition(|&shown| cell_matches(wanted[0], shown));
        let windows = self.characters.windows(wanted.len()).take(last_start.map_or(0, |last| last + 1));
        let is_match =
            |shown: &[char]| wanted.iter().zip(shown).all(|(&wanted, &shown)| cell_matches(wanted, shown));
        windows
            .enumerate()
            .filter(move |(_, shown)| is_match(shown))
            .map(|(start, _)| start..start + wanted.len())
    }

    pub fn place(&self, at: usize) -> (usize, usize) {
        let row = self.row_starts.partition_point(|&start| start <= at) - 1;
        (row, at - self.row_starts[row])
    }

    /// None if the row ends before that place.
    pub fn index(&self, Place { row, column }: Place) -> Option<usize> {
        let end = self.row_starts.get(row + 1).copied().unwrap_or(self.characters.len());
        Some(self.row_starts.get(row)? + column).filter(|&index| index < end)
    }

    pub fn number_cut_by(&self, found: &Range<usize>) -> Option<String> {
        // No number has a space in it, so the search starts at the last one.
        let before = &self.characters[..found.start];
        let mut start = before.iter().rposition(|character| character.is_whitespace()).unwrap_or(0);
        while start < found.end {
            let limit = self.left_over.iter().map(|part| part.start).find(|&limit| limit > start);
            let end = self.end_of_number(start).unwrap_or(start + 1).min(limit.unwrap_or(usize::MAX));
            if [found.start, found.end].iter().any(|edge| (start + 1..end).contains(edge)) {
                return Some(self.characters[start..end].iter().collect());
            }
            start = end;
        }
        None
    }

    /// A minus or a point starts a number only where it cannot be a hyphen or a full stop.
    fn end_of_number(&self, start: usize) -> Option<usize> {
        let is = |at: usize, signs: &str| self.characters.get(at).is_some_and(|&found| signs.contains(found));
        let digits = |at: usize| {
            let count = self.characters.get(at..)?.iter().take_while(|digit| digit.is_ascii_digit()).count();
            (count > 0).then_some(at + count)
        };
        let fraction = |at: usize| digits(at + 1).filter(|_| is(at, "."));
        let follows_text = start
            .checked_sub(1)
            .is_some_and(|before| self.characters[before].is_ascii_alphanumeric() || is(before, ").-"));
        let first = start + usize::from(is(start, "-") && !follows_text);
        let end = match digits(first) {
            Some(whole) => fraction(whole).unwrap_or(whole),
            None => fraction(first).filter(|_| !follows_text)?,
        };
        Some(digits(end + 1 + usize::from(is(end + 1, "+-"))).filter(|_| is(end, "E")).unwrap_or(end))
    }
}
