//! Tokenizes and checks one line of a listing, given the names that the whole listing assigns to.

use std::ops::Range;

use super::keyword_or_name::Names;
use super::lexer::{Context, Lexed};
use super::notation::{self, Atom, Dialect, Mark, Symbol};
use super::program::Line;
use super::scan::{Reading, ScannedLine};
use super::source::Source;
use super::spectrum::basin_variables;
use super::syntax;
use super::tables::Tables;
use crate::diagnostic::Diagnostic;

/// No program can be larger than the Z80's address space.
pub const LARGEST_PROGRAM: usize = 0xFFFF;

impl Context {
    pub fn for_listing(text: &str, source: &Source, tables: &'static Tables, dialect: Dialect) -> Self {
        let mut context = Self::new(tables, dialect, Some(source.rounding));
        context.labels.clone_from(&source.labels);
        context.learn_names(source.lines.iter().map(|line| &text[line.body.clone()]));
        let saved = source.variables.iter().map(|span| basin_variables::name_of(&text[span.clone()]));
        context.names.extend(saved.filter(|name| !name.ends_with('$')).map(|name| name.to_ascii_uppercase()));
        context.accepts_aliases = true;
        context
    }

    /// Collects the names that these lines assign to. Errors are left for `line` to report.
    pub fn learn_names<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.names = Names::new();
        let mut size = 0;
        let fitting = lines.filter_map(|line| self.lex_line(line)).take_while(|lexed| {
            size += lexed.bytes.len();
            size <= LARGEST_PROGRAM
        });
        self.names = fitting.flat_map(|lexed| lexed.assigned).collect();
    }

    /// Lexes the text after a line number, with no syntax check. None if it is verbatim or does not lex.
    pub fn lex_line(&self, text: &str) -> Option<Lexed> {
        let mut atoms = notation::read_atoms(text, 0..text.len(), self.dialect, self.tables).ok()?;
        if Marks::take(&mut atoms).opening == Some(Mark::Verbatim) { None } else { self.lex(&atoms).ok() }
    }

    /// Builds a line from the text after its number.
    pub fn line(&self, number: u16, text: &str, range: Range<usize>) -> Result<Line, Diagnostic> {
        let (line, mistake) = self.scan_line(number, text, range);
        mistake.map_or(Ok(line.stored), Err)
    }

    /// As much as can be read of a line, and its first mistake.
    pub fn scan_line(
        &self,
        number: u16,
        text: &str,
        range: Range<usize>,
    ) -> (ScannedLine, Option<Diagnostic>) {
        let stored = Line { number, body: Vec::new(), false_length: None };
        let digits = range.start..range.start;
        let mut line = ScannedLine { number, digits, reading: Reading::Unread, items: Vec::new(), stored };
        let mistake = self.fill(&mut line, text, range).err();
        (line, mistake)
    }

    fn fill(&self, line: &mut ScannedLine, text: &str, range: Range<usize>) -> Result<(), Diagnostic> {
        let mut atoms = notation::read_atoms(text, range, self.dialect, self.tables)?;
        let marks = Marks::take(&mut atoms);
        if marks.opening == Some(Mark::Verbatim) {
            line.stored.body = self.verbatim(&atoms)?;
            let first = line.stored.body.first().and_then(|&code| self.tables.keyword(code));
            if first.is_some_and(|keyword| keyword.name() == "REM") {
                line.reading = Reading::Unchecked;
            }
        } else {
            let lexed = self.lex_with_aliases(&atoms, marks.opening.is_none() && self.accepts_aliases)?;
            (line.stored.body, line.items, line.reading) = (lexed.bytes, lexed.items, Reading::Unchecked);
        }
        line.stored.body.extend(marks.has_end.then_some(self.tables.end_of_line));
        line.stored.false_length = marks.false_length;
        if marks.opening.is_none() {
            syntax::check(&line.items, text, self.tables)?;
            line.reading = Reading::Checked;
        }
        Ok(())
    }

    fn verbatim(&self, atoms: &[Atom]) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        for atom in atoms {
            match atom.symbol {
                Symbol::Value(value) => bytes.extend([self.tables.number_marker].iter().chain(&value)),
                _ => bytes.push(self.quoted(atom)?),
            }
        }
        Ok(bytes)
    }
}

/// The marks at the start and end of a line.
struct Marks {
    opening: Option<Mark>,
    has_end: bool,
    false_length: Option<u16>,
}

impl Marks {
    fn take(atoms: &mut Vec<Atom>) -> Self {
        let mut marks = Self { opening: None, has_end: true, false_length: None };
        if let Some(&Atom { symbol: Symbol::Mark(Mark::Length(length)), .. }) = atoms.last() {
            marks.false_length = Some(length);
            atoms.pop();
        }
        marks.has_end = atoms.pop_if(|atom| atom.symbol == Symbol::Mark(Mark::NoEnd)).is_none();
        if let Some(&Atom { symbol: Symbol::Mark(mark @ (Mark::Unchecked | Mark::Verbatim)), .. }) =
            atoms.first()
        {
            marks.opening = Some(mark);
            atoms.remove(0);
        }
        marks
    }
}
