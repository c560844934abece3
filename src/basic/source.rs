//! The outline of a listing: comments, `#!` directives, labels and line numbers.

use std::collections::HashMap;
use std::ops::Range;

use super::notation::Dialect;
use super::number::Rounding;
use crate::diagnostic::{self, Diagnostic};

/// The highest number that the editor accepts.
pub const LAST_LINE: u16 = 9999;
/// How a listing with labels numbers its lines.
const FIRST_AUTOMATIC_LINE: u16 = 10;
const AUTOMATIC_STEP: u16 = 2;
/// Bytes of text, comments aside: ample for all of memory written as escapes.
const MOST_TEXT: usize = 1 << 20;

pub struct SourceLine {
    pub number: u16,
    /// Where it starts in the text, counting lines from 1.
    pub text_line: usize,
    /// The text after the number.
    pub body: Range<usize>,
}

/// Line numbers by label, in upper case.
pub type Labels = HashMap<String, u16>;

#[derive(Default)]
pub struct Source {
    /// In the order in which they are to be stored.
    pub lines: Vec<SourceLine>,
    pub labels: Labels,
    pub dialect: Option<Dialect>,
    pub rounding: Rounding,
    pub auto_start: Option<u16>,
    /// `#!lines verbatim`: any numbers, in the order given.
    verbatim: bool,
}

struct Directive<'a> {
    name: &'a str,
    value: &'a str,
    value_span: Range<usize>,
    span: Range<usize>,
}

/// The NAME of a `#!machine NAME` line, and where it is.
pub fn declared_machine(text: &str) -> Option<(&str, Range<usize>)> {
    directives(text)
        .find(|directive| directive.name.eq_ignore_ascii_case("machine"))
        .map(|directive| (directive.value, directive.value_span))
}

/// Lines of `#!` and a word. Others, such as `#!/usr/bin/env zxtower`, are comments.
fn directives(text: &str) -> impl Iterator<Item = Directive<'_>> {
    diagnostic::lines(text).filter_map(|line| {
        let start = skip_spaces(text, line.clone());
        let rest = text[start..line.end].strip_prefix("#!")?;
        let rest = rest.split('#').next()?.trim_end();
        let name = rest.split(char::is_whitespace).next()?;
        let value = rest[name.len()..].trim_start();
        let end = start + "#!".len() + rest.len();
        (!name.is_empty() && name.chars().all(char::is_alphabetic)).then_some(Directive {
            name,
            value,
            value_span: end - value.len()..end,
            span: start..end,
        })
    })
}

fn skip_spaces(text: &str, range: Range<usize>) -> usize {
    range.end - text[range].trim_start().len()
}

pub fn is_label_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The name in a leading `@name:`.
fn label_definition(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix('@')?.split_once(':')?;
    (!name.is_empty() && name.chars().all(is_label_character)).then_some(name)
}

/// The lines that are neither blank nor comments, with those that end in a backslash joined to
/// the next, each with its number in the text.
fn logical_lines(text: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
    // Editors for DOS end a file with Control-Z.
    let mut lines = diagnostic::lines(text.trim_end_matches('\x1a')).zip(1..);
    std::iter::from_fn(move || {
        let (mut line, text_line) = lines
            .find(|(line, _)| !matches!(text[line.clone()].trim_start().chars().next(), None | Some('#')))?;
        let continues = |end| text[..end].bytes().rev().take_while(|&b| b == b'\\').count() % 2 == 1;
        while continues(line.end)
            && let Some((next, _)) = lines.next()
        {
            line.end = next.end;
        }
        Some((skip_spaces(text, line.clone())..line.end, text_line))
    })
}

impl Source {
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let mut source = Self::default();
        let mut auto_start = None;
        for directive in directives(text) {
            if directive.name.eq_ignore_ascii_case("autostart") {
                auto_start = Some(directive);
            } else {
                source.apply(&directive)?;
            }
        }
        source.read_lines(text)?;
        if !source.verbatim {
            if source.lines.is_empty() {
                return Err(Diagnostic::new("this listing is empty: it has no BASIC lines", 0..0));
            }
            source.lines.sort_by_key(|line| line.number);
        }
        source.auto_start = auto_start.map(|start| source.start_line(&start)).transpose()?;
        Ok(source)
    }

    fn apply(&mut self, directive: &Directive) -> Result<(), Diagnostic> {
        let wrong_value = |message: &str| Diagnostic::new(message, directive.value_span.clone());
        let value = directive.value.to_ascii_lowercase();
        match (directive.name.to_ascii_lowercase().as_str(), value.as_str()) {
            ("machine", _) => {}
            ("dialect", _) => {
                self.dialect = Some(value.parse().map_err(|error: String| wrong_value(&error))?);
            }
            ("numbers", "editor") => self.rounding = Rounding::Editor,
            ("numbers", "exact") => self.rounding = Rounding::Exact,
            ("numbers", _) => return Err(wrong_value("expected `editor` or `exact`")),
            ("lines", "verbatim") => self.verbatim = true,
            ("lines", _) => return Err(wrong_value("expected `verbatim`")),
            (name, _) => {
                let message = format!(
                    "unknown directive `#!{name}`: use machine, dialect, autostart, numbers or lines"
                );
                return Err(Diagnostic::new(message, directive.span.clone()));
            }
        }
        Ok(())
    }

    fn start_line(&self, directive: &Directive) -> Result<u16, Diagnostic> {
        let line = match directive.value.strip_prefix('@') {
            Some(label) => self.labels.get(&label.to_ascii_uppercase()).copied(),
            None if directive.value.is_empty() => self.lines.first().map(|line| line.number),
            None => directive.value.parse().ok().filter(|&line| line <= self.last_line()),
        };
        line.ok_or_else(|| Diagnostic::new("expected a line number or a label", directive.value_span.clone()))
    }

    fn last_line(&self) -> u16 {
        if self.verbatim { u16::MAX } else { LAST_LINE }
    }

    fn read_lines(&mut self, text: &str) -> Result<(), Diagnostic> {
        let has_labels = logical_lines(text).any(|(line, _)| label_definition(&text[line]).is_some());
        let mut size = 0;
        let mut seen = HashMap::new();
        let mut waiting_labels = Vec::new();
        for (mut line, text_line) in logical_lines(text) {
            size += line.len();
            if size > MOST_TEXT {
                return Err(Diagnostic::new("with this line the listing is too big: it passes 1 MiB", line));
            }
            if let Some(name) = label_definition(&text[line.clone()]) {
                let end = line.start + name.len() + "@:".len();
                waiting_labels.push((name, line.start..end));
                line.start = skip_spaces(text, end..line.end);
                if line.is_empty() || text[line.clone()].starts_with('#') {
                    continue;
                }
            }
            let digits = text[line.clone()].bytes().take_while(u8::is_ascii_digit).count();
            let span = line.start..line.start + digits;
            let number = match digits {
                0 if !has_labels => return Err(Diagnostic::new("expected a line number", line)),
                0 => self.automatic_number(),
                _ => text[span.clone()].parse().ok(),
            };
            let last = self.last_line();
            let Some(number) = number.filter(|&number| number <= last) else {
                return Err(Diagnostic::new(format!("line numbers go up to {last}"), span));
            };
            if let Some(earlier) = seen.insert(number, text_line).filter(|_| !self.verbatim) {
                let message =
                    format!("line number {number} is repeated: line {earlier} of this file has it too");
                return Err(Diagnostic::new(message, span));
            }
            self.define(waiting_labels.drain(..), number)?;
            self.lines.push(SourceLine { number, text_line, body: span.end..line.end });
        }
        // A label at the very end names the place after the last line.
        self.define(waiting_labels.into_iter(), self.automatic_number().unwrap_or(u16::MAX))
    }

    fn automatic_number(&self) -> Option<u16> {
        let previous = self.lines.last();
        previous.map_or(Some(FIRST_AUTOMATIC_LINE), |line| line.number.checked_add(AUTOMATIC_STEP))
    }

    fn define<'a>(
        &mut self,
        labels: impl Iterator<Item = (&'a str, Range<usize>)>,
        number: u16,
    ) -> Result<(), Diagnostic> {
        for (name, span) in labels {
            if self.labels.insert(name.to_ascii_uppercase(), number).is_some() {
                return Err(Diagnostic::new(format!("the label `@{name}` is defined twice"), span));
            }
        }
        Ok(())
    }
}
