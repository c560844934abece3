//! The debugger's steps, and their parsing.

use super::number::{self, Number};
use super::operands::variable;
use super::parse::{Parser, within};
use super::scanner::Scanner;
use super::step::{Step, Time, Variable};
use basic::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq)]
pub enum DebugStep {
    Break(Breakpoint),
    /// None removes them all.
    Unbreak(Option<Breakpoint>),
    Go {
        motion: Motion,
        within: Time,
    },
}

impl DebugStep {
    /// Whether the steps before it must keep a history of the machine.
    pub fn needs_history(&self) -> bool {
        false
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    Line(u16),
    Address(Number),
    Change(Variable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Continue,
    Lines(u16),
    Instructions(u16),
}

pub(super) const STEPS: &[(&str, Parser)] = &[
    ("break", |scanner| Ok(Step::Debug(DebugStep::Break(breakpoint(scanner)?)))),
    ("watch", |scanner| Ok(Step::Debug(DebugStep::Break(Breakpoint::Change(variable(scanner)?))))),
    ("unbreak", |scanner| {
        let which = if scanner.at_step_end() { None } else { Some(breakpoint(scanner)?) };
        Ok(Step::Debug(DebugStep::Unbreak(which)))
    }),
    ("continue", |scanner| go(scanner, Motion::Continue)),
    ("step", step),
];

fn go(scanner: &mut Scanner, motion: Motion) -> Result<Step, Diagnostic> {
    Ok(Step::Debug(DebugStep::Go { motion, within: within(scanner)? }))
}

fn step(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let by_instruction = !scanner.accept("line") && scanner.accept("instruction");
    let count = if scanner.at_digit() { scanner.integer("a count")? } else { 1 };
    go(scanner, if by_instruction { Motion::Instructions(count) } else { Motion::Lines(count) })
}

fn breakpoint(scanner: &mut Scanner) -> Result<Breakpoint, Diagnostic> {
    if scanner.accept("address") {
        number::address(scanner).map(Breakpoint::Address)
    } else if scanner.accept("line") || scanner.at_digit() {
        Ok(Breakpoint::Line(scanner.integer("a line number")?))
    } else if scanner.accept("change") {
        variable(scanner).map(Breakpoint::Change)
    } else {
        Err(scanner.expected("`line N`, `address A` or `change VARIABLE`"))
    }
}

impl std::fmt::Display for Breakpoint {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "line {line}"),
            Self::Address(Number { symbol: None, offset }) => write!(formatter, "address ${offset:04X}"),
            Self::Address(address) => write!(formatter, "address {address}"),
            Self::Change(variable) => write!(formatter, "change {variable}"),
        }
    }
}
