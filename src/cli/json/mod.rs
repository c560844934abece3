//! `--json`: one event a line on standard output. `docs/json.md` describes each.

mod counts;
mod state;

pub use counts::{coverage, profile};
pub use state::state;

use basic::Value as BasicValue;
use runner::{Event, Notice, Stop};
use serde_json::{Value, json};
use std::fmt::Write as _;
use std::io::Write as _;

/// Goes up when an event or a field is removed, or changes its meaning.
const VERSION: u32 = 1;

/// Writes an event with the fields of all the objects. A write error is ignored, as for text.
pub fn send(event: &str, objects: &[Value]) {
    let mut line = format!("{{\"event\":\"{event}\"");
    for (name, value) in objects.iter().filter_map(Value::as_object).flatten() {
        let _ = write!(line, ",\"{name}\":{value}");
    }
    let mut stdout = std::io::stdout().lock();
    let _ = stdout.write_all(as_ascii(&(line + "}\n")).as_bytes()).and_then(|()| stdout.flush());
}

/// So that the reader's locale does not matter, and no character is taken for a line end or acts on a terminal.
fn as_ascii(text: &str) -> String {
    let mut ascii = String::with_capacity(text.len());
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7F) => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}

/// The fields of the first event.
pub fn versions() -> Value {
    json!({ "version": VERSION, "zxtower": env!("CARGO_PKG_VERSION") })
}

/// `context` has any further fields.
pub fn send_event(event: Event, context: Value) {
    let (name, fields) = match event {
        Event::Output(text) => ("output", json!({ "text": text.strip_suffix('\n').unwrap_or(&text) })),
        Event::Trace { line, text } => ("trace", json!({ "line": line, "text": text })),
        Event::Value { name, value } => ("value", json!({ "name": name, "value": typed(value) })),
        Event::Notice(message) => ("notice", notice(message)),
        Event::Frame | Event::Finished(_) => return,
    };
    send(name, &[fields, context]);
}

fn typed(value: BasicValue) -> Value {
    match value {
        BasicValue::Number(number) if (number as i64) as f64 == number => (number as i64).into(),
        BasicValue::Number(number) => basic::rounded(number).into(),
        BasicValue::Text(text) => text.into(),
    }
}

pub fn notice(notice: Notice) -> Value {
    let (level, message) = match notice {
        Notice::Note(message) => ("note", message),
        Notice::Warning(message) => ("warning", message),
        Notice::Error(message) => ("error", message),
    };
    json!({ "level": level, "message": message })
}

/// The fields that say whether something passed, and if not, why.
pub fn verdict(outcome: Result<(), &Stop>) -> Value {
    let (kind, detail) = match outcome {
        Ok(()) | Err(Stop::Break(_)) => {
            return json!({ "ok": true, "kind": null, "message": null, "place": null, "detail": null });
        }
        Err(stop @ Stop::Failed(_)) => ("failed", stop.to_string()),
        Err(stop @ Stop::UnexpectedError(_)) => ("unexpected_error", stop.to_string()),
        Err(stop @ Stop::BadInput(_)) => ("bad_input", stop.to_string()),
        Err(stop @ Stop::Abandoned) => ("interrupted", stop.to_string()),
    };
    let mut lines = detail.lines();
    let headline = lines.next().unwrap_or_default();
    let (message, place) =
        (headline.strip_prefix("error: ").unwrap_or(headline), lines.next().and_then(place));
    json!({ "ok": false, "kind": kind, "message": message, "place": place, "detail": detail })
}

/// From the second line of a rendered diagnostic, whether that is about a script or a listing.
fn place(line: &str) -> Option<Value> {
    let (rest, column) = line.trim_start().strip_prefix("--> ")?.rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    Some(json!({ "file": file, "line": line.parse::<u64>().ok()?, "column": column.parse::<u64>().ok()? }))
}
