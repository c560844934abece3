//! Live use: running the emulator in a window or a terminal, with a keyboard and sound.
//!
//! [`Live`] does everything that does not depend on where the picture is shown. A [`Console`], the
//! window or the terminal, only draws and reads input.

mod audio;
mod autosave;
mod console;
#[cfg(feature = "gamepad")]
mod gamepad;
mod live;
mod pacing;
mod quick_saves;
mod recorder;
mod rewind;
mod settings;
mod terminal;
mod window;

pub use console::Console;
pub use live::{Ending, Live};
pub use pacing::Speed;
pub use quick_saves::QuickSaves;
pub use recorder::InputRecorder;
pub use runner::live::Joystick;
pub use settings::{Scale, Settings};
pub use terminal::Terminal;
pub use window::Window;
