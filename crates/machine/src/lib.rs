//! The [`Machine`] trait, and the hardware of each computer. Nothing here knows what firmware does.

mod board;
mod dispatch;
mod printer;
mod replay;
mod rom_watch;
mod serial;
pub mod sound;
mod spectrum;
mod trace;
mod zx81;

pub use board::{Board, Event, StopReason};
pub use printer::DotRow;
pub use replay::{Replay, ReplayState};
pub use rom_watch::{AddressSet, RomAccess, RomWatch};
pub use trace::{Action, Trace, TraceEntry};

use media::extras::Extras;
use media::firmware::Firmware;
use media::frame::Frame;
use media::model::{Family, Model};
use media::screen::Screen;
use media::snapshot::{Hardware, Paging};
use media::time::TStates;
use z80::Cpu;

/// What is paged in at address 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RomPage {
    Basic,
    /// The first ROM of the original 128K or +2A.
    Editor,
    /// The second and third ROMs of the original +2A, which run its BASIC and its files for the first.
    Plus3,
    /// The TS2068's EXROM.
    Extension,
    /// A cartridge, or the RAM of a +2A.
    Cartridge,
}

impl RomPage {
    /// Whether it is one of the ROMs that an original has besides 48 BASIC.
    pub fn is_128_basic(self) -> bool {
        matches!(self, Self::Editor | Self::Plus3)
    }
}

pub trait Machine: Send + Sync {
    /// Runs to the first instruction boundary at or after `until`, or until something happens
    /// that the [`Board`] was told to watch for.
    fn run(&mut self, until: TStates) -> Option<Event>;

    /// As [`Self::run`], but several times slower. It adds to `trace` all that the CPU does.
    fn run_traced(&mut self, until: TStates, trace: &mut Trace) -> Option<Event>;

    fn parts(&self) -> (&Cpu, &Board);
    fn parts_mut(&mut self) -> (&mut Cpu, &mut Board);

    /// Reads memory as the CPU would, but in no time.
    fn peek(&self, address: u16) -> u8;
    /// Writes memory as the CPU would, but in no time.
    fn poke(&mut self, address: u16, value: u8);

    /// The address of the byte that `address` reaches. It differs only in a ZX81's echoes of ROM and RAM.
    fn decode(&self, address: u16) -> u16 {
        address
    }

    /// The ROM that holds BASIC and the font, whether or not it is paged in.
    fn basic_rom(&self) -> &[u8];

    fn rom_page(&self) -> RomPage {
        RomPage::Basic
    }

    /// The number of the 16 KiB bank at the top of memory. Only a 128K has others than 0.
    fn top_bank(&self) -> u8 {
        0
    }

    /// What the paging ports last took.
    fn paging(&self) -> Paging {
        Paging::default()
    }

    /// What a 128K last took from port 7FFD.
    fn banks(&self) -> u8 {
        self.paging().banks
    }

    /// As a write to port 7FFD, but in no time, and even if paging is locked.
    fn set_banks(&mut self, _banks: u8) {}

    /// The same for a +2A's port 1FFD.
    fn set_special_paging(&mut self, _special: u8) {}

    /// The hardware that has been added to the model's own.
    fn extras(&self) -> Extras {
        Extras::default()
    }

    /// Adds hardware, which the model must be able to take. What it has already is left as it is.
    fn add_extras(&mut self, _extras: Extras) {}

    /// Whether a ZX81's NMI generator is on, as it is in SLOW mode while the program runs.
    fn nmi_is_on(&self) -> bool {
        false
    }

    fn switch_nmi(&mut self, _on: bool) {}

    /// The colour last written to port FE, if the machine has a border of its own.
    fn border(&self) -> Option<u8> {
        None
    }

    /// As [`Self::peek`], with bank 0 at the top of memory.
    fn peek_unpaged(&self, address: u16) -> u8 {
        self.peek(address)
    }

    fn poke_unpaged(&mut self, address: u16, value: u8) {
        self.poke(address, value);
    }

    /// The memory that the picture comes from, if the hardware has a fixed place for it.
    fn screen(&self) -> Option<Screen<'_>> {
        None
    }

    /// Drawing is off by default, for speed. It does not affect the emulation.
    fn set_drawing(&mut self, drawing: bool);
    /// The last whole frame that was drawn.
    fn frame(&self) -> &Frame;

    fn duplicate(&self) -> Box<dyn Machine>;

    /// The whole firmware image.
    fn rom(&self) -> Vec<u8>;
    /// All the state but the CPU's and the clock.
    fn save(&self) -> Hardware;
    /// For a new machine of the same model and size, whose clock has been set.
    fn restore(&mut self, hardware: &Hardware);

    fn cpu(&self) -> &Cpu {
        self.parts().0
    }

    fn cpu_mut(&mut self) -> &mut Cpu {
        self.parts_mut().0
    }

    fn board(&self) -> &Board {
        self.parts().1
    }

    fn board_mut(&mut self) -> &mut Board {
        self.parts_mut().1
    }

    fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// The bytes from `start` up to but not including `end`.
    fn peek_range(&self, start: u16, end: u16) -> Vec<u8> {
        (start..end).map(|address| self.peek(address)).collect()
    }

    fn poke_word(&mut self, address: u16, word: u16) {
        self.poke_all(address, &word.to_le_bytes());
    }

    fn poke_all(&mut self, start: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.poke(start.wrapping_add(offset as u16), byte);
        }
    }
}

impl Clone for Box<dyn Machine> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

/// A machine that has just been switched on. `ram_kib` is one of the model's sizes.
pub fn build(model: Model, firmware: &Firmware, ram_kib: usize) -> Box<dyn Machine> {
    match model.family() {
        Family::Zx81 => Box::new(zx81::Zx81::new(model, firmware.bytes(), ram_kib)),
        Family::Spectrum => Box::new(spectrum::Spectrum::new(model, firmware.bytes())),
    }
}
