//! From what a person does at the host's keyboard to what the machine's keyboard is given.

use super::console::Key;
use super::journal::{Journal, key_name};
use crate::emulator::{Activity, Emulator};
use crate::host::notice;
use crate::keyboard::Keys;
use crate::script::quote;
use crate::tape::Control;

/// The listing of a program that fills the largest machine is shorter.
const LONGEST_PASTE: usize = 256 << 10;

/// Everything that a person does to the machine goes through here, and so into the journal.
#[derive(Default)]
pub struct Hands {
    pub journal: Option<Journal>,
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
        let Some(keys) = machine_keys(key, emulator) else { return self.spell(key, emulator) };
        emulator.key_down(keys);
        self.held.push((key, keys));
        self.note(|| format!("key down {}", key_name(keys, emulator)));
    }

    pub fn release(&mut self, key: Key, emulator: &mut Emulator) {
        if let Some(at) = self.held.iter().position(|&(held, _)| held == key) {
            let (_, keys) = self.held.remove(at);
            emulator.key_up(keys);
            self.note(|| format!("key up {}", key_name(keys, emulator)));
        }
    }

    pub fn tap(&mut self, key: Key, emulator: &mut Emulator) {
        let Some(keys) = machine_keys(key, emulator) else { return self.spell(key, emulator) };
        emulator.key_down(keys);
        emulator.key_up(keys);
        self.note(|| format!("tap {}", key_name(keys, emulator)));
    }

    pub fn control_tape(&mut self, control: Control, emulator: &mut Emulator) {
        emulator.control_tape(control);
        self.note(|| format!("tape {control:?}").to_lowercase());
    }

    pub fn expect_screen(&mut self, emulator: &Emulator) {
        match self.journal.as_mut().map(|journal| journal.expect_screen(emulator)) {
            None => notice::tell("F4 adds a check to a script, when --record is writing one"),
            Some(Ok(stem)) => notice::tell(format!("added a check of {stem}.txt and .png")),
            Some(Err(error)) => notice::tell(format!("error: {error:#}")),
        }
    }

    fn note(&mut self, step: impl FnOnce() -> String) {
        if let Some(journal) = &mut self.journal {
            journal.add(&step(), self.held.is_empty());
        }
    }

    pub fn paste(&mut self, text: &str, emulator: &mut Emulator) {
        if text.len() > LONGEST_PASTE {
            return notice::tell(format!("cannot paste more than {} KiB", LONGEST_PASTE >> 10));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        match emulator.type_text(&text) {
            Ok(()) => {
                self.pasted = true;
                self.note(|| format!("paste {}", quote(&text)));
            }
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
