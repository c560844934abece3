//! Working out a [`Check`], for `expect`, `wait until` and `break ... if`, and an [`Expression`], for `print`.
//!
//! The first reading that applies is taken:
//!
//! 1. `VARIABLE = CONSTANT`, if the program has that variable. It is read from memory.
//! 2. A direct check, such as `register HL = 3`, if its symbols are known.
//! 3. A BASIC expression, which the firmware works out on a copy.

pub use crate::check_files::*;
use crate::expression::{self, Ambiguity, Prepared};
use crate::instance::Instance;
use crate::script::{Check, Comparison, DirectCheck, Expression, Number, Quantity, Variable};
use crate::{Stop, screen_checks};
use anyhow::{Context, Result, anyhow, bail, ensure};
use basic::{Value, rounded};
use emulator::{Emulator, InjectionError};

/// A failure shows this many bytes at most, from the first that differs.
const MOST_BYTES_SHOWN: usize = 16;
const NO_SUCH_VARIABLE: InjectionError = InjectionError::Report('2');
const WRONG_SUBSCRIPT: InjectionError = InjectionError::Report('3');

/// A check that may be made many times.
pub struct Checker<'a> {
    check: &'a Check,
    /// Kept once it has had a value. Until then, a new variable may change how its text is read.
    prepared: Option<Prepared>,
    /// The last time, it was neither true nor false, as when a variable is missing.
    pub had_no_value: bool,
}

impl<'a> Checker<'a> {
    pub fn new(check: &'a Check) -> Self {
        Self { check, prepared: None, had_no_value: false }
    }

    /// Fails only if the check has a mistake in it. One whose variable does not exist yet does not hold.
    pub fn holds(&mut self, instance: &Instance) -> Result<bool, Stop> {
        Ok(self.failure_with(instance, false)?.is_none())
    }

    /// Why it does not hold, with the values that were found.
    pub fn failure(&mut self, instance: &Instance) -> Result<Option<String>, Stop> {
        self.failure_with(instance, true)
    }

    fn failure_with(&mut self, instance: &Instance, explains: bool) -> Result<Option<String>, Stop> {
        let (emulator, Check { text, variable, direct, misread }) = (&instance.emulator, self.check);
        self.had_no_value = false;
        if let Some((variable, wanted)) = variable
            && let Some(found) = emulator.basic().variable(&variable.name, &variable.subscripts)
        {
            // An escape may stand for a code that the screen does not show.
            let has_same_codes = || {
                text.contains('\\')
                    && expression::value(instance, text).is_ok_and(|value| value == Value::Number(1.0))
            };
            let is_met =
                agrees(&found, wanted) || agrees(&found, &as_shown(emulator, wanted)) || has_same_codes();
            return Ok((!is_met).then(|| format!("{variable} is {}", contrast(&found, wanted))));
        }
        let unknown_symbol =
            match direct.as_ref().map(|direct| (direct, unknown_symbol(instance, direct.numbers()))) {
                Some((direct, None)) => return Ok(direct_failure(instance, direct)?),
                other => other.and_then(|(_, unknown)| unknown),
            };
        self.had_no_value = true;
        // The likeliest cause, if BASIC can make nothing of the text either.
        let not_found = |otherwise: Result<Option<String>, Stop>| match (unknown_symbol, variable) {
            _ if let Some((quantity, mistake)) = misread.as_deref()
                && self::unknown_symbol(instance, quantity.address()).is_none() =>
            {
                Err(anyhow!("{mistake}, in `{text}`").into())
            }
            (Some(unknown), _) if !instance.symbols.is_empty() => Err(unknown.into()),
            (Some(unknown), _) => Ok(Some(format!("{unknown}, and no such variable"))),
            (_, Some((variable, _))) if !has_keyword(text, emulator) => {
                Ok(Some(format!("there is no variable {variable}")))
            }
            _ => otherwise,
        };
        let prepared = match self.prepared.take().map_or_else(|| Prepared::new(instance, text), Ok) {
            Ok(prepared) if prepared.is_text() => {
                return Err(anyhow!("`{text}` is a string, not a condition").into());
            }
            Ok(prepared) => prepared,
            Err(mistake) if mistake.is::<Ambiguity>() => return Err(mistake.into()),
            Err(mistake) => return not_found(Err(mistake.into())),
        };
        let explained = |explain: &dyn Fn() -> String| Some(if explains { explain() } else { String::new() });
        match prepared.value(emulator) {
            Ok(value) => {
                let is_false = value == Value::Number(0.0);
                let failure =
                    is_false.then(|| explained(&|| format!("{text} is false{}", prepared.parts(instance))));
                (self.prepared, self.had_no_value) = (Some(prepared), false);
                Ok(failure.flatten())
            }
            Err(error @ (NO_SUCH_VARIABLE | WRONG_SUBSCRIPT)) => {
                not_found(Ok(explained(&|| prepared.failure(instance, error))))
            }
            Err(error @ InjectionError::Report(_)) => Ok(explained(&|| prepared.failure(instance, error))),
            Err(error) => not_found(Err(Stop::Failed(prepared.failure(instance, error)))),
        }
    }
}

pub fn value(instance: &Instance, expression: &Expression) -> Result<Value, Stop> {
    let stored =
        |variable: &Variable| instance.emulator.basic().variable(&variable.name, &variable.subscripts);
    if let Some(value) = expression.variable.as_ref().and_then(stored) {
        return Ok(value);
    }
    let unknown = match expression
        .quantity
        .as_ref()
        .map(|quantity| (quantity, unknown_symbol(instance, quantity.address())))
    {
        Some((quantity, None)) => return Ok(Value::Number(measure(instance, quantity)? as f64)),
        other => other.and_then(|(_, unknown)| unknown),
    };
    expression::value(instance, &expression.text).map_err(|stop| match (unknown, &expression.variable) {
        (Some(unknown), _) if !instance.symbols.is_empty() => unknown.into(),
        (_, Some(variable)) if !has_keyword(&expression.text, &instance.emulator) => {
            Stop::Failed(format!("there is no variable {variable}"))
        }
        _ => stop,
    })
}

/// `SQR x` can be read as a name too, but an error in it is not about one.
fn has_keyword(text: &str, emulator: &Emulator) -> bool {
    let first = text.split([' ', '(']).next().unwrap_or_default();
    basic::keyword_code(&first.to_uppercase(), emulator.language()).is_some()
}

fn unknown_symbol<'a>(
    instance: &Instance,
    numbers: impl IntoIterator<Item = &'a Number>,
) -> Option<anyhow::Error> {
    let is_unknown =
        |number: &&Number| number.symbol.as_ref().is_some_and(|name| instance.symbols.get(name).is_none());
    instance.symbols.value(numbers.into_iter().find(is_unknown)?, i64::MIN..=i64::MAX).err()
}

fn direct_failure(instance: &Instance, check: &DirectCheck) -> Result<Option<String>> {
    match check {
        DirectCheck::TextAt(wanted) => screen_checks::text_failure(instance, wanted),
        DirectCheck::Bytes { address, bytes } => bytes_failure(instance, address, bytes),
        DirectCheck::Compare(quantity, comparison, wanted) => {
            comparison_failure(instance, quantity, *comparison, wanted)
        }
    }
}

fn bytes_failure(instance: &Instance, address: &Number, bytes: &[Number]) -> Result<Option<String>> {
    let (start, wanted) = (instance.symbols.address(address)?, instance.symbols.bytes(bytes)?);
    ensure!(
        usize::from(start) + wanted.len() <= 0x10000,
        "{} bytes from {address} run past 65535",
        wanted.len()
    );
    let found: Vec<u8> = (start..=u16::MAX).take(wanted.len()).map(|at| instance.emulator.peek(at)).collect();
    let Some(first) = found.iter().zip(&wanted).position(|(found, wanted)| found != wanted) else {
        return Ok(None);
    };
    let from = if wanted.len() > MOST_BYTES_SHOWN { first } else { 0 };
    let shown = |bytes: &[u8]| {
        bytes[from..].iter().take(MOST_BYTES_SHOWN).map(u8::to_string).collect::<Vec<_>>().join(", ")
    };
    let place = Number { offset: address.offset + from as i64, ..address.clone() };
    Ok(Some(format!("the bytes at {place} are {}, not {}", shown(&found), shown(&wanted))))
}

fn comparison_failure(
    instance: &Instance,
    quantity: &Quantity,
    comparison: Comparison,
    wanted: &Number,
) -> Result<Option<String>> {
    let (mut found, wanted) =
        (measure(instance, quantity)?, instance.symbols.value(wanted, quantity.range())?);
    let (mut least, mut most) = (0, *quantity.range().end());
    // A negative number makes the comparison a signed one.
    if let Some(bits) = quantity.bits().filter(|_| wanted < 0) {
        (least, most) = (-(1 << (bits - 1)), (1 << (bits - 1)) - 1);
        found = if found > most { found - (1 << bits) } else { found };
    }
    if (comparison, wanted) == (Comparison::AtLeast, least)
        || (comparison, wanted) == (Comparison::AtMost, most)
    {
        bail!("this check cannot fail, as every value is {comparison}{wanted}");
    }
    if comparison.accepts(found.cmp(&wanted)) {
        return Ok(None);
    }
    let subject = match quantity {
        Quantity::Register(register) => format!("{register} is"),
        Quantity::TStates => "the call took".into(),
        Quantity::Peek(address) => format!("address {address} holds"),
        Quantity::Word(address) => format!("the word at {address} is"),
        Quantity::Screen(quantity) => screen_checks::name(*quantity) + " is",
    };
    let shown = |value: i64| match (quantity, quantity.bits()) {
        (Quantity::Screen(quantity), _) => screen_checks::show(*quantity, value),
        (Quantity::TStates, _) => format!("{value} T-states"),
        (Quantity::Register(_) | Quantity::Word(_), Some(bits)) => {
            format!("{value} (${:0digits$X})", value & ((1 << bits) - 1), digits = usize::from(bits / 4))
        }
        _ => value.to_string(),
    };
    Ok(Some(format!("{subject} {}, not {comparison}{}", shown(found), shown(wanted))))
}

fn measure(instance: &Instance, quantity: &Quantity) -> Result<i64> {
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

/// Numbers that BASIC would print alike get all their digits.
fn contrast(found: &Value, wanted: &Value) -> String {
    match (found, wanted) {
        (&Value::Number(found), &Value::Number(wanted)) if rounded(found) == rounded(wanted) => {
            format!("{found}, not {wanted}")
        }
        _ => format!("{found}, not {wanted}"),
    }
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
