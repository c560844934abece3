//! Finds the mistakes and likely slips in listings, programs and scripts, and runs nothing.

use crate::files::{self, Files};
use crate::load::content::Content;
use crate::load::launch::Setup;
use crate::load::sources::{self, Source};
use crate::outline::{self, StepFile};
use anyhow::Result;
use basic::Language;
use basic::check::{self, Options, Room};
use basic::diagnostic::{Diagnostic, RenderedDiagnostic};
pub use basic::finding::{Finding, Severity};
use media::model::Model;
use std::path::Path;

#[derive(Clone, Debug, Default)]
pub struct Checked {
    /// The machine that was asked for, or that the listing names or implies. None for a script.
    pub model: Option<Model>,
    /// In the order of the text.
    pub findings: Vec<Finding>,
}

impl Checked {
    /// None for a script.
    pub fn language(&self) -> Option<Language> {
        self.model.map(emulator::language)
    }
}

/// `path` need not exist. Its extension may name the machine.
pub fn check_listing(path: &Path, text: &str, machine: Option<Model>) -> Checked {
    let sources = [Source::listing_at(path, text)];
    let (model, mistake) = model_of(machine, &sources);
    let options = Options { room: Some(room(model, model.ram_sizes()[0])), ..Options::default() };
    let mut findings = check::check(&[text], emulator::language(model), &options).remove(0);
    findings.extend(mistake.map(|mistake| Finding::syntax(mistake.diagnostic)));
    findings.sort_by_key(|finding| finding.span.start);
    Checked { model: Some(model), findings }
}

/// A mistake in a file that the script includes is shown at the `include`.
pub fn check_script(files: &dyn Files, path: &Path, text: &str) -> Checked {
    let folder = path.parent().unwrap_or(Path::new("")).into();
    let file = StepFile { name: files::name(path), text: text.into(), folder, ..StepFile::default() };
    let findings = outline::mistakes(files, path, file).into_iter().map(|mistake| {
        let RenderedDiagnostic { file_name, diagnostic, included_at, .. } = mistake;
        Finding::syntax(match included_at.map(|place| *place) {
            Some((span, line)) => {
                Diagnostic::new(format!("{file_name}:{line}: {}", diagnostic.message), span)
            }
            None => diagnostic,
        })
    });
    let mut findings: Vec<Finding> = findings.collect();
    findings.sort_by_key(|finding| finding.span.start);
    Checked { model: None, findings }
}

/// Whether a file is a script, by its extension or else by its text.
pub fn is_script(path: &Path, text: &str) -> bool {
    matches!(&*files::extension(path), "zxt" | "zxi") || outline::is_script(text)
}

/// Checks files as the one program that they make when merged. Each comes back with the text that its
/// findings point into, which for a tape or a snapshot is its listing.
pub fn check_program(sources: &[Source], setup: &Setup) -> Result<Vec<(String, Checked)>> {
    let (model, mut mistake) = model_of(setup.model, sources);
    let language = emulator::language(model);
    let mut options = Options { dialect: setup.dialect, ..Options::default() };
    // A saved program gets the RAM that it needs, and has been seen to fit a machine.
    if setup.ram_kib.is_some() || sources.iter().all(|source| source.text().is_some()) {
        options.room = Some(room(model, setup.ram_kib(model)?));
    }
    let mut texts = Vec::new();
    for source in sources {
        texts.push(match source.text() {
            Some(text) => text.to_string(),
            None => {
                let saved = source.basic(language, None)?;
                options.variables = basic::variables::merge(&options.variables, &saved.variables, language);
                options.has_unknown_variables |= matches!(source.content, Content::Snapshot(..));
                anyhow::ensure!(!saved.program.lines.is_empty(), "{}: it has no BASIC to check", source.name);
                basic::list(&saved.program, language, saved.auto_start)
            }
        });
    }
    let all = check::check(&texts.iter().map(String::as_str).collect::<Vec<_>>(), language, &options);
    let files = sources.iter().zip(texts).zip(all).map(|((source, text), mut findings)| {
        let own = mistake.take_if(|mistake| mistake.file_name == source.name);
        findings.extend(own.map(|mistake| Finding::syntax(mistake.diagnostic)));
        findings.sort_by_key(|finding| finding.span.start);
        (text, Checked { model: Some(model), findings })
    });
    Ok(files.collect())
}

/// If a `#!machine` line is wrong, the rest is checked in the BASIC that it looks like.
fn model_of(asked: Option<Model>, sources: &[Source]) -> (Model, Option<RenderedDiagnostic>) {
    match sources::wanted_model(asked, sources) {
        Ok(model) => (model, None),
        Err(error) => {
            let guess = sources.iter().find_map(|source| basic::guess(source.text()?, None).language);
            (guess.map_or(Model::Spectrum48, sources::usual_model), error.downcast().ok())
        }
    }
}

/// The most that a program and its variables can take and still be loaded. A test holds these to the loader.
fn room(model: Model, ram_kib: usize) -> Room {
    let (bytes, machine) = match emulator::language(model) {
        Language::Zx81 => {
            // The system variables, the end of the variables and the stack; and the display, which is
            // empty in a small RAM.
            let taken = 125 + 1 + 40 + if ram_kib <= 2 { 25 } else { 793 };
            (ram_kib * 1024 - taken, format!("{model} with {ram_kib} KiB"))
        }
        Language::Ts2068 => (38_474, model.to_string()),
        Language::Spectrum | Language::Spectrum128 => (41_429, model.to_string()),
    };
    Room { bytes, machine }
}
