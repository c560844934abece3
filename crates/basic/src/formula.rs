//! Tokenizes an expression or a statement that stands alone, as in a step of a script.

use std::ops::Range;

use super::Language;
use super::grammar::{Operator, Role, Type};
use super::lexer::{Context, Item, Kind, Lexed};
use super::notation::{self, Dialect};
use super::number::Rounding;
use super::syntax;
use crate::diagnostic::Diagnostic;

/// An expression that the machine's editor would accept.
#[derive(Clone, Debug)]
pub struct Formula {
    pub codes: Vec<u8>,
    pub is_text: bool,
    /// The parts whose values explain the whole: each side of a comparison, and each variable or element.
    pub parts: Vec<String>,
}

/// Tokenizes for one running program.
pub struct FormulaReader(Context);

impl FormulaReader {
    /// `names` are the program's variables in upper case, which must not be split into keywords.
    pub fn new(language: Language, dialect: Option<Dialect>, names: impl Iterator<Item = String>) -> Self {
        let tables = language.tables();
        let dialect =
            dialect.filter(|dialect| tables.dialects.contains(dialect)).unwrap_or(tables.dialects[0]);
        let mut context = Context::new(tables, dialect, Some(Rounding::Exact));
        context.names = names.collect();
        Self(context)
    }

    pub fn expression(&self, text: &str) -> Result<Formula, Diagnostic> {
        // After IF, the lexer expects an operand and takes none of PRINT's words for a keyword.
        let line = format!("IF {text}");
        let Lexed { mut bytes, items, .. } = self.lex(&line)?;
        let is_text = syntax::check_expression(&items[1..], &line, self.0.tables)? == Type::Text;
        let mut parts: Vec<String> = Vec::new();
        for span in sides(&items[1..]).into_iter().chain(variables(&items[1..])) {
            let part = &line[span];
            if part != text && !parts.iter().any(|known| known.eq_ignore_ascii_case(part)) {
                parts.push(part.into());
            }
        }
        Ok(Formula { codes: bytes.split_off(1), is_text, parts })
    }

    /// One statement, with no end byte.
    pub fn statement(mut self, line: &str) -> Result<Vec<u8>, Diagnostic> {
        let assigned = self.lex(line)?.assigned;
        self.0.names.extend(assigned);
        let Lexed { bytes, items, .. } = self.lex(line)?;
        if let Some(colon) = items.iter().find(|item| matches!(item.kind, Kind::Sign(':'))) {
            return Err(Diagnostic::new(
                "there can be only one statement here: put `;` between steps",
                colon.span.clone(),
            ));
        }
        syntax::check(&items, line, self.0.tables).map(|()| bytes)
    }

    fn lex(&self, line: &str) -> Result<Lexed, Diagnostic> {
        let atoms = notation::read_atoms(line, 0..line.len(), self.0.dialect, self.0.tables)?;
        self.0.lex_with_aliases(&atoms, true)
    }
}

fn nesting(item: &Item) -> isize {
    match item.kind {
        Kind::Sign('(') => 1,
        Kind::Sign(')') => -1,
        _ => 0,
    }
}

/// What lies between the comparisons, `AND`s and `OR`s that are outside any bracket, unless it is a constant.
fn sides(items: &[Item]) -> Vec<Range<usize>> {
    let mut depth = 0;
    let is_divider = |item: &Item| {
        depth += nesting(item);
        depth == 0
            && match item.kind {
                Kind::Keyword(keyword) => {
                    matches!(keyword.role, Role::Operator(Operator::Or | Operator::And | Operator::Compare))
                        || keyword.name() == "NOT"
                }
                kind => matches!(kind, Kind::Sign('=' | '<' | '>')),
            }
    };
    let varies =
        |side: &&[Item]| side.iter().any(|item| matches!(item.kind, Kind::Name { .. } | Kind::Keyword(_)));
    items
        .split(is_divider)
        .filter(varies)
        .map(|side| side[0].span.start..side[side.len() - 1].span.end)
        .collect()
}

/// Each variable, with its subscripts. A function of the program counts, with its arguments.
fn variables(items: &[Item]) -> Vec<Range<usize>> {
    let reference = |at: usize| {
        let mut depth = 0;
        let is_inside = |item: &&Item| {
            let was_inside = depth > 0;
            depth += nesting(item);
            was_inside || depth > 0
        };
        let last = items[at + 1..].iter().take_while(is_inside).last().unwrap_or(&items[at]);
        let is_call =
            at > 0 && matches!(items[at - 1].kind, Kind::Keyword(keyword) if keyword.role == Role::Call);
        items[at - usize::from(is_call)].span.start..last.span.end
    };
    (0..items.len()).filter(|&at| matches!(items[at].kind, Kind::Name { .. })).map(reference).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Formula, Diagnostic> {
        FormulaReader::new(Language::Spectrum, None, ["SCORE".into(), "LENGTH".into()].into_iter())
            .expression(text)
    }

    #[test]
    fn the_parts_are_the_sides_and_the_variables() {
        let parts = read(r#"a(i)>r+1 AND w$(2 TO 3)="EL" OR NOT FN f(2)=-3"#).unwrap().parts;
        assert_eq!(parts, ["a(i)", "r+1", "w$(2 TO 3)", "FN f(2)", "i", "r"]);
    }

    #[test]
    fn the_programs_names_stay_names_and_the_type_is_known() {
        assert_eq!(read("length").unwrap().codes, b"length");
        assert!(read("STR$ score").unwrap().is_text && !read("a$=b$").unwrap().is_text);
    }

    #[test]
    fn a_mistake_is_refused() {
        for text in ["1+", "a$+1", "(1", "1 THEN STOP", "1: STOP", "\"a"] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
