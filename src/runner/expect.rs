//! The steps that check the machine as it is now.

use super::execute::Stop;
use super::golden;
use super::step::Expectation;
use crate::emulator::{Emulator, Value};
use std::path::Path;

pub fn check(
    emulator: &Emulator,
    expectation: &Expectation,
    folder: &Path,
    update: bool,
) -> Result<(), Stop> {
    let failure = match expectation {
        Expectation::Text { text, present } => (emulator.shows(text) != *present)
            .then(|| format!("{text:?} is {} the screen", if *present { "not on" } else { "on" })),
        Expectation::Peek { address, value } => {
            let found = emulator.peek(*address);
            (found != *value).then(|| format!("address {address} holds {found}, not {value}"))
        }
        Expectation::Variable { name, subscripts, value } => {
            let list: Vec<String> = subscripts.iter().map(usize::to_string).collect();
            let full_name =
                if list.is_empty() { name.clone() } else { format!("{name}({})", list.join(",")) };
            match emulator.variable(name, subscripts) {
                None => Some(format!("there is no variable {full_name}")),
                Some(found) if agrees(&found, value) => None,
                Some(found) => Some(format!("{full_name} is {}, not {}", shown(&found), shown(value))),
            }
        }
        Expectation::Screen(path) => golden::compare(emulator, &folder.join(path), update)?,
    };
    failure.map_or(Ok(()), |message| Err(Stop::Failed(message)))
}

/// To the eight significant digits that BASIC prints.
fn rounded(number: f64) -> f64 {
    format!("{number:.7e}").parse().unwrap_or(number)
}

/// A number agrees with what it prints as, and with any longer form that its 32 bits allow.
fn agrees(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (&Value::Number(found), &Value::Number(wanted)) => {
            let exact = found.fract() == 0.0 && found.abs() <= f64::from(u32::MAX);
            found == wanted || !exact && (rounded(found) == wanted || (found / wanted - 1.0).abs() <= 1e-9)
        }
        _ => found == wanted,
    }
}

fn shown(value: &Value) -> String {
    match value {
        Value::Number(number) if number.fract() == 0.0 => number.to_string(),
        Value::Number(number) => rounded(*number).to_string(),
        Value::Text(text) => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fractions_agree_as_printed_and_whole_numbers_exactly() {
        let agree = |found, wanted| agrees(&Value::Number(found), &Value::Number(wanted));
        assert!(
            agree(0.099_999_999_976, 0.1) && agree(1.0 / 3.0, 0.333_333_33) && agree(9.000_000_003_7, 9.0)
        );
        assert!(!agree(1.0 / 3.0, 0.333) && !agree(123_456_789.0, 123_456_790.0));
    }
}
