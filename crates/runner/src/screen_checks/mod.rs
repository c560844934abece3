//! Checks of the screen by position, and `wait still`.

use crate::Stop;
use crate::context::StepContext;
use crate::instance::Instance;
use crate::script::{ScreenQuantity, Stillness, TextAt, Time};
use anyhow::{Result, anyhow, bail};
use emulator::Emulator;

/// Fails if the machine has no such thing, or no such place.
pub fn measure(_emulator: &Emulator, _quantity: ScreenQuantity) -> Result<u8> {
    bail!("not built yet")
}

/// The quantity's name in a message, such as "the ink at 3,4".
pub(crate) fn name(_quantity: ScreenQuantity) -> String {
    "the border".into()
}

/// A value in a message, such as "2 (red)".
pub(crate) fn show(_quantity: ScreenQuantity, value: i64) -> String {
    value.to_string()
}

/// Why the text is not there, if it is not. `wait until` calls this at each statement and each frame.
pub(crate) fn text_failure(_instance: &Instance, _wanted: &TextAt) -> Result<Option<String>> {
    bail!("not built yet")
}

pub(crate) async fn until_still(
    _context: &mut StepContext<'_>,
    _stillness: Stillness,
    _within: Time,
) -> Result<(), Stop> {
    Err(anyhow!("not built yet").into())
}
