//! The stack as the client sees it: any machine code, the line of BASIC, each `GO SUB` that has not returned, and
//! the step of a test.

use crate::arguments::Arguments;
use crate::client::Client;
use crate::memory;
use crate::sources::Sources;
use anyhow::Result;
use basic::NO_LINE;
use basic::diagnostic::excerpt;
use runner::{Held, Hold};
use serde_json::{Value, json};
use std::collections::HashMap;

const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy)]
enum Frame {
    Code,
    Line { line: u16, statement: u8 },
    Damaged,
    Step,
}

fn frames(held: &Held, has_step: bool) -> Vec<Frame> {
    let basic = held.instance().emulator.basic();
    let line = held.line();
    let mut frames = Vec::from_iter((held.is_in_machine_code() || line.is_none()).then_some(Frame::Code));
    if let Some(line) = line {
        frames.push(Frame::Line { line, statement: 1 });
        match basic.gosubs() {
            Some(calls) => {
                frames.extend(calls.into_iter().map(|(line, statement)| Frame::Line { line, statement }))
            }
            None => frames.push(Frame::Damaged),
        }
    }
    // A failure is the step's own, so that is what the client is to show.
    if has_step {
        frames.insert(if matches!(held.why, Hold::Failure(_)) { 0 } else { frames.len() }, Frame::Step);
    }
    frames
}

/// `step` is as [`Held::step`] gives it.
pub fn trace(
    held: &Held,
    step: Option<(String, String)>,
    arguments: Arguments,
    sources: &mut Sources,
    client: &Client,
) -> Result<Value> {
    let (instance, frames) = (held.instance(), frames(held, step.is_some()));
    let (step_text, step_place) = step.unwrap_or_default();
    let pc = instance.emulator.cpu().pc;
    let levels = Some(arguments.count("levels")?).filter(|&levels| levels > 0).unwrap_or(usize::MAX);
    // A deep recursion repeats a few lines, and each may have to be listed from memory.
    let mut places = HashMap::new();
    let describe = |(index, &frame): (usize, &Frame)| {
        let (name, place) = match frame {
            Frame::Code => (instance.symbols.describe(pc), sources.of_address(pc, instance, client)),
            Frame::Step => (excerpt(&step_text, LONGEST_NAME), sources.of_step(&step_place, client)),
            Frame::Damaged => ("the GO SUB stack is damaged".into(), None),
            Frame::Line { line: NO_LINE.., .. } => ("a direct command".into(), None),
            Frame::Line { line, statement } => {
                let part = if statement > 1 { format!(", statement {statement}") } else { String::new() };
                let place = places.entry(line).or_insert_with(|| sources.of_line(line, instance, client));
                (format!("line {line}{part}"), place.clone())
            }
        };
        let column = place.as_ref().map_or(0, |_| client.first_column());
        let (source, line) = place.unwrap_or((Value::Null, 0));
        json!({
            "id": index + 1, "name": name, "source": source, "line": line, "column": column,
            "instructionPointerReference": (index == 0).then(|| memory::reference(pc.into())),
        })
    };
    let shown = frames.iter().enumerate().skip(arguments.count("startFrame")?).take(levels);
    Ok(json!({ "stackFrames": shown.map(describe).collect::<Value>(), "totalFrames": frames.len() }))
}
