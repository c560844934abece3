//! Follows what the firmware is doing, and tells the typist whenever someone asks for a key.

use super::family::{Family, ScanPurpose};
use super::reader::Reader;
use super::typing::{Ask, Typist};
use crate::machine::{Event, Machine, Reason};

const IN_A_N: u8 = 0xDB;
const EXTENDED_PREFIX: u8 = 0xED;
const FLAGX_INPUT: u8 = 0x20;
const FLAGX_NUMERIC: u8 = 0x40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// The firmware is starting, or is acting on a key.
    Busy,
    /// A program or a direct command is under way.
    Running,
    /// `INPUT` is waiting for a key.
    Input,
    /// The editor is waiting for a key.
    Stopped,
}

/// The probes that would fire all the time are lifted once they have, until the next frame.
#[derive(Clone)]
pub struct Monitor {
    pub activity: Activity,
    family: &'static dyn Family,
    reports_lines: bool,
}

impl Monitor {
    pub fn attach(family: &'static dyn Family, machine: &mut dyn Machine) -> Self {
        let board = machine.board_mut();
        board.set_stop(family.landmarks().scan.start, Reason::Landmark, true);
        board.watched_read = Some(family.landmarks().last_k);
        let monitor = Self { activity: Activity::Busy, family, reports_lines: false };
        monitor.arm(machine);
        monitor
    }

    fn arm(&self, machine: &mut dyn Machine) {
        let landmarks = self.family.landmarks();
        let board = machine.board_mut();
        board.set_stop(landmarks.key_wait, Reason::Landmark, true);
        // The high byte is written last.
        board.watched_write = Some(landmarks.ppc + 1);
    }

    pub fn report_lines(&mut self, on: bool, machine: &mut dyn Machine) {
        self.reports_lines = on;
        self.arm(machine);
    }

    pub fn end_frame(&mut self, machine: &mut dyn Machine, typist: &mut Typist) {
        self.arm(machine);
        typist.end_frame(self.activity, machine.board_mut());
    }

    /// Returns the number of a line that is starting, if lines are to be reported.
    pub fn observe(&mut self, event: Event, machine: &mut dyn Machine, typist: &mut Typist) -> Option<u16> {
        match event {
            Event::Wrote => return self.line_starts(machine),
            Event::Reached => self.reached(machine, typist),
            Event::Read => self.last_k_read(machine, typist),
            Event::KeysRead(port) => self.port_read(port, machine, typist),
        }
        None
    }

    fn line_starts(&mut self, machine: &mut dyn Machine) -> Option<u16> {
        self.activity = Activity::Running;
        self.arm(machine);
        if !self.reports_lines {
            machine.board_mut().watched_write = None;
        }
        self.reports_lines.then(|| machine.peek_word(self.family.landmarks().ppc))
    }

    fn reached(&mut self, machine: &mut dyn Machine, typist: &mut Typist) {
        let landmarks = self.family.landmarks();
        let pc = machine.cpu().pc;
        if machine.board().has_stop(pc, Reason::ScanEnd) {
            typist.reveal(machine.board_mut());
        }
        if pc == landmarks.key_wait {
            self.editor_waits(machine, typist);
            machine.board_mut().set_stop(pc, Reason::Landmark, false);
        } else if pc == landmarks.scan.start {
            self.scan_starts(machine, typist);
        } else if machine.board().has_stop(pc, Reason::KeyReader)
            && let Some(port) = port_read_at(pc, machine)
        {
            let reader = Reader::new(self.family, machine, pc, port);
            typist.answer(Ask::WillReadPort(reader), machine);
        }
    }

    fn editor_waits(&mut self, machine: &mut dyn Machine, typist: &mut Typist) {
        self.arm(machine);
        let flagx = machine.peek(self.family.landmarks().flagx);
        self.activity = if flagx & FLAGX_INPUT != 0 { Activity::Input } else { Activity::Stopped };
        let takes_keywords = flagx & (FLAGX_INPUT | FLAGX_NUMERIC) != FLAGX_INPUT;
        typist.answer(Ask::Editor { takes_keywords }, machine);
    }

    fn scan_starts(&mut self, machine: &mut dyn Machine, typist: &mut Typist) {
        let caller = machine.peek_word(machine.cpu().sp);
        match (self.family.scan_purpose(machine), self.activity) {
            (ScanPurpose::Program, _) => {
                let reader = Reader::new(self.family, machine, caller, 0);
                return typist.answer(Ask::WillScan(reader), machine);
            }
            (ScanPurpose::Waiting { for_long }, Activity::Running) => {
                typist.answer(Ask::Pause { for_long }, machine)
            }
            (ScanPurpose::Waiting { .. }, Activity::Input | Activity::Stopped) | (ScanPurpose::Editor, _) => {
                self.editor_waits(machine, typist);
            }
            _ => {}
        }
        typist.service_scan(caller, machine.board_mut());
    }

    fn last_k_read(&mut self, machine: &mut dyn Machine, typist: &mut Typist) {
        let landmarks = self.family.landmarks();
        let pc = machine.cpu().pc;
        if landmarks.key_service.contains(&pc) {
            return;
        }
        if matches!(self.activity, Activity::Input | Activity::Stopped) {
            self.activity = Activity::Busy;
            self.arm(machine);
            typist.answer(Ask::EditorTook, machine);
        } else if self.activity == Activity::Running {
            let reader = Reader::new(self.family, machine, pc, 0);
            typist.answer(Ask::ReadLastK(reader), machine);
        }
    }

    fn port_read(&mut self, port: u16, machine: &mut dyn Machine, typist: &mut Typist) {
        let landmarks = self.family.landmarks();
        // Every instruction that reads a port is two bytes long.
        let address = machine.cpu().pc.wrapping_sub(2);
        if landmarks.scan.contains(&address) || machine.board().has_stop(address, Reason::KeyReader) {
            return;
        }
        // The firmware tests BREAK with a fixed port; BASIC's IN function needs the other form.
        if address < landmarks.ram_start && machine.peek(address) == IN_A_N {
            typist.answer(Ask::TestedBreak, machine);
        } else {
            let reader = Reader::new(self.family, machine, address, port);
            typist.answer(Ask::ReadPort(reader), machine);
        }
    }
}

/// The port that the instruction at `pc` is about to read, if it is an IN.
fn port_read_at(pc: u16, machine: &dyn Machine) -> Option<u16> {
    let cpu = machine.cpu();
    match [machine.peek(pc), machine.peek(pc.wrapping_add(1))] {
        [IN_A_N, low] => Some(u16::from_be_bytes([cpu.a, low])),
        [EXTENDED_PREFIX, _] => Some(cpu.bc()),
        _ => None,
    }
    .filter(|port| port & 1 == 0)
}
