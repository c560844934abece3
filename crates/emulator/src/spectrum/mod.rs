//! [`FirmwareFamily`] and the ROM profiles for Spectrum and TS2068 firmware, and inserting a program into memory.

mod interpreter;
mod keys;
pub mod screen_text;
mod snapshot_import;

use super::firmware_family::{self, EditLine, FirmwareFamily, Glyphs, ScanPurpose, SnapshotImport};
use super::paging::{BASIC_OF_128, BASIC_OF_PLUS2A, LATER_BASIC_OF_PLUS2A};
use super::rom_profile::{Punctuation, RomProfile};
use super::{system_variables, tape};
use basic::Language;
use machine::Machine;
use media::keyboard::Keys;
use snapshot_import::Entries;
use std::ops::Range;

const KSTATE: u16 = 23552;
const FLAGS: u16 = 23611;
const TV_FLAG: u16 = 23612;
const NSPPC: u16 = 23620;
const PPC: u16 = 23621;
const SUBPPC: u16 = 23623;
const VARS: u16 = 23627;
const PROG: u16 = 23635;
const E_LINE: u16 = 23641;
const K_CUR: u16 = 23643;
const WORKSP: u16 = 23649;
const STKBOT: u16 = 23651;
const FLAGX: u16 = 23665;
const STKEND: u16 = 23653;
const RAMTOP: u16 = 23730;
const LINE_TO_SHOW: u8 = 0x08;
const L_MODE: u8 = 0x08;
const IN_INPUT: u8 = 0x20;
const IN_INPUT_LINE: u8 = 0x80;
const STOP: u8 = 0xE2;
const CURSOR_DOWN: u8 = 0x0A;
const RUNNING: u8 = 0x80;

/// What BASIC keeps free above its stack of numbers, and room for the machine's stack.
const HEADROOM: usize = 180;

const SPECTRUM_PROFILE: RomProfile = RomProfile {
    language: Language::Spectrum,
    punctuation: Punctuation {
        line_end: 0x0D,
        separator: Some(b':'),
        quote: b'"',
        number_mark: 0x0E,
        print: 0xF5,
    },
    break_keys: Keys::SHIFT.with(Keys::SPACE),
    scans_to_register: 1,
    tape_routines: &tape::spectrum::SPECTRUM,
    system_variable_names: system_variables::SPECTRUM,
    ram_start: 0x4000,
    system_variables: KSTATE..23734,
    scan: 0x028E..0x02BF,
    key_service: 0x02BF..0x031E,
    key_wait: 0x15DE,
    screen_editor_waits: &[],
    paged_basic: None,
    pause_wait: Some(0x1F3D),
    report: Some(0x1303),
    letter_mode: (FLAGS, L_MODE),
    last_k: 23560,
    ppc: PPC,
    subppc: Some(SUBPPC),
    err_nr: 23610,
    err_sp: 23613,
    defadd: Some(23563),
    s_posn: 23688,
    df_sz: 23659,
    ch_add: 23645,
    flagx: FLAGX,
    vars: VARS,
    e_line: E_LINE,
    stkend: 23653,
};

const SPECTRUM_ENTRIES: Entries = Entries {
    resume: 0x1B7D,
    edit: 0x12A9,
    entered: 0x12B4,
    output: 0x09F4,
    statement_ends: &[0x1B76, BASIC_OF_128.statement_end],
};

pub struct Spectrum {
    profile: RomProfile,
    entries: Entries,
}

pub static SPECTRUM: Spectrum = Spectrum { profile: SPECTRUM_PROFILE, entries: SPECTRUM_ENTRIES };

pub static SPECTRUM128: Spectrum = Spectrum {
    profile: RomProfile {
        language: Language::Spectrum128,
        screen_editor_waits: &[0x25E3, 0x3683],
        paged_basic: Some(BASIC_OF_128),
        ..SPECTRUM_PROFILE
    },
    entries: SPECTRUM_ENTRIES,
};

const PLUS2A_PROFILE: RomProfile = RomProfile {
    language: Language::Spectrum128,
    screen_editor_waits: &[0x0693, 0x1875],
    paged_basic: Some(BASIC_OF_PLUS2A),
    ..SPECTRUM_PROFILE
};

const PLUS2A_ENTRIES: Entries = Entries {
    statement_ends: &[0x1B76, BASIC_OF_PLUS2A.statement_end, LATER_BASIC_OF_PLUS2A.statement_end],
    ..SPECTRUM_ENTRIES
};

pub static PLUS2A: Spectrum = Spectrum { profile: PLUS2A_PROFILE, entries: PLUS2A_ENTRIES };

/// Version 4.1 of the original.
pub static LATER_PLUS2A: Spectrum = Spectrum {
    profile: RomProfile {
        screen_editor_waits: &[0x0698, 0x187A],
        paged_basic: Some(LATER_BASIC_OF_PLUS2A),
        ..PLUS2A_PROFILE
    },
    entries: PLUS2A_ENTRIES,
};

pub static TS2068: Spectrum = Spectrum {
    profile: RomProfile {
        language: Language::Ts2068,
        tape_routines: &tape::spectrum::TS2068,
        scan: 0x02B0..0x02E1,
        key_service: 0x02E1..0x035C,
        key_wait: 0x11D9,
        pause_wait: Some(0x1FF2),
        report: Some(0x0E8D),
        ..SPECTRUM_PROFILE
    },
    entries: Entries {
        resume: 0x1AC0,
        edit: 0x0E2F,
        entered: 0x0E3A,
        output: 0x0500,
        statement_ends: &[0x1AB9],
    },
};

impl FirmwareFamily for Spectrum {
    fn profile(&self) -> &RomProfile {
        &self.profile
    }

    fn scan_purpose(&self, machine: &dyn Machine) -> ScanPurpose {
        let from_service = self.profile.key_service.contains(&machine.peek_word(machine.cpu().sp));
        if from_service { ScanPurpose::Service } else { ScanPurpose::Program }
    }

    /// The firmware remembers two keys, and takes either for a repeat until it has forgotten it.
    fn takes_new_key(&self, machine: &dyn Machine, keys: Keys) -> bool {
        let remembered = [KSTATE, KSTATE + 4].map(|address| machine.peek(address));
        remembered.iter().any(|code| code & 0x80 != 0) && !remembered.contains(&keys::main_code(keys))
    }

    fn has_shown_edit_line(&self, machine: &dyn Machine) -> bool {
        machine.peek(TV_FLAG) & LINE_TO_SHOW == 0
    }

    fn presses(&self, code: u8) -> Vec<Keys> {
        keys::presses(code)
    }

    fn stop_input(&self, machine: &dyn Machine) -> Vec<Keys> {
        match machine.peek(FLAGX) & IN_INPUT_LINE {
            0 => [keys::presses(STOP), vec![Keys::ENTER]].concat(),
            _ => keys::presses(CURSOR_DOWN),
        }
    }

    fn edit_line(&self, machine: &dyn Machine) -> EditLine {
        let area = edit_area(machine);
        let cursor = usize::from(machine.peek_word(K_CUR).saturating_sub(area.start)).min(area.len());
        EditLine { codes: machine.peek_range(area.start, area.end), cursor }
    }

    fn shorten_edit_line(&self, machine: &mut dyn Machine, codes: &[u8]) {
        let area = edit_area(machine);
        machine.poke_word(K_CUR, area.end);
        splice(machine, area, codes);
    }

    fn is_running(&self, machine: &dyn Machine) -> bool {
        machine.peek(FLAGS) & RUNNING != 0
    }

    /// NSPPC is the statement that a jump is to, or FF if there is none.
    fn is_at_first_statement(&self, machine: &dyn Machine) -> bool {
        !(2..0x80).contains(&machine.peek(NSPPC))
    }

    fn gosub_at(&self, machine: &dyn Machine, address: u16) -> (u16, u8, u16) {
        (machine.peek_word(address), machine.peek(address.wrapping_add(2)).wrapping_sub(1), 3)
    }

    fn program_area(&self, machine: &dyn Machine) -> Range<u16> {
        machine.peek_word(PROG)..machine.peek_word(VARS)
    }

    fn import_snapshot(&self, machine: &mut Box<dyn Machine>) -> SnapshotImport {
        self.import_from_original(machine)
    }

    fn glyphs(&self, machine: &dyn Machine) -> Glyphs {
        screen_text::font(machine)
            .into_iter()
            .map(|(pixels, code)| (pixels, basic::screen_char(code, self.profile.language)))
            .collect()
    }

    fn screen_rows(&self, machine: &dyn Machine) -> Vec<String> {
        screen_text::rows(machine, self.profile.language)
    }

    fn shown_report(&self, machine: &dyn Machine) -> Option<String> {
        let shown = self.screen_rows(machine).pop()?.trim_end().to_string();
        shown.split_once(' ')?.0.parse().ok().filter(char::is_ascii_alphanumeric)?;
        let (line, statement) = shown.rsplit_once(", ")?.1.split_once(':')?;
        (line.parse::<u16>().is_ok() && statement.parse::<u8>().is_ok()).then_some(shown)
    }
}

/// How many bytes a program of this size has over what the machine can take.
pub fn excess(machine: &dyn Machine, size: usize) -> usize {
    (usize::from(machine.peek_word(STKEND)) + size + HEADROOM)
        .saturating_sub(machine.peek_word(RAMTOP).into())
}

/// Puts a program and its variables into a machine that has neither.
pub fn insert_program(machine: &mut dyn Machine, program: &[u8], variables: &[u8]) {
    let start = machine.peek_word(PROG);
    splice(machine, start..start, &[program, variables].concat());
    machine.poke_word(VARS, start.wrapping_add(program.len() as u16));
}

fn splice(machine: &mut dyn Machine, old: Range<u16>, bytes: &[u8]) {
    let pointers: Vec<u16> = (VARS..=STKEND).step_by(2).filter(|&pointer| pointer != PROG).collect();
    firmware_family::splice(machine, old, bytes, &pointers);
}

/// The text being edited, less the ENTER after it. A command also has an end mark.
fn edit_area(machine: &dyn Machine) -> Range<u16> {
    let (start, next, closing) =
        if machine.peek(FLAGX) & IN_INPUT == 0 { (E_LINE, WORKSP, 2) } else { (WORKSP, STKBOT, 1) };
    machine.peek_word(start)..machine.peek_word(next).saturating_sub(closing)
}
