//! Going through the files under some paths, on every core and in order, for `info` and `gallery`.

use anyhow::{Error, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use native::files::name;
use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};
use walkdir::{DirEntry, WalkDir};

/// How far the work may run ahead of a slow file. It bounds the memory.
const MOST_AHEAD: usize = 256;

pub struct Found {
    pub path: PathBuf,
    /// The user named it, so it may be a pipe or a bundled program.
    pub is_named: bool,
    /// Why it is not to be opened.
    pub problem: Option<Error>,
}

/// Each folder is sorted by the bytes of its names. What cannot be read is given too.
fn walk(paths: &[PathBuf]) -> impl Iterator<Item = Found> + Send {
    paths.iter().flat_map(|path| {
        let is_folder = path.is_dir();
        let named = (!is_folder).then(|| Found { path: path.clone(), is_named: true, problem: None });
        named.into_iter().chain(is_folder.then(|| under(path)).into_iter().flatten())
    })
}

fn under(root: &Path) -> impl Iterator<Item = Found> + Send {
    let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    let mut walked: HashSet<PathBuf> = root.canonicalize().into_iter().collect();
    std::iter::from_fn(move || {
        loop {
            let (path, problem) = match entries.next()? {
                Ok(entry) if entry.file_type().is_file() => (entry.into_path(), None),
                Ok(entry) if !entry.file_type().is_dir() => {
                    let problem = anyhow!("{}: it is a pipe, a socket or a device", name(entry.path()));
                    (entry.into_path(), Some(problem))
                }
                Ok(entry) if is_new_folder(&entry, &mut walked) => continue,
                Ok(entry) => {
                    entries.skip_current_dir();
                    (entry.path().into(), Some(leads_back(entry.path())))
                }
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    let problem = match error.into_io_error() {
                        Some(cause) => Error::new(cause).context(format!("cannot read {}", name(&path))),
                        None => leads_back(&path),
                    };
                    (path, Some(problem))
                }
            };
            return Some(Found { path, is_named: false, problem });
        }
    })
}

fn leads_back(link: &Path) -> Error {
    anyhow!("{}: the link is not followed, since it leads to files that are listed anyway", name(link))
}

/// A link is followed only to a folder that is apart from all those so far. Otherwise a few links could
/// multiply the work without end.
fn is_new_folder(entry: &DirEntry, walked: &mut HashSet<PathBuf>) -> bool {
    if entry.depth() == 0 || !entry.path_is_symlink() {
        return true;
    }
    entry.path().canonicalize().is_ok_and(|target| {
        !walked.iter().any(|folder| folder.starts_with(&target) || target.starts_with(folder))
            && walked.insert(target)
    })
}

/// It shows only on a terminal, and only then are the files counted first.
pub fn progress_bar(paths: &[PathBuf]) -> ProgressBar {
    let bar = ProgressBar::no_length();
    if bar.is_hidden() || matches!(paths, [path] if !path.is_dir()) {
        return ProgressBar::hidden();
    }
    bar.set_style(
        ProgressStyle::with_template("{wide_bar} {pos}/{len} files, {eta} left").expect("it is valid"),
    );
    bar.set_length(walk(paths).count() as u64);
    bar
}

/// Calls `work` for each file on `jobs` threads, and `report` with each result in the order of the files.
/// A panic becomes that file's error, so that one file cannot end a long job.
pub fn for_each_file<T: Send>(
    paths: &[PathBuf],
    jobs: Option<NonZeroUsize>,
    bar: &ProgressBar,
    work: impl Fn(Found) -> Result<T> + Sync,
    mut report: impl FnMut(&Path, Result<T>) -> Result<()>,
) -> Result<()> {
    let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let (untaken, work) = (&Mutex::new(walk(paths).fuse()), &work);
    let reported = std::thread::scope(|scope| {
        let (queue, in_order) = mpsc::sync_channel(MOST_AHEAD);
        for queue in std::iter::repeat_n(queue, jobs.min(MOST_AHEAD)) {
            // The place in the queue is taken under the same lock as the file.
            let take = move || {
                let mut untaken = untaken.lock().unwrap_or_else(PoisonError::into_inner);
                let (found, (sender, receiver)) = (untaken.next()?, mpsc::sync_channel(1));
                queue.send((found.path.clone(), receiver)).ok().map(|()| (found, sender))
            };
            scope.spawn(move || {
                while let Some((found, sender)) = take() {
                    let name = name(&found.path);
                    let result = catch_unwind(AssertUnwindSafe(|| work(found)));
                    let _ =
                        sender.send(result.unwrap_or_else(|_| Err(anyhow!("{name}: zxtower failed on it"))));
                    bar.inc(1);
                }
            });
        }
        in_order.into_iter().try_for_each(|(path, receiver)| report(&path, receiver.recv()?))
    });
    bar.finish_and_clear();
    reported
}
