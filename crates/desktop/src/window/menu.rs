//! Drawing the menu over the picture, and finding what the mouse points at in it.

use super::canvas::{self, Area, Canvas, Colour, INK, KEY_INK, LINE, PAPER, shortened, text_width};
use super::scale;
use crate::menu::{Item, View};
use media::frame::{self, Frame};

/// The panel, in the machine's pixels. It is taller where there is room.
const WIDTH: usize = 336;
const HEIGHTS: std::ops::RangeInclusive<usize> = 240..=280;
const MARGIN: usize = 6;
const TITLE_HEIGHT: usize = 15;
const LIST_TOP: usize = TITLE_HEIGHT + LINE + 3;
const FOOTER_LINES: usize = 2;
const FOOTER_HEIGHT: usize = FOOTER_LINES * LINE + 4;
const BACK: &str = "← Back";
const CELL_HEIGHT: usize = 90;
const THUMBNAIL: (usize, usize) = (76, 57);

const BAR: Colour = 0x2A_3040;
const SELECTED: Colour = 0x2A_5FB0;
const FAINT: Colour = 0xA0_A8B8;

/// What a point of the window is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Item(usize),
    Back,
    Panel,
    Outside,
}

/// Where the menu lies in a window, and how far its list has scrolled.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    origin: (usize, usize),
    scale: usize,
    height: usize,
    top: usize,
}

impl Layout {
    pub fn follow(self, view: &View, (width, height): (usize, usize)) -> Self {
        let scale = (width / WIDTH).min(height / HEIGHTS.start()).max(1);
        let panel_height = (height / scale).clamp(LIST_TOP + LINE + FOOTER_HEIGHT, *HEIGHTS.end());
        let origin =
            (width.saturating_sub(WIDTH * scale) / 2, height.saturating_sub(panel_height * scale) / 2);
        let layout = Self { origin, scale, height: panel_height, top: 0 };
        if view.columns > 1 { layout } else { Self { top: view.scroll(self.top, layout.rows()), ..layout } }
    }

    fn rows(self) -> usize {
        (self.height - LIST_TOP - FOOTER_HEIGHT) / LINE
    }

    /// Each item that shows, by its index.
    fn areas(self, view: &View) -> impl Iterator<Item = (usize, Area)> {
        let (columns, width) = (view.columns, (WIDTH - 4) / view.columns);
        let (height, room) = if columns > 1 { (CELL_HEIGHT, usize::MAX) } else { (LINE, self.rows()) };
        (self.top..view.items.len()).take(room).enumerate().map(move |(place, index)| {
            (
                index,
                Area {
                    x: 2 + place % columns * width,
                    y: LIST_TOP + place / columns * height,
                    width,
                    height,
                },
            )
        })
    }

    pub fn target(self, view: &View, (x, y): (usize, usize)) -> Target {
        let Some((x, y)) = x.checked_sub(self.origin.0).zip(y.checked_sub(self.origin.1)) else {
            return Target::Outside;
        };
        let at = (x / self.scale, y / self.scale);
        match self.areas(view).find(|(_, area)| area.contains(at)) {
            Some((index, _)) => Target::Item(index),
            None if at.0 >= WIDTH || at.1 >= self.height => Target::Outside,
            None if at.1 < TITLE_HEIGHT && at.0 >= WIDTH - text_width(BACK) - 2 * MARGIN => Target::Back,
            None => Target::Panel,
        }
    }

    pub fn draw(self, view: &View, pixels: &mut [Colour], window_width: usize) {
        pixels.iter_mut().for_each(|dot| *dot = *dot >> 2 & 0x3F_3F3F);
        let mut canvas = Canvas { pixels, width: window_width, origin: self.origin, scale: self.scale };
        let band = |y, height| Area { x: 0, y, width: WIDTH, height };
        let room = WIDTH - 2 * MARGIN;
        canvas.fill(band(0, self.height), PAPER);
        canvas.fill(band(0, TITLE_HEIGHT), BAR);
        canvas.write((MARGIN, 4), &shortened(&view.title, room - text_width(BACK) - MARGIN), 1, KEY_INK);
        canvas.write((WIDTH - MARGIN - text_width(BACK), 4), BACK, 1, INK);
        match &*view.typed {
            "" => canvas.write((MARGIN, TITLE_HEIGHT + 4), view.prompt, 1, 0x70_7888),
            typed => {
                canvas.write((MARGIN, TITLE_HEIGHT + 4), &shortened(&format!("{typed}_"), room), 1, KEY_INK)
            }
        }
        for (index, area) in self.areas(view) {
            if index == view.selected {
                canvas.fill(area, SELECTED);
            }
            let draw = if view.columns > 1 { draw_cell } else { draw_row };
            draw(&mut canvas, &view.items[index], area);
        }
        if view.items.is_empty() {
            canvas.write((MARGIN, LIST_TOP + 2), "Nothing here has that name", 1, FAINT);
        }
        let (count, track) = (view.items.len(), self.rows() * LINE);
        if view.columns == 1 && count > self.rows() {
            let (y, height) = (LIST_TOP + track * self.top / count, (track * self.rows() / count).max(2));
            canvas.fill(Area { x: WIDTH - 2, y, width: 2, height }, FAINT);
        }
        self.draw_footer(&mut canvas, view);
    }

    /// A long message covers the end of the list.
    fn draw_footer(self, canvas: &mut Canvas, view: &View) {
        let mut lines = canvas::wrap(view.footer(), WIDTH - 2 * MARGIN);
        lines.truncate(if view.message.is_some() { self.rows() } else { FOOTER_LINES });
        let height = lines.len().max(FOOTER_LINES) * LINE + 4;
        let (paper, ink) = if view.message.is_some() { (0x60_4810, 0xFF_FFFF) } else { (BAR, FAINT) };
        canvas.fill(Area { x: 0, y: self.height - height, width: WIDTH, height }, paper);
        for (row, line) in lines.iter().enumerate() {
            canvas.write((MARGIN, self.height - height + 4 + row * LINE), line, 1, ink);
        }
    }
}

fn ink_of(item: &Item) -> Colour {
    if item.action.is_some() { INK } else { FAINT }
}

fn draw_row(canvas: &mut Canvas, item: &Item, area: Area) {
    let (right, y) = (WIDTH - MARGIN - 8, area.y + 2);
    let value = shortened(&item.value, WIDTH / 2);
    let value_left = right - text_width(&value);
    canvas.write((MARGIN, y), &shortened(&item.label, value_left - 2 * MARGIN), 1, ink_of(item));
    canvas.write((value_left, y), &value, 1, KEY_INK);
    if item.leads_to_page() {
        canvas.write((right + 4, y), ">", 1, FAINT);
    }
}

fn draw_cell(canvas: &mut Canvas, item: &Item, area: Area) {
    let (width, height) = THUMBNAIL;
    let picture = Area { x: area.x + (area.width - width) / 2, y: area.y + 3, width, height };
    canvas.fill(picture, BAR);
    if let Some(frame) = &item.thumbnail {
        draw_thumbnail(canvas, frame, picture);
    }
    for (row, (text, ink)) in [(&item.label, ink_of(item)), (&item.value, KEY_INK)].into_iter().enumerate() {
        canvas.write((picture.x, picture.y + height + 4 + row * LINE), &shortened(text, width + 3), 1, ink);
    }
}

/// The paper and a little border. Each of the window's pixels is the mean of those that it covers.
fn draw_thumbnail(canvas: &mut Canvas, frame: &Frame, area: Area) {
    const SHOWN: (usize, usize) = (272, 204);
    let (colours, density) = (scale::colours(frame), frame.width / frame::WIDTH);
    let (width, height) = (area.width * canvas.scale, area.height * canvas.scale);
    let origin = (canvas.origin.0 + area.x * canvas.scale, canvas.origin.1 + area.y * canvas.scale);
    let mut fine = Canvas { pixels: canvas.pixels, width: canvas.width, origin, scale: 1 };
    let span = |at: usize, room: usize, shown: usize, all: usize| {
        let start = all.saturating_sub(shown) / 2;
        start + at * shown / room..start + ((at + 1) * shown).div_ceil(room)
    };
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let (mut sums, mut count) = ([0; 4], 0);
        for row in span(y, height, SHOWN.1, frame.height()) {
            for column in span(x, width, SHOWN.0 * density, frame.width) {
                let index = frame.pixels.get(row * frame.width + column).copied().unwrap_or_default();
                let channels = colours[usize::from(index)].to_be_bytes();
                sums = std::array::from_fn(|channel| sums[channel] + u32::from(channels[channel]));
                count += 1;
            }
        }
        fine.fill(
            Area { x, y, width: 1, height: 1 },
            u32::from_be_bytes(sums.map(|sum| (sum / count) as u8)),
        );
    }
}

/// The button that shows in the corner for a while after the mouse has moved.
pub fn button(window_width: usize) -> (Area, usize) {
    let scale = (window_width / frame::WIDTH).clamp(1, 3);
    (Area { x: 2, y: 2, width: text_width(BUTTON) + 7, height: LINE + 2 }, scale)
}

const BUTTON: &str = "Menu (F4)";

pub fn draw_button(pixels: &mut [Colour], width: usize) {
    let (area, scale) = button(width);
    let mut canvas = Canvas { pixels, width, origin: (0, 0), scale };
    canvas.fill(area, SELECTED);
    canvas.write((area.x + 4, area.y + 3), BUTTON, 1, INK);
}
