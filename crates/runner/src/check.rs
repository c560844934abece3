//! Working out a [`Check`], for `expect`, `wait until` and `break ... if`.

use crate::Stop;
use crate::instance::Instance;
use crate::screen_checks;
use crate::script::{Check, Comparison, DirectCheck, Quantity};
use anyhow::{Context, Result};
use basic::{Value, rounded};
use emulator::Emulator;

pub enum Outcome {
    Holds,
    /// With the values that were found.
    Fails(String),
}

/// Fails only if the check has a mistake in it. One whose variable does not exist yet does not hold.
pub fn holds(instance: &Instance, check: &Check) -> Result<bool, Stop> {
    Ok(matches!(outcome(instance, check)?, Outcome::Holds))
}

pub fn outcome(instance: &Instance, check: &Check) -> Result<Outcome, Stop> {
    let emulator = &instance.emulator;
    let failure = match (&check.direct, &check.variable) {
        (Some(direct), _) => direct_failure(instance, direct)?,
        (_, Some((variable, value))) => match emulator.basic().variable(&variable.name, &variable.subscripts)
        {
            None => Some(format!("there is no variable {variable}")),
            Some(found) if agrees(&found, value) || agrees(&found, &as_shown(emulator, value)) => None,
            Some(found) => Some(format!("{variable} is {found}, not {value}")),
        },
        _ => Some("not built yet".into()),
    };
    Ok(failure.map_or(Outcome::Holds, Outcome::Fails))
}

fn direct_failure(instance: &Instance, check: &DirectCheck) -> Result<Option<String>> {
    match check {
        DirectCheck::TextAt(wanted) => screen_checks::text_failure(instance, wanted),
        DirectCheck::Bytes { address, bytes } => {
            let (start, wanted) = (instance.symbols.address(address)?, instance.symbols.bytes(bytes)?);
            let found = crate::print::bytes(&instance.emulator, start, wanted.len() as u16);
            Ok((found != wanted).then(|| format!("the bytes at {address} are {found:?}, not {wanted:?}")))
        }
        DirectCheck::Compare(quantity, comparison, wanted) => {
            let (found, wanted) =
                (measure(instance, quantity)?, instance.symbols.value(wanted, quantity.range())?);
            let comparison: Comparison = *comparison;
            let shown = |value: i64| match quantity {
                Quantity::Screen(quantity) => screen_checks::show(*quantity, value),
                _ => value.to_string(),
            };
            let name = match quantity {
                Quantity::Peek(address) => format!("address {address} holds"),
                Quantity::Screen(quantity) => screen_checks::name(*quantity) + " is",
                _ => "it is".into(),
            };
            Ok((!comparison.accepts(found.cmp(&wanted)))
                .then(|| format!("{name} {}, not {comparison}{}", shown(found), shown(wanted))))
        }
    }
}

pub fn measure(instance: &Instance, quantity: &Quantity) -> Result<i64> {
    let emulator = &instance.emulator;
    Ok(match quantity {
        Quantity::Register(register) => register.read(&instance.calls.registers(emulator)).into(),
        Quantity::TStates => instance.calls.t_states().context("there has been no `call` to time")? as i64,
        Quantity::Peek(address) => emulator.peek(instance.symbols.address(address)?).into(),
        Quantity::Word(address) => {
            let address = instance.symbols.address(address)?;
            u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| emulator.peek(at))).into()
        }
        Quantity::Screen(quantity) => screen_checks::measure(emulator, *quantity)?.into(),
    })
}

fn as_shown(emulator: &Emulator, value: &Value) -> Value {
    if let Value::Text(text) = value { Value::Text(emulator.screen().as_shown(text)) } else { value.clone() }
}

/// A fraction matches its printed form, and any longer form within the precision of a 32-bit mantissa.
fn agrees(found: &Value, wanted: &Value) -> bool {
    match (found, wanted) {
        (&Value::Number(found), &Value::Number(wanted)) => {
            let exact = found.fract() == 0.0 && found.abs() <= f64::from(u32::MAX);
            found == wanted || !exact && (rounded(found) == wanted || (found / wanted - 1.0).abs() <= 1e-9)
        }
        _ => found == wanted,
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
