//! `zxtower mark`: marks each student's file against an assignment, in parallel, and reports in order.

use super::options::Machine;
use super::{Status, print};
use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::ProgressBar;
use native::{FileSystem, files, interrupt, notice};
use runner::files::Files;
use runner::marking::{Assignment, Mark, MarkingEvent};
use runner::overwrite::Inputs;
use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use walkdir::WalkDir;

/// Far more than any machine can hold, even as a listing with long comments.
const MOST_BYTES: u64 = 4 << 20;
/// A longer name does not widen the table.
const WIDEST_NAME: usize = 40;
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
const MONTHS: &str = "january february march april may june july august september october november december";

#[derive(Args)]
pub struct Arguments {
    /// `tower`, or the .zxt script of another assignment
    assignment: PathBuf,
    /// One file for each student, or folders of them
    #[arg(value_name = "FILE", required = true)]
    submissions: Vec<PathBuf>,
    /// Write the marks as CSV, with the columns file, verdict and reason
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Show each failure in full, with its screen [default: only if there is one file]
    #[arg(long, short)]
    verbose: bool,
    /// How many files are marked at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let assignment =
        Assignment::open(Arc::new(FileSystem), &arguments.assignment, arguments.machine.setup())?;
    let paths = find(arguments, &assignment)?;
    if let Some(csv) = &arguments.csv {
        let mut inputs = Inputs::new(native::host().files);
        inputs.add([paths.clone(), assignment.inputs(), vec![arguments.assignment.clone()]].concat());
        inputs.check_report("--csv", csv)?;
    }
    let names: Vec<String> = paths.iter().map(|path| files::name(path)).collect();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or_default().min(WIDEST_NAME);
    let jobs = arguments.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let (bar, mut table) = (ProgressBar::new(paths.len() as u64), csv::Writer::from_writer(Vec::new()));
    table.write_record(["file", "verdict", "reason"])?;
    let (mut marked, mut passed) = (0, 0);
    // Ctrl-C keeps the marks so far.
    let _deferral = interrupt::defer();
    mark_all(&assignment, &paths, jobs, &bar, |mark| {
        let name = &names[marked];
        let (verdict, reason) = match &mark {
            Mark::Pass => ("pass", ""),
            Mark::Fail { reason, .. } => ("fail", reason.as_str()),
        };
        (marked, passed) = (marked + 1, passed + usize::from(mark == Mark::Pass));
        table.write_record([&as_text(name), verdict, &as_text(reason)])?;
        bar.suspend(|| {
            print(&format!(
                "{}\n",
                format!("{} {name:width$}  {reason}", verdict.to_uppercase()).trim_end()
            ))?;
            if let Mark::Fail { details, .. } = &mark
                && (arguments.verbose || paths.len() == 1)
            {
                notice::print(details);
            }
            Ok(())
        })
    })?;
    bar.finish_and_clear();
    if let Some(path) = &arguments.csv {
        files::write(path, &table.into_inner()?)?;
    }
    let left = Some(paths.len() - marked).filter(|&left| left > 0).map(|left| format!(", {left} not marked"));
    print(&format!("{passed} passed, {} failed{}\n", marked - passed, left.unwrap_or_default()))?;
    Ok(if passed == paths.len() { Status::Success } else { Status::Failed })
}

/// A folder stands for its files, less the hidden ones and those of the assignment and its report. One that
/// has no file under it stands for itself, since it may be that of a student who has handed in nothing.
fn find(arguments: &Arguments, assignment: &Assignment) -> Result<Vec<PathBuf>> {
    let own: Vec<PathBuf> = assignment
        .inputs()
        .into_iter()
        .chain([arguments.assignment.clone()])
        .chain(arguments.csv.clone())
        .collect();
    let mut paths = Vec::new();
    for path in &arguments.submissions {
        if !path.is_dir() {
            paths.push(path.clone());
            continue;
        }
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        let shown = entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
        });
        // A folder that cannot be read is a row too.
        let found: Vec<(PathBuf, bool)> = shown
            .filter_map(|entry| match entry {
                Ok(entry) => Some((entry.path().into(), entry.file_type().is_dir())),
                Err(error) => error.path().map(|path| (path.into(), false)),
            })
            .collect();
        let filled: HashSet<&Path> =
            found.iter().filter(|(_, is_folder)| !is_folder).flat_map(|(file, _)| file.ancestors()).collect();
        let is_row = |(entry, is_folder): &&(PathBuf, bool)| match is_folder {
            // Of empty folders within one another, only the outermost.
            true => {
                !filled.contains(entry.as_path())
                    && (entry == path || entry.parent().is_some_and(|parent| filled.contains(parent)))
            }
            false => !own.iter().any(|known| FileSystem.is_same_file(known, entry)),
        };
        paths.extend(found.iter().filter(is_row).map(|(entry, _)| entry.clone()));
    }
    if let [only] = &arguments.submissions[..] {
        let is_empty = paths.is_empty() || only.is_dir() && paths == [only.clone()];
        ensure!(!is_empty, "there is no file to mark in {}", files::name(only));
    }
    ensure!(!paths.is_empty(), "there is no file to mark");
    Ok(paths)
}

/// Calls `report` in the order of `paths`.
fn mark_all(
    assignment: &Assignment,
    paths: &[PathBuf],
    jobs: usize,
    bar: &ProgressBar,
    mut report: impl FnMut(Mark) -> Result<()>,
) -> Result<()> {
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, jobs.min(paths.len())) {
            scope.spawn(move || {
                let taken = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                taken
                    .map_while(|index| Some((index, mark(assignment, paths.get(index)?)?)))
                    .try_for_each(|marked| sender.send(marked))
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, mark) in receiver {
            bar.inc(1);
            early.insert(index, mark);
            while let Some(mark) = early.remove(&due) {
                report(mark)?;
                due += 1;
            }
        }
        Ok(())
    })
}

/// None after Ctrl-C.
fn mark(assignment: &Assignment, path: &Path) -> Option<Mark> {
    let mut marking = match read(path) {
        Ok(bytes) => assignment.mark(path, bytes),
        Err(error) => return Some(Mark::refusal(&error)),
    };
    while !interrupt::is_pending() {
        if let MarkingEvent::Finished(mark) = marking.poll()? {
            return Some(mark);
        }
    }
    None
}

/// A pipe would hold up the whole class.
fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = path.metadata().context("the file cannot be read")?;
    ensure!(!metadata.is_dir(), "the folder has no file to mark");
    ensure!(metadata.is_file(), "it is not a plain file");
    ensure!(metadata.len() <= MOST_BYTES, "the file is over {} MiB", MOST_BYTES >> 20);
    files::read(path)
}

/// Whether a spreadsheet might take it for a number, a date, a time or a truth value.
fn looks_like_value(cell: &str) -> bool {
    let cell = cell.trim().to_lowercase();
    let is_month = |word: &str| word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word));
    let mut words = cell.split(|character: char| !character.is_alphabetic());
    ["true", "false"].contains(&cell.as_str())
        || cell.contains(|character: char| character.is_ascii_digit())
            && words.all(|word| ["", "e", "t", "am", "pm"].contains(&word) || is_month(word))
}

fn as_text(cell: &str) -> String {
    if cell.trim_start().starts_with(FORMULA_STARTS) || looks_like_value(cell) {
        format!("'{cell}")
    } else {
        cell.into()
    }
}
