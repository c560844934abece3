//! `zxtower test`: its options and its watch loop. `find_tests` finds the tests, `suite` runs them, and
//! `test_report` reports them.

use super::Status;
use super::find_tests::{self, Batch, Selection};
use super::format::Format;
use super::junit::Junit;
use super::options::{Machine, Probes};
use super::suite::Suite;
use super::test_report::Report;
use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use native::driver::Observer;
use native::files;
use native::notice;
use native::watch::Watcher;
use runner::coverage::Counts;
use runner::overwrite::Inputs;
use runner::{Event, Options, Updates};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// Scripts, and folders to search for .zxt files
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Run only the tests whose names contain this, in either case. May be given several times
    #[arg(long, short, value_name = "TEXT")]
    filter: Vec<String>,
    /// Write the goldens of `expect screen` rather than fail on them
    #[arg(long)]
    update: bool,
    /// Stay, and run again the tests that each saved file affects
    #[arg(long)]
    watch: bool,
    /// How many tests run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write the outcomes as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    probes: Probes,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    fn check_outputs(&self, batches: &[Batch]) -> Result<()> {
        let mut inputs = Inputs::new(native::host().files);
        inputs.add(batches.iter().flat_map(Batch::files).chain(self.machine.setup().rom.path()));
        self.probes.check_output(&inputs)?;
        let Some(junit) = &self.junit else { return Ok(()) };
        ensure!(!self.probes.writes(junit), "--junit and --coverage both name {}", files::name(junit));
        inputs.check_report("--junit", junit)
    }

    fn selection(&self) -> Selection {
        let filters = self.filter.iter().map(|text| text.to_lowercase()).collect();
        Selection { choices: self.machine.choices(), filters }
    }

    /// Has the batches with no test to run too, since a change to their files may give them one.
    fn find(&self) -> Result<(Vec<Batch>, Vec<PathBuf>)> {
        let (batches, folders) = self.selection().find(&self.paths)?;
        self.check_outputs(&batches)?;
        let names: Vec<String> = self.paths.iter().map(|path| files::name(path)).collect();
        ensure!(!batches.is_empty(), "there is no .zxt script to run under {}", names.join(", "));
        let broken = batches.iter().find(|batch| batch.is_broken);
        ensure!(
            batches.iter().any(has_tests),
            "no script under {} has a name with {:?}, nor does any case{}",
            names.join(", "),
            self.filter.join(" or "),
            broken
                .map(|batch| format!("; {} cannot be read: run it to see why", batch.name))
                .unwrap_or_default()
        );
        Ok((batches, folders))
    }
}

fn has_tests(batch: &Batch) -> bool {
    batch.count > 0 || !batch.skipped.is_empty()
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    arguments.format.start();
    arguments.format.end(run_or_watch(arguments))
}

fn run_or_watch(arguments: &Arguments) -> Result<Status> {
    let (mut batches, folders) = arguments.find()?;
    if !arguments.watch {
        return run_batches(arguments, &batches);
    }
    let (mut watcher, mut due) = (Watcher::new(folders), batches.clone());
    loop {
        watcher.add(batches.iter().flat_map(Batch::files));
        if due.iter().any(has_tests) {
            run_batches(arguments, &due)?;
            arguments.format.send("watching", &[]);
            if !arguments.format.is_json {
                notice::print("Watching for changes; Ctrl-C stops.");
            }
        }
        let changed = watcher.wait();
        let (found, folders) =
            arguments.find().map_err(|error| arguments.format.stop(&error.into())).unwrap_or_default();
        watcher.add(folders);
        let is_due = |batch: &&Batch| {
            !batches.contains(batch) || batch.files().iter().any(|file| changed.contains(file))
        };
        due = found.iter().filter(is_due).cloned().collect();
        batches = found;
    }
}

fn run_batches(arguments: &Arguments, batches: &[Batch]) -> Result<Status> {
    let options = Options {
        updates_goldens: arguments.update,
        probes: arguments.probes.options(),
        ..Options::default()
    };
    let traces = options.probes.traces;
    let is_serial = traces || arguments.update && find_tests::share_goldens(batches);
    let jobs = arguments.jobs.or(std::thread::available_parallelism().ok()).filter(|_| !is_serial);
    let total = batches.iter().map(|batch| batch.count as u64).sum();
    let format = arguments.format;
    let bar = if traces || format.is_json { ProgressBar::hidden() } else { ProgressBar::new(total) };
    // A trace is too long to keep. In text, a notice goes to standard error at once.
    let triage = move |event: Event| {
        if traces || !format.is_json && matches!(event, Event::Notice(_)) {
            { format }.event(event);
            return None;
        }
        Some(event)
    };
    let suite = Suite {
        batches: batches.iter().filter(|batch| batch.count > 0).collect(),
        selection: &arguments.selection(),
        setup: arguments.machine.setup(),
        options,
        updates: Updates::default(),
        jobs: jobs.map_or(1, NonZeroUsize::get),
        triage: &triage,
    };
    let (mut counts, mut junit) =
        (Counts::default(), arguments.junit.as_ref().map(|path| (Junit::new(), path)));
    let (mut report, mut printed) = (Report::new(format, batches), Ok(()));
    suite.run(
        |more| {
            counts.merge(more);
            bar.inc(1);
        },
        |batch, outcome| {
            if let Some((junit, _)) = &mut junit {
                junit.add(&batch.test_name(outcome.case.as_deref()), &outcome);
            }
            printed = bar.suspend(|| report.add(batch, outcome));
        },
    );
    bar.finish_and_clear();
    printed?;
    if let Some((mut junit, path)) = junit {
        for batch in batches {
            for (case, reason) in &batch.skipped {
                junit.add_skipped(&batch.test_name(case.as_deref()), reason);
            }
        }
        files::write(path, junit.into_xml()?.as_bytes())?;
    }
    arguments.probes.report(&counts, format)?;
    report.summarise()?;
    ensure!(total > 0, "every script was skipped, so there is no test to run");
    Ok(report.worst)
}
