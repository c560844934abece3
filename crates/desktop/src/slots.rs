//! Where saved machines are kept: numbered slots for each program, and a quick save for each program and model.

use crate::Opening;
use anyhow::{Context, Result};
use emulator::Emulator;
use media::frame::Frame;
use native::files;
use runner::live::slot;
use std::path::PathBuf;
use std::time::SystemTime;

pub const SLOTS: usize = 8;

pub struct Saved {
    pub time: SystemTime,
    pub thumbnail: Option<Frame>,
}

pub fn quick_save(opening: &Opening, emulator: &Emulator) -> Result<PathBuf> {
    let path = quick_path(opening, &opening.hash(), emulator)?;
    files::write(&path, &slot::save(emulator)?).map(|()| path)
}

pub fn quick_load(opening: &Opening, emulator: &Emulator) -> Result<Emulator> {
    // Older quick saves are keyed by the program's name alone.
    let places = [quick_path(opening, &opening.hash(), emulator)?, quick_path(opening, "", emulator)?];
    let path = places.into_iter().find(|path| path.exists());
    read(path.context("there is no quick save of this program yet: F2 makes one")?, opening, emulator)
}

fn quick_path(opening: &Opening, folder: &str, emulator: &Emulator) -> Result<PathBuf> {
    let name = format!("{}-{}.{}", opening.stem(), emulator.model(), slot::extension(emulator));
    Ok(files::data_folder()?.join("quick").join(folder).join(name))
}

/// Slots are numbered from 1.
pub fn save(opening: &Opening, number: usize, emulator: &Emulator) -> Result<PathBuf> {
    let (old, path) = (find(opening, number), slot_path(opening, number, slot::extension(emulator))?);
    files::write(&path, &slot::save(emulator)?)?;
    if let Some(old) = old.filter(|old| *old != path) {
        std::fs::remove_file(&old).with_context(|| format!("cannot remove {}", files::name(&old)))?;
    }
    Ok(path)
}

pub fn load(opening: &Opening, number: usize, emulator: &Emulator) -> Result<Emulator> {
    read(find(opening, number).with_context(|| format!("slot {number} is empty"))?, opening, emulator)
}

/// None for an empty slot.
pub fn describe(opening: &Opening, number: usize) -> Option<Saved> {
    let path = find(opening, number)?;
    let time = path.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
    Some(Saved { time, thumbnail: files::read(&path).ok().and_then(|bytes| slot::thumbnail(&bytes)) })
}

/// A program's slots are shared by all models, and the two families have different formats.
fn find(opening: &Opening, number: usize) -> Option<PathBuf> {
    ["szx", "zxs"]
        .into_iter()
        .flat_map(|format| slot_path(opening, number, format))
        .find(|path| path.is_file())
}

fn slot_path(opening: &Opening, number: usize, extension: &str) -> Result<PathBuf> {
    let name = format!("{}-{number}.{extension}", opening.stem());
    Ok(files::data_folder()?.join("slots").join(opening.hash()).join(name))
}

fn read(path: PathBuf, opening: &Opening, current: &Emulator) -> Result<Emulator> {
    slot::load(&native::host(), &opening.setup, &path, &files::read(&path)?, Some(current))
}
