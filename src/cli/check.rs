//! `zxtower check`: reports the mistakes and likely slips in listings, programs and scripts.

use super::options::Target;
use super::{Status, print, report_stop};
use anyhow::Result;
use basic::diagnostic::MOST_SHOWN;
use runner::check::{self, Checked, Severity};
use runner::files;
use runner::load::sources::Source;
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  zxtower check game.bas game.zxt
  zxtower check --merge main.bas levels.bas
  zxtower check --strict --machine zx81 --ram 1 maze.bas";

#[derive(clap::Args)]
pub struct Arguments {
    /// Listings, scripts, tapes and snapshots
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Check the files as the one program that `build` would make of them
    #[arg(long)]
    merge: bool,
    /// Exit with 1 for a warning too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Default)]
struct Totals {
    files: usize,
    mistakes: usize,
    warnings: usize,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (mut totals, mut status) = (Totals::default(), Status::Success);
    for paths in arguments.files.chunks(if arguments.merge { arguments.files.len() } else { 1 }) {
        match check_files(paths, &arguments.target) {
            Ok(files) => {
                files.iter().try_for_each(|(name, text, checked)| show(name, text, checked, &mut totals))?
            }
            Err(error) => status = report_stop(&error.into()),
        }
    }
    let Totals { files, mistakes, warnings } = totals;
    if files > 0 {
        print(&format!(
            "{}: {}, {}\n",
            count(files, "file"),
            count(mistakes, "mistake"),
            count(warnings, "warning")
        ))?;
    }
    let has_failed = mistakes > 0 || arguments.strict && warnings > 0;
    Ok(status.max(if has_failed { Status::Failed } else { Status::Success }))
}

/// Each file's name, the text that its findings point into, and the findings.
fn check_files(paths: &[PathBuf], target: &Target) -> Result<Vec<(String, String, Checked)>> {
    let (host, setup) = (native::host(), target.setup());
    let sources = Source::open_all(&host, Path::new(""), paths, &setup)?;
    for (path, source) in paths.iter().zip(&sources) {
        if let Some(text) = source.text().filter(|text| check::is_script(path, text)) {
            anyhow::ensure!(paths.len() == 1, "{} is a script, which cannot be merged", files::name(path));
            return Ok(vec![(
                source.name.clone(),
                text.into(),
                check::check_script(&*host.files, path, text),
            )]);
        }
    }
    let named =
        sources.iter().zip(check::check_program(&sources, &setup)?).map(|(source, (text, checked))| {
            let suffix = if source.text().is_some() { "" } else { " (listed)" };
            (format!("{}{suffix}", source.name), text, checked)
        });
    Ok(named.collect())
}

fn show(name: &str, text: &str, checked: &Checked, totals: &mut Totals) -> Result<()> {
    let (mut mistakes, mut warnings) = (0, 0);
    for finding in &checked.findings {
        let so_far = match finding.severity {
            Severity::Mistake => &mut mistakes,
            Severity::Warning => &mut warnings,
            Severity::Note => &mut 0,
        };
        *so_far += 1;
        if *so_far <= MOST_SHOWN {
            print(&format!("{}\n\n", finding.render(name, text)))?;
        }
    }
    if mistakes.max(warnings) > MOST_SHOWN {
        print(&format!(
            "{name}: no more than {MOST_SHOWN} mistakes and {MOST_SHOWN} warnings are shown\n\n"
        ))?;
    }
    totals.files += 1;
    totals.mistakes += mistakes;
    totals.warnings += warnings;
    Ok(())
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
