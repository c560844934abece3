//! The methods that read the picture by position, the sound and the printer.

use super::{Emulator, Error, error};
use runner::script::{Condition, Place, ScreenQuantity, Stillness};
use runner::{recent_output, screen_checks};
use std::time::Duration;

/// One character's place on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// As in [`Emulator::screen`].
    pub character: char,
    /// Whether its ink and paper pixels are swapped.
    pub is_inverse: bool,
    /// None on a ZX81.
    pub colours: Option<Colours>,
}

/// The attribute of a [`Cell`]. The colours are numbered as in BASIC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs)]
pub struct Colours {
    pub ink: u8,
    pub paper: u8,
    pub is_bright: bool,
    pub is_flashing: bool,
}

/// A note or a noise of the beeper or the AY.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tone {
    /// None for a noise or a click.
    pub hertz: Option<f64>,
    /// From the start of the call in which it sounded.
    pub start: Duration,
    /// How long it lasted.
    pub length: Duration,
}

/// Each of these first lets the machine act on its last key or load, as the step `expect` does.
impl Emulator {
    /// Runs until the picture has not changed for a second, FLASH aside.
    pub fn wait_still(&mut self) -> Result<(), Error> {
        self.wait_on(Condition::Still(Stillness::default()))
    }

    /// The cell at a row and a column, counted as `PRINT AT` does.
    pub fn cell(&mut self, row: usize, column: usize) -> Result<Cell, Error> {
        let cell = screen_checks::cell(&self.settled()?.emulator, Place { row, column }).map_err(error)?;
        let colours = cell.colours.map(|screen_checks::Colours { ink, paper, is_bright, is_flashing }| {
            Colours { ink, paper, is_bright, is_flashing }
        });
        Ok(Cell { character: cell.character, is_inverse: cell.is_inverse, colours })
    }

    /// Whether a pixel is set, counted as `PLOT` does.
    pub fn pixel(&mut self, x: i32, y: i32) -> Result<bool, Error> {
        screen_checks::pixel(&self.settled()?.emulator, x, y).map_err(error)
    }

    /// The colour of the border. A ZX81 has none.
    pub fn border(&mut self) -> Result<u8, Error> {
        screen_checks::measure(&self.settled()?.emulator, ScreenQuantity::Border).map_err(error)
    }

    /// What sounded during the last call that let time pass. Silence has no tones.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("spectrum48")?;
    /// zx.load_listing("10 BEEP .5,9")?;
    /// zx.wait_for_report()?;
    /// assert_eq!(zx.tones()?[0].hertz.map(f64::round), Some(440.0));
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn tones(&mut self) -> Result<Vec<Tone>, Error> {
        let tones = recent_output::tones(self.settled()?).map_err(error)?;
        Ok(tones
            .into_iter()
            .map(|recent_output::Tone { hertz, start, length }| Tone { hertz, start, length })
            .collect())
    }

    /// The lines that the printers put out during the last call that let time pass.
    pub fn printed(&mut self) -> Result<String, Error> {
        Ok(recent_output::printed(self.settled()?))
    }
}
