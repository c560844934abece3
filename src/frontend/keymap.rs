//! From the host's keyboard to the machine's.
//!
//! A key that types a character gives that character, on any layout. Ctrl is the machine's own
//! SHIFT, for the keywords and commands that are on shifted keys.

use crate::emulator::Emulator;
use crate::keyboard::Keys;
use crate::tape::Control;
use minifb::{InputCallback, Key};
use std::sync::mpsc::{Receiver, Sender, channel};

pub const TURBO_KEY: Key = Key::Tab;
pub const TAPE_KEYS: [(Key, Control); 3] =
    [(Key::F6, Control::Rewind), (Key::F7, Control::Play), (Key::F8, Control::Stop)];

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
    /// Each host key that is down, with what it pressed on the machine.
    down: Vec<(Key, Keys)>,
}

impl Keymap {
    pub fn attach(window: &mut minifb::Window) -> Self {
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Self { events, down: Vec::new() }
    }

    pub fn holds_machine_keys(&self) -> bool {
        self.down.iter().any(|(_, keys)| !keys.is_empty())
    }

    /// Passes on what has happened since the last call, unless steps have the keyboard.
    /// Returns the host keys that went down and mean nothing to the machine.
    pub fn deliver(&mut self, emulator: &mut Emulator, to_machine: bool) -> Vec<Key> {
        let mut commands = Vec::new();
        let mut events = self.events.try_iter().collect::<Vec<_>>().into_iter().peekable();
        while let Some(event) = events.next() {
            match event {
                HostEvent::Down(key) => {
                    let typed = events.next_if(|next| matches!(next, HostEvent::Character(_)));
                    if self.down.iter().any(|&(held, _)| held == key) {
                        continue;
                    }
                    let keys = match typed {
                        Some(HostEvent::Character(character)) if !self.control_is_down() => {
                            emulator.keys_for(character)
                        }
                        _ => self.keys_in_place(key, emulator),
                    };
                    commands.extend(keys.is_none().then_some(key));
                    let keys = keys.filter(|_| to_machine);
                    keys.into_iter().for_each(|keys| emulator.key_down(keys));
                    self.down.push((key, keys.unwrap_or(Keys::NONE)));
                }
                HostEvent::Up(key) => self.release(emulator, |held| held == key),
                // Some layouts give a character with no key event.
                HostEvent::Character(character) => {
                    if let Some(keys) = emulator.keys_for(character).filter(|_| to_machine) {
                        emulator.key_down(keys);
                        emulator.key_up(keys);
                    }
                }
            }
        }
        commands
    }

    /// The window hears nothing of keys that come up while it lacks the focus.
    pub fn release_all(&mut self, emulator: &mut Emulator) {
        self.release(emulator, |_| true);
    }

    fn release(&mut self, emulator: &mut Emulator, which: impl Fn(Key) -> bool) {
        for (_, keys) in self.down.extract_if(.., |&mut (key, _)| which(key)) {
            emulator.key_up(keys);
        }
    }

    fn is_down(&self, keys: [Key; 2]) -> bool {
        self.down.iter().any(|(key, _)| keys.contains(key))
    }

    fn control_is_down(&self) -> bool {
        self.is_down([Key::LeftCtrl, Key::RightCtrl])
    }

    /// The machine's keys for a host key that typed nothing.
    fn keys_in_place(&self, key: Key, emulator: &Emulator) -> Option<Keys> {
        let name = match key {
            Key::LeftCtrl | Key::RightCtrl => return Some(Keys::SHIFT),
            Key::Enter | Key::NumPadEnter if self.is_down([Key::LeftShift, Key::RightShift]) => "FUNCTION",
            Key::Enter | Key::NumPadEnter => "ENTER",
            Key::Backspace | Key::Delete => "DELETE",
            Key::Escape => "BREAK",
            Key::Left => "LEFT",
            Key::Right => "RIGHT",
            Key::Up => "UP",
            Key::Down => "DOWN",
            Key::Space => "SPACE",
            Key::Period => ".",
            // minifb numbers its keys from the digits and the letters.
            _ => &char::from_digit(key as u32, 36)?.to_string(),
        };
        Some(emulator.keys_named(name)? | if self.control_is_down() { Keys::SHIFT } else { Keys::NONE })
    }
}
