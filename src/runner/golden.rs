//! Comparing the screen with a file that says what it should be.

use super::save;
use crate::diagnostic;
use crate::emulator::Emulator;
use crate::formats::png::{self, Picture};
use crate::host::files;
use anyhow::{Context, Result};
use similar::TextDiff;
use std::path::Path;

pub const EXTENSIONS: &[&str] = &["txt", "png", "scr"];

/// How the screen differs from the golden, if it does. With `update`, the golden gives way.
pub fn compare(emulator: &Emulator, path: &Path, update: bool) -> Result<Option<String>> {
    let name = files::name(path);
    let outcome = if path.exists() {
        difference(emulator, path)
            .map(|found| found.map(|how| format!("the screen differs from {name}{how}")))
    } else {
        Ok(Some(format!("there is no golden {name}: write it with --update")))
    };
    if update && !matches!(outcome, Ok(None)) {
        save::write(emulator, path)?;
        return Ok(None);
    }
    outcome
}

fn difference(emulator: &Emulator, path: &Path) -> Result<Option<String>> {
    if files::extension(path) == "txt" {
        return Ok(text_difference(&files::read_text(path)?, &emulator.screen_text()));
    }
    if files::extension(path) == "scr" {
        return Ok(byte_difference(&files::read(path)?, &save::display_memory(emulator)?));
    }
    let golden =
        png::decode(&files::read(path)?).with_context(|| format!("{} is not a PNG", files::name(path)))?;
    Ok(pixel_difference(&golden, &Picture::from(&emulator.screenshot())))
}

/// Without what editors add or drop: line ends, trailing spaces and blank lines at the end.
fn tidy(text: &str) -> String {
    let rows: Vec<&str> = diagnostic::lines(text).map(|row| text[row].trim_end()).collect();
    rows.join("\n").trim_end().replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}") + "\n"
}

fn text_difference(golden: &str, screen: &str) -> Option<String> {
    let (golden, screen) = (tidy(golden), tidy(screen));
    let diff =
        || TextDiff::from_lines(&golden, &screen).unified_diff().header("expected", "actual").to_string();
    (golden != screen).then(|| format!("\n{}", diff()))
}

fn pixel_difference(golden: &Picture, screen: &Picture) -> Option<String> {
    let size = |picture: &Picture| format!("{}×{}", picture.width, picture.pixels.len() / picture.width);
    if size(golden) != size(screen) {
        return Some(format!(": it is {} pixels, not {}", size(screen), size(golden)));
    }
    let mut differing = (0..golden.pixels.len()).filter(|&at| golden.pixels[at] != screen.pixels[at]);
    let first = differing.next()?;
    let (x, y) = (first % golden.width, first / golden.width);
    Some(format!(" in {} pixels, the first at {x},{y}", differing.count() + 1))
}

fn byte_difference(golden: &[u8], screen: &[u8]) -> Option<String> {
    if golden.len() != screen.len() {
        return Some(format!(": it has {} bytes, not {}", screen.len(), golden.len()));
    }
    let mut differing = (0..golden.len()).filter(|&at| golden[at] != screen[at]);
    let first = differing.next()?;
    Some(format!(" in {} bytes, the first at offset {first}", differing.count() + 1))
}
