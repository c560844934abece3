//! From options and file names to a machine that is running them.

use super::sources::{self, Source};
use super::{files, roms, tapes};
use crate::basic::Dialect;
use crate::emulator::{self, Emulator, Media};
use crate::firmware::Firmware;
use crate::formats::tape::Cued;
use crate::model::Model;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Rom {
    #[default]
    Builtin,
    Original,
    File(PathBuf),
}

impl Rom {
    /// `builtin`, `original`, or a path within `folder`.
    pub fn named(folder: &Path, name: &Path) -> Self {
        if name.as_os_str().eq_ignore_ascii_case("builtin") {
            Self::Builtin
        } else if name.as_os_str().eq_ignore_ascii_case("original") {
            Self::Original
        } else {
            Self::File(folder.join(name))
        }
    }

    fn name(&self) -> String {
        match self {
            Self::Builtin => "the built-in firmware".into(),
            Self::Original => "the original ROM".into(),
            Self::File(path) => files::name(path),
        }
    }

    fn firmware(&self, model: Model) -> Result<Firmware> {
        let path = match self {
            Self::Builtin => return Ok(Firmware::builtin(model)),
            Self::Original => return roms::original(model),
            Self::File(path) => path,
        };
        let image = files::read(path)?;
        let kind = sources::kind_of_program(&image);
        match (Firmware::from_image(model, image), kind) {
            (Err(_), Some(kind)) => {
                bail!("{0} is {kind}, not a ROM: open it with `zxtower {0}`", self.name())
            }
            (firmware, _) => firmware.with_context(|| format!("{} is not a ROM", self.name())),
        }
    }
}

/// What the user has said about the machine. The files decide the rest.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub model: Option<Model>,
    pub rom: Rom,
    pub ram_kib: Option<usize>,
    pub dialect: Option<Dialect>,
    /// The number or name of the program to take from a tape.
    pub program: Option<String>,
    pub real_tape: bool,
}

impl Setup {
    pub fn ram_kib(&self, model: Model) -> Result<usize> {
        let mut sizes = model.ram_sizes().to_vec();
        let size = self.ram_kib.unwrap_or(sizes[0]);
        sizes.sort_unstable();
        let choices: Vec<String> = sizes.iter().map(usize::to_string).collect();
        ensure!(sizes.contains(&size), "--ram {size}: the {model} takes {} KiB", choices.join(", "));
        Ok(size)
    }

    /// Boots a machine, loads the files and starts them. With no files it stays at its prompt.
    pub fn start(&self, sources: &[Source]) -> Result<Emulator> {
        let model = sources::choose_model(self.model, sources)?;
        let firmware = self.rom.firmware(model)?;
        let mut emulator =
            Emulator::boot(model, &firmware, self.ram_kib(model)?).with_context(|| self.rom.name())?;
        emulator.set_real_tape(self.real_tape);
        if let Some(first) = sources.first() {
            let mut media = sources::media(sources, emulator::language(model), self.dialect)?;
            if self.real_tape && !matches!(media, Media::Tape(_)) {
                let tape = tapes::record(&media, model, self.ram_kib(model)?, Path::new(&first.name));
                media = Media::Tape(Cued::first(tape.with_context(|| sources::names(sources))?));
            }
            emulator.load(&media).with_context(|| sources::names(sources))?;
        }
        Ok(emulator)
    }
}
