//! [`TestRun`]: runs a script as tests, polled as a [`Runner`] is. A script with no cases is one test.
//! Otherwise the set-up runs once, as the start of the first test, and each case runs on a copy of the result.

use crate::coverage::Counts;
use crate::{Event, Runner, Script, Stop, Task};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Debug)]
pub enum TestEvent {
    /// `position` counts the tests of the run from 0. `case` is None for a script that has no cases.
    Started { position: usize, case: Option<String> },
    /// An event of the test that started last, which [`Event::Finished`] ends.
    Running(Event),
    /// The set-up has ended, so [`TestRun::share`] now has the cases.
    SetUp,
}

/// The cases that wait to be run, and the machine from which they start.
pub struct WaitingCases {
    script: Script,
    cases: Vec<usize>,
    /// The position in `cases` of the next one to start.
    next: AtomicUsize,
    start: Result<Runner, FailedSetUp>,
}

#[derive(Clone, Copy)]
struct FailedSetUp {
    is_mistake: bool,
}

impl From<FailedSetUp> for Stop {
    fn from(failure: FailedSetUp) -> Self {
        let message = "the set-up failed: see the first case";
        if failure.is_mistake {
            anyhow::anyhow!(message).into()
        } else {
            Self::Failed(format!("error: {message}"))
        }
    }
}

#[derive(Default)]
pub struct TestRun {
    /// Of the set-up or the test that is running, or that has just finished.
    runner: Option<Runner>,
    /// The script and the cases that will follow, while the set-up runs.
    setting_up: Option<(Script, Vec<usize>)>,
    waiting: Option<Arc<WaitingCases>>,
    events: VecDeque<TestEvent>,
    counts: Counts,
    is_abandoned: bool,
}

impl TestRun {
    /// Runs the whole script, with all its cases. Its includes must have been read.
    pub fn new(runner: Runner, script: Script) -> Self {
        let cases = (0..script.case_count()).collect();
        Self::of_cases(runner, script, cases)
    }

    /// Runs only these cases, which count from 0. If the script has none, `cases` is ignored.
    pub fn of_cases(mut runner: Runner, script: Script, cases: Vec<usize>) -> Self {
        let mut run = Self::default();
        if script.case_count() == 0 {
            run.events.push_back(TestEvent::Started { position: 0, case: None });
            runner.begin(Task::Play(script));
        } else if let Some(&first) = cases.first() {
            run.events.push_back(TestEvent::Started { position: 0, case: Some(script.case_name(first)) });
            runner.begin(Task::SetUp(script.clone()));
            run.setting_up = Some((script, cases));
        }
        Self { runner: Some(runner), ..run }
    }

    /// For [`Self::join`]. None until the set-up has ended, and if the cases must run one at a time.
    pub fn share(&self) -> Option<&Arc<WaitingCases>> {
        self.waiting.as_ref().filter(|waiting| !waiting.script.cases_share_outputs())
    }

    /// A run for another thread. Each case goes to the run that is ready for it first.
    pub fn join(waiting: Arc<WaitingCases>) -> Self {
        Self { waiting: Some(waiting), ..Self::default() }
    }

    /// The next event. None once no case is left.
    pub fn poll(&mut self) -> Option<TestEvent> {
        if let Some(event) = self.events.pop_front() {
            return Some(event);
        }
        match self.runner.as_mut().and_then(Runner::poll) {
            Some(Event::Finished(outcome)) => self.end_task(outcome),
            Some(event) => return Some(TestEvent::Running(event)),
            None => {
                let waiting = self.waiting.clone().filter(|_| !self.is_abandoned)?;
                let position = waiting.next.fetch_add(1, Ordering::Relaxed);
                let case = Some(waiting.script.case_name(*waiting.cases.get(position)?));
                self.events.push_back(TestEvent::Started { position, case });
                self.begin_case(&waiting, position);
            }
        }
        self.events.pop_front()
    }

    fn end_task(&mut self, outcome: Result<(), Stop>) {
        if let Some(runner) = &mut self.runner {
            self.counts.merge(runner.session_mut().take_counts());
        }
        let Some((script, cases)) = self.setting_up.take().filter(|_| !self.is_abandoned) else {
            let outcome = if self.is_abandoned { outcome.and(Err(Stop::Abandoned)) } else { outcome };
            return self.events.push_back(TestEvent::Running(Event::Finished(outcome)));
        };
        let failure = FailedSetUp { is_mistake: matches!(outcome, Err(Stop::BadInput(_))) };
        let start = self.runner.take_if(|_| outcome.is_ok()).ok_or(failure);
        let waiting = Arc::new(WaitingCases { script, cases, next: 1.into(), start });
        self.events.push_back(TestEvent::SetUp);
        match outcome {
            Ok(()) => self.begin_case(&waiting, 0),
            failed => self.events.push_back(TestEvent::Running(Event::Finished(failed))),
        }
        self.waiting = Some(waiting);
    }

    fn begin_case(&mut self, waiting: &WaitingCases, position: usize) {
        // The last machine is dropped only after the next is made. Otherwise the allocator would give its
        // memory back to the system, and take it again, for every case.
        self.runner = match &waiting.start {
            Ok(start) => {
                let mut runner = start.copy();
                runner.begin(Task::Case(waiting.script.clone(), waiting.cases[position]));
                Some(runner)
            }
            Err(failure) => {
                self.events.push_back(TestEvent::Running(Event::Finished(Err((*failure).into()))));
                None
            }
        };
    }

    /// Ends the test that is running with [`Stop::Abandoned`], and starts no more. It must still be polled.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
        self.runner.iter_mut().for_each(Runner::abandon);
    }

    /// For the machine at a frame, or the session of a test that has just finished. If the set-up fails, only
    /// the first case has one. [`Runner::abandon`] on it ends only this test.
    pub fn runner(&mut self) -> Option<&mut Runner> {
        self.runner.as_mut()
    }

    /// What the tests that have finished since the last call have counted.
    pub fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.counts)
    }
}
