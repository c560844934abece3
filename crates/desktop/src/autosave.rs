//! Autosave of a typed program: it is written as each line is entered, and offered at the next start.
//!
//! Each autosave is a listing and a snapshot in the data folder. The listing is for reading, and the snapshot
//! also restores the variables and any machine code. Autosaves are never deleted.

use anyhow::{Context, Result};
use basic::Program;
use emulator::{Activity, Emulator};
use media::formats::snapshot::Format;
use native::files;
use native::notice;
use runner::load::launch::Setup;
use runner::load::sources::Source;
use std::path::{Path, PathBuf};

/// Holds the name of the listing that the next start is to offer.
const OFFER: &str = "offer.txt";

pub struct Autosave {
    /// The name of the program that was opened.
    stem: String,
    /// The program as it was when the editor last waited.
    seen: Option<Program>,
    /// [`emulator::KeyboardView::keys_read`] at that time. None if BASIC has been busy since.
    seen_at: Option<u64>,
    /// The machine after the latest change that is not yet on disk.
    unwritten: Option<Emulator>,
    /// The listing that changes are written to.
    path: Option<PathBuf>,
    /// How many autosaves have been restored in a row.
    steps_back: usize,
    has_failed: bool,
}

fn folder() -> Result<PathBuf> {
    Ok(files::data_folder()?.join("typed"))
}

impl Autosave {
    pub fn new(stem: String) -> Self {
        Self {
            stem,
            seen: None,
            seen_at: None,
            unwritten: None,
            path: None,
            steps_back: 0,
            has_failed: false,
        }
    }

    /// For another program. Its typing goes to files of that name.
    pub fn rename(&mut self, stem: String) {
        self.close();
        self.stem = stem;
    }

    /// Called after each frame.
    pub fn follow(&mut self, emulator: &Emulator) {
        let is_editing = emulator.activity() == Activity::Stopped;
        let now = is_editing.then(|| emulator.keyboard().keys_read());
        if std::mem::replace(&mut self.seen_at, now) != now
            && is_editing
            && let Ok(program) = emulator.basic().program()
            && self.seen.as_ref() != Some(&program)
        {
            if self.seen.is_some()
                && emulator.screen().output_before_editing().is_some()
                && !program.lines.is_empty()
            {
                self.unwritten = Some(emulator.clone());
            } else {
                // After NEW or LOAD, further typing goes to a new autosave.
                self.close();
            }
            self.seen = Some(program);
        }
        // A paste is written once, at its end.
        if !emulator.keyboard().is_typing() || emulator.activity() == Activity::Running {
            self.write();
        }
    }

    /// Writes any pending change. Called before the machine is replaced, and on exit.
    pub fn close(&mut self) {
        self.write();
        if let Some(path) = self.path.take() {
            notice::tell(format!("kept the typed program in {}", files::name(&path)));
        }
        self.seen = None;
    }

    /// Called when the machine has been replaced.
    pub fn start_on(&mut self, emulator: &Emulator) {
        self.close();
        self.seen_at = None;
        self.follow(emulator);
    }

    fn write(&mut self) {
        let Some(emulator) = self.unwritten.take() else { return };
        self.steps_back = 0;
        let written = self.try_write(&emulator);
        if let (Err(error), false) = (&written, self.has_failed) {
            notice::tell(format!("error: the typed program is not being kept: {error:#}"));
        }
        self.has_failed = written.is_err();
    }

    fn try_write(&mut self, emulator: &Emulator) -> Result<()> {
        let (listing, model) =
            (basic::list(&emulator.basic().program()?, emulator.language(), None), emulator.model());
        let path = match &self.path {
            Some(path) => files::write(path, listing.as_bytes()).map(|()| path)?,
            None => {
                let stem = format!("{}-{model}", self.stem);
                self.path.insert(files::write_numbered(&folder()?, &stem, "bas", listing.as_bytes())?)
            }
        };
        let format = Format::native(model);
        files::write(&path.with_extension(format.extension()), &format.write(&emulator.snapshot())?)?;
        files::write(&folder()?.join(OFFER), path.file_name().unwrap_or_default().as_encoded_bytes())
    }

    /// The message that offers the latest autosave. It is returned only once.
    pub fn take_offer() -> Option<String> {
        let offer = folder().ok()?.join(OFFER);
        let path = offer.with_file_name(std::fs::read_to_string(&offer).ok()?);
        std::fs::remove_file(offer).ok().filter(|()| path.is_file())?;
        Some(format!(
            "Shift+F3, or Controls in the menu, brings back the program that you typed. It is kept in {}",
            files::name(&path)
        ))
    }

    /// Restores the latest autosave, and an earlier one on each further call.
    pub fn restore(&mut self, setup: &Setup) -> Result<(Emulator, PathBuf)> {
        self.close();
        let entries = std::fs::read_dir(folder()?).into_iter().flatten().flatten();
        let mut kept: Vec<_> = entries
            .filter(|entry| Format::named(&files::extension(&entry.path())).is_some())
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        kept.sort_by(|one, other| other.cmp(one));
        let (_, path) =
            kept.iter().cycle().nth(self.steps_back).context("no typed program has been kept yet")?;
        self.steps_back += 1;
        // The snapshot determines the model and the firmware.
        let setup = Setup { real_tape: setup.real_tape, ..Setup::default() };
        Ok((
            setup.start(&native::host(), &[Source::open(&native::host(), Path::new(""), path, &setup)?])?,
            path.with_extension("bas"),
        ))
    }
}
