//! The original ROMs that the user has installed. They are known by checksum, not by name.

use super::files;
use crate::firmware::{self, Firmware, ORIGINALS};
use crate::model::Model;
use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use std::collections::HashMap;
use std::path::PathBuf;

const LARGEST_IMAGE: u64 = 32 << 10;

fn folder() -> Result<PathBuf> {
    match std::env::var_os("ZXTOWER_ROMS") {
        Some(folder) => Ok(folder.into()),
        None => Ok(etcetera::choose_base_strategy()?.data_dir().join("zxtower").join("roms")),
    }
}

/// Every chip in the folder, by its CRC-32.
fn installed_chips() -> Result<HashMap<u32, Vec<u8>>> {
    let mut chips = HashMap::new();
    for entry in std::fs::read_dir(folder()?).into_iter().flatten().flatten() {
        if entry.path().metadata().is_ok_and(|about| about.is_file() && about.len() <= LARGEST_IMAGE) {
            let image = files::read(&entry.path())?;
            chips.extend(firmware::chips(&image).map(|(checksum, chip)| (checksum, chip.to_vec())));
        }
    }
    Ok(chips)
}

pub fn original(model: Model) -> Result<Firmware> {
    let (chips, folder) = (installed_chips()?, folder()?);
    let image = ORIGINALS
        .iter()
        .filter(|original| original.models.contains(&model))
        .find_map(|original| {
            original.chips.iter().map(|checksum| chips.get(checksum).cloned()).collect::<Option<Vec<_>>>()
        })
        .with_context(|| format!("there is no original ROM for the {model} in {}", files::name(&folder)))?;
    Ok(Firmware::from_image(model, image.concat())?)
}
