//! A document's outline: a listing's labels, subroutines, functions and variables, or a script's cases.

use crate::client::Client;
use crate::document::Document;
use crate::text::Span;
use basic::analysis::TokenKind;
use basic::diagnostic::excerpt;
use basic::references::{Reference, Symbol};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};

const LONGEST_NAME: usize = 60;

/// The protocol's `SymbolKind`.
#[derive(Clone, Copy)]
enum Kind {
    Namespace = 3,
    Method = 6,
    Function = 12,
    Variable = 13,
    Array = 18,
}

struct Entry {
    name: String,
    kind: Kind,
    span: Span,
}

impl Entry {
    /// A section goes on up to the next, and holds the other entries in between.
    fn is_section(&self) -> bool {
        matches!(self.kind, Kind::Namespace | Kind::Method)
    }
}

pub fn symbols(document: &Document, client: &Client) -> Value {
    let entries = if document.is_script { cases(document) } else { of_listing(document) };
    let text = &document.text;
    if !client.has_symbol_tree {
        let flat = |it: &Entry| json!({ "name": it.name, "kind": it.kind as u8, "location": document.location(&it.span) });
        return entries.iter().map(flat).collect();
    }
    let symbol = |entry: &Entry, whole: &Span, children: Vec<Value>| {
        let (range, selection) = (text.range(whole), text.range(&entry.span));
        json!({ "name": entry.name, "kind": entry.kind as u8, "range": range, "selectionRange": selection, "children": children })
    };
    let leaves =
        |entries: &[Entry]| entries.iter().map(|it| symbol(it, &it.span, Vec::new())).collect::<Vec<_>>();
    let (mut symbols, mut groups) = (Vec::new(), entries.chunk_by(|_, next| !next.is_section()).peekable());
    while let Some(group) = groups.next() {
        if group[0].is_section() {
            let next = groups.peek().map_or(text.as_str().len(), |next| next[0].span.start);
            let end = text.as_str()[..next].trim_end().len().max(group[group.len() - 1].span.end);
            symbols.push(symbol(&group[0], &(group[0].span.start..end), leaves(&group[1..])));
        } else {
            symbols.extend(leaves(group));
        }
    }
    symbols.into()
}

fn cases(document: &Document) -> Vec<Entry> {
    let cases = document.tokens().array_windows().filter(|[(step, kind), (_, next)]| {
        (*kind, *next) == (TokenKind::Statement, TokenKind::Text)
            && document.slice(step).eq_ignore_ascii_case("case")
    });
    let entry = |(step, name): (&Span, &Span)| Entry {
        // With its quotes it is never blank, which the protocol forbids.
        name: excerpt(document.slice(name), LONGEST_NAME),
        kind: Kind::Method,
        span: step.start..name.end,
    };
    cases.map(|[(step, _), (name, _)]| entry((step, name))).collect()
}

fn of_listing(document: &Document) -> Vec<Entry> {
    let all = document.references();
    let calls = all.iter().filter(|it| matches!(it.statement, "GO SUB" | "GOSUB"));
    let lines: BTreeSet<u16> = all.iter().filter_map(|reference| reference.line).collect();
    // A call to a missing line goes to the next.
    let called: HashSet<Symbol> = calls
        .filter_map(|call| match call.symbol {
            Symbol::Line(number) => lines.range(number..).next().copied().map(Symbol::Line),
            ref other => Some(other.clone()),
        })
        .collect();
    let mut seen = HashSet::new();
    let entry = |definition: &Reference| {
        let (written, is_called) = (document.slice(&definition.span), called.contains(&definition.symbol));
        let (name, kind) = match &definition.symbol {
            Symbol::Line(number) if is_called => {
                (format!("{number} {}", remark(document, definition)), Kind::Method)
            }
            Symbol::Label(_) => (written.into(), if is_called { Kind::Method } else { Kind::Namespace }),
            Symbol::Function(_) => (format!("FN {written}"), Kind::Function),
            Symbol::Variable(_) if definition.statement == "DIM" => (format!("{written}()"), Kind::Array),
            Symbol::Variable(_) => (written.into(), Kind::Variable),
            Symbol::Line(_) | Symbol::Parameter(..) => return None,
        };
        Some(Entry { name: excerpt(name.trim_end(), LONGEST_NAME), kind, span: definition.span.clone() })
    };
    all.iter().filter(|it| it.is_definition && seen.insert(&it.symbol)).filter_map(entry).collect()
}

/// The text of a `REM` in that line, or else of one that is all of the line above.
fn remark<'a>(document: &'a Document, line: &Reference) -> &'a str {
    let (text, number) = (&document.text, document.text.line_number(line.span.start));
    let rem = |span: &Span| {
        let (keyword, rest) = document.slice(span).split_at_checked(3)?;
        keyword.eq_ignore_ascii_case("REM").then(|| rest.trim_matches([' ', '*', '-', '=']))
    };
    let own = match document.tokens_before(text.line(number).end) {
        [.., (span, TokenKind::Comment)] => rem(span),
        _ => None,
    };
    let above = || match document.tokens_before(text.line(number.checked_sub(1)?).end) {
        [(_, TokenKind::LineNumber), (span, TokenKind::Comment)] => rem(span),
        _ => None,
    };
    own.or_else(above).unwrap_or_default()
}
