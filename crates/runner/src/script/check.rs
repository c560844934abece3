//! Parsing the conditions of `expect`, `wait until` and `break ... if`, and the expressions of `print`.
//!
//! A BASIC name may have spaces in it, and may be any word. So `border = 2` or `word count = 3` can be about
//! a variable or about the machine. Every reading is kept, and the running program decides between them.

use super::number::{self, Number};
use super::operands::{variable, variable_check};
use super::register::{self, Register};
use super::scanner::Scanner;
use super::screen_checks::{self, ScreenQuantity, TextAt};
use super::step::Variable;
use basic::Value;
use basic::diagnostic::Diagnostic;
use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// As it was written, for BASIC to work out if no other reading applies.
    pub text: String,
    /// If it has the form `VARIABLE = CONSTANT`.
    pub variable: Option<(Variable, Value)>,
    pub direct: Option<DirectCheck>,
    /// If it starts as a check of a word or of T-states, what is wrong with the rest of that.
    pub misread: Option<Box<(Quantity, String)>>,
}

/// A check that reads the machine itself, and so needs no BASIC.
#[derive(Clone, Debug, PartialEq)]
pub enum DirectCheck {
    Compare(Quantity, Comparison, Number),
    Bytes { address: Number, bytes: Vec<Number> },
    TextAt(TextAt),
}

impl DirectCheck {
    /// Its addresses and values, any of which may be a symbol.
    pub fn numbers(&self) -> Vec<&Number> {
        match self {
            Self::Compare(quantity, _, wanted) => quantity.address().into_iter().chain([wanted]).collect(),
            Self::Bytes { address, bytes } => [address].into_iter().chain(bytes).collect(),
            Self::TextAt(_) => Vec::new(),
        }
    }
}

/// What `print` shows, with its readings as in a [`Check`].
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub text: String,
    pub variable: Option<Variable>,
    pub quantity: Option<Quantity>,
}

/// A whole number that is read from the machine.
#[derive(Clone, Debug, PartialEq)]
pub enum Quantity {
    Register(Register),
    /// Of the last `call`.
    TStates,
    Peek(Number),
    Word(Number),
    Screen(ScreenQuantity),
}

impl Quantity {
    pub fn address(&self) -> Option<&Number> {
        if let Self::Peek(address) | Self::Word(address) = self { Some(address) } else { None }
    }

    /// Its width, if a negative number stands for its two's complement.
    pub fn bits(&self) -> Option<u8> {
        match self {
            Self::Register(register) => Some(register.bits()).filter(|&bits| bits > 1),
            Self::Peek(_) => Some(8),
            Self::Word(_) => Some(16),
            Self::TStates | Self::Screen(_) => None,
        }
    }

    /// The numbers that it may be given, or compared with.
    pub fn range(&self) -> RangeInclusive<i64> {
        match (self, self.bits()) {
            (_, Some(bits)) => -(1 << (bits - 1))..=(1 << bits) - 1,
            (Self::Screen(quantity), _) => 0..=quantity.largest().into(),
            (Self::Register(_), _) => 0..=1,
            _ => 0..=i64::MAX,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A sign comes before any that it starts with.
const SIGNS: [(&str, Comparison); 8] = [
    ("<>", Comparison::Unequal),
    ("!=", Comparison::Unequal),
    ("<=", Comparison::AtMost),
    (">=", Comparison::AtLeast),
    ("==", Comparison::Equal),
    ("=", Comparison::Equal),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
];

impl Comparison {
    pub fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal => ordering.is_eq(),
            Self::Unequal => ordering.is_ne(),
            Self::Less => ordering.is_lt(),
            Self::AtMost => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::AtLeast => ordering.is_ge(),
        }
    }
}

/// In words, to stand before the number that was wanted.
impl fmt::Display for Comparison {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Equal => "",
            Self::Unequal => "other than ",
            Self::Less => "less than ",
            Self::AtMost => "at most ",
            Self::Greater => "more than ",
            Self::AtLeast => "at least ",
        })
    }
}

/// Reads to the end of the step, or to its `within`.
pub fn check(scanner: &mut Scanner) -> Result<Check, Diagnostic> {
    let (text, part) = scanner.expression("a condition")?;
    let variable = part.clone().whole(variable_check).ok();
    let (direct, misread) = match part.clone().whole(direct_check) {
        Ok(direct) => (direct, None),
        Err(mistake) if is_plainly_direct(part.clone()) => return Err(mistake),
        Err(mistake) => match quantity(&mut part.clone()) {
            Ok(Some(quantity @ (Quantity::Word(_) | Quantity::TStates))) => {
                (None, Some(Box::new((quantity, mistake.message))))
            }
            _ => (None, None),
        },
    };
    Ok(Check { text: text.into(), variable, direct, misread })
}

pub fn expression(scanner: &mut Scanner) -> Result<Expression, Diagnostic> {
    let (text, part) = scanner.expression("an expression")?;
    let variable = part.clone().whole(variable).ok();
    let quantity = match part.clone().whole(quantity) {
        Ok(quantity) => quantity,
        Err(mistake) if is_plainly_direct(part) => return Err(mistake),
        Err(_) => None,
    };
    Ok(Expression { text: text.into(), variable, quantity })
}

/// Whether the text cannot well be BASIC, so that a mistake in its direct form is the one to report.
fn is_plainly_direct(mut scanner: Scanner) -> bool {
    let first = scanner.run_of(char::is_alphanumeric).to_lowercase();
    let (mut after, has_digit) = (scanner.clone(), scanner.at_digit());
    let second = after.run_of(|character| character.is_alphanumeric() || character == '$');
    match first.as_str() {
        "register" | "flag" => !second.is_empty(),
        "word" | "bytes" => has_digit && !after.clone().at_step_end() || second.starts_with('$'),
        "peek" => {
            let is_number = |scanner: &mut Scanner| scanner.integer::<u64>("").is_ok();
            is_number(&mut scanner) && scanner.accept("=") && is_number(&mut scanner) && scanner.at_step_end()
        }
        _ => has_digit && after.accept(",") && screen_checks::takes_position(&first),
    }
}

fn direct_check(scanner: &mut Scanner) -> Result<Option<DirectCheck>, Diagnostic> {
    if let Some(text_at) = screen_checks::text_at(scanner)? {
        return Ok(Some(DirectCheck::TextAt(text_at)));
    }
    if scanner.accept("bytes") || is_run_of_bytes(scanner.clone()) && scanner.accept("peek") {
        let address = number::address(scanner)?;
        scanner.require("=")?;
        return Ok(Some(DirectCheck::Bytes { address, bytes: number::bytes(scanner)? }));
    }
    let Some(quantity) = quantity(scanner)? else { return Ok(None) };
    if *quantity.range().end() == 1 && scanner.at_step_end() {
        return Ok(Some(DirectCheck::Compare(quantity, Comparison::Equal, 1.into())));
    }
    let sign = SIGNS.into_iter().find(|(sign, _)| scanner.accept(sign));
    let (_, comparison) = sign.ok_or_else(|| scanner.expected("`=`, `<>`, `<`, `<=`, `>` or `>=`"))?;
    let wanted = value_for(scanner, &quantity)?;
    Ok(Some(DirectCheck::Compare(quantity, comparison, wanted)))
}

/// `peek ADDRESS = 1, 2`
fn is_run_of_bytes(mut scanner: Scanner) -> bool {
    scanner.accept("peek")
        && number::peeked_address(&mut scanner).is_ok()
        && scanner.accept("=")
        && (scanner.at_quote()
            || number::byte(&mut scanner).is_ok() && (scanner.accept(",") || scanner.at_digit()))
}

pub fn value_for(scanner: &mut Scanner, quantity: &Quantity) -> Result<Number, Diagnostic> {
    let range = quantity.range();
    let what = match quantity {
        Quantity::Screen(quantity) if let Some(colour) = screen_checks::named_value(scanner, *quantity) => {
            return Ok(i64::from(colour).into());
        }
        Quantity::Peek(_) => "a byte from 0 to 255".into(),
        Quantity::TStates => "a number of T-states".into(),
        _ => format!("a number from {} to {}", range.start(), range.end()),
    };
    // `border = 1+1` is left to BASIC, where that may be a variable.
    let read = if matches!(quantity, Quantity::Screen(_)) { number::plain } else { number::number };
    read(scanner, range, &what)
}

fn quantity(scanner: &mut Scanner) -> Result<Option<Quantity>, Diagnostic> {
    Ok(Some(if scanner.clone().accept("register") || scanner.clone().accept("flag") {
        Quantity::Register(register::register(scanner)?)
    } else if scanner.accept("tstates") || scanner.accept("t-states") {
        Quantity::TStates
    } else if scanner.accept("peek") {
        Quantity::Peek(number::peeked_address(scanner)?)
    } else if scanner.accept("word") {
        Quantity::Word(number::address(scanner)?)
    } else {
        return Ok(screen_checks::quantity(scanner)?.map(Quantity::Screen));
    }))
}
