//! What is on the matrix, and what the firmware's own scan is allowed to see of it.

use super::Typist;
use super::stroke::Stroke;
use crate::keyboard::Keys;
use crate::machine::{Board, Machine, Reason};

impl Typist {
    /// The firmware's own scan is starting, and will return to `caller`.
    pub fn service_scan(&mut self, caller: u16, machine: &mut dyn Machine) {
        self.note_held_key_is_scanned(machine);
        let board = machine.board_mut();
        let shown = self.stroke.as_mut().is_some_and(Stroke::show_to_service);
        self.conceal((!shown && self.stroke.is_some()).then_some(caller), board);
    }

    pub fn reveal(&mut self, board: &mut Board) {
        self.conceal(None, board);
    }

    pub(super) fn conceal(&mut self, until: Option<u16>, board: &mut Board) {
        if let Some(address) = std::mem::replace(&mut self.concealed_until, until) {
            board.set_stop(address, Reason::ScanEnd, false);
        }
        if let Some(address) = until {
            board.set_stop(address, Reason::ScanEnd, true);
        }
        self.update_matrix(board);
    }

    pub(super) fn update_matrix(&mut self, board: &mut Board) {
        let stroke = self.stroke.as_ref().filter(|_| self.concealed_until.is_none() && !self.is_veiled);
        board.keys =
            self.held.iter().fold(stroke.map_or(Keys::NONE, |stroke| stroke.keys), |all, &keys| all | keys);
        board.watch_keys = self.stroke.is_some() || self.asked == Some(false);
        if !board.watch_keys {
            for address in self.stopped_readers.drain(..) {
                board.set_stop(address, Reason::KeyReader, false);
            }
        }
    }
}
