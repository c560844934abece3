//! What the page's editor shows of a listing or a script. Positions count UTF-16 units, as JavaScript's do.

use crate::disk::Disk;
use crate::{failure, model_named};
use basic::analysis::{self, TokenKind};
use basic::diagnostic::{Diagnostic, RenderedDiagnostic};
use media::model::Model;
use runner::Script;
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
    /// If not, it is only a note.
    #[wasm_bindgen(js_name = isMistake)]
    pub is_mistake: bool,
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

    fn remark(&self, diagnostic: Diagnostic, is_mistake: bool) -> Remark {
        Remark {
            from: self.at(diagnostic.span.start),
            to: self.at(diagnostic.span.end),
            message: diagnostic.message,
            is_mistake,
        }
    }
}

#[wasm_bindgen(js_name = analyseListing)]
pub fn analyse_listing(text: &str, machine: Option<String>) -> Result<Analysis, JsError> {
    let (positions, mut remarks) = (Positions::of(text), Vec::new());
    let model =
        sources::wanted_model(model_named(machine)?, &[Source::listing("", text)]).unwrap_or_else(|error| {
            remarks.extend(
                error
                    .downcast::<RenderedDiagnostic>()
                    .map(|mistake| positions.remark(mistake.diagnostic, true)),
            );
            Model::Spectrum48
        });
    let found = analysis::analyse(text, emulator::language(model));
    remarks.extend(found.mistakes.into_iter().map(|mistake| positions.remark(mistake, true)));
    remarks.extend(found.notes.into_iter().map(|note| positions.remark(note, false)));
    let tokens = found
        .tokens
        .into_iter()
        .flat_map(|(span, kind)| [positions.at(span.start), positions.at(span.end), index_of(kind)]);
    Ok(Analysis {
        machine: model.name().into(),
        tokens: tokens.map(|number| number as u32).collect(),
        remarks,
    })
}

/// A script's first mistake.
#[wasm_bindgen(js_name = analyseScript)]
pub fn analyse_script(text: &str) -> Option<Remark> {
    let mistake = Script::parse(String::new(), text.into(), "".into()).err()?;
    Some(Positions::of(text).remark(mistake.diagnostic, true))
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
