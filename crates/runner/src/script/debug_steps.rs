//! The debugger's steps, and their parsing.

use super::check::{self, Check};
use super::number::{self, Number};
use super::operands::variable;
use super::parse::{Parser, parse_variable, within};
use super::scanner::Scanner;
use super::step::{Step, Time, Variable};
use basic::diagnostic::Diagnostic;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum DebugStep {
    /// With a condition, it stops only where that holds.
    Break(Breakpoint, Option<Check>),
    /// Removes those at that place, whatever their conditions. None removes them all.
    Unbreak(Option<Breakpoint>),
    Go {
        motion: Motion,
        /// None is a line, unless the machine has stopped in machine code.
        unit: Option<Unit>,
        within: Time,
    },
}

impl DebugStep {
    /// Whether the steps before it must keep a history of the machine.
    pub fn needs_history(&self) -> bool {
        matches!(self, Self::Go { motion: Motion::Back(_), .. })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    Line(u16),
    Address(Number),
    Change(Variable),
    /// A read or a write of memory, from `first` to `last` inclusive.
    Access {
        first: Number,
        last: Option<Number>,
        is_write: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Continue,
    Step(u16),
    Next(u16),
    Finish,
    Back(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Line,
    Instruction,
}

pub(super) const STEPS: &[(&str, Parser)] = &[
    ("break", |scanner| breakpoint(scanner).and_then(|place| with_condition(scanner, place))),
    ("watch", |scanner| watched(scanner).and_then(|place| with_condition(scanner, place))),
    ("unbreak", |scanner| {
        let which = if scanner.at_step_end() { None } else { Some(breakpoint(scanner)?) };
        Ok(Step::Debug(DebugStep::Unbreak(which)))
    }),
    ("continue", |scanner| go(scanner, Motion::Continue, None)),
    ("step", |scanner| counted(scanner, Motion::Step, Some(Unit::Line))),
    ("next", |scanner| counted(scanner, Motion::Next, None)),
    ("back", |scanner| counted(scanner, Motion::Back, None)),
    ("finish", |scanner| {
        let unit = unit(scanner);
        go(scanner, Motion::Finish, unit)
    }),
];

fn go(scanner: &mut Scanner, motion: Motion, unit: Option<Unit>) -> Result<Step, Diagnostic> {
    Ok(Step::Debug(DebugStep::Go { motion, unit, within: within(scanner)? }))
}

/// The unit may come before the count or after it: `back instruction 3`, `back 3 instructions`.
fn counted(
    scanner: &mut Scanner,
    motion: fn(u16) -> Motion,
    usual: Option<Unit>,
) -> Result<Step, Diagnostic> {
    let before = unit(scanner);
    let count = if scanner.at_digit() { scanner.integer("a count of up to 65535")? } else { 1 };
    let unit = before.or_else(|| unit(scanner)).or(usual);
    go(scanner, motion(count), unit)
}

fn unit(scanner: &mut Scanner) -> Option<Unit> {
    let units = [
        ("line", Unit::Line),
        ("lines", Unit::Line),
        ("instruction", Unit::Instruction),
        ("instructions", Unit::Instruction),
    ];
    units.into_iter().find(|(name, _)| scanner.accept(name)).map(|(_, unit)| unit)
}

fn with_condition(scanner: &mut Scanner, place: Breakpoint) -> Result<Step, Diagnostic> {
    let condition = scanner.accept("if").then(|| check::check(scanner)).transpose()?;
    Ok(Step::Debug(DebugStep::Break(place, condition)))
}

fn breakpoint(scanner: &mut Scanner) -> Result<Breakpoint, Diagnostic> {
    let is_write = scanner.accept("write");
    if is_write || scanner.accept("read") {
        let first = number::address(scanner)?;
        let last = scanner.accept("to").then(|| number::address(scanner)).transpose()?;
        Ok(Breakpoint::Access { first, last, is_write })
    } else if scanner.accept("address") {
        number::address(scanner).map(Breakpoint::Address)
    } else if scanner.accept("line") || scanner.at_digit() {
        Ok(Breakpoint::Line(scanner.integer("a line number")?))
    } else if scanner.accept("change") {
        watched(scanner)
    } else {
        Err(scanner.expected("`line N`, `address A`, `write A`, `read A` or `change VARIABLE`"))
    }
}

/// A name may have spaces in it, so it would otherwise take in an `if` that follows.
fn watched(scanner: &mut Scanner) -> Result<Breakpoint, Diagnostic> {
    let mut ahead = scanner.clone();
    let mut name = ahead.word().to_string();
    while !ahead.clone().accept("if") {
        match ahead.word() {
            "" => return variable(scanner).map(Breakpoint::Change),
            word => name += word,
        }
    }
    let variable = parse_variable(&name).ok_or_else(|| scanner.expected("a variable"))?;
    *scanner = ahead;
    Ok(Breakpoint::Change(variable))
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let shown = |address: &Number| match address {
            Number { symbol: None, offset } => format!("${offset:04X}"),
            _ => address.to_string(),
        };
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Address(address) => write!(formatter, "address {}", shown(address)),
            Self::Change(variable) => write!(formatter, "change {variable}"),
            Self::Access { first, last, is_write } => {
                write!(formatter, "{} {}", if *is_write { "write" } else { "read" }, shown(first))?;
                last.iter().try_for_each(|last| write!(formatter, " to {}", shown(last)))
            }
        }
    }
}
