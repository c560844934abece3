//! Keys that the user holds. They stay down for as long as they are held, and are read at least once.

use super::KeyInjector;
use super::keystroke::{Keystroke, Origin};
use crate::Activity;
use basic::Language;
use machine::{Board, Machine};
use media::keyboard::{KeyboardMode, Keys};

impl KeyInjector {
    pub fn hold(&mut self, keys: Keys, board: &mut Board) {
        if self.stroke.as_ref().is_some_and(Keystroke::is_read) {
            self.release();
        }
        self.held = if keys.is_empty() { Vec::new() } else { vec![keys] };
        self.last_keys = self.held.first().copied().unwrap_or(self.last_keys);
        self.update_matrix(board);
    }

    pub fn key_down(&mut self, keys: Keys, activity: Activity, board: &mut Board) {
        // The ZX81's BREAK is its space bar, which may be part of a text that is typed ahead.
        let is_text = keys == Keys::SPACE && self.keyboard_mode == KeyboardMode::Natural;
        if activity == Activity::Running && keys == self.rom.profile().break_keys && !is_text {
            // BREAK must not wait behind a paste that the program will never read.
            self.queue.clear();
            self.stroke = None;
        }
        self.user_keys.push(keys);
        let origin = Origin::User { frame: self.frame, keyboard_mode: self.keyboard_mode };
        let is_behind_tap = !self.queue.is_empty()
            || self
                .stroke
                .as_ref()
                .is_some_and(|stroke| stroke.is_pending() && !self.held.contains(&stroke.keys));
        if keys == Keys::SHIFT || keys == Keys::SYMBOL && self.rom.profile().language != Language::Zx81 {
            self.held.push(keys);
        } else if activity == Activity::Running && !is_behind_tap {
            // A game gets the key at once, beside any others that are down.
            if self.stroke.is_some() {
                self.release();
            }
            self.is_deferred = self.frame < self.scanning_until;
            self.held.push(keys);
            self.last_keys = keys;
            self.stroke = Some(Keystroke::new(keys, origin, self.frame));
        } else {
            self.queue.push_keys(keys, origin);
        }
        self.update_matrix(board);
    }

    pub fn key_up(&mut self, keys: Keys, board: &mut Board) {
        self.user_keys.retain(|&down| down != keys);
        self.held.retain(|&down| down != keys);
        self.update_matrix(board);
    }

    pub fn release_all(&mut self, board: &mut Board) {
        self.user_keys.clear();
        self.hold(Keys::NONE, board);
    }

    /// The firmware's scan sees a held key, and one scan may be all that it takes.
    pub(super) fn note_held_key_is_scanned(&mut self, machine: &dyn Machine) {
        if let Some(stroke) = self.stroke.as_mut().filter(|stroke| self.held.contains(&stroke.keys)) {
            stroke.was_noticed |=
                self.rom.profile().scans_to_register == 1 && self.rom.takes_new_key(machine, stroke.keys);
            // It ends a PAUSE, which then does not ask again.
            if stroke.was_noticed && self.frame < self.pausing_until {
                self.mark_read();
            }
        }
    }

    pub(super) fn keep_down_if_user_holds(&mut self, keys: Keys) {
        if self.user_keys.contains(&keys) && self.queue.is_empty() && !self.held.contains(&keys) {
            self.held.push(keys);
        }
    }
}
