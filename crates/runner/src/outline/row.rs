//! [`Row`]: the values for one run of a case, and putting them in the place of each `{name}`.

use super::place::Place;
use basic::diagnostic::{RenderedDiagnostic, excerpt};
use media::choice::suggestion;
use std::ops::Range;

const LONGEST_STEP: usize = 1 << 20;
/// Characters of a value that a message or a case's name shows.
const SHOWN: usize = 60;

#[derive(Default)]
pub struct Row {
    /// Each name with its value as written, quotes and all.
    pub values: Vec<(String, String)>,
    /// None unless the case has a table.
    pub place: Option<Place>,
}

/// A step with a row's values in it.
pub struct Filled {
    pub text: String,
    /// The span of each value in `text`, and of its `{name}` in the original.
    replaced: Vec<(Range<usize>, Range<usize>)>,
}

impl Filled {
    /// The span in the original. One that is partly in a value takes in the whole `{name}`.
    pub fn original(&self, span: Range<usize>) -> Range<usize> {
        let last_before =
            |at: usize| self.replaced[..self.replaced.partition_point(|(value, _)| value.start < at)].last();
        let start = match last_before(span.start + 1) {
            Some((value, name)) if span.start < value.end => name.start,
            Some((value, name)) => name.end + (span.start - value.end),
            None => span.start,
        };
        let end = match last_before(span.end) {
            Some((value, name)) => name.end + span.end.saturating_sub(value.end),
            None => span.end,
        };
        start.min(end)..end.max(start)
    }

    pub fn has_values(&self) -> bool {
        !self.replaced.is_empty()
    }
}

impl Row {
    /// As `a=1, b="x"`.
    pub fn list(&self) -> String {
        let pairs = self.values.iter().map(|(name, value)| format!("{name}={}", excerpt(value, SHOWN)));
        pairs.collect::<Vec<_>>().join(", ")
    }

    pub fn describe(&self) -> Option<String> {
        match &self.place {
            Some(place) => Some(format!("in the row at {}, with {}", place.line(), self.list())),
            None => (!self.values.is_empty()).then(|| format!("with {}", self.list())),
        }
    }

    /// In quotes an unknown `{name}` is text, since a listing's escapes look the same.
    pub fn fill(&self, place: &Place) -> Result<Filled, RenderedDiagnostic> {
        let original = place.text();
        let mut filled = Filled { text: String::new(), replaced: Vec::new() };
        let (mut at, mut is_quoted) = (0, false);
        while at < original.len() {
            let rest = &original[at..];
            let name = placeholder(rest);
            let span = at..at + name.map_or_else(|| unit(rest, is_quoted), |name| name.len() + 2);
            match (name, self.values.iter().find(|(known, _)| Some(known.as_str()) == name)) {
                (_, Some((_, value))) => {
                    let start = filled.text.len();
                    filled.text += &if is_quoted { within_quotes(value) } else { value.clone() };
                    filled.replaced.push((start..filled.text.len(), span.clone()));
                    if filled.text.len() > LONGEST_STEP {
                        return Err(place.mistake_in(self, "the values make this step longer than 1 MiB"));
                    }
                }
                (Some(name), _) if !is_quoted && name != "machine" => {
                    return Err(place.part(span).mistake(&self.unknown(name)));
                }
                _ => filled.text += &original[span.clone()],
            }
            is_quoted ^= rest.starts_with('"');
            at = span.end;
        }
        Ok(filled)
    }

    fn unknown(&self, name: &str) -> String {
        let names: Vec<&str> = self.values.iter().map(|(name, _)| name.as_str()).collect();
        match names[..] {
            [] => format!("`{{{name}}}` has no value, since this case has no table and no `for`"),
            _ => format!("this case has no value called `{name}`: {}", suggestion(name, &names)),
        }
    }
}

pub fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// The name, if `text` starts with one in braces.
pub fn placeholder(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let (name, after) = inside.split_at(inside.find(|character| !is_name_character(character))?);
    (!name.is_empty() && after.starts_with('}')).then_some(name)
}

/// The bytes at the start of `text` that belong together: an escape, a character in single quotes, or else
/// one character. So a unit that starts with a double quote opens or closes a string.
pub fn unit(text: &str, is_quoted: bool) -> usize {
    match text.as_bytes() {
        [b'\\', b'"' | b'\\', ..] if is_quoted => 2,
        [b'\'', _, b'\'', ..] if !is_quoted => 3,
        _ => text.chars().next().map_or(0, char::len_utf8),
    }
}

/// A value as it must be written within a string. A quoted value loses its own quotes.
fn within_quotes(value: &str) -> String {
    let mut scanner = crate::script::Scanner::new(value);
    if scanner.at_quote() && scanner.string("").is_ok() && scanner.end() == value.len() {
        return value[1..value.len() - 1].into();
    }
    let (mut text, mut rest) = (String::new(), value);
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(unit(rest, true));
        if piece == "\"" || piece == "\\" && after.is_empty() {
            text.push('\\');
        }
        text += piece;
        rest = after;
    }
    text
}
