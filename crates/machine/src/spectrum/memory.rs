//! The memory map and paging: eight chunks of 8 KiB, each mapped to a page of the store, which is one array
//! of all ROM and RAM.
//!
//! A 48K machine has what a 128K one has at reset: banks 5, 2 and 0. The store begins with the BASIC
//! ROM and those banks, so most addresses equal their index in it.

use crate::RomPage;
use media::model::{Contention, ModelSpec};
use media::screen::Screen;
use media::snapshot::{BANK, Bank, CHUNK, Chunk, Paging, SpectrumState};
use media::ulaplus::UlaPlus;

const PAGE: usize = CHUNK;
const STORE: usize = 32 * PAGE;
/// The bytes before the interrupt routine.
const RESTARTS: usize = 0x38;

// Places in the store, in pages.
const BASIC_ROM: usize = 0;
const BANKS: [usize; 8] = [6, 8, 4, 10, 12, 2, 14, 16];
/// The first ROM of a 128K, or the EXROM of a TS2068.
const OTHER_ROM: usize = 18;
const DOCK: usize = 20;
/// The second and third ROMs of a +2A, which has no dock.
const PLUS3_ROMS: [usize; 2] = [DOCK, DOCK + 2];
/// The RAM that a TS2068 lacks, which holds what a cartridge puts in the EXROM bank.
const SPARE_RAM: usize = BANKS[1];
/// Reads as FF.
const NOTHING: usize = 28;
/// Takes the writes to ROM.
const SINK: usize = 29;

const TOP_BANK: u16 = 0xC000;
pub const SHOW_BANK_7: u8 = 0x08;
const USE_EXROM: u8 = 0x80;
/// The banks of a +2A with no ROM, by bits 1 and 2 of port 1FFD.
const ALL_RAM_MAPS: [[usize; 4]; 4] = [[0, 1, 2, 3], [4, 5, 6, 7], [4, 5, 6, 3], [4, 7, 6, 3]];

/// A page of the store, and whether the CPU can write it.
#[derive(Clone, Copy)]
struct Page {
    number: usize,
    is_ram: bool,
}

/// Sets of the four 16 KiB of the address space, with bit 0 for the first.
#[derive(Clone, Copy, Default)]
pub struct Quarters {
    /// Part of it is delayed, or is not in its own place in the store.
    pub not_plain: u8,
    pub not_ram: u8,
    /// All of it is RAM in its own place, where every cycle is delayed.
    pub only_delayed: u8,
    pub drawn: u8,
}

/// For each chunk, what a cycle there must do while the beam is where it is.
#[derive(Clone, Copy, Default)]
struct Access {
    quarters: Quarters,
    delayed: [bool; 8],
    /// Contended even with no MREQ, as in an internal cycle or a port access.
    stops_clock: [bool; 8],
    being_drawn: [bool; 8],
}

#[derive(Clone)]
pub struct Memory {
    spec: &'static ModelSpec,
    store: Box<[u8; STORE]>,
    rom_size: usize,
    paging: Paging,
    dock: [Option<Page>; 8],
    exrom: [Option<Page>; 8],
    /// A bit for each chunk of HOME memory that is RAM where ROM is usual, or the reverse.
    pub swapped_home_chunks: u8,
    /// For each chunk, what to add to an address to find its place in the store.
    reads: [u32; 8],
    writes: [u32; 8],
    contended: [bool; 8],
    access: Access,
    /// The ULA is not reading the screen.
    is_quiet: bool,
    is_drawing: bool,
    /// Whether the first ROM of a 128K is an editor, or the same BASIC as the second.
    has_editor: bool,
    /// The palette, which the picture is read from as it is from the screen. None unless it is fitted.
    pub ulaplus: Option<UlaPlus>,
}

/// Where each 16 KiB of a ROM image goes.
fn rom_pages(spec: &ModelSpec) -> &'static [usize] {
    match (spec.has_gate_array, spec.has_ram_banks) {
        (true, _) => &[OTHER_ROM, PLUS3_ROMS[0], PLUS3_ROMS[1], BASIC_ROM],
        (_, true) => &[OTHER_ROM, BASIC_ROM],
        _ => &[BASIC_ROM, OTHER_ROM],
    }
}

impl Memory {
    pub fn new(spec: &'static ModelSpec, rom: &[u8]) -> Self {
        let mut store: Box<[u8; STORE]> = vec![0; STORE].try_into().expect("the size is the same");
        for (part, &page) in rom.chunks(BANK).zip(rom_pages(spec)) {
            store[page * PAGE..][..part.len()].copy_from_slice(part);
        }
        store[NOTHING * PAGE..][..PAGE].fill(0xFF);
        let has_editor = spec.has_ram_banks && rom[..RESTARTS] != rom[BANK..][..RESTARTS];
        let paging = Paging::default();
        let mut memory = Self {
            spec,
            store,
            rom_size: rom.len(),
            paging,
            dock: [None; 8],
            exrom: [None; 8],
            swapped_home_chunks: 0,
            reads: [0; 8],
            writes: [0; 8],
            contended: [false; 8],
            access: Access::default(),
            is_quiet: false,
            is_drawing: false,
            has_editor,
            ulaplus: None,
        };
        memory.set_paging(paging);
        memory
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.paging = paging;
        let banks = self.contention().banks;
        for chunk in 0..8 {
            let timex_page = self.timex_page(chunk);
            let page = timex_page.unwrap_or_else(|| self.home_page(chunk));
            let offset = |page: usize| (page.wrapping_sub(chunk).wrapping_mul(PAGE)) as u32;
            self.reads[chunk] = offset(page.number);
            self.writes[chunk] = offset(if page.is_ram { page.number } else { SINK });
            self.contended[chunk] =
                timex_page.is_none() && self.bank_at(chunk).is_some_and(|bank| banks >> bank & 1 != 0);
        }
        self.update_access();
    }

    fn contention(&self) -> &Contention {
        &self.spec.ula.as_ref().expect("the Spectrum family has a ULA").contention
    }

    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    pub fn set_quiet(&mut self, is_quiet: bool) {
        self.is_quiet = is_quiet;
        self.update_access();
    }

    pub fn set_drawing(&mut self, is_drawing: bool) {
        if is_drawing != std::mem::replace(&mut self.is_drawing, is_drawing) {
            self.update_access();
        }
    }

    fn update_access(&mut self) {
        let (stops_clock, screen) = (self.contention().stops_clock, self.screen_page());
        let shown = screen..=screen + usize::from(self.spec.has_scld);
        let (access, mut quarters) =
            (&mut self.access, Quarters { only_delayed: u8::MAX, ..Quarters::default() });
        for chunk in 0..8 {
            let written = Self::place(&self.writes, (chunk * PAGE) as u16) / PAGE;
            access.delayed[chunk] = self.contended[chunk] & !self.is_quiet;
            access.stops_clock[chunk] = access.delayed[chunk] & stops_clock;
            access.being_drawn[chunk] = self.is_drawing & !self.is_quiet & shown.contains(&written);
            let (is_in_place, is_ram) = (self.reads[chunk] == 0, written == chunk);
            let quarter = |is_in: bool| u8::from(is_in) << (chunk / 2);
            quarters.not_plain |= quarter(!is_in_place | access.delayed[chunk]);
            quarters.not_ram |= quarter(!is_ram);
            quarters.only_delayed &= !quarter(!(is_ram & access.stops_clock[chunk]));
            quarters.drawn |= quarter(access.being_drawn[chunk]);
        }
        access.quarters = quarters;
    }

    fn bank_at(&self, chunk: usize) -> Option<usize> {
        let Paging { banks, special, .. } = self.paging;
        if special & Paging::ALL_RAM != 0 {
            return Some(ALL_RAM_MAPS[usize::from(special >> 1 & 3)][chunk / 2]);
        }
        [None, Some(5), Some(2), Some(usize::from(banks & 7))][chunk / 2]
    }

    fn home_page(&self, chunk: usize) -> Page {
        // A 16K has nothing above 8000h.
        if chunk >= 2 + self.spec.ram_sizes[0] * 1024 / PAGE {
            return Page { number: NOTHING, is_ram: false };
        }
        let pair = usize::from(self.paging.special & Paging::SECOND_PAIR != 0);
        let rom = rom_pages(self.spec)[2 * pair + usize::from(self.paging.banks & Paging::SECOND_ROM != 0)];
        let bank = self.bank_at(chunk);
        Page {
            number: bank.map_or(rom, |bank| BANKS[bank]) + chunk % 2,
            is_ram: bank.is_some() != (self.swapped_home_chunks >> chunk & 1 != 0),
        }
    }

    fn bank_from(&self, page: usize) -> &[u8; BANK] {
        self.store[page * PAGE..].first_chunk().expect("the bank lies within the store")
    }

    /// What a TS2068 has paged in over HOME memory. Its EXROM repeats in every chunk.
    fn timex_page(&self, chunk: usize) -> Option<Page> {
        let (bank, otherwise) = match self.paging.control & USE_EXROM {
            0 => (self.dock, NOTHING),
            _ => (self.exrom, OTHER_ROM),
        };
        (self.spec.has_dock && self.paging.chunks >> chunk & 1 != 0)
            .then(|| bank[chunk].unwrap_or(Page { number: otherwise, is_ram: false }))
    }

    pub fn ram(&self) -> Vec<u8> {
        BANKS.map(|page| &self.bank_from(page)[..]).concat()
    }

    pub fn rom(&self) -> Vec<u8> {
        let chips: Vec<&[u8]> = rom_pages(self.spec).iter().map(|&page| &self.bank_from(page)[..]).collect();
        let mut rom = chips.concat();
        rom.truncate(self.rom_size);
        rom
    }

    pub fn cartridge(&self) -> Vec<Chunk> {
        let banks = [(Bank::Dock, self.dock), (Bank::Exrom, self.exrom)];
        let chunks = banks
            .into_iter()
            .flat_map(|(bank, pages)| (0..8).filter_map(move |number| Some((bank, number, pages[number]?))));
        let copy = |(bank, number, page): (Bank, usize, Page)| {
            let bytes = Box::new(self.store.as_chunks().0[page.number]);
            Chunk { bank, number, is_ram: page.is_ram, bytes }
        };
        chunks.map(copy).collect()
    }

    pub fn restore(&mut self, state: &SpectrumState) {
        for (bank, page) in state.ram.chunks(BANK).zip(BANKS) {
            self.store[page * PAGE..][..BANK].copy_from_slice(bank);
        }
        (self.paging, self.swapped_home_chunks) = (Paging::default(), state.swapped_home_chunks);
        self.ulaplus = state.ulaplus;
        for chunk in &state.cartridge {
            let fitted = |number: usize| Page { number, is_ram: chunk.is_ram };
            let page = match chunk.bank {
                Bank::Dock => *self.dock[chunk.number].insert(fitted(DOCK + chunk.number)),
                Bank::Exrom => *self.exrom[chunk.number].insert(fitted(SPARE_RAM + chunk.number)),
                Bank::Home => {
                    let usual = self.home_page(chunk.number);
                    self.swapped_home_chunks ^= u8::from(usual.is_ram != chunk.is_ram) << chunk.number;
                    usual
                }
            };
            self.store.as_chunks_mut().0[page.number] = *chunk.bytes;
        }
        self.set_paging(state.paging);
    }

    #[inline(always)]
    fn place(offsets: &[u32; 8], address: u16) -> usize {
        offsets[usize::from(address >> 13)].wrapping_add(address.into()) as usize % STORE
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        // A predicted branch lets the host CPU load at once. An offset would put a table lookup before the
        // load.
        if self.reads[usize::from(address >> 13)] == 0 {
            return self.store[usize::from(address)];
        }
        std::hint::cold_path();
        self.store[Self::place(&self.reads, address)]
    }

    /// As `read`, with bank 0 at the top of memory.
    pub fn read_unpaged(&self, address: u16) -> u8 {
        if address < TOP_BANK { self.read(address) } else { self.store[usize::from(address)] }
    }

    pub fn write_unpaged(&mut self, address: u16, value: u8) {
        if address < TOP_BANK { self.write(address, value) } else { self.store[usize::from(address)] = value }
    }

    #[inline]
    pub fn quarters(&self) -> Quarters {
        self.access.quarters
    }

    /// Whether it is contended, and the ULA may be reading the screen.
    #[inline(always)]
    pub fn is_delayed(&self, address: u16) -> bool {
        self.access.delayed[usize::from(address >> 13)]
    }

    #[inline(always)]
    pub fn is_being_drawn(&self, address: u16) -> bool {
        self.access.being_drawn[usize::from(address >> 13)]
    }

    #[inline(always)]
    pub fn read_plain(&self, address: u16) -> u8 {
        self.store[usize::from(address)]
    }

    #[inline(always)]
    pub fn write_plain(&mut self, address: u16, value: u8) {
        self.store[usize::from(address)] = value;
    }

    /// Writes, and returns the byte that was there.
    #[inline(always)]
    pub fn replace(&mut self, address: u16, value: u8) -> u8 {
        std::mem::replace(&mut self.store[Self::place(&self.writes, address)], value)
    }

    /// Copies a byte at a time, upwards or downwards. Neither range may leave its chunk.
    pub fn copy(&mut self, from: u16, to: u16, step: i16, count: usize) {
        let (from, to) = (Self::place(&self.reads, from), Self::place(&self.writes, to));
        let ahead = to.wrapping_sub(from).wrapping_mul(step as usize);
        if ahead >= count {
            let below = if step < 0 { count.saturating_sub(1) } else { 0 };
            return self.store.copy_within(from - below..from - below + count, to - below);
        }
        for offset in (0..count).map(|round| round.wrapping_mul(step as usize)) {
            self.store[to.wrapping_add(offset) % STORE] = self.store[from.wrapping_add(offset) % STORE];
        }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16, value: u8) {
        self.store[Self::place(&self.writes, address)] = value;
    }

    #[inline(always)]
    pub fn is_contended(&self, address: u16) -> bool {
        self.contended[usize::from(address >> 13)]
    }

    /// Whether a cycle with this address on the bus is contended even with no MREQ.
    #[inline(always)]
    pub fn stops_clock(&self, address: u16) -> bool {
        self.access.stops_clock[usize::from(address >> 13)]
    }

    #[inline]
    fn screen_page(&self) -> usize {
        BANKS[if self.paging.banks & SHOW_BANK_7 != 0 { 7 } else { 5 }]
    }

    /// The ULA reads its own RAM, whatever the CPU has paged in.
    #[inline]
    pub fn screen(&self) -> Screen<'_> {
        Screen {
            memory: self.bank_from(self.screen_page()),
            control: self.paging.control,
            ulaplus: self.ulaplus.as_ref(),
        }
    }

    pub fn basic_rom(&self) -> &[u8] {
        self.bank_from(BASIC_ROM)
    }

    pub fn rom_page(&self) -> RomPage {
        match self.timex_page(0).unwrap_or_else(|| self.home_page(0)).number {
            OTHER_ROM if self.has_editor => RomPage::Editor,
            OTHER_ROM if self.spec.has_dock => RomPage::Extension,
            BASIC_ROM | OTHER_ROM => RomPage::Basic,
            page if self.spec.has_gate_array && PLUS3_ROMS.contains(&page) => {
                if self.has_editor {
                    RomPage::Plus3
                } else {
                    RomPage::Basic
                }
            }
            _ => RomPage::Cartridge,
        }
    }
}
