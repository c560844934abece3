//! Parsing the step `submission`, with which an assignment says what a student's program may do.

use super::scanner::Scanner;
use basic::Language;
use basic::diagnostic::Diagnostic;
use std::ops::RangeInclusive;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It may have only these lines.
    Lines(RangeInclusive<u16>),
    /// It may go to this line of the referee, and to no line that is not named so.
    Calls(u16),
    /// It may not change this variable. The name is in upper case, and that of an array of numbers ends in `(`.
    KeepsVariable(String),
    KeepsMemory(RangeInclusive<u16>),
    /// It may not even read this variable, which is named likewise.
    Avoids(String),
    /// Those of its lines that this file has too are left out.
    Library(PathBuf),
    /// It may not use the keyword of this name.
    Without(&'static str),
}

pub fn rules(scanner: &mut Scanner) -> Result<Vec<Rule>, Diagnostic> {
    let rule: fn(&mut Scanner) -> Result<Rule, Diagnostic> = match scanner.word().to_lowercase().as_str() {
        "lines" => |scanner| range(scanner, "a line number").map(Rule::Lines),
        "calls" => |scanner| scanner.integer("a line number").map(Rule::Calls),
        "keeps" => kept,
        "avoids" => |scanner| variable(scanner, "a variable, or an array such as p()").map(Rule::Avoids),
        "library" => |scanner| scanner.string("a file name").map(|name| Rule::Library(name.into())),
        "without" => keyword,
        _ => {
            return Err(scanner.error("expected `lines`, `calls`, `keeps`, `avoids`, `without` or `library`"));
        }
    };
    let mut rules = vec![rule(scanner)?];
    while scanner.accept(",") {
        rules.push(rule(scanner)?);
    }
    Ok(rules)
}

fn range(scanner: &mut Scanner, what: &str) -> Result<RangeInclusive<u16>, Diagnostic> {
    let first = scanner.integer(what)?;
    let last = if scanner.accept("to") || scanner.accept("-") { scanner.integer(what)? } else { first };
    if first <= last { Ok(first..=last) } else { Err(scanner.error(format!("this is below {first}"))) }
}

fn kept(scanner: &mut Scanner) -> Result<Rule, Diagnostic> {
    if scanner.at_digit() || scanner.clone().accept("$") {
        return range(scanner, "an address from 0 to 65535").map(Rule::KeepsMemory);
    }
    variable(scanner, "a variable, an array such as p(), or addresses").map(Rule::KeepsVariable)
}

fn variable(scanner: &mut Scanner, what: &str) -> Result<String, Diagnostic> {
    let mut name = scanner
        .run_of(|character| character.is_ascii_alphanumeric() || " $".contains(character))
        .to_uppercase();
    name.retain(|character| character != ' ');
    if name.is_empty() {
        return Err(scanner.expected(what));
    }
    if scanner.accept("()") && !name.ends_with('$') {
        name.push('(');
    }
    Ok(name)
}

fn keyword(scanner: &mut Scanner) -> Result<Rule, Diagnostic> {
    let name = scanner.run_of(|character| character != ',').trim().to_uppercase();
    let named = |language| basic::keyword_name(basic::keyword_code(&name, language)?, language);
    let known = [Language::Ts2068, Language::Spectrum128, Language::Zx81].into_iter().find_map(named);
    known
        .map(Rule::Without)
        .ok_or_else(|| scanner.error("expected a keyword as BASIC lists it, such as POKE or GO TO"))
}
