//! The save folder: `SAVE` and the printer write files there, and `LOAD` finds files there.
//!
//! The emulator touches no files. It reports tape events, which are handled here:
//!
//! | Event | Action |
//! |---|---|
//! | A save with a name | Writes `NAME.tap`, `.tzx` or `.p`; `NAME-2` and so on if that is taken |
//! | A save by the program's own code, or with no name | Writes a file that `own_saves` names |
//! | A load of a file that is not on the tape | Tries this run's saves, this folder, then the loaded file's |
//! | A load by the program's own code | Offers that program's saves, the latest first |
//!
//! A save never replaces a file. A test keeps its saves in memory. Punctuation in a tape name becomes `_`, so
//! different tape names can share a file stem.

use crate::files::{self, Files};
use crate::load::rom_help;
use crate::load::sources::Source;
use crate::saves::own_saves::Owner;
use crate::saves::printout::Printout;
use crate::{Host, Notice};
use anyhow::{Result, ensure};
use emulator::{Emulator, Pause, Printed, Save, TapeEvent};
use media::formats::p::PFile;
use media::formats::tape::{Format, name_of};
use media::formats::{p81, tzx};
use media::tape::catalogue::Label;
use media::tape::{Block, Tape};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// A program that saves in a loop must not fill the disk.
const MOST_SAVES: usize = 1000;
const LONGEST_STEM: usize = 40;
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

#[derive(Clone)]
pub struct SaveFolder {
    host: Host,
    /// Where files are saved, and looked for first. Empty is the current folder.
    folder: PathBuf,
    /// The folder of the loaded file, where its other parts may be.
    program_folder: Option<PathBuf>,
    owner: Owner,
    /// The files that this run has saved under their names.
    saved: Vec<(PathBuf, Label)>,
    /// How many of those were saved before the current program was loaded.
    saved_by_others: usize,
    saves: usize,
    printout: Printout,
    /// What the last [`Self::serve`] took from the printers, for the checks of it.
    pub just_printed: Option<Printed>,
    /// In a test, the saved files, which are never written to the folder.
    memory: Option<HashMap<PathBuf, Vec<u8>>>,
}

impl SaveFolder {
    pub fn new(host: Host, folder: PathBuf, loaded: &[Source]) -> Self {
        let printout = Printout::new(host.clone(), folder.clone());
        let (program_folder, owner, saved, memory) = Default::default();
        let mut save_folder = Self {
            host,
            folder,
            program_folder,
            owner,
            saved,
            saved_by_others: 0,
            saves: 0,
            printout,
            just_printed: None,
            memory,
        };
        save_folder.set_program(loaded);
        save_folder
    }

    /// For a copy, whose notices go to another listener.
    pub fn set_host(&mut self, host: &Host) {
        (self.host, self.printout.host) = (host.clone(), host.clone());
    }

    /// How many saves the machines have made.
    pub fn saves(&self) -> usize {
        self.saves
    }

    pub fn keep_in_memory(&mut self) {
        self.memory = Some(HashMap::new());
        self.printout.is_in_memory = true;
    }

    pub fn in_memory(&self, path: &Path) -> Option<&[u8]> {
        let saved = self.memory.as_ref()?.get(path.strip_prefix(".").unwrap_or(path));
        saved.map(Vec::as_slice).or_else(|| self.printout.in_memory(path))
    }

    /// Called when a machine has been started with these files.
    pub fn set_program(&mut self, loaded: &[Source]) {
        (self.owner, self.saved_by_others) = (Owner::of(loaded), self.saved.len());
        self.program_folder = loaded.first().and_then(|source| Some(source.path.as_ref()?.parent()?.into()));
    }

    /// Handles the tape events, printer output and ROM warnings of a paused emulator.
    pub fn serve(&mut self, emulator: &mut Emulator, pause: Pause) -> Result<()> {
        if let Some(finding) = emulator.take_rom_finding_if(|_| true) {
            self.host.warn(format!("{finding}: {}", rom_help::TRY_ORIGINAL));
        }
        if let Some(end) = emulator.take_replay_end_if(|_| true) {
            self.host.tell(crate::recording_end::notice(&end));
        }
        self.just_printed = emulator.printer_mut().take_output();
        let printed = self.just_printed.clone().map_or(Ok(()), |printed| self.printout.add(printed));
        let written = if pause == Pause::Frame { self.printout.end_frame() } else { Ok(()) };
        let events = emulator.tape_mut().take_events();
        self.handle_events(events, emulator).and(printed).and(written)
    }

    /// For the end of a run: completes any save or printing that is under way. The machine stays as it is.
    pub fn finish(&mut self, emulator: &mut Emulator) -> Result<()> {
        let mut events = emulator.tape_mut().take_events();
        events.extend(emulator.tape_mut().finish_saving());
        events.retain(TapeEvent::is_about_saving);
        let mut outcome = self.handle_events(events, emulator);
        let so_far = emulator.printer_mut().take_output();
        let rest = emulator.printer_mut().finish(so_far.is_some() || self.printout.is_busy());
        for printed in so_far.into_iter().chain(rest) {
            outcome = outcome.and(self.printout.add(printed));
        }
        outcome.and(self.printout.write())
    }

    /// Handles every event, even if one fails to write its file.
    fn handle_events(&mut self, events: Vec<TapeEvent>, emulator: &mut Emulator) -> Result<()> {
        let mut outcome = Ok(());
        for event in events {
            outcome = outcome.and(self.handle_event(event, emulator));
        }
        outcome
    }

    fn handle_event(&mut self, event: TapeEvent, emulator: &mut Emulator) -> Result<()> {
        match event {
            TapeEvent::Saved(save) => self.save(&save, emulator)?,
            TapeEvent::SaveAborted => self.host.warn("the save was broken off, so no file is written"),
            TapeEvent::NotSaved(reason) => self.host.warn(format!("the save cannot be kept: {reason}")),
            TapeEvent::Wanted(label) => {
                if let Some((tape, position)) = self.find(&label) {
                    emulator.tape_mut().insert_temporary(tape, position);
                }
            }
            TapeEvent::WantsSave => self.offer_saves(emulator),
            TapeEvent::Damaged(problem) => self.host.warn(format!("on the tape, {problem}")),
            TapeEvent::OutOfTape(Some(label)) if !label.name.is_empty() => self.host.warn(format!(
                "the machine is waiting for \"{}\", which is neither on the tape nor in {}",
                name_of(&label),
                files::name(&Path::new(".").join(&self.folder))
            )),
            TapeEvent::OutOfTape(_) => self.host.warn("the machine is waiting for more tape than there is"),
        }
        Ok(())
    }

    /// For live use, where a file that cannot be written must not end the run.
    pub fn run_frame(&mut self, emulator: &mut Emulator) {
        if emulator.is_replaying() {
            // Or what a person types meanwhile would all arrive when it ends.
            emulator.keyboard_mut().cancel_typing();
        }
        loop {
            let pause = emulator.run();
            match self.serve(emulator, pause) {
                Ok(()) if pause != Pause::Frame => {}
                Ok(()) => return,
                Err(error) => return self.host.tell(Notice::Error(format!("{error:#}"))),
            }
        }
    }

    /// A save with a name is written under that name. One made by the program's own code is also written
    /// under the program's checksum, since its loader may ask for no name.
    fn save(&mut self, save: &Save, emulator: &Emulator) -> Result<()> {
        ensure!(self.saves < MOST_SAVES, "the machine has saved {MOST_SAVES} files, and no more are written");
        self.saves += 1;
        let mut names = Vec::new();
        if let Some((_, label)) = save.tape.files(0).next() {
            names.push(files::name(&self.save_by_name(&save.tape, label)?));
        }
        if save.is_own || names.is_empty() {
            names.push(files::name(&self.save_for_owner(save, emulator)?));
        }
        if self.memory.is_none() {
            self.host.note(format!("saved {}", names.join(", and for the program's own loader, ")));
        }
        Ok(())
    }

    /// A name that is taken gets a number above the highest in use, so that the latest save sorts last.
    fn save_by_name(&mut self, tape: &Tape, label: Label) -> Result<PathBuf> {
        let program = match tape.blocks() {
            [Block::Zx81 { bytes, .. }] => p81::program(bytes).ok(),
            _ => None,
        };
        let (extension, bytes) =
            program.map_or_else(|| encode(tape), |(_, file)| ("p", file.bytes().to_vec()));
        let stem = stem(&name_of(&label));
        let on_disk =
            if self.memory.is_some() { Vec::new() } else { copies(&*self.host.files, &self.folder, &stem) };
        let taken = on_disk.into_iter().filter(|(_, path)| files::extension(path) == extension);
        let mut number = taken.map(|(number, _)| number).max().map_or(1, |highest| u64::from(highest) + 1);
        loop {
            let suffix = if number == 1 { String::new() } else { format!("-{number}") };
            let path = self.folder.join(format!("{stem}{suffix}.{extension}"));
            if self.write_new(&path, &bytes)? {
                self.saved.push((path.clone(), label));
                return Ok(path);
            }
            number += 1;
        }
    }

    fn save_for_owner(&mut self, save: &Save, emulator: &Emulator) -> Result<PathBuf> {
        let (extension, bytes) = encode(&save.tape);
        let earlier = self.owner.saves(&*self.host.files, self.paths().into_iter(), emulator);
        let mut number = earlier.first().map_or(1, |latest| latest.number + 1);
        loop {
            let suffix = self.owner.suffix(&*self.host.files, number, save.address, emulator);
            let path = self.folder.join(format!("{}{suffix}.{extension}", stem(&self.owner.name)));
            if self.write_new(&path, &bytes)? {
                return Ok(path);
            }
            number += 1;
        }
    }

    /// The files among which a program's own saves are looked for. A test has only those that it has made.
    fn paths(&self) -> Vec<PathBuf> {
        match &self.memory {
            Some(memory) => memory.keys().cloned().collect(),
            None => {
                let place = |folder: &Path| self.host.files.canonical(&Path::new(".").join(folder));
                let program_folder = self
                    .program_folder
                    .iter()
                    .filter(|program_folder| place(program_folder) != place(&self.folder));
                [&self.folder]
                    .into_iter()
                    .chain(program_folder)
                    .flat_map(|folder| self.host.files.list(folder))
                    .collect()
            }
        }
    }

    fn offer_saves(&mut self, emulator: &mut Emulator) {
        let own = self.owner.saves(&*self.host.files, self.paths().into_iter(), emulator);
        let own = own.into_iter().map(|save| (save.path, true, save.address));
        let named =
            self.saved[self.saved_by_others..].iter().rev().map(|(path, _)| (path.clone(), false, None));
        let saves = own.chain(named).filter_map(|(path, is_own, address)| {
            let bytes = self.read(&path)?;
            let tape = Format::named(&files::extension(&path))?.parse(&bytes).ok()?;
            Some((path, Save { tape, is_own, address }))
        });
        if let Some(path) = emulator.tape_mut().offer_saves(saves).filter(|_| self.memory.is_none()) {
            self.host.note(format!("loading {}", files::name(&path)));
        }
    }

    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        self.in_memory(path)
            .map(<[u8]>::to_vec)
            .or_else(|| self.host.files.is_file(path).then(|| self.host.files.read(path).ok())?)
    }

    /// Returns false if the name was taken.
    fn write_new(&mut self, path: &Path, bytes: &[u8]) -> Result<bool> {
        let is_taken = self.in_memory(path).is_some();
        let Some(memory) = &mut self.memory else { return self.host.files.write_new(path, bytes) };
        memory.entry(path.strip_prefix(".").unwrap_or(path).into()).or_insert_with(|| bytes.into());
        Ok(!is_taken)
    }

    /// The latest matching file. For a load with no name, only this run's saves count.
    fn find(&self, wanted: &Label) -> Option<(Tape, usize)> {
        let saved =
            self.saved.iter().rev().filter(|(_, label)| wanted.accepts(label)).map(|(path, _)| path.clone());
        let folders = [&self.folder].into_iter().chain(&self.program_folder);
        let named = (folders.filter(|_| !wanted.name.is_empty()))
            .flat_map(|folder| copies(&*self.host.files, folder, &stem(&name_of(wanted))))
            .map(|(_, path)| path);
        saved.chain(named).find_map(|path| open(&self.read(&path)?, wanted))
    }
}

/// The extension and the bytes of a `.tap`, or of a `.tzx` if a `.tap` cannot hold the tape.
fn encode(tape: &Tape) -> (&'static str, Vec<u8>) {
    Format::Tap.write(tape).map_or_else(|_| ("tzx", tzx::write(tape)), |bytes| ("tap", bytes))
}

/// The tape in a file, and the position of `wanted` on it. A `.p` file matches any name.
fn open(bytes: &[u8], wanted: &Label) -> Option<(Tape, usize)> {
    let tape = match Format::of(bytes) {
        Some(format) => format.parse(bytes).ok()?,
        None => Tape::new(vec![p81::block(&wanted.name, &PFile::parse(bytes).ok()?)]).ok()?,
    };
    let position = tape.find(wanted, 0)?;
    Some((tape, position))
}

/// The tape files in a folder that have this stem in any case, with their numbers, highest first.
fn copies(files: &dyn Files, folder: &Path, stem: &str) -> Vec<(u32, PathBuf)> {
    let stem = stem.to_lowercase();
    let copy = |path: PathBuf| {
        let extension = files::extension(&path);
        let number = match path.file_stem()?.to_str()?.to_lowercase().strip_prefix(&stem)? {
            "" => 1,
            suffix => suffix.strip_prefix('-')?.parse().ok()?,
        };
        let is_tape =
            Format::named_for_reading(&extension).is_some() || matches!(extension.as_str(), "p" | "81");
        (is_tape && files.is_file(&path)).then_some((number, path))
    };
    let mut copies: Vec<_> = files.list(folder).into_iter().filter_map(copy).collect();
    copies.sort_by(|a, b| b.cmp(a));
    copies
}

/// A tape name as a file stem that is safe on every platform.
fn stem(name: &str) -> String {
    let safe =
        |character: char| if character.is_ascii_alphanumeric() || character == ' ' { character } else { '_' };
    let name: String = name.chars().take(LONGEST_STEM).map(safe).collect();
    let word = name.trim_end_matches(|character: char| character.is_ascii_digit()).to_lowercase();
    match name.trim() {
        "" => "untitled".into(),
        name if DEVICE_NAMES.contains(&word.as_str()) => format!("{name}_"),
        name => name.into(),
    }
}
