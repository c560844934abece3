//! Checks of the screen by position, and `wait still`.

pub(crate) mod region;
mod still;
mod watch;

pub use media::screen::{Cell, Colours};
pub(crate) use still::until_still;

use crate::instance::Instance;
use crate::screen_search::Search;
use crate::script::{COLOURS, CellProperty, Place, ScreenQuantity, TextAt, quote};
use anyhow::{Context, Result, ensure};
use emulator::Emulator;
use media::screen::ROWS;

/// `PLOT` counts upwards from the bottom of these rows.
const PLOT_ROWS: usize = 22;

/// Fails if the screen has no such place.
pub fn cell(emulator: &Emulator, place: Place) -> Result<Cell> {
    emulator.screen().cell(place.row, place.column).with_context(|| off_screen(emulator, place))
}

fn off_screen(emulator: &Emulator, place: Place) -> String {
    let (row, column) = (ROWS - 1, emulator.screen().columns() - 1);
    format!("{place} is off the screen, which has rows 0 to {row} and columns 0 to {column}")
}

fn check_place(emulator: &Emulator, place: Place) -> Result<()> {
    ensure!(place.row < ROWS && place.column < emulator.screen().columns(), off_screen(emulator, place));
    Ok(())
}

/// Counted as `PLOT` does. Fails if the screen has no such pixel.
pub fn pixel(emulator: &Emulator, x: i32, y: i32) -> Result<bool> {
    let (screen, size) = (emulator.screen(), emulator.screen().cell_size());
    let (right, top) = (screen.columns() * size - 1, (PLOT_ROWS * size - 1) as i32);
    let from_top_left = usize::try_from(x).ok().zip(usize::try_from(top.saturating_sub(y)).ok());
    from_top_left.and_then(|(x, y)| screen.pixel(x, y)).with_context(|| {
        format!("pixel {x},{y} is off the screen, where x is 0 to {right} and y is 0 to {top}")
    })
}

/// Fails if the machine has no such thing, or no such place.
pub fn measure(emulator: &Emulator, quantity: ScreenQuantity) -> Result<u8> {
    let lacking = |word: &str| {
        format!("the {} has no colours, so no `{word}`: it has `inverse` and `pixel`", emulator.model())
    };
    let (property, cell) = match quantity {
        ScreenQuantity::Border => return emulator.screen().border().with_context(|| lacking("border")),
        ScreenQuantity::Pixel { x, y } => return pixel(emulator, x, y).map(u8::from),
        ScreenQuantity::Cell(property, place) => (property, cell(emulator, place)?),
    };
    let colours = || cell.colours.with_context(|| lacking(property.word()));
    Ok(match property {
        CellProperty::Ink => colours()?.ink,
        CellProperty::Paper => colours()?.paper,
        CellProperty::Bright => colours()?.is_bright.into(),
        CellProperty::Flash => colours()?.is_flashing.into(),
        CellProperty::Inverse => cell.is_inverse.into(),
    })
}

/// The quantity's name in a message, such as "the ink at 3,4".
pub(crate) fn name(quantity: ScreenQuantity) -> String {
    match quantity {
        ScreenQuantity::Border => "the border".into(),
        ScreenQuantity::Pixel { x, y } => format!("the pixel at {x},{y}"),
        ScreenQuantity::Cell(property, place) if quantity.is_colour() => {
            format!("the {} at {place}", property.word())
        }
        ScreenQuantity::Cell(property, place) => format!("{} at {place}", property.word()),
    }
}

/// A value in a message, such as "2 (red)".
pub(crate) fn show(quantity: ScreenQuantity, value: i64) -> String {
    let colour =
        usize::try_from(value).ok().and_then(|index| COLOURS.get(index)).filter(|_| quantity.is_colour());
    colour.map_or(value.to_string(), |colour| format!("{value} ({colour})"))
}

/// Fails unless the text, wrapped as `PRINT` would, starts and ends on the screen.
pub(crate) fn check_fits(emulator: &Emulator, TextAt { place, text }: &TextAt) -> Result<()> {
    check_place(emulator, *place)?;
    let indented = " ".repeat(place.column) + text;
    let rows = indented.lines().map(|line| line.chars().count().div_ceil(emulator.screen().columns()).max(1));
    ensure!(place.row + rows.sum::<usize>() <= ROWS, "from {place}, the text runs off the screen");
    Ok(())
}

/// Why the text is not there at this moment, if it is not. `wait_text` has the checks that may look ahead.
pub(crate) fn text_failure(instance: &Instance, wanted: &TextAt) -> Result<Option<String>> {
    let (emulator, text) = (&instance.emulator, quote(&wanted.text));
    let search = Search::at(wanted, emulator, &instance.verdict)?;
    Ok((search.count(emulator) == 0).then(|| match search.why_not(emulator) {
        Some(why_not) => format!("{text} at {} does not count: {why_not}", wanted.place),
        None => format!("{}, not {text}", search.found_instead(emulator).unwrap_or_default()),
    }))
}
