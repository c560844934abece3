//! Errors and notes that point at a span of source text, and their rendering.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Characters of the source line that are shown from the place on.
const CONTEXT: usize = 60;
/// Characters of a message that are shown; it may quote a huge word.
const LONGEST_MESSAGE: usize = 400;
/// How many of a file's mistakes, or of its warnings, are shown. The rest are counted.
pub const MOST_SHOWN: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub message: String,
    /// Bytes of the source.
    pub span: Range<usize>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>, span: Range<usize>) -> Self {
        Self { message: message.into(), span }
    }

    /// The message, `FILE:LINE:COLUMN`, and the source line with the place underlined.
    pub fn render(&self, file_name: &str, source: &str) -> String {
        self.render_as(Level::ERROR, None, file_name, source)
    }

    /// As [`Self::render`], but as a note and not an error.
    pub fn render_note(&self, file_name: &str, source: &str) -> String {
        self.render_as(Level::NOTE, None, file_name, source)
    }

    pub fn render_warning(&self, code: &str, file_name: &str, source: &str) -> String {
        self.render_as(Level::WARNING, Some(code), file_name, source)
    }

    fn render_as(&self, level: Level<'static>, code: Option<&str>, file_name: &str, source: &str) -> String {
        let start = source.floor_char_boundary(self.span.start);
        let end = source.floor_char_boundary(self.span.end).max(start);
        let (line_number, line) = lines(source)
            .zip(1..)
            .take_while(|(line, _)| line.start <= start)
            .last()
            .map_or((1, start..start), |(line, number)| (number, line));
        let (start, end) = (start.min(line.end), end.min(line.end));

        // The renderer trims a long line's start itself, and needs it to count the column.
        let mut shown = excerpt(&source[line.start..start], usize::MAX);
        let marked = shown.len()..shown.len() + excerpt(&source[start..end], CONTEXT).len();
        shown += &excerpt(&source[start..line.end], CONTEXT);

        let snippet = Snippet::source(shown)
            .path(excerpt(file_name, usize::MAX))
            .line_start(line_number)
            .annotation(AnnotationKind::Primary.span(marked));
        let title = level.primary_title(excerpt(&self.message, LONGEST_MESSAGE));
        let report = if let Some(code) = code { title.id(code) } else { title }.element(snippet);
        Renderer::plain().render(&[report])
    }
}

/// A diagnostic that has been rendered with its file name and source line. Others may be shown after it.
#[derive(Debug, thiserror::Error)]
#[error("{rendered}")]
pub struct RenderedDiagnostic {
    rendered: String,
    pub file_name: String,
    pub diagnostic: Diagnostic,
    /// For a file that a script includes: the script's own `include`, and the line in the included file.
    pub included_at: Option<Box<(Range<usize>, usize)>>,
}

impl RenderedDiagnostic {
    pub fn new(diagnostic: &Diagnostic, name: &str, text: &str) -> Self {
        Self {
            rendered: diagnostic.render(name, text),
            file_name: name.into(),
            diagnostic: diagnostic.clone(),
            included_at: None,
        }
    }

    /// All of a file's mistakes, in the order of its text. None if there are none.
    pub fn all(mut mistakes: Vec<Diagnostic>, name: &str, text: &str) -> Option<Self> {
        mistakes.sort_by_key(|mistake| mistake.span.start);
        let shown = mistakes.iter().take(MOST_SHOWN).map(|mistake| Self::new(mistake, name, text));
        let mut all = shown.reduce(Self::followed_by)?;
        if mistakes.len() > MOST_SHOWN {
            all.rendered += &format!(
                "\n\n{}: {} more mistakes are not shown",
                excerpt(name, usize::MAX),
                mistakes.len() - MOST_SHOWN
            );
        }
        Some(all)
    }

    pub fn followed_by(mut self, next: Self) -> Self {
        self.rendered.extend(["\n\n", &next.rendered]);
        self
    }
}

/// Where each line of a text lies, less its LF, CRLF or CR, and less any byte order mark.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(text.len() - text.trim_start_matches('\u{feff}').len());
    std::iter::from_fn(move || {
        let start = next?;
        let end = text.as_bytes()[start..]
            .iter()
            .position(|byte| matches!(byte, b'\r' | b'\n'))
            .map(|length| start + length);
        next = end.map(|end| end + 1 + usize::from(text[end..].starts_with("\r\n")));
        Some(start..end.unwrap_or(text.len()))
    })
}

/// At most `limit` characters, with none that a terminal would act on.
pub fn excerpt(text: &str, limit: usize) -> String {
    let mut characters = text.chars();
    let mut shown: String = characters.by_ref().take(limit).map(printable).collect();
    if characters.next().is_some() {
        shown += "...";
    }
    shown
}

fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_the_place_whatever_the_line_ends() {
        for end in ["\n", "\r\n", "\r"] {
            let source = format!("10 CLS{end}20 PRINT £;BAD{end}");
            let at = source.find("BAD").unwrap();
            assert_eq!(
                Diagnostic::new("no good", at..at + 3).render("a.bas", &source),
                "error: no good\n --> a.bas:2:12\n  |\n2 | 20 PRINT £;BAD\n  |            ^^^"
            );
        }
    }

    #[test]
    fn a_huge_line_is_cut_but_its_column_is_true() {
        let source = "X".repeat(100_000);
        let shown = Diagnostic::new(&source, 50_000..90_000).render("a.bas", &source);
        assert!(shown.contains("a.bas:1:50001") && shown.len() < 1000, "{shown}");
    }

    #[test]
    fn control_characters_never_reach_the_terminal() {
        let shown = Diagnostic::new("\x1b[2J", 1..2).render("\x07.bas", "a\x1b[1m\u{9b}\0");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }

    #[test]
    fn any_span_can_be_shown() {
        for source in ["", "\n", "\u{feff}£\r\n£"] {
            for (start, end) in (0..12).flat_map(|start| (0..12).map(move |end| (start, end))) {
                let shown = Diagnostic::new("m", start..end).render("a", source);
                assert!(shown.starts_with("error: m"));
            }
        }
    }
}
