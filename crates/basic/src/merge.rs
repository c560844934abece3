//! Merges listings into one program. They share their labels, and a line that was numbered
//! automatically never replaces another.

use std::collections::BTreeSet;

use super::Language;
use super::finding::Finding;
use super::notation::Dialect;
use super::program::Program;
use super::scan::Scan;
use super::source::{FIRST_AUTOMATIC_LINE, Labels, Source};
use super::tokenize::{Listing, build};
use crate::diagnostic::Diagnostic;

/// Pass every file in order to `place` or `reserve`, and then `tokenize` the listings.
#[derive(Default)]
pub struct Merge {
    taken: BTreeSet<u16>,
    labels: Labels,
}

/// A listing whose lines have their numbers.
pub struct NumberedListing<'a> {
    text: &'a str,
    source: Source,
}

impl Merge {
    /// Reserves the line numbers of a program that is not a listing.
    pub fn reserve(&mut self, program: &Program) {
        self.taken.extend(program.lines.iter().map(|line| line.number));
    }

    /// Any mistakes are kept for `tokenize` to report.
    pub fn place<'a>(&mut self, text: &'a str, dialect: Option<Dialect>) -> NumberedListing<'a> {
        let mut source = Source::read(text, dialect, None);
        let clash =
            source.lines.iter().find(|line| line.digits.is_empty() && self.taken.contains(&line.number));
        if let Some(line) = clash {
            // To move only some of a file's lines could change their order.
            if !source.lines.iter().all(|line| line.digits.is_empty()) {
                let number = line.number;
                let message = format!(
                    "this line would be numbered {number}, and replace line {number} of an earlier file: \
                     give it a number"
                );
                source.mistakes.push(Finding::syntax(Diagnostic::new(message, line.body.clone())));
            } else {
                let tens = self.taken.last().map_or(0, |last| last / FIRST_AUTOMATIC_LINE);
                source = Source::read(text, dialect, Some((tens + 1).saturating_mul(FIRST_AUTOMATIC_LINE)));
            }
        }
        self.taken.extend(source.lines.iter().map(|line| line.number));
        self.labels.extend(source.labels.clone());
        NumberedListing { text, source }
    }

    /// Fails with all the listing's mistakes.
    pub fn tokenize(&self, placed: NumberedListing, language: Language) -> Result<Listing, Vec<Diagnostic>> {
        build(self.scan(placed, language))
    }

    /// A listing's own labels take precedence over those of the others.
    pub(super) fn scan<'a>(&self, placed: NumberedListing<'a>, language: Language) -> Scan<'a> {
        let NumberedListing { text, mut source } = placed;
        source.labels = self.labels.clone().into_iter().chain(source.labels).collect();
        Scan::new(text, source, language)
    }
}
