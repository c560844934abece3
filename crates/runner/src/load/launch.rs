//! Starting a machine: [`Setup`] chooses its model, firmware and RAM, boots it and loads the files.

use crate::Host;
use crate::files;
use crate::load::boot_cache;
use crate::load::content::Content;
use crate::load::rom_help;
use crate::load::sources::{self, Source};
use crate::load::tapes;
use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use basic::Dialect;
use emulator::{Emulator, Media};
use media::extras::Extras;
use media::firmware::{self, Firmware};
use media::formats::archive;
use media::formats::tape::TapeCursor;
use media::model::{Family, Model};
use media::snapshot::Snapshot;
use std::path::{Path, PathBuf};

const LARGEST_PACK_KIB: usize = 48;

/// Attributes an error to a command-line option, and not to the step that first needed a machine.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadOption(&'static str);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Rom {
    /// The built-in firmware, but an installed original for a snapshot that was taken on one.
    #[default]
    Usual,
    Builtin,
    Original,
    /// An installed original, or else the built-in firmware.
    OriginalIfAny,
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

    pub fn path(&self) -> Option<PathBuf> {
        if let Self::File(path) = self { Some(path.clone()) } else { None }
    }

    fn name(&self) -> String {
        match self {
            Self::Usual | Self::Builtin => "the built-in firmware".into(),
            Self::Original | Self::OriginalIfAny => "the original ROM".into(),
            Self::File(path) => files::name(path),
        }
    }

    /// The machines that a ROM file is for, as far as its checksum or else its size tells.
    fn models(&self, host: &Host) -> Option<&'static [Model]> {
        firmware::models_for(&host.files.read(&self.path()?).ok()?)
    }

    /// `own` is a ROM embedded in a snapshot. Only `--rom original` or `--rom PATH` overrides it.
    fn firmware(&self, host: &Host, model: Model, own: Option<&[u8]>) -> Result<Firmware> {
        let firmware = self.find_firmware(host, model, own);
        if matches!(self, Self::Original | Self::File(_)) {
            firmware.context(BadOption("--rom"))
        } else {
            firmware
        }
    }

    fn find_firmware(&self, host: &Host, model: Model, own: Option<&[u8]>) -> Result<Firmware> {
        let path = match (self, own) {
            (Self::Usual | Self::Builtin | Self::OriginalIfAny, Some(own)) => {
                return Firmware::from_image(model, own.into()).context("the snapshot's own ROM is damaged");
            }
            (Self::Usual | Self::Builtin, None) => return Ok(Firmware::builtin(model)),
            (Self::OriginalIfAny, None) => {
                return Ok(host.files.original_rom(model)?.unwrap_or_else(|| Firmware::builtin(model)));
            }
            (Self::Original, _) => {
                let missing =
                    || format!("there is no original ROM for the {model}: {}", rom_help::HOW_TO_ADD);
                return host.files.original_rom(model)?.with_context(missing);
            }
            (Self::File(path), _) => path,
        };
        let image = host.files.read(path)?;
        Firmware::from_image(model, image.clone()).map_err(|error| {
            let content = || Content::recognise(&image, &files::extension(path)).ok();
            match archive::is_zip(&image).then_some("a zip").or_else(|| content().as_ref().map(Content::kind))
            {
                Some(kind) => anyhow!("{0} is {kind}, not a ROM: open it with `zxtower {0}`", self.name()),
                None => Error::new(error).context(format!("{} is not a ROM", self.name())),
            }
        })
    }
}

/// As `--rom` takes it.
impl std::fmt::Display for Rom {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Usual | Self::Builtin => formatter.write_str("builtin"),
            Self::Original | Self::OriginalIfAny => formatter.write_str("original"),
            Self::File(path) => formatter.write_str(&files::name(path)),
        }
    }
}

/// The options that the user gave, and that a script's `machine` step can override.
pub struct MachineChoices {
    pub model: Option<Model>,
    pub rom: Option<Rom>,
    pub ram_kib: Option<usize>,
    pub dialect: Option<Dialect>,
}

/// The user's options for the machine. The files decide the rest.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub model: Option<Model>,
    pub rom: Rom,
    pub ram_kib: Option<usize>,
    pub dialect: Option<Dialect>,
    /// The number or name of the program to take from a tape.
    pub program: Option<String>,
    pub real_tape: bool,
    /// Whether a 128K starts in `USR 0` mode.
    pub usr0: bool,
    /// Hardware to add, besides any that the files ask for. What the model cannot take is left out.
    pub extras: Extras,
}

impl Setup {
    pub fn ram_kib(&self, model: Model) -> Result<usize> {
        let mut sizes = model.ram_sizes().to_vec();
        let size = self.ram_kib.unwrap_or(sizes[0]);
        sizes.sort_unstable();
        let choices: Vec<String> = sizes.iter().map(usize::to_string).collect();
        let mismatch = || {
            anyhow!("the {model} takes {} KiB, not {size}", choices.join(", ")).context(BadOption("--ram"))
        };
        sizes.contains(&size).then_some(size).ok_or_else(mismatch)
    }

    /// Whether the machine starts in `USR 0` mode. A tape can ask for it only if no model was named.
    pub fn starts_in_usr0(&self, model: Model, sources: &[Source]) -> bool {
        let is_needed = || matches!(sources, [source] if source.tape().is_some_and(TapeCursor::needs_usr0));
        model.spec().has_ram_banks && (self.usr0 || self.model.is_none() && is_needed())
    }

    /// Starts a machine with the files. With none it stays at its prompt.
    pub fn start(&self, host: &Host, sources: &[Source]) -> Result<Emulator> {
        let model = sources::choose_model(host, self.model, sources)?;
        if self.usr0 && !model.spec().has_ram_banks {
            return Err(anyhow!("it is for the spectrum128, plus2a and pentagon, not the {model}")
                .context(BadOption("--usr0")));
        }
        if self.model.is_none()
            && let Some(models @ [own, ..]) = self.rom.models(host)
            && !models.contains(&model)
        {
            return Self { model: Some(*own), ..self.clone() }.start_bundled_again(host, sources);
        }
        for option in self.extras.unfit_for(model).options() {
            host.note(format!("the {model} cannot take {option}, so it runs without"));
        }
        // A tape given after a snapshot, a cartridge or a screen is only inserted in the deck.
        let (whole, tape) = match sources {
            [whole] => (Some(whole), None),
            [whole, tape] if tape.tape().is_some() => (Some(whole), tape.tape()),
            _ => (None, None),
        };
        let started = whole.map(|source| {
            self.start_whole(host, model, &source.content).with_context(|| source.name.clone())
        });
        let Some(mut emulator) = started.transpose()?.flatten() else {
            return self.boot_and_load(host, model, sources);
        };
        emulator.add_extras(self.extras);
        emulator.tape_mut().set_real_time(self.real_tape);
        if let Some(cursor) = tape {
            emulator.tape_mut().insert(cursor.tape.clone(), cursor.position);
        }
        Ok(emulator)
    }

    /// Opens bundled programs again for the new model, since each has a version for each family.
    fn start_bundled_again(&self, host: &Host, sources: &[Source]) -> Result<Emulator> {
        let again = |source: &Source| match source.path {
            None => Source::open(host, Path::new(""), Path::new(&source.name), self)
                .unwrap_or_else(|_| source.clone()),
            Some(_) => source.clone(),
        };
        self.start(host, &sources.iter().map(again).collect::<Vec<_>>())
    }

    fn resume(&self, host: &Host, snapshot: &Snapshot) -> Result<Emulator> {
        let rom = if self.rom == Rom::Usual { &Rom::OriginalIfAny } else { &self.rom };
        let emulator =
            Emulator::resume(snapshot, &rom.firmware(host, snapshot.model, snapshot.rom.as_deref())?);
        match emulator.snapshot_problem() {
            Some(reason) => bail!("{}", rom_help::needed(reason, snapshot.model)),
            None => Ok(emulator),
        }
    }

    /// Starts from a snapshot, a cartridge or a screen. None for a file that must be loaded after booting.
    fn start_whole(&self, host: &Host, model: Model, content: &Content) -> Result<Option<Emulator>> {
        let mismatch = || format!("it is {} that the {model} cannot take", content.kind());
        Ok(Some(match content {
            Content::Snapshot(_, snapshot) => {
                let other = || format!("it is a snapshot of the {}, not of the {model}", snapshot.model);
                self.resume(host, &snapshot.clone().on(model).with_context(other)?)?
            }
            Content::Cartridge(chunks) => {
                ensure!(model.spec().has_dock, mismatch());
                Emulator::with_cartridge(model, &self.rom.firmware(host, model, None)?, chunks)
            }
            Content::Picture(picture) => {
                ensure!(
                    model.spec().has_scld || model.family() == Family::Spectrum && picture.control == 0,
                    mismatch()
                );
                Emulator::showing(model, &self.rom.firmware(host, model, None)?, picture)
            }
            Content::Recording(recording) => super::recordings::start(recording, model, |snapshot| {
                let rom = if self.rom == Rom::Usual { &Rom::OriginalIfAny } else { &self.rom };
                rom.firmware(host, snapshot.model, snapshot.rom.as_deref())
            })?,
            Content::Listing(_) | Content::PFile(_) | Content::Tape(_) => return Ok(None),
        }))
    }

    fn boot_and_load(&self, host: &Host, model: Model, sources: &[Source]) -> Result<Emulator> {
        let firmware = self.rom.firmware(host, model, None)?;
        let media = || sources::media(host, sources, emulator::language(model), self.dialect);
        let media = (!sources.is_empty()).then(media).transpose()?;
        let usr0 = self.starts_in_usr0(model, sources);
        if usr0 && !self.usr0 {
            host.note(format!(
                "{}: its BASIC pages memory with OUT 32765, so it is loaded as with --usr0; \
                 for 128 BASIC, give --machine {model}",
                sources::names(sources)
            ));
        }
        let boot = |ram_kib| {
            boot_cache::boot(host, model, &firmware, ram_kib, usr0)
                .with_context(|| self.rom.name())
                .context(BadOption("--rom"))
        };
        // Bundled programs are known to fit, so they skip the check of how much RAM is needed.
        let from_files = sources.iter().any(|source| source.path.is_some());
        let free_to_choose = media.as_ref().filter(|_| self.ram_kib.is_none() && from_files);
        let needed = free_to_choose.and_then(|media| media.ram_needed(model));
        let mut ram_kib = needed.map_or_else(|| self.ram_kib(model), Ok)?;
        let mut emulator = match boot(ram_kib) {
            // A diagnostic ROM has no BASIC, and with nothing to load it needs none.
            Err(_) if media.is_none() && !usr0 => Emulator::without_prompt(model, &firmware, ram_kib),
            booted => booted?,
        };
        if let Some(media) = free_to_choose.filter(|media| emulator.is_too_small_for(media)) {
            let largest = boot(LARGEST_PACK_KIB)?;
            if !largest.is_too_small_for(media) {
                (emulator, ram_kib) = (largest, LARGEST_PACK_KIB);
            }
        }
        let declared = sources.iter().filter_map(Source::tape).map(TapeCursor::extras);
        emulator.add_extras(declared.fold(self.extras, Extras::with));
        emulator.tape_mut().set_real_time(self.real_tape);
        if let Some(mut media) = media {
            if self.real_tape && !matches!(media, Media::Tape(_)) {
                let tape = tapes::record(&media, model, ram_kib, Path::new(&sources[0].name));
                media = Media::Tape(TapeCursor::first(tape.with_context(|| sources::names(sources))?));
            }
            emulator.load(&media).with_context(|| sources::names(sources))?;
        } else {
            emulator.leave_menu();
        }
        Ok(emulator)
    }
}
