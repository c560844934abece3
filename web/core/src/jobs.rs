//! Running tests and marking. Each call may take long, so the page makes them in a worker.

use crate::disk::Disk;
use crate::{failure, model_named};
use media::formats::png;
use media::model::Model;
use runner::load::launch::Setup;
use runner::load::sources::Source;
use runner::marking::{Assignment, Mark, Marking, MarkingEvent};
use runner::{Event, Options, Runner, Script, Stop, TestEvent, TestRun, Updates};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

/// What a test prints is cut here, so that a loop cannot fill the page.
const MOST_OUTPUT: usize = 64 << 10;

#[wasm_bindgen(getter_with_clone)]
pub struct TestResult {
    pub name: String,
    /// As `zxtower test` prints it.
    pub failure: Option<String>,
    pub output: String,
    /// The machine's picture at a failure, as a PNG file.
    pub picture: Option<Vec<u8>>,
}

#[wasm_bindgen]
pub struct Tests {
    runs: Vec<(Option<Model>, TestRun)>,
    #[wasm_bindgen(readonly)]
    pub total: usize,
}

#[wasm_bindgen]
impl Tests {
    /// Unless the script has a `load` of its own, it starts with `program` loaded. `update` is as `--update`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        disk: &Disk,
        script: &str,
        program: &str,
        machine: Option<String>,
        update: bool,
    ) -> Result<Self, JsError> {
        let script = Script::open(disk, Path::new(script)).map_err(failure)?;
        let setup = Setup { model: model_named(machine)?, ..Setup::default() };
        let paths = Vec::from_iter((!script.loads_program()).then(|| PathBuf::from(program)));
        let sources = Source::open_all(&disk.host(), Path::new(""), &paths, &setup).map_err(failure)?;
        let (mut runs, mut total, updates) = (Vec::new(), 0, Updates::default());
        for machine in [None].into_iter().chain(Model::ALL.map(Some)).rev() {
            let is_for =
                |listed: Vec<Model>| machine.map_or(listed.is_empty(), |model| listed.contains(&model));
            let cases: Vec<usize> =
                (0..script.case_count()).filter(|&case| is_for(script.machines_of_case(case))).collect();
            if !cases.is_empty() || script.case_count() == 0 && is_for(script.machines()) {
                let options = Options { machine, updates_goldens: update, ..Options::default() };
                let mut runner = Runner::new(
                    Arc::new(disk.clone()),
                    setup.clone(),
                    sources.clone(),
                    Path::new(""),
                    options,
                );
                runner.session_mut().isolate_for_test(updates.clone());
                total += cases.len().max(1);
                runs.push((machine, TestRun::of_cases(runner, script.clone(), cases)));
            }
        }
        Ok(Self { runs, total })
    }

    /// Runs the next test. None once all have run.
    #[wasm_bindgen(js_name = runNext)]
    pub fn run_next(&mut self) -> Option<TestResult> {
        let (mut name, mut output) = (String::new(), String::new());
        loop {
            let (machine, run) = self.runs.last_mut()?;
            match run.poll() {
                None => drop(self.runs.pop()),
                Some(TestEvent::Started { case, .. }) => {
                    name = case.unwrap_or("the script".into())
                        + &machine.map(|model| format!(" [{model}]")).unwrap_or_default()
                }
                Some(TestEvent::Running(Event::Output(text))) if output.len() < MOST_OUTPUT => {
                    output += &text
                }
                Some(TestEvent::Running(Event::Notice(notice))) if output.len() < MOST_OUTPUT => {
                    output += &format!("{notice}\n")
                }
                Some(TestEvent::Running(Event::Finished(outcome))) => {
                    let emulator = run.runner().and_then(Runner::emulator).filter(|_| outcome.is_err());
                    let picture = emulator.map(|emulator| png::encode(&emulator.screen().screenshot()));
                    return Some(TestResult {
                        name,
                        failure: outcome.as_ref().err().map(Stop::to_string),
                        output,
                        picture,
                    });
                }
                Some(_) => {}
            }
        }
    }
}

/// How far the marking has got. With no failure, it has passed once `done` is `total`.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, Default)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
    /// The name of the case that has failed.
    #[wasm_bindgen(js_name = failedCase)]
    pub failed_case: Option<String>,
    /// As in the table of `zxtower mark`.
    pub reason: Option<String>,
}

#[wasm_bindgen]
pub struct Marker {
    marking: Marking,
    progress: Progress,
}

#[wasm_bindgen]
impl Marker {
    #[wasm_bindgen(constructor)]
    pub fn new(assignment: &str, name: &str, submission: Vec<u8>) -> Result<Self, JsError> {
        let assignment = Assignment::open(Arc::new(Disk::new()), Path::new(assignment), Setup::default())
            .map_err(failure)?;
        Ok(Self { marking: assignment.mark(Path::new(name), submission), progress: Progress::default() })
    }

    /// Runs the next case. None once there is a mark.
    #[wasm_bindgen(js_name = runNext)]
    pub fn run_next(&mut self) -> Option<Progress> {
        let progress = &mut self.progress;
        match std::iter::from_fn(|| self.marking.poll())
            .find(|event| !matches!(event, MarkingEvent::Frame))?
        {
            MarkingEvent::Progress { done, total } => (progress.done, progress.total) = (done, total),
            MarkingEvent::Finished(Mark::Fail { case, reason, .. }) => {
                (progress.failed_case, progress.reason) = (case, Some(reason))
            }
            _ => progress.done = progress.total,
        }
        Some(progress.clone())
    }
}
