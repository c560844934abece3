//! Live use: running the emulator in a window or a terminal, with a keyboard and sound.
//!
//! [`Live`] does everything that does not depend on where the picture is shown. A [`Console`], the
//! window or the terminal, only draws and reads input.

mod audio;
mod autosave;
mod console;
mod gamepad;
mod live;
mod menu;
mod opening;
mod pacing;
mod recent;
mod recorder;
mod rewind;
mod settings;
mod slots;
mod terminal;
mod window;
mod wrap;

pub use console::Console;
pub use live::{Ending, Live};
pub use opening::Opening;
pub use pacing::Speed;
pub use recorder::InputRecorder;
pub use runner::live::Joystick;
pub use settings::{Border, Scale, Settings};
pub use terminal::Terminal;
pub use window::Window;
