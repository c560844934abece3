//! [`FirmwareFamily`]: the trait for operations that differ between ZX81 and Spectrum firmware, such as reading the
//! edit line or the screen. Differences that are plain data are in [`RomProfile`].

use super::basic_memory;
use super::injection::Interpreter;
use super::rom_profile::RomProfile;
use super::spectrum::{LATER_PLUS2A, PLUS2A, SPECTRUM, SPECTRUM128, TS2068};
use super::zx81::Zx81;
use machine::Machine;
use media::firmware::{self, Firmware};
use media::keyboard::Keys;
use media::model::Model;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// What PPC holds in the place of a line number while a direct command runs.
pub const DIRECT_COMMAND: u16 = 0xFFFE;

/// The characters of a font by their pixels, which have the top line in the low byte.
pub type Glyphs = FxHashMap<u64, char>;

/// What has been typed into the editor.
#[derive(Default)]
pub struct EditLine {
    pub codes: Vec<u8>,
    /// How many of them lie before the cursor.
    pub cursor: usize,
}

/// What a call of the keyboard scan is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScanPurpose {
    /// The program wants the keys now: `INKEY$`, or machine code.
    Program,
    /// The firmware keeps LAST_K up to date.
    Service,
    /// As `Service`, but the firmware is doing nothing else until a key comes or time runs out.
    Waiting { for_long: bool },
    /// As `Waiting`, and the editor is known to be the caller.
    Editor,
}

/// How our firmware can go on from a state that an original left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SnapshotImport {
    Exact,
    /// Machine code is running. If it returns, part of its BASIC statement would be done twice.
    UntilBasic,
    /// Not with the same result, for this reason.
    Impossible(&'static str),
}

pub trait FirmwareFamily: Interpreter + Sync {
    fn profile(&self) -> &RomProfile;

    /// Called at the scan's entry point.
    fn scan_purpose(&self, machine: &dyn Machine) -> ScanPurpose;
    /// Whether the last key has been up for long enough that the firmware would notice `keys`.
    fn takes_new_key(&self, machine: &dyn Machine, keys: Keys) -> bool;
    /// Called at `key_wait`, where the editor may first have to show its line and choose its mode.
    fn has_shown_edit_line(&self, _machine: &dyn Machine) -> bool {
        true
    }

    /// The presses that make the editor take a character or keyword. None for a code with no key.
    fn presses(&self, code: u8) -> Vec<Keys>;
    /// The presses that stop a program from an empty reply to `INPUT`.
    fn stop_input(&self, machine: &dyn Machine) -> Vec<Keys>;

    /// Called while the editor waits for a key.
    fn edit_line(&self, machine: &dyn Machine) -> EditLine;
    /// Puts fewer codes in the place of the line's, with the cursor after them.
    fn shorten_edit_line(&self, machine: &mut dyn Machine, codes: &[u8]);

    /// Adapts a machine that has the built-in firmware and an original's state.
    fn import_snapshot(&self, _machine: &mut Box<dyn Machine>) -> SnapshotImport {
        SnapshotImport::Impossible("the snapshot was taken on an original ROM")
    }

    fn glyphs(&self, machine: &dyn Machine) -> Glyphs;
    /// The 24 rows of the screen.
    fn screen_rows(&self, machine: &dyn Machine) -> Vec<String>;
    /// Whether a statement that is starting is being run, and not only checked.
    fn is_running(&self, machine: &dyn Machine) -> bool;
    /// Called as PPC is written: NEXT and RETURN may come back into the middle of a line.
    fn is_at_first_statement(&self, _machine: &dyn Machine) -> bool {
        true
    }
    /// The line and statement of the GO SUB that the stack entry at `address` stands for, and the
    /// size of the entry.
    fn gosub_at(&self, machine: &dyn Machine, address: u16) -> (u16, u8, u16);
    fn program_area(&self, machine: &dyn Machine) -> Range<u16>;
    /// The bottom row, if it reads as a report.
    fn shown_report(&self, machine: &dyn Machine) -> Option<String>;

    /// The variables as they are stored, with their end mark.
    fn variables_area(&self, machine: &dyn Machine) -> Vec<u8> {
        let profile = self.profile();
        basic_memory::read(machine, machine.peek_word(profile.vars)..machine.peek_word(profile.e_line))
    }
}

pub fn of(model: Model) -> &'static dyn FirmwareFamily {
    match model {
        Model::Zx81 | Model::Ts1000 | Model::Ts1500 => &Zx81,
        Model::Spectrum16 | Model::Spectrum48 | Model::Tc2048 => &SPECTRUM,
        Model::Spectrum128 | Model::Pentagon => &SPECTRUM128,
        Model::Plus2a => &PLUS2A,
        Model::Ts2068 | Model::Tc2068 => &TS2068,
    }
}

/// As [`of`], where versions of a model's original differ in their addresses.
pub fn of_firmware(model: Model, firmware: &Firmware) -> &'static dyn FirmwareFamily {
    let is_later = || firmware::known_chips(firmware.bytes()).any(|(chip, _)| chip == firmware::LATER_PLUS2A);
    if model.spec().has_gate_array && is_later() { &LATER_PLUS2A } else { of(model) }
}

/// Puts `bytes` in the place of `old`, as the firmware would: what follows moves, and so do those of
/// the `pointers` that point into it. The last of them is STKEND, where it ends.
pub fn splice(machine: &mut dyn Machine, old: Range<u16>, bytes: &[u8], pointers: &[u16]) {
    let Some(&stkend) = pointers.last() else { return };
    let rest = machine.peek_range(old.end, machine.peek_word(stkend));
    machine.poke_all(old.start, &[bytes, &rest].concat());
    let growth = (bytes.len() as u16).wrapping_sub(old.len() as u16);
    for &pointer in pointers {
        let address = machine.peek_word(pointer);
        if address >= old.end {
            machine.poke_word(pointer, address.wrapping_add(growth));
        }
    }
}
