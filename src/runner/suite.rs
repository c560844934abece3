//! Finding scripts, and running one as a test.

use super::{Headless, Runner, Script, Stop};
use crate::host::files;
use crate::host::launch::Setup;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// The files named, and the `.zxt` files under the folders named, in the order of their names.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let is_hidden =
        |entry: &DirEntry| entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
    let mut scripts = Vec::new();
    for path in paths {
        for entry in
            WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden(entry))
        {
            let entry = entry
                .map_err(std::io::Error::from)
                .with_context(|| format!("cannot read {}", files::name(path)))?;
            if !entry.path().is_dir() && (entry.depth() == 0 || files::extension(entry.path()) == "zxt") {
                scripts.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_path_buf());
            }
        }
    }
    let names: Vec<String> = paths.iter().map(|path| files::name(path)).collect();
    ensure!(!scripts.is_empty(), "there is no .zxt script under {}", names.join(", "));
    Ok(scripts)
}

pub fn run(path: &Path, setup: &Setup, update: bool) -> Result<(), Stop> {
    Runner::new(setup.clone(), Vec::new(), update, &mut Headless).play(&Script::open(path)?).map(drop)
}
