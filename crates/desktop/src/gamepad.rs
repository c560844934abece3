//! Gamepad input: the D-pad or the left stick steers, and any face button fires.

use super::console::{Input, Key};
use gilrs::{Axis, Button, Gilrs};
use native::notice;
use runner::live::FIRE;

/// The stick's dead zone, as a fraction of its travel.
const DEAD_ZONE: f32 = 0.5;

pub struct Gamepads {
    gilrs: Option<Gilrs>,
    closed: [bool; FIRE + 1],
}

impl Gamepads {
    pub fn open() -> Self {
        let gilrs = Gilrs::new().map_err(|error| notice::tell(format!("warning: no gamepads: {error}")));
        Self { gilrs: gilrs.ok(), closed: Default::default() }
    }

    pub fn read(&mut self) -> Vec<Input> {
        let Some(gilrs) = &mut self.gilrs else { return Vec::new() };
        let mut inputs = Vec::new();
        // The state is read after each event, so that no short press is missed.
        while gilrs.next_event().is_some() {
            for (switch, was_closed) in self.closed.iter_mut().enumerate() {
                let closed = gilrs.gamepads().any(|(_, pad)| switches(&pad)[switch]);
                if std::mem::replace(was_closed, closed) != closed {
                    inputs.push(if closed { Input::Down } else { Input::Up }(Key::Switch(switch)));
                }
            }
        }
        inputs
    }
}

fn switches(pad: &gilrs::Gamepad) -> [bool; FIRE + 1] {
    let (x, y) = (pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY));
    [
        y > DEAD_ZONE || pad.is_pressed(Button::DPadUp),
        y < -DEAD_ZONE || pad.is_pressed(Button::DPadDown),
        x < -DEAD_ZONE || pad.is_pressed(Button::DPadLeft),
        x > DEAD_ZONE || pad.is_pressed(Button::DPadRight),
        [Button::South, Button::East, Button::West, Button::North]
            .iter()
            .any(|&button| pad.is_pressed(button)),
    ]
}
