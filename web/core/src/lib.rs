//! zxtower for a web page. The page draws, plays and stores; all else is decided here.
//!
//! A [`disk::Disk`] holds the files. A [`player::Player`] is a machine with a person at its keys. An error reaches
//! JavaScript as an `Error` with the message that the command line would print.

mod disk;
#[cfg(feature = "tools")]
mod editor;
#[cfg(feature = "tools")]
mod jobs;
#[cfg(feature = "player")]
mod keyboard;
#[cfg(feature = "player")]
mod player;
#[cfg(feature = "player")]
mod pokes;
#[cfg(feature = "player")]
mod tape;

use media::model::Model;
use wasm_bindgen::prelude::*;

fn failure(error: anyhow::Error) -> JsError {
    let text = runner::Stop::from(error).to_string();
    JsError::new(text.trim_start_matches("error: "))
}

/// None leaves the choice to the files.
fn model_named(name: Option<String>) -> Result<Option<Model>, JsError> {
    Ok(name.map(|name| name.parse()).transpose()?)
}
