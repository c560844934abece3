//! BASIC in a step: tokenizing it for the running program, and having the machine work it out.

use crate::Stop;
use crate::instance::Instance;
use crate::script::Number;
use anyhow::{Result, anyhow, ensure};
use basic::diagnostic::excerpt;
use basic::{Formula, FormulaReader, Language, Value};
use emulator::{Emulator, InjectionError};
use std::fmt;

/// Well above the longest line that anyone types, and within what a machine can hold.
const LONGEST: usize = 8192;
/// A failure shows the values of this many parts at most.
const MOST_PARTS: usize = 12;

/// An expression that is ready to be worked out, any number of times.
pub struct Prepared {
    text: String,
    formula: Formula,
}

impl Prepared {
    pub fn new(instance: &Instance, text: &str) -> Result<Self> {
        let (reader, basic) = read(instance, text)?;
        let formula = reader.expression(&basic).map_err(|mistake| anyhow!("{mistake}, in `{text}`"))?;
        Ok(Self { text: text.into(), formula })
    }

    pub fn is_text(&self) -> bool {
        self.formula.is_text
    }

    pub fn value(&self, emulator: &Emulator) -> Result<Value, InjectionError> {
        emulator.evaluate(&self.formula)
    }

    /// The values of its parts, in brackets.
    pub fn parts(&self, instance: &Instance) -> String {
        let part = |text: &String| {
            Some(match Self::new(instance, text).ok()?.value(&instance.emulator) {
                Ok(value) => format!("{text} is {value}"),
                Err(error) => format!("{text}: {}", describe(error, &instance.emulator)),
            })
        };
        let parts: Vec<String> = self.formula.parts.iter().take(MOST_PARTS).filter_map(part).collect();
        if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(", ")) }
    }

    /// Why it has no value.
    pub fn failure(&self, instance: &Instance, error: InjectionError) -> String {
        let parts =
            if matches!(error, InjectionError::Report(_)) { self.parts(instance) } else { String::new() };
        format!("{} cannot be worked out: {}{parts}", self.text, describe(error, &instance.emulator))
    }
}

pub fn value(instance: &Instance, text: &str) -> Result<Value, Stop> {
    let prepared = Prepared::new(instance, text)?;
    prepared.value(&instance.emulator).map_err(|error| Stop::Failed(prepared.failure(instance, error)))
}

/// The `else` text of a step that has failed, with the value of each `{EXPRESSION}` in its place. If it has
/// none, what the step found follows it.
pub fn own_message(instance: &Instance, message: &str, found: &str) -> String {
    let (headline, detail) = found.split_once('\n').unwrap_or((found, ""));
    let (mut text, mut rest, mut has_values) = (String::new(), message, false);
    while let Some((before, (inside, after))) =
        rest.split_once('{').and_then(|(before, more)| Some((before, more.split_once('}')?)))
    {
        let shown = value(instance, inside).ok().map(|value| value.to_string());
        has_values |= shown.is_some();
        text += &format!("{before}{}", shown.unwrap_or_else(|| format!("{{{inside}}}")));
        rest = after;
    }
    let text = excerpt(&(text + rest), usize::MAX);
    if has_values { format!("{text}\n{detail}") } else { format!("{text} ({headline})\n{detail}") }
}

/// `text` is what follows `LET`.
pub fn assignment(instance: &Instance, text: &str) -> Result<Vec<u8>> {
    // What is assigned to is never a symbol.
    let (target, value) = text.split_at(text.find(['=', '(']).unwrap_or(0));
    let (reader, value) = read(instance, value)?;
    reader.statement(&format!("LET {target}{value}")).map_err(|mistake| anyhow!("{mistake}, in `{text}`"))
}

pub fn describe(error: InjectionError, emulator: &Emulator) -> String {
    match error {
        InjectionError::Report(code) if let Some(words) = basic::report_text(code, emulator.language()) => {
            format!("report {code} {words}")
        }
        _ => error.to_string(),
    }
}

/// A reader that knows the program's variables, and the text as a listing would have it.
fn read(instance: &Instance, text: &str) -> Result<(FormulaReader, String)> {
    ensure!(text.len() <= LONGEST, "an expression may have {LONGEST} characters at most");
    let names: Vec<String> =
        instance.emulator.basic().variables().into_iter().map(|known| known.name).collect();
    let basic = as_basic(instance, text, &names)?;
    Ok((FormulaReader::new(instance.emulator.language(), instance.dialect(), names.into_iter()), basic))
}

/// Writes out what a step has and BASIC lacks: `\"` and `\n` in a string, hex, labels and symbols.
fn as_basic(instance: &Instance, text: &str, variables: &[String]) -> Result<String> {
    let (mut basic, mut rest, mut is_in_string) = (String::new(), text, false);
    // ENTER would end the line, so a string that has one becomes a sum in brackets.
    let enter = if instance.emulator.language() == Language::Zx81 { 118 } else { 13 };
    let (mut string_start, mut has_enter) = (0, false);
    while let Some(first) = rest.chars().next() {
        let word_end = rest.find(|character| !Number::is_symbol_character(character)).unwrap_or(rest.len());
        let length = match first {
            '\\' if is_in_string && rest[1..].starts_with(['"', '\\', 'n']) => 2,
            _ if is_in_string || word_end == 0 => first.len_utf8(),
            _ => word_end,
        };
        let token;
        (token, rest) = rest.split_at(length);
        is_in_string ^= token == "\"";
        let number = if is_in_string { None } else { number_for(instance, token, variables)? };
        if !is_in_string && token.eq_ignore_ascii_case("PEEK") {
            check_peek(instance, rest, variables)?;
        }
        match (number, token) {
            (Some(number), _) => basic += &number.to_string(),
            (_, "\\\"") => basic += "\"\"",
            (_, "\\n") => {
                basic += &format!("\"+CHR$ {enter}+\"");
                has_enter = true;
            }
            _ => basic += token,
        }
        // Two quotes in a row are within one string.
        let ends_part = !is_in_string && (token != "\"" || !rest.starts_with('"'));
        if ends_part && std::mem::take(&mut has_enter) {
            basic.insert(string_start, '(');
            basic.push(')');
        }
        if ends_part {
            string_start = basic.len();
        }
    }
    Ok(basic)
}

/// A mistake that is the one to report, whatever else may be wrong with the text.
#[derive(Debug)]
pub struct Ambiguity(String);

impl fmt::Display for Ambiguity {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// Refuses a `PEEK` that would read another address here than it does in the direct check `peek ADDRESS = N`.
/// `operand` is all that follows the keyword.
fn check_peek(instance: &Instance, operand: &str, variables: &[String]) -> Result<()> {
    let operand = operand.trim_start();
    let after = operand.trim_start_matches(Number::is_symbol_character);
    let name = &operand[..operand.len() - after.len()];
    if instance.symbols.get(name).is_none() {
        return Ok(());
    }
    let advice = match after.trim_start().chars().next() {
        _ if variables.contains(&name.to_uppercase()) => {
            format!("{name} is a variable and a symbol, and `PEEK ({name})` takes the variable")
        }
        Some(sign @ ('+' | '-')) => format!("write `PEEK ({name}{sign}...)` or `(PEEK {name}){sign}...`"),
        _ => return Ok(()),
    };
    Err(anyhow!(Ambiguity(format!("`PEEK {name}` is ambiguous here: {advice}"))))
}

/// A variable or a keyword comes before a symbol of the same name.
fn number_for(instance: &Instance, word: &str, variables: &[String]) -> Result<Option<i64>> {
    let upper = word.to_uppercase();
    if let Some(digits) = upper.strip_prefix("0X").or(upper.strip_prefix('$')) {
        return Ok(i64::from_str_radix(digits, 16).ok());
    }
    if let Some(label) = upper.strip_prefix('@') {
        let line = instance.source_map().0.iter().rev().find_map(|listing| listing.labels.get(label));
        return line.map(|&line| Some(line.into())).ok_or_else(|| anyhow!("the listing has no label {word}"));
    }
    let is_basic =
        variables.contains(&upper) || basic::keyword_code(&upper, instance.emulator.language()).is_some();
    Ok(instance.symbols.get(word).filter(|_| !is_basic))
}
