//! The tokens of a script that may be half typed.

use crate::help::{self, Help};
use crate::text::Span;
use basic::analysis::TokenKind;

/// In order. A step's name is a `Statement`, `{name}` is a `Variable`, and a word of the step's own is an `Operator`.
pub fn tokens(text: &str) -> Vec<(Span, TokenKind)> {
    let mut tokens = Vec::new();
    for line in basic::diagnostic::lines(text) {
        let (mut at, mut starts_step, mut words) = (line.start, true, Vec::new());
        let is_row = text[line.clone()].trim_start().starts_with('|');
        while let Some(first) = text[at..line.end].chars().next() {
            let rest = &text[at..line.end];
            let run = |wanted: fn(char) -> bool| {
                rest.char_indices()
                    .skip(1)
                    .find(|&(_, next)| !wanted(next))
                    .map_or(rest.len(), |(end, _)| end)
            };
            let (length, kind) = match first {
                '#' => (rest.len(), Some(TokenKind::Comment)),
                '"' => (string_length(rest), Some(TokenKind::Text)),
                '\'' if rest.get(2..3) == Some("'") => (3, Some(TokenKind::Number)),
                '{' => match run(is_word_character) {
                    end if rest[end..].starts_with('}') => (end + 1, Some(TokenKind::Variable)),
                    _ => (1, None),
                },
                '0'..='9' | '$' | '%' => {
                    (run(|next| next.is_alphanumeric() || next == '.'), Some(TokenKind::Number))
                }
                _ if first.is_alphabetic() => {
                    let word = &rest[..run(is_word_character)];
                    let kind = if starts_step && !is_row {
                        words = help::step(word).map(Help::words).unwrap_or_default();
                        Some(TokenKind::Statement)
                    } else {
                        words
                            .iter()
                            .any(|known| known.eq_ignore_ascii_case(word))
                            .then_some(TokenKind::Operator)
                    };
                    (word.len(), kind)
                }
                _ => (first.len_utf8(), None),
            };
            tokens.extend(kind.map(|kind| (at..at + length, kind)));
            starts_step = first == ';' || starts_step && first.is_whitespace();
            at += length;
        }
    }
    tokens
}

fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// With its quotes. One that is not closed takes the rest of the line.
fn string_length(line: &str) -> usize {
    let mut is_escaped = true;
    let close = line.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    close.map_or(line.len(), |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use TokenKind::*;

    #[test]
    fn a_script_is_split() {
        let text = "Wait \"a\\\";#🮐\" within 2s; poke {at} '#' # why\r| wait | 1 |\ntype \"open";
        let found: Vec<_> = tokens(text).into_iter().map(|(span, kind)| (&text[span], kind)).collect();
        let expected = [
            ("Wait", Statement),
            ("\"a\\\";#🮐\"", Text),
            ("within", Operator),
            ("2s", Number),
            ("poke", Statement),
            ("{at}", Variable),
            ("'#'", Number),
            ("# why", Comment),
            ("1", Number),
            ("type", Statement),
            ("\"open", Text),
        ];
        assert_eq!(found, expected);
    }
}
