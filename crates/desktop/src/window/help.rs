//! The help page: the machine's picture, the shortcuts and its keyboard. The machine goes on running.

use super::canvas::{Area, Canvas, INK, KEY_INK, LINE, PAPER};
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

/// The page's top left corner in a window, and how many times it is enlarged.
fn placing((width, height): (usize, usize)) -> ((usize, usize), usize) {
    let scale = (width / SIZE.0).min(height / SIZE.1).max(1);
    ((width.saturating_sub(SIZE.0 * scale) / 2, height.saturating_sub(SIZE.1 * scale) / 2), scale)
}

/// Where on the page a point of the window is.
pub fn locate((x, y): (usize, usize), size: (usize, usize)) -> Option<(usize, usize)> {
    let (origin, scale) = placing(size);
    Some((x.checked_sub(origin.0)? / scale, y.checked_sub(origin.1)? / scale))
}

pub fn draw(
    frame: &Frame,
    status: &Status,
    keys: (&Keycaps, Keys),
    size: (usize, usize),
    pixels: &mut Vec<u32>,
) {
    pixels.clear();
    pixels.resize(size.0 * size.1, PAPER);
    let (origin, scale) = placing(size);
    let mut canvas = Canvas { pixels, width: size.0, origin, scale };
    if size.0 < SIZE.0 || size.1 < SIZE.1 {
        let mut lines = status.shortcuts();
        lines.push(("", "Enlarge the window to see the keyboard.".into()));
        canvas.origin = (0, 0);
        return list(&mut canvas, PICTURE.x, &lines);
    }
    draw_picture(&mut canvas, frame);
    let mut lines = status.shortcuts();
    lines.push(match status.model.spec().has_symbol_shift {
        true => ("Ctrl Alt", "CAPS SHIFT; SYMBOL SHIFT".into()),
        false => ("Ctrl", "SHIFT".into()),
    });
    lines.extend([("Ctrl V", "Paste. Shift F11: full screen".into()), ("Click", "A key, or any word or sign on or beside it".into())]);
    list(&mut canvas, SHORTCUTS_LEFT, &lines);
    keys.0.draw(&mut canvas, keys.1);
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
