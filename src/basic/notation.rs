//! Escapes: reading a line's text as characters and codes, and telling which dialect it is in.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::number;
use super::source::SourceLine;
use super::tables::Tables;
use crate::diagnostic::Diagnostic;

/// One column of a block graphic: empty, top, bottom, both.
pub const QUADRANT_COLUMNS: [char; 4] = [' ', '\'', '.', ':'];
/// In braces, this ends a line that lacks the usual last byte.
pub const NO_END: &str = "no end";
/// Characters and escapes in one line.
const LONGEST_LINE: usize = 1 << 16;
const LONGEST_BRACES: usize = 32;

/// A way to write the characters that ASCII lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Zxtext2p,
    Zmakebas,
}

impl FromStr for Dialect {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        [Self::Zxtext2p, Self::Zmakebas]
            .into_iter()
            .find(|dialect| dialect.to_string().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("unknown dialect `{name}`: use zxtext2p or zmakebas"))
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Zxtext2p => "zxtext2p",
            Self::Zmakebas => "zmakebas",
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
    NoEnd,
}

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

/// Reads `text[range]`, less the spaces at its ends.
pub fn read_atoms(
    text: &str,
    range: Range<usize>,
    dialect: Dialect,
    tables: &Tables,
) -> Result<Vec<Atom>, Diagnostic> {
    let mut atoms = Vec::new();
    let mut at = range.start;
    while at < range.end {
        let rest = &text[at..range.end];
        if let Some(length) = continuation(rest) {
            at += length;
            continue;
        }
        let (symbol, length) =
            read_symbol(rest, dialect, tables).ok_or_else(|| bad_escape(rest, at, dialect))?;
        if !atoms.is_empty() || symbol != Symbol::Plain(' ') {
            atoms.push(Atom { symbol, span: at..at + length });
        }
        if atoms.len() > LONGEST_LINE {
            return Err(Diagnostic::new("this line is too long: it passes 64 KiB", at..range.end));
        }
        at += length;
    }
    while atoms.pop_if(|atom| atom.symbol == Symbol::Plain(' ')).is_some() {}
    Ok(atoms)
}

/// The length of a backslash and line end, which join two lines of text.
fn continuation(text: &str) -> Option<usize> {
    ["\\\r\n", "\\\n", "\\\r"].into_iter().find(|joint| text.starts_with(joint)).map(str::len)
}

fn read_symbol(text: &str, dialect: Dialect, tables: &Tables) -> Option<(Symbol, usize)> {
    if let Some(inside) = braces(text) {
        return Some((read_braces(inside, dialect, tables)?, inside.len() + r"\{}".len()));
    }
    if let Some((code, length)) = (tables.read_escape)(text, dialect) {
        return Some((Symbol::Code(code), length));
    }
    let character = text.chars().next().filter(|&character| character != '\\')?;
    Some((Symbol::Plain(plain_form(character)), character.len_utf8()))
}

fn braces(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(r"\{")?;
    Some(&rest[..rest.bytes().take(LONGEST_BRACES).position(|byte| byte == b'}')?])
}

fn read_braces(inside: &str, dialect: Dialect, tables: &Tables) -> Option<Symbol> {
    let is = |name: &&str| name.eq_ignore_ascii_case(inside);
    if let Some(keyword) = tables.keywords.iter().find(|keyword| keyword.spellings.iter().any(is)) {
        Some(Symbol::Code(keyword.code))
    } else if let Some(value) = inside.strip_prefix('=') {
        number::from_f64(value.trim().parse().ok()?).map(Symbol::Value)
    } else if is(&NO_END) {
        Some(Symbol::NoEnd)
    } else if dialect == Dialect::Zmakebas {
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

fn bad_escape(text: &str, at: usize, dialect: Dialect) -> Diagnostic {
    let length = match braces(text) {
        Some(inside) => inside.len() + r"\{}".len(),
        None => text.chars().take(3).map(char::len_utf8).sum(),
    };
    let escape = &text[..length];
    Diagnostic::new(format!("`{escape}` is not an escape in the {dialect} dialect"), at..at + length)
}

/// Tells the dialect by the escapes that only one of them can read.
pub fn detect_dialect(text: &str, lines: &[SourceLine], tables: &Tables) -> Result<Dialect, Diagnostic> {
    let mut first: Option<(Dialect, &str, usize)> = None;
    for line in lines {
        let mut at = line.body.start;
        while at < line.body.end {
            let (sign, length) = dialect_sign(&text[at..line.body.end], tables);
            let escape = &text[at..at + length];
            match (sign, first) {
                (Some(dialect), None) => first = Some((dialect, escape, line.text_line)),
                (Some(dialect), Some((other, other_escape, other_line))) if dialect != other => {
                    let message = format!(
                        "this listing mixes two dialects: `{other_escape}` on line {other_line} is \
                         {other}, but `{escape}` on line {} is {dialect}",
                        line.text_line
                    );
                    return Err(Diagnostic::new(message, at..at + length));
                }
                _ => {}
            }
            at += length;
        }
    }
    Ok(first.map_or(Dialect::Zxtext2p, |(dialect, ..)| dialect))
}

/// The dialect that the start of a text gives away, if any, and how far to move on.
fn dialect_sign(text: &str, tables: &Tables) -> (Option<Dialect>, usize) {
    let [zxtext2p, zmakebas] = [Dialect::Zxtext2p, Dialect::Zmakebas].map(|dialect| {
        read_symbol(text, dialect, tables).filter(|(symbol, _)| !matches!(symbol, Symbol::Plain(_)))
    });
    match (zxtext2p, zmakebas) {
        (Some((_, length)), None) => (Some(Dialect::Zxtext2p), length),
        (None, Some((_, length))) => (Some(Dialect::Zmakebas), length),
        // `\@@` is far likelier to be a grey block than an inverse sign and a plain one.
        // `\12` could as well be either.
        (Some((_, long)), Some((_, short))) => {
            let grey = long > short && text.as_bytes()[1].is_ascii_punctuation();
            (grey.then_some(Dialect::Zxtext2p), long)
        }
        (None, None) => (None, text.ceil_char_boundary(1)),
    }
}
