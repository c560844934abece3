//! Which of the board's marks keep a cycle out of each tier of the CPU.

use super::bus::SpectrumBus;
use crate::board::marks::{QUARTERS, ROM_CODE, SCREEN, STOP, WATCH};
use z80::{DELAYED_DATA, PLAIN, Tier};

/// 4000h to 7FFFh, as its mark.
const SCREEN_QUARTER: u8 = 0b0010;

/// The marks that keep each kind of cycle from being plain, for the present run.
#[derive(Clone, Copy, Default)]
pub struct Masks {
    pub code: u8,
    read: u8,
    write: u8,
    /// Those that keep a cycle in the screen's quarter from being only delayed.
    delayed: u8,
    delayed_write: u8,
}

impl SpectrumBus {
    /// The run must end if the paging changes, or I does.
    #[inline]
    pub fn set_masks(&mut self, i: u8) {
        let quarters = self.memory.quarters();
        let has_plain_code = !self.memory.stops_clock(u16::from(i) << 8);
        let rom_code = if self.board.rom_watch.watches_read(0) { ROM_CODE } else { 0 };
        let screen = if quarters.drawn & SCREEN_QUARTER != 0 { SCREEN } else { 0 };
        let delayed = WATCH | QUARTERS & !(quarters.only_delayed & SCREEN_QUARTER);
        self.masks = Masks {
            code: STOP | if has_plain_code { quarters.not_plain } else { QUARTERS },
            read: WATCH | rom_code | quarters.not_plain,
            write: WATCH | screen | quarters.not_plain | quarters.not_ram | quarters.drawn & !SCREEN_QUARTER,
            delayed,
            delayed_write: delayed | screen,
        };
    }
}

impl Masks {
    /// The mask for writes has the ROM's quarter, so it serves an access that reads too.
    #[inline(always)]
    pub fn for_data(&self, tier: Tier, writes: bool) -> u8 {
        match (tier, writes) {
            (PLAIN, false) => self.read,
            (PLAIN, true) => self.write,
            (DELAYED_DATA, false) => self.delayed,
            (DELAYED_DATA, true) => self.delayed_write,
            _ => 0,
        }
    }
}
