//! The report of `zxtower test`: each test as it ends, and the summary.

use super::find_tests::Batch;
use super::format::{Format, status_of};
use super::suite::Outcome;
use super::{Status, json, print, report_stop};
use anyhow::Result;
use native::files;
use serde_json::{Value, json};

pub struct Report<'a> {
    format: Format,
    /// Those with no test to run too.
    batches: &'a [Batch],
    passed: usize,
    failed: Vec<String>,
    pub worst: Status,
}

impl<'a> Report<'a> {
    pub fn new(format: Format, batches: &'a [Batch]) -> Self {
        Self { format, batches, passed: 0, failed: Vec::new(), worst: Status::Success }
    }

    pub fn add(&mut self, batch: &Batch, outcome: Outcome) -> Result<()> {
        let (name, result) = (batch.test_name(outcome.case.as_deref()), outcome.result.as_ref().copied());
        self.worst = self.worst.max(status_of(result));
        match result {
            Ok(()) => self.passed += 1,
            Err(_) => self.failed.push(name.clone()),
        }
        if self.format.is_json {
            outcome.events.into_iter().for_each(|event| json::send_event(event, json!({ "test": name })));
            let time = json!({ "seconds": outcome.time.as_secs_f64() });
            json::send("test", &[identity(batch, outcome.case.as_deref()), json::verdict(result), time]);
            return Ok(());
        }
        let printed =
            print(&format!("{} {name}\n{}", if result.is_ok() { "PASS" } else { "FAIL" }, outcome.output()));
        result.err().map(report_stop);
        printed
    }

    pub fn summarise(&self) -> Result<()> {
        let (mut skipped, mut overriding) = (Vec::new(), Vec::new());
        for batch in self.batches {
            for (case, reason) in &batch.skipped {
                self.format.send("skipped", &[identity(batch, case.as_deref()), json!({ "reason": reason })]);
                skipped.push(format!("{}: {reason}", batch.test_name(case.as_deref())));
            }
            if !batch.overrides.is_empty() {
                overriding.push(format!("{}: {}", batch.name, batch.overrides.join("; ")));
            }
        }
        let (passed, failed) = (self.passed, self.failed.len());
        let fields = || json!({ "passed": passed, "failed": failed, "skipped": skipped.len(), "overrides": overriding });
        self.format.send_or_print("summary", fields, || self.summary(&skipped, &overriding))
    }

    fn summary(&self, skipped: &[String], overriding: &[String]) -> String {
        let list = |title: &str, rows: &[String]| format!("{title}:\n  {}\n", rows.join("\n  "));
        let (mut lists, mut totals) =
            (String::new(), format!("{} passed, {} failed", self.passed, self.failed.len()));
        for (title, word, rows) in [
            ("Skipped", "skipped", skipped),
            ("The script overrides the command line", "overridden", overriding),
        ] {
            if !rows.is_empty() {
                lists += &list(title, rows);
                totals += &format!(", {} {word}", rows.len());
            }
        }
        if self.passed + self.failed.len() > 1 && !self.failed.is_empty() {
            lists += &list("Failed", &self.failed);
        }
        format!("{lists}{totals}\n")
    }
}

fn identity(batch: &Batch, case: Option<&str>) -> Value {
    let machine = batch.machine.map(|machine| machine.name());
    json!({ "name": batch.test_name(case), "file": files::name(&batch.path), "machine": machine, "case": case })
}
