//! An open listing or script, and what has been found out about its present text.

use crate::protocol::{Range, Result, parameter};
use crate::text::{Encoding, Span, Text};
use crate::{script_tokens, uri};
use basic::Language;
use basic::analysis::{self, TokenKind};
use basic::references::{Reference, references};
use runner::check::{Checked, check_listing};
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::OnceCell;
use std::path::PathBuf;

pub type Token = (Span, TokenKind);

pub struct Document {
    pub uri: String,
    pub path: PathBuf,
    pub version: Option<i64>,
    pub is_script: bool,
    pub text: Text,
    found: Found,
}

/// Each part is worked out when it is first needed.
#[derive(Default)]
struct Found {
    checked: OnceCell<Checked>,
    tokens: OnceCell<Vec<Token>>,
    references: OnceCell<Vec<Reference>>,
}

#[derive(Deserialize)]
struct Change {
    /// None is the whole text.
    range: Option<Range>,
    text: String,
}

impl Document {
    /// From the parameters of `didOpen`.
    pub fn open(params: &Value, encoding: Encoding) -> Result<Self> {
        let uri: String = parameter(params, "/textDocument/uri")?;
        let path = uri::path(&uri);
        let is_script = match params["textDocument"]["languageId"].as_str() {
            Some("zxbasic") => false,
            Some("zxtower-script") => true,
            _ => matches!(&*runner::files::extension(&path), "zxt" | "zxi"),
        };
        let text = Text::new(&parameter::<String>(params, "/textDocument/text")?, encoding);
        let version = parameter(params, "/textDocument/version")?;
        Ok(Self { uri, path, version, is_script, text, found: Found::default() })
    }

    /// From the parameters of `didChange`. If any of them is bad, nothing changes.
    pub fn change(&mut self, params: &Value) -> Result<()> {
        let changes: Vec<Change> = parameter(params, "/contentChanges")?;
        self.version = parameter(params, "/textDocument/version")?;
        self.found = Found::default();
        for change in changes {
            let span = change.range.map_or(0..self.text.as_str().len(), |range| self.text.span(range));
            self.text.replace(span, &change.text);
        }
        Ok(())
    }

    pub fn checked_listing(&self) -> &Checked {
        self.found.checked.get_or_init(|| check_listing(&self.path, self.text.as_str(), None))
    }

    /// None for a script.
    pub fn language(&self) -> Option<Language> {
        if self.is_script { None } else { self.checked_listing().language() }
    }

    /// In the order of the text.
    pub fn tokens(&self) -> &[Token] {
        self.found.tokens.get_or_init(|| match self.language() {
            Some(language) => analysis::analyse(self.text.as_str(), language).tokens,
            None => script_tokens::tokens(self.text.as_str()),
        })
    }

    /// In the order of the text. A script has none.
    pub fn references(&self) -> &[Reference] {
        let find = || self.language().map(|language| references(self.text.as_str(), language));
        self.found.references.get_or_init(|| find().unwrap_or_default())
    }

    /// The tokens that start before `offset`, on its line.
    pub fn tokens_before(&self, offset: usize) -> &[Token] {
        let index = |offset| self.tokens().partition_point(|(span, _)| span.start < offset);
        &self.tokens()[index(self.text.line_at(offset).start)..index(offset)]
    }

    /// The token under the cursor, or else the one that ends there.
    pub fn token_at(&self, offset: usize) -> Option<&Token> {
        self.tokens().iter().rfind(|(span, _)| touches(span, offset))
    }

    /// As [`Self::token_at`].
    pub fn reference_at(&self, offset: usize) -> Option<&Reference> {
        self.references().iter().rfind(|reference| touches(&reference.span, offset))
    }

    pub fn slice(&self, span: &Span) -> &str {
        &self.text.as_str()[span.clone()]
    }

    pub fn location(&self, span: &Span) -> Value {
        json!({ "uri": self.uri, "range": self.text.range(span) })
    }

    /// A `WorkspaceEdit`. If it is versioned, the editor refuses it once the text has changed.
    pub fn edit<'a>(&self, edits: impl Iterator<Item = (&'a Span, &'a str)>, is_versioned: bool) -> Value {
        let edits: Vec<_> =
            edits.map(|(span, text)| json!({ "range": self.text.range(span), "newText": text })).collect();
        if is_versioned {
            let document = json!({ "uri": self.uri, "version": self.version });
            json!({ "documentChanges": [{ "textDocument": document, "edits": edits }] })
        } else {
            json!({ "changes": { &self.uri: edits } })
        }
    }
}

fn touches(span: &Span, offset: usize) -> bool {
    !span.is_empty() && (span.start..=span.end).contains(&offset)
}
