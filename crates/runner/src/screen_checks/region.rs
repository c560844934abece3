//! A region of the screen as text and as a picture, for a golden. No region means the whole screen.

use crate::script::Region;
use emulator::Emulator;
use media::frame::{BORDER, Frame, WIDTH};
use media::screen::ROWS;
use std::ops::Range;

/// Fails unless the region is on the screen.
pub fn check(emulator: &Emulator, region: Region) -> anyhow::Result<()> {
    super::check_place(emulator, region.bottom_right)
}

pub fn text(emulator: &Emulator, region: Option<Region>) -> String {
    let Some(Region { top_left, bottom_right }) = region else { return emulator.screen().text() };
    let part = |row: &String| {
        let part: String = row.chars().take(bottom_right.column + 1).skip(top_left.column).collect();
        format!("{}\n", part.trim_end())
    };
    emulator.screen().rows()[top_left.row..=bottom_right.row].iter().map(part).collect()
}

pub fn picture(emulator: &Emulator, region: Option<Region>) -> Frame {
    let frame = emulator.screen().screenshot();
    let Some(Region { top_left, bottom_right }) = region else { return frame };
    let (across, down) = text_area(&frame);
    let (width, height) = (across.len() / emulator.screen().columns(), down.len() / ROWS);
    let columns = across.start + top_left.column * width..across.start + (bottom_right.column + 1) * width;
    let lines = frame.pixels.chunks(frame.width).take(down.start + (bottom_right.row + 1) * height);
    let pixels = lines.skip(down.start + top_left.row * height).flat_map(|line| &line[columns.clone()]);
    Frame { width: columns.len(), pixels: pixels.copied().collect(), palette: frame.palette }
}

/// The columns and the lines of a screenshot that are inside the border.
pub fn text_area(screenshot: &Frame) -> (Range<usize>, Range<usize>) {
    let scale = screenshot.width / WIDTH;
    let (left, top) = (BORDER * scale, (screenshot.height() - 8 * ROWS * scale) / 2);
    (left..screenshot.width - left, top..screenshot.height() - top)
}
