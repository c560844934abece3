//! Translating host keys and pastes into key presses on the emulated machine.

use super::key_name::key_name;
use super::{FIRE, Joystick, Key};
use crate::script::quote;
use emulator::{Activity, Emulator};
use media::choice::Choice;
use media::keyboard::{Edit, KeyboardMode, Keys, Stick};
use media::model::Family;
use media::tape::Control;

/// The listing of a program that fills the largest machine is shorter.
const LONGEST_PASTE: usize = 256 << 10;
/// The ZX81 has no auto-repeat, so these keys are repeated here. The delay and the interval are in frames.
const REPEATING: [&str; 5] = ["DELETE", "LEFT", "RIGHT", "UP", "DOWN"];
const FIRST_REPEAT: u32 = 25;
const NEXT_REPEAT: u32 = 4;

/// Hears of all that a person does to the machine.
pub trait InputLog {
    /// `step` makes the step that would do the same.
    fn record(&mut self, _step: impl FnOnce() -> String, _are_keys_up: bool) {}

    fn count_frame(&mut self) {}

    /// Why something cannot be typed.
    fn refuse(&mut self, reason: String);
}

/// All live input to the machine goes through here, so that its log misses none.
pub struct KeyInput<Log> {
    pub keyboard_mode: KeyboardMode,
    pub joystick: Joystick,
    pub log: Log,
    held: Vec<(Key, Keys)>,
    frames_held: u32,
}

impl<Log: InputLog> KeyInput<Log> {
    pub fn new(keyboard_mode: KeyboardMode, joystick: Joystick, log: Log) -> Self {
        Self { keyboard_mode, joystick, log, held: Vec::new(), frames_held: 0 }
    }

    /// Whether to run as fast as possible, or as the real machine does. None leaves the speed that was chosen.
    pub fn needs_haste(&self, emulator: &Emulator, is_turbo: bool) -> Option<bool> {
        if emulator.keyboard().editor_is_behind() {
            Some(true)
        } else if self.has_held_keys() {
            // At a higher speed, a short press would last minutes of emulated time.
            Some(false)
        } else {
            (is_turbo || emulator.tape().wants_fast_forward()).then_some(true)
        }
    }

    pub fn has_held_keys(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn press(&mut self, key: Key, emulator: &mut Emulator) {
        if let Some(keys) = self.translate(key, emulator) {
            emulator.keyboard_mut().key_down(keys);
            self.held.push((key, keys));
            self.frames_held = 0;
            self.record(|| format!("key down {}", key_name(keys, emulator)));
        }
    }

    pub fn release(&mut self, key: Key, emulator: &mut Emulator) {
        if let Some(at) = self.held.iter().position(|&(held, _)| held == key) {
            let (_, keys) = self.held.remove(at);
            emulator.keyboard_mut().key_up(keys);
            self.record(|| format!("key up {}", key_name(keys, emulator)));
        }
    }

    pub fn tap(&mut self, key: Key, emulator: &mut Emulator) {
        if let Some(keys) = self.translate(key, emulator) {
            emulator.keyboard_mut().tap(keys);
            self.record(|| format!("tap {}", key_name(keys, emulator)));
        }
    }

    /// Lets each key come up, as if the person had let go.
    pub fn release_held(&mut self, emulator: &mut Emulator) {
        while let Some(&(key, _)) = self.held.last() {
            self.release(key, emulator);
        }
    }

    /// For a machine that was rewound or loaded, whose held keys are not those that are down now.
    pub fn release_all(&mut self, emulator: &mut Emulator) {
        self.held.clear();
        emulator.keyboard_mut().release_keys();
    }

    pub fn end_frame(&mut self, emulator: &mut Emulator) {
        self.log.count_frame();
        self.frames_held = self.frames_held.saturating_add(1);
        if let Some(&(key @ Key::Named(name), _)) = self.held.last()
            && REPEATING.contains(&name)
            && self.frames_held >= FIRST_REPEAT
            && self.keyboard_mode == KeyboardMode::Natural
            && emulator.model().family() == Family::Zx81
            && matches!(emulator.activity(), Activity::Stopped | Activity::Input)
            && !emulator.keyboard().is_typing()
        {
            self.release(key, emulator);
            self.press(key, emulator);
            self.frames_held = FIRST_REPEAT - NEXT_REPEAT;
        }
    }

    pub fn control_tape(&mut self, control: Control, emulator: &mut Emulator) {
        emulator.tape_mut().control(control);
        self.record(|| format!("tape {control:?}").to_lowercase());
    }

    pub fn paste(&mut self, text: &str, emulator: &mut Emulator) {
        if text.len() > LONGEST_PASTE {
            return self.log.refuse(format!("cannot paste more than {} KiB", LONGEST_PASTE >> 10));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        match emulator.keyboard_mut().type_text(&text) {
            Ok(()) => self.record(|| format!("paste {}", quote(&text))),
            Err(mistake) => self.log.refuse(format!("cannot type this: {}", mistake.message)),
        }
    }

    /// The machine's keys for a host key. One that takes several presses is typed here instead.
    fn translate(&mut self, key: Key, emulator: &mut Emulator) -> Option<Keys> {
        let is_running = emulator.activity() == Activity::Running;
        let is_break = is_running && key == Key::Edit(Edit::Escape);
        let keyboard_mode =
            if is_break || matches!(key, Key::Own(_)) { KeyboardMode::Authentic } else { self.keyboard_mode };
        if emulator.keyboard().mode() != keyboard_mode {
            emulator.keyboard_mut().set_mode(keyboard_mode);
            self.record(|| format!("keyboard {}", keyboard_mode.name()));
        }
        let switch = |switch: usize| self.joystick.keys(switch, emulator.model());
        match key {
            Key::Own(keys) => Some(keys),
            Key::Shifted(Keys::SYMBOL, legend) if !emulator.model().spec().has_symbol_shift => {
                emulator.keyboard().keys_for(legend)
            }
            Key::Shifted(shift, legend) => Some(shift | Keys::for_char(legend)?),
            Key::Named("SYMBOL") if !emulator.model().spec().has_symbol_shift => None,
            Key::Named(name) => match Stick::SWITCHES.iter().position(|&known| known == name) {
                Some(place) if is_running && self.joystick != Joystick::None => switch(place),
                _ => emulator.keyboard().keys_named(name),
            },
            Key::Switch(place) => switch(place).filter(|_| is_running),
            Key::Edit(_) if is_break => emulator.keyboard().keys_named("BREAK"),
            Key::Edit(Edit::Home) if is_running => switch(FIRE),
            Key::Edit(Edit::Delete) if is_running => emulator.keyboard().keys_named("DELETE"),
            Key::Edit(edit) => {
                emulator.keyboard_mut().edit(edit);
                self.record(|| format!("edit {}", edit.name()));
                None
            }
            Key::Character(character) => {
                let keys = emulator.keyboard().keys_for(character);
                if keys.is_none() && !is_running {
                    self.spell(character, emulator);
                }
                keys
            }
        }
    }

    /// Some characters, such as `[`, take several presses, and only the editor has a use for them.
    fn spell(&mut self, character: char, emulator: &mut Emulator) {
        let text = if character == '^' { "**".into() } else { character.to_string() };
        match basic::encode_text(&text, emulator.language()) {
            Ok(_) => self.paste(&text, emulator),
            Err(_) => self.log.refuse(format!("the {} has no such character", emulator.model())),
        }
    }

    fn record(&mut self, step: impl FnOnce() -> String) {
        self.log.record(step, self.held.is_empty());
    }
}
