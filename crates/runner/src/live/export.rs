//! The program in memory as a file to keep, as the step `save` writes it.

use crate::load::tapes;
use anyhow::{Result, ensure};
use emulator::Emulator;
use media::formats::tap;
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
    let (extension, bytes) = match (kind, emulator.model().family()) {
        (Kind::Listing, _) => {
            ("bas", basic::list(&emulator.basic().program()?, emulator.language(), auto_start).into_bytes())
        }
        (Kind::Tape, Family::Zx81) => ("p", emulator.basic().p_file(auto_start)?.bytes().to_vec()),
        (Kind::Tape, Family::Spectrum) => {
            let path = format!("{}.tap", if name.is_empty() { "program" } else { name });
            ("tap", tap::write(&tapes::record_memory(emulator, auto_start, Path::new(&path))?)?)
        }
    };
    Ok(Export { bytes, extension })
}
