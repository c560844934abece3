//! Reading a script: one step a line or between semicolons, with `#` comments.

use super::step::{Condition, Expectation, Step, Time};
use super::words::Words;
use crate::diagnostic::Diagnostic;
use crate::emulator::Value;
use crate::host::files;
use crate::host::sources::Mistake;
use crate::model::Model;
use crate::tape::Control;
use anyhow::{Result, ensure};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

type Parser = fn(&mut Words) -> Result<Step, Diagnostic>;

const STEPS: &[(&str, Parser)] = &[
    ("machine", machine),
    ("load", load),
    ("tape", tape),
    ("type", |words| Ok(Step::Type { text: words.string("the text")?, within: within(words)? })),
    ("press", press),
    ("poke", poke),
    ("hold", |words| Ok(Step::Hold { key: words.name("a key")?, time: time(words)? })),
    ("wait", wait),
    ("expect", |words| expectation(words).map(Step::Expect)),
    ("record", |words| Ok(Step::Record(path_of_kind(words, super::record::EXTENSIONS)?))),
    ("save", |words| Ok(Step::Save(path_of_kind(words, super::save::EXTENSIONS)?))),
];

pub struct Script {
    /// What messages call it.
    pub name: String,
    pub text: String,
    /// Its paths start here.
    pub folder: PathBuf,
    pub(super) steps: Vec<(Step, Range<usize>)>,
}

impl Script {
    pub fn open(path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("")).into();
        let script = Self::parse(files::name(path), files::read_text(path)?, folder)?;
        ensure!(!script.steps.is_empty(), "{}: the script is empty: it has no steps", script.name);
        Ok(script)
    }

    pub fn parse(name: String, text: String, folder: PathBuf) -> Result<Self, Mistake> {
        let steps = steps(&text).map_err(|diagnostic| Mistake::new(&diagnostic, &name, &text))?;
        Ok(Self { name, text, folder, steps })
    }
}

fn steps(text: &str) -> Result<Vec<(Step, Range<usize>)>, Diagnostic> {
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

fn suggestion(word: &str, known: &[&str]) -> String {
    let distances =
        known.iter().filter(|_| word.len() < 32).map(|name| (strsim::osa_distance(word, name), name));
    match distances.min().filter(|&(distance, _)| distance <= 2) {
        Some((_, name)) => format!("did you mean `{name}`?"),
        None => format!("choose from {}", known.join(", ")),
    }
}

fn machine(words: &mut Words) -> Result<Step, Diagnostic> {
    let model = words.name("a machine")?.parse::<Model>().map_err(|error| words.error(error.to_string()))?;
    let (mut ram_kib, mut rom) = (None, None);
    loop {
        if words.accept("--ram") {
            ram_kib = Some(words.integer("a size in KiB")?);
        } else if words.accept("--rom") {
            rom = Some(words.name("a ROM")?.into());
        } else {
            return Ok(Step::Machine { model, ram_kib, rom });
        }
    }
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
        "SCREEN" if words.at_quote() => {
            Ok(Expectation::Screen(path_of_kind(words, super::golden::EXTENSIONS)?))
        }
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
        _ => variable(words, first),
    }
}

fn variable(words: &mut Words, mut name: String) -> Result<Expectation, Diagnostic> {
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
    words.require("=")?;
    let value = if name.ends_with('$') {
        Value::Text(words.string("the text")?)
    } else {
        let number = words.word().parse().ok().filter(|number: &f64| number.is_finite());
        Value::Number(number.ok_or_else(|| words.error("expected a number"))?)
    };
    Ok(Expectation::Variable { name, subscripts, value })
}

fn path_of_kind(words: &mut Words, extensions: &[&str]) -> Result<PathBuf, Diagnostic> {
    let path = PathBuf::from(words.name("a file name")?);
    if extensions.contains(&files::extension(&path).as_str()) {
        Ok(path)
    } else {
        Err(words.error(format!("the name must end in one of .{}", extensions.join(" ."))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Vec<Step> {
        steps(text).unwrap().into_iter().map(|(step, _)| step).collect()
    }

    #[test]
    fn case_spacing_and_line_ends_change_nothing() {
        assert_eq!(
            parsed("# a; b\r\n\r\n\tWAIT\t\"a;#\"  Within 2 H # why\r\nExpect  d( 1 ,3 )=3 \r"),
            parsed("wait \"a;#\" within 2h; expect D(1,3) = 3"),
        );
    }

    #[test]
    fn strings_keep_the_escapes_of_listings() {
        let text = "\"\\@@\n".into();
        assert_eq!(parsed(r#"type "\"\@@\n""#), [Step::Type { text, within: Time::PATIENCE }]);
    }

    #[test]
    fn a_variable_may_be_called_no() {
        let expectation =
            Expectation::Variable { name: "NO".into(), subscripts: vec![], value: Value::Number(1.0) };
        assert_eq!(parsed("expect no = 1"), [Step::Expect(expectation)]);
    }

    #[test]
    fn mistakes_have_a_place_and_a_cause() {
        for (text, place, cause) in [
            ("wait 1s; wiat 2s", "wiat", "did you mean `wait`?"),
            ("wait 2 fortnights", "fortnights", "expected a time"),
            ("type \"abc\nwait 1s", "\"abc", "never closed"),
            ("expect peek 70000 = 1", "70000", "an address"),
            ("expect screen \"a.doc\"", "\"a.doc\"", ".png"),
            ("wait input now", "now", "the end of the step"),
        ] {
            let mistake = steps(text).unwrap_err();
            assert_eq!(&text[mistake.span], place);
            assert!(mistake.message.contains(cause), "{}", mistake.message);
        }
    }
}
