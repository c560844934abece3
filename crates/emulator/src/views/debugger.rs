//! Breakpoints, watchpoints, stepping over and out of routines, and pauses at each line of BASIC.

use crate::breakpoints::{Access, Breakpoints, Goal, Watchpoint};
use crate::{Emulator, call_chain};
use machine::{RomPage, StopReason};
use media::keyboard::Keys;
use media::model::Family;
use media::time::TStates;
use z80::Cpu;

pub struct Debugger<'a> {
    pub(super) emulator: &'a mut Emulator,
}

impl Debugger<'_> {
    /// One breakpoint, apart from those of [`Self::set_breakpoints`].
    pub fn set_breakpoint(&mut self, address: u16, on: bool) {
        self.emulator.machine.board_mut().set_stop(address, StopReason::Breakpoint, on);
    }

    /// Replaces the user's breakpoints and watchpoints. Any watchpoint makes the machine much slower.
    pub fn set_breakpoints(&mut self, addresses: Vec<u16>, watchpoints: &[Watchpoint]) {
        let Emulator { probes, machine, .. } = self.emulator;
        probes.breakpoints.set_addresses(addresses, machine.as_mut());
        probes.breakpoints.set_watchpoints(watchpoints, machine.as_ref());
    }

    /// For a copy that is to run at full speed: removes the user's breakpoints, watchpoints and goal.
    pub fn clear_breakpoints(&mut self) {
        self.emulator.probes.breakpoints.copy_from(&Breakpoints::default(), self.emulator.machine.as_mut());
    }

    /// Pauses where `other` would, at the user's breakpoints and watchpoints and at lines.
    pub fn copy_pauses_from(&mut self, other: &Emulator) {
        // A subroutine under way and a fixed seed each have lines reported, and belong to their own machine.
        let own = |emulator: &Emulator| {
            emulator.subroutines.len() as u32 + u32::from(emulator.fixed_seed.is_some())
        };
        let watchers = other.probes.monitor.line_watchers.saturating_sub(own(other)) + own(self.emulator);
        let Emulator { probes, machine, .. } = self.emulator;
        probes.breakpoints.copy_from(&other.probes.breakpoints, machine.as_mut());
        probes.monitor.line_watchers = watchers;
        probes.monitor.watch_statements(machine.as_mut());
    }

    /// A goal lasts until it is reached or replaced.
    pub fn set_goal(&mut self, goal: Option<Goal>) {
        self.emulator.probes.breakpoints.set_goal(goal, self.emulator.machine.as_ref());
    }

    /// Calls nest: lines are reported until each `true` has had its `false`.
    pub fn pause_at_lines(&mut self, on: bool) {
        self.emulator.probes.monitor.report_lines(on, self.emulator.machine.as_mut());
    }

    /// How many calls of [`Self::pause_at_lines`] have yet to have their `false`.
    pub fn line_watchers(&self) -> u32 {
        self.emulator.probes.monitor.line_watchers
    }
}

/// Enough of a machine to tell that its CPU, its clock or its keys have been changed.
#[derive(Clone, PartialEq, Eq)]
pub struct Fingerprint {
    pub now: TStates,
    pub cpu: Cpu,
    keys: Keys,
    keyboard_flags: [bool; 3],
}

impl Emulator {
    /// What the last instruction did to watched memory. Any pause may have some, not only
    /// [`crate::Pause::Watchpoint`], since one instruction gives one pause.
    pub fn watched_accesses(&self) -> &[Access] {
        &self.probes.breakpoints.accesses
    }

    /// Whether the goal of [`Debugger::set_goal`] is still ahead.
    pub fn has_goal(&self) -> bool {
        self.probes.breakpoints.has_goal()
    }

    /// Whether the CPU may be in a routine or an interrupt handler. Data on the stack can look like one.
    pub fn may_be_in_routine(&self) -> bool {
        let is_in_handler = self.cpu().im == 2 && !self.cpu().iff1;
        self.is_in_call() || is_in_handler || call_chain::has_return_address(self.machine.as_ref())
    }

    /// Whether the two addresses reach one byte, as a ZX81's echoes do.
    pub fn is_same_byte(&self, address: u16, other: u16) -> bool {
        self.machine.decode(address) == self.machine.decode(other)
    }

    /// Whether the address is outside the firmware's ROM, as it is paged now.
    pub fn is_user_code(&self, address: u16) -> bool {
        const ZX81_ROM_END: u16 = 0x2000;
        match self.model.family() {
            Family::Zx81 => address >= ZX81_ROM_END,
            _ => address >= self.rom.profile().ram_start || self.machine.rom_page() == RomPage::Cartridge,
        }
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let (board, injector) = (self.machine.board(), &self.probes.monitor.injector);
        let keyboard_flags = [board.watch_keys, injector.is_typing(), injector.wants_input()];
        Fingerprint { now: board.now, cpu: self.cpu().clone(), keys: board.keys, keyboard_flags }
    }
}
