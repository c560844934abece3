//! Installing and finding original ROMs. They are recognised by checksum, not by file name.

use crate::files;
use crate::rom_folders;
use crate::rom_search;
use anyhow::{Context, Result, ensure};
use media::firmware::{self, Firmware, ORIGINALS, Original};
use media::formats::archive::{self, Archive};
use media::model::Model;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const LARGEST_IMAGE: usize = 64 << 10;

fn named_folder() -> Option<PathBuf> {
    std::env::var_os("ZXTOWER_ROMS").filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Where originals are installed.
pub fn folder() -> Result<PathBuf> {
    match named_folder() {
        Some(folder) => Ok(folder),
        None => Ok(files::data_folder()?.join("roms")),
    }
}

/// Chips of the originals, by their CRC-32.
#[derive(Default)]
pub struct Chips(BTreeMap<u32, Chip>);

struct Chip {
    bytes: Vec<u8>,
    /// The first file that had it.
    path: PathBuf,
}

impl Chips {
    pub fn installed() -> Result<Self> {
        let (mut chips, folder) = (Self::default(), folder()?);
        if folder.is_dir() {
            chips.search(&folder)?;
        }
        Ok(chips)
    }

    /// Adds those in the usual folders of other emulators, unless `ZXTOWER_ROMS` names the only folder.
    pub fn search_usual_places(&mut self) {
        if named_folder().is_none() {
            for place in rom_folders::usual() {
                rom_search::search(&place, &mut |path, image| self.take(path, image));
            }
        }
    }

    fn of(&self, original: &Original) -> Option<Vec<&Chip>> {
        original.chips.iter().map(|checksum| self.0.get(checksum)).collect()
    }

    pub fn image(&self, original: &Original) -> Option<Vec<u8>> {
        original.image(|checksum| Some(&self.0.get(&checksum)?.bytes))
    }

    /// The files that an original is in, if all of it was found.
    pub fn paths(&self, original: &Original) -> Option<Vec<&Path>> {
        let mut paths: Vec<&Path> = self.of(original)?.iter().map(|chip| chip.path.as_path()).collect();
        paths.dedup();
        Some(paths)
    }

    fn best_image(&self, model: Model) -> Option<Vec<u8>> {
        let mut originals = ORIGINALS.iter().filter(|original| original.models.contains(&model));
        originals.find_map(|original| self.image(original))
    }

    fn take(&mut self, path: &Path, image: &[u8]) {
        if image.len() <= LARGEST_IMAGE {
            for (checksum, bytes) in firmware::known_chips(image) {
                self.0.entry(checksum).or_insert_with(|| Chip { bytes: bytes.into(), path: path.into() });
            }
        }
    }

    /// A file that the user named must be readable. In a folder, unreadable files are skipped.
    fn search(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            return self.search_file(path);
        }
        for entry in WalkDir::new(path).follow_links(true).into_iter().flatten() {
            let is_small = entry.metadata().is_ok_and(|metadata| metadata.len() <= LARGEST_IMAGE as u64);
            if entry.file_type().is_file() && (is_small || files::extension(entry.path()) == "zip") {
                let _ = self.search_file(entry.path());
            }
        }
        Ok(())
    }

    fn search_file(&mut self, path: &Path) -> Result<()> {
        let bytes = files::read(path)?;
        self.take(path, &bytes);
        if archive::is_zip(&bytes) {
            let mut archive = Archive::open(&bytes).with_context(|| files::name(path))?;
            for (index, _) in archive.files() {
                self.take(path, &archive.read(index).with_context(|| files::name(path))?);
            }
        }
        Ok(())
    }
}

/// Installs every chip found in `paths`. Returns a message for each ROM that they belong to.
pub fn add(paths: &[PathBuf]) -> Result<Vec<String>> {
    let (mut found, folder) = (Chips::default(), folder()?);
    for path in paths {
        found.search(path)?;
    }
    let names: Vec<String> = paths.iter().map(|path| files::name(path)).collect();
    ensure!(
        !found.0.is_empty(),
        "{}: no original ROM found; any other image runs with --rom PATH",
        names.join(", ")
    );
    for (checksum, chip) in &found.0 {
        files::write(&folder.join(format!("{checksum:08x}.rom")), &chip.bytes)?;
    }
    let installed = Chips::installed()?;
    // Two originals may share a chip, which is no sign that the user has part of both.
    let is_in_whole =
        |chip| ORIGINALS.iter().any(|other| other.chips.contains(chip) && installed.of(other).is_some());
    let touched = ORIGINALS.iter().filter(|original| {
        let mut new = original.chips.iter().filter(|chip| found.0.contains_key(chip));
        new.any(|chip| installed.of(original).is_some() || !is_in_whole(chip))
    });
    let tell = |original: &Original| match installed.image(original) {
        Some(_) => format!("installed {}", original.title),
        None if original.chips.len() > 2 => format!("kept part of {}: add the rest too", original.title),
        None => format!("kept half of {}: add the other half too", original.title),
    };
    Ok(touched.map(tell).collect())
}

/// An installed ROM takes precedence over one in another emulator's folder.
pub fn original(model: Model) -> Result<Option<Firmware>> {
    let mut chips = Chips::installed()?;
    let image = chips.best_image(model).or_else(|| {
        chips.search_usual_places();
        chips.best_image(model)
    });
    Ok(image.map(|image| Firmware::from_image(model, image)).transpose()?)
}
