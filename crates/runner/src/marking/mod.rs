//! Marking a student's program against an assignment. `docs/classroom.md` describes it.
//!
//! An [`Assignment`] is a script. The submission is merged into what that loads (`submission`), and is watched
//! while it shares the machine with the referee's lines (`guard`). It sees no file but the assignment's own
//! (`files`). A [`Marking`] is polled as a [`Runner`] is, and ends at the first failure.

mod files;
mod guard;
mod kept_names;
mod submission;

pub(crate) use guard::Guard;
pub(crate) use submission::Submission;

use crate::files::{Files, name};
use crate::load::launch::Setup;
use crate::load::sources::Source;
use crate::script::{Rule, Step};
use crate::script_file::for_machine;
use crate::{Event, Host, Options, Runner, Script, Stop, Task, Updates};
use anyhow::{Result, ensure};
use emulator::Emulator;
use files::AssignmentFiles;
use media::model::Model;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Assignment {
    script: Script,
    files: AssignmentFiles,
    setup: Setup,
    /// The files of the `library` rules.
    library: Arc<[Source]>,
}

impl Assignment {
    /// `path` is a script, or the name of a bundled assignment. Fails if a file or a variable that it names is
    /// missing.
    pub fn open(files: Arc<dyn Files>, path: &Path, setup: Setup) -> Result<Self> {
        let (files, path) = AssignmentFiles::new(files, path);
        let script = Script::open(&files, &path)?;
        let host = Host::new(Arc::new(files.clone()), drop);
        let (mut loads, mut library, mut model) = (Vec::new(), Vec::new(), setup.model);
        for (step, folder) in script.all_steps() {
            let open = |path: &PathBuf| Source::open(&host, &folder, path, &setup);
            match step {
                Step::Machine { models, .. } => model = models.first().copied().or(model),
                Step::Load { paths, .. } => {
                    let paths =
                        paths.iter().map(|path| model.map_or(path.clone(), |model| for_machine(path, model)));
                    let fixed = paths.filter(|path| !name(path).contains('{'));
                    loads.push(fixed.map(|path| open(&path)).collect::<Result<Vec<_>>>()?);
                }
                Step::Submission(rules) => {
                    for rule in rules {
                        if let Rule::Library(path) = rule {
                            library.push(open(&path)?);
                        }
                    }
                }
                _ => {}
            }
        }
        ensure!(
            script.all_steps().any(|(step, _)| step.can_fail()),
            "{}: the assignment checks nothing",
            script.name
        );
        kept_names::check(&script, &loads, &setup)?;
        Ok(Self { script, files, setup, library: library.into() })
    }

    /// The script and the files that it names.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.script
            .inputs()
            .into_iter()
            .chain(self.library.iter().filter_map(|source| source.path.clone()))
            .collect()
    }

    /// `bytes` are the contents of the student's file, and `path` is for its name and its extension.
    pub fn mark(&self, path: &Path, bytes: Vec<u8>) -> Marking {
        let machines = match self.setup.model.filter(|model| self.script.machines().contains(model)) {
            None if !self.script.machines().is_empty() => {
                self.script.machines().into_iter().map(Some).collect()
            }
            chosen => vec![chosen],
        };
        let submission = Arc::new(Submission::new(&self.script, self.library.clone(), path, bytes.into()));
        let assignment = Self { files: self.files.with_submission(submission.bytes.clone()), ..self.clone() };
        let mut marking = Marking { runner: None, start: None, assignment, submission, machines, done: 0 };
        marking.begin_set_up();
        marking
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mark {
    Pass,
    Fail {
        /// None if it failed before any case, or if there are none.
        case: Option<String>,
        /// One line, which starts with the name of the case.
        reason: String,
        /// As a failed test shows it, with the screen.
        details: String,
    },
}

impl Mark {
    /// For a file that could not even be read.
    pub fn refusal(error: &anyhow::Error) -> Self {
        Self::Fail { case: None, reason: format!("{error:#}"), details: format!("error: {error:#}") }
    }
}

#[derive(Debug)]
pub enum MarkingEvent {
    Frame,
    /// A case is starting, and this many have passed.
    Progress {
        done: usize,
        total: usize,
    },
    Finished(Mark),
}

pub struct Marking {
    assignment: Assignment,
    submission: Arc<Submission>,
    machines: Vec<Option<Model>>,
    /// How many cases have passed, over all the machines. A script with none counts as one.
    done: usize,
    runner: Option<Runner>,
    /// The machine after the set-up, while its cases run.
    start: Option<Runner>,
}

impl Marking {
    /// None once it has finished.
    pub fn poll(&mut self) -> Option<MarkingEvent> {
        loop {
            match self.runner.as_mut()?.poll()? {
                Event::Frame => return Some(MarkingEvent::Frame),
                Event::Finished(Ok(())) => return Some(self.go_on()),
                Event::Finished(Err(stop)) => return Some(MarkingEvent::Finished(self.failure(&stop))),
                _ => {}
            }
        }
    }

    /// The machine at a frame, or as it was when it failed.
    pub fn emulator(&mut self) -> Option<&mut Emulator> {
        self.runner.as_mut()?.emulator()
    }

    fn cases(&self) -> usize {
        self.assignment.script.case_count().max(1)
    }

    fn begin_set_up(&mut self) {
        let Assignment { script, files, setup, .. } = self.assignment.clone();
        let options = Options { machine: self.machines[self.done / self.cases()], ..Options::default() };
        let mut runner = Runner::new(Arc::new(files), setup, Vec::new(), &script.folder, options);
        runner.session_mut().isolate_for_test(Updates::default());
        runner.session_mut().mark(self.submission.clone());
        runner.begin(if script.case_count() == 0 { Task::Play(script) } else { Task::SetUp(script) });
        (self.runner, self.start) = (Some(runner), None);
    }

    fn go_on(&mut self) -> MarkingEvent {
        let has_set_up = self.start.is_none() && self.assignment.script.case_count() > 0;
        if has_set_up {
            self.start = self.runner.take();
        } else {
            self.done += 1;
        }
        let (total, case) = (self.cases() * self.machines.len(), self.done % self.cases());
        match &self.start {
            _ if self.done == total => return MarkingEvent::Finished(Mark::Pass),
            Some(start) if has_set_up || case > 0 => {
                self.runner.insert(start.copy()).begin(Task::Case(self.assignment.script.clone(), case))
            }
            _ => self.begin_set_up(),
        }
        MarkingEvent::Progress { done: self.done, total }
    }

    fn failure(&self, stop: &Stop) -> Mark {
        let (details, index) = (stop.to_string(), self.done % self.cases());
        let case = self.start.as_ref().map(|_| self.assignment.script.case_name(index));
        let machine = self.machines[self.done / self.cases()].filter(|_| self.machines.len() > 1);
        let headline = details.lines().next().unwrap_or_default().trim_start_matches("error: ");
        // A mistake in the listing is rendered with its place on the next line.
        let place = details
            .lines()
            .nth(1)
            .and_then(|line| line.split_once(&format!("--> {}:", self.submission.name)));
        let line =
            place.and_then(|(_, place)| Some(format!("line {} of the file", place.split(':').next()?)));
        let parts = [machine.map(|model| model.to_string()), case.clone(), line, Some(headline.into())];
        Mark::Fail { case, reason: parts.into_iter().flatten().collect::<Vec<_>>().join(": "), details }
    }
}
