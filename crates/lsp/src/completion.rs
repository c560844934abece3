//! The words that may stand at the cursor. The editor narrows them down by what has been typed.

use crate::client::Client;
use crate::document::Document;
use crate::help::{self, Help};
use crate::hover::{keyword_name, step_of};
use basic::Language;
use basic::analysis::{TokenKind, keywords};
use basic::diagnostic::excerpt;
use basic::references::Symbol;
use media::model::Model;
use serde_json::{Value, json};
use std::collections::HashSet;

/// These are also items of `PRINT`, or parts of `SAVE`.
const INNER_STATEMENTS: [&str; 7] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "DATA"];
const TAKE_A_LINE: [&str; 8] = ["GO TO", "GOTO", "GO SUB", "GOSUB", "RUN", "RESTORE", "LIST", "LLIST"];
/// The first words of the keywords that have two.
const FIRST_WORDS: [&str; 5] = ["GO", "DEF", "ON", "OPEN", "CLOSE"];

/// The protocol's `CompletionItemKind`.
#[derive(Clone, Copy)]
enum Kind {
    Function = 3,
    Variable = 6,
    Value = 12,
    Keyword = 14,
    Reference = 18,
}

struct Item {
    label: String,
    kind: Kind,
    detail: Option<String>,
    help: Option<Help>,
}

impl Item {
    fn new(label: &str, kind: Kind, help: Option<Help>) -> Self {
        Self {
            label: label.into(),
            kind,
            detail: help.and_then(|help| help.forms().next()).map(String::from),
            help,
        }
    }
}

pub fn complete(document: &Document, offset: usize, client: &Client) -> Value {
    let line_start = document.text.line_at(offset).start;
    let before = document.slice(&(line_start..offset));
    let in_word =
        |it: char| it.is_ascii_alphanumeric() || "$_".contains(it) || it == '-' && document.is_script;
    let stem = before.trim_end_matches(in_word);
    let mut start = line_start + stem.strip_suffix('@').unwrap_or(stem).len();
    // A token leaves out the spaces at the end of its line, so a comment or an open string goes on past it.
    let last = document.tokens_before(offset).last().filter(|(span, kind)| match kind {
        _ if span.end >= offset => true,
        TokenKind::Text => !document.slice(span).ends_with('"') || span.len() == 1,
        _ => matches!(kind, TokenKind::Comment | TokenKind::Directive),
    });
    let items = match (last, document.language()) {
        (Some((span, TokenKind::Directive)), _) => {
            in_directive(document, document.slice(&(span.start..start.max(span.start))))
        }
        (Some((_, TokenKind::Comment | TokenKind::Text)), _) => Vec::new(),
        (Some((_, TokenKind::LineNumber)), _) => Vec::new(),
        (_, Some(language)) => in_listing(document, &mut start, offset, language),
        (_, None) => in_script(document, start),
    };
    let range = document.text.range(&(start..offset));
    let item = |item: Item| {
        let mut value = json!({ "label": item.label, "kind": item.kind as u8, "textEdit": { "range": range, "newText": item.label } });
        if let Some(detail) = item.detail {
            value["detail"] = detail.into();
        }
        if let Some(help) = item.help {
            value["documentation"] = help.markup(client.has_markdown_completion);
        }
        value
    };
    items.into_iter().map(item).collect()
}

/// `start` is that of the word, and is moved if the word turns out to be longer or shorter.
fn in_listing(document: &Document, start: &mut usize, offset: usize, language: Language) -> Vec<Item> {
    // In `10PRINT`, the word starts after the number.
    if let Some((number, _)) =
        document.tokens_before(offset).iter().find(|(_, kind)| *kind == TokenKind::LineNumber)
    {
        *start = number.end.clamp(*start, offset);
    }
    let line_start = document.text.line_at(offset).start;
    let before = document.slice(&(line_start..*start)).trim_end();
    let stem = before.trim_end_matches(|it: char| it.is_ascii_alphabetic());
    let is_second_word = FIRST_WORDS.iter().any(|word| word.eq_ignore_ascii_case(&before[stem.len()..]));
    if is_second_word && starts_statement(stem) {
        *start = line_start + stem.len();
    }
    let previous =
        document.tokens_before(*start).last().filter(|(span, _)| span.end == line_start + before.len());
    let previous =
        previous.and_then(|(span, _)| keyword_name(document.slice(span), language)).unwrap_or_default();
    let words = |wanted: &dyn Fn(&str, TokenKind) -> bool| -> Vec<Item> {
        let item = |(name, kind)| {
            let kind = if kind == TokenKind::Function { Kind::Function } else { Kind::Keyword };
            Item::new(name, kind, help::keyword(name, language))
        };
        keywords(language).filter(|&(name, kind)| wanted(name, kind)).map(item).collect()
    };
    let names = |wanted: fn(&Symbol) -> bool| defined(document, *start, wanted);
    if document.slice(&(*start..offset)).starts_with('@') {
        names(|symbol| matches!(symbol, Symbol::Label(_)))
    } else if starts_statement(document.slice(&(line_start..*start))) {
        words(&|_, kind| kind == TokenKind::Statement)
    } else if previous == "ON ERR" {
        words(&|name, _| ["GO TO", "CONTINUE", "RESET"].contains(&name))
    } else if previous == "FN" {
        names(|symbol| matches!(symbol, Symbol::Function(_)))
    } else if TAKE_A_LINE.contains(&previous) {
        names(|symbol| matches!(symbol, Symbol::Line(_) | Symbol::Label(_) | Symbol::Variable(_)))
    } else {
        let mut items = names(|symbol| matches!(symbol, Symbol::Variable(_)));
        items.extend(words(&|name, kind| kind != TokenKind::Statement || INNER_STATEMENTS.contains(&name)));
        items
    }
}

/// Whether a statement comes after this start of a line.
fn starts_statement(before: &str) -> bool {
    let before = before.trim_end();
    let rest = before.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
    let last_word = &before[before.trim_end_matches(|it: char| it.is_ascii_alphabetic()).len()..];
    rest.trim_start_matches('\u{feff}').is_empty()
        || rest.ends_with(':')
        || last_word.eq_ignore_ascii_case("THEN")
}

/// Each as it is first written, but for the word that is being typed at `start`.
fn defined(document: &Document, start: usize, wanted: fn(&Symbol) -> bool) -> Vec<Item> {
    let mut seen = HashSet::new();
    let definitions = document
        .references()
        .iter()
        .filter(|it| it.is_definition && wanted(&it.symbol) && !it.span.is_empty() && it.span.start != start);
    let items = definitions.filter(|definition| seen.insert(&definition.symbol)).map(|definition| {
        let kind = match definition.symbol {
            Symbol::Line(_) | Symbol::Label(_) => Kind::Reference,
            Symbol::Function(_) => Kind::Function,
            Symbol::Variable(_) | Symbol::Parameter(..) => Kind::Variable,
        };
        let line = document.slice(&document.text.line_at(definition.span.start)).trim();
        Item { detail: Some(excerpt(line, 60)), ..Item::new(document.slice(&definition.span), kind, None) }
    });
    items.collect()
}

/// `before` is the directive up to the word that is being typed.
fn in_directive(document: &Document, before: &str) -> Vec<Item> {
    match help::directive(before) {
        Some(help) if help.name == "autostart" => {
            defined(document, usize::MAX, |symbol| matches!(symbol, Symbol::Line(_) | Symbol::Label(_)))
        }
        Some(help) => after_name(help),
        None => help::directives().map(|help| Item::new(help.name, Kind::Keyword, Some(help))).collect(),
    }
}

fn in_script(document: &Document, start: usize) -> Vec<Item> {
    let before = document.slice(&(document.text.line_at(start).start..start));
    let before = before.trim_start_matches('\u{feff}').trim_end();
    if before.is_empty() || before.ends_with(';') {
        return runner::script::step_names()
            .map(|name| Item::new(name, Kind::Keyword, help::step(name)))
            .collect();
    }
    let step = step_of(document.tokens_before(start)).and_then(|(span, _)| help::step(document.slice(span)));
    step.map(after_name).unwrap_or_default()
}

/// What may follow a step's or a directive's name.
fn after_name(help: Help) -> Vec<Item> {
    let machines = Model::ALL.into_iter().filter(|_| help.name == "machine");
    let machines = machines.map(|model| Item::new(model.name(), Kind::Value, None));
    machines.chain(help.words().into_iter().map(|word| Item::new(word, Kind::Keyword, None))).collect()
}
