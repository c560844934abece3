//! Text to program bytes.

use std::collections::BTreeMap;
use std::ops::Range;

use super::guess::choose_dialect;
use super::lexer::{Context, Lexed};
use super::notation::{self, Atom, Dialect, Mark, Symbol};
use super::program::{Line, Program};
use super::source::Source;
use super::tables::Tables;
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
    let mut source = Source::read(text)?;
    source.dialect = dialect.or(source.dialect);
    let context = Context::for_listing(text, &source, tables, choose_dialect(text, &source, tables)?);

    let mut program = Program::default();
    let mut size = 0;
    for source_line in &source.lines {
        let line = context.line(source_line.number, text, source_line.body.clone())?;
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
    let mut context = Context::new(language.tables(), language.tables().dialects[0], None);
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
    pub fn for_listing(text: &str, source: &Source, tables: &'static Tables, dialect: Dialect) -> Self {
        let mut context = Self::new(tables, dialect, Some(source.rounding));
        context.labels.clone_from(&source.labels);
        context.learn_names(source.lines.iter().map(|line| &text[line.body.clone()]));
        context
    }

    /// Finds the names that these lines give values to. Their mistakes are left for `line`.
    pub fn learn_names<'a>(&mut self, lines: impl Iterator<Item = &'a str>) {
        self.names = Names::new();
        let mut size = 0;
        let fitting = lines.filter_map(|line| self.lex_line(line)).take_while(|lexed| {
            size += lexed.bytes.len();
            size <= LARGEST_PROGRAM
        });
        self.names = fitting.flat_map(|lexed| lexed.assigned).collect();
    }

    /// The text after a line number, unchecked, if it is BASIC at all.
    pub fn lex_line(&self, text: &str) -> Option<Lexed> {
        let mut atoms = notation::read_atoms(text, 0..text.len(), self.dialect, self.tables).ok()?;
        let marks = Marks::take(&mut atoms);
        self.lex(&atoms).ok().filter(|_| marks.opening != Some(Mark::Verbatim))
    }

    /// Builds a line from the text after its number.
    pub fn line(&self, number: u16, text: &str, range: Range<usize>) -> Result<Line, Diagnostic> {
        let mut atoms = notation::read_atoms(text, range, self.dialect, self.tables)?;
        let marks = Marks::take(&mut atoms);
        let mut body = match marks.opening {
            Some(Mark::Verbatim) => self.verbatim(&atoms)?,
            Some(_) => self.lex(&atoms)?.bytes,
            None => {
                let lexed = self.lex(&atoms)?;
                syntax::check(&lexed.items, text, self.tables)?;
                lexed.bytes
            }
        };
        body.extend(marks.has_end.then_some(self.tables.end_of_line));
        Ok(Line { number, body, false_length: marks.false_length })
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

/// What the marks at the two ends of a line say.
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
