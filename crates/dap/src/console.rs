//! `evaluate`: expressions for a watch, a hover or a log message, and steps in the debug console.

use crate::adapter::{Adapter, THREAD};
use crate::arguments::Arguments;
use crate::client::headline;
use crate::debuggee::Debuggee;
use anyhow::{Context, Result, anyhow, bail};
use basic::diagnostic::excerpt;
use runner::script::{self, Gesture, Motion, Step, Subject};
use runner::{Event, Held, Script};
use serde_json::{Value, json};
use std::path::PathBuf;

fn steps(text: &str) -> Result<Vec<Step>> {
    let steps = script::parse(text).map_err(|mistake| anyhow!("{}", mistake.message))?;
    Ok(steps.into_iter().map(|(step, _)| step).collect())
}

/// For a step that has the user's text in it, which must not add others.
pub fn one_step(text: &str) -> Result<Step> {
    <[Step; 1]>::try_from(steps(text)?)
        .map(|[step]| step)
        .map_err(|_| anyhow!("this is more than one expression"))
}

pub fn value(held: &mut Held, expression: &str) -> Result<String> {
    let step = one_step(&format!("print {expression}"))?;
    let is_expression = matches!(step, Step::Print(Subject::Expression(_)));
    match held.perform(step).map_err(headline)?.into_iter().next() {
        Some(Event::Value { value, .. }) => Ok(value.to_string()),
        Some(Event::Output(text)) => {
            let shown = text.split_once(" = ").filter(|_| is_expression).map_or(&*text, |(_, value)| value);
            Ok(shown.trim_end().into())
        }
        _ => bail!("this has no value"),
    }
}

/// The message with the value of each `{EXPRESSION}` in its place.
pub fn interpolate(held: &mut Held, mut message: &str) -> String {
    let mut text = String::new();
    while let Some((before, more)) = message.split_once('{')
        && let Some((expression, after)) = more.split_once('}')
    {
        text += before;
        text += &value(held, expression).unwrap_or_else(|error| format!("<{error}>"));
        message = after;
    }
    text + message
}

/// Returns the value that the variable then has.
pub fn assign(held: &mut Held, target: &str, expression: &str) -> Result<String> {
    held.perform(one_step(&format!("let {target} = {expression}"))?).map_err(headline)?;
    value(held, &format!("({target})"))
}

pub fn set_expression(held: &mut Held, arguments: Arguments) -> Result<Value> {
    Ok(json!({ "value": assign(held, arguments.text("expression")?, arguments.text("value")?)? }))
}

pub fn evaluate(adapter: &mut Adapter, arguments: Arguments) -> Result<Value> {
    let text = arguments.text("expression")?.trim();
    adapter.machine()?;
    let held = adapter.held.as_deref_mut().context("no program is running")?;
    if let Some(body) = adapter.variables.evaluate(held.instance(), text) {
        return Ok(body);
    }
    let word = text.split(|sign: char| !sign.is_ascii_alphanumeric()).next().unwrap_or_default();
    let is_step = arguments.optional_text("context")? == Some("repl")
        && script::step_names().any(|name| name.eq_ignore_ascii_case(word));
    let result = match is_step.then(|| steps(text)) {
        Some(Ok(steps)) => run(adapter, text, steps)?,
        // The word may be a variable's name too.
        Some(Err(mistake)) => value(held, text).map_err(|_| mistake)?,
        None => value(held, text)?,
    };
    Ok(json!({ "result": result, "variablesReference": 0 }))
}

/// Whether it can be done wherever the machine is held, without running it on.
fn is_instant(step: &Step) -> bool {
    step.only_looks()
        || matches!(
            step,
            Step::Type { .. }
                | Step::Press { .. }
                | Step::Gesture(_)
                | Step::Let(_)
                | Step::Poke { .. }
                | Step::Set(_)
        )
}

/// Returns what the steps print. Those that take time print later, as output.
fn run(adapter: &mut Adapter, text: &str, steps: Vec<Step>) -> Result<String> {
    if steps.iter().any(|step| matches!(step, Step::Debug(_))) {
        bail!("use the editor's own breakpoints and buttons for that");
    }
    if !steps.iter().all(is_instant) {
        return play(adapter, text).map(|()| String::new());
    }
    if !steps.iter().all(Step::only_looks) {
        if adapter.is_stopped && adapter.client.features["supportsInvalidatedEvent"] == true {
            adapter.after_response.push(("invalidated", json!({ "areas": ["variables"] })));
        }
        adapter.debuggee.as_mut().and_then(Debuggee::program).into_iter().for_each(|program| program.wake());
    }
    let mut printed = String::new();
    for step in steps {
        for event in perform(adapter.machine()?, step)? {
            match event {
                Event::Output(text) => printed += &text,
                event => adapter.client.relay(event),
            }
        }
    }
    Ok(printed.trim_end().into())
}

/// Keys are only queued, and the program takes them as it runs on.
fn perform(held: &mut Held, step: Step) -> Result<Vec<Event>> {
    match step {
        Step::Type { text, .. } => held.perform(Step::Gesture(Gesture::Paste(text))).map_err(headline),
        Step::Press { keys, .. } => {
            let keyboard = held.emulator().keyboard();
            let named = |name: &String| {
                keyboard.keys_named(name).with_context(|| format!("unknown key `{}`", excerpt(name, 40)))
            };
            let presses = keys.iter().map(named).collect::<Result<Vec<_>>>()?;
            presses.into_iter().for_each(|keys| held.emulator().keyboard_mut().press(keys));
            Ok(Vec::new())
        }
        step => held.perform(step).map_err(headline),
    }
}

fn play(adapter: &mut Adapter, text: &str) -> Result<()> {
    let script = Script::parse("console".into(), text.into(), PathBuf::new())?;
    let program = adapter.debuggee.as_mut().and_then(Debuggee::program);
    program
        .context("a test runs only its own steps: here you can look, change values and type")?
        .play(script);
    if adapter.is_stopped {
        adapter.go(Motion::Continue, None)?;
        adapter
            .after_response
            .push(("continued", json!({ "threadId": THREAD, "allThreadsContinued": true })));
    }
    Ok(())
}
