//! Letting a routine print while the editor has the screen.
//!
//! The editor prints in the lower screen, where a routine's text would not fit or would be wiped. So the
//! routine gets the upper screen, as it would from `PRINT USR`.

use crate::{Activity, Emulator};
use media::model::Family;

const STREAM_2: u16 = 23578;
const CHANS: u16 = 23631;
const CURCHL: u16 = 23633;
const ATTR_P: u16 = 23693;
const ATTR_T: u16 = 23695;
const P_FLAG: u16 = 23697;
/// The bits that say where a Spectrum prints and in what colours: CURCHL, FLAGS, TV_FLAG, FLAGS2, ATTR_T,
/// MASK_T and P_FLAG.
const CHANNEL_BITS: [(u16, u8); 8] = [
    (CURCHL, 0xFF),
    (CURCHL + 1, 0xFF),
    (23611, 0x02),
    (23612, 0xFF),
    (23658, 0x10),
    (ATTR_T, 0xFF),
    (ATTR_T + 1, 0xFF),
    (P_FLAG, 0x55),
];

const D_FILE: u16 = 0x400C;
const DF_CC: u16 = 0x400E;
const NEWLINE: u8 = 0x76;
const ROWS: u8 = 24;

/// A Spectrum's current channel and temporary colours.
#[derive(Clone, Copy)]
pub struct Channel([u8; CHANNEL_BITS.len()]);

impl Emulator {
    /// Whether the editor has the screen, at its prompt or in `INPUT`.
    pub(super) fn is_editing(&self) -> bool {
        matches!(self.activity(), Activity::Stopped | Activity::Input)
    }

    pub(super) fn channel(&self) -> Option<Channel> {
        (self.model.family() == Family::Spectrum)
            .then(|| Channel(CHANNEL_BITS.map(|(address, _)| self.peek(address))))
    }

    pub(super) fn set_channel(&mut self, channel: Channel) {
        for ((address, bits), value) in CHANNEL_BITS.into_iter().zip(channel.0) {
            self.poke(address, &[self.peek(address) & !bits | value & bits]);
        }
    }

    /// `last` is the channel as the call before this one left it.
    pub(super) fn open_upper_screen(&mut self, last: Option<Channel>) {
        if self.model.family() == Family::Zx81 {
            return self.move_print_position_up();
        }
        let screen = self.word(CHANS).wrapping_add(self.word(STREAM_2)).wrapping_sub(1);
        let [low, high] = screen.to_le_bytes();
        let [colours, mask, flags] = [ATTR_P, ATTR_P + 1, P_FLAG].map(|address| self.peek(address));
        self.set_channel(last.unwrap_or(Channel([low, high, 0, 0, 0, colours, mask, flags >> 1])));
    }

    /// On a ZX81, to the row after the last that has text, or to the top if there is no such row.
    fn move_print_position_up(&mut self) {
        let profile = self.rom.profile();
        let lower_rows = self.peek(profile.df_sz);
        if self.peek(profile.s_posn + 1) > lower_rows {
            return;
        }
        let upper_rows = usize::from(ROWS.saturating_sub(lower_rows));
        let rows = self.rom.screen_rows(self.machine.as_ref());
        let last_used = rows[..upper_rows].iter().rposition(|row| !row.trim().is_empty());
        let row = last_used.map(|last| last + 1).filter(|&next| next < upper_rows).unwrap_or(0);
        let mut row_ends =
            (self.word(D_FILE)..self.word(profile.vars)).filter(|&address| self.peek(address) == NEWLINE);
        if let Some(end) = row_ends.nth(row) {
            self.poke(DF_CC, &(end + 1).to_le_bytes());
            self.poke(profile.s_posn, &[33, ROWS - row as u8]);
        }
    }

    /// Rows that the routine has changed are not to be taken for the editor's text.
    pub(super) fn count_as_output(&mut self, before: &Emulator) {
        let (reports, machines) = (&mut self.probes.monitor.reports, [&before.machine, &self.machine]);
        let [old, new] = machines.map(|machine| machine.screen().map(|screen| screen.memory));
        let may_have_changed = reports.editor_took_key && (old != new || new.is_none());
        if let Some(output) = reports.output.as_mut().filter(|_| may_have_changed) {
            let [old, new] = machines.map(|machine| self.rom.screen_rows(machine.as_ref()));
            let rows = output.iter().zip(old).zip(new);
            *output = rows.map(|((kept, old), new)| if old == new { kept.clone() } else { new }).collect();
        }
    }
}
