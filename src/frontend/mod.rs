//! Live use: a person watches the picture and presses the keys.

mod audio;
mod keymap;
mod pacing;
mod scale;
mod window;

pub use audio::Audio;
pub use pacing::Speed;
pub use window::Window;
