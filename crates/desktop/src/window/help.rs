//! The help page: the machine's picture, the shortcuts and its keyboard. The machine goes on running.

use super::canvas::{Area, Canvas, Colour, INK, KEY_INK, LINE, PAPER, mean};
use super::keycaps::{self, Keycaps};
use super::scale;
use crate::console::Status;
use emulator::Emulator;
use media::frame::{self, Frame};
use media::keyboard::Keys;

/// The window's usual size for a 60 Hz machine.
const SIZE: (usize, usize) = (704, 480);
/// The machine's text area, with a little of its border.
const PICTURE: Area = Area { x: 4, y: 4, width: 272, height: 208 };
const SHORTCUTS_LEFT: usize = 288;
const ACTIONS_LEFT: usize = 350;

pub fn keycaps(emulator: &Emulator) -> Keycaps {
    Keycaps::new(emulator, SIZE.1 - keycaps::HEIGHT)
}

/// The page's top left corner in a window, and its enlargement in halves. Whole steps would leave it small in
/// the usual window of a 1080p display.
fn placing((width, height): (usize, usize)) -> ((usize, usize), usize) {
    let halves = (2 * width / SIZE.0).min(2 * height / SIZE.1).max(2);
    ((width.saturating_sub(SIZE.0 * halves / 2) / 2, height.saturating_sub(SIZE.1 * halves / 2) / 2), halves)
}

/// Where on the page a point of the window is.
pub fn locate((x, y): (usize, usize), size: (usize, usize)) -> Option<(usize, usize)> {
    let (origin, halves) = placing(size);
    Some((2 * x.checked_sub(origin.0)? / halves, 2 * y.checked_sub(origin.1)? / halves))
}

pub fn draw(
    frame: &Frame,
    status: &Status,
    keys: (&Keycaps, Keys),
    size: (usize, usize),
    pixels: &mut [Colour],
) {
    pixels.fill(PAPER);
    let mut lines = status.shortcuts();
    if size.0 < SIZE.0 || size.1 < SIZE.1 {
        lines.push(("", "Enlarge the window to see the keyboard.".into()));
        return list(&mut Canvas { pixels, width: size.0, origin: (0, 0), scale: 1 }, PICTURE.x, &lines);
    }
    let mut page = vec![PAPER; SIZE.0 * SIZE.1];
    let mut canvas = Canvas { pixels: &mut page, width: SIZE.0, origin: (0, 0), scale: 1 };
    draw_picture(&mut canvas, frame);
    lines.push(match status.model.spec().has_symbol_shift {
        true => ("Ctrl Alt", "CAPS SHIFT; SYMBOL SHIFT".into()),
        false => ("Ctrl", "SHIFT".into()),
    });
    lines.push(("Ctrl V", "Paste. Shift F11: full screen".into()));
    lines.push(("Click", "A key, or any word or sign on or beside it".into()));
    list(&mut canvas, SHORTCUTS_LEFT, &lines);
    keys.0.draw(&mut canvas, keys.1);
    enlarge(&page, size, pixels);
}

/// A window's pixel that lies across two of the page's is their mean.
fn enlarge(page: &[Colour], size: (usize, usize), pixels: &mut [Colour]) {
    let (origin, halves) = placing(size);
    let sources =
        |length: usize| (0..length * halves / 2).map(move |at| (2 * at / halves, (2 * at + 1) / halves));
    let columns: Vec<_> = sources(SIZE.0).collect();
    for (row, (upper, lower)) in pixels.chunks_mut(size.0).skip(origin.1).zip(sources(SIZE.1)) {
        let (upper, lower) = (&page[upper * SIZE.0..], &page[lower * SIZE.0..]);
        for (dot, &(left, right)) in row[origin.0..].iter_mut().zip(&columns) {
            *dot = mean(mean(upper[left], upper[right]), mean(lower[left], lower[right]));
        }
    }
}

fn list(canvas: &mut Canvas, left: usize, lines: &[(&str, String)]) {
    for (row, (key, action)) in lines.iter().enumerate() {
        let y = PICTURE.y + 2 + row * LINE;
        canvas.write((left, y), key, 1, KEY_INK);
        canvas.write((left + ACTIONS_LEFT - SHORTCUTS_LEFT, y), action, 1, INK);
    }
}

fn draw_picture(canvas: &mut Canvas, frame: &Frame) {
    let colours = scale::colours(frame);
    let (left, top) = ((frame::WIDTH - PICTURE.width) / 2, (frame.height() - PICTURE.height) / 2);
    for (y, row) in frame.pixels.chunks(frame.width).skip(top).take(PICTURE.height).enumerate() {
        for (x, &pixel) in
            row.iter().step_by(frame.width / frame::WIDTH).skip(left).take(PICTURE.width).enumerate()
        {
            let dot = Area { x: PICTURE.x + x, y: PICTURE.y + y, width: 1, height: 1 };
            canvas.fill(dot, colours[usize::from(pixel)]);
        }
    }
}
