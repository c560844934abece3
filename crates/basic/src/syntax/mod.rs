//! The check that the machine's editor makes before it accepts a line: grammar and types.

mod expression;
mod parts;

use std::ops::Range;

use super::grammar::{Role, Type};
use super::lexer::{Item, Kind};
use super::notation::Dialect;
use super::tables::Tables;
use crate::diagnostic::Diagnostic;

/// The nesting limit for brackets, functions and unary signs.
const DEEPEST: usize = 250;

type CheckResult<T = ()> = Result<T, Diagnostic>;

/// Checks one line. `text` is the source that the items' spans point into.
pub fn check(items: &[Item], text: &str, tables: &Tables) -> CheckResult {
    check_pairs(items, text, tables)?;
    let mut parser = Parser { items, text, has_colons: tables.has_colons, at: 0, depth: 0 };
    while parser.peek().is_some() {
        if !(parser.has_colons && parser.eat_sign(":")) {
            parser.statement()?;
        }
    }
    Ok(())
}

/// Checks an expression that stands alone, and gives its type.
pub fn check_expression(items: &[Item], text: &str, tables: &Tables) -> CheckResult<Type> {
    check_pairs(items, text, tables)?;
    let mut parser = Parser { items, text, has_colons: tables.has_colons, at: 0, depth: 0 };
    let gives = parser.expression(0)?;
    if parser.peek().is_none() { Ok(gives) } else { Err(parser.expected("an operator")) }
}

/// An unclosed quote or bracket is reported where it opens, and not as the later errors that it causes.
fn check_pairs(items: &[Item], text: &str, tables: &Tables) -> CheckResult {
    if let Some(Item { kind: Kind::UnclosedString, span, .. }) = items.last() {
        // An escaped quote in an earlier string puts the rest out of step.
        let hint = match &text[items[0].span.start..span.end] {
            _ if !tables.dialects.contains(&Dialect::Zxtext2p) => "",
            string if string.contains("%\"") => ": `%\"` is an inverse quote",
            string if string.contains("\\\"") => ": `\\\"` is an escape",
            _ => "",
        };
        return Err(Diagnostic::new(format!("this string has no closing quote{hint}"), span.clone()));
    }
    let mut open = Vec::new();
    for item in items {
        match item.kind {
            Kind::Sign('(') => open.push(item.span.clone()),
            Kind::Sign(')') if open.pop().is_none() => {
                return Err(Diagnostic::new("this bracket closes nothing", item.span.clone()));
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |span| Err(Diagnostic::new("this bracket is never closed", span)))
}

struct Parser<'a> {
    items: &'a [Item],
    text: &'a str,
    has_colons: bool,
    at: usize,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Option<Kind> {
        self.items.get(self.at).map(|item| item.kind)
    }

    fn role(&self) -> Option<Role> {
        match self.peek()? {
            Kind::Keyword(keyword) => Some(keyword.role),
            _ => None,
        }
    }

    fn at_sign(&self, signs: &str) -> bool {
        matches!(self.peek(), Some(Kind::Sign(sign)) if signs.contains(sign))
    }

    fn eat_sign(&mut self, signs: &str) -> bool {
        let found = self.at_sign(signs);
        self.at += usize::from(found);
        found
    }

    fn sign(&mut self, sign: char) -> CheckResult {
        if self.eat_sign(sign.encode_utf8(&mut [0; 4])) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{sign}`")))
        }
    }

    fn at_statement_end(&self) -> bool {
        self.peek().is_none() || self.has_colons && self.at_sign(":")
    }

    /// Goes one level further into brackets, functions or signs.
    fn nested<T>(&mut self, inside: impl FnOnce(&mut Self) -> CheckResult<T>) -> CheckResult<T> {
        self.depth += 1;
        if self.depth > DEEPEST {
            let message = format!("this expression is nested more than {DEEPEST} deep");
            return Err(Diagnostic::new(message, self.span_from(self.at - 1)));
        }
        let result = inside(self);
        self.depth -= 1;
        result
    }

    fn at_word(&self, name: &str) -> bool {
        matches!(self.peek(), Some(Kind::Keyword(keyword)) if keyword.name() == name)
    }

    fn eat_word(&mut self, name: &str) -> bool {
        let found = self.at_word(name);
        self.at += usize::from(found);
        found
    }

    fn span_from(&self, start: usize) -> Range<usize> {
        self.items[start].span.start..self.items[self.at - 1].span.end
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        let Some(item) = self.items.get(self.at) else {
            let end = self.items.last().map_or(0, |item| item.span.end);
            return Diagnostic::new(format!("expected {wanted} before the line ends"), end..end);
        };
        let message = match item.kind {
            Kind::Sign(':') if !self.has_colons => {
                "this BASIC takes one statement to a line, so `:` is not allowed".into()
            }
            _ => format!("expected {wanted}, found `{}`", &self.text[item.span.clone()]),
        };
        Diagnostic::new(message, item.span.clone())
    }

    fn statement(&mut self) -> CheckResult {
        let start = self.at;
        let Some(parts) = self.role().and_then(Role::statement) else { return Err(self.not_a_statement()) };
        self.at += 1;
        let result = self.parts(parts).and_then(|()| {
            let chained = matches!(self.items[self.at - 1].kind, Kind::Keyword(k) if k.role == Role::Then);
            if chained || self.at_statement_end() {
                Ok(())
            } else {
                Err(self.expected("the end of the statement"))
            }
        });
        result.map_err(|error| self.explain_misspelt_keyword(start, error))
    }

    /// `PRINTT "A"` is read as `PRINT T "A"`, though the mistake is likelier to be in the keyword.
    fn explain_misspelt_keyword(&self, start: usize, error: Diagnostic) -> Diagnostic {
        match &self.items[start..] {
            [keyword, Item { kind: Kind::Name { .. }, span, .. }, ..]
                if keyword.span.end == span.start && self.at <= start + 2 =>
            {
                let word = first_word(&self.text[keyword.span.start..span.end]);
                let message = format!(
                    "unknown statement `{word}` (if it starts with `{}`: {error})",
                    &self.text[keyword.span.clone()]
                );
                Diagnostic::new(message, keyword.span.start..keyword.span.start + word.len())
            }
            _ => error,
        }
    }

    fn not_a_statement(&self) -> Diagnostic {
        let Item { kind, span, .. } = &self.items[self.at];
        let word = first_word(&self.text[span.clone()]);
        let assigns = matches!(self.items.get(self.at + 1), Some(Item { kind: Kind::Sign('='), .. }));
        let message = match kind {
            Kind::Name { .. } if assigns => format!("unknown statement `{word}`: is LET missing?"),
            Kind::Name { .. } => format!("unknown statement `{word}`"),
            Kind::Literal(Type::Number) if self.at > 0 => "expected a statement: is GOTO missing?".into(),
            Kind::Sign(sign @ ('%' | '*' | '!' | '.')) => format!(
                "expected a statement, found `{sign}`: for an add-on's, start the line with `\\{{unchecked}}`"
            ),
            _ => return self.expected("a statement"),
        };
        Diagnostic::new(message, span.start..span.start + word.len())
    }
}

fn first_word(text: &str) -> &str {
    text.split(char::is_whitespace).next().unwrap_or(text)
}
