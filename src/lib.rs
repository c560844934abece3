//! An emulator of the Sinclair and Timex home computers that also tests their programs.
//!
//! [`Emulator`] lets a `#[test]` boot a machine, load a program, type, wait and assert. It needs
//! no ROM file and no display. With `default-features = false` it builds no window, terminal or sound.
//!
//! ```
//! let mut zx = zxtower::Emulator::new("spectrum48")?;
//! zx.load_listing("10 INPUT n: PRINT \"twice is \";2*n")?;
//! zx.type_text("21\n")?;
//! zx.wait_for("twice is 42")?;
//! assert_eq!(zx.number("n"), Some(21.0));
//! # Ok::<(), zxtower::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod cli;

pub use api::{Cell, Colours, Emulator, Error, Report, Stopped, Tone, Value, Why};
#[doc(hidden)]
pub use cli::main;
