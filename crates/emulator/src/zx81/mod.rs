//! [`FirmwareFamily`] and the ROM profile for ZX81 firmware, and loading and saving a program directly in memory.

mod interpreter;
mod keys;

use super::firmware_family::{self, DIRECT_COMMAND, EditLine, FirmwareFamily, Glyphs, ScanPurpose};
use super::rom_profile::{Punctuation, RomProfile};
use super::{system_variables, tape};
use basic::Language;
use machine::Machine;
use media::formats::p::{PFile, PFileError};
use media::keyboard::Keys;
use std::ops::Range;
use z80::State;

const ERR_NR: u16 = 0x4000;
const FLAGS: u16 = 0x4001;
const ERR_SP: u16 = 0x4002;
const RAMTOP: u16 = 0x4004;
const MODE: u16 = 0x4006;
const PPC: u16 = 0x4007;
pub const VERSN: u16 = 0x4009;
const D_FILE: u16 = 0x400C;
pub const E_LINE: u16 = 0x4014;
const STKBOT: u16 = 0x401A;
const STKEND: u16 = 0x401C;
const DEBOUNCE: u16 = 0x4027;
/// Our firmware counts here the codes before the cursor. The originals have a mark in the line.
const EDIT_CURSOR: u16 = 0x4030;
const FRAMES: u16 = 0x4034;
pub const CDFLAG: u16 = 0x403B;
const PROGRAM: u16 = 0x407D;

/// Where the firmware goes on once a program has come off tape, and where that returns to.
pub const AFTER_LOAD: u16 = 0x0207;
const NEXT_LINE: u16 = 0x0676;
const GOSUB_END_MARK: u16 = 0x3E00;

pub const FONT: usize = 0x1E00;
/// The codes of the font that are not graphics.
const TEXT_CODES: Range<u8> = 0x0B..0x40;
const NEWLINE: u8 = 0x76;
const CURSOR: u8 = 0x7F;
const STOP: u8 = 0xE3;
const L_MODE: u8 = 0x04;

static PROFILE: RomProfile = RomProfile {
    language: Language::Zx81,
    punctuation: Punctuation {
        line_end: NEWLINE,
        separator: None,
        quote: 0x0B,
        number_mark: 0x7E,
        print: 0xF5,
    },
    break_keys: Keys::SPACE,
    scans_to_register: 2,
    tape_routines: &tape::zx81::Zx81,
    system_variable_names: system_variables::ZX81,
    ram_start: 0x4000,
    system_variables: ERR_NR..PROGRAM,
    scan: 0x02BB..0x02E7,
    key_service: 0x0229..0x0281,
    key_wait: 0x04CF,
    screen_editor_waits: &[],
    paged_basic: None,
    pause_wait: None,
    report: None,
    letter_mode: (FLAGS, L_MODE),
    last_k: 0x4025,
    ppc: PPC,
    subppc: None,
    err_nr: ERR_NR,
    err_sp: ERR_SP,
    defadd: None,
    s_posn: 0x4039,
    df_sz: 0x4022,
    ch_add: 0x4016,
    flagx: 0x402D,
    vars: 0x4010,
    e_line: E_LINE,
    stkend: STKEND,
};

pub struct Zx81;

impl FirmwareFamily for Zx81 {
    fn profile(&self) -> &RomProfile {
        &PROFILE
    }

    fn scan_purpose(&self, machine: &dyn Machine) -> ScanPurpose {
        if !self.profile().key_service.contains(&machine.peek_word(machine.cpu().sp)) {
            ScanPurpose::Program
        } else if machine.peek(CDFLAG) & 0x80 != 0 {
            ScanPurpose::Service
        } else if machine.peek_word(machine.cpu().sp.wrapping_add(2)) == self.profile().key_wait {
            ScanPurpose::Editor
        } else {
            // Outside SLOW there are frames only while the firmware waits. FRAMES times a PAUSE.
            ScanPurpose::Waiting { for_long: machine.peek_word(FRAMES) > 250 }
        }
    }

    fn takes_new_key(&self, machine: &dyn Machine, _keys: Keys) -> bool {
        machine.peek(DEBOUNCE) == 0
    }

    fn presses(&self, code: u8) -> Vec<Keys> {
        keys::presses(code)
    }

    fn stop_input(&self, _machine: &dyn Machine) -> Vec<Keys> {
        [keys::presses(STOP), vec![Keys::ENTER]].concat()
    }

    fn edit_line(&self, machine: &dyn Machine) -> EditLine {
        let area = edit_area(machine);
        let mut codes = machine.peek_range(area.start, area.end);
        let marked = codes.iter().position(|&code| code == CURSOR);
        codes.retain(|&code| code != CURSOR);
        EditLine { cursor: marked.unwrap_or(machine.peek_word(EDIT_CURSOR).into()).min(codes.len()), codes }
    }

    fn shorten_edit_line(&self, machine: &mut dyn Machine, codes: &[u8]) {
        let (area, mut codes) = (edit_area(machine), codes.to_vec());
        if area.clone().any(|address| machine.peek(address) == CURSOR) {
            codes.push(CURSOR);
        } else {
            machine.poke_word(EDIT_CURSOR, codes.len() as u16);
        }
        firmware_family::splice(machine, area, &codes, &[STKBOT, STKEND]);
    }

    fn glyphs(&self, machine: &dyn Machine) -> Glyphs {
        let font = machine.basic_rom()[FONT..].as_chunks().0;
        let glyph = |code: u8| {
            (u64::from_le_bytes(font[usize::from(code)]), basic::screen_char(code, Language::Zx81))
        };
        TEXT_CODES.map(glyph).collect()
    }

    /// Reads the display file, whose rows may be short, as the ULA would.
    fn screen_rows(&self, machine: &dyn Machine) -> Vec<String> {
        let mut address = machine.peek_word(D_FILE).wrapping_add(1);
        let mut row = || {
            let mut text = String::new();
            for _ in 0..32 {
                match machine.peek(address) {
                    NEWLINE => break,
                    code => text.push(basic::screen_char(code, Language::Zx81)),
                }
                address = address.wrapping_add(1);
            }
            address = address.wrapping_add((machine.peek(address) == NEWLINE).into());
            text
        };
        (0..24).map(|_| row()).collect()
    }

    /// A line's number is stored only when it is run. The originals also store one for an empty command.
    fn is_running(&self, machine: &dyn Machine) -> bool {
        machine.peek_word(PPC) != DIRECT_COMMAND || !self.edit_line(machine).codes.is_empty()
    }

    fn gosub_at(&self, machine: &dyn Machine, address: u16) -> (u16, u8, u16) {
        (machine.peek_word(address).checked_sub(1).unwrap_or(DIRECT_COMMAND), 1, 2)
    }

    fn program_area(&self, machine: &dyn Machine) -> Range<u16> {
        PROGRAM..machine.peek_word(D_FILE)
    }

    fn shown_report(&self, machine: &dyn Machine) -> Option<String> {
        let shown = self.screen_rows(machine).pop()?.trim_end().to_string();
        let (code, line) = shown.split_once('/')?;
        code.parse().ok().filter(char::is_ascii_alphanumeric)?;
        line.parse::<u16>().is_ok().then_some(shown)
    }
}

/// The text being edited, less the NEWLINE after it.
fn edit_area(machine: &dyn Machine) -> Range<u16> {
    let start = machine.peek_word(E_LINE);
    let end = (start..machine.peek_word(STKEND)).find(|&address| machine.peek(address) == NEWLINE);
    start..end.unwrap_or(start)
}

/// The bytes from D_FILE on, as many as a full screen has.
pub fn display_file(machine: &dyn Machine) -> Vec<u8> {
    let start = machine.peek_word(D_FILE);
    machine.peek_range(start, start.saturating_add(1 + 24 * 33))
}

/// How many bytes the file has over what the machine can take.
pub fn excess(machine: &dyn Machine, file: &PFile) -> usize {
    let room = machine.peek_word(RAMTOP).saturating_sub(VERSN + 4);
    file.bytes().len().saturating_sub(room.into())
}

/// Leaves the machine as `LOAD` would with its last byte just read.
pub fn load(machine: &mut dyn Machine, file: &PFile) {
    let stack = machine.peek_word(RAMTOP).wrapping_sub(4);
    for (address, word) in
        [(stack, NEXT_LINE), (stack.wrapping_add(2), GOSUB_END_MARK), (ERR_SP, stack), (PPC, DIRECT_COMMAND)]
    {
        machine.poke_word(address, word);
    }
    for (address, byte) in [(ERR_NR, 0xFF), (FLAGS, 0x80), (MODE, 0)] {
        machine.poke(address, byte);
    }
    machine.poke_all(VERSN, file.bytes());
    machine.poke(CDFLAG, machine.peek(CDFLAG) & 0x7F);

    let cpu = machine.cpu_mut();
    (cpu.pc, cpu.sp, cpu.state) = (AFTER_LOAD, stack, State::Running);
}

/// What `SAVE` would put on tape now.
pub fn save(machine: &dyn Machine) -> Result<PFile, PFileError> {
    PFile::parse(&machine.peek_range(VERSN, machine.peek_word(E_LINE)))
}

/// The firmware looks for no RAM past 7FFF: the owner of a larger pack pokes RAMTOP and types NEW.
pub fn raise_ramtop(machine: &mut dyn Machine, ram_kib: usize) {
    let top = u16::try_from(0x4000 + ram_kib * 1024).unwrap_or(u16::MAX);
    machine.poke_word(RAMTOP, top);
}
