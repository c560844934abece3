//! From what a person does at the host's keyboard to what the machine's keyboard is given.

use super::console::Key;
use crate::emulator::{Activity, Emulator};
use crate::host::notice;
use crate::keyboard::Keys;

/// The listing of a program that fills the largest machine is shorter.
const LONGEST_PASTE: usize = 256 << 10;

#[derive(Default)]
pub struct Hands {
    held: Vec<(Key, Keys)>,
    pasted: bool,
}

impl Hands {
    pub fn hold_keys(&self) -> bool {
        !self.held.is_empty()
    }

    /// Whether the editor is still working through pasted text.
    pub fn are_pasting(&mut self, emulator: &Emulator) -> bool {
        self.pasted &= emulator.is_typing();
        self.pasted && emulator.activity() != Activity::Running
    }

    pub fn press(&mut self, key: Key, emulator: &mut Emulator) {
        match machine_keys(key, emulator) {
            Some(keys) => {
                emulator.key_down(keys);
                self.held.push((key, keys));
            }
            None => self.spell(key, emulator),
        }
    }

    pub fn release(&mut self, key: Key, emulator: &mut Emulator) {
        for (_, keys) in self.held.extract_if(.., |&mut (held, _)| held == key) {
            emulator.key_up(keys);
        }
    }

    pub fn tap(&mut self, key: Key, emulator: &mut Emulator) {
        self.press(key, emulator);
        self.release(key, emulator);
    }

    pub fn paste(&mut self, text: &str, emulator: &mut Emulator) {
        if text.len() > LONGEST_PASTE {
            return notice::tell(format!("cannot paste more than {} KiB", LONGEST_PASTE >> 10));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        match emulator.type_text(&text) {
            Ok(()) => self.pasted = true,
            Err(mistake) => notice::tell(format!("cannot type this: {}", mistake.message)),
        }
    }

    /// Some characters, such as `[`, take several presses, and only the editor has a use for them.
    fn spell(&mut self, key: Key, emulator: &mut Emulator) {
        if let Key::Character(character) = key
            && emulator.activity() != Activity::Running
        {
            self.paste(&character.to_string(), emulator);
        }
    }
}

fn machine_keys(key: Key, emulator: &Emulator) -> Option<Keys> {
    match key {
        Key::Character(character) => emulator.keys_for(character),
        Key::Shifted(legend) => Some(Keys::SHIFT | emulator.keys_named(&legend.to_string())?),
        Key::Named(name) => emulator.keys_named(name),
    }
}
