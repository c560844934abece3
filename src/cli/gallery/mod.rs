//! `zxtower gallery`: a screenshot of each program under some folders, and a page that shows them.
//!
//! The output may be inside the archive, so nothing is replaced but an earlier gallery's page. A picture's
//! name has a hash of its bytes, so two that differ never share one.

mod page;

use super::options::Machine;
use super::walk::{self, Found};
use super::{Status, print};
use anyhow::{Context, Result, ensure};
use clap::Args;
use media::formats::png;
use native::{FileSystem, files};
use page::{Page, Picture};
use runner::load::NotAProgram;
use runner::load::launch::{Rom, Setup};
use runner::load::sources::Source;
use runner::{Host, Notice, Stop, preview};
use sha2::{Digest, Sha256};
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

pub const EXAMPLES: &str = "\
Examples:
  zxtower gallery games/ --out gallery/    Then open gallery/index.html

Exit status: 0 the page was written, even if it lists bad files; 2 it was not.";

const PAGE: &str = "index.html";
const PICTURES: &str = "screenshots";
const LONGEST_STEM: usize = 40;

#[derive(Args)]
pub struct Arguments {
    /// Folders to search, or files
    #[arg(value_name = "FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// The folder for index.html and the screenshots
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    /// The most emulated time for each program, once it has loaded
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    machine: Machine,
}

enum Shot {
    Taken {
        picture: Picture,
        png: Vec<u8>,
    },
    /// The page or a screenshot of a gallery in the same place.
    OwnOutput,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    for path in &arguments.paths {
        path.metadata().with_context(|| format!("cannot read {}", files::name(path)))?;
    }
    let page_path = arguments.out.join(PAGE);
    check_replaceable(&page_path)?;
    std::fs::create_dir_all(&arguments.out).with_context(|| runner::files::write_failure(&arguments.out))?;
    let out = arguments.out.canonicalize()?;
    let (setup, mut page) = (arguments.machine.setup_with(Rom::OriginalIfAny), Page::default());
    let work = |found| shoot(found, &setup, Duration::from_secs(arguments.seconds), &out);
    let bar = walk::progress_bar(&arguments.paths);
    walk::for_each_file(&arguments.paths, arguments.jobs, &bar, work, |path, shot| {
        match shot {
            Ok(Shot::Taken { picture, png }) => {
                write_picture(&arguments.out.join(&picture.file), &png)?;
                page.add_picture(path, &link(path, &out), &picture);
            }
            Ok(Shot::OwnOutput) => {}
            Err(error) if error.is::<NotAProgram>() => page.add_other(path),
            Err(error) => page.add_failure(path, &reason(error, path)),
        }
        Ok(())
    })?;
    files::write(&page_path, page.html().as_bytes())?;
    print(&format!("{}: {}\n", files::name(&page_path), page.summary()))?;
    Ok(Status::Success)
}

fn check_replaceable(page: &Path) -> Result<()> {
    let is_ours = || {
        let mut start = [0; page::START.len()];
        let read = std::fs::File::open(page).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == page::START.as_bytes()
    };
    ensure!(
        page.symlink_metadata().is_err() || page.is_file() && is_ours(),
        "{} is not the page of an earlier gallery, and is not replaced: choose another --out",
        files::name(page)
    );
    Ok(())
}

fn write_picture(path: &Path, png: &[u8]) -> Result<()> {
    let is_there = files::write_new(path, png)? || path.is_file() && files::read(path)? == png;
    ensure!(is_there, "{} is another file, and is not replaced: remove it", files::name(path));
    Ok(())
}

fn is_own_output(path: &Path, out: &Path) -> bool {
    let is_in = |folder: &Path| path.canonicalize().is_ok_and(|path| path.parent() == Some(folder));
    path.ends_with(PAGE) && is_in(out) || files::extension(path) == "png" && is_in(&out.join(PICTURES))
}

fn shoot(found: Found, setup: &Setup, time: Duration, out: &Path) -> Result<Shot> {
    found.problem.map_or(Ok(()), Err)?;
    if is_own_output(&found.path, out) {
        return Ok(Shot::OwnOutput);
    }
    let (sender, notices) = mpsc::sync_channel(1);
    // Only the first warning is kept.
    let host = Host::new(Arc::new(FileSystem), move |notice| {
        if let Notice::Warning(text) = notice {
            let _ = sender.try_send(text);
        }
    });
    let source = Source::open(&host, Path::new(""), &found.path, setup)?;
    if !found.is_named {
        source.refuse_other_text()?;
    }
    let member = source.member.clone();
    let preview = preview::take(&host, setup, source, time).map_err(|error| match notices.try_recv() {
        Ok(warning) => anyhow::anyhow!("{error:#}; {warning}"),
        Err(_) => error,
    })?;
    let png = png::encode(&preview.frame);
    let picture = Picture {
        file: format!("{PICTURES}/{}{:.24x}.png", stem(&found.path), Sha256::digest(&png)),
        size: (preview.frame.width, preview.frame.height()),
        member,
        model: preview.model,
        notes: notices.try_iter().chain(preview.report).collect(),
    };
    Ok(Shot::Taken { picture, png })
}

/// The letters and digits of a file's name, each run followed by a hyphen. They are safe in any URL or folder.
fn stem(path: &Path) -> String {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let name: String = name.chars().take(LONGEST_STEM).collect();
    let words = name.split(|character: char| !character.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(|word| word.to_ascii_lowercase() + "-").collect()
}

/// The way from the page to a file.
fn link(path: &Path, out: &Path) -> PathBuf {
    let folder = Path::new(".").join(path).parent().and_then(|folder| folder.canonicalize().ok());
    let full = folder.zip(path.file_name()).map(|(folder, name)| folder.join(name));
    full.and_then(|full| pathdiff::diff_paths(full, out)).unwrap_or_else(|| path.into())
}

/// Without the file's name, which the page has beside it.
fn reason(error: anyhow::Error, path: &Path) -> String {
    let text = Stop::BadInput(error).to_string();
    let text = text.strip_prefix("error: ").unwrap_or(&text);
    text.strip_prefix(&format!("{}: ", files::name(path))).unwrap_or(text).into()
}
