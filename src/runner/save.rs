//! Writing the screen or the program to a file of the kind that its name asks for.

use crate::basic;
use crate::emulator::Emulator;
use crate::formats::png;
use crate::host::files;
use anyhow::Result;
use std::path::Path;

pub const EXTENSIONS: &[&str] = &["txt", "png", "bas", "p", "81"];

pub fn write(emulator: &Emulator, path: &Path) -> Result<()> {
    let bytes = match files::extension(path).as_str() {
        "txt" => emulator.screen_text().into_bytes(),
        "png" => png::encode(&emulator.screenshot()),
        "bas" => basic::list(&emulator.p_file()?.program()?, emulator.language(), None).into_bytes(),
        _ => emulator.p_file()?.bytes().to_vec(),
    };
    files::write(path, &bytes)
}
