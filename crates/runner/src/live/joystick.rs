//! Joystick emulation: which keys or switches the arrows and a gamepad press while a program runs.

use media::choice::Choice;
use media::keyboard::{Keys, Stick};
use media::model::{AyWiring, Family, Model};

pub const FIRE: usize = Stick::SWITCHES.len() - 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joystick {
    /// The arrows stay the machine's cursor keys.
    #[default]
    None,
    /// The machine's first joystick port: the Kempston, the TC2048's or the TS2068's left one.
    Kempston,
    /// The TS2068's right one.
    Timex2,
    Sinclair1,
    Sinclair2,
    Cursor,
    Qaop,
}

impl Choice for Joystick {
    const ALL: &[(&str, Self)] = &[
        ("none", Self::None),
        ("kempston", Self::Kempston),
        ("sinclair1", Self::Sinclair1),
        ("sinclair2", Self::Sinclair2),
        ("cursor", Self::Cursor),
        ("qaop", Self::Qaop),
        ("timex2", Self::Timex2),
    ];
}

impl Joystick {
    /// What one of [`Stick::SWITCHES`] presses. A ZX81 has no port, so it gets the cursor keys.
    pub fn keys(self, switch: usize, model: Model) -> Option<Keys> {
        let legends = match self {
            Self::Timex2 if model.spec().ay == Some(AyWiring::Ts2068) => {
                return Some(Keys::switch(1, switch));
            }
            Self::None | Self::Kempston | Self::Timex2 if model.spec().has_joystick() => {
                return Some(Keys::switch(0, switch));
            }
            Self::Sinclair1 => "98670",
            Self::Sinclair2 => "43125",
            // A space would be BREAK.
            Self::Qaop if model.family() == Family::Zx81 => "QAOPM",
            Self::Qaop => "QAOP ",
            _ => "76580",
        };
        Keys::for_char(legends.chars().nth(switch)?)
    }
}
