//! `zxtower test`: its options, its watch loop and its summary. `suite` finds and runs the tests.

use super::junit::Junit;
use super::options::{Machine, Probes};
use super::suite::{self, Case};
use super::{Status, print, report_stop};
use anyhow::{Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use native::files;
use native::notice;
use native::watch::Watcher;
use runner::Options;
use runner::coverage::Counts;
use runner::files::Files;
use runner::overwrite::Inputs;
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
    probes: Probes,
    #[command(flatten)]
    machine: Machine,
}

impl Arguments {
    fn check_outputs(&self, cases: &[Case]) -> Result<()> {
        let mut inputs = Inputs::new(native::host().files);
        inputs.add(cases.iter().flat_map(Case::files).chain(self.machine.setup().rom.path()));
        let coverage = self.probes.check_output(&inputs)?;
        let Some(junit) = &self.junit else { return Ok(()) };
        let is_shared =
            coverage.is_some_and(|path| path == junit || native::FileSystem.is_same_file(path, junit));
        ensure!(!is_shared, "--junit and --coverage both name {}", files::name(junit));
        inputs.check_report("--junit", junit)
    }

    fn find(&self) -> Result<(Vec<Case>, Vec<PathBuf>)> {
        let (mut cases, folders) = suite::find(&self.paths, &self.machine.choices())?;
        self.check_outputs(&cases)?;
        let names: Vec<String> = self.paths.iter().map(|path| files::name(path)).collect();
        ensure!(!cases.is_empty(), "there is no .zxt script to run under {}", names.join(", "));
        let matches = |case: &Case| {
            self.filter.iter().any(|text| case.name.to_lowercase().contains(&text.to_lowercase()))
        };
        cases.retain(|case| self.filter.is_empty() || matches(case));
        ensure!(
            !cases.is_empty(),
            "no script under {} has a name with {:?}",
            names.join(", "),
            self.filter.join(" or ")
        );
        Ok((cases, folders))
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (mut cases, folders) = arguments.find()?;
    if !arguments.watch {
        return run_cases(arguments, &cases);
    }
    let (mut watcher, mut due) = (Watcher::new(folders), cases.clone());
    loop {
        watcher.add(cases.iter().flat_map(Case::files));
        if !due.is_empty() {
            run_cases(arguments, &due)?;
            notice::print("Watching for changes; Ctrl-C stops.");
        }
        let changed = watcher.wait();
        let (found, folders) = arguments
            .find()
            .inspect_err(|error| notice::print(&format!("error: {error:#}")))
            .unwrap_or_default();
        watcher.add(folders);
        let is_due =
            |case: &&Case| !cases.contains(case) || case.files().iter().any(|file| changed.contains(file));
        due = found.iter().filter(is_due).cloned().collect();
        cases = found;
    }
}

fn run_cases(arguments: &Arguments, cases: &[Case]) -> Result<Status> {
    let (skipped, cases): (Vec<Case>, Vec<Case>) =
        cases.iter().cloned().partition(|case| case.skipped.is_some());
    let options = Options {
        updates_goldens: arguments.update,
        probes: arguments.probes.options(),
        ..Options::default()
    };
    let is_serial = options.probes.traces || arguments.update && suite::share_goldens(&cases);
    let jobs = arguments.jobs.or(std::thread::available_parallelism().ok()).filter(|_| !is_serial);
    let bar =
        if options.probes.traces { ProgressBar::hidden() } else { ProgressBar::new(cases.len() as u64) };
    let (mut counts, mut junit) =
        (Counts::default(), arguments.junit.as_ref().map(|path| (Junit::new(), path)));
    let (mut worst, mut failed, mut printed) = (Status::Success, Vec::new(), Ok(()));
    suite::run(
        &cases,
        &arguments.machine.setup(),
        options,
        jobs.map_or(1, NonZeroUsize::get),
        |outcome| {
            counts.merge(std::mem::take(&mut outcome.counts));
            bar.inc(1);
        },
        |case, outcome| {
            if let Some((junit, _)) = &mut junit {
                junit.add(case, &outcome);
            }
            bar.suspend(|| {
                let verdict = if outcome.result.is_ok() { "PASS" } else { "FAIL" };
                printed = print(&format!("{verdict} {}\n{}", case.name, outcome.output));
                if let Err(stop) = &outcome.result {
                    worst = worst.max(report_stop(stop));
                    failed.push(format!("  {}\n", case.name));
                }
            });
        },
    );
    bar.finish_and_clear();
    printed?;
    if let Some((mut junit, path)) = junit {
        for case in &skipped {
            junit.add_skipped(case, case.skipped.as_deref().unwrap_or_default());
        }
        files::write(path, junit.into_xml()?.as_bytes())?;
    }
    arguments.probes.report(&counts)?;
    print(&summary(&cases, &failed, &skipped))?;
    if cases.is_empty() {
        notice::print("error: every script was skipped, so there is no test to run");
        return Ok(Status::BadInput);
    }
    Ok(worst)
}

fn summary(cases: &[Case], failed: &[String], skipped: &[Case]) -> String {
    let row = |case: &Case, remark: &str| format!("  {}: {remark}\n", case.name);
    let skipped: Vec<String> =
        skipped.iter().filter_map(|case| Some(row(case, case.skipped.as_ref()?))).collect();
    let overriding = cases.iter().filter(|case| !case.overrides.is_empty());
    let overriding: Vec<String> = overriding.map(|case| row(case, &case.overrides.join("; "))).collect();
    let (mut lists, mut totals) =
        (String::new(), format!("{} passed, {} failed", cases.len() - failed.len(), failed.len()));
    for (title, word, rows) in [
        ("Skipped", "skipped", &skipped),
        ("The script overrides the command line", "overridden", &overriding),
    ] {
        if !rows.is_empty() {
            lists += &format!("{title}:\n{}", rows.concat());
            totals += &format!(", {} {word}", rows.len());
        }
    }
    if cases.len() > 1 && !failed.is_empty() {
        lists += &format!("Failed:\n{}", failed.concat());
    }
    format!("{lists}{totals}\n")
}
