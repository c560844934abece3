//! [`Script`]: parsed steps, with their text for error messages and the folder that their paths are relative
//! to.

use crate::files::{self, Files};
use crate::load::launch::{MachineChoices, Rom};
use crate::script::{self, Expectation, Step};
use anyhow::{Result, ensure};
use basic::diagnostic::{Diagnostic, RenderedDiagnostic};
use media::model::Model;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Script {
    /// Its name in messages.
    pub name: String,
    pub text: String,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
    encoding_note: Option<String>,
    pub(super) steps: Vec<(Step, Range<usize>)>,
}

impl Script {
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self> {
        let folder = path.parent().unwrap_or(Path::new("")).into();
        let (text, encoding_note) = files::decode_with_note(&files.read(path)?);
        let script = Self { encoding_note, ..Self::parse(files::name(path), text, folder)? };
        ensure!(!script.steps.is_empty(), "{}: the script is empty: it has no steps", script.name);
        Ok(script)
    }

    pub fn parse(name: String, text: String, folder: PathBuf) -> Result<Self, RenderedDiagnostic> {
        let steps =
            script::parse(&text).map_err(|diagnostic| RenderedDiagnostic::new(&diagnostic, &name, &text))?;
        Ok(Self { name, text, folder, steps, encoding_note: None })
    }

    pub(super) fn mistake(&self, message: &str, span: &Range<usize>) -> RenderedDiagnostic {
        let note = self.encoding_note.as_ref().filter(|_| !self.text[span.clone()].is_ascii());
        let message = note.map_or(message.into(), |note| format!("{message} ({}: {note})", self.name));
        RenderedDiagnostic::new(&Diagnostic::new(message, span.clone()), &self.name, &self.text)
    }

    /// The machines that it is to be run on in turn, if a `machine` step names several.
    pub fn machines(&self) -> Vec<Model> {
        let is_listed = |model: &Model| {
            self.steps.iter().any(|(step, _)| matches!(step, Step::Machine { models, .. } if models.len() > 1 && models.contains(model)))
        };
        Model::ALL.into_iter().filter(is_listed).collect()
    }

    /// The command-line options that its `machine` steps override, each as "OPTION this, not that".
    pub fn overrides(&self, choices: &MachineChoices) -> Vec<String> {
        fn clash<T: PartialEq + Display>(
            option: &str,
            own: Option<T>,
            option_value: Option<T>,
        ) -> Option<String> {
            let (own, option_value) =
                own.zip(option_value).filter(|(own, option_value)| own != option_value)?;
            Some(format!("{option} {own}, not {option_value}"))
        }
        let mut overrides = BTreeSet::new();
        for (step, _) in &self.steps {
            let Step::Machine { models, ram_kib, rom, dialect, .. } = step else { continue };
            let model = choices.model.filter(|model| models.contains(model)).or(models.first().copied());
            let rom = rom.as_ref().map(|name| Rom::named(&self.folder, name));
            overrides.extend(clash("machine", model, choices.model));
            overrides.extend(clash("--rom", rom, choices.rom.clone()));
            overrides.extend(clash("--ram", *ram_kib, choices.ram_kib));
            overrides.extend(clash("--dialect", *dialect, choices.dialect));
        }
        overrides.into_iter().collect()
    }

    /// The goldens that it checks. With no `model`, `{machine}` stays in their names.
    pub fn goldens(&self, model: Option<Model>) -> Vec<PathBuf> {
        let goldens = self.steps.iter().filter_map(|(step, _)| match step {
            Step::Expect(Expectation::Screen(path, _)) => {
                Some(self.folder.join(model.map_or_else(|| path.clone(), |model| for_machine(path, model))))
            }
            _ => None,
        });
        goldens.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every file that it may read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let named = self.steps.iter().flat_map(|(step, _)| match step {
            Step::Load { paths, .. } => paths.as_slice(),
            Step::Machine { rom, .. } => rom.as_slice(),
            Step::InsertTape(path)
            | Step::LoadCode { path, .. }
            | Step::Symbols(path)
            | Step::Expect(Expectation::Screen(path, _)) => std::slice::from_ref(path),
            _ => &[],
        });
        let mut paths: Vec<PathBuf> = named
            .flat_map(|path| Model::ALL.map(|model| self.folder.join(for_machine(path, model))))
            .collect();
        paths.dedup();
        paths
    }
}

/// A path with the machine's name in the place of `{machine}`.
pub fn for_machine(path: &Path, model: Model) -> PathBuf {
    path.to_str().map_or_else(|| path.into(), |text| text.replace("{machine}", model.name()).into())
}
