//! [`Disk`]: the page's files and original ROMs, in memory, as the runner's [`Files`].

use anyhow::{Context, Result};
use media::firmware::{self, Firmware, ORIGINALS};
use media::formats::archive::{self, Archive};
use media::model::Model;
use runner::files::{self, Draft, Files};
use runner::load::launch::Setup;
use runner::load::sources::Source;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use wasm_bindgen::prelude::*;

#[derive(Default)]
struct Contents {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// By the machine or a step, since the page last asked.
    written: BTreeSet<PathBuf>,
    chips: BTreeMap<u32, Vec<u8>>,
}

#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Disk(Arc<Mutex<Contents>>);

impl Disk {
    fn open(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Its notices are dropped.
    #[cfg(feature = "tools")]
    pub(crate) fn host(&self) -> runner::Host {
        runner::Host::new(Arc::new(self.clone()), drop)
    }

    fn take_chips(&self, image: &[u8]) -> usize {
        let chips: Vec<_> =
            firmware::known_chips(image).map(|(checksum, chip)| (checksum, chip.into())).collect();
        let count = chips.len();
        self.open().chips.extend(chips);
        count
    }
}

#[wasm_bindgen]
impl Disk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn put(&self, name: &str, bytes: Vec<u8>) {
        self.open().files.insert(name.into(), bytes);
    }

    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        self.open().files.get(Path::new(name)).cloned()
    }

    /// The names of the files that have been written since the last call.
    #[wasm_bindgen(js_name = takeWritten)]
    pub fn take_written(&self) -> Vec<String> {
        std::mem::take(&mut self.open().written).iter().map(|path| path.display().to_string()).collect()
    }

    /// Takes the original ROMs from an image or a zip of them. Returns whether it had any.
    #[wasm_bindgen(js_name = addOriginals)]
    pub fn add_originals(&self, bytes: &[u8]) -> bool {
        let mut count = if firmware::is_original(bytes) { self.take_chips(bytes) } else { 0 };
        if archive::is_zip(bytes)
            && let Ok(mut archive) = Archive::open(bytes)
        {
            let images = archive.files().into_iter().filter_map(|(index, _)| archive.read(index).ok());
            count += images
                .filter(|image| firmware::is_original(image))
                .map(|image| self.take_chips(&image))
                .sum::<usize>();
        }
        count > 0
    }

    /// The machines for which there is a whole original.
    pub fn originals(&self) -> Vec<String> {
        let has_original = |model: &Model| self.original_rom(*model).is_ok_and(|rom| rom.is_some());
        Model::ALL.into_iter().filter(has_original).map(|model| model.name().into()).collect()
    }

    /// Whether a file is firmware, and so is to be run as `--rom` runs it.
    #[wasm_bindgen(js_name = isFirmware)]
    pub fn is_firmware(&self, name: &str) -> bool {
        let Some(bytes) = self.get(name) else { return false };
        let is_named_so = ["rom", "bin"].contains(&files::extension(Path::new(name)).as_str());
        is_named_so
            && [8, 16, 24, 32].map(|kib| kib << 10).contains(&bytes.len())
            && Source::from_bytes(Path::new(name), &bytes, &Setup::default()).is_err()
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = self.open().files.get(path.strip_prefix(".").unwrap_or(path)).cloned();
        bytes.with_context(|| format!("cannot read {}: the page has no such file", files::name(path)))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut contents = self.open();
        contents.files.insert(path.into(), bytes.into());
        contents.written.insert(path.into());
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.open().files.remove(path);
    }

    fn size(&self, path: &Path) -> Option<u64> {
        self.open().files.get(path.strip_prefix(".").unwrap_or(path)).map(|bytes| bytes.len() as u64)
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.open().files.keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn draft(&self, path: &Path) -> Result<Box<dyn Draft>> {
        Ok(Box::new(Recording { disk: self.clone(), path: path.into(), bytes: Cursor::default() }))
    }

    fn original_rom(&self, model: Model) -> Result<Option<Firmware>> {
        let contents = self.open();
        let mut originals = ORIGINALS.iter().filter(|original| original.models.contains(&model));
        let image =
            originals.find_map(|original| original.image(|checksum| Some(contents.chips.get(&checksum)?)));
        Ok(image.map(|image| Firmware::from_image(model, image)).transpose()?)
    }
}

struct Recording {
    disk: Disk,
    path: PathBuf,
    bytes: Cursor<Vec<u8>>,
}

impl Write for Recording {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Recording {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(place)
    }
}

impl Draft for Recording {
    fn commit(&mut self) -> Result<()> {
        Files::write(&self.disk, &self.path, self.bytes.get_ref())
    }
}
