//! [`Number`]: an address or a value in a step, which may be written with a symbol.

use super::scanner::Scanner;
use basic::diagnostic::Diagnostic;
use std::fmt;
use std::ops::RangeInclusive;

/// `32768`, `$8000`, `-1`, `'A'`, `buffer` or `buffer+2`. A symbol is looked up when the step runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number {
    pub symbol: Option<String>,
    pub offset: i64,
}

impl Number {
    pub const ADDRESSES: RangeInclusive<i64> = 0..=0xFFFF;
    pub const BYTES: RangeInclusive<i64> = -0x80..=0xFF;

    pub fn is_symbol_character(character: char) -> bool {
        character.is_ascii_alphanumeric() || "_.$@?!".contains(character)
    }
}

impl From<i64> for Number {
    fn from(offset: i64) -> Self {
        Self { symbol: None, offset }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (&self.symbol, self.offset) {
            (None, value) => write!(formatter, "{value}"),
            (Some(symbol), 0) => formatter.write_str(symbol),
            (Some(symbol), offset) => write!(formatter, "{symbol}{offset:+}"),
        }
    }
}

pub fn address(scanner: &mut Scanner) -> Result<Number, Diagnostic> {
    number(scanner, Number::ADDRESSES, "an address from 0 to 65535")
}

pub fn byte(scanner: &mut Scanner) -> Result<Number, Diagnostic> {
    number(scanner, Number::BYTES, "a byte from 0 to 255")
}

/// One or more, with or without commas. Text in quotes stands for its ASCII codes.
pub fn bytes(scanner: &mut Scanner) -> Result<Vec<Number>, Diagnostic> {
    let mut bytes = Vec::new();
    while bytes.is_empty() || !scanner.at_step_end() {
        scanner.accept(",");
        if scanner.at_quote() {
            let text = Some(scanner.string("the text")?).filter(|text| text.is_ascii() && !text.is_empty());
            let text = text.ok_or_else(|| scanner.error("expected some ASCII characters"))?;
            bytes.extend(text.bytes().map(|code| Number::from(i64::from(code))));
        } else {
            bytes.push(byte(scanner)?);
        }
    }
    Ok(bytes)
}

/// `range` limits a number that has no symbol.
pub fn number(scanner: &mut Scanner, range: RangeInclusive<i64>, what: &str) -> Result<Number, Diagnostic> {
    let mut start = scanner.clone();
    let word = scanner.clone().run_of(Number::is_symbol_character);
    if word.starts_with(|first: char| !first.is_ascii_digit() && first != '$') {
        let symbol = Some(scanner.run_of(Number::is_symbol_character).into());
        let mut offset = 0;
        while let Some((_, sign)) = [("+", 1), ("-", -1)].into_iter().find(|(sign, _)| scanner.accept(sign)) {
            offset += sign * i64::from(scanner.integer::<u16>("an offset")?);
        }
        return Ok(Number { symbol, offset });
    }
    let value = literal(scanner).filter(|value| range.contains(value));
    value.map(Number::from).ok_or_else(|| start.expected(what))
}

fn literal(scanner: &mut Scanner) -> Option<i64> {
    if let Some(character) = scanner.character() {
        return character.is_ascii().then_some(u32::from(character).into());
    }
    let sign = if scanner.accept("-") { -1 } else { 1 };
    Some(sign * scanner.integer::<i64>("a number").ok()?)
}
