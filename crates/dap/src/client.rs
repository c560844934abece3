//! [`Client`]: the editor's end of the connection, and the responses and events that it is sent.

use anyhow::Result;
use native::transport;
use runner::{Event, Stop};
use serde_json::{Value, json};
use std::io::Write;

pub struct Client {
    output: Box<dyn Write>,
    sent: u64,
    /// The arguments of `initialize`.
    pub features: Value,
}

impl Client {
    pub fn new(output: Box<dyn Write>) -> Self {
        Self { output, sent: 0, features: Value::Null }
    }

    /// The number that the client gives to the first line of a text.
    pub fn first_line(&self) -> usize {
        usize::from(self.features["linesStartAt1"] != false)
    }

    pub fn first_column(&self) -> usize {
        usize::from(self.features["columnsStartAt1"] != false)
    }

    /// A write error is ignored: a client that has gone has also ended our input.
    fn send(&mut self, mut message: Value) {
        self.sent += 1;
        message["seq"] = self.sent.into();
        drop_nulls(&mut message);
        // This is the one field of the protocol that is required and may be null.
        if message["command"] == "dataBreakpointInfo" && message["success"] == true {
            message["body"]["dataId"] = message["body"]["dataId"].clone();
        }
        let _ = transport::write(&mut self.output, &message);
    }

    pub fn respond(&mut self, request: &Value, outcome: Result<Value>) {
        let command = request["command"].as_str().unwrap_or_default();
        let mut response = json!({
            "type": "response", "request_seq": request["seq"], "command": command, "success": outcome.is_ok(),
        });
        match outcome {
            Ok(body) => response["body"] = body,
            Err(error) => {
                let text = format!("{error:#}");
                // As a variable, so that braces in the text are not taken for the format's.
                let is_shown = command == "launch";
                response["body"] = json!({
                    "error": { "id": 1, "format": "{_text}", "variables": { "_text": text }, "showUser": is_shown },
                });
                response["message"] = text.into();
            }
        }
        self.send(response);
    }

    pub fn event(&mut self, name: &str, body: Value) {
        self.send(json!({ "type": "event", "event": name, "body": body }));
    }

    fn output(&mut self, category: &str, text: &str) {
        self.event("output", json!({ "category": category, "output": format!("{}\n", text.trim_end()) }));
    }

    /// What the program or its steps show.
    pub fn print(&mut self, text: &str) {
        self.output("stdout", text);
    }

    pub fn print_failure(&mut self, text: &str) {
        self.output("stderr", text);
    }

    /// The adapter's own remark.
    pub fn tell(&mut self, text: &str) {
        self.output("console", text);
    }

    pub fn relay(&mut self, event: Event) {
        match event {
            Event::Output(text) | Event::Trace { text, .. } => self.print(&text),
            Event::Notice(notice) => self.tell(&notice.to_string()),
            Event::Frame | Event::Value { .. } | Event::Finished(_) => {}
        }
    }
}

/// The protocol leaves out an optional field that has no value.
fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// The first line of a step's failure, without the screen that follows it.
pub fn headline(stop: Stop) -> anyhow::Error {
    let text = stop.to_string();
    anyhow::anyhow!("{}", text.lines().next().unwrap_or_default().trim_start_matches("error: "))
}
