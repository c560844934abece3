//! The mouse, as a queue of events.

use minifb::{MouseButton, MouseMode};

pub type Point = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseEvent {
    Moved(Point),
    Press(Point),
    Release,
    RightPress,
    /// In notches, and positive downwards.
    Wheel(isize),
}

#[derive(Default)]
pub struct Mouse {
    place: Option<Point>,
    /// The left button at the last two readings, the later first.
    left: [bool; 2],
    is_right_down: bool,
}

impl Mouse {
    /// `buttons` are the events that the window system has queued, where it does. Elsewhere minifb is polled, which
    /// misses a click that is over within a frame.
    pub fn read(&mut self, window: &minifb::Window, buttons: Option<Vec<MouseEvent>>) -> Vec<MouseEvent> {
        let place = window.get_unscaled_mouse_pos(MouseMode::Discard).map(|(x, y)| (x as usize, y as usize));
        // The first place that is seen is only where the pointer happened to lie.
        let moved = place.filter(|&place| self.place.replace(place).is_some_and(|last| last != place));
        moved
            .map(MouseEvent::Moved)
            .into_iter()
            .chain(buttons.unwrap_or_else(|| self.poll(window, place)))
            .collect()
    }

    fn poll(&mut self, window: &minifb::Window, place: Option<Point>) -> Vec<MouseEvent> {
        // minifb reads the pointer before the button, so a click waits a frame for the right position.
        let [is_down, was_down] = self.left;
        self.left = [window.get_mouse_down(MouseButton::Left), is_down];
        let was_right_down =
            std::mem::replace(&mut self.is_right_down, window.get_mouse_down(MouseButton::Right));
        let wheel = window.get_scroll_wheel().filter(|&(_, turn)| turn != 0.0);
        let events = [
            place.filter(|_| is_down && !was_down).map(MouseEvent::Press),
            (was_down && !is_down).then_some(MouseEvent::Release),
            (self.is_right_down && !was_right_down).then_some(MouseEvent::RightPress),
            wheel.map(|(_, turn)| MouseEvent::Wheel(if turn > 0.0 { -1 } else { 1 })),
        ];
        events.into_iter().flatten().collect()
    }
}
