//! `expect screen`: comparing the screen with a golden file (`.txt`, `.png` or `.scr`), and updating goldens.

use super::save_step;
use super::screen_search::cell_matches;
use crate::files::{self, Files};
use crate::screen_checks::region;
use crate::script::Region;
use anyhow::{Context, Result, ensure};
use basic::diagnostic;
use diffy::{DiffOptions, PatchFormatter};
use emulator::Emulator;
use media::firmware::Firmware;
use media::formats::png::{self, Picture};
use media::formats::scr;
use media::frame::Frame;
use media::model::Model;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

const TAB_STOP: usize = 8;
/// A golden of this many rows gets no diff, whose time grows with the square of the rows.
const TOO_MANY_ROWS: usize = 1000;
// The colours of a difference picture.
const DIFFERENT: u8 = 10;
const SAME_DARK: u8 = 7;
const SAME_LIGHT: u8 = 15;

/// The goldens that one `--update` has written or found right, each with the machine that did so.
#[derive(Clone, Debug, Default)]
pub struct Updates(Arc<Mutex<HashMap<PathBuf, Model>>>);

/// How the screen differs from the golden, if it does. With `updates` the golden is rewritten, unless an
/// earlier check of this run has used it.
pub fn compare(
    files: &dyn Files,
    emulator: &Emulator,
    path: &Path,
    region: Option<Region>,
    updates: Option<&Updates>,
) -> Result<Option<String>> {
    if let Some(region) = region {
        ensure!(files::extension(path) != "scr", "a .scr is a whole screen: use .txt or .png for a region");
        region::check(emulator, region)?;
    }
    let subject = region.map_or("the screen".into(), |region| format!("the screen at {region}"));
    let mut settled = updates.map(|updates| updates.0.lock().unwrap_or_else(PoisonError::into_inner));
    let name = files::name(path);
    let mut outcome = if files.exists(path) {
        difference(files, emulator, path, region)
            .map(|found| found.map(|how| format!("{subject} differs from {name}{how}")))
    } else {
        Ok(Some(format!("there is no golden {name}: write it with --update")))
    };
    if let Some(settled) = &mut settled {
        if let Some(&other) = settled.get(&files.canonical(path)) {
            return Ok(outcome?.map(|how| conflict(&how, path, other, emulator.model())));
        }
        if !matches!(outcome, Ok(None)) {
            let bytes = match files::extension(path).as_str() {
                "txt" => region::text(emulator, region).into_bytes(),
                "scr" => save_step::display_memory(emulator)?,
                _ => png::encode(&region::picture(emulator, region)),
            };
            files.write(path, &bytes)?;
            outcome = Ok(None);
        }
        settled.insert(files.canonical(path), emulator.model());
    }
    if matches!(outcome, Ok(None)) && files::extension(path) != "txt" {
        // Removes the pictures that an earlier failure left.
        failure_paths(path).iter().for_each(|stale| files.remove(stale));
    }
    outcome
}

fn conflict(how: &str, golden: &Path, other: Model, model: Model) -> String {
    let (headline, detail) = how.split_once('\n').unwrap_or((how, ""));
    let stem = files::name(Path::new(golden.file_stem().unwrap_or_default()));
    let advice = if other == model {
        "which an earlier check needs as it is: give each screen a golden of its own".into()
    } else {
        let name = format!("{stem}-{{machine}}.{}", files::extension(golden));
        format!("which the {other} needs as it is: give each machine its own, as \"{name}\"")
    };
    format!("{headline}, {advice}\n{detail}")
}

/// The paths of the actual picture and the difference picture that a failure writes.
fn failure_paths(golden: &Path) -> [PathBuf; 2] {
    let kind = if files::extension(golden) == "png" { "" } else { "scr." };
    ["actual", "diff"].map(|role| golden.with_extension(format!("{kind}{role}.png")))
}

fn difference(
    files: &dyn Files,
    emulator: &Emulator,
    path: &Path,
    region: Option<Region>,
) -> Result<Option<String>> {
    let (how, golden, actual) = match files::extension(path).as_str() {
        "txt" => {
            return Ok(text_difference(
                &emulator.screen().as_shown(&normalise(&files::decode(&files.read(path)?))),
                &region::text(emulator, region),
            ));
        }
        "scr" => {
            let (golden, actual) = (files.read(path)?, save_step::display_memory(emulator)?);
            let Some(how) = byte_difference(&golden, &actual) else { return Ok(None) };
            let shown = |memory: &[u8]| {
                let picture = scr::parse(memory).with_context(|| files::name(path))?;
                anyhow::Ok(
                    Emulator::showing(emulator.model(), &Firmware::builtin(emulator.model()), &picture)
                        .screen()
                        .screenshot(),
                )
            };
            (how, Picture::from(&shown(&golden)?), shown(&actual)?)
        }
        _ => {
            let (golden, actual) = (files.read(path)?, region::picture(emulator, region));
            if png::is_encoding_of(&golden, &actual) {
                return Ok(None);
            }
            let golden =
                png::decode(&golden).with_context(|| format!("{} is not a PNG", files::name(path)))?;
            let Some(how) = pixel_difference(&golden, &Picture::from(&actual)) else { return Ok(None) };
            (how, golden, actual)
        }
    };
    let [actual_path, diff_path] = failure_paths(path);
    files.write(&actual_path, &png::encode(&actual))?;
    files.write(&diff_path, &png::encode(&difference_picture(&golden, &actual)))?;
    Ok(Some(format!(
        "{how}\nactual:     {}\ndifference: {}\n",
        files::name(&actual_path),
        files::name(&diff_path)
    )))
}

/// The actual picture, faded, with red where the golden has something else.
fn difference_picture(golden: &Picture, actual: &Frame) -> Frame {
    let mark = |(at, colour): (usize, [u8; 3])| {
        let (x, y) = (at % actual.width, at / actual.width);
        let expected = golden.pixels.get(y * golden.width + x).filter(|_| x < golden.width);
        match colour {
            _ if expected != Some(&colour) => DIFFERENT,
            [_, 0, _] => SAME_DARK,
            _ => SAME_LIGHT,
        }
    };
    Frame {
        width: actual.width,
        palette: media::frame::STANDARD_PALETTE,
        pixels: Picture::from(actual).pixels.into_iter().enumerate().map(mark).collect(),
    }
}

/// Normalises what text editors change: line ends, tabs, trailing spaces and blank lines at the end.
fn normalise(text: &str) -> String {
    let rows: Vec<String> = diagnostic::lines(text).map(|row| untabbed(text[row].trim_end())).collect();
    rows.join("\n").trim_end().replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}") + "\n"
}

fn untabbed(row: &str) -> String {
    let mut cells = Vec::new();
    for character in row.chars() {
        match character {
            '\t' => cells.resize((cells.len() + 1).next_multiple_of(TAB_STOP), ' '),
            _ => cells.push(character),
        }
    }
    cells.into_iter().collect()
}

fn text_difference(golden: &str, screen: &str) -> Option<String> {
    let screen = &normalise(screen);
    let is_same = golden.chars().count() == screen.chars().count()
        && golden.chars().zip(screen.chars()).all(|(wanted, shown)| cell_matches(wanted, shown));
    (!is_same).then(|| match golden.lines().count() {
        rows @ TOO_MANY_ROWS.. => format!(": it has {rows} rows, and is not a screen"),
        _ => format!("\n{}", unified_diff(golden, screen)),
    })
}

fn unified_diff(golden: &str, screen: &str) -> String {
    let patch = DiffOptions::new()
        .set_original_filename("expected")
        .set_modified_filename("actual")
        .create_patch(golden, screen);
    PatchFormatter::new().suppress_blank_empty(false).fmt_patch(&patch).to_string()
}

/// The index of the first difference, and the number of differences.
fn differences<T: PartialEq>(golden: &[T], actual: &[T]) -> Option<(usize, usize)> {
    if golden == actual {
        return None;
    }
    let mut places = (0..golden.len()).filter(|&at| golden[at] != actual[at]);
    Some((places.next()?, places.count() + 1))
}

fn pixel_difference(golden: &Picture, screen: &Picture) -> Option<String> {
    let size = |picture: &Picture| format!("{}×{}", picture.width, picture.pixels.len() / picture.width);
    if size(golden) != size(screen) {
        return Some(format!(": it is {} pixels, not {}", size(screen), size(golden)));
    }
    let (first, count) = differences(&golden.pixels, &screen.pixels)?;
    Some(format!(" in {count} pixels, the first at {},{}", first % golden.width, first / golden.width))
}

fn byte_difference(golden: &[u8], screen: &[u8]) -> Option<String> {
    if golden.len() != screen.len() {
        return Some(format!(": it has {} bytes, not {}", screen.len(), golden.len()));
    }
    differences(golden, screen)
        .map(|(first, count)| format!(" in {count} bytes, the first at offset {first}"))
}
