//! A document's text, and the protocol's positions in it.

use crate::protocol::{Position, Range};
use std::cell::OnceCell;

/// A range of bytes.
pub type Span = std::ops::Range<usize>;

/// The unit in which a position counts along its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|encoding| encoding.name() == name)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "utf-8",
            Self::Utf16 => "utf-16",
            Self::Utf32 => "utf-32",
        }
    }

    fn units(self, character: char) -> usize {
        match self {
            Self::Utf8 => character.len_utf8(),
            Self::Utf16 => character.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

pub struct Text {
    text: String,
    encoding: Encoding,
    line_starts: Vec<usize>,
    /// For each character beyond ASCII: where it ends, and how many more bytes than units there are up to there.
    /// With this, a position takes no longer to find on a long line.
    wide: OnceCell<Vec<(usize, usize)>>,
}

impl Text {
    pub fn new(text: &str, encoding: Encoding) -> Self {
        let mut new = Self { text: String::new(), encoding, line_starts: vec![0], wide: OnceCell::new() };
        new.replace(0..0, text);
        new
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn replace(&mut self, span: Span, new: &str) {
        self.text.replace_range(span.clone(), new);
        self.wide.take();
        // The lines at both ends are found again, since a CR and an LF may have met or parted there.
        let first = self.line_starts.partition_point(|&start| start < span.start);
        let after = self.line_starts.partition_point(|&start| start <= span.end);
        self.line_starts[after..].iter_mut().for_each(|start| *start = *start + new.len() - span.len());
        let bytes = self.text.as_bytes();
        let starts_line = |&at: &usize| {
            at == 0 || bytes[at - 1] == b'\n' || bytes[at - 1] == b'\r' && bytes.get(at) != Some(&b'\n')
        };
        self.line_starts.splice(first..after, (span.start..=span.start + new.len()).filter(starts_line));
    }

    /// A line, less its end. One past the last is empty.
    pub fn line(&self, number: usize) -> Span {
        let start_of = |number| self.line_starts.get(number).copied().unwrap_or(self.text.len());
        let (start, next) = (start_of(number), start_of(number.saturating_add(1)));
        start..start + self.text[start..next].trim_end_matches(['\r', '\n']).len()
    }

    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    pub fn line_at(&self, offset: usize) -> Span {
        self.line(self.line_number(offset))
    }

    /// A position past the end of its line or of the text means that end. One within a character means its start.
    pub fn offset(&self, position: Position) -> usize {
        let (line, mut units) = (self.line(position.line), 0);
        let found = self.text[line.clone()].char_indices().find(|&(_, character)| {
            units += self.encoding.units(character);
            units > position.character
        });
        found.map_or(line.end, |(at, _)| line.start + at)
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let number = self.line_number(offset);
        let line = self.line(number);
        Position {
            line: number,
            character: self.units_before(offset.min(line.end)) - self.units_before(line.start),
        }
    }

    pub fn range(&self, span: &Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end.max(span.start)) }
    }

    fn units_before(&self, offset: usize) -> usize {
        let wide = self.wide.get_or_init(|| {
            let mut extra = 0;
            let wide = self.text.char_indices().filter(|(_, character)| !character.is_ascii());
            wide.map(|(at, character)| {
                extra += character.len_utf8() - self.encoding.units(character);
                (at + character.len_utf8(), extra)
            })
            .collect()
        });
        let before = &wide[..wide.partition_point(|&(end, _)| end <= offset)];
        offset - before.last().map_or(0, |&(_, extra)| extra)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(line: usize, character: usize) -> Position {
        Position { line, character }
    }

    #[test]
    fn each_encoding_counts_its_own_units() {
        for (encoding, units) in [(Encoding::Utf8, 9), (Encoding::Utf16, 4), (Encoding::Utf32, 3)] {
            let text = Text::new("🮐\r\n\r£▞🮐X\n", encoding);
            let x = text.as_str().find('X').unwrap();
            assert_eq!((text.position(x), text.offset(at(2, units))), (at(2, units), x));
        }
    }

    #[test]
    fn a_position_that_is_nowhere_goes_to_the_nearest_place() {
        let text = Text::new("a🮐\r\nb", Encoding::Utf16);
        let offsets =
            [at(0, 2), at(0, 99), at(1, 99), at(2, 0), at(usize::MAX, usize::MAX)].map(|it| text.offset(it));
        assert_eq!(offsets, [1, 5, 8, 8, 8]);
        assert_eq!([2, 6, 99].map(|offset| text.position(offset)), [at(0, 1), at(0, 3), at(1, 1)]);
    }

    #[test]
    fn any_change_keeps_the_lines_right() {
        let old = "a\r\n\rb\n\n\r";
        for (start, end) in (0..=old.len()).flat_map(|start| (start..=old.len()).map(move |end| (start, end)))
        {
            for new in ["", "x", "\n", "\r", "\r\n", "\nx\r"] {
                let mut text = Text::new(old, Encoding::Utf16);
                text.replace(start..end, new);
                let starts: Vec<_> = basic::diagnostic::lines(text.as_str()).map(|line| line.start).collect();
                assert_eq!(text.line_starts, starts, "{:?}", text.as_str());
            }
        }
    }
}
