//! What the page's editor shows of a listing or a script. Positions count UTF-16 units, as JavaScript's do.

use crate::disk::Disk;
use crate::{failure, model_named};
use basic::analysis::{self, TokenKind};
use media::model::Model;
use runner::check::{Finding, Severity, check_listing, check_script};
use runner::files::{self, Files};
use runner::load::launch::Setup;
use runner::load::sources::{self, Source};
use std::path::Path;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Remark {
    pub from: usize,
    pub to: usize,
    pub message: String,
    /// `error`, `warning` or `info`.
    pub severity: String,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Analysis {
    /// The one that the listing names or implies, if none was asked for.
    pub machine: String,
    /// For each: its start, its end, and the index of its kind in `tokenKinds`.
    pub tokens: Vec<u32>,
    pub remarks: Vec<Remark>,
}

const TOKEN_KINDS: [(TokenKind, &str); 10] = [
    (TokenKind::Comment, "comment"),
    (TokenKind::Directive, "directive"),
    (TokenKind::LineNumber, "line-number"),
    (TokenKind::Label, "label"),
    (TokenKind::Statement, "statement"),
    (TokenKind::Function, "function"),
    (TokenKind::Operator, "operator"),
    (TokenKind::Number, "number"),
    (TokenKind::Text, "text"),
    (TokenKind::Variable, "variable"),
];

fn index_of(kind: TokenKind) -> usize {
    TOKEN_KINDS.iter().position(|&(known, _)| known == kind).unwrap_or_default()
}

#[wasm_bindgen(js_name = tokenKinds)]
pub fn token_kinds() -> Vec<String> {
    TOKEN_KINDS.map(|(_, name)| name.into()).into()
}

/// For each byte of a text and for its end, the position in JavaScript.
struct Positions(Vec<usize>);

impl Positions {
    fn of(text: &str) -> Self {
        let (mut positions, mut units) = (Vec::with_capacity(text.len() + 1), 0);
        for character in text.chars() {
            positions.extend(std::iter::repeat_n(units, character.len_utf8()));
            units += character.len_utf16();
        }
        positions.push(units);
        Self(positions)
    }

    fn at(&self, byte: usize) -> usize {
        self.0[byte.min(self.0.len() - 1)]
    }

    fn remarks(&self, findings: Vec<Finding>) -> Vec<Remark> {
        let remark = |Finding { span, severity, message, .. }| {
            let severity = match severity {
                Severity::Mistake => "error",
                Severity::Warning => "warning",
                Severity::Note => "info",
            };
            Remark { from: self.at(span.start), to: self.at(span.end), message, severity: severity.into() }
        };
        findings.into_iter().map(remark).collect()
    }
}

#[wasm_bindgen(js_name = analyseListing)]
pub fn analyse_listing(text: &str, machine: Option<String>) -> Result<Analysis, JsError> {
    let (positions, checked) =
        (Positions::of(text), check_listing(Path::new(""), text, model_named(machine)?));
    let model = checked.model.unwrap_or(Model::Spectrum48);
    let found = analysis::analyse(text, emulator::language(model));
    let tokens = found
        .tokens
        .into_iter()
        .flat_map(|(span, kind)| [positions.at(span.start), positions.at(span.end), index_of(kind)]);
    Ok(Analysis {
        machine: model.name().into(),
        tokens: tokens.map(|number| number as u32).collect(),
        remarks: positions.remarks(checked.findings),
    })
}

#[wasm_bindgen(js_name = analyseScript)]
pub fn analyse_script(text: &str) -> Vec<Remark> {
    Positions::of(text).remarks(check_script(&Disk::new(), Path::new(""), text).findings)
}

#[wasm_bindgen(js_name = stepNames)]
pub fn step_names() -> Vec<String> {
    runner::script::step_names().map(String::from).collect()
}

fn language(machine: &str) -> Result<basic::Language, JsError> {
    Ok(emulator::language(machine.parse()?))
}

/// Each keyword, followed by the name of its kind.
#[wasm_bindgen]
pub fn keywords(machine: &str) -> Result<Vec<String>, JsError> {
    let named =
        analysis::keywords(language(machine)?).flat_map(|(name, kind)| [name, TOKEN_KINDS[index_of(kind)].1]);
    Ok(named.map(String::from).collect())
}

#[wasm_bindgen]
pub fn graphics(machine: &str) -> Result<String, JsError> {
    Ok(analysis::graphics(language(machine)?).into_iter().collect())
}

/// A listing as it was written, in any encoding; or else the BASIC of a tape or a snapshot.
#[wasm_bindgen(js_name = listingOf)]
pub fn listing_of(disk: &Disk, name: &str) -> Result<String, JsError> {
    let listing = || {
        let (path, bytes) = (Path::new(name), disk.read(Path::new(name))?);
        let sources = [Source::from_bytes(path, &bytes, &Setup::default())?];
        if let Some(text) = sources[0].text() {
            return Ok(text.into());
        }
        sources::list(
            &disk.host(),
            &sources,
            emulator::language(sources::wanted_model(None, &sources)?),
            None,
        )
    };
    listing().map_err(failure)
}

/// The text of a file that is a listing, or a zip of one. The player's module reads only UTF-8.
#[wasm_bindgen(js_name = listingText)]
pub fn listing_text(name: &str, bytes: &[u8]) -> Option<String> {
    Source::from_bytes(Path::new(name), bytes, &Setup::default()).ok()?.text().map(String::from)
}

#[wasm_bindgen(js_name = textOf)]
pub fn text_of(bytes: &[u8]) -> String {
    files::decode(bytes)
}

/// As `zxtower build`.
#[wasm_bindgen]
pub fn build(disk: &Disk, name: &str, machine: Option<String>, output: &str) -> Result<Vec<u8>, JsError> {
    let setup = Setup { model: model_named(machine)?, ..Setup::default() };
    runner::load::build::build(&disk.host(), &[name.into()], setup, Path::new(output)).map_err(failure)
}
