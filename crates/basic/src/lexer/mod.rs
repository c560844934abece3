//! The lexer: converts one line to the bytes that the machine stores, and to the items that `syntax` checks.
//!
//! Its input is atoms, which are characters with their escapes already decoded. The same letters can be
//! a keyword or a name, so the lexer tracks what may come next (`Expect`), and `keyword_or_name`
//! decides within that. Strings and `REM` text are copied as they are, and a number is followed by its
//! five-byte value.
//!
//! It fails only on what cannot be stored, and does not check the grammar, so it also accepts
//! unfinished lines.

mod context;
mod items;
mod numbers;

pub use context::Context;
pub use items::{Item, Kind, Lexed};

use std::ops::Range;

use super::grammar::{Keyword, Part, Role, Type};
use super::keyword_or_name::Words;
use super::notation::{Atom, Symbol};
use super::source::is_label_character;
use crate::diagnostic::Diagnostic;

/// What can come next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Statement,
    Target,
    /// An item of `INPUT`, which may be a target.
    InputItem,
    Operand,
    Operator,
}

struct Lexer<'a> {
    context: &'a Context,
    words: Words<'a>,
    at: usize,
    expect: Expect,
    /// Brackets open in this statement.
    depth: usize,
    accepts_aliases: bool,
    output: Lexed,
}

impl Context {
    pub fn lex(&self, atoms: &[Atom]) -> Result<Lexed, Diagnostic> {
        self.lex_with_aliases(atoms, false)
    }

    /// Pass `accepts_aliases` only for a line that will be checked: any other may hold arbitrary letters.
    pub fn lex_with_aliases(&self, atoms: &[Atom], accepts_aliases: bool) -> Result<Lexed, Diagnostic> {
        let words = Words {
            atoms,
            keywords: &self.tables.keywords,
            names: &self.names,
            keywords_run_together: false,
            part: None,
        };
        let output = Lexed {
            bytes: Vec::with_capacity(atoms.len() * 2),
            items: Vec::with_capacity(atoms.len() / 2),
            assigned: Vec::new(),
        };
        let mut lexer = Lexer {
            context: self,
            words,
            at: 0,
            expect: Expect::Statement,
            depth: 0,
            accepts_aliases,
            output,
        };
        loop {
            lexer.at = lexer.words.skip_spaces(lexer.at);
            if lexer.at == atoms.len() {
                return Ok(lexer.output);
            }
            lexer.item()?;
        }
    }
}

impl Lexer<'_> {
    fn item(&mut self) -> Result<(), Diagnostic> {
        let start = self.at;
        let padded = self.after_padding(start);
        if padded > start {
            return self.copy_to(padded);
        }
        let first_byte = self.output.bytes.len();
        let kind = if let Some((code, end)) = self.find_alias() {
            self.alias(code, end)?
        } else if let Some((keyword, end)) = self.find_keyword() {
            self.keyword(keyword, end)?
        } else {
            let kind = match self.words.character(start) {
                Some('"') => self.string()?,
                Some('@') if self.words.is(start + 1, is_label_character) => self.label()?,
                Some('0'..='9' | '.') => self.number()?,
                Some('A'..='Z') => self.name()?,
                sign => {
                    self.copy_to(start + 1)?;
                    let tables = self.context.tables;
                    sign.and_then(tables.encode).and_then(tables.glyph).map_or(Kind::Other, Kind::Sign)
                }
            };
            self.expect = if let Kind::Sign(sign) = kind { self.after_sign(sign) } else { Expect::Operator };
            kind
        };
        let stored = first_byte..self.output.bytes.len();
        self.output.items.push(Item { kind, span: self.span_from(start), stored });
        Ok(())
    }

    /// Skips escapes for spaces and colours, which are stored but do not affect the syntax.
    fn after_padding(&self, mut at: usize) -> usize {
        let (atoms, tables) = (self.words.atoms, self.context.tables);
        while let Some(&Atom { symbol: Symbol::Code(code), .. }) = atoms.get(at)
            && let length @ 1.. = (tables.padding)(code)
            && tables.keyword(code).is_none()
        {
            at += length;
        }
        at.min(atoms.len())
    }

    fn after_sign(&mut self, sign: char) -> Expect {
        match (sign, self.words.part) {
            ('(', _) => self.depth += 1,
            (')', _) => {
                self.depth = self.depth.saturating_sub(1);
                return Expect::Operator;
            }
            (':', _) if self.context.tables.has_colons => return Expect::Statement,
            // The parameters of a definition end here.
            ('=', Some(Part::Definition)) => self.words.part = None,
            (',', Some(Part::Repeated([Part::Target], _))) if self.depth == 0 => return Expect::Target,
            (',' | ';' | '\'', Some(Part::InputItems)) if self.depth == 0 => return Expect::InputItem,
            _ => {}
        }
        Expect::Operand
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

    /// The code and end of an alias from `Tables::aliases`, where it cannot be read as anything else.
    fn find_alias(&self) -> Option<(u8, usize)> {
        let (words, tables) = (&self.words, self.context.tables);
        tables.aliases.iter().filter(|_| self.accepts_aliases).find_map(|&(spelling, code)| {
            let end = words.match_spelling(self.at, spelling)?;
            let fits = match tables.keyword(code).map(|keyword| keyword.role) {
                None => self.expect == Expect::Operator && words.part != Some(Part::Unchecked),
                Some(_) if words.is(end, |next| next.is_ascii_alphabetic()) => false,
                Some(Role::Statement(_)) => self.expect == Expect::Statement,
                Some(_) => self.expect == Expect::Operand && words.is_function_call(self.at, end),
            };
            fits.then_some((code, end))
        })
    }

    fn alias(&mut self, code: u8, end: usize) -> Result<Kind, Diagnostic> {
        if let Some(keyword) = self.context.tables.keyword(code) {
            return self.keyword(keyword, end);
        }
        self.output.bytes.push(code);
        (self.at, self.expect) = (end, Expect::Operand);
        Ok(Kind::Sign(code.into()))
    }

    fn find_keyword(&self) -> Option<(&'static Keyword, usize)> {
        let (words, at) = (&self.words, self.at);
        if let Symbol::Code(code) = words.atoms[at].symbol {
            return Some((self.context.tables.keyword(code)?, at + 1));
        }
        match self.expect {
            Expect::Statement => words.statement(at).or_else(|| words.operand(at)),
            Expect::Target => None,
            Expect::InputItem => words.input_item(at),
            Expect::Operand => words.operand(at),
            Expect::Operator => words.after_operand(at).or_else(|| words.operand(at)),
        }
    }

    fn keyword(&mut self, keyword: &'static Keyword, end: usize) -> Result<Kind, Diagnostic> {
        self.output.bytes.push(keyword.code);
        let start = std::mem::replace(&mut self.at, end);
        let starts_statement = self.expect == Expect::Statement;
        self.expect = match (keyword.role, keyword.role.statement()) {
            (_, Some(parts)) if starts_statement || parts == [Part::Comment] => self.statement(parts)?,
            (Role::Then, _) => Expect::Statement,
            (Role::Constant(_), _) => Expect::Operator,
            (Role::Binary, _) => {
                self.expect = Expect::Operator;
                return self.binary(start);
            }
            _ => Expect::Operand,
        };
        Ok(Kind::Keyword(keyword))
    }

    fn statement(&mut self, parts: &[Part]) -> Result<Expect, Diagnostic> {
        let part = parts.first().copied();
        let runs_on =
            self.words.in_word(self.at - 1) && self.words.is(self.at, |next| next.is_ascii_alphabetic());
        self.words.keywords_run_together |= runs_on && part != Some(Part::Definition);
        self.words.part = part;
        self.depth = 0;
        Ok(match part {
            Some(Part::Comment) => self.comment()?,
            Some(Part::Handler) => Expect::Statement,
            Some(Part::InputItems) => Expect::InputItem,
            Some(
                Part::Assignment
                | Part::Target
                | Part::Repeated([Part::Target], _)
                | Part::LoopVariable
                | Part::Dimensions,
            ) => Expect::Target,
            _ => Expect::Operand,
        })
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
                    self.output.bytes.extend(self.context.tables.inner_quote);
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
        let is_target = matches!(self.expect, Expect::Target | Expect::InputItem);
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
        if self.words.part == Some(Part::Definition) && self.depth > 0 {
            // `DEF FN` reserves five bytes after each parameter, where a call stores the argument.
            self.store_value(Some([0; 5]), start)?;
        }
        Ok(Kind::Name { holds, one_letter: end == start + 1 })
    }
}
