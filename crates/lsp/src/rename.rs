//! Renaming a variable, a function or a label.
//!
//! The new name must suit its kind, and be free. Then the changed listing is read again and must mean the same,
//! since letters can run into a keyword.

use crate::client::Client;
use crate::document::Document;
use crate::hover::keyword_name;
use crate::navigation::occurrences;
use crate::protocol::{Error, ErrorCode, Result};
use basic::Language;
use basic::diagnostic::excerpt;
use basic::references::{Reference, Symbol, references};
use basic::renumber::{Edit, Renumbered};
use runner::check::{Checked, check_listing};
use serde_json::{Value, json};

fn refusal(message: impl AsRef<str>) -> Error {
    ErrorCode::RequestFailed.with(excerpt(message.as_ref(), 400))
}

fn target(document: &Document, offset: usize) -> Result<(&Reference, Language)> {
    match document.reference_at(offset).zip(document.language()) {
        Some((Reference { symbol: Symbol::Line(_), .. }, _)) => {
            Err(refusal("to change line numbers, use Renumber"))
        }
        Some(found) => Ok(found),
        None => Err(refusal("only a listing's variables, functions and labels can be renamed")),
    }
}

pub fn prepare(document: &Document, offset: usize) -> Result<Value> {
    Ok(json!(document.text.range(&target(document, offset)?.0.span)))
}

pub fn rename(document: &Document, offset: usize, asked: &str, client: &Client) -> Result<Value> {
    let (reference, language) = target(document, offset)?;
    let places: Vec<_> = occurrences(document, offset).collect();
    let name = spelling(&places, asked.trim(), language).map_err(refusal)?;
    let (old, new) = (&reference.symbol, renamed(&reference.symbol, &name));
    if let Some(clash) = document.references().iter().find(|it| it.symbol == new && new != *old) {
        let place = clash.line.map(|line| format!(", in line {line}")).unwrap_or_default();
        return Err(refusal(format!("`{name}` is already in use{place}")));
    }
    if let Some(saved) = saved_variables(document).find(|saved| saved == old || *saved == new) {
        let which = if saved == *old { document.slice(&reference.span) } else { &name };
        return Err(refusal(format!("`{which}` is saved with the program, in a `Var` line")));
    }
    let edits = places.iter().map(|place| Edit { span: place.span.clone(), text: name.clone() }).collect();
    let changed = Renumbered { edits, ..Renumbered::default() }.apply(document.text.as_str());
    same_meaning(document, &changed, language, old, &new)
        .map_err(|why| refusal(format!("`{name}` cannot be used here: {why}")))?;
    Ok(document.edit(places.iter().map(|place| (&place.span, &*name)), client.has_versioned_edits))
}

/// The name as it is to be written, with an `@` or a `$` that was left out; or else the rule that it breaks.
fn spelling(places: &[&Reference], asked: &str, language: Language) -> std::result::Result<String, String> {
    let (old, one_letter) = match &places[0].symbol {
        Symbol::Variable(old) if old.ends_with('$') => (old, Some("a string")),
        Symbol::Variable(old) if old.ends_with(')') => (old, Some("an array")),
        Symbol::Variable(old) => (
            old,
            places.iter().any(|it| it.is_definition && it.statement == "FOR").then_some("a loop's variable"),
        ),
        Symbol::Function(old) => (old, Some("a function")),
        Symbol::Parameter(old, _) => (old, Some("a parameter")),
        Symbol::Label(_) | Symbol::Line(_) => {
            let name = asked.strip_prefix('@').unwrap_or(asked);
            let fits = !name.is_empty() && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
            return if fits {
                Ok(format!("@{name}"))
            } else {
                Err("a label has letters, digits and `_`".into())
            };
        }
    };
    let dollar = if old.ends_with('$') { "$" } else { "" };
    let name = asked.strip_suffix(dollar).unwrap_or(asked);
    if name.ends_with('$') && dollar.is_empty() {
        Err("only the name of a string ends in `$`".into())
    } else if !name.starts_with(|it: char| it.is_ascii_alphabetic())
        || !name.chars().all(|it| it.is_ascii_alphanumeric() || it == ' ')
    {
        Err("a name starts with a letter, and has only letters, digits and spaces".into())
    } else if let Some(what) = one_letter.filter(|_| name.len() > 1) {
        Err(format!("the name of {what} is one letter"))
    } else if let Some(keyword) = keyword_name(name, language) {
        Err(format!("`{keyword}` is a keyword"))
    } else {
        Ok(format!("{name}{dollar}"))
    }
}

fn renamed(old: &Symbol, name: &str) -> Symbol {
    let name = name.replace([' ', '@'], "").to_ascii_uppercase();
    match old {
        Symbol::Variable(old) if old.ends_with(')') => Symbol::Variable(name + "()"),
        Symbol::Variable(_) => Symbol::Variable(name),
        Symbol::Function(_) => Symbol::Function(name),
        Symbol::Parameter(_, definition) => Symbol::Parameter(name, *definition),
        Symbol::Label(_) | Symbol::Line(_) => Symbol::Label(name),
    }
}

/// Those of BASin's lines such as `Var a: NumArray(2) = 1, 2`, which have no references.
fn saved_variables(document: &Document) -> impl Iterator<Item = Symbol> {
    basic::diagnostic::lines(document.text.as_str()).filter_map(|line| {
        let (word, rest) = document.slice(&line).trim_start().split_once(' ')?;
        let (name, kind) = rest.split_once(':').filter(|_| word.eq_ignore_ascii_case("Var"))?;
        let brackets = if kind.trim_start().to_ascii_lowercase().starts_with("numarray") { "()" } else { "" };
        Some(Symbol::Variable(name.replace(' ', "").to_ascii_uppercase() + brackets))
    })
}

fn same_meaning(
    document: &Document,
    changed: &str,
    language: Language,
    old: &Symbol,
    new: &Symbol,
) -> std::result::Result<(), String> {
    let checked = check_listing(&document.path, changed, None);
    let mistakes = |checked: &Checked| checked.findings.iter().filter(|finding| finding.is_mistake()).count();
    if checked.model != document.checked_listing().model {
        return Err(
            "the listing would be taken for another machine's; a `#!machine` line would prevent that".into(),
        );
    }
    if mistakes(&checked) > mistakes(document.checked_listing()) {
        return Err("the listing would have a new mistake".into());
    }
    // A parameter has the place of its definition, which a name of another length moves.
    let unplaced = |symbol: &Symbol| match symbol {
        Symbol::Parameter(name, _) => Symbol::Parameter(name.clone(), 0),
        other => other.clone(),
    };
    let expected =
        document.references().iter().map(|it| unplaced(if it.symbol == *old { new } else { &it.symbol }));
    if !expected.eq(references(changed, language).iter().map(|reference| unplaced(&reference.symbol))) {
        return Err(
            "it would be read as a keyword, or as part of another name, or clash with a parameter".into()
        );
    }
    Ok(())
}
