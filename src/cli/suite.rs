//! Finding scripts, and running them as tests in parallel.

use anyhow::{Context, Result};
use media::model::Model;
use native::FileSystem;
use native::driver::{self, Headless, Observer};
use native::files;
use native::interrupt;
use runner::coverage::Counts;
use runner::load::launch::{MachineChoices, Setup};
use runner::{Options, Script, Stop, Task, Updates};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use walkdir::{DirEntry, WalkDir};

/// One script on one machine.
#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub name: String,
    pub path: PathBuf,
    machine: Option<Model>,
    /// The files besides the script on which its outcome depends.
    inputs: Vec<PathBuf>,
    goldens: Vec<PathBuf>,
    /// Why it is not to be run, if it is not.
    pub skipped: Option<String>,
    /// The command-line options that its `machine` steps override.
    pub overrides: Vec<String>,
}

impl Case {
    /// The script and its inputs.
    pub fn files(&self) -> Vec<PathBuf> {
        [&self.inputs[..], std::slice::from_ref(&self.path)].concat()
    }
}

pub struct Outcome {
    pub result: Result<(), Stop>,
    /// What its steps printed.
    pub output: String,
    pub counts: Counts,
    pub time: Duration,
}

/// The tests among the files named and under the folders named, in the order of their names; and the folders
/// that were searched. The model in `choices` picks one where a script names several.
pub fn find(paths: &[PathBuf], choices: &MachineChoices) -> Result<(Vec<Case>, Vec<PathBuf>)> {
    let is_hidden = |entry: &DirEntry| entry.file_name().to_string_lossy().starts_with('.');
    let is_cache =
        |entry: &DirEntry| entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
    let (mut cases, mut folders) = (Vec::new(), Vec::new());
    for path in paths {
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry) && !is_cache(entry))
        {
            let entry = entry
                .map_err(std::io::Error::from)
                .with_context(|| format!("cannot read {}", files::name(path)))?;
            if entry.path().is_dir() {
                folders.push(entry.into_path());
            } else if entry.depth() == 0 || files::extension(entry.path()) == "zxt" {
                cases.extend(cases_of(entry.path().strip_prefix(".").unwrap_or(entry.path()), choices));
            }
        }
    }
    let mut seen = std::collections::HashSet::new();
    cases.retain(|case| seen.insert(case.name.clone()));
    Ok((cases, folders))
}

/// A script that cannot be read is one test, which fails when it is run.
fn cases_of(path: &Path, choices: &MachineChoices) -> Vec<Case> {
    let script = Script::open(&FileSystem, path).unwrap_or_default();
    let (machines, inputs) = (script.machines(), script.inputs());
    let case = |machine: Option<Model>| {
        let name = files::name(path) + &machine.map(|machine| format!(" [{machine}]")).unwrap_or_default();
        let (goldens, overrides) = (script.goldens(machine), script.overrides(choices));
        Case { name, path: path.into(), machine, inputs: inputs.clone(), goldens, skipped: None, overrides }
    };
    match choices.model {
        _ if machines.is_empty() => vec![case(None)],
        None => machines.into_iter().map(Some).map(case).collect(),
        Some(wanted) if machines.contains(&wanted) => vec![case(Some(wanted))],
        Some(wanted) => {
            let names: Vec<&str> = machines.into_iter().map(Model::name).collect();
            let skipped = Some(format!("it is for the {}, not the {wanted}", names.join(" and the ")));
            vec![Case { skipped, overrides: Vec::new(), ..case(None) }]
        }
    }
}

/// Whether two tests may use the same golden. `--update` must then run serially to be deterministic.
pub fn share_goldens(cases: &[Case]) -> bool {
    let mut seen = std::collections::HashSet::new();
    !cases.iter().flat_map(|case| &case.goldens).all(|golden| seen.insert(golden))
}

/// Buffers what a test prints, so that parallel tests are reported in order.
struct Transcript(String);

impl Observer for Transcript {
    fn output(&mut self, text: &str) {
        self.0.push_str(text);
    }
}

fn run_case(case: &Case, setup: &Setup, options: Options, updates: &Updates) -> Outcome {
    let (start, mut transcript) = (Instant::now(), Transcript(String::new()));
    let folder = case.path.parent().unwrap_or(Path::new(""));
    let mut runner =
        driver::new_runner(setup.clone(), Vec::new(), folder, Options { machine: case.machine, ..options });
    runner.session_mut().isolate_for_test(updates.clone());
    // A trace is too long to keep.
    let observer: &mut dyn Observer = if options.probes.traces { &mut Headless } else { &mut transcript };
    let script = Script::open(&FileSystem, &case.path).map_err(Stop::from);
    let result = script.and_then(|script| driver::drive(&mut runner, Task::Play(script), observer));
    Outcome {
        result,
        output: transcript.0,
        counts: runner.session_mut().take_counts(),
        time: start.elapsed(),
    }
}

/// `progress` is called as each test ends. `report` is called in the order of `cases`.
pub fn run(
    cases: &[Case],
    setup: &Setup,
    options: Options,
    jobs: usize,
    mut progress: impl FnMut(&mut Outcome),
    mut report: impl FnMut(&Case, Outcome),
) {
    let (next, (sender, receiver)) = (AtomicUsize::new(0), mpsc::sync_channel(0));
    let (updates, _deferral) = (&Updates::default(), interrupt::defer());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(cases.len())) {
            let next = &next;
            scope.spawn(move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(case) = cases.get(index).filter(|_| !interrupt::is_pending()) else { break };
                    if sender.send((index, run_case(case, setup, options, updates))).is_err() {
                        break;
                    }
                }
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, mut outcome) in receiver.into_iter().filter(|_| !interrupt::is_pending()) {
            progress(&mut outcome);
            early.insert(index, outcome);
            while let Some(outcome) = early.remove(&due) {
                report(&cases[due], outcome);
                due += 1;
            }
        }
    });
}
