//! Choosing what to run from a zip.

use crate::live::side_names::SideName;
use crate::load::content::{Content, EXTENSIONS};
use crate::load::recordings;
use crate::{Host, files};
use anyhow::{Context, Result, bail};
use media::formats::archive::{self, Archive, ArchiveError};
use media::formats::unsupported::Unsupported;
use std::path::Path;

/// How many names a message lists.
const MOST_NAMED: usize = 12;
/// How many unsupported files a message lists.
const MOST_REFUSED: usize = 3;

pub(super) struct Chosen {
    pub name: String,
    pub bytes: Vec<u8>,
    pub content: Content,
    /// Every file that can be run.
    pub candidates: Vec<String>,
    /// Whether `--program` picked the file, and so does not also pick a program on its tape.
    pub by_selector: bool,
}

fn has_program(content: &Content) -> bool {
    matches!(content, Content::Tape(cursor) if !cursor.programs().is_empty())
}

fn extension(name: &str) -> String {
    files::extension(Path::new(name))
}

/// What a search of the zip has found.
#[derive(Default)]
struct Search {
    /// The index and name of each file that might be run, best first.
    runnable: Vec<(usize, String)>,
    /// For each file of an unsupported format, its name and its format.
    refused: Vec<String>,
}

/// Finds the files that can be run, by extension or, failing that, by content.
fn search(archive: &mut Archive) -> Result<Search, ArchiveError> {
    let rank = |name: &str| EXTENSIONS.iter().position(|&known| known == extension(name));
    let (mut named, others): (Vec<_>, Vec<_>) =
        archive.files().into_iter().partition(|(_, name)| rank(name).is_some());
    named.sort_by_key(|(_, name)| rank(name));
    // A picture that comes with a program is only its loading screen.
    let (pictures, programs): (Vec<_>, Vec<_>) =
        named.into_iter().partition(|(_, name)| extension(name) == "scr");
    if !programs.is_empty() {
        return Ok(Search { runnable: programs, ..Search::default() });
    }
    if !pictures.is_empty() {
        return Ok(Search {
            runnable: unnamed_programs(archive, others).unwrap_or(pictures),
            ..Search::default()
        });
    }
    let (mut found, mut code) = (Search::default(), Vec::new());
    for (index, name) in others {
        match Content::recognise(&archive.read(index)?, &extension(&name)) {
            Ok(content @ Content::Tape(_)) if !has_program(&content) => code.push((index, name)),
            Ok(content) if content.looks_runnable() => found.runnable.push((index, name)),
            Err(ref error) if let Some(format) = error.downcast_ref::<Unsupported>() => {
                found.refused.push(format!("{} is {}", files::name(Path::new(&name)), format.name()));
            }
            _ => {}
        }
    }
    found.runnable.extend(code);
    Ok(found)
}

/// Programs from a disk often have no extension. Other files are left packed, to keep within the limit.
fn unnamed_programs(archive: &mut Archive, mut files: Vec<(usize, String)>) -> Option<Vec<(usize, String)>> {
    files.retain(|(index, name)| {
        let mut content = || Content::recognise(&archive.read(*index).ok()?, "").ok();
        extension(name).is_empty() && content().as_ref().is_some_and(has_program)
    });
    (!files.is_empty()).then_some(files)
}

fn nothing_to_run(archive: &Archive, refused: &[String]) -> String {
    let cause = if !refused.is_empty() {
        let more = if refused.len() > MOST_REFUSED { " and more" } else { "" };
        format!(": {}{more}", refused[..refused.len().min(MOST_REFUSED)].join("; "))
    } else if archive.files().iter().any(|(_, name)| extension(name) == "zip") {
        ": unpack the zips that are inside it".into()
    } else {
        String::new()
    };
    format!("the zip holds nothing that zxtower runs{cause}")
}

/// Fails if `selector` is the whole name of a file of an unsupported format.
fn check_selector(archive: &Archive, runnable: &[(usize, String)], selector: &str) -> Result<()> {
    for file @ (_, name) in &archive.files() {
        if Path::new(&name.to_lowercase()).ends_with(selector)
            && !selector.is_empty()
            && let Some(format) = Unsupported::named(&extension(name))
            && !runnable.contains(file)
        {
            return Err(format).context(files::name(Path::new(name)));
        }
    }
    Ok(())
}

/// The first, unless that is a later side of a game whose first side is there in another format.
fn usual(names: &[String]) -> usize {
    let mut sides =
        names.iter().map(|name| SideName::of(&Path::new(name).with_extension("").to_string_lossy()));
    let Some(first) = sides.next() else { return 0 };
    let earlier =
        (1..).zip(sides).filter(|(_, other)| other.is_same_game(&first) && other.side() < first.side());
    earlier.min_by_key(|(_, other)| other.side().to_vec()).map_or(0, |(index, _)| index)
}

/// The names of the programs in a file, and the index of the usual one. There are none unless it is a zip.
pub fn programs(host: &Host, path: &Path) -> (Vec<String>, usize) {
    let is_zip = files::extension(path) == "zip" && host.files.is_file(path);
    let bytes = is_zip.then(|| host.files.read(path).ok()).flatten().unwrap_or_default();
    let found = Archive::open(&bytes).and_then(|mut archive| search(&mut archive)).unwrap_or_default();
    let names: Vec<String> = found.runnable.iter().map(|(_, name)| files::name(Path::new(name))).collect();
    let usual = usual(&names);
    (names, usual)
}

/// `selector` is the value of `--program`: the number of a file, or part of its name.
pub(super) fn choose(bytes: &[u8], selector: Option<&str>) -> Result<Chosen> {
    let mut archive = Archive::open(bytes)?;
    let Search { runnable: found, refused } = search(&mut archive)?;
    let candidates: Vec<String> = found.iter().map(|(_, name)| files::name(Path::new(name))).collect();
    let selector = selector
        .map(|selector| selector.to_lowercase().replace('\\', "/").trim_start_matches('/').to_owned());
    selector.as_ref().map(|selector| check_selector(&archive, &found, selector)).transpose()?;
    let selector = selector.filter(|_| found.len() > 1);
    let position = match &selector {
        _ if found.is_empty() => bail!(nothing_to_run(&archive, &refused)),
        None => usual(&candidates),
        Some(selector) => {
            let by_name = |matches: fn(&str, &str) -> bool| {
                candidates.iter().position(|name| matches(&name.to_lowercase(), selector))
            };
            let by_number = selector
                .parse::<usize>()
                .ok()
                .and_then(|number| number.checked_sub(1))
                .filter(|&at| at < found.len());
            (by_number
                .or_else(|| by_name(|name, selector| name == selector))
                .or_else(|| by_name(|name, selector| name.contains(selector))))
            .with_context(|| {
                format!("the zip has no program {selector:?}: it holds {}", numbered(&candidates))
            })?
        }
    };
    let name = candidates[position].clone();
    let bytes = archive.read(found[position].0).with_context(|| name.clone())?;
    if archive::is_zip(&bytes) {
        bail!("{name} is a zip within the zip: unpack it first");
    }
    let mut content = Content::of_file(&bytes, Path::new(&name)).with_context(|| name.clone())?;
    if let Content::Recording(recording) = &mut content {
        let files = archive.files();
        recordings::find_snapshots(recording, Path::new(&name), |wanted| {
            let (index, _) = files.iter().find(|(_, name)| recordings::is_named(Path::new(name), wanted))?;
            Some(archive.read(*index).map_err(Into::into))
        })
        .with_context(|| name.clone())?;
    }
    Ok(Chosen { name, bytes, content, candidates, by_selector: selector.is_some() })
}

pub(super) fn numbered(names: &[String]) -> String {
    let shown: Vec<String> =
        names.iter().zip(1..=MOST_NAMED).map(|(name, number)| format!("{number} {name}")).collect();
    shown.join(", ") + if names.len() > MOST_NAMED { " and more" } else { "" }
}
