//! [`LiveMachine`]: a machine that is only played. It has no steps, so a program that uses it alone is small.

use super::slot;
use crate::load::launch::Setup;
use crate::load::sources::Source;
use crate::saves::save_folder::SaveFolder;
use crate::{Host, Instance};
use anyhow::Result;
use emulator::Emulator;
use std::path::{Path, PathBuf};

pub struct LiveMachine {
    instance: Instance,
    save_folder: SaveFolder,
}

impl LiveMachine {
    /// It saves and prints to the host's current folder. `random` makes a listing's `RANDOMIZE` differ between runs.
    pub fn start(host: Host, setup: &Setup, paths: &[PathBuf], random: u16) -> Result<Self> {
        let sources = Source::open_all(&host, Path::new(""), paths, setup)?;
        let (mut emulator, files) = (setup.start(&host, &sources)?, host.files.clone());
        if !sources.is_empty() && sources.iter().all(|source| source.text().is_some()) {
            emulator.vary_frames(random);
        }
        slot::restore_tape_if_opened(&host, &sources, &mut emulator)?;
        let save_folder = SaveFolder::new(host, PathBuf::new(), &sources);
        let instance = Instance::new(files, emulator, setup, sources, Default::default(), Default::default());
        Ok(Self { instance, save_folder })
    }

    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    pub fn emulator(&self) -> &Emulator {
        &self.instance.emulator
    }

    pub fn emulator_mut(&mut self) -> &mut Emulator {
        &mut self.instance.emulator
    }

    pub fn run_frame(&mut self) {
        self.save_folder.run_frame(&mut self.instance.emulator);
    }

    /// Completes any save or printing that is under way.
    pub fn finish(&mut self) -> Result<()> {
        self.save_folder.finish(&mut self.instance.emulator)
    }
}
