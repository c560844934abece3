//! The [`Player`]'s POKEs. A trainer is named by its index in `trainers`.

use crate::failure;
use crate::player::Player;
use runner::live::pokes;
use std::path::Path;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Player {
    /// Their names.
    pub fn trainers(&self) -> Vec<String> {
        self.pokes.trainers().iter().map(|trainer| trainer.name.clone()).collect()
    }

    #[wasm_bindgen(js_name = trainerAsksForValue)]
    pub fn trainer_asks_for_value(&self, index: usize) -> bool {
        self.pokes.trainers()[index].asks_for_value()
    }

    #[wasm_bindgen(js_name = isTrainerOn)]
    pub fn is_trainer_on(&self, index: usize) -> bool {
        self.pokes.is_on(index, self.emulator())
    }

    /// `value` is as it was typed, and may be empty.
    #[wasm_bindgen(js_name = applyTrainer)]
    pub fn apply_trainer(&mut self, index: usize, value: &str) -> Result<(), JsError> {
        let value =
            (!value.trim().is_empty()).then(|| pokes::parse_value(value)).transpose().map_err(failure)?;
        self.pokes.apply(index, value, self.machine.emulator_mut()).map_err(failure)
    }

    #[wasm_bindgen(js_name = undoTrainer)]
    pub fn undo_trainer(&mut self, index: usize) -> Result<(), JsError> {
        self.pokes.undo(index, self.machine.emulator_mut()).map_err(failure)
    }

    /// Applies them, and adds them to the trainers.
    #[wasm_bindgen(js_name = typePokes)]
    pub fn type_pokes(&mut self, text: &str) -> Result<(), JsError> {
        self.pokes.type_in(text, self.machine.emulator_mut()).map(drop).map_err(failure)
    }

    /// Adds the trainers of a file on the disk.
    #[wasm_bindgen(js_name = openPokes)]
    pub fn open_pokes(&mut self, name: &str) -> Result<(), JsError> {
        self.pokes.open(&self.host, Path::new(name)).map(drop).map_err(failure)
    }
}
