//! Parsing the operands of `expect` and `print`.

use super::scanner::Scanner;
use super::step::{Expectation, ReportCode, Subject, Variable};
use super::{check, number, screen_checks, sound_checks};
use basic::Value;
use basic::diagnostic::Diagnostic;
use media::choice::suggestion;

const GOLDENS: &[&str] = &["txt", "png", "scr"];

pub fn expectation(scanner: &mut Scanner) -> Result<Expectation, Diagnostic> {
    if scanner.at_quote() && !starts_expression(scanner.clone()) {
        return Ok(Expectation::Text { text: scanner.string("the text")?, present: true });
    }
    if let Some(check) = sound_checks::output_check(scanner)? {
        return Ok(Expectation::Output(check));
    }
    if scanner.at_step_end() {
        return Err(scanner.expected("text in double quotes, `no`, `screen`, `report` or a condition"));
    }
    // `no`, `screen` and `report` can also be the names of variables, so what follows decides.
    let mut after = scanner.clone();
    let first = after.run_of(char::is_alphabetic).to_lowercase();
    let expectation = match first.as_str() {
        "no" if after.at_quote() => Expectation::Text { text: after.string("the text")?, present: false },
        "screen" if after.at_quote() => {
            Expectation::Screen(after.path_of_kind(GOLDENS)?, screen_checks::region(&mut after)?)
        }
        "report" if !scanner.clone().expression("")?.0.contains(['=', '<', '>']) => {
            Expectation::Report(report_code(&mut after)?)
        }
        _ if !first.is_empty() && after.clone().whole(|rest| rest.string("")).is_ok() => {
            let advice = suggestion(&first, &["no", "screen", "printed"]);
            return Err(after.error(format!("text cannot follow this: {advice}")));
        }
        _ => return check::check(scanner).map(Expectation::Holds),
    };
    *scanner = after;
    Ok(expectation)
}

/// Whether the text in quotes is followed by an operator.
fn starts_expression(mut scanner: Scanner) -> bool {
    scanner.string("").is_ok() && ["=", "<", ">", "+", "(", "\""].into_iter().any(|sign| scanner.accept(sign))
}

/// `VARIABLE = CONSTANT`
pub fn variable_check(scanner: &mut Scanner) -> Result<(Variable, Value), Diagnostic> {
    let variable = variable(scanner)?;
    scanner.require("=")?;
    value(scanner, &variable).map(|value| (variable, value))
}

pub fn report_code(scanner: &mut Scanner) -> Result<ReportCode, Diagnostic> {
    const FORM: &str = "the digit or letter of a report, such as 3 or B";
    let is_exact = scanner.at_quote();
    let code = scanner.name(FORM)?.parse().ok().filter(char::is_ascii_alphanumeric);
    Ok(ReportCode { code: code.ok_or_else(|| scanner.error(format!("expected {FORM}")))?, is_exact })
}

pub fn variable(scanner: &mut Scanner) -> Result<Variable, Diagnostic> {
    match scanner.run_of(char::is_alphabetic).to_uppercase() {
        first if first.is_empty() => Err(scanner.expected("a variable")),
        first => rest_of_variable(scanner, first),
    }
}

fn rest_of_variable(scanner: &mut Scanner, mut name: String) -> Result<Variable, Diagnostic> {
    let rest =
        scanner.run_of(|character| character.is_ascii_alphanumeric() || matches!(character, ' ' | '$' | '_'));
    name.extend(rest.to_uppercase().split(' '));
    let mut subscripts = Vec::new();
    if scanner.accept("(") {
        subscripts.push(scanner.integer("a subscript")?);
        while scanner.accept(",") {
            subscripts.push(scanner.integer("a subscript")?);
        }
        scanner.require(")")?;
    }
    Ok(Variable { name, subscripts })
}

fn value(scanner: &mut Scanner, variable: &Variable) -> Result<Value, Diagnostic> {
    Ok(if variable.name.ends_with('$') {
        Value::Text(scanner.string("the text")?)
    } else {
        let number = scanner.word().parse().ok().filter(|number: &f64| number.is_finite());
        Value::Number(number.ok_or_else(|| scanner.error("expected a number"))?)
    })
}

pub fn subject(scanner: &mut Scanner) -> Result<Subject, Diagnostic> {
    let count = |scanner: &mut Scanner, usual: u16| {
        if scanner.at_step_end() { Ok(usual) } else { scanner.integer("a count") }
    };
    let plain = [
        ("variables", Subject::Variables),
        ("stack", Subject::Stack),
        ("registers", Subject::Registers),
        ("screen", Subject::Screen),
        ("line", Subject::Line),
        ("breakpoints", Subject::Breakpoints),
    ];
    let is_alone = |name: &str| scanner.clone().whole(|rest| rest.require(name)).is_ok();
    if let Some((name, subject)) = plain.into_iter().find(|(name, _)| is_alone(name)) {
        scanner.require(name).map(|()| subject)
    } else if scanner.accept("memory") {
        Ok(Subject::Memory { address: number::address(scanner)?, length: count(scanner, 64)? })
    } else if scanner.accept("disassembly") {
        let address = if scanner.at_step_end() { None } else { Some(number::address(scanner)?) };
        Ok(Subject::Disassembly { address, count: count(scanner, 10)? })
    } else if scanner.at_step_end() {
        Err(scanner.expected(
            "variables, stack, registers, memory, disassembly, screen, line, breakpoints or an expression",
        ))
    } else {
        check::expression(scanner).map(Subject::Expression)
    }
}
