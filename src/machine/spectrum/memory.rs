//! The memory map: eight chunks of 8 KiB, each showing one page of a larger store.
//!
//! A 48K machine has what a 128K one has at reset: banks 5, 2 and 0.

use crate::machine::RomPage;
use crate::model::Model;
use crate::screen::Screen;

const PAGE: usize = 0x2000;
const BANK: usize = 2 * PAGE;
const STORE: usize = 32 * PAGE;

// The store's pages, after the sixteen of RAM.
const ROM: usize = 16;
const SECOND_ROM: usize = 18;
/// Reads as FF.
const NOTHING: usize = 28;
/// Takes the writes to ROM.
const SINK: usize = 29;

const SHOW_BANK_7: u8 = 0x08;
const USE_SECOND_ROM: u8 = 0x10;
const LOCK: u8 = 0x20;
const USE_EXROM: u8 = 0x80;

/// The registers that decide what the CPU and the ULA see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paging {
    /// Port 7FFD of the 128K.
    pub banks: u8,
    /// Port F4 of the Timex models: a bit for each chunk that is not HOME memory.
    pub chunks: u8,
    /// Port FF of the Timex models.
    pub control: u8,
}

impl Paging {
    pub fn is_locked(self) -> bool {
        self.banks & LOCK != 0
    }
}

#[derive(Clone)]
pub struct Memory {
    model: Model,
    store: Box<[u8; STORE]>,
    paging: Paging,
    /// For each chunk, what to add to an address to find its place in the store.
    reads: [u32; 8],
    writes: [u32; 8],
    contended: [bool; 8],
    /// Whether the first ROM of a 128K is an editor, or only a copy of the second.
    has_editor: bool,
}

impl Memory {
    pub fn new(model: Model, rom: &[u8]) -> Self {
        let mut store: Box<[u8; STORE]> = vec![0; STORE].try_into().expect("the size is the same");
        store[ROM * PAGE..][..rom.len()].copy_from_slice(rom);
        store[NOTHING * PAGE..][..PAGE].fill(0xFF);
        let has_editor = model == Model::Spectrum128 && rom[..BANK] != rom[BANK..];
        let paging = Paging::default();
        let mut memory =
            Self { model, store, paging, reads: [0; 8], writes: [0; 8], contended: [false; 8], has_editor };
        memory.set_paging(paging);
        memory
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.paging = paging;
        for chunk in 0..8 {
            let page = self.page_at(chunk);
            let offset = |page: usize| (page.wrapping_sub(chunk).wrapping_mul(PAGE)) as u32;
            self.reads[chunk] = offset(page);
            self.writes[chunk] = offset(if page < ROM { page } else { SINK });
            // The odd banks share their chips with the ULA.
            self.contended[chunk] = page < ROM && page / 2 % 2 == 1;
        }
    }

    fn page_at(&self, chunk: usize) -> usize {
        let Paging { banks, chunks, control } = self.paging;
        if self.model == Model::Ts2068 && chunks >> chunk & 1 != 0 {
            return if control & USE_EXROM != 0 { SECOND_ROM } else { NOTHING };
        }
        let rom = if banks & USE_SECOND_ROM != 0 { SECOND_ROM } else { ROM };
        [rom, 2 * 5, 2 * 2, 2 * usize::from(banks & 7)][chunk / 2] + chunk % 2
    }

    #[inline(always)]
    fn place(offsets: &[u32; 8], address: u16) -> usize {
        offsets[usize::from(address >> 13)].wrapping_add(address.into()) as usize % STORE
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.store[Self::place(&self.reads, address)]
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        self.store[Self::place(&self.writes, address)] = value;
    }

    #[inline(always)]
    pub fn is_contended(&self, address: u16) -> bool {
        self.contended[usize::from(address >> 13)]
    }

    /// The ULA reads its own RAM, whatever the CPU has paged in.
    #[inline]
    pub fn screen(&self) -> Screen<'_> {
        let bank = if self.paging.banks & SHOW_BANK_7 != 0 { 7 } else { 5 };
        let memory = self.store[bank * BANK..].first_chunk().expect("the bank lies within the store");
        Screen { memory, control: self.paging.control }
    }

    pub fn basic_rom(&self) -> &[u8] {
        let page = if self.model == Model::Spectrum128 { SECOND_ROM } else { ROM };
        &self.store[page * PAGE..][..BANK]
    }

    pub fn rom_page(&self) -> RomPage {
        match self.page_at(0) {
            ROM if self.has_editor => RomPage::Editor,
            SECOND_ROM if self.model == Model::Ts2068 => RomPage::Extension,
            ROM | SECOND_ROM => RomPage::Basic,
            _ => RomPage::Cartridge,
        }
    }
}
