//! [`RomProfile`]: the entry points, system variables and codes by which the probes follow a firmware.
//!
//! A profile holds for the built-in firmware and the original alike. A ROM that does not follow it
//! still runs (`Emulator::without_prompt`), but BASIC's state cannot be read from it.

use crate::paging::PagedBasic;
use crate::tape::TapeRoutines;
use basic::Language;
use media::keyboard::Keys;
use std::ops::Range;

pub struct RomProfile {
    pub language: Language,
    pub punctuation: Punctuation,
    pub break_keys: Keys,
    /// How many scans must see a key before the firmware accepts it.
    pub scans_to_register: u32,
    pub tape_routines: &'static dyn TapeRoutines,
    /// The first address, and then each system variable's name and size in bytes. `-` is a spare byte.
    pub system_variable_names: (u16, &'static str),
    pub ram_start: u16,
    pub system_variables: Range<u16>,
    /// The routine that reads all eight half-rows, from its entry point on.
    pub scan: Range<u16>,
    /// The code that calls the scan once a frame and keeps LAST_K.
    pub key_service: Range<u16>,
    /// The editor passes here while it waits for a key.
    pub key_wait: u16,
    /// The same for the original 128K's menu and editor, in which keywords are spelled out.
    pub screen_editor_waits: &'static [u16],
    /// The original's own BASIC, on a model that has several ROMs.
    pub paged_basic: Option<PagedBasic>,
    /// `PAUSE` passes here once a frame, with the frames that are left in BC.
    pub pause_wait: Option<u16>,
    /// BASIC passes here when it stops. Where there is one, a program may wait for a key at
    /// `key_wait` too, as it does at `scroll?`.
    pub report: Option<u16>,
    /// The flag that the editor clears for the `K` cursor: its address and its bit.
    pub letter_mode: (u16, u8),
    pub last_k: u16,
    pub ppc: u16,
    /// The number of the statement within its line. It follows PPC.
    pub subppc: Option<u16>,
    pub err_nr: u16,
    pub err_sp: u16,
    /// Where the arguments of the `FN` under way are, or 0.
    pub defadd: Option<u16>,
    /// 33 less the column of the print position, and then 24 less its row.
    pub s_posn: u16,
    /// The number of rows in the lower screen.
    pub df_sz: u16,
    pub ch_add: u16,
    pub flagx: u16,
    pub vars: u16,
    pub e_line: u16,
    pub stkend: u16,
}

/// The codes that give a line of BASIC its structure.
#[derive(Clone, Copy)]
pub struct Punctuation {
    pub line_end: u8,
    pub separator: Option<u8>,
    pub quote: u8,
    pub number_mark: u8,
    pub print: u8,
}
