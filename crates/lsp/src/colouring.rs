//! Semantic tokens.

use crate::document::Document;
use crate::protocol::Position;
use basic::analysis::TokenKind;
use serde_json::{Value, json};

/// Only types that the specification names, since every theme has a colour for those.
pub const LEGEND: [&str; 8] =
    ["comment", "macro", "enumMember", "keyword", "function", "number", "string", "variable"];

fn index_in_legend(kind: TokenKind) -> usize {
    match kind {
        TokenKind::Comment => 0,
        TokenKind::Directive => 1,
        TokenKind::LineNumber | TokenKind::Label => 2,
        TokenKind::Statement | TokenKind::Operator => 3,
        TokenKind::Function => 4,
        TokenKind::Number => 5,
        TokenKind::Text => 6,
        TokenKind::Variable => 7,
    }
}

pub fn semantic_tokens(document: &Document) -> Value {
    let (text, mut data, mut last) = (&document.text, Vec::new(), Position { line: 0, character: 0 });
    for (span, kind) in document.tokens() {
        // A string may go on after a backslash, but few editors take a token of several lines.
        for number in text.line_number(span.start)..=text.line_number(span.end) {
            let line = text.line(number);
            let range = text.range(&(span.start.max(line.start)..span.end.min(line.end)));
            let (start, length) = (range.start, range.end.character - range.start.character);
            if length > 0 {
                let from = if start.line == last.line { last.character } else { 0 };
                data.extend([
                    start.line - last.line,
                    start.character - from,
                    length,
                    index_in_legend(*kind),
                    0,
                ]);
                last = start;
            }
        }
    }
    json!({ "data": data })
}
