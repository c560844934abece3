//! Stops (breakpoints on an address) and watchpoints, which end the CPU's run with an [`Event`].
//!
//! The `note_` methods are in the path of every opcode. They only compare and store, and call nothing.

use super::{Board, marks};
use crate::rom_watch::{RomAccess, RomWatch};
use media::time::TStates;
use std::ops::Range;
use z80::Cpu;

/// The most that one run may last. An opcode takes 4 T or more, so threaded code nests 4,096 calls at worst, even if
/// the compiler has turned none into a jump.
const LONGEST_RUN: TStates = TStates(16_384);
/// A watch on more addresses than this has its marks cleared when it ends. Those of a smaller one stay.
const FEW_ADDRESSES: usize = 16;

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
        let index = match self.stops.binary_search_by_key(&address, |stop| stop.0) {
            Ok(index) => index,
            Err(_) if !on => return,
            Err(index) => {
                self.stops.insert(index, (address, 0));
                index
            }
        };
        let reasons = &mut self.stops[index].1;
        *reasons = if on { *reasons | reason as u8 } else { *reasons & !(reason as u8) };
        self.marks.set(address, marks::STOP, *reasons != 0);
    }

    #[inline]
    pub fn has_stop(&self, address: u16, reason: StopReason) -> bool {
        let find = || self.stops.binary_search_by_key(&address, |stop| stop.0);
        self.stops_at(address) && find().is_ok_and(|index| self.stops[index].1 & reason as u8 != 0)
    }

    #[inline(always)]
    pub(crate) fn stops_at(&self, address: u16) -> bool {
        self.marks.at(address) & marks::STOP != 0
    }

    /// A read of this address is an event.
    pub fn watch_read(&mut self, address: u16) {
        self.watched_read = address;
        self.marks.set(address.wrapping_sub(1), marks::WATCH, true);
        self.marks.set(address, marks::WATCH, true);
    }

    /// A write to one of these addresses is an event.
    #[inline]
    pub fn watch_writes(&mut self, addresses: Range<u16>) {
        if std::mem::replace(&mut self.watched_writes, addresses.clone()).len() > FEW_ADDRESSES {
            self.marks.clear(marks::WATCH);
            self.watch_read(self.watched_read);
        }
        self.marks.add_to_data(addresses, marks::WATCH);
    }

    pub fn watch_rom(&mut self, watch: RomWatch) {
        self.marks.clear(marks::ROM_CODE);
        watch.unreadable().for_each(|addresses| self.marks.add_to_data(addresses, marks::ROM_CODE));
        self.rom_watch = watch;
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

    /// During the run the bus keeps a clock of its own, which counts from `origin`.
    #[inline]
    pub(crate) fn begin_run(&mut self, deadline: TStates, origin: TStates) {
        self.deadline = deadline.min(self.now + LONGEST_RUN).0.saturating_sub(origin.0);
    }

    #[inline(always)]
    pub(crate) fn end_run(&mut self) {
        self.deadline = 0;
    }

    #[inline(always)]
    pub(crate) fn has_ended_run(&self) -> bool {
        self.deadline == 0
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
