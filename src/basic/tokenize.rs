//! Text to program bytes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::lexer::Context;
use super::notation::{self, Atom, Dialect, Symbol};
use super::program::{Line, Program};
use super::source::Source;
use super::text::encode_text;
use super::words::Names;
use super::{Language, syntax};
use crate::diagnostic::Diagnostic;

/// No program can be larger than the Z80's address space.
const LARGEST_PROGRAM: usize = 0xFFFF;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    pub program: Program,
    pub auto_start: Option<u16>,
    /// For each BASIC line, the line of the text that it starts on, counting from 1.
    pub source_lines: BTreeMap<u16, usize>,
}

/// Reads a listing. A `dialect` given here overrides the one that the text names or shows.
pub fn tokenize(text: &str, language: Language, dialect: Option<Dialect>) -> Result<Listing, Diagnostic> {
    let tables = language.tables();
    let source = Source::read(text)?;
    let dialect = match dialect.or(source.dialect) {
        Some(dialect) => dialect,
        None => notation::detect_dialect(text, &source.lines, tables)?,
    };
    let mut context = Context::new(tables, dialect, Some(source.rounding));
    context.labels = source.labels;
    context.learn_names(source.lines.iter().map(|line| &text[line.body.clone()]));

    let mut program = Program::default();
    let mut size = 0;
    for source_line in &source.lines {
        let body = context.line_body(text, source_line.body.clone())?;
        let line = Line { number: source_line.number, body };
        size += line.size();
        if size > LARGEST_PROGRAM {
            let message = "with this line the program is too big: it passes 64 KiB";
            return Err(Diagnostic::new(message, source_line.body.clone()));
        }
        program.lines.push(line);
    }
    let source_lines = source.lines.iter().map(|line| (line.number, line.text_line)).collect();
    Ok(Listing { program, auto_start: source.auto_start, source_lines })
}

/// The codes to key into the editor for one line, which may be unfinished or wrong: the digits of
/// any line number, then characters and keywords, with no stored values and no end byte.
pub fn tokenize_typed(text: &str, language: Language) -> Result<Vec<u8>, Diagnostic> {
    let mut context = Context::new(language.tables(), Dialect::Zxtext2p, None);
    let number = text.trim_start();
    let statement = number.trim_start_matches(|character: char| character.is_ascii_digit());
    let mut codes = encode_text(&number[..number.len() - statement.len()], language)?;
    context.learn_names([statement].into_iter());

    let range = text.len() - statement.len()..text.len();
    let mut atoms = notation::read_atoms(text, range.clone(), context.dialect, context.tables)?;
    // A string that is left open will be finished later, so the spaces at its end count.
    let end = atoms.last().map_or(range.end, |atom| atom.span.end);
    let spaces = text[end..].chars().map(|_| Symbol::Plain(' '));
    atoms.extend(spaces.map(|symbol| Atom { symbol, span: end..range.end }));
    codes.extend(context.lex(&atoms)?.bytes);
    Ok(codes)
}

impl Context {
    /// Finds the names that these lines give values to. Their mistakes are left for `line_body`.
    pub fn learn_names<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.names = Names::new();
        self.names = lines
            .filter_map(|line| notation::read_atoms(line, 0..line.len(), self.dialect, self.tables).ok())
            .filter_map(|atoms| self.lex(&atoms).ok())
            .flat_map(|lexed| lexed.assigned)
            .collect();
    }

    /// The bytes for the text after a line number.
    pub fn line_body(&self, text: &str, range: Range<usize>) -> Result<Vec<u8>, Diagnostic> {
        let mut atoms = notation::read_atoms(text, range, self.dialect, self.tables)?;
        let has_end = atoms.pop_if(|atom| atom.symbol == Symbol::NoEnd).is_none();
        // A line that opens with an escape is verbatim: it need not be BASIC.
        let mut bytes = if let Some(Atom { symbol: Symbol::Code(_), span }) = atoms.first()
            && text[span.clone()].starts_with('\\')
        {
            self.verbatim(&atoms)?
        } else {
            let lexed = self.lex(&atoms)?;
            syntax::check(&lexed.items, text)?;
            lexed.bytes
        };
        bytes.extend(has_end.then_some(self.tables.end_of_line));
        Ok(bytes)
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
