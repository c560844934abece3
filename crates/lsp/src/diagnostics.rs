//! What `zxtower check` finds, as the protocol's diagnostics.

use crate::document::Document;
use basic::diagnostic::{Diagnostic, excerpt};
use runner::check::{Finding, Severity, check_script};
use runner::files::Files;
use serde_json::{Value, json};

/// For each document. No editor shows more to any purpose.
const MOST: usize = 1000;
/// In characters. A message may quote a huge word.
const LONGEST_MESSAGE: usize = 400;

pub fn of(document: &Document, files: &dyn Files) -> Vec<Value> {
    let mut findings = match document.is_script {
        true => check_script(files, &document.path, document.text.as_str()).findings,
        false => document.checked_listing().findings.clone(),
    };
    if findings.len() > MOST {
        findings.sort_by_key(|finding| !finding.is_mistake());
    }
    findings.iter().take(MOST).map(|finding| diagnostic(document, finding)).collect()
}

/// In place of the diagnostics of a document that could not be checked.
pub fn failure(document: &Document, why: &str) -> Value {
    let message = Diagnostic::new(format!("this file was not checked: {why}"), 0..0);
    diagnostic(document, &Finding::new(Severity::Warning, "not-checked", message))
}

fn diagnostic(document: &Document, finding: &Finding) -> Value {
    let severity = match finding.severity {
        Severity::Mistake => 1,
        Severity::Warning => 2,
        Severity::Note => 3,
    };
    json!({
        "range": document.text.range(&finding.span),
        "severity": severity,
        "code": finding.code,
        "source": "zxtower",
        "message": excerpt(&finding.message, LONGEST_MESSAGE),
    })
}
