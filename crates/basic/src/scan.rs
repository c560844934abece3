//! [`Scan`]: a listing read to its end whatever its mistakes, with the items of each line. Building,
//! checking, renumbering and finding references all start from it.

use std::ops::Range;

use super::Language;
use super::detect_dialect::choose_dialect;
use super::finding::{Finding, Severity};
use super::lexer::{Context, Item, Lexed};
use super::notation::{self, Dialect};
use super::other_languages;
use super::program::Line;
use super::source::Source;
use super::spectrum::basin_variables;
use super::statement::{self, Destination, Jump, Purpose, Statement};
use super::tokenize_line::LARGEST_PROGRAM;
use crate::diagnostic::Diagnostic;

const MANY_MISTAKES: usize = 20;

/// How far a line's items can be trusted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    /// It passed the syntax check.
    Checked,
    /// It failed the check, or asked not to have it.
    Unchecked,
    /// It has no items: it is verbatim, or cannot be stored.
    Unread,
}

pub struct ScannedLine {
    pub number: u16,
    /// Empty if the number is not written.
    pub digits: Range<usize>,
    pub reading: Reading,
    pub items: Vec<Item>,
    pub stored: Line,
}

pub struct Scan<'a> {
    pub text: &'a str,
    pub language: Language,
    pub source: Source,
    /// In the order in which they are stored.
    pub lines: Vec<ScannedLine>,
    /// Those of BASin's `Var` lines, as the machine keeps them.
    pub variables: Vec<u8>,
    /// Those of the layout come first, and then those of the lines.
    pub mistakes: Vec<Finding>,
    pub context: Context,
}

impl<'a> Scan<'a> {
    pub fn of(text: &'a str, language: Language, dialect: Option<Dialect>) -> Self {
        Self::new(text, Source::read(text, dialect, None), language)
    }

    pub fn new(text: &'a str, mut source: Source, language: Language) -> Self {
        let (tables, mut mistakes) = (language.tables(), std::mem::take(&mut source.mistakes));
        let dialect = choose_dialect(text, &source, tables);
        let context =
            Context::for_listing(text, &source, tables, *dialect.as_ref().unwrap_or(&tables.dialects[0]));
        // In the wrong dialect, every escape could be a mistake.
        let knows_dialect = dialect.map_err(|mistake| mistakes.push(Finding::syntax(mistake))).is_ok();
        let mut scan =
            Self { text, language, source, lines: Vec::new(), variables: Vec::new(), mistakes, context };
        if knows_dialect && let Err(mistake) = scan.read_lines() {
            scan.mistakes.push(Finding::new(Severity::Mistake, "too-big", mistake));
        }
        let is_mostly_wrong = scan.mistakes.len() * 2 > scan.source.lines.len().max(MANY_MISTAKES);
        if let Some(first) = scan.mistakes.first_mut() {
            let explained = other_languages::explain(text, first.diagnostic()).message;
            // A text that is not Sinclair BASIC would have a mistake on most lines.
            let is_other_text = explained != first.message && is_mostly_wrong || scan.source.lines.is_empty();
            first.message = explained;
            if is_other_text {
                scan.mistakes.truncate(1);
            }
        }
        scan
    }

    /// Stops where the program passes the size that any machine could hold.
    fn read_lines(&mut self) -> Result<(), Diagnostic> {
        let too_big = |what: &str, span: &Range<usize>| {
            Diagnostic::new(
                format!("with this {what} the program is too big: it passes 64 KiB"),
                span.clone(),
            )
        };
        let mut size = 0;
        for line in &self.source.lines {
            let (scanned, mistake) = self.context.scan_line(line.number, self.text, line.body.clone());
            self.mistakes.extend(mistake.map(Finding::syntax));
            size += scanned.stored.size();
            if size > LARGEST_PROGRAM {
                return Err(too_big("line", &line.body));
            }
            self.lines.push(ScannedLine { digits: line.digits.clone(), ..scanned });
        }
        for span in &self.source.variables {
            match basin_variables::variable(self.text, span.clone(), &self.context) {
                Ok(bytes) => self.variables.extend(bytes),
                Err(mistake) => self.mistakes.push(Finding::syntax(mistake)),
            }
            if size + self.variables.len() > LARGEST_PROGRAM {
                return Err(too_big("variable", span));
            }
        }
        Ok(())
    }

    pub fn statements(&'a self, line: &'a ScannedLine) -> impl Iterator<Item = Statement<'a>> {
        statement::split(self.text, self.language, line)
    }

    /// The auto-start line, if its number or its label is written.
    pub fn auto_start(&self) -> Option<Jump> {
        let (number, span) = (self.source.auto_start?, self.source.auto_start_span.clone()?);
        let is_label = self.text[span.clone()].starts_with('@');
        let destination = if is_label { Destination::Label(number) } else { Destination::Number(number) };
        Some(Jump { purpose: Purpose::Start, destination, span })
    }

    /// Lexes what is between the quotes of a string.
    pub fn lex_string(&self, span: Range<usize>) -> Option<Lexed> {
        let atoms = notation::read_atoms(self.text, span, self.context.dialect, self.context.tables).ok()?;
        self.context.lex(atoms.get(1..atoms.len().checked_sub(1)?)?).ok()
    }
}
