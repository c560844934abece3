//! Finding scripts, and choosing the tests in them.

use anyhow::{Context, Result};
use media::model::Model;
use native::FileSystem;
use native::files;
use runner::Script;
use runner::load::launch::MachineChoices;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The tests that one script has for one machine: its cases, or else the script itself. The script is read
/// again when they run, so that only those that are running take memory.
#[derive(Clone, PartialEq, Eq)]
pub struct Batch {
    pub name: String,
    pub path: PathBuf,
    pub machine: Option<Model>,
    /// How many of its tests are to be run.
    pub count: usize,
    /// Each test that is not to be run on the chosen machine: its case's name, if it is one, and why.
    pub skipped: Vec<(Option<String>, String)>,
    /// The command-line options that its `machine` steps override.
    pub overrides: Vec<String>,
    /// The script cannot be read, so its cases are not known.
    pub is_broken: bool,
    /// The files besides the script on which its outcome depends.
    inputs: Vec<PathBuf>,
    goldens: Vec<PathBuf>,
}

impl Batch {
    /// The script and its inputs.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.inputs[..], std::slice::from_ref(&self.path)].concat()
    }

    pub fn test_name(&self, case: Option<&str>) -> String {
        case.map_or_else(|| self.name.clone(), |case| format!("{}: {case}", self.name))
    }
}

/// What the command line asks for.
pub struct Selection {
    /// Its model picks one where a script names several.
    pub choices: MachineChoices,
    /// In lower case.
    pub filters: Vec<String>,
}

impl Selection {
    /// The cases of `script` that `batch` is to run.
    pub fn cases(&self, script: &Script, batch: &Batch) -> Vec<usize> {
        let to_run =
            self.tests(script, batch).filter(|(_, machines)| batch.machine.is_some() || machines.is_empty());
        to_run.filter_map(|(case, _)| case).collect()
    }

    /// The tests of a batch that pass the filter, each with the machines that it names together.
    fn tests(&self, script: &Script, batch: &Batch) -> impl Iterator<Item = (Option<usize>, Vec<Model>)> {
        let whole = (script.case_count() == 0).then(|| (None, script.machines()));
        let cases = (0..script.case_count()).map(|index| (Some(index), script.machines_of_case(index)));
        whole.into_iter().chain(cases).filter(move |(case, machines)| {
            let is_wanted = |model: &Model| self.choices.model.is_none_or(|wanted| wanted == *model);
            // A skipped test belongs to the batch with no machine.
            let is_in_batch = match batch.machine {
                Some(model) => machines.contains(&model) && is_wanted(&model),
                None => !machines.iter().any(is_wanted),
            };
            is_in_batch && (self.filters.is_empty() || self.matches(&test_name(script, batch, *case)))
        })
    }

    fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        self.filters.iter().any(|filter| text.contains(filter))
    }

    /// The batches among the files named and under the folders named, in the order of their names; and the
    /// folders that were searched. A script with no test to run still has one batch.
    pub fn find(&self, paths: &[PathBuf]) -> Result<(Vec<Batch>, Vec<PathBuf>)> {
        let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
        let is_cache =
            |entry: &DirEntry| entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
        let (mut batches, mut folders) = (Vec::new(), Vec::new());
        for path in paths {
            let entries = WalkDir::new(path).sort_by_file_name().into_iter();
            for entry in
                entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry) && !is_cache(entry))
            {
                let entry = entry
                    .map_err(std::io::Error::from)
                    .with_context(|| format!("cannot read {}", files::name(path)))?;
                if entry.path().is_dir() {
                    folders.push(entry.into_path());
                } else if entry.depth() == 0 || files::extension(entry.path()) == "zxt" {
                    batches.extend(self.batches_of(entry.path().strip_prefix(".").unwrap_or(entry.path())));
                }
            }
        }
        let mut seen = HashSet::new();
        batches.retain(|batch| seen.insert(batch.name.clone()));
        Ok((batches, folders))
    }

    fn batches_of(&self, path: &Path) -> Vec<Batch> {
        let Ok(script) = Script::open(&FileSystem, path) else { return vec![self.broken(path)] };
        let batch = |machine: Option<Model>| {
            let (mut batch, mut count, mut skipped) = (empty_batch(path, machine), 0, Vec::new());
            for (case, machines) in self.tests(&script, &batch) {
                match self.choices.model.filter(|_| machine.is_none() && !machines.is_empty()) {
                    Some(wanted) => {
                        let names: Vec<&str> = machines.into_iter().map(Model::name).collect();
                        let reason = format!("it is for the {}, not the {wanted}", names.join(" and the "));
                        skipped.push((case.map(|index| script.case_name(index)), reason));
                    }
                    None => count += 1,
                }
            }
            if count > 0 {
                (batch.goldens, batch.overrides) = (script.goldens(machine), script.overrides(&self.choices));
            }
            (count > 0 || machine.is_none()).then(|| Batch {
                count,
                skipped,
                inputs: script.inputs(),
                ..batch
            })
        };
        std::iter::once(None).chain(Model::ALL.map(Some)).filter_map(batch).collect()
    }

    /// A script that cannot be read is one test, which fails when it is run. A filter that names one of its
    /// cases takes it too.
    fn broken(&self, path: &Path) -> Batch {
        let batch = empty_batch(path, None);
        let is_case = |line: &&str| line.trim_start().to_lowercase().starts_with("case");
        let is_chosen = self.filters.is_empty()
            || self.matches(&batch.name)
            || files::read_text(path)
                .is_ok_and(|text| text.lines().filter(is_case).any(|line| self.matches(line)));
        Batch {
            count: is_chosen.into(),
            is_broken: true,
            inputs: Script::included_by(&FileSystem, path),
            ..batch
        }
    }
}

fn empty_batch(path: &Path, machine: Option<Model>) -> Batch {
    let name = files::name(path) + &machine.map(|machine| format!(" [{machine}]")).unwrap_or_default();
    let (skipped, overrides, inputs, goldens) = Default::default();
    Batch {
        name,
        path: path.into(),
        machine,
        count: 0,
        skipped,
        overrides,
        is_broken: false,
        inputs,
        goldens,
    }
}

fn test_name(script: &Script, batch: &Batch, case: Option<usize>) -> String {
    batch.test_name(case.map(|index| script.case_name(index)).as_deref())
}

/// Whether two tests may use the same golden. `--update` must then run serially to be deterministic.
pub fn share_goldens(batches: &[Batch]) -> bool {
    let mut seen = HashSet::new();
    !batches.iter().flat_map(|batch| &batch.goldens).all(|golden| seen.insert(golden))
}
