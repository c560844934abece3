//! The first pass over a listing: its directives, labels and line numbers, and BASin's header lines.

use std::collections::HashMap;
use std::ops::Range;

use super::Language;
use super::detect_dialect::DialectEvidence;
use super::directives::{self, Directive, Form, Name, directives};
use super::finding::{Finding, Severity};
use super::logical_lines::{LogicalLine, is_wrapped, logical_lines};
use super::notation::Dialect;
use super::number::Rounding;
use super::program::NO_LINE;
use super::spectrum::basin::{self, Header};
use super::text::starts_with_statement_in_any_case;
use crate::diagnostic::Diagnostic;

/// The highest number that the editor accepts.
pub const LAST_LINE: u16 = 9999;
/// How lines are numbered where the listing gives no number.
pub const FIRST_AUTOMATIC_LINE: u16 = 10;
pub const AUTOMATIC_STEP: u16 = 2;
/// Bytes of text, comments aside: ample for all of memory written as escapes.
pub const MOST_TEXT: usize = 1 << 20;
/// Two spaces read as a number, which is what BASin writes for most programs that have no start.
const BASIN_NO_START: u16 = 0x2020;

pub struct SourceLine {
    pub number: u16,
    /// Empty if the text gives it no number.
    pub digits: Range<usize>,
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
    /// Where each label is defined, without its colon.
    pub label_spans: Vec<(String, Range<usize>)>,
    /// What follows each `Var`.
    pub variables: Vec<Range<usize>>,
    /// The dialect that was asked for or named, or a Spectrum-only one that was detected.
    pub dialect: Option<Dialect>,
    /// The text that named it, or from which it was detected.
    pub dialect_span: Range<usize>,
    pub rounding: Rounding,
    pub auto_start: Option<u16>,
    /// Its number or label, if that is written.
    pub auto_start_span: Option<Range<usize>>,
    /// A line whose number is missing or too big is left out.
    pub mistakes: Vec<Finding>,
    /// Notes on ambiguous text. There is at most one of each kind.
    pub notes: Vec<Diagnostic>,
    /// `#!lines verbatim`: any numbers, in the order given.
    verbatim: bool,
    first_automatic_line: u16,
}

fn skip_spaces(text: &str, range: Range<usize>) -> usize {
    range.end - text[range].trim_start().len()
}

pub fn is_label_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The name in a leading `@name:`.
pub fn label_definition(line: &str) -> Option<&str> {
    let (name, _) = line.strip_prefix('@')?.split_once(':')?;
    (!name.is_empty() && name.chars().all(is_label_character)).then_some(name)
}

/// Some listing tools read past the program into the variables, and print their bytes as a line.
fn is_listed_variables(line: &str) -> bool {
    let first = line.split_whitespace().next().and_then(|word| word.parse::<u16>().ok());
    first.is_some_and(|number| number >= NO_LINE)
        && line.chars().all(|it| it.is_ascii_digit() || it.is_whitespace())
}

fn missing_number(line: &str, span: Range<usize>, is_first: bool) -> Diagnostic {
    let hint = match basin::read_header(line) {
        Some(_) => ": this line needs the basin dialect",
        None if line.starts_with(['\'', ';', '/']) => ", or `#` before a comment",
        None if is_first => "",
        None => ", or a backslash at the end of the line above if this is the rest of it",
    };
    Diagnostic::new(format!("expected a line number{hint}"), span)
}

impl Source {
    /// `asked` overrides the dialect that the text names or shows. `first_line` is the number for a
    /// first line that has none, if that is not to be the usual one.
    pub fn read(text: &str, asked: Option<Dialect>, first_line: Option<u16>) -> Self {
        let first_automatic_line = first_line.unwrap_or(FIRST_AUTOMATIC_LINE);
        let mut source = Self { first_automatic_line, ..Self::default() };
        let mut directives: Vec<Directive> = directives(text).collect();
        // The last one wins, so sort the one least likely to be an ordinary comment to the end.
        directives.sort_by_key(|directive| directive.form);
        for directive in &directives {
            source.apply(directive).unwrap_or_else(|mistake| source.fail(mistake));
        }
        source.notes.extend(directives::ignored_notes(text).next());
        source.resolve_dialect(text, asked);
        match source.basic_lines(text) {
            Ok(lines) => source.read_lines(text, &lines),
            Err(mistake) => source.mistakes.push(Finding::new(Severity::Mistake, "too-big", mistake)),
        }
        if !source.verbatim {
            if source.lines.is_empty() && source.mistakes.is_empty() {
                source.fail(Diagnostic::new("this listing is empty: it has no BASIC lines", 0..0));
            }
            source.lines.sort_by_key(|line| line.number);
        }
        if let Some(start) = directives.iter().rfind(|directive| directive.name == Some(Name::AutoStart)) {
            source.auto_start = source.start_line(start).map_err(|mistake| source.fail(mistake)).ok();
            source.auto_start_span = Some(start.value_span.clone()).filter(|span| !span.is_empty());
        }
        source
    }

    fn fail(&mut self, mistake: Diagnostic) {
        self.mistakes.push(Finding::syntax(mistake));
    }

    fn apply(&mut self, directive: &Directive) -> Result<(), Diagnostic> {
        let wrong_value = |message: &str| Diagnostic::new(message, directive.value_span.clone());
        let Some(name) = directive.name else {
            let message = format!(
                "unknown directive `#!{}`: use machine, dialect, autostart, numbers or lines",
                directive.word.to_ascii_lowercase()
            );
            return Err(Diagnostic::new(message, directive.span.clone()));
        };
        let value = directive.value.to_ascii_lowercase();
        match (name, value.as_str()) {
            (Name::Machine | Name::AutoStart, _) => {}
            (Name::Dialect, _) => {
                self.dialect = Some(value.parse().map_err(|error: String| wrong_value(&error))?);
                self.dialect_span = directive.value_span.clone();
            }
            (Name::Numbers, "editor") => self.rounding = Rounding::Editor,
            (Name::Numbers, "exact") => self.rounding = Rounding::Exact,
            (Name::Numbers, _) => return Err(wrong_value("expected `editor` or `exact`")),
            (Name::Lines, "verbatim") => self.verbatim = true,
            (Name::Lines, _) => return Err(wrong_value("expected `verbatim`")),
        }
        Ok(())
    }

    fn resolve_dialect(&mut self, text: &str, asked: Option<Dialect>) {
        if asked.is_some() {
            (self.dialect, self.dialect_span) = (asked, 0..0);
        } else if self.dialect.is_none() {
            let signs = DialectEvidence::of(text);
            self.notes.extend(signs.ambiguity_note(text));
            if let Some((dialect, span)) = signs.dialect() {
                (self.dialect, self.dialect_span) = (Some(dialect), span);
            }
        }
    }

    fn start_line(&self, directive: &Directive) -> Result<u16, Diagnostic> {
        let line = match directive.value.strip_prefix('@') {
            Some(label) => self.labels.get(&label.to_ascii_uppercase()).copied(),
            None if directive.value.is_empty() => {
                // txt2bas starts at the line that follows.
                let following = self.lines.iter().filter(|line| line.body.start > directive.span.end);
                let next =
                    following.min_by_key(|line| line.body.start).filter(|_| directive.form == Form::Bare);
                next.or(self.lines.first()).map(|line| line.number)
            }
            None => directive.value.parse().ok().filter(|&line| line <= self.last_line()),
        };
        line.ok_or_else(|| Diagnostic::new("expected a line number or a label", directive.value_span.clone()))
    }

    fn last_line(&self) -> u16 {
        if self.verbatim { u16::MAX } else { LAST_LINE }
    }

    /// Returns the lines of BASIC, and applies BASin's header lines.
    fn basic_lines(&mut self, text: &str) -> Result<Vec<LogicalLine>, Diagnostic> {
        let (mut lines, mut size) = (Vec::new(), 0);
        let is_basin = self.dialect == Some(Dialect::Basin);
        for line in logical_lines(text, self.dialect) {
            size += line.span.len().max(1);
            if size > MOST_TEXT {
                let message = "with this line the listing is too big: it passes 1 MiB";
                return Err(Diagnostic::new(message, line.span));
            }
            match basin::read_header(&text[line.span.clone()]).filter(|_| is_basin) {
                Some(Header::Check) => {}
                // A higher number is how a tape says that there is no start.
                Some(Header::Auto(start)) => {
                    self.auto_start = start.parse().ok().filter(|&at| at <= LAST_LINE);
                    let end = line.span.start + text[line.span].trim_end().len();
                    self.auto_start_span = Some(end - start.len()..end);
                }
                Some(Header::Var(rest)) => self.variables.push(line.span.end - rest.len()..line.span.end),
                None => lines.push(line),
            }
        }
        if let Some(line) = lines.iter().find(|line| line.dropped_backslash && !is_basin) {
            let message = "this backslash is dropped, and no numbered line is joined to it; \
                           `#!dialect zmakebas` would join one";
            self.notes.push(Diagnostic::new(message, line.span.end..line.span.end + 1));
        }
        let has_leftover = lines.len() > 1 && !self.verbatim;
        if let Some(line) = lines.pop_if(|line| has_leftover && is_listed_variables(&text[line.span.clone()]))
        {
            let message = "this line is left out: it looks like saved variables that were listed by mistake";
            self.notes.push(Diagnostic::new(message, line.span));
        }
        if let Some(at) = lines.iter().find_map(|line| line.comment) {
            let message = "this starts a comment, as it does at the top of the file; \
                           with one space before it, it would be BASIC";
            self.notes.push(Diagnostic::new(message, at..at + 1));
        }
        Ok(lines)
    }

    fn read_lines(&mut self, text: &str, lines: &[LogicalLine]) {
        let texts = || lines.iter().map(|line| &text[line.span.clone()]);
        let is_statement =
            |line| Language::ALL.into_iter().any(|it| starts_with_statement_in_any_case(line, it));
        // Among numbered lines, one without a number is an error unless the listing has labels.
        let is_numbered = texts().any(|line| line.starts_with(|first: char| first.is_ascii_digit()));
        let needs_numbers = !texts().any(|line| label_definition(line).is_some())
            && (is_numbered || !texts().next().is_some_and(is_statement));
        let mut seen = HashMap::new();
        let mut waiting_labels = Vec::new();
        let mut previous = 0..0;
        for LogicalLine { span: line, text_line, .. } in lines {
            let mut line = line.clone();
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
            if digits == 0 && needs_numbers {
                self.join_wrapped(text, line, &mut previous).unwrap_or_else(|mistake| self.fail(mistake));
                continue;
            }
            previous = span.end..line.end;
            let number = match digits {
                0 => self.automatic_number(),
                _ => text[span.clone()].parse().ok(),
            };
            let last = self.last_line();
            let Some(number) = number.filter(|&number| number <= last) else {
                let message = match digits {
                    0 => {
                        format!("this line needs a number: one after the line before it would be over {last}")
                    }
                    _ => format!("line numbers go up to {last}"),
                };
                self.fail(Diagnostic::new(message, span));
                continue;
            };
            // The editor cannot enter line 0, so one never replaces another.
            if let Some(earlier) = seen.insert(number, text_line).filter(|_| !self.verbatim && number > 0) {
                let message = format!(
                    "line number {number} is repeated: line {earlier} of this file has it too; \
                     `#!lines verbatim` would keep both"
                );
                let mistake = Diagnostic::new(message, span.clone());
                self.mistakes.push(Finding::new(Severity::Mistake, "repeated-line", mistake));
            }
            self.define(waiting_labels.drain(..), number);
            let body = span.end..line.end;
            self.lines.push(SourceLine { number, digits: span, text_line: *text_line, body });
        }
        self.auto_start.take_if(|start| *start == BASIN_NO_START && !seen.contains_key(start));
        // A label at the very end names the place after the last line.
        self.define(waiting_labels.into_iter(), self.automatic_number().unwrap_or(u16::MAX))
    }

    /// Adds a line that lacks its number to the last one, whose last line of text is `previous`.
    fn join_wrapped(
        &mut self,
        text: &str,
        line: Range<usize>,
        previous: &mut Range<usize>,
    ) -> Result<(), Diagnostic> {
        let gap = &text[previous.end..line.start];
        let is_indented = gap.trim().is_empty() && gap.ends_with([' ', '\t']);
        // bas2tap would store the tabs of an indent.
        let joins = is_indented
            && self.dialect != Some(Dialect::Bas2tap)
            && is_wrapped(&text[previous.clone()], &text[line.clone()]);
        match self.lines.last_mut() {
            Some(last) if joins => last.body.end = line.end,
            last => return Err(missing_number(&text[line.clone()], line, last.is_none())),
        }
        *previous = line;
        Ok(())
    }

    fn automatic_number(&self) -> Option<u16> {
        let previous = self.lines.last();
        previous.map_or(Some(self.first_automatic_line), |line| line.number.checked_add(AUTOMATIC_STEP))
    }

    fn define<'a>(&mut self, labels: impl Iterator<Item = (&'a str, Range<usize>)>, number: u16) {
        for (name, span) in labels {
            self.label_spans.push((name.to_ascii_uppercase(), span.start..span.end - ":".len()));
            if self.labels.insert(name.to_ascii_uppercase(), number).is_some() {
                self.fail(Diagnostic::new(format!("the label `@{name}` is defined twice"), span));
            }
        }
    }
}
