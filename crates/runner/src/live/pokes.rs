//! [`Pokes`]: a game's trainers, from `.pok` files or typed, and switching each on and off.

pub use super::typed_pokes::parse_value;
pub use media::formats::pok::Trainer;

use super::side_names::SideName;
use super::tape_browser::stem_of;
use super::typed_pokes;
use crate::{Host, files};
use anyhow::{Context, Result, ensure};
use emulator::Emulator;
use media::formats::archive::{self, Archive};
use media::formats::pok::{self, Poke};
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Pokes {
    trainers: Vec<Trainer>,
    /// For each trainer that has been applied, the bytes that its POKEs replaced.
    replaced: Vec<Option<Vec<u8>>>,
}

impl Pokes {
    /// The trainers of the `.pok` files that were opened or are in the opened zips, or else of one that is named
    /// after an opened file, beside it or in a folder `pokes` there. A file that cannot be read gives a warning.
    pub fn find(host: &Host, opened: &[PathBuf]) -> Self {
        let mut pokes = Self::default();
        for path in opened.iter().filter(|path| host.files.is_file(path)) {
            let own = match &files::extension(path)[..] {
                "zip" => pokes.add_zipped(host, path),
                "pok" => pokes.open(host, path),
                _ => Ok(0),
            };
            let found = match own {
                Ok(0) => beside(host, path).map_or(Ok(0), |file| pokes.open(host, &file)),
                other => other,
            };
            if let Err(error) = found {
                host.warn(format!("{error:#}"));
            }
        }
        pokes
    }

    /// Adds the trainers of a `.pok` file, or of those in a zip. Returns how many it has.
    pub fn open(&mut self, host: &Host, path: &Path) -> Result<usize> {
        let bytes = host.files.read(path)?;
        if !archive::is_zip(&bytes) {
            return self.add_file(&bytes).with_context(|| files::name(path));
        }
        let count = self.add_zipped(host, path)?;
        ensure!(count > 0, "{}: the zip has no .pok file", files::name(path));
        Ok(count)
    }

    pub fn trainers(&self) -> &[Trainer] {
        &self.trainers
    }

    /// Applies typed POKEs, and lists them as a trainer so that they can be undone. Returns its index.
    pub fn type_in(&mut self, text: &str, emulator: &mut Emulator) -> Result<usize> {
        let trainer = typed_pokes::parse(text)?;
        let replaced = write(&trainer.pokes, trainer.pokes.iter().filter_map(|poke| poke.value), emulator)?;
        let index = self.add(trainer);
        self.remember(index, replaced);
        Ok(index)
    }

    /// Whether memory has the trainer's values now, so it stays true through a rewind or the loading of a slot.
    pub fn is_on(&self, index: usize, emulator: &Emulator) -> bool {
        let replaced = self.replaced[index].as_ref();
        self.trainers[index].pokes.iter().enumerate().all(|(at, poke)| {
            let Ok(byte) = emulator.peek_in_bank(poke.bank, poke.address) else { return false };
            poke.value.map_or(replaced.is_some_and(|replaced| replaced[at] != byte), |value| value == byte)
        })
    }

    /// All of its POKEs, or on an error none. `value` is for a trainer that [`Trainer::asks_for_value`].
    pub fn apply(&mut self, index: usize, value: Option<u8>, emulator: &mut Emulator) -> Result<()> {
        let (pokes, was_on) = (&self.trainers[index].pokes, self.is_on(index, emulator));
        let values: Option<Vec<u8>> = pokes.iter().map(|poke| poke.value.or(value)).collect();
        let replaced = write(pokes, values.context("this trainer needs a value, from 0 to 255")?, emulator)?;
        if !was_on {
            self.remember(index, replaced);
        }
        Ok(())
    }

    /// Puts back what the trainer replaced, or else the original values that its file gives.
    pub fn undo(&mut self, index: usize, emulator: &mut Emulator) -> Result<()> {
        let pokes = &self.trainers[index].pokes;
        let values =
            self.replaced[index].clone().or_else(|| pokes.iter().map(|poke| poke.original).collect());
        let values = values.context("the bytes that it replaced are not known: load the game again")?;
        // Backwards, since two POKEs may have one address.
        write(&pokes.iter().rev().copied().collect::<Vec<_>>(), values.into_iter().rev(), emulator)?;
        self.replaced[index] = None;
        Ok(())
    }

    /// Bytes that are the trainer's own tell nothing of what the game had.
    fn remember(&mut self, index: usize, replaced: Vec<u8>) {
        if self.trainers[index].pokes.iter().zip(&replaced).any(|(poke, &old)| poke.value != Some(old)) {
            self.replaced[index] = Some(replaced);
        }
    }

    fn add(&mut self, trainer: Trainer) -> usize {
        self.trainers.iter().position(|known| *known == trainer).unwrap_or_else(|| {
            self.trainers.push(trainer);
            self.replaced.push(None);
            self.trainers.len() - 1
        })
    }

    fn add_file(&mut self, bytes: &[u8]) -> Result<usize> {
        let trainers = pok::parse(&files::decode(bytes))?;
        let count = trainers.len();
        for trainer in trainers {
            self.add(trainer);
        }
        Ok(count)
    }

    fn add_zipped(&mut self, host: &Host, path: &Path) -> Result<usize> {
        /// A zip with more is a collection for many games.
        const MOST_FILES: usize = 8;
        let (bytes, zip) = (host.files.read(path)?, files::name(path));
        let mut archive = Archive::open(&bytes).with_context(|| zip.clone())?;
        let mut found = archive.files();
        found.retain(|(_, name)| is_pok(Path::new(name)));
        ensure!(found.len() <= MOST_FILES, "{zip} has over {MOST_FILES} .pok files: unpack the game's own");
        let mut count = 0;
        for (index, name) in found {
            let added = archive.read(index).map_err(Into::into).and_then(|bytes| self.add_file(&bytes));
            count += added.with_context(|| format!("{zip}: {}", files::name(Path::new(&name))))?;
        }
        Ok(count)
    }
}

pub fn is_pok(path: &Path) -> bool {
    files::extension(path) == "pok"
}

/// Returns the bytes that were replaced. On an error they are put back.
fn write(pokes: &[Poke], values: impl IntoIterator<Item = u8>, emulator: &mut Emulator) -> Result<Vec<u8>> {
    let mut replaced = Vec::new();
    for (poke, value) in pokes.iter().zip(values) {
        match emulator.poke_in_bank(poke.bank, poke.address, value) {
            Ok(old) => replaced.push(old),
            Err(error) => {
                for (poke, old) in pokes.iter().zip(replaced).rev() {
                    emulator.poke_in_bank(poke.bank, poke.address, old)?;
                }
                return Err(error.into());
            }
        }
    }
    Ok(replaced)
}

/// One file may serve both sides of a tape.
fn beside(host: &Host, game: &Path) -> Option<PathBuf> {
    let mut paths = host.files.list(game.parent()?);
    let is_folder = |path: &&PathBuf| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("pokes"));
    let within: Vec<PathBuf> =
        paths.iter().filter(is_folder).flat_map(|path| host.files.list(path)).collect();
    paths.extend(within);
    let own = SideName::of(&stem_of(game));
    let named =
        paths.into_iter().filter(|path| is_pok(path)).map(|path| (SideName::of(&stem_of(&path)), path));
    let fitting =
        named.filter(|(name, _)| name.is_same_game(&own) && (name.marks.is_empty() || *name == own));
    fitting.min_by_key(|(name, path)| (*name != own, path.clone())).map(|(_, path)| path)
}
