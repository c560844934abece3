//! [`Format`]: whether `test`, `run --do` and `debug` write text for a person or JSON for a program.

use super::{Status, json, print, report_stop};
use anyhow::Result;
use clap::Args;
use native::driver::{Headless, Observer};
use runner::coverage::Counts;
use runner::{Event, Host, Notice, Stop};
use serde_json::{Value, json};
use std::sync::Arc;

#[derive(Args, Clone, Copy)]
pub struct Format {
    /// Write one JSON event a line to standard output, and no text
    #[arg(long = "json")]
    pub is_json: bool,
}

impl Format {
    /// Sends an event that has no counterpart in text.
    pub fn send(self, event: &str, objects: &[Value]) {
        if self.is_json {
            json::send(event, objects);
        }
    }

    pub fn start(self) {
        self.send("start", &[json::versions()]);
    }

    /// Reports any error with which a command has ended, and then its end.
    pub fn end(self, outcome: Result<Status>) -> Result<Status> {
        let status = outcome.unwrap_or_else(|error| self.stop(&error.into()));
        self.send("end", &[json!({ "status": status as u8 })]);
        Ok(status)
    }

    /// Reports why something stopped, and returns the exit status for that.
    pub fn stop(self, stop: &Stop) -> Status {
        if !self.is_json {
            return report_stop(stop);
        }
        json::send("error", &[json::verdict(Err(stop))]);
        status_of(Err(stop))
    }

    pub fn tell(mut self, notice: Notice) {
        self.event(Event::Notice(notice));
    }

    /// For opening files with no runner.
    pub fn host(self) -> Host {
        Host::new(Arc::new(native::FileSystem), move |notice| self.tell(notice))
    }

    pub fn profile(self, counts: &Counts) -> Result<()> {
        self.send_or_print("profile", || json::profile(counts), || counts.profile())
    }

    pub fn coverage(self, counts: &Counts) -> Result<()> {
        self.send_or_print("coverage", || json::coverage(counts), || counts.summary())
    }

    pub fn send_or_print(
        self,
        event: &str,
        fields: impl FnOnce() -> Value,
        text: impl FnOnce() -> String,
    ) -> Result<()> {
        if !self.is_json {
            return print(&text());
        }
        json::send(event, &[fields()]);
        Ok(())
    }
}

impl Observer for Format {
    fn event(&mut self, event: Event) {
        if self.is_json { json::send_event(event, Value::Null) } else { Headless.event(event) }
    }
}

pub fn status_of(outcome: Result<(), &Stop>) -> Status {
    match outcome {
        Ok(()) | Err(Stop::Abandoned | Stop::Break(_)) => Status::Success,
        Err(Stop::Failed(_) | Stop::UnexpectedError(_)) => Status::Failed,
        Err(Stop::BadInput(_)) => Status::BadInput,
    }
}
