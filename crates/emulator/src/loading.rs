//! Putting a program into a machine that is at its prompt, and starting it.

use super::commands::MOST_FRAMES_TO_TYPE;
use super::tape::Autostart;
use super::{Activity, Emulator, spectrum, zx81};
use basic::Program;
use machine::Event;
use media::formats::p::{PFile, PFileError};
use media::formats::tape::{SavedProgram, TapeCursor, TapeError};
use media::keyboard::Keys;
use media::model::{Family, Model};

/// What a ZX81 holds besides a file: the first system variables, and two words of stack.
const LOWEST_RAM_USE: usize = 13;

/// How long a copy of the machine runs, to see whether a program lacks RAM, or its variables.
const FRAMES_TO_LACK_RAM: u64 = 50;
const FRAMES_TO_LACK_VARIABLES: usize = 150;
/// With 16 KiB this is an echo of the ROM and of the RAM below it.
const ABOVE_16K: std::ops::Range<u16> = 0x8000..0xC000;
const MOST_STRAY_WRITES: usize = 2048;
const OUT_OF_MEMORY: char = '4';
const NO_SUCH_VARIABLE: char = '2';

/// Something that a machine can load.
#[derive(Clone, Debug)]
pub enum Media {
    /// BASIC alone, with the line to start at if that is not the first.
    Basic {
        program: Program,
        auto_start: Option<u16>,
    },
    /// BASIC with saved variables, which `RUN` would clear.
    WithVariables(SavedProgram),
    PFile(PFile),
    Tape(TapeCursor),
}

impl Media {
    /// The RAM pack in KiB, if a saved ZX81 program is too big for the usual one.
    pub fn ram_needed(&self, model: Model) -> Option<usize> {
        let size = match self {
            Self::PFile(file) => file.bytes().len(),
            Self::Tape(cursor) => cursor.p_file()?.ok()?.bytes().len(),
            Self::WithVariables(saved) if model.family() == Family::Zx81 => {
                PFile::with_variables(&saved.program, &saved.variables, None, 48).ok()?.bytes().len()
            }
            Self::Basic { .. } | Self::WithVariables(_) => return None,
        };
        let fits = |kib: usize| size + LOWEST_RAM_USE <= kib * 1024;
        (model.family() == Family::Zx81 && !fits(16)).then(|| if fits(32) { 32 } else { 48 })
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    PFile(#[from] PFileError),
    #[error("the program does not fit in the {model}'s RAM: it is {excess} bytes too big")]
    TooBig { model: Model, excess: usize },
    #[error("it is a ZX81 program, which the {0} cannot run")]
    WrongFamily(Model),
    #[error("it is a Spectrum tape, which the {0} cannot load")]
    SpectrumTape(Model),
    #[error(transparent)]
    Tape(#[from] TapeError),
}

impl Emulator {
    /// The program starts at its auto-start line, or else as by `RUN`.
    pub fn load(&mut self, media: &Media) -> Result<(), LoadError> {
        self.leave_menu();
        if self.model.family() == Family::Zx81 && self.ram_kib > 16 {
            zx81::raise_ramtop(self.machine.as_mut(), self.ram_kib);
            self.command("NEW");
            self.run_to_prompt();
        }
        match media {
            Media::Tape(cursor) => self.load_tape(cursor),
            Media::Basic { program, auto_start } if self.model.family() == Family::Spectrum => {
                self.insert_program(program, &[])?;
                self.command(&format!("RUN {}", auto_start.map(|line| line.to_string()).unwrap_or_default()));
                Ok(())
            }
            Media::WithVariables(saved) if self.model.family() == Family::Spectrum => {
                self.insert_program(&saved.program, &saved.variables)?;
                // The original 128K would leave the command on the screen.
                self.command(&format!("CLS: GO TO {}", saved.auto_start.unwrap_or(0)));
                Ok(())
            }
            Media::WithVariables(SavedProgram { program, auto_start, variables }) => {
                self.load_p_file(&PFile::with_variables(program, variables, *auto_start, self.ram_kib)?)
            }
            Media::PFile(_) if self.model.family() == Family::Spectrum => {
                Err(LoadError::WrongFamily(self.model))
            }
            Media::Basic { program, auto_start } => {
                let start = auto_start.or(program.lines.first().map(|line| line.number));
                self.load_p_file(&PFile::from_program(program, start, self.ram_kib)?)
            }
            Media::PFile(file) => self.load_p_file(file),
        }
    }

    fn insert_program(&mut self, program: &Program, variables: &[u8]) -> Result<(), LoadError> {
        let bytes = program.to_bytes();
        if let excess @ 1.. = spectrum::excess(self.machine.as_ref(), bytes.len() + variables.len()) {
            return Err(LoadError::TooBig { model: self.model, excess });
        }
        spectrum::insert_program(self.machine.as_mut(), &bytes, variables);
        Ok(())
    }

    /// Whether a saved ZX81 program starts by running out of memory, or by filling some that
    /// this machine lacks. A copy tries it.
    pub fn is_too_small_for(&self, media: &Media) -> bool {
        if self.model.family() == Family::Spectrum || matches!(media, Media::Basic { .. }) {
            return false;
        }
        let mut trial = self.clone();
        if trial.load(media).is_err() {
            return false;
        }
        let end = trial.now() + self.model.timing().frame() * FRAMES_TO_LACK_RAM;
        let mut machine = trial.machine;
        machine.board_mut().keys = Keys::NONE;
        machine.board_mut().watch_writes(if self.ram_kib <= 16 { ABOVE_16K } else { 0..0 });
        let mut writes =
            std::iter::from_fn(|| machine.run(end)).filter(|event| matches!(event, Event::Wrote(_)));
        writes.nth(MOST_STRAY_WRITES).is_some()
            || self.rom.shown_report(machine.as_ref()).is_some_and(|shown| shown.starts_with(OUT_OF_MEMORY))
    }

    /// `RUN`, unless a copy shows that the program needs the variables that were saved with it.
    pub(super) fn starting_command(&self) -> &'static str {
        if self.basic().variables().is_empty() {
            return "RUN";
        }
        let mut trial = self.clone();
        trial.probes.tape.autostart = Autostart::Done;
        trial.command("RUN");
        // An original may take seconds to act on a command.
        trial.run_while(MOST_FRAMES_TO_TYPE, |activity| activity == Activity::Busy);
        trial.run_while(FRAMES_TO_LACK_VARIABLES, |activity| activity != Activity::Stopped);
        if trial.basic().report().is_some_and(|report| report.code == NO_SUCH_VARIABLE) {
            "GOTO 0"
        } else {
            "RUN"
        }
    }

    pub(super) fn check_room(&self, file: &PFile) -> Result<(), LoadError> {
        if let excess @ 1.. = zx81::excess(self.machine.as_ref(), file) {
            return Err(PFileError::TooBig { ram_kib: self.ram_kib, excess }.into());
        }
        Ok(())
    }

    pub(super) fn load_p_file(&mut self, file: &PFile) -> Result<(), LoadError> {
        self.check_room(file)?;
        self.run_to_scan();
        zx81::load(self.machine.as_mut(), file);
        self.probes.monitor.activity = Activity::Busy;
        if file.auto_start().is_none() && file.program().is_ok_and(|program| !program.lines.is_empty()) {
            self.command(self.starting_command());
        }
        Ok(())
    }

    /// At the frame's keyboard scan both NMI and INT are off, as they are at the end of a load.
    fn run_to_scan(&mut self) {
        let scan = self.rom.profile().scan.start;
        let limit = self.now() + self.model.timing().frame() * 2;
        while let Some(event) = self.machine.run(limit) {
            if event == Event::Reached && self.machine.cpu().pc == scan {
                break;
            }
        }
    }
}
