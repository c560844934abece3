//! A machine's whole state as plain data, in no file format.

use crate::model::Model;
use crate::time::TStates;
use crate::ulaplus::UlaPlus;
use z80::Cpu;

pub const BANK: usize = 0x4000;
pub const CHUNK: usize = 0x2000;
/// The banks of a 48K machine, in address order.
pub const BANKS_48K: [usize; 3] = [5, 2, 0];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub model: Model,
    /// The machine that the file names, if `model` only stands in for it.
    pub named_machine: Option<&'static str>,
    /// If it is halted, PC is at the HALT, as in every file format.
    pub cpu: Cpu,
    /// On a colour machine, only the place in the frame and in the FLASH cycle matter.
    pub time: TStates,
    /// The firmware that was running, unless it is an original. The state is valid only with that firmware.
    pub rom: Option<Vec<u8>>,
    pub hardware: Hardware,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hardware {
    Zx81(Zx81State),
    Spectrum(SpectrumState),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Zx81State {
    pub ram_kib: usize,
    /// From 2000h to the top of RAM.
    pub memory: Vec<u8>,
    pub address_bus: u16,
    pub next_hsync: TStates,
    pub nmi_on: bool,
    pub nmi_falls: TStates,
    pub wait_falls: TStates,
    pub vsync: bool,
    pub character_line: u8,
    pub beam: Beam,
}

/// Where a television is in its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beam {
    pub line: u64,
    pub line_start: TStates,
    pub sync_start: Option<TStates>,
    pub last_vsync: TStates,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpectrumState {
    /// All eight banks. A 48K machine uses [`BANKS_48K`].
    pub ram: Vec<u8>,
    /// The last byte written to port FE.
    pub ula: u8,
    pub paging: Paging,
    pub ay: [u8; 16],
    pub ay_selected: u8,
    pub cartridge: Vec<Chunk>,
    /// A bit for each chunk of HOME memory in which a cartridge has put RAM for ROM, or ROM for RAM.
    pub swapped_home_chunks: u8,
    /// On an issue 2 board, the EAR bit of port FE also follows MIC.
    pub is_issue_2: bool,
    /// A 48K has an AY on the 128K's ports.
    pub has_extra_ay: bool,
    /// None unless it is fitted.
    pub ulaplus: Option<UlaPlus>,
}

impl Default for SpectrumState {
    fn default() -> Self {
        let (ram, paging) = (vec![0; 8 * BANK], Paging::default());
        Self {
            ram,
            ula: 0,
            paging,
            ay: [0; 16],
            ay_selected: 0,
            cartridge: Vec::new(),
            swapped_home_chunks: 0,
            is_issue_2: false,
            has_extra_ay: false,
            ulaplus: None,
        }
    }
}

impl SpectrumState {
    pub fn bank(&self, number: usize) -> &[u8] {
        &self.ram[number * BANK..][..BANK]
    }

    pub fn bank_mut(&mut self, number: usize) -> &mut [u8] {
        &mut self.ram[number * BANK..][..BANK]
    }

    /// The chunks that `swapped_home_chunks` stands for.
    pub fn home_chunks(&self, rom: &[u8]) -> Vec<Chunk> {
        let memory = [&rom[..BANK], self.bank(5), self.bank(2), self.bank(0)].concat();
        let swapped = memory
            .as_chunks()
            .0
            .iter()
            .enumerate()
            .filter(|(number, _)| self.swapped_home_chunks >> number & 1 != 0);
        swapped
            .map(|(number, &bytes)| Chunk {
                bank: Bank::Home,
                number,
                is_ram: number < 2,
                bytes: bytes.into(),
            })
            .collect()
    }

    /// Fills the memory from 4000h up, as far as `bytes` go.
    pub fn fill_48k(&mut self, bytes: &[u8]) {
        for (bank, bytes) in BANKS_48K.into_iter().zip(bytes.chunks(BANK)) {
            self.bank_mut(bank)[..bytes.len()].copy_from_slice(bytes);
        }
    }
}

/// The registers that decide what the CPU and the ULA see.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paging {
    /// Port 7FFD of the 128K.
    pub banks: u8,
    /// Port 1FFD of the +2A.
    pub special: u8,
    /// Port F4 of the Timex models: a bit for each chunk that is not HOME memory.
    pub chunks: u8,
    /// Port FF of the Timex models.
    pub control: u8,
}

impl Paging {
    /// In `banks`: the second ROM of a pair.
    pub const SECOND_ROM: u8 = 0x10;
    /// In `banks`: neither that port nor `special` takes another write.
    pub const LOCK: u8 = 0x20;
    /// In `special`: RAM fills the map.
    pub const ALL_RAM: u8 = 0x01;
    /// In `special`, without `ALL_RAM`: the second pair of ROMs.
    pub const SECOND_PAIR: u8 = 0x04;

    /// Where only port 7FFD is known, gives a +2A the ROM that is most like the one that a 128K would have.
    pub fn infer_special(&mut self) {
        self.special = if self.banks & Self::SECOND_ROM != 0 { Self::SECOND_PAIR } else { 0 };
    }
}

/// The three sets of memory of a TS2068.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Dock,
    Exrom,
    Home,
}

/// 8 KiB of a cartridge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub bank: Bank,
    /// From 0 to 7.
    pub number: usize,
    pub is_ram: bool,
    pub bytes: Box<[u8; CHUNK]>,
}

impl Snapshot {
    /// The same state on another model, if that has all the memory and the ports that the state is using.
    pub fn on(mut self, model: Model) -> Option<Self> {
        if model == self.model {
            return Some(self);
        }
        let (own, wanted) = (self.model.spec(), model.spec());
        let Hardware::Spectrum(state) = &mut self.hardware else { return None };
        let fits = wanted.family == own.family
            && wanted.ram_sizes[0] >= own.ram_sizes[0]
            && wanted.has_dock == own.has_dock
            && (wanted.has_scld || !own.has_scld)
            && state.paging.special & Paging::ALL_RAM == 0;
        if !fits {
            return None;
        }
        if wanted.has_ram_banks && !own.has_ram_banks {
            state.paging.banks = Paging::SECOND_ROM | Paging::LOCK;
        }
        state.paging.special = 0;
        if wanted.has_gate_array {
            state.paging.infer_special();
        }
        let size = wanted.rom_sizes[0] * 1024;
        self.rom = self.rom.map(|rom| match rom.len() {
            length if length > size => [&rom[..BANK], &rom[length - BANK..]].concat(),
            length => rom.repeat(size / length.max(1)),
        });
        // The frames differ in length, and the place in the frame is what counts.
        let (frame, new_frame) = (own.timing.frame().0, wanted.timing.frame().0);
        let time = TStates(self.time.0 / frame * new_frame + (self.time.0 % frame).min(new_frame - 1));
        Some(Self { model, time, named_machine: None, ..self })
    }
}
