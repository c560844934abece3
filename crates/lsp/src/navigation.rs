//! Definitions, references and highlights.

use crate::document::Document;
use basic::references::{Reference, Symbol};
use serde_json::{Value, json};

/// A line that is missing is defined by the next, since that is where the machine goes.
pub fn definitions<'a>(document: &'a Document, symbol: &Symbol) -> Vec<&'a Reference> {
    let all = document.references().iter().filter(|reference| reference.is_definition);
    match *symbol {
        Symbol::Line(wanted) => {
            let later = all.filter(|it| matches!(it.symbol, Symbol::Line(number) if number >= wanted));
            later.min_by_key(|line| line.line).into_iter().collect()
        }
        _ => all.filter(|reference| reference.symbol == *symbol).collect(),
    }
}

/// Every place that has the symbol under the cursor.
pub fn occurrences(document: &Document, offset: usize) -> impl Iterator<Item = &Reference> {
    let symbol = document.reference_at(offset).map(|reference| &reference.symbol);
    document.references().iter().filter(move |reference| Some(&reference.symbol) == symbol)
}

pub fn definition(document: &Document, offset: usize) -> Value {
    let found = document.reference_at(offset).into_iter().flat_map(|it| definitions(document, &it.symbol));
    found.map(|reference| document.location(&reference.span)).collect()
}

pub fn references(document: &Document, offset: usize, with_definitions: bool) -> Value {
    let found =
        occurrences(document, offset).filter(|reference| with_definitions || !reference.is_definition);
    found.map(|reference| document.location(&reference.span)).collect()
}

pub fn highlights(document: &Document, offset: usize) -> Value {
    const READ: u8 = 2;
    const WRITE: u8 = 3;
    let highlight = |reference: &Reference| {
        let kind = if reference.is_definition { WRITE } else { READ };
        json!({ "range": document.text.range(&reference.span), "kind": kind })
    };
    occurrences(document, offset).map(highlight).collect()
}
