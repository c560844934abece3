//! Renumbering, as a code action and as a command.

use crate::client::Client;
use crate::document::Document;
use crate::protocol::{ErrorCode, Result, parameter};
use basic::diagnostic::Diagnostic;
use basic::renumber::{self, Options};
use serde_json::{Value, json};

pub const COMMAND: &str = "zxtower.renumber";
pub const ACTION_KIND: &str = "source.renumber";
/// How many of the jumps that were not followed are named.
const MOST_NAMED: usize = 10;

pub struct Renumbered {
    /// None if the numbers are right as they are.
    pub edit: Option<Value>,
    /// Says which jumps were not followed.
    pub warning: Option<String>,
}

/// Its arguments are the document's URI, and optionally the first number and the step.
pub fn command(document: &Document, params: &Value, client: &Client) -> Result<Renumbered> {
    let usual = Options::default();
    let start = parameter::<Option<u16>>(params, "/arguments/1")?.unwrap_or(usual.start);
    let step = parameter::<Option<u16>>(params, "/arguments/2")?.unwrap_or(usual.step);
    if !client.applies_edits {
        return Err(ErrorCode::RequestFailed.with("this editor does not take edits: use `zxtower renumber`"));
    }
    renumbered(document, &Options { start, step, ..usual }, client)
}

/// `only` has the kinds of action that are wanted.
pub fn code_actions(document: &Document, only: Option<Vec<String>>, client: &Client) -> Value {
    let is_wanted =
        only.is_none_or(|kinds| kinds.iter().any(|kind| ["", "source", ACTION_KIND].contains(&&**kind)));
    let options = Options::default();
    let Some(Ok(Renumbered { edit: Some(edit), warning })) =
        is_wanted.then(|| renumbered(document, &options, client))
    else {
        return json!([]);
    };
    let mut title = format!("Renumber from {} in steps of {}", options.start, options.step);
    title.extend(warning.map(|warning| format!(" ({warning})")));
    match client.has_code_action_literals {
        true => json!([{ "title": title, "kind": ACTION_KIND, "edit": edit }]),
        false => json!([{ "title": title, "command": COMMAND, "arguments": [document.uri] }]),
    }
}

fn renumbered(document: &Document, options: &Options, client: &Client) -> Result<Renumbered> {
    let refusal = |why: &str| ErrorCode::RequestFailed.with(format!("cannot renumber: {why}"));
    let language = document.language().ok_or_else(|| refusal("this is a script, not a listing"))?;
    let line_of = |place: &Diagnostic| document.text.line_number(place.span.start) + 1;
    let renumbered = renumber::renumber(document.text.as_str(), language, options).map_err(|mistake| {
        refusal(&format!("line {} of the file: {}", line_of(&mistake), mistake.message))
    })?;
    let edits = renumbered.edits.iter().map(|edit| (&edit.span, &*edit.text));
    let mut lines: Vec<_> = renumbered.unfollowed.iter().map(|jump| line_of(jump).to_string()).collect();
    lines.dedup();
    let warning = match &lines[..] {
        [] => None,
        [line] => Some(format!("a jump in line {line} of the file cannot be followed")),
        _ => {
            let more = lines.split_off(lines.len().min(MOST_NAMED)).len();
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            Some(format!("jumps in lines {}{more} of the file cannot be followed", lines.join(", ")))
        }
    };
    let edit = (!renumbered.edits.is_empty()).then(|| document.edit(edits, client.has_versioned_edits));
    Ok(Renumbered { edit, warning })
}
