//! Converts a listing to program bytes, and a typed line to the codes for the editor.

use std::collections::{BTreeMap, HashMap};

use super::Language;
use super::detect_dialect::choose_dialect;
use super::lexer::Context;
use super::notation::{self, Atom, Dialect, Symbol};
use super::other_languages;
use super::program::Program;
use super::source::Source;
use super::spectrum::basin_variables;
use super::text::encode_text;
use super::tokenize_line::LARGEST_PROGRAM;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    pub program: Program,
    pub auto_start: Option<u16>,
    /// For each BASIC line, the line of the text that it starts on, counting from 1.
    pub source_lines: BTreeMap<u16, usize>,
    /// The line of each label, by its name in upper case.
    pub labels: HashMap<String, u16>,
    /// As the machine keeps them after the program, with no end mark.
    pub variables: Vec<u8>,
    /// Notes for the user on ambiguous text.
    pub notes: Vec<Diagnostic>,
}

/// Reads a listing. A `dialect` given here overrides the one that the text names or shows.
pub fn tokenize(text: &str, language: Language, dialect: Option<Dialect>) -> Result<Listing, Diagnostic> {
    build(text, Source::read(text, dialect, None)?, language)
}

pub(super) fn build(text: &str, source: Source, language: Language) -> Result<Listing, Diagnostic> {
    build_lines(text, source, language).map_err(|error| other_languages::explain(text, error))
}

fn build_lines(text: &str, source: Source, language: Language) -> Result<Listing, Diagnostic> {
    let tables = language.tables();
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
    let mut variables = Vec::new();
    for span in &source.variables {
        variables.extend(basin_variables::variable(text, span.clone(), &context)?);
        if size + variables.len() > LARGEST_PROGRAM {
            let message = "with this variable the program is too big: it passes 64 KiB";
            return Err(Diagnostic::new(message, span.clone()));
        }
    }
    let source_lines = source.lines.iter().map(|line| (line.number, line.text_line)).collect();
    Ok(Listing {
        program,
        auto_start: source.auto_start,
        source_lines,
        labels: source.labels,
        variables,
        notes: source.notes,
    })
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
