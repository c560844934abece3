//! The accessors of an [`Emulator`]: short-lived views of its BASIC, screen, keyboard, tape, printer and
//! debugger.

mod basic;
mod debugger;
mod keyboard;
mod legends;
mod printer;
mod screen;
mod tape;

pub use self::basic::BasicView;
pub use debugger::{Debugger, Fingerprint};
pub use keyboard::{KeyboardMut, KeyboardView};
pub use legends::{Legend, Position};
pub(crate) use printer::PrintedEarly;
pub use printer::{Printed, PrinterMut};
pub use screen::ScreenView;
pub use tape::{TapeMut, TapeView};

use crate::Emulator;
use media::keyboard::Keys;

impl Emulator {
    pub fn basic(&self) -> BasicView<'_> {
        BasicView {
            rom: self.rom,
            machine: self.machine.as_ref(),
            monitor: &self.probes.monitor,
            ram_kib: self.ram_kib,
        }
    }

    pub fn screen(&self) -> ScreenView<'_> {
        ScreenView {
            rom: self.rom,
            machine: self.machine.as_ref(),
            reports: &self.probes.monitor.reports,
            timing: self.model.timing(),
        }
    }

    pub fn keyboard(&self) -> KeyboardView<'_> {
        KeyboardView {
            rom: self.rom,
            spec: self.model.spec(),
            injector: &self.probes.monitor.injector,
            board: self.machine.board(),
            activity: self.activity(),
        }
    }

    pub fn keyboard_mut(&mut self) -> KeyboardMut<'_> {
        KeyboardMut {
            activity: self.activity(),
            injector: &mut self.probes.monitor.injector,
            board: self.machine.board_mut(),
        }
    }

    pub fn tape(&self) -> TapeView<'_> {
        TapeView { emulator: self }
    }

    pub fn tape_mut(&mut self) -> TapeMut<'_> {
        TapeMut { emulator: self }
    }

    pub fn printer_mut(&mut self) -> PrinterMut<'_> {
        PrinterMut { emulator: self }
    }

    pub fn debugger(&mut self) -> Debugger<'_> {
        Debugger { emulator: self }
    }

    /// A copy with no keys, picture or sound, to finish a save or a printout on.
    fn silent_copy(&self) -> Self {
        let mut copy = self.clone();
        copy.set_drawing(false);
        copy.keyboard_mut().cancel_typing();
        copy.keyboard_mut().hold(Keys::NONE);
        let board = copy.machine.board_mut();
        board.sound.set_enabled(board.now, false);
        copy
    }
}
