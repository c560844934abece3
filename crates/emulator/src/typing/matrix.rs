//! Sets the keyboard matrix from the typed and held keys, and hides a key from scans that must not see it.

use super::KeyInjector;
use super::keystroke::Keystroke;
use machine::{Board, Machine, StopReason};
use media::keyboard::Keys;

/// A machine that was resumed counts as running a program until it is seen to wait. If the firmware noticed a key
/// before that, the editor or a `PAUSE` would take it unobserved, and it would be typed again. A snapshot's first
/// frame may be nearly over.
const RESUMING_FRAMES: u64 = 2;

/// A scan under way, whose end must be noticed.
#[derive(Clone, Copy)]
pub struct Scan {
    returns_to: u16,
    sees_stroke: bool,
    sees_held: bool,
}

impl KeyInjector {
    /// The firmware's own scan is starting, and will return to `caller`.
    pub fn service_scan(&mut self, caller: u16, machine: &mut dyn Machine) {
        let sees_held = self.frame >= RESUMING_FRAMES || self.user_keys.is_empty();
        if sees_held {
            self.note_held_key_is_scanned(machine);
        }
        let sees_stroke = self.stroke.as_mut().is_some_and(Keystroke::show_to_service);
        let matters = !sees_held || self.stroke.is_some() && (!sees_stroke || self.program_scan.is_some());
        let scan = matters.then_some(Scan { returns_to: caller, sees_stroke, sees_held });
        self.set_scans(self.program_scan, scan, machine.board_mut());
    }

    /// The program's scan is starting, and must not see the stroke if it is to return to `until`.
    pub(super) fn hide_until(&mut self, until: Option<u16>, board: &mut Board) {
        let scan = until.map(|returns_to| Scan { returns_to, sees_stroke: false, sees_held: true });
        self.set_scans(scan, None, board);
    }

    pub fn scan_ends(&mut self, pc: u16, board: &mut Board) {
        let going_on = |scan: Option<Scan>| scan.filter(|scan| scan.returns_to != pc);
        self.set_scans(going_on(self.program_scan), going_on(self.firmware_scan), board);
    }

    fn set_scans(&mut self, program: Option<Scan>, firmware: Option<Scan>, board: &mut Board) {
        for (scans, on) in [([self.program_scan, self.firmware_scan], false), ([program, firmware], true)] {
            scans
                .into_iter()
                .flatten()
                .for_each(|scan| board.set_stop(scan.returns_to, StopReason::ScanEnd, on));
        }
        (self.program_scan, self.firmware_scan) = (program, firmware);
        self.update_matrix(board);
    }

    pub(super) fn update_matrix(&mut self, board: &mut Board) {
        let scan = self.firmware_scan.or(self.program_scan);
        let is_shown = scan.is_none_or(|scan| scan.sees_stroke);
        let stroke = self.stroke.as_ref().filter(|_| is_shown && !self.is_deferred);
        let held = self.held.iter().filter(|_| scan.is_none_or(|scan| scan.sees_held));
        board.keys = held.fold(stroke.map_or(Keys::NONE, |stroke| stroke.keys), |all, &keys| all | keys);
        board.watch_keys = self.stroke.is_some() || self.input_wanted == Some(false);
        if !board.watch_keys {
            for address in self.stopped_readers.drain(..) {
                board.set_stop(address, StopReason::KeyReader, false);
            }
        }
    }
}
