//! [`Needs`]: the machines and the files that the steps of a script name, gathered as it is read.

use crate::load::launch::{MachineChoices, Rom};
use crate::outline::Steps;
use crate::script::{Expectation, Step};
use crate::script_file::for_machine;
use media::model::Model;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::PathBuf;

#[derive(Default)]
pub struct Needs {
    /// Each with the folder of its file, and whether it is in a case.
    machine_steps: Vec<(Step, PathBuf, bool)>,
    /// What `machine` steps name together, by case. None is the set-up.
    machine_lists: BTreeMap<Option<usize>, Vec<Model>>,
    /// By folder and by name, in which `{machine}` stays.
    files: BTreeMap<(PathBuf, PathBuf), Use>,
    pub included: Vec<PathBuf>,
    pub cases_share_outputs: bool,
}

#[derive(Default)]
struct Use {
    is_read: bool,
    is_golden: bool,
    is_written_by_case: bool,
    first_case: Option<usize>,
    is_in_several_cases: bool,
}

impl Needs {
    pub fn add(&mut self, case: Option<usize>, steps: Steps) {
        for (step, place) in steps.list {
            let (paths, is_output) = match &step {
                Step::Load { paths, .. } => (paths.as_slice(), false),
                Step::Machine { rom, .. } => (rom.as_slice(), false),
                Step::InsertTape(path)
                | Step::LoadCode { path, .. }
                | Step::Symbols(path)
                | Step::Expect(Expectation::Screen(path, _)) => (std::slice::from_ref(path), false),
                Step::Save(path) | Step::Record(path) => (std::slice::from_ref(path), true),
                _ => continue,
            };
            for path in paths {
                let name = path.strip_prefix(".").unwrap_or(path);
                let file = self.files.entry((place.folder().into(), name.into())).or_default();
                file.is_read |= !is_output;
                file.is_golden |= matches!(step, Step::Expect(_));
                file.is_written_by_case |= is_output && case.is_some();
                file.is_in_several_cases |=
                    case.is_some_and(|case| *file.first_case.get_or_insert(case) != case);
                self.cases_share_outputs |= file.is_written_by_case && file.is_in_several_cases;
            }
            if let Step::Machine { models, .. } = &step {
                if models.len() > 1 {
                    self.machine_lists.entry(case).or_default().extend(models);
                }
                self.machine_steps.push((step, place.folder().into(), case.is_some()));
                self.machine_steps.dedup();
            }
        }
    }

    pub fn machines(&self, case: Option<usize>) -> Vec<Model> {
        let listed = self.machine_lists.get(&case);
        Model::ALL.into_iter().filter(|model| listed.is_some_and(|listed| listed.contains(model))).collect()
    }

    pub fn overrides(&self, choices: &MachineChoices) -> Vec<String> {
        let mut overrides = BTreeSet::new();
        for (step, folder, is_in_case) in &self.machine_steps {
            let Step::Machine { models, ram_kib, rom, dialect, .. } = step else { continue };
            // A case that lists only other machines is skipped, and overrides nothing.
            let is_taken = |model: &Model| models.contains(model) || *is_in_case && models.len() > 1;
            let model = choices.model.filter(is_taken).or(models.first().copied());
            let rom = rom.as_ref().map(|name| Rom::named(folder, name));
            overrides.extend(clash("machine", model, choices.model));
            overrides.extend(clash("--rom", rom, choices.rom.clone()));
            overrides.extend(clash("--ram", *ram_kib, choices.ram_kib));
            overrides.extend(clash("--dialect", *dialect, choices.dialect));
        }
        overrides.into_iter().collect()
    }

    pub fn goldens(&self, model: Option<Model>) -> Vec<PathBuf> {
        let goldens =
            self.files.iter().filter(|(_, file)| file.is_golden).flat_map(|((folder, name), file)| {
                let path = folder.join(model.map_or_else(|| name.clone(), |model| for_machine(name, model)));
                std::iter::repeat_n(path, 1 + usize::from(file.is_in_several_cases))
            });
        goldens.collect()
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        let read = self.files.iter().filter(|(_, file)| file.is_read);
        let mut paths = self.included.clone();
        for ((folder, name), _) in read {
            paths.extend(BTreeSet::from(Model::ALL.map(|model| folder.join(for_machine(name, model)))));
        }
        paths
    }
}

fn clash<T: PartialEq + Display>(option: &str, own: Option<T>, option_value: Option<T>) -> Option<String> {
    let (own, option_value) = own.zip(option_value).filter(|(own, option_value)| own != option_value)?;
    Some(format!("{option} {own}, not {option_value}"))
}
