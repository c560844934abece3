//! The panel beside the picture that tells a newcomer how to play a bundled program.

use super::canvas::{self, Area, Canvas, INK, KEY_INK, LINE, PAPER};
use crate::console::FIRST_KEYS;
use programs::Guide;

/// In the machine's pixels.
pub const WIDTH: usize = 220;
pub const HEIGHT: usize = 240;
const MARGIN: usize = 8;
const ACTIONS_LEFT: usize = 44;

/// How many times the panel is enlarged beside a picture of this width. 0 if there is no room for it.
pub fn scale(picture_width: usize, (width, height): (usize, usize)) -> usize {
    (width / (picture_width + WIDTH)).min(height / HEIGHT)
}

/// Draws it along the right edge of the window.
pub fn draw(guide: &Guide, scale: usize, pixels: &mut [u32], (width, height): (usize, usize)) {
    let left = width - WIDTH * scale;
    let mut canvas = Canvas { pixels, width, origin: (left, 0), scale };
    canvas.fill(Area { x: 0, y: 0, width: WIDTH, height: height.div_ceil(scale) }, PAPER);
    canvas.origin.1 = (height - HEIGHT * scale) / 2;
    canvas.write((MARGIN, MARGIN), guide.title, 2, KEY_INK);
    let mut y = MARGIN + 2 * LINE;
    for paragraph in [&[("", guide.rules)], guide.keys, &FIRST_KEYS] {
        for &(key, text) in paragraph {
            canvas.write((MARGIN, y), key, 1, KEY_INK);
            let left = if key.is_empty() { MARGIN } else { ACTIONS_LEFT };
            for line in canvas::wrap(text, WIDTH - left - MARGIN / 2) {
                canvas.write((left, y), line, 1, INK);
                y += LINE;
            }
        }
        y += LINE / 2;
    }
}
