//! What a browser's key events mean to the machine, and the machine's own keys for a page to draw.

use emulator::{Emulator, Position};
use media::keyboard::{Edit, Keys};
use runner::live::{FIRE, KEYCAPS, Key, keycap};
use wasm_bindgen::prelude::*;

/// `key` and `code` are those of a `KeyboardEvent`. None leaves the event to the browser.
pub fn meaning(emulator: &Emulator, key: &str, code: &str, has_alt: bool) -> Option<Key> {
    let legend =
        code.strip_prefix("Key").or(code.strip_prefix("Digit")).and_then(|name| name.parse::<char>().ok());
    Some(Key::Named(match (key, key.parse::<char>().ok()) {
        (_, Some(typed)) if has_alt && typed.is_ascii_alphanumeric() => {
            return Some(Key::Shifted(Keys::SYMBOL, typed.to_ascii_lowercase()));
        }
        // A Cyrillic or a Greek layout has the Latin letters in their usual places. So has a French one its digits.
        (_, Some(typed)) if !typed.is_ascii() && basic::shown_as(typed, emulator.language()).is_none() => {
            let in_place =
                legend.map(|letter| if typed.is_uppercase() { letter } else { letter.to_ascii_lowercase() });
            return Some(Key::Character(in_place.unwrap_or(typed)));
        }
        (_, Some(typed)) => return Some(Key::Character(typed)),
        ("Control", _) if code == "ControlRight" => return Some(Key::Switch(FIRE)),
        ("Control", _) => "SHIFT",
        ("Alt", _) if code == "AltLeft" => "SYMBOL",
        ("Enter", _) => "ENTER",
        ("Backspace", _) => "DELETE",
        ("Insert", _) => "EDIT",
        ("ArrowLeft", _) => "LEFT",
        ("ArrowRight", _) => "RIGHT",
        ("ArrowUp", _) => "UP",
        ("ArrowDown", _) => "DOWN",
        ("Escape", _) => return Some(Key::Edit(Edit::Escape)),
        ("Home", _) => return Some(Key::Edit(Edit::Home)),
        ("End", _) => return Some(Key::Edit(Edit::End)),
        ("Delete", _) => return Some(Key::Edit(Edit::Delete)),
        _ => return None,
    }))
}

/// What is printed on and around one key. Any may be empty.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone, Default)]
pub struct Keycap {
    pub main: String,
    /// What it gives with the red shift.
    pub corner: String,
    /// What it gives at the start of a statement.
    pub keyword: String,
    pub above: String,
    pub below: String,
}

/// Four rows of ten.
pub fn keycaps(emulator: &Emulator) -> Vec<Keycap> {
    let legends = emulator.keyboard().legends();
    let cap = |index: usize| {
        let mut cap = Keycap::default();
        for legend in legends.iter().filter(|legend| legend.key == keycap(index)) {
            let place = match legend.position {
                Position::Main => &mut cap.main,
                Position::Corner => &mut cap.corner,
                Position::Foot => &mut cap.keyword,
                Position::Above if legend.presses == [legend.key] => &mut cap.keyword,
                Position::Above => &mut cap.above,
                Position::Below => &mut cap.below,
                Position::Graphic => continue,
            };
            *place = legend.text.trim().into();
        }
        cap.main = cap.main.to_uppercase();
        cap
    };
    (0..KEYCAPS).map(cap).collect()
}
