//! Parsing `expect sound`, `expect silence` and `expect printed`.

use super::scanner::Scanner;
use basic::diagnostic::Diagnostic;

/// A check of what the machine has put out since the previous step that let time pass.
#[derive(Clone, Debug, PartialEq)]
pub enum OutputCheck {
    Silence,
}

/// Called after `expect`. None, with the scanner unmoved, if the words are rather about a variable.
pub(super) fn output_check(_scanner: &mut Scanner) -> Result<Option<OutputCheck>, Diagnostic> {
    Ok(None)
}
