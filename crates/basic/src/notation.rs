//! The escapes of each listing dialect, and the decoding of a line's text into atoms.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::Language;
use super::number;
use super::spectrum::{bas2tap, basin};
use super::tables::Tables;
use crate::diagnostic::Diagnostic;

/// One column of a block graphic: empty, top, bottom, both.
const QUADRANT_COLUMNS: [char; 4] = [' ', '\'', '.', ':'];
/// Characters and escapes in one line.
const LONGEST_LINE: usize = 1 << 16;
const LONGEST_BRACES: usize = 32;
/// What a comma in `PRINT` sends, and bas2tap makes of a tab.
const PRINT_COMMA: u8 = 6;

/// A tool's notation for the characters that ASCII lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Zxtext2p,
    Zmakebas,
    /// That of BASin and BasinC, for the Spectrum.
    Basin,
    /// For the Spectrum.
    Bas2tap,
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        [Self::Zxtext2p, Self::Zmakebas, Self::Basin, Self::Bas2tap]
            .into_iter()
            .find(|dialect| dialect.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("unknown dialect `{name}`: use zxtext2p, zmakebas, basin or bas2tap"))
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Zxtext2p => "zxtext2p",
            Self::Zmakebas => "zmakebas",
            Self::Basin => "basin",
            Self::Bas2tap => "bas2tap",
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    /// A character as typed, which the machine may lack.
    Plain(char),
    /// A byte given by an escape. It is never part of a keyword's spelling.
    Code(u8),
    /// `\{=20}`: the value stored after a number's digits.
    Value([u8; 5]),
    Mark(Mark),
}

/// An escape that says how its whole line is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// Opens a line that need not pass the syntax check.
    Unchecked,
    /// Opens a line to which no keywords or values are added either.
    Verbatim,
    /// Ends a line that lacks the usual last byte.
    NoEnd,
    /// Ends a line whose length field is false.
    Length(u16),
}

impl Mark {
    fn read(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "unchecked" => Some(Self::Unchecked),
            "verbatim" => Some(Self::Verbatim),
            "no end" => Some(Self::NoEnd),
            other => other.strip_prefix("length ")?.parse().ok().map(Self::Length),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unchecked => formatter.write_str(r"\{unchecked}"),
            Self::Verbatim => formatter.write_str(r"\{verbatim}"),
            Self::NoEnd => formatter.write_str(r"\{no end}"),
            Self::Length(length) => write!(formatter, "\\{{length {length}}}"),
        }
    }
}

/// One character or decoded escape, and its span in the source.
pub struct Atom {
    pub symbol: Symbol,
    pub span: Range<usize>,
}

/// Undoes what web pages and word processors do to spaces, quotes and minus signs.
pub fn plain_form(character: char) -> char {
    match character {
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '−' | '–' => '-',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The quadrants (bit 0 top left, 1 top right, 2 bottom left, 3 bottom right) that two column
/// characters give, and their length. An editor may have stripped a space from the end of the line.
pub fn read_quadrants(text: &str) -> Option<(u8, usize)> {
    let mut quadrants = 0;
    let mut length = 0;
    for (character, shift) in text.chars().zip(0..2) {
        let (_, column) =
            QUADRANT_COLUMNS.iter().zip(0..).find(|(sign, _)| **sign == plain_form(character))?;
        quadrants |= (column & 1 | (column & 2) << 1) << shift;
        length += character.len_utf8();
    }
    (length > 0).then_some((quadrants, length))
}

pub fn write_quadrants(quadrants: u8) -> String {
    let column = |bits: u8| QUADRANT_COLUMNS[usize::from(bits & 1 | bits >> 1 & 2)];
    format!("\\{}{}", column(quadrants), column(quadrants >> 1))
}

/// Reads `text[range]`, less the spaces at its ends.
pub fn read_atoms(
    text: &str,
    range: Range<usize>,
    dialect: Dialect,
    tables: &Tables,
) -> Result<Vec<Atom>, Diagnostic> {
    let mut atoms = Vec::with_capacity(range.len().min(LONGEST_LINE));
    let mut at = range.start;
    while at < range.end {
        // Most of a line is letters, digits and spaces, which start no escape in any dialect.
        let byte = text.as_bytes()[at];
        if (byte.is_ascii_alphanumeric() || byte == b' ') && (1..LONGEST_LINE).contains(&atoms.len()) {
            atoms.push(Atom { symbol: Symbol::Plain(byte.into()), span: at..at + 1 });
            at += 1;
            continue;
        }
        let rest = &text[at..range.end];
        if let Some(length) = continuation(rest, dialect) {
            at += length;
            continue;
        }
        let length = if let Some((codes, length)) = read_codes(rest, dialect) {
            atoms.extend(
                codes.into_iter().map(|code| Atom { symbol: Symbol::Code(code), span: at..at + length }),
            );
            length
        } else {
            let (symbol, length) =
                read_symbol(rest, dialect, tables).ok_or_else(|| bad_escape(rest, at, dialect, tables))?;
            if !atoms.is_empty() || symbol != Symbol::Plain(' ') {
                atoms.push(Atom { symbol, span: at..at + length });
            }
            length
        };
        if atoms.len() > LONGEST_LINE {
            return Err(Diagnostic::new("this line is too long: it passes 64 KiB", at..range.end));
        }
        at += length;
    }
    while atoms.pop_if(|atom| atom.symbol == Symbol::Plain(' ')).is_some() {}
    if dialect == Dialect::Bas2tap {
        let tabs = atoms.iter_mut().filter(|atom| &text[atom.span.clone()] == "\t");
        tabs.for_each(|tab| tab.symbol = Symbol::Code(PRINT_COMMA));
    }
    Ok(atoms)
}

/// The length of a backslash and line end, which join two lines of text.
fn continuation(text: &str, dialect: Dialect) -> Option<usize> {
    match text.as_bytes() {
        // BASin indents the rest of a line that it has broken, even within a `REM`.
        [b'\\', b'\r' | b'\n', ..] if dialect == Dialect::Basin => {
            Some(text.len() - text[1..].trim_start().len())
        }
        [b'\\', b'\r', b'\n', ..] => Some(3),
        [b'\\', b'\r' | b'\n', ..] => Some(2),
        _ => None,
    }
}

/// An escape of a kind that may give several bytes, and its length.
fn read_codes(text: &str, dialect: Dialect) -> Option<(Vec<u8>, usize)> {
    match dialect {
        Dialect::Basin => basin::read_escape(text),
        Dialect::Bas2tap => bas2tap::read_escape(text),
        Dialect::Zxtext2p | Dialect::Zmakebas => None,
    }
}

pub fn read_symbol(text: &str, dialect: Dialect, tables: &Tables) -> Option<(Symbol, usize)> {
    if dialect == Dialect::Bas2tap && text.starts_with('\\') {
        return Some((Symbol::Plain('\\'), 1));
    }
    if let Some(inside) = braces(text) {
        return Some((read_braces(inside, dialect, tables)?, inside.len() + r"\{}".len()));
    }
    if let Some((code, length)) = (tables.read_escape)(text, dialect) {
        return Some((Symbol::Code(code), length));
    }
    let backslash_stays = dialect == Dialect::Basin && !basin::opens_escape(text);
    let character = text.chars().next().filter(|&character| character != '\\' || backslash_stays)?;
    Some((Symbol::Plain(plain_form(character)), character.len_utf8()))
}

fn braces(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(r"\{")?;
    Some(&rest[..rest.bytes().take(LONGEST_BRACES).position(|byte| byte == b'}')?])
}

fn read_braces(inside: &str, dialect: Dialect, tables: &Tables) -> Option<Symbol> {
    if let Some(keyword) = tables.keywords.named(inside) {
        Some(Symbol::Code(keyword.code))
    } else if let Some(value) = inside.strip_prefix('=') {
        number::read_stored(value.trim(), tables).map(Symbol::Value)
    } else if let Some(mark) = Mark::read(inside) {
        Some(Symbol::Mark(mark))
    } else if dialect != Dialect::Zxtext2p {
        let (digits, radix) = match inside.as_bytes() {
            [b'0', b'x' | b'X', ..] => (&inside[2..], 16),
            [b'0', ..] => (inside, 8),
            _ => (inside, 10),
        };
        u8::from_str_radix(digits, radix).ok().map(Symbol::Code)
    } else {
        None
    }
}

fn bad_escape(text: &str, at: usize, dialect: Dialect, tables: &Tables) -> Diagnostic {
    let length = match braces(text) {
        Some(inside) => inside.len() + r"\{}".len(),
        None if basin::opens_escape(text) => text.chars().take(5).map(char::len_utf8).sum(),
        None => text.chars().take(3).map(char::len_utf8).sum(),
    };
    let escape = &text[..length];
    let may_be_text = tables.dialects.contains(&Dialect::Basin) && !basin::opens_escape(text);
    let is_zx81s = escape[1..].starts_with(|sign: char| sign.is_ascii_punctuation())
        && (Language::Zx81.tables().read_escape)(text, Dialect::Zxtext2p).is_some();
    let hint = match (may_be_text, is_zx81s) {
        (true, true) => r": it is the ZX81's, so use --machine zx81, or write `\\` for a backslash",
        (true, false) => r": write `\\` for a backslash, or use the basin or bas2tap dialect",
        (false, _) => "",
    };
    Diagnostic::new(format!("`{escape}` is not an escape in the {dialect} dialect{hint}"), at..at + length)
}
