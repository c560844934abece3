//! Where a listing defines and uses its line numbers, labels, variables and functions. The listing may be
//! half typed.

use std::ops::Range;

use super::Language;
use super::grammar::{Part, Role, Type};
use super::lexer::{Item, Kind};
use super::scan::Scan;
use super::statement::{Destination, Statement};

/// Names are in upper case, with no spaces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Line(u16),
    /// Without its `@`.
    Label(String),
    /// `A`, `A$`, or `A()` for an array of numbers. An array of strings shares its name with a string.
    Variable(String),
    /// `F` or `F$`.
    Function(String),
    /// A parameter of the `DEF FN` that starts at this byte. It hides a variable of its name.
    Parameter(String, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reference {
    pub symbol: Symbol,
    /// Bytes of the text. A name's has its `$` or `@`, but no brackets and no colon. It is empty for the
    /// definition of a line whose number is not written.
    pub span: Range<usize>,
    /// For a variable, any statement that can create it: `LET`, `INPUT`, `READ`, `FOR`, `DIM` or `LOAD`.
    pub is_definition: bool,
    /// The line of BASIC that it is in. None in a directive, or for a label after the last line.
    pub line: Option<u16>,
    /// The keyword of its statement as `LIST` shows it, such as `GO SUB` or the ZX81's `GOSUB`; or else empty.
    pub statement: &'static str,
}

/// In the order of the text.
pub fn references(text: &str, language: Language) -> Vec<Reference> {
    let scan = Scan::of(text, language, None);
    let outside =
        |symbol, span, is_definition, line| Reference { symbol, span, is_definition, line, statement: "" };
    let mut found = Vec::new();
    for (name, span) in &scan.source.label_spans {
        let line = scan.source.labels.get(name).copied();
        let line = line.filter(|line| scan.lines.binary_search_by_key(line, |it| it.number).is_ok());
        found.push(outside(Symbol::Label(name.clone()), span.clone(), true, line));
    }
    if let (Some(span), Some(number)) = (scan.source.auto_start_span.clone(), scan.source.auto_start) {
        let symbol = label(&text[span.clone()]).unwrap_or(Symbol::Line(number));
        found.push(outside(symbol, span, false, None));
    }
    for line in &scan.lines {
        found.push(outside(Symbol::Line(line.number), line.digits.clone(), true, Some(line.number)));
        for statement in scan.statements(line) {
            found.extend(names(&statement));
            found.extend(quoted_names(&statement, &scan));
            let labels =
                statement.items.iter().filter(|item| matches!(item.kind, Kind::Literal(Type::Number)));
            let labels =
                labels.filter_map(|item| Some((label(&text[item.span.clone()])?, item.span.clone())));
            let lines = statement.jumps().into_iter().filter_map(|jump| match jump.destination {
                Destination::Number(number) => Some((Symbol::Line(number), jump.span)),
                Destination::Label(_) | Destination::Computed => None,
            });
            found
                .extend(labels.chain(lines).map(|(symbol, span)| reference(&statement, symbol, span, false)));
        }
    }
    found.sort_by_key(|reference| reference.span.start);
    found
}

fn label(text: &str) -> Option<Symbol> {
    Some(Symbol::Label(text.strip_prefix('@')?.to_ascii_uppercase()))
}

fn reference(statement: &Statement, symbol: Symbol, span: Range<usize>, is_definition: bool) -> Reference {
    Reference {
        symbol,
        span,
        is_definition,
        line: Some(statement.line.number),
        statement: statement.keyword(),
    }
}

/// The variables, functions and parameters of a statement.
pub(super) fn names(statement: &Statement) -> Vec<Reference> {
    let (items, part) = (statement.items, statement.first_part());
    let (mut found, mut parameters) = (Vec::new(), Vec::new());
    let (mut depth, mut in_heading) = (0_usize, part == Some(Part::Definition));
    for (at, item) in items.iter().enumerate() {
        match item.kind {
            Kind::Sign('(') => depth += 1,
            Kind::Sign(')') => depth = depth.saturating_sub(1),
            Kind::Sign('=') => in_heading = false,
            _ => {}
        }
        let Kind::Name { holds, .. } = item.kind else { continue };
        let name = statement.name(item);
        let before = at.checked_sub(1).map(|before| &items[before]);
        let has_brackets = items.get(at + 1).is_some_and(|next| next.is_sign("("));
        let (symbol, is_definition) = if in_heading && at == 1 {
            (Symbol::Function(name), true)
        } else if in_heading {
            parameters.push(name.clone());
            (Symbol::Parameter(name, items[0].span.start), true)
        } else if before.is_some_and(|before| before.role() == Some(Role::Call)) {
            (Symbol::Function(name), false)
        } else if (holds == Type::Text || !has_brackets) && parameters.contains(&name) {
            (Symbol::Parameter(name, items[0].span.start), false)
        } else {
            let creates = depth == 0 && before.is_some_and(|it| creates(statement, it, at, has_brackets));
            (variable(name, holds, has_brackets), creates)
        };
        found.push(reference(statement, symbol, item.span.clone(), is_definition));
    }
    found
}

fn variable(name: String, holds: Type, has_brackets: bool) -> Symbol {
    Symbol::Variable(if holds == Type::Number && has_brackets { name + "()" } else { name })
}

/// To give a value to an element or a slice does not create the variable.
fn creates(statement: &Statement, before: &Item, at: usize, has_brackets: bool) -> bool {
    match statement.first_part() {
        Some(Part::Assignment | Part::Target) => at == 1 && !has_brackets,
        Some(Part::Dimensions) => at == 1,
        Some(Part::LoopVariable) => at == 1 && statement.keyword() == "FOR",
        Some(Part::Repeated([Part::Target], _)) => !has_brackets,
        Some(Part::InputItems) => {
            let ends_at = statement.items[..at - 1].iter().rfind(|item| item.is_sign(";,'") || item.is("AT"));
            let is_column = before.is_sign(",") && ends_at.is_some_and(|item| item.is("AT"));
            !has_brackets && !is_column && (at == 1 || before.is_sign(";,'") || before.is("LINE"))
        }
        Some(Part::File(_)) => statement.keyword() == "LOAD" && before.is("DATA"),
        _ => false,
    }
}

/// The variables in strings such as that of `VAL "a+1"`.
fn quoted_names(statement: &Statement, scan: &Scan) -> Vec<Reference> {
    let mut found = Vec::new();
    for [function, string] in statement.items.array_windows() {
        if function.is("VAL") && matches!(string.kind, Kind::Literal(Type::Text)) {
            let lexed = scan.lex_string(string.span.clone()).unwrap_or_default();
            for (at, item) in lexed.items.iter().enumerate() {
                let Kind::Name { holds, .. } = item.kind else { continue };
                let name = statement.spelling(&lexed.bytes[item.stored.clone()]);
                let symbol = if at > 0 && lexed.items[at - 1].role() == Some(Role::Call) {
                    Symbol::Function(name)
                } else {
                    variable(name, holds, lexed.items.get(at + 1).is_some_and(|next| next.is_sign("(")))
                };
                found.push(reference(statement, symbol, item.span.clone(), false));
            }
        }
    }
    found
}
