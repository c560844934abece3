//! [`Script`]: a script that has been read and found free of mistakes. It is cheap to clone.

use crate::Stop;
use crate::files::{self, Files};
use crate::load::launch::MachineChoices;
use crate::outline::{self, Outline, Reader, StepFile, Steps};
use crate::script::Step;
use crate::script_needs::Needs;
use anyhow::{Result, ensure};
use basic::diagnostic::RenderedDiagnostic;
use media::model::Model;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Script {
    /// Its name in messages.
    pub name: String,
    pub text: Arc<str>,
    /// The folder that its paths are relative to.
    pub folder: PathBuf,
    outline: Arc<Outline>,
    needs: Arc<Needs>,
    has_unread_includes: bool,
}

impl Script {
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self> {
        let script = Self::read(&mut Reader::new(Some(files), Some(path)), step_file(files, path)?)?;
        ensure!(!script.outline.is_empty(), "{}: the script is empty: it has no steps", script.name);
        Ok(script)
    }

    /// The files that a script includes, up to any mistake in it.
    pub fn included_by(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
        let mut reader = Reader::new(Some(files), Some(path));
        drop(step_file(files, path).map(|file| Self::read(&mut reader, file)));
        reader.included_paths()
    }

    /// Any files that it includes are read by [`Self::with_includes`], or else when it is run.
    pub fn parse(name: String, text: String, folder: PathBuf) -> Result<Self, RenderedDiagnostic> {
        let file = StepFile { name, text: text.into(), folder, ..StepFile::default() };
        Self::read(&mut Reader::new(None, None), file)
    }

    pub fn with_includes(self, files: &dyn Files) -> Result<Self, RenderedDiagnostic> {
        if !self.has_unread_includes {
            return Ok(self);
        }
        let file = StepFile { name: self.name, text: self.text, folder: self.folder, ..StepFile::default() };
        Self::read(&mut Reader::new(Some(files), None), file)
    }

    fn read(reader: &mut Reader, file: StepFile) -> Result<Self, RenderedDiagnostic> {
        let (name, text, folder) = (file.name.clone(), file.text.clone(), file.folder.clone());
        let mut needs = Needs::default();
        let again = file.clone();
        let outline = Outline::read(reader, file, |case, steps| needs.add(case, steps));
        let outline = outline.map_err(|first| outline::with_other_mistakes(first, reader, again))?.into();
        needs.included = reader.included_paths();
        let has_unread_includes = reader.has_passed_over_includes();
        Ok(Self { name, text, folder, outline, needs: needs.into(), has_unread_includes })
    }

    /// With each row of a table counted as a case.
    pub fn case_count(&self) -> usize {
        self.outline.case_count()
    }

    /// # Panics
    ///
    /// Unless `index` is below [`Self::case_count`].
    pub fn case_name(&self, index: usize) -> String {
        self.outline.case_name(index).expect("each name was made when the script was read")
    }

    /// For a front end that has one machine, and no report in which to list cases.
    pub fn refuse_cases(&self) -> Result<(), RenderedDiagnostic> {
        let message = "only `zxtower test` runs cases: put them in a .zxt file";
        self.outline.first_case().map_or(Ok(()), |place| Err(place.mistake(message)))
    }

    /// The steps of a case, or with None those before the first case.
    pub(crate) fn steps(&self, case: Option<usize>) -> Result<Steps, Stop> {
        self.outline.steps(case).map_err(|mistake| Stop::BadInput(mistake.into()))
    }

    /// Whether a `load` step gives the machine a program.
    pub fn loads_program(&self) -> bool {
        self.all_steps().any(|(step, _)| matches!(step, Step::Load { .. }))
    }

    /// Those of the set-up and of every case, each with the folder of its file.
    pub(crate) fn all_steps(&self) -> impl Iterator<Item = (Step, PathBuf)> {
        let parts = [None].into_iter().chain((0..self.case_count()).map(Some));
        let steps = parts.filter_map(|case| self.steps(case).ok()).flat_map(|steps| steps.list);
        steps.map(|(step, place)| (step, place.folder().into()))
    }

    /// The machines that it is to be run on in turn, if a `machine` step before any case names several.
    pub fn machines(&self) -> Vec<Model> {
        self.needs.machines(None)
    }

    /// Likewise for a case, whose own list of machines takes the place of the set-up's.
    pub fn machines_of_case(&self, index: usize) -> Vec<Model> {
        Some(self.needs.machines(Some(index)))
            .filter(|own| !own.is_empty())
            .unwrap_or_else(|| self.machines())
    }

    /// The command-line options that its `machine` steps override, each as "OPTION this, not that".
    pub fn overrides(&self, choices: &MachineChoices) -> Vec<String> {
        self.needs.overrides(choices)
    }

    /// The goldens that it checks. One that several cases check is there twice. With no `model`, `{machine}`
    /// stays in their names.
    pub fn goldens(&self, model: Option<Model>) -> Vec<PathBuf> {
        self.needs.goldens(model)
    }

    /// Every file that it may read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.needs.inputs()
    }

    pub(crate) fn included(&self) -> &[PathBuf] {
        &self.needs.included
    }

    /// Whether a case writes a file that another names, so that their order matters.
    pub(crate) fn cases_share_outputs(&self) -> bool {
        self.needs.cases_share_outputs
    }
}

fn step_file(files: &dyn Files, path: &Path) -> Result<StepFile> {
    let folder = path.parent().unwrap_or(Path::new("")).into();
    let (text, encoding_note) = files::decode_with_note(&files.read(path)?);
    Ok(StepFile { name: files::name(path), text: text.into(), folder, encoding_note, included_at: None })
}

pub fn replaces_machine(step: &Step) -> bool {
    matches!(step, Step::Machine { .. } | Step::Load { .. })
}

/// A path with the machine's name in the place of `{machine}`.
pub fn for_machine(path: &Path, model: Model) -> PathBuf {
    path.to_str().map_or_else(|| path.into(), |text| text.replace("{machine}", model.name()).into())
}
