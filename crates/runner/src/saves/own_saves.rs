//! File names for data that a program saves with its own machine code: `game-1a2b3c4d-save2-at40000.tap`.
//!
//! Such data may have no header to identify it. So the name has a checksum of the program, a serial number
//! and, if known, the address that the data came from.

use crate::files::Files;
use crate::load::content::Content;
use crate::load::sources::Source;
use emulator::Emulator;
use media::formats::tzx;
use std::path::{Path, PathBuf};

/// Identifies the running program, so that its saves can be found again.
#[derive(Clone, Default)]
pub struct Owner {
    /// Empty if no file was loaded.
    pub name: String,
    path: Option<PathBuf>,
    /// Where on its tape the program starts, since a tape may have several.
    position: usize,
    checksum: Option<u32>,
}

/// The parsed name of a save.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct OwnSave {
    pub number: u64,
    checksum: u32,
    pub address: Option<u16>,
    pub path: PathBuf,
}

impl OwnSave {
    pub fn named(path: PathBuf) -> Option<Self> {
        let (owner, rest) = path.file_stem()?.to_str()?.rsplit_once("-save")?;
        let checksum = u32::from_str_radix(owner.rsplit_once('-')?.1, 16).ok()?;
        let (number, address) = match rest.split_once("-at") {
            Some((number, address)) => (number, Some(address.parse().ok()?)),
            None => (rest, None),
        };
        Some(Self { number: number.parse::<u32>().ok()?.into(), checksum, address, path })
    }
}

impl Owner {
    pub fn of(loaded: &[Source]) -> Self {
        let Some(source) = loaded.first() else { return Self::default() };
        let name = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into();
        let position = if let Content::Tape(cursor) = &source.content { cursor.position } else { 0 };
        Self { name, path: source.path.clone(), position, checksum: None }
    }

    /// The checksum of the loaded file, or else of the tape in the deck, or else of the BASIC in memory. It
    /// is computed once, so a program that modifies itself still finds its saves.
    fn checksum(&mut self, files: &dyn Files, emulator: &Emulator) -> u32 {
        *self.checksum.get_or_insert_with(|| {
            let bytes = match self.path.as_deref().and_then(|path| files.read(path).ok()) {
                Some(bytes) => bytes,
                None if !emulator.tape().user_tape().blocks().is_empty() => {
                    tzx::write(emulator.tape().user_tape())
                }
                None => emulator.basic().program().map(|program| program.to_bytes()).unwrap_or_default(),
            };
            crc32fast::hash(&bytes).wrapping_add(self.position as u32)
        })
    }

    /// Those of `paths` that are this program's, the latest first.
    pub fn saves(
        &mut self,
        files: &dyn Files,
        paths: impl Iterator<Item = PathBuf>,
        emulator: &Emulator,
    ) -> Vec<OwnSave> {
        let named = paths.filter_map(OwnSave::named);
        let mut saves: Vec<OwnSave> =
            named.filter(|save| save.checksum == self.checksum(files, emulator)).collect();
        saves.sort_by(|a, b| b.cmp(a));
        saves
    }

    /// What follows the program's name in a file's name.
    pub fn suffix(
        &mut self,
        files: &dyn Files,
        number: u64,
        address: Option<u16>,
        emulator: &Emulator,
    ) -> String {
        let address = address.map(|address| format!("-at{address}")).unwrap_or_default();
        format!("-{:08x}-save{number}{address}", self.checksum(files, emulator))
    }
}
