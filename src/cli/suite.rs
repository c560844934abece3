//! Running tests in parallel, and reporting them in order.
//!
//! Each thread takes the next script and runs its tests. Once no script is left, it joins in with the cases of
//! those that are still running.

use super::find_tests::{Batch, Selection};
use native::FileSystem;
use native::driver;
use native::interrupt;
use runner::coverage::Counts;
use runner::load::launch::Setup;
use runner::{Event, Options, Script, Stop, TestEvent, TestRun, Updates, WaitingCases};
use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::mpsc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

/// How many outcomes may wait for the report before the tests wait too.
const QUEUED_OUTCOMES: usize = 64;

pub struct Outcome {
    /// None if the script has no cases.
    pub case: Option<String>,
    pub result: Result<(), Stop>,
    /// What its steps printed and told, kept so that parallel tests are reported in order.
    pub events: Vec<Event>,
    pub time: Duration,
}

pub struct Suite<'a> {
    /// Each has at least one test to run.
    pub batches: Vec<&'a Batch>,
    pub selection: &'a Selection,
    pub setup: Setup,
    pub options: Options,
    pub updates: Updates,
    pub jobs: usize,
    /// Is given each event as it happens, and returns it if it is to be kept for the report.
    pub triage: &'a (dyn Fn(Event) -> Option<Event> + Sync),
}

/// An outcome on its way to the report.
struct Delivery {
    /// Its batch, and its position in that.
    order: (usize, usize),
    is_last_of_batch: bool,
    outcome: Outcome,
    counts: Counts,
}

/// The cases of a batch that other threads may take, and how many it has. It is locked during the set-up.
type Offer = Mutex<(Weak<WaitingCases>, usize)>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Suite<'_> {
    /// `progress` is called as each test ends. `report` is called in the order of the tests.
    pub fn run(&self, mut progress: impl FnMut(Counts), mut report: impl FnMut(&Batch, Outcome)) {
        let offers: Vec<Offer> = self.batches.iter().map(|_| Offer::default()).collect();
        let (untaken, _deferral) = (Mutex::new(0..offers.len()), interrupt::defer());
        let (mut early, mut due) = (BTreeMap::new(), (0, 0));
        let mut receive = |delivery: Delivery| {
            progress(delivery.counts);
            early.insert(delivery.order, (delivery.outcome, delivery.is_last_of_batch));
            while let Some((outcome, is_last_of_batch)) =
                early.remove(&due).filter(|_| !interrupt::is_pending())
            {
                report(self.batches[due.0], outcome);
                due = if is_last_of_batch { (due.0 + 1, 0) } else { (due.0, due.1 + 1) };
            }
        };
        let threads = self.jobs.min(self.batches.iter().map(|batch| batch.count).sum());
        if threads <= 1 {
            // So that a trace never runs ahead of the report of the test before it.
            return self.work(&offers, &untaken, &mut receive);
        }
        std::thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(QUEUED_OUTCOMES);
            for sender in std::iter::repeat_n(sender, threads) {
                let (offers, untaken) = (&offers, &untaken);
                scope.spawn(move || self.work(offers, untaken, &mut |delivery| drop(sender.send(delivery))));
            }
            receiver.into_iter().for_each(receive);
        });
    }

    fn work(&self, offers: &[Offer], untaken: &Mutex<Range<usize>>, deliver: &mut dyn FnMut(Delivery)) {
        // The offer is locked before the queue is unlocked, so that no thread can find it empty too soon.
        let take = || lock(untaken).next().map(|index| (index, lock(&offers[index])));
        while let Some((index, offer)) = take().filter(|_| !interrupt::is_pending()) {
            match self.open(self.batches[index]) {
                Ok((run, count)) => self.drive(run, index, count, Some(offer), deliver),
                Err(error) => {
                    let outcome = Outcome {
                        case: None,
                        result: Err(error.into()),
                        events: Vec::new(),
                        time: Duration::ZERO,
                    };
                    let counts = Counts::default();
                    deliver(Delivery { order: (index, 0), is_last_of_batch: true, outcome, counts });
                }
            }
        }
        for (index, offer) in offers.iter().enumerate().filter(|(index, _)| self.batches[*index].count > 1) {
            let (waiting, count) = lock(offer).clone();
            if let Some(waiting) = waiting.upgrade() {
                self.drive(TestRun::join(waiting), index, count, None, deliver);
            }
        }
    }

    /// Also returns the number of tests.
    fn open(&self, batch: &Batch) -> anyhow::Result<(TestRun, usize)> {
        let script = Script::open(&FileSystem, &batch.path)?;
        let cases = self.selection.cases(&script, batch);
        let has_tests = script.case_count() == 0 || !cases.is_empty();
        anyhow::ensure!(has_tests, "{} changed while the tests were running", script.name);
        let folder = batch.path.parent().unwrap_or(Path::new(""));
        let options = Options { machine: batch.machine, ..self.options };
        let mut runner = driver::new_runner(self.setup.clone(), Vec::new(), folder, options);
        runner.session_mut().isolate_for_test(self.updates.clone());
        let count = cases.len().max(1);
        Ok((TestRun::of_cases(runner, script, cases), count))
    }

    fn drive(
        &self,
        mut run: TestRun,
        batch: usize,
        count: usize,
        mut offer: Option<MutexGuard<(Weak<WaitingCases>, usize)>>,
        deliver: &mut dyn FnMut(Delivery),
    ) {
        let (mut position, mut case, mut start, mut events) = (0, None, Instant::now(), Vec::new());
        loop {
            if interrupt::is_pending() {
                run.abandon();
            }
            match run.poll() {
                None => return,
                Some(TestEvent::Started { position: next, case: name }) => {
                    (position, case, start) = (next, name, Instant::now())
                }
                Some(TestEvent::SetUp) => {
                    if let Some((mut offer, waiting)) = offer.take().zip(run.share()) {
                        *offer = (Arc::downgrade(waiting), count);
                    }
                }
                Some(TestEvent::Running(Event::Frame)) => {}
                Some(TestEvent::Running(Event::Finished(result))) => {
                    let (case, events, time) = (case.take(), std::mem::take(&mut events), start.elapsed());
                    deliver(Delivery {
                        order: (batch, position),
                        is_last_of_batch: position + 1 == count,
                        outcome: Outcome { case, result, events, time },
                        counts: run.take_counts(),
                    });
                }
                Some(TestEvent::Running(event)) => events.extend((self.triage)(event)),
            }
        }
    }
}

impl Outcome {
    /// What its steps printed.
    pub fn output(&self) -> String {
        let texts =
            self.events.iter().map(|event| if let Event::Output(text) = event { text.as_str() } else { "" });
        texts.collect()
    }
}
