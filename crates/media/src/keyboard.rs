//! The keyboard matrix (eight half-rows of five keys on every model), two joysticks, and the names of the
//! keyboard modes and editing keys.

use crate::choice::Choice;
use std::ops::BitOr;

/// The legends in matrix order. `^` is SHIFT; `.` is SYMBOL SHIFT on the colour machines.
const LEGENDS: &[u8; 40] = b"^ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";

/// A set of keys that are down together: one byte a half-row, one bit a key. The
/// joysticks have bits 5 and 6 of the first five bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keys(u64);

impl Keys {
    pub const NONE: Self = Self(0);
    pub const SHIFT: Self = Self::at(0);
    pub const ENTER: Self = Self::at(30);
    pub const SPACE: Self = Self::at(35);
    /// The full stop of the ZX81, and SYMBOL SHIFT on the colour machines.
    pub const SYMBOL: Self = Self::at(36);

    /// The key at a place in matrix order, from 0 to 39.
    pub const fn at(place: usize) -> Self {
        Self(1 << (place / 5 * 8 + place % 5))
    }

    /// One of a joystick's five switches, in the order of [`Stick::SWITCHES`].
    pub const fn switch(stick: usize, switch: usize) -> Self {
        Self(0x20 << (8 * switch + stick))
    }

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn stick(self, stick: usize) -> Stick {
        let [up, down, left, right, fire] =
            std::array::from_fn(|switch| self.contains(Self::switch(stick, switch)));
        Stick { up, down, left, right, fire }
    }

    /// Whether a read of `port` shows any of these keys. Port 0 stands for the whole keyboard.
    pub fn is_visible_at(self, port: u16) -> bool {
        let is_joystick_port = port & 1 != 0 || port as u8 == 0xF6;
        if is_joystick_port { self.0 & 0x60_6060_6060 != 0 } else { self.columns(port) != 0 }
    }

    /// The key for a letter in either case, a digit or a space.
    pub fn for_char(legend: char) -> Option<Self> {
        let place = LEGENDS.iter().position(|&key| char::from(key) == legend.to_ascii_uppercase())?;
        (legend.is_ascii_alphanumeric() || legend == ' ').then_some(Self::at(place))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, keys: Self) -> bool {
        self.0 & keys.0 == keys.0
    }

    /// The keys without their shifts, unless they are nothing but shifts.
    pub fn without_shifts(self) -> Self {
        let unshifted = self.without(Self::SHIFT | Self::SYMBOL);
        if unshifted.is_empty() { self } else { unshifted }
    }

    /// Another key of the same half-row, and not a shift or the space bar.
    pub fn neighbour(self) -> Self {
        let place = self.without_shifts().0.trailing_zeros() % 64;
        Self(1 << (place / 8 * 8 + if place % 8 == 2 { 3 } else { 2 }))
    }

    /// The columns that these keys pull low in a read of `port`, as set bits.
    #[inline]
    pub fn columns(self, port: u16) -> u8 {
        if self.0 == 0 {
            return 0;
        }
        let rows = self.0.to_le_bytes().into_iter().enumerate();
        rows.filter(|(row, _)| port >> 8 >> row & 1 == 0).fold(0, |columns, (_, keys)| columns | keys & 0x1F)
    }
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

impl Stick {
    pub const SWITCHES: [&str; 5] = ["UP", "DOWN", "LEFT", "RIGHT", "FIRE"];
}

/// How the user's key presses reach the BASIC editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyboardMode {
    /// As on the machine: at the `K` cursor, a letter's key gives a keyword.
    #[default]
    Authentic,
    /// Each key gives its letter, and keywords are typed letter by letter.
    Natural,
}

impl Choice for KeyboardMode {
    const ALL: &[(&str, Self)] = &[("natural", Self::Natural), ("authentic", Self::Authentic)];
}

/// The editing keys of a modern keyboard that these machines lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Empties the line, and stops an `INPUT`.
    Escape,
    Home,
    End,
    /// Removes what follows the cursor.
    Delete,
}

impl Choice for Edit {
    const ALL: &[(&str, Self)] =
        &[("escape", Self::Escape), ("home", Self::Home), ("end", Self::End), ("delete", Self::Delete)];
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn low_address_lines_select_half_rows() {
        let keys = Keys::for_char('g').unwrap() | Keys::ENTER;
        assert_eq!([0xFDFE, 0xBFFE, 0xBDFE, 0x42FE].map(|port| keys.columns(port)), [0x10, 0x01, 0x11, 0]);
    }
}
