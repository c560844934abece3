//! What every machine has around its CPU: the clock, the keys, the sound, the tape deck and the printers.

pub(crate) mod marks;
mod watch;

pub use watch::{Event, StopReason};

use super::printer::Printer;
use super::replay::Replay;
use super::rom_watch::RomWatch;
use super::serial::SerialPrinter;
use crate::sound::Sound;
use marks::Marks;
use media::keyboard::{Keys, Stick};
use media::model::Model;
use media::tape::{Deck, Recorder};
use media::time::TStates;
use std::ops::Range;

#[derive(Clone)]
#[repr(C)]
pub struct Board {
    /// The CPU's present run ends at the first instruction boundary at or after this, by the bus's clock.
    pub(crate) deadline: u64,
    pub(crate) marks: Marks,
    /// A new one that watches anything must be set by [`Self::watch_rom`].
    pub rom_watch: RomWatch,
    pub now: TStates,
    pub keys: Keys,
    pub sound: Sound,
    pub deck: Deck,
    pub recorder: Recorder,
    pub printer: Printer,
    pub serial_printer: SerialPrinter,
    /// How often a read of the keys has found a new one down.
    pub key_presses: u32,
    pub(crate) watched_read: u16,
    pub(crate) watched_writes: Range<u16>,
    pub watch_keys: bool,
    /// The recording from which a Spectrum takes its port reads and its interrupts.
    pub replay: Option<Box<Replay>>,
    /// The ROM address from which a ZX81 has read pixels, if it is outside the font (pseudo hi-res).
    pub shown_rom_code: Option<u16>,
    /// The last byte written to port 7FFD on a machine with no banks.
    pub ignored_paging: u8,
    /// With no tape signal, a Spectrum's EAR reads high for MIC as well as for the speaker.
    pub is_issue_2: bool,
    /// A 48K or a TC2048 has an AY on the 128K's ports. Set it before restoring the AY's registers.
    pub has_extra_ay: bool,
    /// Whether repeated cycles may be skipped in one step, and the CPU may leave out needless checks. The result is
    /// the same.
    pub fast_paths: bool,
    keys_last_read: Keys,
    /// In order of address, each with its [`StopReason`]s.
    stops: Vec<(u16, u8)>,
    /// The stop at PC has been reported, so the instruction there is next whatever else is due.
    pub passing_stop: bool,
    event: Option<Event>,
}

impl Board {
    pub(crate) fn new(model: Model) -> Self {
        let clock_hz = model.timing().clock_hz;
        let mut board = Self {
            now: TStates(0),
            keys: Keys::NONE,
            // An AY runs at half the CPU's clock, whether it is built in or added.
            sound: Sound::new(clock_hz, Some(clock_hz / 2)),
            deck: Deck::default(),
            recorder: Recorder::new(clock_hz),
            printer: Printer::default(),
            serial_printer: SerialPrinter::default(),
            key_presses: 0,
            watched_read: 0,
            watched_writes: 0..0,
            watch_keys: false,
            rom_watch: RomWatch::default(),
            replay: None,
            shown_rom_code: None,
            ignored_paging: 0,
            is_issue_2: false,
            has_extra_ay: false,
            fast_paths: true,
            deadline: 0,
            keys_last_read: Keys::NONE,
            stops: Vec::new(),
            marks: Marks::new(),
            passing_stop: false,
            event: None,
        };
        board.watch_read(0);
        board
    }

    /// Bits 0 to 4 of a keyboard read: 0 where a selected key is down.
    #[inline]
    pub(crate) fn read_keys(&mut self, port: u16) -> u8 {
        !self.keys_at(port).columns(port) & 0x1F
    }

    pub(crate) fn read_sticks(&mut self, port: u16) -> [Stick; 2] {
        let keys = self.keys_at(port);
        [keys.stick(0), keys.stick(1)]
    }

    /// The level at the tape input, if a tape is playing.
    #[inline]
    pub(crate) fn read_ear(&mut self) -> Option<bool> {
        if self.deck.looks_like_loader(self.now) && self.event.is_none() {
            self.raise_event(Event::EarRead);
        }
        self.deck.output(self.now)
    }

    pub(crate) fn write_mic(&mut self, level: bool, speaker: bool) {
        self.recorder.write(level, speaker, self.now);
    }

    #[inline]
    fn keys_at(&mut self, port: u16) -> Keys {
        if self.watch_keys {
            self.raise_event(Event::KeysRead(port));
        }
        if self.keys != self.keys_last_read {
            let is_new = !self.keys.without(self.keys_last_read).is_empty();
            (self.key_presses, self.keys_last_read) =
                (self.key_presses.wrapping_add(is_new.into()), self.keys);
        }
        self.keys
    }
}
