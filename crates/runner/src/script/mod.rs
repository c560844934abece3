//! The script language: parsing text into [`Step`]s. `docs/steps.md` describes it.

mod check;
mod debug_steps;
mod number;
mod operands;
mod parse;
mod register;
mod scanner;
mod screen_checks;
mod sound_checks;
mod step;
mod submission;
#[cfg(test)]
mod tests;

pub use check::{Check, Comparison, DirectCheck, Expression, Quantity};
pub use debug_steps::*;
pub use number::Number;
pub use parse::{parse, parse_variable, step_names};
pub use register::Register;
pub(crate) use scanner::Scanner;
pub use scanner::quote;
pub use screen_checks::*;
pub use sound_checks::*;
pub use step::{Condition, Expectation, Gesture, ReportCode, Step, Subject, Time, Variable};
pub use submission::Rule;
