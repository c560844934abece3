//! Choosing among the ROMs of a 128K or a +2A from outside, and what their original BASICs keep about that.

use machine::Machine;
use media::snapshot::Paging;
use std::ops::Range;

/// The originals' copies of what they last wrote to ports 7FFD and 1FFD.
pub const BANKM: u16 = 0x5B5C;
const BANK678: u16 = 0x5B67;
/// The top of the stack that the editor has in the printer buffer.
pub const EDITOR_STACK_TOP: u16 = 0x5BFF;
/// The bits of port 7FFD that choose the bank at the top of memory.
pub const TOP_BANK: u8 = 7;

/// An original's 128 BASIC or +3 BASIC, which runs in a ROM of its own and calls 48 BASIC.
pub struct PagedBasic {
    /// Pages that ROM in.
    pub own_rom: fn(Paging) -> Paging,
    /// The return address of a statement, in that ROM.
    pub statement_end: u16,
    /// Its error handler, in the printer buffer.
    pub handler: u16,
    /// Where BASIC's SP is kept while the editor has a stack in the printer buffer.
    pub old_sp: u16,
    /// Whether it exchanges SP with that, so that while a program runs it must point into the editor's stack.
    pub swaps_stacks: bool,
    /// How many bytes are on BASIC's stack while the editor waits.
    pub stacked_by_editor: u16,
    /// All that it keeps there about its calls between ROMs, with that stack.
    pub variables: &'static [Range<u16>],
}

pub const BASIC_OF_128: PagedBasic = PagedBasic {
    own_rom: |paging| Paging { banks: paging.banks & !Paging::SECOND_ROM, ..paging },
    statement_end: 0x1821,
    handler: 0x5B1D,
    old_sp: 0x5B81,
    swaps_stacks: false,
    stacked_by_editor: 0,
    variables: &[0x5B58..0x5B5D, 0x5B81..0x5B83, 0x5B8B..0x5C00],
};

pub const BASIC_OF_PLUS2A: PagedBasic = PagedBasic {
    own_rom: |paging| Paging { special: paging.special & !Paging::SECOND_PAIR, ..with_48_basic(paging) },
    statement_end: 0x1031,
    handler: 0x5B3A,
    old_sp: 0x5B6A,
    swaps_stacks: true,
    stacked_by_editor: 4,
    variables: &[0x5B52..0x5B5D, 0x5B66..0x5B68, 0x5B6A..0x5B6E, 0x5B8B..0x5C00],
};

/// Version 4.1 of the same.
pub const LATER_BASIC_OF_PLUS2A: PagedBasic = PagedBasic { statement_end: 0x104D, ..BASIC_OF_PLUS2A };

/// The same banks, with the last ROM.
pub fn with_48_basic(paging: Paging) -> Paging {
    Paging {
        banks: paging.banks | Paging::SECOND_ROM,
        special: paging.special | Paging::SECOND_PAIR,
        ..paging
    }
}

pub fn set(machine: &mut dyn Machine, paging: Paging) {
    machine.set_banks(paging.banks);
    machine.set_special_paging(paging.special);
}

/// As [`set`], and the original's copies follow, since it would otherwise page from them again.
pub fn set_with_copies(machine: &mut dyn Machine, paging: Paging) {
    set(machine, with_48_basic(paging));
    let has_special_port = machine.paging().special != 0;
    set(machine, paging);
    machine.poke(BANKM, paging.banks);
    if has_special_port {
        machine.poke(BANK678, paging.special);
    }
}
