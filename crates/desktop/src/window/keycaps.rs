//! The clickable on-screen keyboard of the help page.

use super::canvas::{Area, Canvas, Colour, text_width};
use crate::console::{Input, Key};
use emulator::{Emulator, Legend, Position};
use media::keyboard::Keys;
use media::model::{Family, Model};
use runner::live::{KEYCAPS, ShiftLatch, keycap};

const INDENTS: [usize; 4] = [4, 12, 20, 4];
const PITCH: (usize, usize) = (68, 64);
const CAP: (usize, usize) = (65, 40);
/// The room for a legend above or below a cap.
const LEGEND_MARGIN: usize = 10;
pub const HEIGHT: usize = 4 * PITCH.1;

const CAP_COLOUR: Colour = 0x4A_5060;
const DOWN_COLOUR: Colour = 0x2A_6FC0;
const WHITE: Colour = 0xFF_FFFF;
const RED: Colour = 0xFF_9080;
const GREEN: Colour = 0x70_E090;

pub struct Keycaps {
    pub model: Model,
    top: usize,
    legends: Vec<Legend>,
    latch: ShiftLatch,
    held: Option<Keys>,
}

impl Keycaps {
    pub fn new(emulator: &Emulator, top: usize) -> Self {
        Self {
            model: emulator.model(),
            top,
            legends: emulator.keyboard().legends(),
            latch: ShiftLatch::default(),
            held: None,
        }
    }

    fn caps(&self) -> impl Iterator<Item = (Keys, Area)> {
        (0..KEYCAPS).map(|index| {
            let (row, column) = (index / 10, index % 10);
            let (x, y) = (INDENTS[row] + column * PITCH.0, self.top + row * PITCH.1 + LEGEND_MARGIN);
            (keycap(index), Area { x, y, width: CAP.0, height: CAP.1 })
        })
    }

    fn legends_at(&self, key: Keys, cap: Area) -> impl Iterator<Item = (&Legend, Area)> {
        self.legends.iter().filter(move |legend| legend.key == key).map(move |legend| {
            let width = if legend.position == Position::Graphic { 8 } else { text_width(&legend.text) };
            let (left, right) = (cap.x + 2, (cap.x + cap.width - 2).saturating_sub(width).max(cap.x));
            let (x, y) = match legend.position {
                Position::Above => (left, cap.y - LEGEND_MARGIN + 1),
                Position::Corner => (right, cap.y + 2),
                Position::Main => (left + 1, cap.y + 12),
                Position::Graphic => (right - 2, cap.y + 16),
                Position::Foot => (right, cap.y + CAP.1 - 10),
                Position::Below => (left, cap.y + CAP.1 + 1),
            };
            (legend, Area { x, y, width, height: 8 })
        })
    }

    /// The keys to highlight.
    pub fn lit(&self, down: Keys) -> Keys {
        down | self.latch.0 | self.held.unwrap_or_default()
    }

    pub fn draw(&self, canvas: &mut Canvas, lit: Keys) {
        for (key, cap) in self.caps() {
            canvas.fill(cap, if lit.contains(key) { DOWN_COLOUR } else { CAP_COLOUR });
            self.legends_at(key, cap).for_each(|(legend, area)| self.draw_legend(canvas, legend, area));
        }
    }

    fn draw_legend(&self, canvas: &mut Canvas, legend: &Legend, area: Area) {
        let (at, text) = ((area.x, area.y), &legend.text);
        // A red legend needs a shift, and a green one the mode that FUNCTION or both shifts give.
        match (legend.position, legend.presses.len()) {
            (Position::Main, _) if text.len() == 1 => canvas.write(at, &text.to_uppercase(), 2, WHITE),
            (Position::Main, _) => {
                let colour = if self.is_red_shift(legend.key) { RED } else { WHITE };
                for (line, word) in text.split(' ').enumerate() {
                    canvas.write((at.0, at.1 + 10 * line), word, 1, colour);
                }
            }
            (Position::Graphic, _) => {
                canvas.fill(Area { x: at.0 - 1, y: at.1 - 1, width: 10, height: 10 }, WHITE);
                canvas.write(at, text, 1, 0);
            }
            (Position::Corner, _) => canvas.write(at, text, 1, RED),
            (Position::Below, _) if self.model.family() == Family::Spectrum => canvas.write(at, text, 1, RED),
            (_, 1) => canvas.write(at, text, 1, WHITE),
            _ => canvas.write(at, text, 1, GREEN),
        }
    }

    fn is_red_shift(&self, key: Keys) -> bool {
        key == if self.model.spec().has_symbol_shift { Keys::SYMBOL } else { Keys::SHIFT }
    }

    /// A click on a legend types that legend. A click elsewhere on a cap presses the key itself.
    pub fn press(&mut self, at: (usize, usize)) -> Vec<Input> {
        let mut legends = self.caps().flat_map(|(key, cap)| self.legends_at(key, cap));
        let clicked = legends.find(|(legend, area)| legend.presses != [legend.key] && area.contains(at));
        let taps = |presses: &[Keys]| presses.iter().map(|&keys| Input::Tap(Key::Own(keys))).collect();
        let presses = clicked.map(|(legend, _)| legend.presses.clone());
        drop(legends);
        if let Some(presses) = presses {
            self.latch = ShiftLatch::default();
            return taps(&presses);
        }
        let reaches = |cap: Area| {
            Area { y: cap.y - LEGEND_MARGIN, height: cap.height + 2 * LEGEND_MARGIN, ..cap }.contains(at)
        };
        let Some((key, _)) = self.caps().find(|&(_, cap)| reaches(cap)) else { return Vec::new() };
        self.held = self.latch.click(key, self.model);
        self.held.map(|keys| Input::Down(Key::Own(keys))).into_iter().collect()
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    pub fn release(&mut self) -> Option<Input> {
        self.held.take().map(|keys| Input::Up(Key::Own(keys)))
    }
}
