//! Detects that BASIC has stopped, and reads its [`Report`]. There is none after a reset or `NEW`.
//!
//! The code comes from ERR_NR at the moment of the stop, and not from the screen, where a program can imitate
//! a report or make one unreadable. Our Spectrum and Timex firmware clears ERR_NR once the report is printed,
//! so there it is read at the report routine's entry point.

use super::Activity;
use super::firmware_family::{DIRECT_COMMAND, FirmwareFamily};
use basic::Language;
use machine::{Machine, RomPage};
use media::keyboard::Keys;
use std::sync::Arc;

/// ERR_NR holds the report's number less one.
pub const NO_ERROR: u8 = 0xFF;
/// From this number on, 128 BASIC has reports of its own, with small letters.
const FIRST_128_REPORT: u8 = 29;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub code: char,
    /// None for a direct command.
    pub line: Option<u16>,
    /// As it reads on the screen.
    pub shown: String,
    /// Anything but OK, STOP, and a break that a key asked for.
    pub is_error: bool,
    /// It was already on the screen of the snapshot that the machine started from.
    pub is_inherited: bool,
}

#[derive(Clone, Default)]
pub struct ReportWatch {
    /// A statement has started since the editor last waited.
    pub has_run: bool,
    /// ERR_NR as the report routine found it.
    raised: Option<u8>,
    /// The statement under way has taken a key at `INPUT` or `scroll?`.
    was_answered: bool,
    /// For a resumed machine that has started no statement yet: whether its screen had a report.
    resumed_at_report: Option<bool>,
    latest: Option<Report>,
    pub editor_took_key: bool,
    /// The rows of the screen when BASIC stopped.
    pub output: Option<Arc<[String]>>,
    /// The editor is the original 128K's, which has the whole screen.
    pub is_screen_editor: bool,
    /// The rows that it left there when the last command started. It does not clear them.
    pub left_by_editor: Option<Arc<[String]>>,
}

impl ReportWatch {
    /// BASIC has stopped with this report, and the editor has taken no key since.
    pub fn on_show(&self) -> Option<&Report> {
        self.latest.as_ref().filter(|_| !self.editor_took_key)
    }

    pub fn note_resumed(&mut self, rom: &dyn FirmwareFamily, machine: &dyn Machine) {
        self.resumed_at_report = Some(rom.shown_report(machine).is_some());
    }

    /// After the report routine's entry point, this means that `ON ERR` has trapped the error.
    pub fn note_statement(&mut self, rom: &dyn FirmwareFamily, machine: &dyn Machine) {
        let left = self.is_screen_editor.then(|| rom.screen_rows(machine).into());
        *self =
            Self { has_run: true, left_by_editor: left.or(self.left_by_editor.take()), ..Self::default() };
    }

    pub fn note_report_routine(&mut self, rom: &dyn FirmwareFamily, machine: &dyn Machine) {
        self.raised = Some(machine.peek(rom.profile().err_nr));
    }

    /// `waiting` is what the firmware was doing when it took the key.
    pub fn note_key_taken(&mut self, waiting: Activity) {
        self.editor_took_key |= waiting == Activity::Stopped;
        self.was_answered |= waiting != Activity::Stopped;
    }

    /// The editor is waiting for a key. Returns whether that ends a run.
    pub fn note_editor(&mut self, rom: &dyn FirmwareFamily, machine: &dyn Machine, last_keys: Keys) -> bool {
        let ends_run = self.has_run || self.raised.is_some() || self.resumed_at_report.is_some();
        if ends_run || self.output.is_none() {
            let latest = ends_run.then(|| self.read_report(rom, machine, last_keys)).flatten();
            let (output, left_by_editor) =
                (Some(rom.screen_rows(machine).into()), self.left_by_editor.take());
            *self = Self { latest, output, left_by_editor, ..Self::default() };
        }
        self.is_screen_editor = machine.rom_page() == RomPage::Editor;
        ends_run
    }

    fn read_report(
        &self,
        rom: &dyn FirmwareFamily,
        machine: &dyn Machine,
        last_keys: Keys,
    ) -> Option<Report> {
        let (profile, language) = (rom.profile(), rom.profile().language);
        let on_screen = rom.shown_report(machine);
        let code = match (self.raised, &on_screen) {
            (Some(err_nr), _) => code_of(err_nr, language),
            (None, Some(shown)) if !self.has_run => shown.chars().next()?,
            // A reset or NEW leaves no program.
            (None, None) if !self.has_run || rom.program_area(machine).is_empty() => return None,
            (None, _) => code_of(machine.peek(profile.err_nr), language),
        };
        let line = Some(machine.peek_word(profile.ppc)).filter(|&line| line != DIRECT_COMMAND);
        let shown = on_screen.filter(|shown| shown.starts_with(code));
        let is_break = code == 'D' || language != Language::Zx81 && matches!(code, 'H' | 'L');
        let was_asked_for = is_break && (self.was_answered || last_keys.contains(Keys::SPACE));
        Some(Report {
            code,
            line,
            shown: shown.unwrap_or_else(|| spell(code, line.unwrap_or(0), language)),
            is_error: !matches!(code, '0' | '9') && !was_asked_for,
            is_inherited: self.raised.is_none() && self.resumed_at_report == Some(true),
        })
    }
}

pub fn code_of(err_nr: u8, language: Language) -> char {
    char::from(match err_nr.wrapping_add(1) {
        number @ ..10 => b'0' + number,
        number @ FIRST_128_REPORT..55 if language == Language::Spectrum128 => {
            b'a' + number - FIRST_128_REPORT
        }
        number @ ..36 => b'A' + number - 10,
        _ => b'?',
    })
}

/// For a report that cannot be read from the screen.
fn spell(code: char, line: u16, language: Language) -> String {
    match (language, basic::report_text(code, language).filter(|_| !code.is_ascii_lowercase())) {
        (Language::Zx81, _) => format!("{code}/{line}"),
        (_, Some(words)) => format!("{code} {words}, {line}"),
        (_, None) => format!("{code}, {line}"),
    }
}
