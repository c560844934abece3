//! The program in memory as a file to keep, as the step `save` writes it.

use crate::save_step;
use anyhow::{Result, ensure};
use emulator::Emulator;
use media::model::Family;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Listing,
    /// It keeps the variables too.
    Tape,
}

pub struct Export {
    pub bytes: Vec<u8>,
    pub extension: &'static str,
}

/// `name` is the program's name on a tape. `auto_start` comes from [`crate::Instance::auto_start`].
pub fn program(emulator: &Emulator, kind: Kind, name: &str, auto_start: Option<u16>) -> Result<Export> {
    ensure!(emulator.basic().has_program(), "there is no BASIC program in memory to save");
    let extension = match (kind, emulator.model().family()) {
        (Kind::Listing, _) => "bas",
        (Kind::Tape, Family::Zx81) => "p",
        (Kind::Tape, Family::Spectrum) => "tap",
    };
    let path = format!("{}.{extension}", if name.is_empty() { "program" } else { name });
    Ok(Export { bytes: save_step::encode(emulator, auto_start, Path::new(&path))?, extension })
}
