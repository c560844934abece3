//! What may follow a case's name: `for n = 1 to 10 step 3, 99 for w = "A", "B"`.

use super::row::is_name_character;
use crate::script::{Scanner, quote};
use basic::diagnostic::Diagnostic;

const MOST_VARIABLES: usize = 32;
const MOST_DECIMALS: u32 = 9;
/// Numbers are held as whole multiples of the last decimal place, so that ten steps of 0.1 come to 1.
const ONE: i128 = 10_i128.pow(MOST_DECIMALS);

pub struct Variable {
    pub name: String,
    /// Each with the number of values up to its end.
    items: Vec<(Item, usize)>,
}

enum Item {
    One(String),
    Range { first: i128, step: i128 },
}

impl Variable {
    pub fn count(&self) -> usize {
        self.items.last().map_or(0, |(_, end)| *end)
    }

    pub fn value(&self, index: usize) -> String {
        let item = self.items.partition_point(|(_, end)| *end <= index);
        let before = item.checked_sub(1).map_or(0, |earlier| self.items[earlier].1);
        match &self.items[item].0 {
            Item::One(text) => text.clone(),
            Item::Range { first, step } => decimal(first + step * (index - before) as i128),
        }
    }
}

pub fn parse(scanner: &mut Scanner) -> Result<Vec<Variable>, Diagnostic> {
    let mut variables: Vec<Variable> = Vec::new();
    let mut has_more = scanner.accept("for");
    while has_more {
        let name = scanner.run_of(is_name_character);
        if name.is_empty() {
            return Err(scanner.expected("a name, as in `for n = 1 to 10`"));
        } else if variables.iter().any(|other| other.name == name) {
            return Err(scanner.error(format!("this case already has a value called `{name}`")));
        } else if variables.len() == MOST_VARIABLES {
            return Err(scanner.error(format!("`for` takes at most {MOST_VARIABLES} names")));
        }
        scanner.require("=")?;
        let mut variable = Variable { name: name.into(), items: Vec::new() };
        has_more = loop {
            let (item, count) = item(scanner)?;
            variable.items.push((item, variable.count().saturating_add(count)));
            let has_comma = scanner.accept(",");
            let mut ahead = scanner.clone();
            let is_at_name = !ahead.run_of(is_name_character).is_empty() && ahead.accept("=");
            if has_comma && is_at_name || scanner.accept("for") {
                break true;
            } else if !has_comma {
                break false;
            }
        };
        variables.push(variable);
    }
    Ok(variables)
}

/// A value or a range, with the number of values in it.
fn item(scanner: &mut Scanner) -> Result<(Item, usize), Diagnostic> {
    let mut ahead = scanner.clone();
    let text = match ahead.character() {
        Some(character) => format!("'{character}'"),
        None if ahead.at_quote() => quote(&ahead.string("a value")?),
        None => bare_value(&mut ahead).into(),
    };
    if text.is_empty() {
        return Err(scanner.expected("a value"));
    } else if !ahead.accept("to") {
        *scanner = ahead;
        return Ok((Item::One(text), 1));
    }
    let first = number(scanner)?;
    scanner.require("to")?;
    let last = number(scanner)?;
    let step = if scanner.accept("step") { number(scanner)? } else { ONE };
    if step == 0 {
        return Err(scanner.error("a step of 0 never ends"));
    } else if (last - first).signum() == -step.signum() {
        let way = if step > 0 { "down takes a negative" } else { "up takes a positive" };
        return Err(scanner.error(format!("this range has no values: counting {way} `step`")));
    }
    Ok((Item::Range { first, step }, usize::try_from((last - first) / step + 1).unwrap_or(usize::MAX)))
}

fn bare_value<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    scanner.run_of(|character| !character.is_whitespace() && !matches!(character, ',' | '"'))
}

fn number(scanner: &mut Scanner) -> Result<i128, Diagnostic> {
    let what = format!("a number, with at most {MOST_DECIMALS} decimals");
    let sign = if scanner.accept("-") { -1 } else { 1 };
    let mut ahead = scanner.clone();
    let Some((whole, fraction)) = bare_value(&mut ahead).split_once('.') else {
        return Ok(sign * ONE * i128::from(scanner.integer::<u64>(&what)?));
    };
    let digits = format!("{whole}{fraction}").parse::<u64>().ok();
    let scale = u32::try_from(fraction.len()).ok().and_then(|decimals| MOST_DECIMALS.checked_sub(decimals));
    let (digits, scale) = digits.zip(scale).ok_or_else(|| scanner.expected(&what))?;
    *scanner = ahead;
    Ok(sign * i128::from(digits) * 10_i128.pow(scale))
}

fn decimal(number: i128) -> String {
    let (sign, whole, fraction) = (if number < 0 { "-" } else { "" }, number.abs() / ONE, number.abs() % ONE);
    let text = format!("{sign}{whole}.{fraction:0width$}", width = MOST_DECIMALS as usize);
    text.trim_end_matches('0').trim_end_matches('.').into()
}
