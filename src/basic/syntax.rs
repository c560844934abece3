//! The check that the machine's editor makes before it accepts a line: grammar and types.

use std::ops::Range;

use super::lexer::{Item, Kind};
use super::tables::{Operator, Part, Role, SIGN_PRIORITY, Type};
use crate::diagnostic::Diagnostic;

/// Brackets, functions and signs inside one another.
const DEEPEST: usize = 250;

type Checked<T = ()> = Result<T, Diagnostic>;

/// Checks one line. `text` is the source that the items' spans point into.
pub fn check(items: &[Item], text: &str) -> Checked {
    check_pairs(items, text)?;
    let mut parser = Parser { items, text, at: 0, depth: 0 };
    while parser.peek().is_some() {
        parser.statement()?;
    }
    Ok(())
}

/// An open quote or bracket is reported where it opens, ahead of the confusion that follows.
fn check_pairs(items: &[Item], text: &str) -> Checked {
    if let Some(Item { kind: Kind::UnclosedString, span }) = items.last() {
        let hint = match &text[span.clone()] {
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

    fn eat_word(&mut self, name: &str) -> bool {
        let found = matches!(self.peek(), Some(Kind::Keyword(keyword)) if keyword.name() == name);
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
            Kind::Sign(':') => "this BASIC takes one statement to a line, so `:` is not allowed".into(),
            _ => format!("expected {wanted}, found `{}`", &self.text[item.span.clone()]),
        };
        Diagnostic::new(message, item.span.clone())
    }

    fn statement(&mut self) -> Checked {
        let start = self.at;
        let Some(Role::Statement(parts)) = self.role() else { return Err(self.not_a_statement()) };
        self.at += 1;
        let result = self.parts(parts).and_then(|()| {
            let chained = matches!(self.items[self.at - 1].kind, Kind::Keyword(k) if k.role == Role::Then);
            if chained || self.peek().is_none() { Ok(()) } else { Err(self.expected("the end of the line")) }
        });
        result.map_err(|error| self.explain_run_on(start, error))
    }

    /// `PRINTT "A"` is read as `PRINT T "A"`, though the mistake is likelier to be in the keyword.
    fn explain_run_on(&self, start: usize, error: Diagnostic) -> Diagnostic {
        match &self.items[start..] {
            [keyword, Item { kind: Kind::Name { .. }, span }, ..]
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
        let Item { kind, span } = &self.items[self.at];
        let word = first_word(&self.text[span.clone()]);
        let assigns = matches!(self.items.get(self.at + 1), Some(Item { kind: Kind::Sign('='), .. }));
        let message = match kind {
            Kind::Name { .. } if assigns => format!("unknown statement `{word}`: is LET missing?"),
            Kind::Name { .. } => format!("unknown statement `{word}`"),
            Kind::Literal(Type::Number) if self.at > 0 => "expected a statement: is GOTO missing?".into(),
            _ => return self.expected("a statement"),
        };
        Diagnostic::new(message, span.start..span.start + word.len())
    }

    fn parts(&mut self, parts: &[Part]) -> Checked {
        parts.iter().try_for_each(|&part| self.part(part))
    }

    fn part(&mut self, part: Part) -> Checked {
        match part {
            Part::Value(wanted) => self.value(wanted, 0),
            Part::Sign(sign) => self.sign(sign),
            Part::Word(name) if self.eat_word(name) => Ok(()),
            Part::Word(name) => Err(self.expected(name)),
            Part::Optional(parts) if self.peek().is_some() => self.parts(parts),
            Part::Optional(_) | Part::Comment => Ok(()),
            Part::Target => self.variable().map(drop),
            Part::Assignment => {
                let holds = self.variable()?;
                self.sign('=')?;
                self.value(holds, 0)
            }
            Part::LoopVariable => {
                let Some(Kind::Name { holds: Type::Number, one_letter: true }) = self.peek() else {
                    return Err(self.expected("a one-letter loop variable"));
                };
                self.at += 1;
                Ok(())
            }
            Part::Dimensions => {
                let Some(Kind::Name { one_letter: true, .. }) = self.peek() else {
                    return Err(self.expected("a one-letter array name"));
                };
                self.at += 1;
                self.sign('(')?;
                self.subscripts()
            }
            Part::PrintItems => self.print_items(),
        }
    }

    fn sign(&mut self, sign: char) -> Checked {
        if self.eat_sign(&sign.to_string()) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    fn print_items(&mut self) -> Checked {
        while self.peek().is_some() {
            if self.eat_sign(";,") {
                continue;
            }
            if let Some(Role::PrintItem(parts)) = self.role() {
                self.at += 1;
                self.parts(parts)?;
            } else {
                self.expression(0)?;
            }
            if self.peek().is_some() && !self.at_sign(";,") {
                return Err(self.expected("`;` or `,`"));
            }
        }
        Ok(())
    }

    fn value(&mut self, wanted: Type, priority: u8) -> Checked {
        let start = self.at;
        let found = self.expression(priority)?;
        self.require(wanted, found, start)
    }

    fn require(&self, wanted: Type, found: Type, start: usize) -> Checked {
        let message = match (wanted, found) {
            (Type::Number, Type::Text) => "expected a number, but this is a string",
            (Type::Text, Type::Number) => "expected a string, but this is a number",
            _ => return Ok(()),
        };
        Err(Diagnostic::new(message, self.span_from(start)))
    }

    /// An operand, and the operators after it that bind tighter than `priority`.
    fn expression(&mut self, priority: u8) -> Checked<Type> {
        self.depth += 1;
        if self.depth > DEEPEST {
            let message = format!("this expression is nested more than {DEEPEST} deep");
            return Err(Diagnostic::new(message, self.span_from(self.at - 1)));
        }
        let start = self.at;
        let mut left = self.operand()?;
        while let Some(operator) = self.operator().filter(|next| next.priority() > priority) {
            let (right, result) = match operator {
                Operator::Add => (left, left),
                Operator::Compare => (left, Type::Number),
                Operator::And => (Type::Number, left),
                _ => {
                    self.require(Type::Number, left, start)?;
                    (Type::Number, Type::Number)
                }
            };
            self.at += 1;
            self.value(right, operator.priority())?;
            left = result;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operator(&self) -> Option<Operator> {
        match (self.peek()?, self.role()) {
            (_, Some(Role::Operator(operator))) => Some(operator),
            (Kind::Sign('+'), _) => Some(Operator::Add),
            (Kind::Sign('-'), _) => Some(Operator::Subtract),
            (Kind::Sign('*' | '/'), _) => Some(Operator::Multiply),
            (Kind::Sign('=' | '<' | '>'), _) => Some(Operator::Compare),
            _ => None,
        }
    }

    fn operand(&mut self) -> Checked<Type> {
        let (kind, role) = (self.peek(), self.role());
        if let Some(Kind::Name { .. }) = kind {
            return self.variable();
        }
        self.at += 1;
        match (kind, role) {
            (Some(Kind::Literal(gives)), _) | (_, Some(Role::Constant(gives))) => self.slices(gives),
            (_, Some(Role::Function { takes, gives, priority })) => {
                self.value(takes, priority).map(|()| gives)
            }
            (Some(Kind::Sign('-' | '+')), _) => {
                self.value(Type::Number, SIGN_PRIORITY).map(|()| Type::Number)
            }
            (Some(Kind::Sign('(')), _) => {
                let inside = self.expression(0)?;
                self.sign(')')?;
                self.slices(inside)
            }
            _ => {
                self.at -= 1;
                Err(self.expected("a value"))
            }
        }
    }

    fn variable(&mut self) -> Checked<Type> {
        let Some(Kind::Name { holds, one_letter }) = self.peek() else {
            return Err(self.expected("a variable"));
        };
        self.at += 1;
        if !one_letter && (holds == Type::Text || self.at_sign("(")) {
            let span = self.span_from(self.at - 1);
            let message = format!(
                "`{}` is no function, and the name of a string or an array is one letter",
                &self.text[span.clone()]
            );
            return Err(Diagnostic::new(message, span));
        }
        if holds == Type::Number && self.eat_sign("(") {
            self.subscripts()?;
        }
        self.slices(holds)
    }

    fn subscripts(&mut self) -> Checked {
        self.value(Type::Number, 0)?;
        while self.eat_sign(",") {
            self.value(Type::Number, 0)?;
        }
        self.sign(')')
    }

    /// Any brackets after a string: subscripts, of which the last may be a range.
    fn slices(&mut self, of: Type) -> Checked<Type> {
        while of == Type::Text && self.eat_sign("(") {
            while !self.at_sign(")") && self.role() != Some(Role::Link) {
                self.value(Type::Number, 0)?;
                if !self.eat_sign(",") {
                    break;
                }
            }
            if self.eat_word("TO") && !self.at_sign(")") {
                self.value(Type::Number, 0)?;
            }
            self.sign(')')?;
        }
        Ok(of)
    }
}

fn first_word(text: &str) -> &str {
    text.split(char::is_whitespace).next().unwrap_or(text)
}
