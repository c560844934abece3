//! Whether a breakpoint could ever fire in the program that is in memory.

use crate::print;
use crate::script::{Breakpoint, Check, Variable};
use emulator::Emulator;

/// Whether the program has the breakpoint's line, or may have its variable.
pub fn has_place(place: &Breakpoint, emulator: &Emulator) -> bool {
    match place {
        Breakpoint::Address(_) | Breakpoint::Access { .. } => true,
        Breakpoint::Line(number) => {
            emulator.basic().program().unwrap_or_default().lines.iter().any(|line| line.number == *number)
        }
        Breakpoint::Change(variable) => may_have(variable, emulator),
    }
}

/// Whether the variable exists, or its name is somewhere in the program's text.
pub fn may_have(variable: &Variable, emulator: &Emulator) -> bool {
    let shown = |&code: &u8| basic::screen_char(code, emulator.language()).to_ascii_uppercase();
    let letters = |codes: &[u8]| codes.iter().map(shown).filter(|&shown| shown != ' ').collect::<String>();
    let lines = || emulator.basic().program().unwrap_or_default().lines;
    print::value(emulator, variable).is_some()
        || lines().iter().any(|line| letters(&line.body).contains(&variable.name))
}

/// The words of a BASIC condition that can only be variables. A misspelt one would keep it false for ever.
pub fn variables_in(condition: &Check, emulator: &Emulator) -> Vec<Variable> {
    if condition.direct.is_some() {
        return Vec::new();
    }
    let text = condition.text.replace("\\\\", "").replace("\\\"", "").to_uppercase();
    let is_keyword = |word: &str| basic::keyword_code(word, emulator.language()).is_some();
    let is_variable = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_alphabetic())
            && !is_keyword(word)
            && !is_keyword(word.trim_end_matches(|last: char| last.is_ascii_digit()))
    };
    let unquoted = text.split('"').step_by(2);
    let words =
        unquoted.flat_map(|part| part.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '$'));
    words.filter(is_variable).map(|name| Variable { name: name.into(), subscripts: Vec::new() }).collect()
}
