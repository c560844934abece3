//! The user's settings, for live use. Headless runs never read them, so a test gives one result everywhere.

mod descriptions;
mod file;

pub use descriptions::{DESCRIPTIONS, Description};

use super::{Joystick, Speed};
use crate::gamepad::{BUTTONS, Bindings};
use media::choice::Choice;
use media::keyboard::KeyboardMode;
use media::model::Model;
use runner::load::launch::Rom;
use std::path::Path;
use std::str::FromStr;

pub const GAMEPAD_PREFIX: &str = "gamepad_";

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub keyboard: KeyboardMode,
    pub joystick: Joystick,
    pub gamepad: Bindings,
    pub scale: Scale,
    pub full_screen: bool,
    pub border: Border,
    pub television: bool,
    pub speed: Speed,
    pub mute: bool,
    pub terminal: bool,
    /// The model to use when no file is given.
    pub machine: Option<Model>,
    pub rom: Rom,
}

/// How many times the window enlarges the picture at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// As many as fit on the display.
    Auto,
    Times(usize),
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let times = text.parse().ok().filter(|times| (1..=12).contains(times)).map(Self::Times);
        let auto = text.eq_ignore_ascii_case("auto").then_some(Self::Auto);
        times.or(auto).ok_or("give a whole number from 1 to 12, or `auto`")
    }
}

/// How much of the border the window makes room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Full,
    Thin,
    None,
}

impl Choice for Border {
    const ALL: &[(&str, Self)] = &[("full", Self::Full), ("thin", Self::Thin), ("none", Self::None)];
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            keyboard: KeyboardMode::Natural,
            joystick: Joystick::None,
            gamepad: Bindings::default(),
            scale: Scale::Auto,
            full_screen: false,
            border: Border::Full,
            television: false,
            speed: Speed::TRUE,
            mute: false,
            terminal: false,
            machine: None,
            rom: Rom::OriginalIfAny,
        }
    }
}

pub fn gamepad_button(setting: &str) -> Option<usize> {
    BUTTONS.iter().position(|button| setting.strip_prefix(GAMEPAD_PREFIX) == Some(button.name))
}

impl Settings {
    fn names() -> Vec<String> {
        let plain =
            DESCRIPTIONS.iter().map(|description| description.name).chain(["terminal"]).map(String::from);
        plain.chain(BUTTONS.iter().map(|button| format!("{GAMEPAD_PREFIX}{}", button.name))).collect()
    }

    /// `name` is one of [`Self::names`].
    pub(crate) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let flag = || value.to_lowercase().parse().map_err(|_| "give true or false");
        match name {
            _ if let Some(button) = gamepad_button(name) => self.gamepad.bind(button, value)?,
            "keyboard" => self.keyboard = KeyboardMode::named(value)?,
            "joystick" => self.joystick = Joystick::named(value)?,
            "scale" => self.scale = value.parse()?,
            "full_screen" => self.full_screen = flag()?,
            "border" => self.border = Border::named(value)?,
            "television" => self.television = flag()?,
            "speed" => self.speed = value.parse()?,
            "mute" => self.mute = flag()?,
            "terminal" => self.terminal = flag()?,
            "machine" => self.machine = Some(value.parse::<Model>().map_err(|error| error.to_string())?),
            _ => {
                self.rom = match Rom::named(Path::new(""), Path::new(value)) {
                    Rom::File(_) => return Err("give `builtin` or `original`".into()),
                    Rom::Original => Rom::OriginalIfAny,
                    rom => rom,
                }
            }
        }
        Ok(())
    }

    /// A value as [`Self::set`] takes it.
    pub(crate) fn get(&self, name: &str) -> String {
        match name {
            _ if let Some(button) = gamepad_button(name) => self.gamepad.0[button].into(),
            "keyboard" => self.keyboard.name().into(),
            "joystick" => self.joystick.name().into(),
            "scale" if let Scale::Times(times) = self.scale => times.to_string(),
            "scale" => "auto".into(),
            "full_screen" => self.full_screen.to_string(),
            "border" => self.border.name().into(),
            "television" => self.television.to_string(),
            "speed" if let Speed::Times(times) = self.speed => times.to_string(),
            "speed" => "max".into(),
            "mute" => self.mute.to_string(),
            "terminal" => self.terminal.to_string(),
            "machine" => self.machine.unwrap_or(Model::Spectrum48).name().into(),
            _ => self.rom.to_string(),
        }
    }
}
