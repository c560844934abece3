//! The `save` step: writing the screen, the program or a snapshot in the format that the extension names.

use crate::files::{self, Files};
use crate::load::tapes;
use anyhow::{Context, Result, bail};
use emulator::Emulator;
use media::formats::tape::Format;
use media::formats::{png, scr, snapshot};
use media::model::Family;
use std::path::Path;

/// A saved program starts by itself at the line `auto_start`, if there is one.
pub fn write(files: &dyn Files, emulator: &Emulator, auto_start: Option<u16>, path: &Path) -> Result<()> {
    let bytes = match files::extension(path).as_str() {
        "txt" => emulator.screen().text().into_bytes(),
        "png" => png::encode(&emulator.screen().screenshot()),
        "scr" => display_memory(emulator)?,
        "bas" => basic::list(&emulator.basic().program()?, emulator.language(), auto_start).into_bytes(),
        extension if let Some(format) = Format::named(extension) => {
            tapes::encode(&tapes::record_memory(emulator, auto_start, path)?, format, path)?
        }
        extension if let Some(format) = snapshot::Format::named(extension) => {
            format.write(&emulator.snapshot())?
        }
        _ if emulator.model().family() == Family::Spectrum => {
            bail!("a .p file is for the ZX81, not the {}", emulator.model())
        }
        _ => emulator.basic().p_file(auto_start)?.bytes().to_vec(),
    };
    files.write(path, &bytes)
}

pub fn display_memory(emulator: &Emulator) -> Result<Vec<u8>> {
    let screen = emulator
        .screen()
        .memory()
        .with_context(|| format!("the {} has no .scr: use .txt or .png", emulator.model()))?;
    Ok(scr::encode(screen))
}
