//! The files that were opened lately, in `recent.txt` in the data folder.
//!
//! Its first line gives its version. Each further line is one opening, the latest first: full paths with tabs between.

use anyhow::Result;
use native::files;
use std::path::PathBuf;

const HEADING: &str = "zxtower recent files 1";
const MOST_OPENINGS: usize = 30;

fn path() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("recent.txt"))
}

pub fn all() -> Vec<Vec<PathBuf>> {
    let text = path().and_then(|path| files::read_text(&path)).unwrap_or_default();
    let lines = text.lines().skip(1).filter(|line| !line.is_empty()).take(MOST_OPENINGS);
    lines.map(|line| line.split('\t').map(PathBuf::from).collect()).collect()
}

/// Leaves out a bundled program, a pipe, and a path that a line cannot hold. The list is only a convenience, so a
/// failure to write it is ignored.
pub fn add(opened: &[PathBuf]) {
    let full = |path: &PathBuf| std::path::absolute(path).ok().filter(|path| path.is_file());
    let Some(opened) = opened.iter().map(full).collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    else {
        return;
    };
    let line = |paths: Vec<PathBuf>| {
        let texts = paths.iter().map(|path| path.to_str().filter(|text| !text.contains(char::is_control)));
        Some(texts.collect::<Option<Vec<_>>>()?.join("\t") + "\n")
    };
    let earlier = all().into_iter().filter(|paths| *paths != opened);
    let lines: String =
        [opened.clone()].into_iter().chain(earlier).filter_map(line).take(MOST_OPENINGS).collect();
    let _ = path().and_then(|path| files::write(&path, format!("{HEADING}\n{lines}").as_bytes()));
}
