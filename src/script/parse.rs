//! Reading a script: one step a line or between semicolons, with `#` comments.

use super::step::{Breakpoint, Condition, Expectation, Gesture, Motion, Step, Subject, Time, Variable};
use super::words::Words;
use crate::basic::Value;
use crate::diagnostic::Diagnostic;
use crate::model::Model;
use crate::tape::Control;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

type Parser = fn(&mut Words) -> Result<Step, Diagnostic>;

const GOLDENS: &[&str] = &["txt", "png", "scr"];
const RECORDINGS: &[&str] = &["wav", "gif"];
const SAVED: &[&str] =
    &["txt", "png", "scr", "bas", "p", "81", "p81", "tap", "tzx", "wav", "szx", "z80", "zxs"];

const STEPS: &[(&str, Parser)] = &[
    ("machine", machine),
    ("load", load),
    ("tape", tape),
    ("type", |words| Ok(Step::Type { text: words.string("the text")?, within: within(words)? })),
    ("press", press),
    ("poke", poke),
    ("hold", |words| Ok(Step::Hold { key: words.name("a key")?, time: time(words)? })),
    ("key", key),
    ("tap", |words| Ok(Step::Gesture(Gesture::Tap(words.name("a key")?)))),
    ("paste", |words| Ok(Step::Gesture(Gesture::Paste(words.string("the text")?)))),
    ("wait", wait),
    ("expect", |words| expectation(words).map(Step::Expect)),
    ("record", |words| Ok(Step::Record(path_of_kind(words, RECORDINGS)?))),
    ("save", |words| Ok(Step::Save(path_of_kind(words, SAVED)?))),
    ("print", |words| subject(words).map(Step::Print)),
    ("break", |words| breakpoint(words).map(Step::Break)),
    ("watch", |words| Ok(Step::Break(Breakpoint::Change(variable(words)?)))),
    ("unbreak", |words| Ok(Step::Unbreak(if words.at_step_end() { None } else { Some(breakpoint(words)?) }))),
    ("continue", |words| Ok(Step::Go { motion: Motion::Continue, within: within(words)? })),
    ("step", step),
];

/// Each step with its place in the text.
pub fn parse(text: &str) -> Result<Vec<(Step, Range<usize>)>, Diagnostic> {
    let mut words = Words::new(text);
    let mut steps = Vec::new();
    while let Some(start) = words.next_step() {
        let name = words.word().to_lowercase();
        let Some((_, parser)) = STEPS.iter().find(|(known, _)| *known == name) else {
            let names: Vec<&str> = STEPS.iter().map(|(name, _)| *name).collect();
            return Err(words.error(format!("unknown step `{name}`: {}", suggestion(&name, &names))));
        };
        steps.push((parser(&mut words)?, start..words.end()));
        if !words.at_step_end() {
            return Err(words.expected("the end of the step"));
        }
    }
    Ok(steps)
}

/// A name such as `A$` or `D(1,3)`, and nothing else.
pub fn parse_variable(text: &str) -> Option<Variable> {
    let mut words = Words::new(text);
    variable(&mut words).ok().filter(|_| words.at_step_end())
}

fn suggestion(word: &str, known: &[&str]) -> String {
    let distances =
        known.iter().filter(|_| word.len() < 32).map(|name| (strsim::osa_distance(word, name), name));
    match distances.min().filter(|&(distance, _)| distance <= 2) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", known.join(", ")),
    }
}

fn machine(words: &mut Words) -> Result<Step, Diagnostic> {
    let (mut models, mut ram_kib, mut rom) = (vec![model(words)?], None, None);
    let (mut dialect, mut real_tape) = (None, false);
    loop {
        if words.accept("--ram") {
            ram_kib = Some(words.integer("a size in KiB")?);
        } else if words.accept("--rom") {
            rom = Some(words.name("a ROM")?.into());
        } else if words.accept("--dialect") {
            dialect = Some(words.name("a dialect")?.parse().map_err(|error: String| words.error(error))?);
        } else if words.accept("--real-tape") {
            real_tape = true;
        } else if words.at_step_end() {
            return Ok(Step::Machine { models, ram_kib, rom, dialect, real_tape });
        } else {
            words.accept(",");
            models.push(model(words)?);
        }
    }
}

fn model(words: &mut Words) -> Result<Model, Diagnostic> {
    let name = if words.at_quote() {
        words.string("a machine")?
    } else {
        words.run_of(char::is_alphanumeric).into()
    };
    name.parse().map_err(|_| match name.as_str() {
        "" => words.expected("a machine"),
        _ => words.error(format!(
            "unknown machine `{name}`: {}",
            suggestion(&name.to_lowercase(), &Model::ALL.map(Model::name))
        )),
    })
}

fn load(words: &mut Words) -> Result<Step, Diagnostic> {
    let mut paths = vec![words.name("a file name")?.into()];
    while !words.at_step_end() {
        if words.accept("--program") {
            return Ok(Step::Load { paths, program: Some(words.name("a program's number or name")?) });
        }
        paths.push(words.name("a file name")?.into());
    }
    Ok(Step::Load { paths, program: None })
}

fn tape(words: &mut Words) -> Result<Step, Diagnostic> {
    if words.at_quote() {
        return Ok(Step::InsertTape(words.string("a file name")?.into()));
    }
    let controls = [("play", Control::Play), ("stop", Control::Stop), ("rewind", Control::Rewind)];
    let control = controls.into_iter().find(|(name, _)| words.accept(name));
    Ok(Step::ControlTape(
        control.ok_or_else(|| words.expected("play, stop, rewind or a file name in quotes"))?.1,
    ))
}

fn press(words: &mut Words) -> Result<Step, Diagnostic> {
    let mut keys = vec![words.name("a key")?];
    while !words.at_step_end() {
        if words.accept("within") {
            return Ok(Step::Press { keys, within: time(words)? });
        }
        keys.push(words.name("a key")?);
    }
    Ok(Step::Press { keys, within: Time::PATIENCE })
}

fn key(words: &mut Words) -> Result<Step, Diagnostic> {
    let gesture = if words.accept("down") {
        Gesture::Down
    } else if words.accept("up") {
        Gesture::Up
    } else {
        return Err(words.expected("`down` or `up`"));
    };
    Ok(Step::Gesture(gesture(words.name("a key")?)))
}

fn poke(words: &mut Words) -> Result<Step, Diagnostic> {
    let address = words.integer("an address from 0 to 65535")?;
    let mut bytes = Vec::new();
    while bytes.is_empty() || !words.at_step_end() {
        words.accept(",");
        bytes.push(words.integer("a byte from 0 to 255")?);
    }
    Ok(Step::Poke { address, bytes })
}

fn wait(words: &mut Words) -> Result<Step, Diagnostic> {
    if words.at_digit() {
        return time(words).map(Step::WaitFor);
    }
    let condition = if words.at_quote() {
        Condition::Text(words.string("the text")?)
    } else {
        match words.word().to_lowercase().as_str() {
            "input" => Condition::Input,
            "report" => Condition::Report,
            "line" => Condition::Line(words.integer("a line number")?),
            other => {
                let advice = suggestion(other, &["input", "line", "report"]);
                return Err(
                    words.error(format!("`wait` takes text in double quotes, a time or a word: {advice}"))
                );
            }
        }
    };
    Ok(Step::WaitUntil { condition, within: within(words)? })
}

fn within(words: &mut Words) -> Result<Time, Diagnostic> {
    if words.accept("within") { time(words) } else { Ok(Time::PATIENCE) }
}

fn time(words: &mut Words) -> Result<Time, Diagnostic> {
    const FORMS: &str = "a time such as `50 frames`, `2s`, `5m` or `1h`";
    if !words.at_digit() {
        return Err(words.expected(FORMS));
    }
    let amount = words.run_of(|character| character.is_ascii_digit() || character == '.');
    let seconds =
        |unit: f64| Duration::try_from_secs_f64(amount.parse::<f64>().ok()? * unit).ok().map(Time::Clock);
    let time = match words.word().to_lowercase().as_str() {
        "frame" | "frames" => amount.parse().ok().map(Time::Frames),
        "ms" => seconds(0.001),
        "s" | "sec" | "second" | "seconds" => seconds(1.0),
        "m" | "min" | "minute" | "minutes" => seconds(60.0),
        "h" | "hour" | "hours" => seconds(3600.0),
        _ => None,
    };
    time.ok_or_else(|| words.error(format!("expected {FORMS}")))
}

fn expectation(words: &mut Words) -> Result<Expectation, Diagnostic> {
    if words.at_quote() {
        return Ok(Expectation::Text { text: words.string("the text")?, present: true });
    }
    // `no`, `screen` and `peek` can also be the names of variables, so what follows decides.
    let first = words.run_of(char::is_alphabetic).to_uppercase();
    match first.as_str() {
        "NO" if words.at_quote() => Ok(Expectation::Text { text: words.string("the text")?, present: false }),
        "SCREEN" if words.at_quote() => Ok(Expectation::Screen(path_of_kind(words, GOLDENS)?)),
        "PEEK" => {
            let address = words.integer("an address from 0 to 65535")?;
            words.require("=")?;
            Ok(Expectation::Peek { address, value: words.integer("a byte from 0 to 255")? })
        }
        "" => Err(words.expected("text in double quotes, `no`, `screen`, `peek` or a variable")),
        _ if words.at_quote() => Err(words.error(format!(
            "text cannot follow this: {}",
            suggestion(&first.to_lowercase(), &["no", "screen"])
        ))),
        _ => {
            let variable = rest_of_variable(words, first)?;
            words.require("=")?;
            let value = value(words, &variable)?;
            Ok(Expectation::Variable(variable, value))
        }
    }
}

fn variable(words: &mut Words) -> Result<Variable, Diagnostic> {
    match words.run_of(char::is_alphabetic).to_uppercase() {
        first if first.is_empty() => Err(words.expected("a variable")),
        first => rest_of_variable(words, first),
    }
}

fn rest_of_variable(words: &mut Words, mut name: String) -> Result<Variable, Diagnostic> {
    let rest = words.run_of(|character| character.is_ascii_alphanumeric() || matches!(character, ' ' | '$'));
    name.extend(rest.to_uppercase().split(' '));
    let mut subscripts = Vec::new();
    if words.accept("(") {
        subscripts.push(words.integer("a subscript")?);
        while words.accept(",") {
            subscripts.push(words.integer("a subscript")?);
        }
        words.require(")")?;
    }
    Ok(Variable { name, subscripts })
}

fn value(words: &mut Words, variable: &Variable) -> Result<Value, Diagnostic> {
    Ok(if variable.name.ends_with('$') {
        Value::Text(words.string("the text")?)
    } else {
        let number = words.word().parse().ok().filter(|number: &f64| number.is_finite());
        Value::Number(number.ok_or_else(|| words.error("expected a number"))?)
    })
}

fn path_of_kind(words: &mut Words, extensions: &[&str]) -> Result<PathBuf, Diagnostic> {
    let path = PathBuf::from(words.name("a file name")?);
    if extensions.iter().any(|known| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(known)))
    {
        Ok(path)
    } else {
        Err(words.error(format!("the name must end in one of .{}", extensions.join(" ."))))
    }
}

fn subject(words: &mut Words) -> Result<Subject, Diagnostic> {
    const ADDRESS: &str = "an address from 0 to 65535";
    let count = |words: &mut Words, usual: u16| {
        if words.at_step_end() { Ok(usual) } else { words.integer("a count") }
    };
    let plain = [
        ("variables", Subject::Variables),
        ("stack", Subject::Stack),
        ("registers", Subject::Registers),
        ("screen", Subject::Screen),
        ("line", Subject::Line),
        ("breakpoints", Subject::Breakpoints),
    ];
    if let Some((_, subject)) = plain.into_iter().find(|(name, _)| words.accept(name)) {
        Ok(subject)
    } else if words.accept("memory") {
        Ok(Subject::Memory { address: words.integer(ADDRESS)?, length: count(words, 64)? })
    } else if words.accept("disassembly") {
        let address = if words.at_step_end() { None } else { Some(words.integer(ADDRESS)?) };
        Ok(Subject::Disassembly { address, count: count(words, 10)? })
    } else if words.at_step_end() {
        Err(words.expected(
            "variables, stack, registers, memory, disassembly, screen, line, breakpoints or a variable",
        ))
    } else {
        variable(words).map(Subject::Variable)
    }
}

fn breakpoint(words: &mut Words) -> Result<Breakpoint, Diagnostic> {
    if words.accept("address") {
        Ok(Breakpoint::Address(words.integer("an address from 0 to 65535")?))
    } else if words.accept("line") || words.at_digit() {
        Ok(Breakpoint::Line(words.integer("a line number")?))
    } else if words.accept("change") {
        variable(words).map(Breakpoint::Change)
    } else {
        Err(words.expected("`line N`, `address A` or `change VARIABLE`"))
    }
}

fn step(words: &mut Words) -> Result<Step, Diagnostic> {
    let by_instruction = !words.accept("line") && words.accept("instruction");
    let count = if words.at_digit() { words.integer("a count")? } else { 1 };
    let motion = if by_instruction { Motion::Instructions(count) } else { Motion::Lines(count) };
    Ok(Step::Go { motion, within: within(words)? })
}
