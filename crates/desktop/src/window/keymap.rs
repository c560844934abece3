//! Translating the window's key events into [`Input`]s.
//!
//! A key that types a character gives that character, on any layout. Ctrl is the machine's own
//! SHIFT and Alt its SYMBOL SHIFT, for games and for the keywords that are on shifted keys.

use super::key_events::{HostEvent, Joiner, KeyEvent, legend};
use crate::console::{self, Command, Input, LiveCommand, MachineCommand};
use media::keyboard::{Edit, Keys};
use minifb::{InputCallback, Key};
use runner::live::FIRE;
use std::sync::mpsc::{Receiver, Sender, channel};

const CONTROL: &[Key] = &[Key::LeftCtrl];
/// macOS's Command key.
const COMMAND: &[Key] = &[Key::LeftSuper, Key::RightSuper];
const SHIFT: &[Key] = &[Key::LeftShift, Key::RightShift];
/// While Page Up is held, one in so many of its repeats rewinds.
const REPEATS_PER_REWIND: u32 = 4;

/// Polling would miss a tap that is over within one frame, so every event is queued.
struct Listener(Sender<HostEvent>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        // macOS sends its arrows and function keys as private-use characters.
        let typed = char::from_u32(code)
            .filter(|&c| (c == '\n' || !c.is_control()) && !('\u{F700}'..='\u{F8FF}').contains(&c));
        if let Some(character) = typed {
            let _ = self.0.send(HostEvent::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let _ = self.0.send(if down { HostEvent::Down(key) } else { HostEvent::Up(key) });
    }
}

/// Who has the keys, as of the last picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    /// Ctrl+V is the machine's SHIFT and V.
    Program,
    /// Ctrl+V pastes.
    Editor,
    /// Held keys repeat, too.
    Menu,
}

pub struct Keymap {
    pub focus: Focus,
    events: Receiver<HostEvent>,
    joiner: Joiner,
    /// Each host key that is down, with what it meant when it went down.
    down: Vec<(Key, Option<console::Key>)>,
    repeats: u32,
    /// On macOS, minifb 0.29 inverts `is_active`, and many layouts need Option to type symbols.
    is_mac: bool,
    was_active: bool,
}

impl Keymap {
    pub fn attach(window: &mut minifb::Window) -> Self {
        let (listener, keymap) = Self::new(cfg!(target_os = "macos"));
        window.set_input_callback(Box::new(listener));
        keymap
    }

    /// For a window that replaces the last. A key that is down is released at the next reading.
    pub fn attach_again(&mut self, window: &mut minifb::Window) {
        let (sender, events) = channel();
        window.set_input_callback(Box::new(Listener(sender)));
        (self.events, self.was_active) = (events, !self.was_active);
    }

    fn new(is_mac: bool) -> (Listener, Self) {
        let (sender, events) = channel();
        let joiner = Joiner::default();
        (
            Listener(sender),
            Self {
                focus: Focus::Program,
                events,
                joiner,
                down: Vec::new(),
                repeats: 0,
                is_mac,
                was_active: false,
            },
        )
    }

    /// The window gets no key-up events while it lacks the focus. So all keys are released whenever
    /// `is_active` changes, which is right whether or not it is inverted.
    pub fn read(&mut self, is_active: bool) -> Vec<Input> {
        let has_changed = std::mem::replace(&mut self.was_active, is_active) != is_active;
        // Their last repeats may still be among the events, and must not count as new presses.
        let stale: Vec<Key> = self.down.iter().filter(|_| has_changed).map(|&(key, _)| key).collect();
        let mut inputs = Vec::new();
        for event in self.joiner.join(&self.events.try_iter().collect::<Vec<_>>()) {
            match event {
                KeyEvent::Down(key, typed) => inputs.extend(self.press(key, typed)),
                KeyEvent::Up(key) => inputs.extend(self.release(|held| held == key)),
                // Windows adds a line feed to Ctrl with Enter. Tools that type text send one in its place.
                KeyEvent::Character('\n') if self.is_down(CONTROL) => {}
                KeyEvent::Character('\n') => inputs.push(Input::Tap(console::Key::Named("ENTER"))),
                KeyEvent::Character(character) => inputs.push(Input::Tap(console::Key::Character(character))),
            }
        }
        let lacks_focus = !is_active && !self.is_mac;
        inputs.extend(self.release(|key| lacks_focus || stale.contains(&key)));
        inputs
    }

    fn press(&mut self, key: Key, typed: Option<char>) -> Vec<Input> {
        if self.is_down(&[key]) {
            if self.focus == Focus::Menu && key != Key::Escape && key != Key::Enter && key != Key::Left {
                let held = self.down.iter().find(|(held, _)| *held == key).and_then(|&(_, meaning)| meaning);
                let leap = (key == Key::PageUp).then_some(console::Key::Named("PAGE UP"));
                return Vec::from_iter(held.or(leap).map(Input::Tap));
            }
            self.repeats += 1;
            let rewinds = key == Key::PageUp && self.repeats.is_multiple_of(REPEATS_PER_REWIND);
            return self.command(key).filter(|_| rewinds).map(Input::Command).into_iter().collect();
        }
        // Windows sends AltGr as Ctrl and then the right Alt.
        let mut inputs = self.release(|held| key == Key::RightAlt && held == Key::LeftCtrl);
        let meaning = match (self.own_shift(), typed) {
            _ if self.pastes(key) => None,
            (Some(shift), _) if let Some(legend) = legend(key) => Some(console::Key::Shifted(shift, legend)),
            (_, Some(character)) if !self.is_down(CONTROL) => Some(console::Key::Character(character)),
            _ => self.meaning_in_place(key),
        };
        inputs.extend(meaning.map(Input::Down).or_else(|| self.command(key).map(Input::Command)));
        self.down.push((key, meaning));
        inputs
    }

    fn release(&mut self, which: impl Fn(Key) -> bool) -> Vec<Input> {
        let released = self.down.extract_if(.., |&mut (key, _)| which(key));
        released.filter_map(|(_, meaning)| meaning.map(Input::Up)).collect()
    }

    fn is_down(&self, keys: &[Key]) -> bool {
        self.down.iter().any(|(key, _)| keys.contains(key))
    }

    fn pastes(&self, key: Key) -> bool {
        let has_modifier = self.is_down(CONTROL) && (self.focus != Focus::Program || self.is_down(SHIFT));
        key == Key::V && (has_modifier || self.is_down(COMMAND)) || key == Key::Insert && self.is_down(SHIFT)
    }

    fn own_shift(&self) -> Option<Keys> {
        let symbol = self.is_down(&[Key::LeftAlt]) && !self.is_mac;
        self.is_down(CONTROL).then_some(Keys::SHIFT).or(symbol.then_some(Keys::SYMBOL))
    }

    /// The meaning of a host key that typed nothing.
    fn meaning_in_place(&self, key: Key) -> Option<console::Key> {
        Some(console::Key::Named(match key {
            Key::LeftCtrl => "SHIFT",
            Key::LeftAlt => "SYMBOL",
            Key::Enter | Key::NumPadEnter if self.is_down(CONTROL) => "FUNCTION",
            Key::Enter | Key::NumPadEnter => "ENTER",
            Key::Period if self.is_down(CONTROL) => "EXTEND",
            Key::Backspace => "DELETE",
            Key::Insert => "EDIT",
            Key::Left => "LEFT",
            Key::Right => "RIGHT",
            Key::Up => "UP",
            Key::Down => "DOWN",
            Key::PageDown => "PAGE DOWN",
            Key::RightCtrl => return Some(console::Key::Switch(FIRE)),
            Key::Escape => return Some(console::Key::Edit(Edit::Escape)),
            Key::Home => return Some(console::Key::Edit(Edit::Home)),
            Key::End => return Some(console::Key::Edit(Edit::End)),
            Key::Delete => return Some(console::Key::Edit(Edit::Delete)),
            _ => return legend(key).map(console::Key::Character),
        }))
    }

    fn command(&self, key: Key) -> Option<Command> {
        match key {
            // Alt+Tab belongs to the window manager.
            Key::Tab if !self.is_down(&[Key::LeftAlt]) => Some(Command::Live(LiveCommand::Turbo)),
            _ if self.pastes(key) => Some(Command::Machine(MachineCommand::Paste)),
            Key::Menu => Some(Command::Live(LiveCommand::Menu)),
            Key::Pause => Some(Command::Live(LiveCommand::Pause)),
            Key::PageUp => Some(Command::Machine(MachineCommand::Rewind)),
            _ => Command::on_function_key((key as u8 + 1).checked_sub(Key::F1 as u8)?, self.is_down(SHIFT)),
        }
    }
}

#[cfg(test)]
mod tests;
