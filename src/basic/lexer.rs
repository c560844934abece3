//! One line's atoms to its bytes, and to the items that `syntax` checks.
//!
//! The lexer stops only for what cannot be stored, so it also serves for unfinished lines.

use std::ops::Range;

use super::notation::{Atom, Dialect, Symbol};
use super::number::{self, Rounding};
use super::source::{Labels, is_label_character};
use super::tables::{Keyword, Part, Role, Tables, Type};
use super::text::missing_character;
use super::words::{Names, Words};
use crate::diagnostic::Diagnostic;

/// What holds for a whole listing.
pub struct Context {
    pub tables: &'static Tables,
    pub dialect: Dialect,
    /// How numbers get their five bytes. `None` for keystrokes, where the editor will add them.
    pub rounding: Option<Rounding>,
    pub labels: Labels,
    pub names: Names,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Keyword(&'static Keyword),
    Literal(Type),
    UnclosedString,
    Name {
        holds: Type,
        one_letter: bool,
    },
    Sign(char),
    /// A byte that has no place outside a string.
    Other,
}

pub struct Item {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Default)]
pub struct Lexed {
    pub bytes: Vec<u8>,
    pub items: Vec<Item>,
    /// The numeric variables that the line gives values to.
    pub assigned: Vec<String>,
}

/// What can come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Statement,
    Target,
    Operand,
    Operator,
}

struct Lexer<'a> {
    context: &'a Context,
    words: Words<'a>,
    at: usize,
    expect: Expect,
    output: Lexed,
}

impl Context {
    pub fn new(tables: &'static Tables, dialect: Dialect, rounding: Option<Rounding>) -> Self {
        Self { tables, dialect, rounding, labels: Labels::new(), names: Names::new() }
    }

    pub fn lex(&self, atoms: &[Atom]) -> Result<Lexed, Diagnostic> {
        let words = Words { atoms, tables: self.tables, names: &self.names, tight: false, printing: false };
        let output = Lexed::default();
        let mut lexer = Lexer { context: self, words, at: 0, expect: Expect::Statement, output };
        loop {
            lexer.at = lexer.words.skip_spaces(lexer.at);
            if lexer.at == atoms.len() {
                return Ok(lexer.output);
            }
            lexer.item()?;
        }
    }

    /// The byte for an atom of a string, a comment or a verbatim line.
    pub fn quoted(&self, atom: &Atom) -> Result<u8, Diagnostic> {
        let span = atom.span.clone();
        match atom.symbol {
            Symbol::Plain(character) => (self.tables.encode_quoted)(character, self.dialect)
                .ok_or_else(|| missing_character(character, span, self.tables)),
            Symbol::Code(code) => Ok(code),
            Symbol::Value(_) => Err(Diagnostic::new("a stored value must follow a number", span)),
            Symbol::NoEnd => Err(Diagnostic::new("this must come last in its line", span)),
        }
    }
}

impl Lexer<'_> {
    fn item(&mut self) -> Result<(), Diagnostic> {
        let start = self.at;
        let kind = if let Some((keyword, end)) = self.find_keyword() {
            self.keyword(keyword, end)?
        } else {
            let kind = match self.words.character(start) {
                Some('"') => self.string()?,
                Some('@') if self.words.is(start + 1, is_label_character) => self.label()?,
                Some('0'..='9' | '.') => self.number()?,
                Some('A'..='Z') => self.name()?,
                sign => {
                    self.copy_to(start + 1)?;
                    // An escape is the way to keep a space, and it changes nothing else.
                    if self.output.bytes.last().copied() == (self.context.tables.encode)(' ') {
                        return Ok(());
                    }
                    sign.map_or(Kind::Other, Kind::Sign)
                }
            };
            self.expect = match kind {
                Kind::Sign(sign) if sign != ')' => Expect::Operand,
                _ => Expect::Operator,
            };
            kind
        };
        self.output.items.push(Item { kind, span: self.span_from(start) });
        Ok(())
    }

    fn span_from(&self, start: usize) -> Range<usize> {
        self.words.atoms[start].span.start..self.words.atoms[self.at - 1].span.end
    }

    /// Stores the atoms up to `end` as the characters that they are.
    fn copy_to(&mut self, end: usize) -> Result<(), Diagnostic> {
        for atom in &self.words.atoms[self.at..end] {
            let plain = match atom.symbol {
                Symbol::Plain(character) => (self.context.tables.encode)(character),
                _ => None,
            };
            self.output.bytes.push(plain.map_or_else(|| self.context.quoted(atom), Ok)?);
        }
        self.at = end;
        Ok(())
    }

    fn find_keyword(&self) -> Option<(&'static Keyword, usize)> {
        let (words, at) = (&self.words, self.at);
        if let Symbol::Code(code) = words.atoms[at].symbol {
            return Some((words.tables.keyword(code)?, at + 1));
        }
        match self.expect {
            Expect::Statement => words.statement(at).or_else(|| words.operand(at)),
            Expect::Target => None,
            Expect::Operand => words.operand(at),
            Expect::Operator => words.after_operand(at).or_else(|| words.operand(at)),
        }
    }

    fn keyword(&mut self, keyword: &'static Keyword, end: usize) -> Result<Kind, Diagnostic> {
        self.output.bytes.push(keyword.code);
        self.at = end;
        self.expect = match keyword.role {
            Role::Statement(parts) => {
                self.words.tight |= self.words.is(end, |next| next.is_ascii_alphabetic());
                self.words.printing = parts.contains(&Part::PrintItems);
                match parts.first() {
                    Some(Part::Comment) => self.comment()?,
                    Some(Part::Assignment | Part::Target | Part::LoopVariable | Part::Dimensions) => {
                        Expect::Target
                    }
                    _ => Expect::Operand,
                }
            }
            Role::Then => Expect::Statement,
            Role::Constant(_) => Expect::Operator,
            _ => Expect::Operand,
        };
        Ok(Kind::Keyword(keyword))
    }

    fn comment(&mut self) -> Result<Expect, Diagnostic> {
        // The first space is the one that the machine prints after the keyword.
        let start = self.at + usize::from(self.words.character(self.at) == Some(' '));
        for atom in &self.words.atoms[start..] {
            self.output.bytes.push(self.context.quoted(atom)?);
        }
        self.at = self.words.atoms.len();
        Ok(Expect::Statement)
    }

    fn string(&mut self) -> Result<Kind, Diagnostic> {
        self.copy_to(self.at + 1)?;
        while let Some(atom) = self.words.atoms.get(self.at) {
            match [self.at, self.at + 1].map(|at| self.words.character(at) == Some('"')) {
                [true, true] => {
                    self.output.bytes.push(self.context.tables.quote_image);
                    self.at += 2;
                }
                [true, false] => {
                    self.copy_to(self.at + 1)?;
                    return Ok(Kind::Literal(Type::Text));
                }
                _ => {
                    self.output.bytes.push(self.context.quoted(atom)?);
                    self.at += 1;
                }
            }
        }
        Ok(Kind::UnclosedString)
    }

    fn name(&mut self) -> Result<Kind, Diagnostic> {
        let start = self.at;
        let is_target = self.expect == Expect::Target;
        let end = if is_target { self.words.target_end(start) } else { self.words.name_end(start) };
        self.copy_to(end)?;
        let after = self.words.skip_spaces(end);
        let holds = if self.words.character(after) == Some('$') {
            self.at = after;
            self.copy_to(after + 1)?;
            Type::Text
        } else {
            self.output.assigned.extend(is_target.then(|| self.words.text(start, end)));
            Type::Number
        };
        Ok(Kind::Name { holds, one_letter: end == start + 1 })
    }

    fn number(&mut self) -> Result<Kind, Diagnostic> {
        let (words, start) = (&self.words, self.at);
        let digits_from = |at| words.skip(at, |character| character.is_ascii_digit());
        let mut end = digits_from(start);
        if words.character(end) == Some('.') {
            end = digits_from(end + 1);
        }
        if words.character(end) == Some('E') {
            let exponent = end + 1 + usize::from(words.is(end + 1, |sign| "+-".contains(sign)));
            if digits_from(exponent) > exponent {
                end = digits_from(exponent);
            }
        }
        let digits = words.text(start, end);
        self.copy_to(end)?;
        self.store_value(&digits, start)
    }

    fn label(&mut self) -> Result<Kind, Diagnostic> {
        let start = self.at;
        self.at = self.words.skip(start + 1, is_label_character);
        let Some(line) = self.context.labels.get(&self.words.text(start + 1, self.at)) else {
            return Err(Diagnostic::new("no line has this label", self.span_from(start)));
        };
        let digits = line.to_string();
        self.output.bytes.extend(digits.chars().filter_map(self.context.tables.encode));
        self.store_value(&digits, start)
    }

    /// Adds the five bytes after a number's digits: those that an escape gives, or else its own.
    fn store_value(&mut self, digits: &str, start: usize) -> Result<Kind, Diagnostic> {
        let marker = self.context.tables.number_marker;
        let Some(rounding) = self.context.rounding else { return Ok(Kind::Literal(Type::Number)) };
        let value = match &self.words.atoms[self.at..] {
            [Atom { symbol: Symbol::Value(value), .. }, ..] => {
                self.at += 1;
                *value
            }
            [first, _, _, _, _, _, ..] if first.symbol == Symbol::Code(marker) => {
                self.copy_to(self.at + 6)?;
                return Ok(Kind::Literal(Type::Number));
            }
            _ => number::from_digits(digits, rounding, self.context.tables).ok_or_else(|| {
                let message = "this number is too big for BASIC, whose limit is about 1.7E38";
                Diagnostic::new(message, self.span_from(start))
            })?,
        };
        self.output.bytes.push(marker);
        self.output.bytes.extend(value);
        Ok(Kind::Literal(Type::Number))
    }
}
