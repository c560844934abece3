//! A person at the keys, in any front end: what a host's key means to the machine, how fast to run, and what
//! its menus offer: the tape browser, POKEs, save slots and saving the program.

pub mod export;
pub mod pokes;
pub mod slot;
pub mod tape_browser;

mod joystick;
mod key_input;
mod key_name;
mod keycaps;
mod machine;
pub(crate) mod side_names;
mod tape_rows;
mod typed_pokes;

pub use joystick::{FIRE, Joystick};
pub use key_input::{InputLog, KeyInput};
pub use keycaps::{KEYCAPS, ShiftLatch, keycap};
pub use machine::LiveMachine;

use media::keyboard::{Edit, Keys};

/// What a host key means, on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Character(char),
    /// The key with this letter or digit on it, with one of the machine's own shifts.
    Shifted(Keys, char),
    /// As the step `press` names it.
    Named(&'static str),
    /// For the editor. A running program gets BREAK for Escape, and FIRE for Home.
    Edit(Edit),
    /// Keys of the machine itself, as clicked on the help page.
    Own(Keys),
    /// A joystick's switch, by its index in [`media::keyboard::Stick::SWITCHES`].
    Switch(usize),
}
