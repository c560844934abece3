//! Detects a listing's dialect from its escapes, when no directive names one.

use std::ops::Range;

use super::Language;
use super::directives::{Form, directives};
use super::logical_lines::{Region, logical_lines, regions};
use super::notation::{Dialect, Symbol, read_symbol};
use super::source::{MOST_TEXT, Source, SourceLine};
use super::spectrum::{bas2tap, basin};
use super::tables::Tables;
use crate::diagnostic::Diagnostic;

/// Evidence for the Spectrum-only dialects, BASin and bas2tap. Each span is the first occurrence.
#[derive(Default)]
pub struct DialectEvidence {
    basin: Option<Range<usize>>,
    /// Anything that bas2tap would read as an escape.
    braces: Option<Range<usize>>,
    bas2tap: Option<Range<usize>>,
    /// A directive or an escape, which bas2tap does not have.
    not_bas2tap: bool,
}

impl DialectEvidence {
    pub fn of(text: &str) -> Self {
        let not_bas2tap = directives(text).any(|directive| directive.form == Form::Exact);
        let mut evidence = Self { not_bas2tap, ..Self::default() };
        let mut size = 0;
        for line in logical_lines(text, None) {
            size += line.span.len();
            if size > MOST_TEXT {
                break;
            }
            evidence.scan_line(&text[line.span.clone()], line.span.start);
        }
        evidence
    }

    fn scan_line(&mut self, line: &str, start: usize) {
        if basin::read_header(line).is_some() {
            self.basin.get_or_insert(start..start + line.len());
        }
        if !line.contains('\\') && !line.contains('{') {
            return;
        }
        let mut escape_end = 0;
        for (at, region) in regions(line, Region::Statement) {
            let rest = &line[at..];
            let span = |length| start + at..start + at + length;
            if at < escape_end || !rest.starts_with(['\\', '{']) {
                continue;
            }
            if let Some((_, length)) = basin::read_escape(rest) {
                self.basin.get_or_insert(span(length));
                escape_end = at + length;
            } else if let Some((_, length)) = bas2tap::read_escape(rest) {
                self.braces.get_or_insert(span(length));
                if region == Region::Statement || bas2tap::is_unmistakable(rest) {
                    self.bas2tap.get_or_insert(span(length));
                }
            } else if rest.starts_with('\\')
                && let Some((_, length)) = read_symbol(rest, Dialect::Zmakebas, Language::Ts2068.tables())
            {
                self.not_bas2tap = true;
                escape_end = at + length;
            }
        }
    }

    pub fn has_braces(&self) -> bool {
        self.braces.is_some()
    }

    /// The dialect that the evidence proves, and the span that proves it.
    pub fn dialect(&self) -> Option<(Dialect, Range<usize>)> {
        let bas2tap = self.bas2tap.clone().filter(|_| !self.not_bas2tap);
        self.basin.clone().map(|span| (Dialect::Basin, span)).or(bas2tap.map(|span| (Dialect::Bas2tap, span)))
    }

    /// A note on braces that are kept as text, though they may have been meant for bas2tap.
    pub fn ambiguity_note(&self, text: &str) -> Option<Diagnostic> {
        let span = self.bas2tap.clone().or(self.braces.clone()).filter(|_| self.dialect().is_none())?;
        let message = format!(
            "`{}` is kept as text. If it is an escape of bas2tap, add `#!dialect bas2tap` or use \
             --dialect bas2tap; if not, `#!dialect zmakebas` stops this note",
            &text[span.clone()]
        );
        Some(Diagnostic::new(message, span))
    }
}

/// The dialect that the listing names or that was detected, or else the language's default.
pub fn choose_dialect(text: &str, source: &Source, tables: &Tables) -> Result<Dialect, Diagnostic> {
    match source.dialect {
        Some(dialect) if tables.dialects.contains(&dialect) => Ok(dialect),
        Some(dialect @ (Dialect::Basin | Dialect::Bas2tap)) => {
            let message = format!("the {dialect} dialect is for the Spectrum, not the {}", tables.computer);
            Err(Diagnostic::new(message, source.dialect_span.clone()))
        }
        None if tables.dialects.contains(&Dialect::Zxtext2p) => zx81_dialect(text, &source.lines, tables),
        _ => Ok(tables.dialects[0]),
    }
}

/// Detects a ZX81 listing's dialect from the escapes that only one dialect can read.
fn zx81_dialect(text: &str, lines: &[SourceLine], tables: &Tables) -> Result<Dialect, Diagnostic> {
    let mut first: Option<(Dialect, &str, usize)> = None;
    for line in lines {
        let mut at = line.body.start;
        while at < line.body.end {
            let (detected, length) = dialect_of_escape(&text[at..line.body.end], tables);
            let escape = &text[at..at + length];
            match (detected, first) {
                (Some(dialect), None) => first = Some((dialect, escape, line.text_line)),
                (Some(dialect), Some((other, other_escape, other_line))) if dialect != other => {
                    let message = format!(
                        "this listing mixes two dialects: `{other_escape}` on line {other_line} is \
                         {other}, but `{escape}` on line {} is {dialect}",
                        line.text_line
                    );
                    return Err(Diagnostic::new(message, at..at + length));
                }
                _ => {}
            }
            at += length;
        }
    }
    Ok(first.map_or(Dialect::Zxtext2p, |(dialect, ..)| dialect))
}

/// The dialect that an escape at the start of `text` implies, if any, and how many bytes to skip.
fn dialect_of_escape(text: &str, tables: &Tables) -> (Option<Dialect>, usize) {
    let [zxtext2p, zmakebas] = [Dialect::Zxtext2p, Dialect::Zmakebas].map(|dialect| {
        read_symbol(text, dialect, tables).filter(|(symbol, _)| !matches!(symbol, Symbol::Plain(_)))
    });
    match (zxtext2p, zmakebas) {
        (Some((_, length)), None) => (Some(Dialect::Zxtext2p), length),
        (None, Some((_, length))) => (Some(Dialect::Zmakebas), length),
        // `\@@` is far likelier to be a grey block than an inverse sign and a plain one.
        // `\12` could as well be either.
        (Some((_, long)), Some((_, short))) => {
            let grey = long > short && text.as_bytes()[1].is_ascii_punctuation();
            (grey.then_some(Dialect::Zxtext2p), long)
        }
        (None, None) => (None, text.ceil_char_boundary(1)),
    }
}
