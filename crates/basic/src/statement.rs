//! [`Statement`]: the items of one statement, and the line numbers that it names.
//!
//! Nothing is worked out. A line number is known only if it is a number, a label or `VAL "digits"`.

use std::ops::Range;

use super::Language;
use super::grammar::{Part, Role, Type};
use super::lexer::{Item, Kind};
use super::number;
use super::scan::ScannedLine;

/// The system variables that hold the next line to run: NEWPPC and NSPPC, and the ZX81's NXTLIN.
const NEXT_LINE_SPECTRUM: Range<f64> = 23618.0..23621.0;
const NEXT_LINE_ZX81: Range<f64> = 16425.0..16427.0;

/// An `IF` ends with its `THEN`, and what follows is another statement.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    pub text: &'a str,
    pub language: Language,
    pub line: &'a ScannedLine,
    /// There is at least one.
    pub items: &'a [Item],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// `GO TO`, `GO SUB`, `RUN` or `ON ERR GO TO`.
    Run,
    /// Where a saved program starts.
    Start,
    Restore,
    /// The first line to list or delete.
    RangeStart,
    RangeEnd,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Number(u16),
    Label(u16),
    Computed,
}

impl Destination {
    pub fn line(self) -> Option<u16> {
        match self {
            Self::Number(line) | Self::Label(line) => Some(line),
            Self::Computed => None,
        }
    }
}

/// A place where a line is named.
pub struct Jump {
    pub purpose: Purpose,
    pub destination: Destination,
    /// For a number, the text that another number could replace.
    pub span: Range<usize>,
}

pub fn split<'a>(
    text: &'a str,
    language: Language,
    line: &'a ScannedLine,
) -> impl Iterator<Item = Statement<'a>> {
    let parts = line.items.split(|item| item.is_sign(":"));
    let parts = parts.flat_map(|items| items.split_inclusive(|item| item.role() == Some(Role::Then)));
    parts.map(move |items| Statement { text, language, line, items })
}

impl Statement<'_> {
    /// Empty if it starts with none.
    pub fn keyword(&self) -> &'static str {
        if let Kind::Keyword(keyword) = self.items[0].kind { keyword.name() } else { "" }
    }

    pub fn first_part(&self) -> Option<Part> {
        self.items[0].role()?.statement()?.first().copied()
    }

    pub fn span(&self) -> Range<usize> {
        span_of(self.items)
    }

    /// Whether an add-on decides its form.
    pub fn is_for_add_on(&self) -> bool {
        match self.first_part() {
            Some(Part::File(_)) => self.items.get(1).is_some_and(|item| item.is_sign("*!")),
            part => part == Some(Part::Unchecked),
        }
    }

    pub fn name(&self, item: &Item) -> String {
        self.spelling(self.stored(item))
    }

    /// In upper case, without spaces, and without the value that follows a parameter.
    pub fn spelling(&self, bytes: &[u8]) -> String {
        let tables = self.language.tables();
        let codes = bytes.iter().take_while(|&&code| code != tables.number_marker);
        let glyphs = codes.filter_map(|&code| (tables.glyph)(code));
        glyphs
            .filter(|&glyph| glyph.is_ascii_alphanumeric() || glyph == '$')
            .map(|it| it.to_ascii_uppercase())
            .collect()
    }

    fn stored(&self, item: &Item) -> &[u8] {
        &self.line.stored.body[item.stored.clone()]
    }

    /// The stored value of a number, which is the one that the machine uses.
    pub fn value(&self, item: &Item) -> Option<f64> {
        let bytes =
            self.stored(item).last_chunk().filter(|_| matches!(item.kind, Kind::Literal(Type::Number)))?;
        Some(number::to_f64(*bytes, self.language))
    }

    pub fn pokes_next_line(&self) -> bool {
        let addresses = if self.language == Language::Zx81 { NEXT_LINE_ZX81 } else { NEXT_LINE_SPECTRUM };
        let address =
            self.items[1..].split(|item| item.is_sign(",")).next().filter(|_| self.keyword() == "POKE");
        let address = address.and_then(|items| self.constant(items));
        address.is_some_and(|(address, _)| addresses.contains(&f64::from(address)))
    }

    /// The numbers that directly follow `USR`, `PEEK` or `POKE`, and their text.
    pub fn addresses(&self) -> Vec<(u16, Range<usize>)> {
        let address = |(at, item): (usize, &Item)| {
            ["USR", "PEEK", "POKE"].iter().find(|name| item.is(name))?;
            let rest = &self.items[at + 1..];
            let rest = &rest[rest.iter().position(|item| !item.is_sign("("))?..];
            self.constant(&rest[..1]).or_else(|| self.constant(rest.get(..2)?))
        };
        self.items.iter().enumerate().filter_map(address).collect()
    }

    pub fn jumps(&self) -> Vec<Jump> {
        let rest = &self.items[1..];
        let after = |found: Option<usize>| found.map_or(&[][..], |at| &rest[at + 1..]);
        let after_word = |word| after(rest.iter().position(|item| item.is(word)));
        let separator = || {
            let mut depth = 0;
            rest.iter().position(|item| {
                depth += i32::from(item.is_sign("(")) - i32::from(item.is_sign(")"));
                depth == 0 && item.is_sign(";,")
            })
        };
        let (purpose, items) = match self.keyword() {
            "GO TO" | "GOTO" | "GO SUB" | "GOSUB" | "RUN" => (Purpose::Run, rest),
            "ON ERR" => (Purpose::Run, after_word("GO TO")),
            "RESTORE" => (Purpose::Restore, rest),
            "SAVE" => (Purpose::Start, after_word("LINE")),
            "LIST" | "LLIST" if rest.first().is_some_and(|item| item.is_sign("#")) => {
                (Purpose::RangeStart, after(separator()))
            }
            "LIST" | "LLIST" => (Purpose::RangeStart, rest),
            "DELETE" => {
                let first = self.jump(Purpose::RangeStart, &rest[..separator().unwrap_or(rest.len())]);
                return first.into_iter().chain(self.jump(Purpose::RangeEnd, after(separator()))).collect();
            }
            _ => return Vec::new(),
        };
        Vec::from_iter(self.jump(purpose, items))
    }

    fn jump(&self, purpose: Purpose, items: &[Item]) -> Option<Jump> {
        items.first()?;
        let (destination, span) = match self.constant(items) {
            Some((line, span)) if self.text[span.clone()].starts_with('@') => {
                (Destination::Label(line), span)
            }
            Some((line, span)) => (Destination::Number(line), span),
            None => (Destination::Computed, span_of(items)),
        };
        Some(Jump { purpose, destination, span })
    }

    /// A whole number that is written out, and the text that gives its value.
    fn constant(&self, mut items: &[Item]) -> Option<(u16, Range<usize>)> {
        while let [open, inside @ .., close] = items
            && open.is_sign("(")
            && close.is_sign(")")
        {
            items = inside;
        }
        let (value, span) = match items {
            [number] => (self.value(number)?, self.digits(number.span.clone())?),
            [function, string] if function.is("VAL") && matches!(string.kind, Kind::Literal(Type::Text)) => {
                let quoted = &self.text[string.span.clone()];
                let digits = quoted.trim_matches(['"', '“', '”', ' ']);
                let is_number = digits.starts_with(|first: char| first.is_ascii_digit());
                let start = string.span.start + quoted.find(digits).filter(|_| is_number)?;
                (digits.parse().ok()?, start..start + digits.len())
            }
            _ => return None,
        };
        (value.fract() == 0.0 && (0.0..=f64::from(u16::MAX)).contains(&value)).then_some((value as u16, span))
    }

    /// In `10\{=20}` it is the 20 that counts. None if other escapes may hold the value.
    fn digits(&self, span: Range<usize>) -> Option<Range<usize>> {
        let written = &self.text[span.clone()];
        match (written.rfind(r"\{="), written.find(['\\', '{'])) {
            (Some(at), _) => Some(span.start + at + r"\{=".len()..span.end - "}".len()),
            (None, Some(_)) => None,
            (None, None) => Some(span),
        }
    }
}

pub fn span_of(items: &[Item]) -> Range<usize> {
    items[0].span.start..items[items.len() - 1].span.end
}
