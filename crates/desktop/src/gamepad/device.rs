//! Reading the host's gamepads. All act as one, and the left stick is the same as the cross.

use super::Pressed;
use gilrs::{Axis, Button, Gilrs};

/// The stick's dead zone, as a fraction of its travel.
const DEAD_ZONE: f32 = 0.5;

/// Most users have no gamepad, so a failure to look for one is told only on the menu's page for it.
pub struct Gamepads(Result<Gilrs, String>);

impl Gamepads {
    pub fn open() -> Self {
        Self(Gilrs::new().map_err(|error| error.to_string()))
    }

    pub fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.0.as_ref()?.gamepads().map(|(_, pad)| pad.name().into()).collect())
    }

    /// The state after each event since the last call, so that no short press is missed.
    pub fn read(&mut self) -> Vec<Pressed> {
        let mut states = Vec::new();
        while let Ok(gilrs) = &mut self.0
            && gilrs.next_event().is_some()
        {
            states.push(std::array::from_fn(|button| gilrs.gamepads().any(|(_, pad)| pressed(&pad)[button])));
        }
        states
    }
}

fn pressed(pad: &gilrs::Gamepad) -> Pressed {
    let (x, y) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
    [
        y > DEAD_ZONE || pad.is_pressed(Button::DPadUp),
        y < -DEAD_ZONE || pad.is_pressed(Button::DPadDown),
        x < -DEAD_ZONE || pad.is_pressed(Button::DPadLeft),
        x > DEAD_ZONE || pad.is_pressed(Button::DPadRight),
        pad.is_pressed(Button::South),
        pad.is_pressed(Button::East),
        pad.is_pressed(Button::West),
        pad.is_pressed(Button::North),
        pad.is_pressed(Button::LeftTrigger) || pad.is_pressed(Button::LeftTrigger2),
        pad.is_pressed(Button::RightTrigger) || pad.is_pressed(Button::RightTrigger2),
        pad.is_pressed(Button::Select),
        pad.is_pressed(Button::Start),
    ]
}
