//! Putting a program into a machine that is at its prompt, and starting it.

use super::{Activity, Emulator, Pause, zx81};
use crate::basic::Program;
use crate::formats::p::{PFile, PFileError};
use crate::machine::Event;

/// Time for `RUN` to be typed on the slowest editor, with the longest listing to show.
const MOST_FRAMES_TO_TYPE_RUN: usize = 3000;

/// Something that a machine can load.
#[derive(Clone, Debug)]
pub enum Media {
    /// BASIC alone, with the line to start at if that is not the first.
    Basic {
        program: Program,
        auto_start: Option<u16>,
    },
    PFile(PFile),
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    PFile(#[from] PFileError),
}

impl Emulator {
    /// The program starts at its auto-start line, or else as by `RUN`.
    pub fn load(&mut self, media: &Media) -> Result<(), LoadError> {
        match media {
            Media::Basic { program, auto_start } => {
                let start = auto_start.or(program.lines.first().map(|line| line.number));
                self.load_p_file(&PFile::from_program(program, start, self.ram_kib)?)
            }
            Media::PFile(file) => self.load_p_file(file),
        }
    }

    fn load_p_file(&mut self, file: &PFile) -> Result<(), LoadError> {
        if let excess @ 1.. = zx81::excess(self.machine.as_ref(), file) {
            return Err(PFileError::TooBig { ram_kib: self.ram_kib, excess }.into());
        }
        self.run_to_scan();
        zx81::load(self.machine.as_mut(), file);
        self.monitor.activity = Activity::Busy;
        if file.auto_start().is_none() && file.program().is_ok_and(|program| !program.lines.is_empty()) {
            self.type_text("RUN\n").expect("every machine has these keys");
            (0..MOST_FRAMES_TO_TYPE_RUN).find(|_| self.run() == Pause::Typed);
        }
        Ok(())
    }

    /// At the frame's keyboard scan both NMI and INT are off, as they are at the end of a load.
    fn run_to_scan(&mut self) {
        let scan = self.family.landmarks().scan.start;
        let limit = self.now() + self.model.timing().frame() * 2;
        while let Some(event) = self.machine.run(limit) {
            if event == Event::Reached && self.machine.cpu().pc == scan {
                break;
            }
        }
    }
}
