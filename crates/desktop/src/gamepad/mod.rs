//! Gamepads: their buttons, and what the user has bound each to.

#[cfg(feature = "gamepad")]
mod device;

#[cfg(not(feature = "gamepad"))]
mod device {
    pub struct Gamepads;

    impl Gamepads {
        pub fn open() -> Self {
            Self
        }

        pub fn names(&self) -> Result<Vec<String>, String> {
            Err("this build lacks the `gamepad` feature".into())
        }

        pub fn read(&mut self) -> Vec<super::Pressed> {
            Vec::new()
        }
    }
}

use crate::console::{Command, Input, Key, LiveCommand, MachineCommand};
pub use device::Gamepads;
use emulator::Emulator;
use media::choice::suggestion;
use media::keyboard::{Edit, Stick};
use runner::live::FIRE;

pub struct Button {
    /// Its setting is `gamepad_NAME`.
    pub name: &'static str,
    pub title: &'static str,
    usual: &'static str,
    /// The key that it stands for while the menu is open.
    in_menu: Option<Key>,
}

const fn button(
    name: &'static str,
    title: &'static str,
    usual: &'static str,
    in_menu: Option<Key>,
) -> Button {
    Button { name, title, usual, in_menu }
}

pub static BUTTONS: [Button; 12] = [
    button("up", "Up", "joy-up", Some(Key::Named("UP"))),
    button("down", "Down", "joy-down", Some(Key::Named("DOWN"))),
    button("left", "Left", "joy-left", Some(Key::Named("LEFT"))),
    button("right", "Right", "joy-right", Some(Key::Named("RIGHT"))),
    button("south", "Lower face button (A)", "joy-fire", Some(Key::Named("ENTER"))),
    button("east", "Right face button (B)", "joy-fire", Some(Key::Edit(Edit::Escape))),
    button("west", "Left face button (X)", "joy-fire", None),
    button("north", "Upper face button (Y)", "joy-fire", None),
    button("left_shoulder", "Left shoulder", "space", None),
    button("right_shoulder", "Right shoulder", "0", None),
    button("select", "Select", "enter", None),
    button("start", "Start", "menu", None),
];

/// Whether each of [`BUTTONS`] is down.
pub type Pressed = [bool; BUTTONS.len()];

/// All that a button can be bound to, as the settings file writes it.
#[rustfmt::skip]
pub const TARGETS: [&str; 51] = [
    "none", "joy-up", "joy-down", "joy-left", "joy-right", "joy-fire", "menu", "pause", "turbo", "rewind",
    "enter", "space", "shift", "symbol", "break",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
];

/// One of [`TARGETS`] for each of [`BUTTONS`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings(pub [&'static str; BUTTONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(std::array::from_fn(|button| BUTTONS[button].usual))
    }
}

impl Bindings {
    pub fn bind(&mut self, button: usize, target: &str) -> Result<(), String> {
        let found = TARGETS.into_iter().find(|known| known.eq_ignore_ascii_case(target));
        self.0[button] = found.ok_or_else(|| suggestion(&target.to_lowercase(), &TARGETS))?;
        Ok(())
    }

    /// What the change from `before` to `now` means. A key is down while any of its buttons is.
    pub fn inputs(&self, before: Pressed, now: Pressed, is_in_menu: bool, emulator: &Emulator) -> Vec<Input> {
        let held = |pressed: Pressed| {
            let mut held = Vec::new();
            for button in (0..BUTTONS.len()).filter(|&button| pressed[button]) {
                let input = match BUTTONS[button].in_menu.filter(|_| is_in_menu) {
                    Some(key) => Some(Input::Down(key)),
                    None => meaning(self.0[button], emulator),
                };
                held.extend(input.filter(|input| !held.contains(input)));
            }
            held
        };
        let (before, now) = (held(before), held(now));
        let released = before.iter().filter(|input| !now.contains(input));
        let ups = released
            .filter_map(|input| if let &Input::Down(key) = input { Some(Input::Up(key)) } else { None });
        ups.chain(now.iter().filter(|input| !before.contains(input)).cloned()).collect()
    }
}

fn meaning(target: &str, emulator: &Emulator) -> Option<Input> {
    if let Some(switch) = target.strip_prefix("joy-") {
        let place = Stick::SWITCHES.iter().position(|name| name.eq_ignore_ascii_case(switch));
        return Some(Input::Down(Key::Switch(place.unwrap_or(FIRE))));
    }
    Some(Input::Command(match target {
        "menu" => Command::Live(LiveCommand::Menu),
        "pause" => Command::Live(LiveCommand::Pause),
        "turbo" => Command::Live(LiveCommand::Turbo),
        "rewind" => Command::Machine(MachineCommand::Rewind),
        key => return emulator.keyboard().keys_named(key).map(|keys| Input::Down(Key::Own(keys))),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use media::firmware::Firmware;
    use media::keyboard::Keys;
    use media::model::Model;

    fn spectrum() -> Emulator {
        Emulator::without_prompt(Model::Spectrum48, &Firmware::builtin(Model::Spectrum48), 48)
    }

    fn pressed(names: &[&str]) -> Pressed {
        std::array::from_fn(|button| names.contains(&BUTTONS[button].name))
    }

    #[test]
    fn fire_stays_down_until_its_last_button_is_up() {
        let (bindings, emulator) = (Bindings::default(), spectrum());
        let states = [&[][..], &["south"], &["south", "east"], &["east"], &[]].map(pressed);
        let inputs =
            states.array_windows().map(|&[before, now]| bindings.inputs(before, now, false, &emulator));
        let fire = Key::Switch(FIRE);
        assert_eq!(Vec::from_iter(inputs), [vec![Input::Down(fire)], vec![], vec![], vec![Input::Up(fire)]]);
    }

    #[test]
    fn a_bound_button_presses_its_key_but_still_works_the_menu() {
        let (mut bindings, emulator) = (Bindings::default(), spectrum());
        bindings.bind(4, "M").unwrap();
        let press = |is_in_menu| bindings.inputs(pressed(&[]), pressed(&["south"]), is_in_menu, &emulator);
        assert_eq!(press(false), [Input::Down(Key::Own(Keys::for_char('M').unwrap()))]);
        assert_eq!(press(true), [Input::Down(Key::Named("ENTER"))]);
    }

    #[test]
    fn every_target_but_none_means_something() {
        let emulator = spectrum();
        assert_eq!(
            Vec::from_iter(TARGETS.into_iter().filter(|target| meaning(target, &emulator).is_none())),
            ["none"]
        );
    }
}
