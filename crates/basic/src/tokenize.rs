//! Converts a listing to program bytes, and a typed line to the codes for the editor.

use std::collections::{BTreeMap, HashMap};

use super::Language;
use super::lexer::Context;
use super::notation::{self, Atom, Dialect, Symbol};
use super::program::Program;
use super::scan::Scan;
use super::text::encode_text;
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
    build(Scan::of(text, language, dialect)).map_err(|mut mistakes| mistakes.swap_remove(0))
}

/// Fails with all the mistakes, of which there is at least one.
pub(super) fn build(scan: Scan) -> Result<Listing, Vec<Diagnostic>> {
    let Scan { source, lines, variables, mistakes, .. } = scan;
    if !mistakes.is_empty() {
        return Err(mistakes.iter().map(|mistake| mistake.diagnostic()).collect());
    }
    Ok(Listing {
        program: Program { lines: lines.into_iter().map(|line| line.stored).collect() },
        auto_start: source.auto_start,
        source_lines: source.lines.iter().map(|line| (line.number, line.text_line)).collect(),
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
