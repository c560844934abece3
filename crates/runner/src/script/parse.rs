//! The script parser: one step a line or between semicolons, with `#` comments.

use super::check::{self, Quantity};
use super::operands::{expectation, report_code, subject, variable};
use super::scanner::Scanner;
use super::step::{Condition, Gesture, Step, Time, Variable};
use super::{debug_steps, number, register, screen_checks, submission};
use basic::diagnostic::Diagnostic;
use media::choice::{Choice, suggestion};
use media::extras::Extras;
use media::model::Model;
use media::tape::Control;
use std::ops::Range;
use std::time::Duration;

pub(super) type Parser = fn(&mut Scanner) -> Result<Step, Diagnostic>;

const RECORDINGS: &[&str] = &["wav", "gif"];
const SAVED: &[&str] =
    &["txt", "png", "scr", "bas", "p", "81", "p81", "tap", "tzx", "wav", "szx", "z80", "zxs"];

const STEPS: &[(&str, Parser)] = &[
    ("machine", machine),
    ("load", load),
    ("tape", tape),
    ("type", |scanner| Ok(Step::Type { text: scanner.string("the text")?, within: within(scanner)? })),
    ("press", press),
    ("poke", poke),
    ("hold", |scanner| Ok(Step::Hold { key: scanner.name("a key")?, time: time(scanner)? })),
    ("key", key),
    ("tap", |scanner| Ok(Step::Gesture(Gesture::Tap(scanner.name("a key")?)))),
    ("paste", |scanner| Ok(Step::Gesture(Gesture::Paste(scanner.string("the text")?)))),
    ("keyboard", |scanner| Ok(Step::Gesture(Gesture::KeyboardMode(choice(scanner, "keyboard")?)))),
    ("edit", |scanner| Ok(Step::Gesture(Gesture::Edit(choice(scanner, "editing key")?)))),
    ("wait", wait),
    ("expect", |scanner| expectation(scanner).map(Step::Expect)),
    ("record", |scanner| Ok(Step::Record(scanner.path_of_kind(RECORDINGS)?))),
    ("save", |scanner| Ok(Step::Save(scanner.path_of_kind(SAVED)?))),
    ("print", |scanner| subject(scanner).map(Step::Print)),
    ("let", |scanner| Ok(Step::Let(scanner.expression("a variable, `=` and its value")?.0.into()))),
    ("gosub", gosub),
    ("go", |scanner| scanner.require("sub").and_then(|()| gosub(scanner))),
    ("seed", |scanner| Ok(Step::Seed(scanner.integer("a seed from 0 to 65535")?))),
    ("symbols", |scanner| Ok(Step::Symbols(scanner.name("a file name")?.into()))),
    ("set", set),
    ("call", call),
    ("submission", |scanner| submission::rules(scanner).map(Step::Submission)),
];

/// The words that can start a step.
pub fn step_names() -> impl Iterator<Item = &'static str> {
    STEPS.iter().chain(debug_steps::STEPS).map(|(name, _)| *name).chain(["case", "include"])
}

/// Each step with its span in the text.
pub fn parse(text: &str) -> Result<Vec<(Step, Range<usize>)>, Diagnostic> {
    let mut scanner = Scanner::new(text);
    let mut steps = Vec::new();
    while let Some(start) = scanner.next_step() {
        let name = scanner.word().to_lowercase();
        let Some((_, parser)) = STEPS.iter().chain(debug_steps::STEPS).find(|(known, _)| *known == name)
        else {
            let names: Vec<&str> = step_names().collect();
            return Err(scanner.error(format!("unknown step `{name}`: {}", suggestion(&name, &names))));
        };
        if let Some(part) = scanner.part_before_else() {
            let (span, step) = (start..part.length(), part.whole(parser)?);
            if !step.can_fail() {
                return Err(
                    scanner.error("`else` is for `expect`, `gosub`, `call` and a `wait` for something")
                );
            }
            steps.extend([(Step::Else(scanner.string("the message")?), span.clone()), (step, span)]);
        } else {
            steps.push((parser(&mut scanner)?, start..scanner.end()));
        }
        if !scanner.at_step_end() {
            return Err(scanner.expected("the end of the step"));
        }
    }
    Ok(steps)
}

/// A name such as `A$` or `D(1,3)`, and nothing else.
pub fn parse_variable(text: &str) -> Option<Variable> {
    let mut scanner = Scanner::new(text);
    variable(&mut scanner).ok().filter(|_| scanner.at_step_end())
}

fn choice<T: Choice>(scanner: &mut Scanner, kind: &str) -> Result<T, Diagnostic> {
    let name = scanner.word();
    T::named(name).map_err(|advice| scanner.error(format!("unknown {kind} `{name}`: {advice}")))
}

fn machine(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let mut usr0 = scanner.accept("--usr0");
    let mut models = if usr0 { Vec::new() } else { vec![model(scanner)?] };
    let (mut ram_kib, mut rom) = (None, None);
    let (mut dialect, mut real_tape) = (None, false);
    let mut extras = Extras::default();
    loop {
        if let Some((_, extra)) = extras.options_mut().into_iter().find(|(option, _)| scanner.accept(option))
        {
            *extra = true;
        } else if scanner.accept("--ram") {
            ram_kib = Some(scanner.integer("a size in KiB")?);
        } else if scanner.accept("--rom") {
            rom = Some(scanner.name("a ROM")?.into());
        } else if scanner.accept("--dialect") {
            dialect = Some(scanner.name("a dialect")?.parse().map_err(|error: String| scanner.error(error))?);
        } else if scanner.accept("--real-tape") {
            real_tape = true;
        } else if scanner.accept("--usr0") {
            usr0 = true;
        } else if scanner.at_step_end() {
            if models.is_empty() {
                models.push(Model::Spectrum128);
            } else if usr0 && !models.iter().any(|model| model.spec().has_ram_banks) {
                return Err(scanner.error("--usr0 is for the spectrum128, plus2a and pentagon"));
            }
            let is_unfit = |option: &&str| {
                models.iter().all(|&model| extras.unfit_for(model).options().contains(option))
            };
            if let Some(option) = extras.options().into_iter().find(is_unfit) {
                return Err(scanner.error(format!("the {} cannot take {option}", models[0])));
            }
            return Ok(Step::Machine { models, ram_kib, rom, dialect, real_tape, usr0, extras });
        } else {
            scanner.accept(",");
            models.push(model(scanner)?);
        }
    }
}

fn model(scanner: &mut Scanner) -> Result<Model, Diagnostic> {
    let name = if scanner.at_quote() {
        scanner.string("a machine")?
    } else {
        scanner.run_of(char::is_alphanumeric).into()
    };
    name.parse().map_err(|_| match name.as_str() {
        "" => scanner.expected("a machine"),
        _ => scanner.error(format!(
            "unknown machine `{name}`: {}",
            suggestion(&name.to_lowercase(), &Model::ALL.map(Model::name))
        )),
    })
}

fn load(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let path = scanner.name("a file name")?.into();
    let mut after = scanner.clone();
    if after.word().eq_ignore_ascii_case("at") && !after.at_step_end() && !after.at_quote() {
        *scanner = after;
        return Ok(Step::LoadCode { path, address: number::address(scanner)? });
    }
    let mut paths = vec![path];
    while !scanner.at_step_end() {
        if scanner.accept("--program") {
            return Ok(Step::Load { paths, program: Some(scanner.name("a program's number or name")?) });
        }
        paths.push(scanner.name("a file name")?.into());
    }
    Ok(Step::Load { paths, program: None })
}

fn tape(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    if scanner.at_quote() {
        return Ok(Step::InsertTape(scanner.string("a file name")?.into()));
    }
    let controls = [("play", Control::Play), ("stop", Control::Stop), ("rewind", Control::Rewind)];
    let control = controls.into_iter().find(|(name, _)| scanner.accept(name));
    Ok(Step::ControlTape(
        control.ok_or_else(|| scanner.expected("play, stop, rewind or a file name in quotes"))?.1,
    ))
}

fn press(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let mut keys = vec![scanner.name("a key")?];
    while !scanner.at_step_end() {
        if scanner.accept("within") {
            return Ok(Step::Press { keys, within: time(scanner)? });
        }
        keys.push(scanner.name("a key")?);
    }
    Ok(Step::Press { keys, within: Time::DEFAULT_TIMEOUT })
}

fn key(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let gesture = if scanner.accept("down") {
        Gesture::Down
    } else if scanner.accept("up") {
        Gesture::Up
    } else {
        return Err(scanner.expected("`down` or `up`"));
    };
    Ok(Step::Gesture(gesture(scanner.name("a key")?)))
}

fn poke(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    Ok(Step::Poke { address: number::address(scanner)?, bytes: number::bytes(scanner)? })
}

fn gosub(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    Ok(Step::GoSub { line: scanner.expression("a line number")?.0.into(), within: within(scanner)? })
}

fn set(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let mut values = Vec::new();
    while values.is_empty() || scanner.accept(",") {
        let register = register::register(scanner)?;
        scanner.require("=")?;
        values.push((register, check::value_for(scanner, &Quantity::Register(register))?));
    }
    Ok(Step::Set(values))
}

fn call(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    let address = number::address(scanner)?;
    Ok(Step::Call { address, within: scanner.accept("within").then(|| time(scanner)).transpose()? })
}

fn wait(scanner: &mut Scanner) -> Result<Step, Diagnostic> {
    if scanner.at_digit() {
        return time(scanner).map(Step::WaitFor);
    }
    let condition = if scanner.at_quote() {
        Condition::Text(scanner.string("the text")?)
    } else {
        match scanner.word().to_lowercase().as_str() {
            "input" => Condition::Input,
            "report" if scanner.at_step_end() || scanner.clone().accept("within") => Condition::Report(None),
            "report" => Condition::Report(Some(report_code(scanner)?)),
            "line" => Condition::Line(scanner.integer("a line number")?),
            // A recording always ends, and may take hours.
            "replay" if !scanner.clone().accept("within") => {
                return Ok(Step::WaitUntil { condition: Condition::Replay, within: Time::Frames(u32::MAX) });
            }
            "replay" => Condition::Replay,
            "until" => Condition::Holds(check::check(scanner)?),
            "still" => Condition::Still(screen_checks::stillness(scanner)?),
            other => {
                let advice = suggestion(other, &["input", "line", "report", "until", "still", "replay"]);
                return Err(
                    scanner.error(format!("`wait` takes text in double quotes, a time or a word: {advice}"))
                );
            }
        }
    };
    Ok(Step::WaitUntil { condition, within: within(scanner)? })
}

pub(super) fn within(scanner: &mut Scanner) -> Result<Time, Diagnostic> {
    if scanner.accept("within") { time(scanner) } else { Ok(Time::DEFAULT_TIMEOUT) }
}

pub(super) fn time(scanner: &mut Scanner) -> Result<Time, Diagnostic> {
    const FORMS: &str = "a time such as `50 frames`, `2s`, `5m` or `1h`";
    if !scanner.at_digit() {
        return Err(scanner.expected(FORMS));
    }
    let amount = scanner.run_of(|character| character.is_ascii_digit() || character == '.');
    let seconds =
        |unit: f64| Duration::try_from_secs_f64(amount.parse::<f64>().ok()? * unit).ok().map(Time::Clock);
    let time = match scanner.word().to_lowercase().as_str() {
        "frame" | "frames" => amount.parse().ok().map(Time::Frames),
        "ms" => seconds(0.001),
        "s" | "sec" | "second" | "seconds" => seconds(1.0),
        "m" | "min" | "minute" | "minutes" => seconds(60.0),
        "h" | "hour" | "hours" => seconds(3600.0),
        _ => None,
    };
    time.ok_or_else(|| scanner.error(format!("expected {FORMS}")))
}
