//! Naming the machine's keys as a step does.

use crate::script::quote;
use emulator::Emulator;
use media::keyboard::{Keys, Stick};

/// The simplest name that a script has for these keys.
pub fn key_name(keys: Keys, emulator: &Emulator) -> String {
    const NAMED: [&str; 12] = [
        "ENTER", "SPACE", "BREAK", "LEFT", "RIGHT", "UP", "DOWN", "DELETE", "EDIT", "GRAPHICS", "FUNCTION",
        "SHIFT",
    ];
    let signs = (' '..='~').chain(['£']).filter(|sign| !sign.is_ascii_lowercase()).map(String::from);
    let plain = NAMED.into_iter().map(String::from).chain(signs).chain(["EXTEND".into(), "SYMBOL".into()]);
    let switches = ["JOY", "JOY2"].map(|stick| Stick::SWITCHES.map(|switch| format!("{stick}-{switch}")));
    let mut names = (["", "SHIFT+", "SYMBOL+"].into_iter())
        .flat_map(|shift| plain.clone().map(move |name| format!("{shift}{name}")))
        .chain(switches.concat());
    let name = names.find(|name| emulator.keyboard().keys_named(name) == Some(keys)).unwrap_or_default();
    let is_word = name.ends_with(|last: char| last.is_ascii_alphanumeric());
    if is_word { name } else { quote(&name) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{self, Gesture, Step};
    use media::firmware::Firmware;
    use media::model::Model;

    #[test]
    fn every_key_that_can_be_typed_has_a_name_that_reads_back() {
        for model in [Model::Zx81, Model::Spectrum48, Model::Ts2068] {
            let emulator = Emulator::boot(model, &Firmware::builtin(model), model.ram_sizes()[0]).unwrap();
            for plain in (' '..'\u{2600}').filter_map(|character| emulator.keyboard().keys_for(character)) {
                let with = if model.spec().has_symbol_shift { Keys::SYMBOL } else { Keys::SHIFT };
                let switch = emulator.keyboard().keys_named("JOY2-LEFT").unwrap_or(plain);
                for keys in [plain, plain | Keys::SHIFT, plain.without_shifts() | with, switch] {
                    let steps = script::parse(&format!("tap {}", key_name(keys, &emulator))).unwrap();
                    let [(Step::Gesture(Gesture::Tap(name)), _)] = &steps[..] else { panic!("{steps:?}") };
                    assert_eq!(emulator.keyboard().keys_named(name), Some(keys), "{model}: {name}");
                }
            }
        }
    }
}
