//! The probe that follows what the firmware is doing, and reports each key read to the [`KeyInjector`].
//!
//! The firmware has no flag for its state, so the [`Activity`] is inferred from the addresses in its
//! `RomProfile`:
//!
//! | Event | Activity |
//! |---|---|
//! | PPC or SUBPPC is written, outside a syntax check | `Running` |
//! | The report routine is entered | `Reporting` |
//! | The key wait is reached, with INPUT flagged in FLAGX | `Input` |
//! | The key wait is reached in mid-program, as at `scroll?` | `Prompt` |
//! | The key wait is reached otherwise | `Stopped` |
//! | LAST_K is read at `Input` or `Stopped` | `Busy` |
//! | LAST_K is read at `Prompt` | `Running` |
//!
//! Known gaps: a ZX81 has no report routine to watch, so it is never `Reporting` or `Prompt`. A resumed
//! machine counts as `Running` until one of these events, and a ROM without BASIC stays so.

use super::Pause;
use super::firmware_family::{FirmwareFamily, ScanPurpose};
use super::key_reader::{KeyReader, is_break_test, port_read_at};
use super::probe::{BasicStatus, Flow, Probe};
use super::report::ReportWatch;
use super::typing::{InputKind, KeyInjector, KeyRequest};
use machine::{Event, Machine, RomPage, StopReason};
use media::time::TStates;
use std::ops::Range;

pub const FLAGX_INPUT: u8 = 0x20;
const FLAGX_NUMERIC: u8 = 0x40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The firmware is starting, or is acting on a key.
    Busy,
    /// A program or a direct command is under way.
    Running,
    /// `INPUT` is waiting for a key.
    Input,
    /// A program is waiting for one key through the firmware, as at `scroll?`.
    Prompt,
    /// BASIC has stopped, and is about to say why.
    Reporting,
    /// The editor is waiting for a key.
    Stopped,
}

/// A stop or watch that would fire all the time is cleared when it fires, and set again by [`Self::arm`].
#[derive(Clone)]
pub struct Monitor {
    pub activity: Activity,
    pub reports: ReportWatch,
    pub injector: KeyInjector,
    rom: &'static dyn FirmwareFamily,
    /// How many callers want lines to be reported.
    pub line_watchers: u32,
    /// Whether each move of CH_ADD is reported too.
    follows_ch_add: bool,
    /// Nothing has yet shown whether a machine that was resumed is running a program.
    is_just_resumed: bool,
}

impl Monitor {
    pub fn attach(
        rom: &'static dyn FirmwareFamily,
        frame_length: TStates,
        machine: &mut dyn Machine,
    ) -> Self {
        let board = machine.board_mut();
        let profile = rom.profile();
        for address in [Some(profile.scan.start), profile.pause_wait, profile.report].into_iter().flatten() {
            board.set_stop(address, StopReason::Monitor, true);
        }
        board.watch_read(profile.last_k);
        let reports = ReportWatch::default();
        let monitor = Self {
            activity: Activity::Busy,
            reports,
            injector: KeyInjector::new(rom, frame_length),
            rom,
            line_watchers: 0,
            follows_ch_add: false,
            is_just_resumed: false,
        };
        monitor.arm(machine);
        monitor
    }

    pub fn note_resumed(&mut self, machine: &dyn Machine) {
        self.reports.note_resumed(self.rom, machine);
        (self.activity, self.is_just_resumed) = (Activity::Running, true);
    }

    /// For a machine that was resumed.
    pub fn has_started_statement(&self) -> bool {
        !self.is_just_resumed
    }

    fn arm(&self, machine: &mut dyn Machine) {
        let profile = self.rom.profile();
        let board = machine.board_mut();
        for &address in profile.screen_editor_waits.iter().chain([&profile.key_wait]) {
            board.set_stop(address, StopReason::Monitor, true);
        }
        self.watch_statements(machine);
    }

    pub fn watch_statements(&self, machine: &mut dyn Machine) {
        let mut addresses = self.statement_variables();
        if self.follows_ch_add {
            addresses.end = self.rom.profile().ch_add + 2;
        }
        machine.board_mut().watch_writes(addresses);
    }

    /// SUBPPC, and PPC's high byte, which is written last. CH_ADD is a little way after them.
    fn statement_variables(&self) -> Range<u16> {
        let profile = self.rom.profile();
        profile.ppc + 1..profile.subppc.unwrap_or(profile.ppc + 1) + 1
    }

    pub fn follow_ch_add(&mut self, on: bool, machine: &mut dyn Machine) {
        self.follows_ch_add = on;
        self.watch_statements(machine);
    }

    pub fn report_lines(&mut self, on: bool, machine: &mut dyn Machine) {
        self.line_watchers = self.line_watchers.saturating_add_signed(if on { 1 } else { -1 });
        self.watch_statements(machine);
    }

    /// Returns the end of a run; or a line or a statement that is starting, if lines are to be reported.
    fn follow(&mut self, event: Event, machine: &mut dyn Machine) -> Option<Pause> {
        match event {
            Event::Wrote(address)
                if self.follows_ch_add && !self.statement_variables().contains(&address) =>
            {
                return (address >= self.rom.profile().ch_add).then_some(Pause::Instruction);
            }
            Event::Wrote(address) => return self.statement_starts(address, machine),
            Event::Reached => {
                let last_keys = self.injector.last_keys();
                self.reached(machine);
                let is_stopped = self.activity == Activity::Stopped;
                return (is_stopped && self.reports.note_editor(self.rom, machine, last_keys))
                    .then_some(Pause::Stopped);
            }
            Event::Read | Event::KeysRead(_) if self.is_restarting(machine) => {}
            Event::Read => self.last_k_read(machine),
            Event::KeysRead(port) => self.port_read(port, machine),
            Event::EarRead | Event::RomUsed(_) => {}
        }
        None
    }

    /// NEW clears the system variables, and may read the keyboard's port without wanting a key.
    fn is_restarting(&self, machine: &dyn Machine) -> bool {
        let profile = self.rom.profile();
        let in_basic_rom = machine.cpu().pc < profile.ram_start && machine.rom_page() == RomPage::Basic;
        self.activity == Activity::Running
            && in_basic_rom
            && machine.peek_word(profile.e_line) < profile.ram_start
    }

    fn statement_starts(&mut self, written: u16, machine: &mut dyn Machine) -> Option<Pause> {
        let ppc = self.rom.profile().ppc;
        let starts_line = written == ppc + 1;
        // After a STOP the firmware counts one more statement, for CONTINUE.
        if !self.rom.is_running(machine) || self.activity == Activity::Reporting && !starts_line {
            return None;
        }
        // While a program runs, nothing clears the stops.
        if self.activity != Activity::Running {
            self.arm(machine);
        }
        (self.activity, self.is_just_resumed) = (Activity::Running, false);
        self.reports.note_statement(self.rom, machine);
        if self.line_watchers == 0 {
            machine.board_mut().watch_writes(0..0);
            return None;
        }
        let is_first = starts_line && self.rom.is_at_first_statement(machine);
        let line = machine.peek_word(ppc);
        Some(if is_first { Pause::Line(line) } else { Pause::Statement(line) })
    }

    fn reached(&mut self, machine: &mut dyn Machine) {
        let profile = self.rom.profile();
        let pc = machine.cpu().pc;
        if machine.board().has_stop(pc, StopReason::ScanEnd) {
            self.injector.scan_ends(pc, machine.board_mut());
        }
        match machine.rom_page() {
            RomPage::Editor if profile.screen_editor_waits.contains(&pc) => {
                self.activity = Activity::Stopped;
                self.arm(machine);
                machine.board_mut().set_stop(pc, StopReason::Monitor, false);
                return self.injector.handle(KeyRequest::Editor(InputKind::Screen), machine);
            }
            page if page != RomPage::Basic && pc < profile.ram_start => return,
            _ => {}
        }
        if Some(pc) == profile.report {
            self.activity = Activity::Reporting;
            self.reports.note_report_routine(self.rom, machine);
            self.arm(machine);
        } else if Some(pc) == profile.pause_wait {
            self.injector.handle(KeyRequest::Pause { for_long: is_long_pause(machine) }, machine);
        } else if pc == profile.key_wait {
            if self.rom.has_shown_edit_line(machine) {
                self.editor_waits(machine);
                machine.board_mut().set_stop(pc, StopReason::Monitor, false);
                self.injector.handle(self.editor(machine), machine);
            }
        } else if pc == profile.scan.start {
            self.scan_starts(machine);
        } else if machine.board().has_stop(pc, StopReason::KeyReader)
            && self.activity == Activity::Running
            && let Some(port) = port_read_at(pc, machine)
        {
            let reader = KeyReader::new(self.rom, machine, pc, port);
            self.injector.handle(KeyRequest::WillReadPort(reader), machine);
        }
    }

    fn editor_waits(&mut self, machine: &mut dyn Machine) {
        self.arm(machine);
        let profile = self.rom.profile();
        let flagx = machine.peek(profile.flagx);
        // NEW ends a program with no report, but it clears PPC.
        let mid_program =
            profile.report.is_some() && !self.is_just_resumed && machine.peek_word(profile.ppc) != 0;
        self.activity = match self.activity {
            _ if flagx & FLAGX_INPUT != 0 => Activity::Input,
            Activity::Running | Activity::Prompt if mid_program => Activity::Prompt,
            _ => Activity::Stopped,
        };
    }

    fn editor(&self, machine: &dyn Machine) -> KeyRequest {
        let flagx = machine.peek(self.rom.profile().flagx);
        KeyRequest::Editor(match self.activity {
            Activity::Stopped => InputKind::Line,
            Activity::Input if flagx & FLAGX_NUMERIC != 0 => InputKind::Number,
            Activity::Input => InputKind::Text,
            _ => InputKind::Key,
        })
    }

    fn scan_starts(&mut self, machine: &mut dyn Machine) {
        let caller = machine.peek_word(machine.cpu().sp);
        match (self.rom.scan_purpose(machine), self.activity) {
            (ScanPurpose::Program, _) => {
                let reader = KeyReader::new(self.rom, machine, caller, 0);
                return self.injector.handle(KeyRequest::WillScan(reader), machine);
            }
            (ScanPurpose::Waiting { for_long }, Activity::Running) => {
                self.injector.handle(KeyRequest::Pause { for_long }, machine)
            }
            (ScanPurpose::Waiting { .. }, Activity::Input | Activity::Stopped) | (ScanPurpose::Editor, _) => {
                self.editor_waits(machine);
                self.injector.handle(self.editor(machine), machine);
            }
            _ => {}
        }
        self.injector.service_scan(caller, machine);
    }

    fn last_k_read(&mut self, machine: &mut dyn Machine) {
        let profile = self.rom.profile();
        let pc = machine.cpu().pc;
        if profile.key_service.contains(&pc) {
            return;
        }
        if matches!(self.activity, Activity::Input | Activity::Prompt | Activity::Stopped) {
            self.reports.note_key_taken(self.activity);
            if self.activity != Activity::Prompt {
                let board = machine.board_mut();
                board.sound.expect_key_click(board.now);
            }
            self.activity =
                if self.activity == Activity::Prompt { Activity::Running } else { Activity::Busy };
            self.arm(machine);
            self.injector.handle(KeyRequest::EditorTookKey, machine);
        } else if self.activity == Activity::Running {
            let reader = KeyReader::new(self.rom, machine, pc, 0);
            self.injector.handle(KeyRequest::ReadLastK(reader), machine);
        }
    }

    fn port_read(&mut self, port: u16, machine: &mut dyn Machine) {
        let profile = self.rom.profile();
        // Every instruction that reads a port is two bytes long.
        let address = machine.cpu().pc.wrapping_sub(2);
        // While the editor waits, a display driver or an interrupt handler must not take its key.
        let is_editing = matches!(self.activity, Activity::Input | Activity::Stopped);
        if is_editing
            || profile.scan.contains(&address)
            || machine.board().has_stop(address, StopReason::KeyReader)
        {
            return;
        }
        if is_break_test(profile, machine, address, port) {
            self.injector.handle(KeyRequest::TestedBreak, machine);
        } else {
            let reader = KeyReader::new(self.rom, machine, address, port);
            self.injector.handle(KeyRequest::ReadPort(reader), machine);
        }
    }
}

impl Probe for Monitor {
    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        let was_typing = self.injector.is_typing();
        match self.follow(event, machine) {
            Some(pause) => Flow::Pause(pause),
            None if was_typing && !self.injector.is_typing() => Flow::Pause(Pause::Typed),
            None => Flow::Pass,
        }
    }

    fn end_frame(&mut self, _status: BasicStatus, machine: &mut dyn Machine) {
        self.arm(machine);
        self.injector.end_frame(self.activity, machine.board_mut());
        let in_ram = machine.cpu().pc >= self.rom.profile().ram_start;
        if self.activity == Activity::Running && in_ram && machine.cpu().iff1 {
            self.injector.handle(KeyRequest::MayBeWaiting, machine);
        }
    }
}

/// Called at `pause_wait`: whether the `PAUSE` is a wait for a key rather than a delay.
pub fn is_long_pause(machine: &dyn Machine) -> bool {
    !(1..=250).contains(&machine.cpu().bc())
}
