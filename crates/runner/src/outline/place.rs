//! [`Place`]: a span of a script or of a file that it includes, and the messages that point at it.

use super::row::Row;
use crate::script::Scanner;
use basic::diagnostic::{self, Diagnostic, RenderedDiagnostic};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The text of one file of steps.
#[derive(Clone, Default)]
pub struct StepFile {
    pub name: String,
    pub text: Arc<str>,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
    pub encoding_note: Option<String>,
    pub included_at: Option<Place>,
}

#[derive(Clone)]
pub struct Place {
    pub file: Arc<StepFile>,
    pub span: Range<usize>,
}

impl Place {
    pub fn text(&self) -> &str {
        &self.file.text[self.span.clone()]
    }

    pub fn folder(&self) -> &Path {
        &self.file.folder
    }

    /// `span` counts from the start of this place.
    pub fn part(&self, span: Range<usize>) -> Self {
        Self { file: self.file.clone(), span: self.span.start + span.start..self.span.start + span.end }
    }

    /// Reads the text with `parse`, which must take all of it.
    pub fn scan<T>(
        &self,
        parse: impl FnOnce(&mut Scanner) -> Result<T, Diagnostic>,
    ) -> Result<T, RenderedDiagnostic> {
        Scanner::new(self.text()).whole(parse).map_err(|error| self.part(error.span).mistake(&error.message))
    }

    /// As `FILE:LINE`.
    pub fn line(&self) -> String {
        format!("{}:{}", self.file.name, self.line_number())
    }

    fn line_number(&self) -> usize {
        diagnostic::lines(&self.file.text).take_while(|line| line.start <= self.span.start).count()
    }

    pub fn mistake(&self, message: &str) -> RenderedDiagnostic {
        self.mistake_in(&Row::default(), message)
    }

    pub fn mistake_in(&self, row: &Row, message: &str) -> RenderedDiagnostic {
        let remarks: String = self.remarks(row).map(|remark| format!(" ({remark})")).collect();
        self.render(&format!("{message}{remarks}"))
    }

    /// The start of the message for a step that failed here, with no line end.
    pub fn failure_in(&self, row: &Row, headline: &str) -> String {
        let notes: String = self.remarks(row).map(|remark| format!("\nnote: {remark}")).collect();
        format!("{}{notes}", self.render(headline))
    }

    /// What the place alone does not tell, since a row or an included file may be one of many.
    fn remarks(&self, row: &Row) -> impl Iterator<Item = String> {
        let included = self.file.included_at.as_ref().map(|place| format!("included at {}", place.line()));
        row.describe().into_iter().chain(included)
    }

    fn render(&self, message: &str) -> RenderedDiagnostic {
        let StepFile { name, text, encoding_note, .. } = &*self.file;
        let note = encoding_note.as_ref().filter(|_| !self.text().is_ascii());
        let message = note.map_or(message.into(), |note| format!("{message} ({name}: {note})"));
        let mut rendered = RenderedDiagnostic::new(&Diagnostic::new(message, self.span.clone()), name, text);
        let includes =
            std::iter::successors(self.file.included_at.as_ref(), |it| it.file.included_at.as_ref());
        rendered.included_at =
            includes.last().map(|outermost| (outermost.span.clone(), self.line_number()).into());
        rendered
    }
}
