//! Parsing the checks of the screen by position, the region of a golden, and `wait still`.

use super::parse;
use super::scanner::Scanner;
use super::step::Time;
use basic::diagnostic::Diagnostic;
use std::fmt;
use std::time::Duration;

/// In the order of their numbers.
pub const COLOURS: [&str; 8] = ["black", "blue", "red", "magenta", "green", "cyan", "yellow", "white"];

/// A character cell, counted as `PRINT AT` does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub row: usize,
    pub column: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{},{}", self.row, self.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellProperty {
    Ink,
    Paper,
    Bright,
    Flash,
    Inverse,
}

impl CellProperty {
    const ALL: [Self; 5] = [Self::Ink, Self::Paper, Self::Bright, Self::Flash, Self::Inverse];

    pub fn word(self) -> &'static str {
        ["ink", "paper", "bright", "flash", "inverse"][self as usize]
    }
}

/// A number that is read from the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScreenQuantity {
    Border,
    Cell(CellProperty, Place),
    /// Counted as `PLOT` does, so `y` is negative in the bottom two rows.
    Pixel {
        x: i32,
        y: i32,
    },
}

impl ScreenQuantity {
    pub fn is_colour(self) -> bool {
        matches!(self, Self::Border | Self::Cell(CellProperty::Ink | CellProperty::Paper, _))
    }

    pub fn largest(self) -> u8 {
        if self.is_colour() { 7 } else { 1 }
    }
}

/// `at ROW,COLUMN "TEXT"`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextAt {
    pub place: Place,
    pub text: String,
}

/// Part of the screen. Both corners are in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub top_left: Place,
    pub bottom_right: Place,
}

impl fmt::Display for Region {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} to {}", self.top_left, self.bottom_right)
    }
}

/// What may follow `wait still`, before any `within`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stillness {
    /// How long the picture must stay the same, if the step says.
    pub time: Option<Time>,
}

/// Whether this lower-case word starts a check that goes on with two numbers.
pub(super) fn takes_position(word: &str) -> bool {
    matches!(word, "at" | "pixel") || CellProperty::ALL.iter().any(|property| property.word() == word)
}

/// Moves past `word` only if a number follows, since it may also be the name of a variable.
fn accept_before_number(scanner: &mut Scanner, word: &str) -> bool {
    let mut after = scanner.clone();
    after.accept(word) && after.at_digit() && scanner.accept(word)
}

fn place(scanner: &mut Scanner) -> Result<Place, Diagnostic> {
    let row = scanner.integer::<u16>("a row from 0 to 23")?.into();
    scanner.require(",")?;
    Ok(Place { row, column: scanner.integer::<u16>("a column, counted from 0")?.into() })
}

/// None, with the scanner unmoved, if no quantity's word is next.
pub(super) fn quantity(scanner: &mut Scanner) -> Result<Option<ScreenQuantity>, Diagnostic> {
    if accept_before_number(scanner, "pixel") {
        let x = scanner.integer::<u16>("a pixel's x")?.into();
        scanner.require(",")?;
        let sign = if scanner.accept("-") { -1 } else { 1 };
        return Ok(Some(ScreenQuantity::Pixel {
            x,
            y: sign * i32::from(scanner.integer::<u16>("a pixel's y")?),
        }));
    }
    match CellProperty::ALL.into_iter().find(|property| accept_before_number(scanner, property.word())) {
        Some(property) => Ok(Some(ScreenQuantity::Cell(property, place(scanner)?))),
        None => Ok(scanner.accept("border").then_some(ScreenQuantity::Border)),
    }
}

/// A value given by name, as a colour may be.
pub(super) fn named_value(scanner: &mut Scanner, quantity: ScreenQuantity) -> Option<u8> {
    (0..)
        .zip(COLOURS)
        .find(|(_, name)| quantity.is_colour() && scanner.accept(name))
        .map(|(colour, _)| colour)
}

/// None, with the scanner unmoved, unless `at` is next.
pub(super) fn text_at(scanner: &mut Scanner) -> Result<Option<TextAt>, Diagnostic> {
    if !accept_before_number(scanner, "at") {
        return Ok(None);
    }
    let place = place(scanner)?;
    scanner.accept("=");
    match scanner.string("the text")? {
        text if text.is_empty() => Err(scanner.error("this checks nothing: for an empty cell, write \" \"")),
        text => Ok(Some(TextAt { place, text })),
    }
}

/// What may follow the name of a golden.
pub(super) fn region(scanner: &mut Scanner) -> Result<Option<Region>, Diagnostic> {
    if !scanner.accept("at") {
        return Ok(None);
    }
    let top_left = place(scanner)?;
    scanner.require("to")?;
    let bottom_right = place(scanner)?;
    if bottom_right.row < top_left.row || bottom_right.column < top_left.column {
        return Err(scanner.error("a region goes from its top left cell to its bottom right one"));
    }
    Ok(Some(Region { top_left, bottom_right }))
}

pub(super) fn stillness(scanner: &mut Scanner) -> Result<Stillness, Diagnostic> {
    let is_timed = scanner.accept("for") || scanner.at_digit();
    match is_timed.then(|| parse::time(scanner)).transpose()? {
        Some(Time::Frames(0) | Time::Clock(Duration::ZERO)) => {
            Err(scanner.error("this checks nothing, as any picture is still for no time"))
        }
        time => Ok(Stillness { time }),
    }
}
