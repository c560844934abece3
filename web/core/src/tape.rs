//! The [`Player`]'s tape browser.

use crate::failure;
use crate::player::Player;
use runner::live::tape_browser;
use std::path::Path;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct TapeRows {
    /// Of the file in the deck.
    pub name: Option<String>,
    /// Empty if there is no tape.
    pub texts: Vec<String>,
    /// None at the end of the tape.
    pub current: Option<usize>,
}

#[wasm_bindgen]
impl Player {
    /// None if the tape and its place are as at the last call.
    #[wasm_bindgen(js_name = changedTape)]
    pub fn changed_tape(&mut self) -> Option<TapeRows> {
        let deck = self.emulator().tape().own_deck();
        let place = (deck.tape().clone(), deck.shown_position());
        (self.listed_tape.replace(place.clone()) != Some(place)).then(|| {
            let list = tape_browser::rows(self.emulator());
            let texts = list.rows.into_iter().map(|row| row.text).collect();
            TapeRows { name: self.tapes.name(self.emulator()), texts, current: list.current }
        })
    }

    /// Winds to a row of `changedTape`, or takes its branch.
    #[wasm_bindgen(js_name = windTape)]
    pub fn wind_tape(&mut self, row: usize) {
        if let Some(row) = tape_browser::rows(self.emulator()).rows.get(row) {
            tape_browser::go_to(row, self.machine.emulator_mut());
        }
    }

    /// Returns what to tell the user.
    #[wasm_bindgen(js_name = turnTapeOver)]
    pub fn turn_tape_over(&mut self) -> Result<String, JsError> {
        self.tapes.turn_over(self.machine.emulator_mut()).map_err(failure)
    }

    /// A file on the disk. Returns what to tell the user.
    #[wasm_bindgen(js_name = insertTape)]
    pub fn insert_tape(&mut self, name: &str) -> Result<String, JsError> {
        self.tapes.insert(Path::new(name), self.machine.emulator_mut()).map_err(failure)
    }
}
