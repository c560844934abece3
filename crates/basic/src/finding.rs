//! [`Finding`]: a mistake, a warning or a note about a place in a file.

use std::ops::Range;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The file cannot be built or run.
    Mistake,
    /// It can, but probably does not do what was meant.
    Warning,
    /// The text can be read in two ways, and this says which was taken.
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Bytes of the text.
    pub span: Range<usize>,
    pub severity: Severity,
    /// Such as `missing-line`. `docs/checking.md` lists them.
    pub code: &'static str,
    pub message: String,
}

impl Finding {
    pub fn new(severity: Severity, code: &'static str, diagnostic: Diagnostic) -> Self {
        Self { span: diagnostic.span, severity, code, message: diagnostic.message }
    }

    /// A mistake that has no code of its own.
    pub fn syntax(diagnostic: Diagnostic) -> Self {
        Self::new(Severity::Mistake, "syntax", diagnostic)
    }

    pub fn warning(code: &'static str, message: impl Into<String>, span: Range<usize>) -> Self {
        Self { span, severity: Severity::Warning, code, message: message.into() }
    }

    pub fn is_mistake(&self) -> bool {
        self.severity == Severity::Mistake
    }

    pub fn diagnostic(&self) -> Diagnostic {
        Diagnostic::new(&self.message, self.span.clone())
    }

    /// As [`Diagnostic::render`]. A warning shows the code by which it can be silenced.
    pub fn render(&self, file_name: &str, source: &str) -> String {
        match self.severity {
            Severity::Mistake => self.diagnostic().render(file_name, source),
            Severity::Warning => self.diagnostic().render_warning(self.code, file_name, source),
            Severity::Note => self.diagnostic().render_note(file_name, source),
        }
    }
}
