//! Overwrite protection: an output may not replace the command's inputs, a script or a hand-written listing.

use crate::files::{self, Files};
use crate::load::content::EXTENSIONS;
use crate::load::launch::Setup;
use crate::load::sources::{self, Source};
use crate::outline;
use anyhow::{Result, bail, ensure};
use media::screen::ROWS;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const SCRIPT_EXTENSIONS: [&str; 2] = ["zxt", "zxi"];
/// A larger file is assumed to be neither a script nor a listing.
const LARGEST_SOURCE: u64 = 1 << 20;

/// The files that a command has read, and did not itself write.
#[derive(Clone)]
pub struct Inputs {
    files: Arc<dyn Files>,
    read: Vec<PathBuf>,
    written: Vec<PathBuf>,
}

impl Inputs {
    pub fn new(files: Arc<dyn Files>) -> Self {
        Self { files, read: Vec::new(), written: Vec::new() }
    }

    pub fn add(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.read.extend(paths);
    }

    /// Fails if `output` is an input, by whatever path or link.
    pub fn check(&self, output: &Path) -> Result<()> {
        let is_output = |path: &&PathBuf| self.files.is_same_file(path, output);
        match self.read.iter().find(is_output) {
            Some(input) if !self.written.iter().any(|path| is_output(&path)) => {
                let other_name = (input != output).then(|| format!(" {}", files::name(input)));
                bail!(
                    "{} is the input{}, and is not replaced: choose another name",
                    files::name(output),
                    other_name.unwrap_or_default()
                )
            }
            _ => Ok(()),
        }
    }

    /// Checks and records the output path of a program, a screen, a snapshot or a recording. It may replace a
    /// listing only if that is exactly as zxtower would write it, so that no comments or layout are lost.
    pub fn claim(&mut self, output: &Path) -> Result<()> {
        self.check(output)?;
        match kind_of_source(&*self.files, output) {
            Some(kind @ (SourceKind::Script | SourceKind::Listing)) => refuse(output, kind)?,
            Some(SourceKind::OwnListing) | None => self.written.push(output.into()),
        }
        Ok(())
    }

    /// For a JUnit or lcov file. This is stricter, since `--junit *.zxt` makes the first script the output.
    pub fn check_report(&self, option: &str, output: &Path) -> Result<()> {
        let attempt = || {
            self.check(output)?;
            kind_of_source(&*self.files, output).map_or(Ok(()), |kind| refuse(output, kind))?;
            let (name, extension) = (files::name(output), files::extension(output));
            let is_taken = SCRIPT_EXTENSIONS.iter().chain(EXTENSIONS).any(|&known| known == extension);
            ensure!(!is_taken, "{name} is named as a script or a program is: choose another name");
            Ok(())
        };
        attempt().map_err(|error: anyhow::Error| error.context(format!("{option} takes the file to write")))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SourceKind {
    Script,
    Listing,
    OwnListing,
}

fn refuse(output: &Path, kind: SourceKind) -> Result<()> {
    let kind = if kind == SourceKind::Script { "a script" } else { "a listing" };
    bail!("{} is {kind}, and is not replaced: remove it, or choose another name", files::name(output))
}

fn kind_of_source(files: &dyn Files, path: &Path) -> Option<SourceKind> {
    files.size(path).filter(|size| (1..=LARGEST_SOURCE).contains(size))?;
    let text = files::decode(&files.read(path).ok()?);
    // Through a link, the file's own name tells what it is.
    let extension = files::extension(&files.canonical(path));
    let is_screen = extension == "txt" && text.lines().count() == ROWS && !text.starts_with('#');
    if text.contains('\0') || is_screen {
        return None;
    }
    if SCRIPT_EXTENSIONS.contains(&&*extension) || outline::is_script(&text) {
        return Some(SourceKind::Script);
    }
    match relisted(&text) {
        // The listing of an empty program.
        _ if text.lines().all(|line| line.starts_with("#!")) => Some(SourceKind::OwnListing),
        Some(listed) if listed == text => Some(SourceKind::OwnListing),
        Some(_) => Some(SourceKind::Listing),
        None => (extension == "bas").then_some(SourceKind::Listing),
    }
}

/// As `zxtower list` would show it. None if it is not a listing.
fn relisted(text: &str) -> Option<String> {
    let source = [Source::from_bytes(Path::new("a.bas"), text.as_bytes(), &Setup::default()).ok()?];
    let language = emulator::language(sources::wanted_model(None, &source).ok()?);
    let listing = sources::parts(&source, language, None).pop()?.ok()?;
    Some(basic::list(&listing.program, language, listing.auto_start))
}
