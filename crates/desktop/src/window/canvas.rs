//! Drawing text and boxes over the window's pixels, in the firmware's font.

use media::firmware::Firmware;

pub type Colour = u32;

pub const PAPER: Colour = 0x14_161C;
pub const INK: Colour = 0xE8_E8E8;
pub const KEY_INK: Colour = 0xFF_D860;

pub const LINE: usize = 12;
const SPACE_WIDTH: usize = 4;
/// In the order of their quarters as bits: top left, top right, bottom left, bottom right.
const BLOCKS: &str = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn contains(self, (x, y): (usize, usize)) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }
}

/// Drawing is clipped to the window.
pub struct Canvas<'a> {
    pub pixels: &'a mut [Colour],
    pub width: usize,
    /// Where the drawing's top left corner is in the window.
    pub origin: (usize, usize),
    /// Window pixels for each pixel of the drawing.
    pub scale: usize,
}

impl Canvas<'_> {
    pub fn fill(&mut self, area: Area, colour: Colour) {
        let (left, top) = (self.origin.0 + area.x * self.scale, self.origin.1 + area.y * self.scale);
        let columns = left.min(self.width)..(left + area.width * self.scale).min(self.width);
        for row in self.pixels.chunks_mut(self.width).skip(top).take(area.height * self.scale) {
            row[columns.clone()].fill(colour);
        }
    }

    pub fn write(&mut self, (mut x, y): (usize, usize), text: &str, size: usize, colour: Colour) {
        for (rows, width) in text.chars().map(glyph) {
            for (down, across) in (0..8).flat_map(|down| (0..8).map(move |across| (down, across))) {
                if rows[down] << across & 0x80 != 0 {
                    self.fill(
                        Area { x: x + across * size, y: y + down * size, width: size, height: size },
                        colour,
                    );
                }
            }
            x += width * size;
        }
    }
}

/// A colour with its channels halved.
pub const fn half(colour: Colour) -> Colour {
    colour >> 1 & 0x7F_7F7F
}

pub const fn mean(one: Colour, other: Colour) -> Colour {
    (one & other) + half(one ^ other)
}

pub fn text_width(text: &str) -> usize {
    text.chars().map(|character| glyph(character).1).sum()
}

/// The text, with its middle left out if it is too wide. The end of a path or a name says most.
pub fn shortened(text: &str, room: usize) -> String {
    if text_width(text) <= room {
        return text.into();
    }
    let fitting = |characters: &mut dyn Iterator<Item = char>, room: usize| -> Vec<char> {
        let mut width = 0;
        characters
            .take_while(|&character| {
                width += glyph(character).1;
                width <= room
            })
            .collect()
    };
    let room = room.saturating_sub(text_width("..."));
    let (start, end) =
        (fitting(&mut text.chars(), room / 3), fitting(&mut text.chars().rev(), room - room / 3));
    start.into_iter().chain("...".chars()).chain(end.into_iter().rev()).collect()
}

pub fn wrap(text: &str, room: usize) -> Vec<&str> {
    crate::wrap::lines(text, room, |character| glyph(character).1)
}

/// A character's pixel rows and its advance width. Text is proportionally spaced.
fn glyph(character: char) -> ([u8; 8], usize) {
    if let Some(rows) = graphic(character) {
        return (rows, 8);
    }
    let rows = match character {
        '←' => [0, 0x10, 0x30, 0x7E, 0x7E, 0x30, 0x10, 0],
        '→' => [0, 0x08, 0x0C, 0x7E, 0x7E, 0x0C, 0x08, 0],
        '↑' => [0, 0x18, 0x3C, 0x7E, 0x18, 0x18, 0x18, 0],
        '↓' => [0, 0x18, 0x18, 0x18, 0x7E, 0x3C, 0x18, 0],
        '`' => return glyph('\''),
        '£' => Firmware::font()[0x40],
        '©' => Firmware::font()[0x5F],
        ' '..='~' => Firmware::font()[character as usize - 0x20],
        _ => [0, 0x7C, 0x44, 0x44, 0x44, 0x44, 0x7C, 0],
    };
    match rows.iter().fold(0, |columns, row| columns | row) {
        0 => (rows, SPACE_WIDTH),
        columns => {
            let (before, after) = (columns.leading_zeros(), columns.trailing_zeros());
            // A dot that touches its neighbours reads as part of them.
            let bearing = u32::from(matches!(character, '.' | ':'));
            (rows.map(|row| row << before >> bearing), (9 + bearing - before - after) as usize)
        }
    }
}

fn graphic(character: char) -> Option<[u8; 8]> {
    const GREY: [u8; 2] = [0xAA, 0x55];
    let (black, white) = ([0xFF; 2], [0; 2]);
    let half = |quarters: usize| [[0, 0xF0, 0x0F, 0xFF][quarters & 3]; 2];
    let [top, bottom] = match character {
        ' ' => return None,
        '▒' => [GREY, GREY],
        '🮏' => [white, GREY],
        '🮎' => [GREY, white],
        '🮐' => [GREY.map(|row| !row); 2],
        '🮑' => [black, GREY],
        '🮒' => [GREY, black],
        _ => BLOCKS.chars().position(|block| block == character).map(|bits| [half(bits), half(bits >> 2)])?,
    };
    [top, top, bottom, bottom].as_flattened().try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_nothing_and_fits_in_any_room() {
        let text = "saved /a/very/long/path/with/no/spaces/é.szx and some more words";
        for room in 0..300 {
            let lines = wrap(text, room);
            assert_eq!(lines.concat(), text);
            assert!(lines.iter().all(|line| text_width(line) <= room.max(9)), "{room}");
        }
    }
}
