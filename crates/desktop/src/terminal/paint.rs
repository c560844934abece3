//! Generating the escape sequences that redraw only the cells that have changed.

use super::cells::{Cell, Grid};
use super::layout::COVERED;
use crossterm::Command;
use crossterm::cursor::MoveTo;
use crossterm::style::{Color, Colors, ResetColor, SetColors};
use crossterm::terminal::{Clear, ClearType};

/// Remembers what the terminal shows. A new one starts by clearing it.
#[derive(Default)]
pub struct Painter {
    shown: Grid,
    pen: Option<(u8, u8)>,
}

impl Painter {
    /// Empty if nothing has changed.
    pub fn update(&mut self, page: Grid) -> String {
        let mut output = String::new();
        if self.shown.size() != page.size() {
            add(&mut output, ResetColor);
            add(&mut output, Clear(ClearType::All));
            (self.shown, self.pen) = (Grid::empty(page.size()), None);
        }
        let mut cursor = None;
        for (at, &Cell { character, colours }) in page.cells.iter().enumerate() {
            if self.shown.cells[at] == page.cells[at] || character == COVERED {
                continue;
            }
            let (column, row) = (at % page.columns, at / page.columns);
            if cursor != Some((column, row)) {
                add(&mut output, MoveTo(column as u16, row as u16));
            }
            match colours {
                _ if colours == self.pen => {}
                Some((ink, paper)) => {
                    add(&mut output, SetColors(Colors::new(Color::AnsiValue(ink), Color::AnsiValue(paper))))
                }
                None => add(&mut output, ResetColor),
            }
            output.push(character);
            // A character in a notice may be of any width.
            let is_narrow = character.is_ascii() || ('▀'..='▟').contains(&character);
            (self.pen, cursor) = (colours, is_narrow.then_some((column + 1, row)));
        }
        self.shown = page;
        output
    }
}

fn add(output: &mut String, command: impl Command) {
    command.write_ansi(output).expect("a string takes any text");
}
