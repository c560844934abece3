//! Following the picture from frame to frame, to tell how long it has been still.
//!
//! Display memory is compared at each frame's end. That is cheap, and FLASH does not show in it. What it does
//! not hold, stripes in the border and a ZX81's high resolution, is drawn on a copy every few frames.

use super::region;
use crate::script::{Place, Region};
use emulator::{Activity, Emulator};
use media::formats::scr;
use media::screen::{BITMAP, COLUMNS, ROWS, Screen};
use media::time::TStates;

const FRAMES_BETWEEN_DRAWINGS: u32 = 5;
/// The I register of a ZX81 that shows characters from its ROM.
const ZX81_FONT_PAGE: u8 = 0x1E;
const ZX81_FRAMES: u16 = 0x4034;
const ZX81_CDFLAG: u16 = 0x403B;
const ZX81_IS_SLOW: u8 = 0x80;

/// What the picture is made from.
#[derive(PartialEq)]
pub struct Contents {
    /// As in a `.scr`, or a ZX81's character codes.
    bytes: Vec<u8>,
    border: Option<u8>,
}

impl Contents {
    pub fn of(emulator: &Emulator) -> Self {
        let screen = emulator.screen();
        let bytes = screen.memory().map_or_else(|| screen.zx81_codes().as_flattened().into(), scr::encode);
        Self { bytes, border: screen.border() }
    }

    /// The smallest region that holds every difference, if any is inside the border.
    fn changed_region(&self, other: &Self) -> Option<Region> {
        let place = |at: usize| match self.bytes.len() {
            length if length == ROWS * COLUMNS => Some(Place { row: at / COLUMNS, column: at % COLUMNS }),
            length => {
                // Only a plain screen has less than two bitmaps, and only 64 columns add a byte for the mode.
                let (is_plain, is_wide) = (length < 2 * BITMAP, length > 2 * BITMAP);
                let row = Screen::lines_of(if is_plain { at } else { at % BITMAP } as u16).next()? / 8;
                let column = if is_wide { 2 * (at % COLUMNS) + at / BITMAP % 2 } else { at % COLUMNS };
                Some(Place { row, column })
            }
        };
        let differences =
            self.bytes.iter().zip(&other.bytes).enumerate().filter(|(_, (old, new))| old != new);
        let cells = differences.filter_map(|(at, _)| place(at));
        cells.map(|place| Region { top_left: place, bottom_right: place }).reduce(enclosing)
    }
}

fn enclosing(one: Region, other: Region) -> Region {
    let corner = |one: Place, other: Place, pick: fn(usize, usize) -> usize| Place {
        row: pick(one.row, other.row),
        column: pick(one.column, other.column),
    };
    Region {
        top_left: corner(one.top_left, other.top_left, usize::min),
        bottom_right: corner(one.bottom_right, other.bottom_right, usize::max),
    }
}

/// The pixels that [`Contents`] says nothing of.
fn drawing(emulator: &Emulator) -> Vec<u8> {
    if emulator.screen().memory().is_none() {
        let is_hi_res = emulator.cpu().i != ZX81_FONT_PAGE;
        return if is_hi_res { emulator.screen().next_frame().pixels } else { Vec::new() };
    }
    let mut frame = emulator.screen().screenshot();
    let (across, down) = region::text_area(&frame);
    let lines = frame.pixels.chunks_mut(frame.width).take(down.end).skip(down.start);
    lines.for_each(|line| line[across.clone()].fill(0));
    frame.pixels
}

/// Follows the picture from frame to frame.
pub struct Watch {
    pub contents: Contents,
    drawing: Option<Vec<u8>>,
    /// A ZX81's FRAMES at the last two frame ends. It counts only while there is a picture.
    frame_counts: [u8; 2],
    pub quiet_frames: u32,
    pub quiet_since: TStates,
    pub has_changed: bool,
    /// What last kept the picture from being still.
    pub unrest: String,
}

impl Watch {
    pub fn new(emulator: &Emulator) -> Self {
        Self {
            contents: Contents::of(emulator),
            drawing: None,
            frame_counts: [emulator.peek(ZX81_FRAMES).wrapping_add(1); 2],
            quiet_frames: 0,
            quiet_since: emulator.now(),
            has_changed: false,
            unrest: String::new(),
        }
    }

    pub fn end_frame(&mut self, emulator: &Emulator) {
        self.quiet_frames += 1;
        let (change, work) = (self.change(emulator), self.unfinished_work(emulator));
        self.has_changed |= change.is_some();
        if let Some(unrest) = work.map(String::from).or(change) {
            (self.unrest, self.quiet_frames, self.quiet_since) = (unrest, 0, emulator.now());
        }
    }

    fn change(&mut self, emulator: &Emulator) -> Option<String> {
        let before = std::mem::replace(&mut self.contents, Contents::of(emulator));
        if before != self.contents {
            self.drawing = None;
            return Some(match self.contents.changed_region(&before) {
                Some(region) if region.top_left == region.bottom_right => {
                    format!("it last changed at {}", region.top_left)
                }
                Some(region) => format!("it last changed at {region}"),
                None => "it last changed in the border".into(),
            });
        }
        if self.quiet_frames % FRAMES_BETWEEN_DRAWINGS != 2 {
            return None;
        }
        let before = self.drawing.replace(drawing(emulator))?;
        let part = if self.contents.border.is_some() { "the border" } else { "its high-resolution graphics" };
        (Some(&before) != self.drawing.as_ref()).then(|| format!("it last changed in {part}"))
    }

    fn unfinished_work(&mut self, emulator: &Emulator) -> Option<&'static str> {
        let [earlier, last] = self.frame_counts;
        self.frame_counts = [last, emulator.peek(ZX81_FRAMES)];
        let has_no_picture = self.contents.border.is_none()
            && emulator.peek(ZX81_CDFLAG) & ZX81_IS_SLOW == 0
            && self.frame_counts == [earlier; 2];
        match emulator.activity() {
            _ if is_behind(emulator) => Some("the machine has yet to act on its keys"),
            Activity::Running if has_no_picture => {
                Some("the machine is computing in FAST mode, with no picture")
            }
            _ if emulator.tape().is_loading() => Some("the tape is loading"),
            _ => None,
        }
    }
}

pub fn is_behind(emulator: &Emulator) -> bool {
    emulator.keyboard().is_typing() || matches!(emulator.activity(), Activity::Busy | Activity::Reporting)
}
