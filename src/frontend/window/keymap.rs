//! What the window's key events mean.
//!
//! A key that types a character gives that character, on any layout. Ctrl is the machine's own
//! SHIFT, for the keywords and commands that are on shifted keys.

use crate::frontend::console::{self, Command, Input};
use minifb::{InputCallback, Key};
use std::sync::mpsc::{Receiver, Sender, channel};

enum HostEvent {
    Down(Key),
    Up(Key),
    Character(char),
}

/// Polling would miss a tap that is over within one frame, so every event is queued.
struct Listener(Sender<HostEvent>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS sends its arrows and function keys as private-use characters.
        let typed =
            char::from_u32(code).filter(|c| !c.is_control() && !('\u{F700}'..='\u{F8FF}').contains(c));
        if let Some(character) = typed {
            let _ = self.0.send(HostEvent::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(if down { HostEvent::Down(key) } else { HostEvent::Up(key) });
    }
}

pub struct Keymap {
    events: Receiver<HostEvent>,
    /// Each host key that is down, with what it meant when it went down.
    down: Vec<(Key, Option<console::Key>)>,
}

impl Keymap {
    pub fn attach(window: &mut minifb::Window) -> Self {
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self { events, down: Vec::new() }
    }

    pub fn read(&mut self) -> Vec<Input> {
        let mut inputs = Vec::new();
        let mut events = self.events.try_iter().collect::<Vec<_>>().into_iter().peekable();
        while let Some(event) = events.next() {
            match event {
                HostEvent::Down(key) => {
                    let typed = events.next_if(|next| matches!(next, HostEvent::Character(_)));
                    if self.down.iter().any(|&(held, _)| held == key) {
                        continue;
                    }
                    let meaning = match typed {
                        Some(HostEvent::Character(character)) if !self.control_is_down() => {
                            Some(console::Key::Character(character))
                        }
                        _ => self.meaning_in_place(key),
                    };
                    inputs.extend(meaning.map(Input::Down).or_else(|| command(key).map(Input::Command)));
                    self.down.push((key, meaning));
                }
                HostEvent::Up(key) => inputs.extend(self.release(|held| held == key)),
                // Some layouts give a character with no key event.
                HostEvent::Character(character) => {
                    inputs.push(Input::Tap(console::Key::Character(character)))
                }
            }
        }
        inputs
    }

    /// The window hears nothing of keys that come up while it lacks the focus.
    pub fn release_all(&mut self) -> Vec<Input> {
        self.release(|_| true)
    }

    fn release(&mut self, which: impl Fn(Key) -> bool) -> Vec<Input> {
        let released = self.down.extract_if(.., |&mut (key, _)| which(key));
        released.filter_map(|(_, meaning)| meaning.map(Input::Up)).collect()
    }

    fn is_down(&self, keys: [Key; 2]) -> bool {
        self.down.iter().any(|(key, _)| keys.contains(key))
    }

    fn control_is_down(&self) -> bool {
        self.is_down([Key::LeftCtrl, Key::RightCtrl])
    }

    /// The meaning of a host key that typed nothing.
    fn meaning_in_place(&self, key: Key) -> Option<console::Key> {
        let shifted = self.control_is_down() || self.is_down([Key::LeftShift, Key::RightShift]);
        let legend = |legend: char| {
            Some(if self.control_is_down() {
                console::Key::Shifted(legend)
            } else {
                console::Key::Character(legend)
            })
        };
        Some(console::Key::Named(match key {
            Key::LeftCtrl | Key::RightCtrl => "SHIFT",
            Key::Enter | Key::NumPadEnter if shifted => "FUNCTION",
            Key::Enter | Key::NumPadEnter => "ENTER",
            Key::Backspace | Key::Delete => "DELETE",
            Key::Escape => "BREAK",
            Key::Left => "LEFT",
            Key::Right => "RIGHT",
            Key::Up => "UP",
            Key::Down => "DOWN",
            Key::Period if self.control_is_down() => "EXTEND",
            Key::Space => return legend(' '),
            // minifb numbers its keys from the digits and the letters.
            _ => return legend(char::from_digit(key as u32, 36)?),
        }))
    }
}

fn command(key: Key) -> Option<Command> {
    match key {
        Key::Tab => Some(Command::Turbo),
        _ => Command::on_function_key((key as u8 + 1).checked_sub(Key::F1 as u8)?),
    }
}
