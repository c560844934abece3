//! Stops (breakpoints on an address) and watchpoints, which end the CPU's run with an [`Event`].
//!
//! The `note_` methods are in the path of every opcode. They only compare and store, and call nothing.

use super::Board;
use crate::rom_watch::RomAccess;
use media::time::TStates;
use z80::Cpu;

/// The most that one [`Cpu::step`] may run. An opcode takes 4 T or more, so threaded code nests about
/// 500 calls at worst, even if the compiler has turned none into a jump.
const LONGEST_RUN: TStates = TStates(2048);

/// Why [`crate::Machine::run`] has returned early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The CPU is about to run an instruction that has a stop on it.
    Reached,
    /// The instruction just run read the watched address.
    Read,
    /// The instruction just run wrote this watched address.
    Wrote(u16),
    /// The instruction just run read the keyboard or a joystick through this port.
    KeysRead(u16),
    /// The port with the tape's bit is being read as often as a loader would. Once a frame at most.
    EarRead,
    RomUsed(RomAccess),
}

/// Why an address has a stop on it. Several reasons can share one address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    Monitor = 1,
    ScanEnd = 2,
    KeyReader = 4,
    Breakpoint = 8,
    RomUse = 16,
    Call = 64,
    Tape = 128,
}

impl Board {
    pub fn set_stop(&mut self, address: u16, reason: StopReason, on: bool) {
        let reasons = &mut self.stops[usize::from(address)];
        *reasons = if on { *reasons | reason as u8 } else { *reasons & !(reason as u8) };
    }

    pub fn has_stop(&self, address: u16, reason: StopReason) -> bool {
        self.stops[usize::from(address)] & reason as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn stops_at(&self, address: u16) -> bool {
        self.stops[usize::from(address)] != 0
    }

    /// Whether a stop at `pc` must be reported now.
    #[inline]
    pub(crate) fn reaches_stop(&mut self, pc: u16) -> bool {
        self.passing_stop = self.stops_at(pc);
        self.passing_stop
    }

    #[inline]
    pub(crate) fn resumes_at_stop(&mut self) -> bool {
        std::mem::take(&mut self.passing_stop)
    }

    #[inline]
    pub(crate) fn begin_run(&mut self, deadline: TStates) {
        self.deadline = deadline.min(self.now + LONGEST_RUN);
    }

    #[inline(always)]
    pub(crate) fn may_continue(&self, pc: u16) -> bool {
        self.now < self.deadline && !self.stops_at(pc)
    }

    #[inline(always)]
    pub(crate) fn end_run(&mut self) {
        self.deadline = TStates(0);
    }

    #[inline]
    pub(crate) fn take_event(&mut self, cpu: &Cpu, peek: impl Fn(u16) -> u8) -> Option<Event> {
        self.event.take().or_else(|| self.rom_watch.take_access(cpu, peek).map(Event::RomUsed))
    }

    #[inline(always)]
    pub(crate) fn note_read(&mut self, address: u16) {
        if self.watched_read == address {
            self.raise_event(Event::Read);
        }
        if self.rom_watch.notes_read(address) {
            self.end_run();
        }
    }

    #[inline(always)]
    pub(crate) fn note_jump(&mut self, address: u16, from: u16) {
        if self.rom_watch.notes_jump(address, from) {
            self.end_run();
        }
    }

    #[inline(always)]
    pub(crate) fn note_write(&mut self, address: u16) {
        if self.watched_writes.contains(&address) {
            self.raise_event(Event::Wrote(address));
        }
    }

    #[inline(always)]
    pub(super) fn raise_event(&mut self, event: Event) {
        std::hint::cold_path();
        self.event = Some(event);
        self.end_run();
    }
}
