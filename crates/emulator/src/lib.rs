//! The one interface that every front end drives: a machine, and the probes that observe its firmware.
//!
//! [`Emulator`] starts, loads and runs a machine. The rest is reached through its parts: [`Emulator::basic`],
//! [`Emulator::screen`], [`Emulator::keyboard`], [`Emulator::tape`], [`Emulator::printer_mut`] and
//! [`Emulator::debugger`].
//!
//! The probes change nothing but the keys, the tape and the line being typed. They treat the built-in
//! firmware and the originals alike, and know only the entry points and system variables of a `RomProfile`.

mod basic_memory;
mod breakpoints;
mod call_chain;
mod commands;
mod dry_run;
mod firmware_family;
mod injection;
mod key_names;
mod key_reader;
mod loading;
mod monitor;
mod paging;
mod pokes;
mod power_on;
mod probe;
mod replay;
mod report;
mod rom_profile;
mod rom_use;
pub mod routine;
mod snapshots;
mod sound;
mod spectrum;
mod system_variables;
mod tape;
#[cfg(test)]
mod tests;
mod typing;
mod views;
mod zx81;

pub use breakpoints::{Access, Goal, Watchpoint};
pub use firmware_family::Glyphs;
pub use injection::InjectionError;
pub use loading::Media;
pub use machine::{Action, Trace, TraceEntry};
pub use monitor::Activity;
pub use pokes::PokeError;
pub use replay::{LostStep, ReplayEnd};
pub use report::Report;
pub use tape::{Save, TapeEvent};
pub use views::{
    BasicView, Debugger, Fingerprint, KeyboardMut, KeyboardView, Legend, Position, Printed, PrinterMut,
    ScreenView, TapeMut, TapeView,
};

use basic::{Language, NO_LINE};
use firmware_family::{FirmwareFamily, SnapshotImport};
use injection::{FixedSeed, Subroutine};
use machine::Machine;
use media::extras::Extras;
use media::model::Model;
use media::time::TStates;
use probe::Probes;
use views::PrintedEarly;
use z80::Cpu;

/// Why [`Emulator::run`] came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pause {
    /// A frame's time has passed.
    Frame,
    /// BASIC is starting this line. Only after [`Debugger::pause_at_lines`].
    Line(u16),
    /// As `Line`, but for a later statement of this line, or a jump back into it.
    Statement(u16),
    /// The CPU is at an address that has a breakpoint.
    Address(u16),
    /// The instruction just run has read or written this address, which has a watchpoint.
    Watchpoint { address: u16, is_write: bool },
    /// The limit of [`Emulator::run_until`] has been reached.
    Instruction,
    /// A subroutine that was called from outside the program has returned.
    Returned,
    /// The program has read the last key that was waiting to be typed.
    Typed,
    /// A program or a command has ended, and the editor is about to take keys.
    Stopped,
    /// The machine has used the tape, and there may be [`TapeEvent`]s.
    Tape,
}

#[derive(Clone)]
pub struct Emulator {
    model: Model,
    ram_kib: usize,
    rom: &'static dyn FirmwareFamily,
    machine: Box<dyn Machine>,
    probes: Probes,
    printed_early: PrintedEarly,
    /// How a snapshot of an original was handed over to our firmware.
    snapshot_import: SnapshotImport,
    frame_end: TStates,
    samples: Vec<i16>,
    /// The latest time at which the program is known to have been between two statements.
    safe_at: TStates,
    subroutines: Vec<Subroutine>,
    fixed_seed: Option<FixedSeed>,
    playback: Option<replay::Playback>,
}

/// The BASIC that a model speaks.
pub fn language(model: Model) -> Language {
    firmware_family::of(model).profile().language
}

impl Emulator {
    pub fn model(&self) -> Model {
        self.model
    }

    /// The hardware that has been added to the model's own.
    pub fn extras(&self) -> Extras {
        self.machine.extras()
    }

    /// Adds those that the model can take.
    pub fn add_extras(&mut self, extras: Extras) {
        self.machine.add_extras(extras.fitting(self.model));
    }

    pub fn language(&self) -> Language {
        self.rom.profile().language
    }

    pub fn now(&self) -> TStates {
        self.machine.board().now
    }

    pub fn activity(&self) -> Activity {
        self.probes.monitor.activity
    }

    /// Runs to the end of the present frame, or to an earlier [`Pause`].
    pub fn run(&mut self) -> Pause {
        self.run_until(self.frame_end)
    }

    /// As [`Self::run`], but no further than the first instruction boundary at or after `limit`.
    pub fn run_until(&mut self, limit: TStates) -> Pause {
        self.run_traced(limit, None)
    }

    /// As [`Self::run_until`]. A `trace` gets all that the CPU does, which is at most a frame's work.
    pub fn run_traced(&mut self, limit: TStates, mut trace: Option<&mut Trace>) -> Pause {
        if let Some(trace) = &mut trace {
            trace.push(self.trace_entry());
        }
        let pause = self.run_probes(limit, trace.as_deref_mut());
        // After a return, the CPU is put back to where it was before the call.
        if let Some(trace) = trace.filter(|_| pause != Pause::Returned) {
            trace.push(self.trace_entry());
        }
        pause
    }

    /// Where the CPU is now.
    pub fn trace_entry(&self) -> TraceEntry {
        TraceEntry::of(self.machine.as_ref(), Action::Pause)
    }

    fn run_probes(&mut self, limit: TStates, trace: Option<&mut Trace>) -> Pause {
        let (machine, end) = (self.machine.as_mut(), limit.min(self.frame_end));
        if let Some(pause) = self.probes.run(machine, end, trace) {
            self.note_return();
            if let Pause::Line(..NO_LINE) | Pause::Statement(..NO_LINE) = pause {
                self.safe_at = self.now();
            }
            self.follow_seed(pause);
            return self.follow_subroutines(pause);
        }
        if machine.board().now < self.frame_end {
            return Pause::Instruction;
        }
        self.frame_end += self.model.timing().frame();
        self.probes.end_frame(machine);
        self.advance_autostart();
        self.collect_samples();
        self.advance_replay();
        Pause::Frame
    }

    /// As [`Self::run_traced`], and it also returns [`Pause::Instruction`] when BASIC moves CH_ADD along its line.
    pub fn run_until_ch_add_moves(&mut self, limit: TStates, trace: Option<&mut Trace>) -> Pause {
        self.probes.monitor.follow_ch_add(true, self.machine.as_mut());
        let pause = self.run_traced(limit, trace);
        self.probes.monitor.follow_ch_add(false, self.machine.as_mut());
        pause
    }

    pub fn run_frame(&mut self) {
        while self.run() != Pause::Frame {}
    }

    pub fn cpu(&self) -> &Cpu {
        self.machine.cpu()
    }

    /// The number of the 16 KiB bank at the top of memory. Only a 128K has others than 0.
    pub fn top_bank(&self) -> u8 {
        self.machine.top_bank()
    }

    pub fn peek(&self, address: u16) -> u8 {
        basic_memory::peek(self.machine.as_ref(), address)
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        basic_memory::poke(self.machine.as_mut(), address, bytes);
    }

    /// Whether every frame is drawn, for [`ScreenView::frame`].
    pub fn set_drawing(&mut self, drawing: bool) {
        self.machine.set_drawing(drawing);
    }
}
