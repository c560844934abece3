//! Help for what is under the cursor.

use crate::client::Client;
use crate::document::{Document, Token};
use crate::help::{self, Help};
use crate::navigation::definitions;
use basic::Language;
use basic::analysis::{TokenKind, keywords};
use basic::diagnostic::excerpt;
use basic::keyword_code;
use basic::references::{Reference, Symbol};
use serde_json::{Value, json};

/// Characters that are shown of the line that defines something.
const LONGEST_LINE: usize = 200;

pub fn hover(document: &Document, offset: usize, client: &Client) -> Value {
    let (is_markdown, token) = (client.has_markdown_hover, document.token_at(offset));
    // In `1TO5` the cursor can be at the end of one thing and the start of another.
    let starts_here = |start| token.is_none_or(|(span, _)| span.start <= start);
    let found = match document.reference_at(offset).filter(|reference| starts_here(reference.span.start)) {
        Some(reference) => Some((reference.span.clone(), of_symbol(document, reference, is_markdown))),
        None => {
            token.and_then(|token| Some((token.0.clone(), help_for(document, token)?.markup(is_markdown))))
        }
    };
    found.map_or(
        Value::Null,
        |(span, contents)| json!({ "contents": contents, "range": document.text.range(&span) }),
    )
}

fn help_for(document: &Document, (span, kind): &Token) -> Option<Help> {
    let text = document.slice(span);
    let Some(language) = document.language() else {
        let step = match kind {
            TokenKind::Statement => text,
            TokenKind::Operator => document.slice(&step_of(document.tokens_before(span.start))?.0),
            _ => return None,
        };
        return help::step(step);
    };
    match kind {
        TokenKind::Statement | TokenKind::Function | TokenKind::Operator => {
            help::keyword(keyword_name(text, language)?, language)
        }
        TokenKind::Comment if text.get(..3)?.eq_ignore_ascii_case("REM") => help::keyword("REM", language),
        TokenKind::Directive => help::directive(text),
        _ => None,
    }
}

/// The name of the last step among a script's tokens.
pub fn step_of(tokens: &[Token]) -> Option<&Token> {
    tokens.iter().rfind(|(_, kind)| *kind == TokenKind::Statement)
}

/// How `LIST` shows the keyword that has this spelling, which may be another machine's.
pub fn keyword_name(spelling: &str, language: Language) -> Option<&'static str> {
    let letters = |text: &str| text.replace(char::is_whitespace, "").to_ascii_uppercase();
    let (spelling, zx81_code) = (letters(spelling), |name: &str| keyword_code(name, Language::Zx81));
    keywords(language).map(|(name, _)| name).find(|name| {
        letters(name) == spelling || zx81_code(name).is_some_and(|it| zx81_code(&spelling) == Some(it))
    })
}

/// What it is, and the first line that defines it.
fn of_symbol(document: &Document, reference: &Reference, is_markdown: bool) -> Value {
    let first = definitions(document, &reference.symbol).first().copied();
    let line = first.and_then(|definition| definition.line);
    let meaning = match (&reference.symbol, line) {
        (Symbol::Line(number), Some(line)) if line == *number => format!("Line {line}."),
        (Symbol::Line(number), Some(line)) => format!("There is no line {number}. The next is {line}."),
        (Symbol::Line(number), None) => format!("There is no line {number}, nor any after it."),
        (Symbol::Label(_), Some(line)) => format!("A label for line {line}."),
        (Symbol::Label(_), None) => "A label for no line of this file.".into(),
        (Symbol::Parameter(..), _) => "A parameter, which hides any variable of its name.".into(),
        (Symbol::Function(_), Some(line)) => format!("A function, defined in line {line}."),
        (Symbol::Function(_), None) => "A function that this file does not define.".into(),
        (Symbol::Variable(name), _) => {
            let kind = match name.chars().last() {
                Some(')') => "An array of numbers",
                Some('$') if first.is_some_and(|first| first.statement == "DIM") => "An array of characters",
                Some('$') => "A string",
                _ => "A number",
            };
            line.map_or(format!("{kind} that this file does not set."), |line| {
                format!("{kind}, set in line {line}.")
            })
        }
    };
    let shown = document.text.line_at(first.unwrap_or(reference).span.start);
    help::markup(&excerpt(document.slice(&shown).trim(), LONGEST_LINE), &meaning, is_markdown)
}
