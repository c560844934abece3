//! The outcomes of tests as JUnit XML.

use super::suite::Outcome;
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use runner::Stop;

pub struct Junit(TestSuite);

impl Junit {
    pub fn new() -> Self {
        Self(TestSuite::new("zxtower"))
    }

    pub fn add(&mut self, name: &str, outcome: &Outcome) {
        let status = match &outcome.result {
            Ok(()) => TestCaseStatus::success(),
            Err(stop) => {
                let kind = if matches!(stop, Stop::BadInput(_)) {
                    NonSuccessKind::Error
                } else {
                    NonSuccessKind::Failure
                };
                let (mut status, text) = (TestCaseStatus::non_success(kind), as_xml_text(&stop.to_string()));
                let headline = text.lines().next().unwrap_or_default();
                status
                    .set_message(headline.strip_prefix("error: ").unwrap_or(headline))
                    .set_description(&text);
                status
            }
        };
        let mut test = TestCase::new(as_xml_text(name), status);
        test.set_classname("zxtower").set_time(outcome.time);
        let output = outcome.output();
        if !output.is_empty() {
            test.set_system_out(as_xml_text(&output));
        }
        self.0.add_test_case(test);
    }

    pub fn add_skipped(&mut self, name: &str, reason: &str) {
        let mut status = TestCaseStatus::skipped();
        status.set_message(reason);
        let mut test = TestCase::new(as_xml_text(name), status);
        test.set_classname("zxtower");
        self.0.add_test_case(test);
    }

    pub fn into_xml(self) -> Result<String> {
        let mut report = Report::new("zxtower");
        report.add_test_suite(self.0);
        Ok(report.to_string()?)
    }
}

/// XML 1.0 allows neither of these, and the writer removes only the control characters.
fn as_xml_text(text: &str) -> String {
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
