//! [`Number`]: an address or a value in a step, which may be written with a symbol.

use super::scanner::Scanner;
use basic::diagnostic::Diagnostic;
use std::fmt;
use std::ops::RangeInclusive;

const AN_ADDRESS: &str = "an address from 0 to 65535";
const DEEPEST_BRACKETS: usize = 32;

/// `32768`, `$8000`, `-1`, `'A'`, `7*300`, `buffer` or `buffer+2`. A symbol is looked up when the step runs.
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
    number(scanner, Number::ADDRESSES, AN_ADDRESS)
}

pub fn peeked_address(scanner: &mut Scanner) -> Result<Number, Diagnostic> {
    plain(scanner, Number::ADDRESSES, AN_ADDRESS)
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

/// Whole-number arithmetic, to which one symbol may be added. `range` limits a number that has no symbol.
pub fn number(scanner: &mut Scanner, range: RangeInclusive<i64>, what: &str) -> Result<Number, Diagnostic> {
    let start = scanner.clone();
    within(sum(scanner, what, 0)?, start, range, what)
}

/// One number, or a symbol with offsets. It is for a place where BASIC would read arithmetic in its own way:
/// `PEEK 32768+1` adds 1 to the byte.
pub fn plain(scanner: &mut Scanner, range: RangeInclusive<i64>, what: &str) -> Result<Number, Diagnostic> {
    let start = scanner.clone();
    let mut number = term(scanner, what)?;
    while number.symbol.is_some()
        && let Some(sign) = scanner.plus_or_minus()
    {
        number.offset += sign * i64::from(scanner.integer::<u16>("an offset")?);
    }
    within(number, start, range, what)
}

fn within(
    number: Number,
    mut start: Scanner,
    range: RangeInclusive<i64>,
    what: &str,
) -> Result<Number, Diagnostic> {
    if number.symbol.is_some() || range.contains(&number.offset) {
        Ok(number)
    } else {
        Err(start.expected(what))
    }
}

fn sum(scanner: &mut Scanner, what: &str, depth: usize) -> Result<Number, Diagnostic> {
    let mut total = product(scanner, what, depth)?;
    while let Some(sign) = scanner.plus_or_minus() {
        let Number { symbol, offset } = product(scanner, "a number", depth)?;
        if symbol.is_some() && (sign < 0 || total.symbol.is_some()) {
            return Err(misused_symbol(scanner));
        }
        let offset = offset.checked_mul(sign).and_then(|offset| total.offset.checked_add(offset));
        total = Number { symbol: total.symbol.or(symbol), offset: offset.ok_or_else(|| too_big(scanner))? };
    }
    Ok(total)
}

fn product(scanner: &mut Scanner, what: &str, depth: usize) -> Result<Number, Diagnostic> {
    let mut total = factor(scanner, what, depth)?;
    while let Some(sign) = ["*", "/"].into_iter().find(|sign| scanner.accept(sign)) {
        let (left, right) = match (total, factor(scanner, "a number", depth)?) {
            (Number { symbol: None, offset: left }, Number { symbol: None, offset: right }) => (left, right),
            _ => return Err(misused_symbol(scanner)),
        };
        total = match sign {
            "*" => left.checked_mul(right).ok_or_else(|| too_big(scanner))?.into(),
            // Rounding would give a check another meaning than BASIC gives it.
            _ if left.checked_rem(right) == Some(0) => (left / right).into(),
            _ => return Err(scanner.error(format!("{left}/{right} is not a whole number"))),
        };
    }
    Ok(total)
}

fn factor(scanner: &mut Scanner, what: &str, depth: usize) -> Result<Number, Diagnostic> {
    if depth == DEEPEST_BRACKETS || !scanner.accept("(") {
        return term(scanner, what);
    }
    let inside = sum(scanner, what, depth + 1)?;
    scanner.require(")").map(|()| inside)
}

fn term(scanner: &mut Scanner, what: &str) -> Result<Number, Diagnostic> {
    let mut start = scanner.clone();
    let word = scanner.clone().run_of(Number::is_symbol_character);
    if word.starts_with(|first: char| !first.is_ascii_digit() && first != '$') {
        return Ok(Number { symbol: Some(scanner.run_of(Number::is_symbol_character).into()), offset: 0 });
    }
    literal(scanner).map(Number::from).ok_or_else(|| start.expected(what))
}

fn misused_symbol(scanner: &Scanner) -> Diagnostic {
    scanner.error("a symbol can only have numbers added to it or taken from it")
}

fn too_big(scanner: &Scanner) -> Diagnostic {
    scanner.error("the result is too big")
}

fn literal(scanner: &mut Scanner) -> Option<i64> {
    if let Some(character) = scanner.character() {
        return character.is_ascii().then_some(u32::from(character).into());
    }
    let sign = if scanner.accept("-") { -1 } else { 1 };
    Some(sign * scanner.integer::<i64>("a number").ok()?)
}
