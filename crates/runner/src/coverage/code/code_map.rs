//! [`CodeMap`]: for each address, the routine that it is in and the source line that it came from.
//!
//! A routine reaches from its label to the next label, or to the end of the ROM or of a bank.

use crate::machine_code::{SourceLine, Symbols};
use media::model::{Family, Model};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;

const PAGED: usize = 0xC000;
const BANK_SIZE: usize = 0x4000;
const BANKS: usize = 8;
const MEMORY: usize = 0x10000;
/// In the tables, in the place of an index.
const NONE: u32 = u32::MAX;
const FIRMWARE: u32 = u32::MAX - 1;

/// What time is charged to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Routine {
    /// By its index in [`CodeMap::labels`].
    Named(u32),
    /// Code after that label, called at this address, which has no label of its own.
    After(u32, u16),
    /// Code in RAM with no label before it.
    Unnamed,
    /// The firmware, as long as no symbols name its parts.
    Rom,
    /// The same, entered from a program at this address.
    RomAt(u16),
    RomInterrupt,
}

impl Routine {
    pub fn is_rom(self) -> bool {
        matches!(self, Self::Rom | Self::RomAt(_) | Self::RomInterrupt)
    }

    pub fn label(self) -> Option<usize> {
        match self {
            Self::Named(index) | Self::After(index, _) => Some(index as usize),
            _ => None,
        }
    }

    /// Whether both are at the same addresses, however they were entered.
    pub fn is_same_code(self, other: Self) -> bool {
        self.label() == other.label() && self.is_rom() == other.is_rom()
    }
}

#[derive(PartialEq, Eq)]
pub struct Label {
    pub address: u16,
    pub bank: Option<u8>,
    pub name: String,
    pub symbol_file: PathBuf,
}

/// What is at an address.
#[derive(Clone, Copy)]
pub struct Spot {
    pub address: u16,
    pub routine: Routine,
    /// It is the routine's first instruction.
    pub is_entry: bool,
    /// The index in [`CodeMap::instructions`].
    pub instruction: Option<usize>,
}

pub struct CodeMap {
    /// Both in the order of their addresses.
    pub labels: Vec<Label>,
    pub instructions: Vec<SourceLine>,
    /// For each address, the indices of its label and its instruction. If the symbols name banks, banks 1 to 7
    /// follow bank 0.
    table: Vec<(u32, u32)>,
}

impl CodeMap {
    pub fn new(symbols: &Symbols, model: Model) -> Self {
        let label = |(address, name, file): (u16, &str, &std::path::Path)| Label {
            address,
            bank: symbols.bank_of(name),
            name: name.into(),
            symbol_file: file.into(),
        };
        let labels: Vec<Label> = symbols.routines().into_iter().map(label).collect();
        let instructions = symbols.source_lines().to_vec();
        let banks: BTreeSet<u8> = instructions.iter().filter_map(|line| line.bank).collect();
        // Code for one bank can run on a machine that has none.
        let is_paged = banks.len() > usize::from(!model.spec().has_ram_banks);
        let size = if is_paged { PAGED + BANKS * BANK_SIZE } else { MEMORY };
        let mut map = Self { labels, instructions, table: vec![(NONE, NONE); size] };
        map.fill(model);
        map
    }

    fn fill(&mut self, model: Model) {
        let is_paged = self.table.len() > MEMORY;
        let cells = |address: u16, bank: Option<u8>| {
            let banks = match bank.map(usize::from) {
                _ if !is_paged || usize::from(address) < PAGED => 0..1,
                Some(bank) => bank..bank + 1,
                None => 0..BANKS,
            };
            banks.map(move |bank| usize::from(address) + bank * BANK_SIZE)
        };
        for (index, label) in (0..).zip(&self.labels) {
            cells(label.address, label.bank).for_each(|cell| self.table[cell].0 = index);
        }
        for (index, line) in (0..).zip(&self.instructions) {
            cells(line.address, line.bank).for_each(|cell| self.table[cell].1 = index);
        }
        let (rom_end, in_ram) = firmware_addresses(model);
        let is_free = self.table[in_ram.clone()].iter().all(|&cell| cell == (NONE, NONE));
        let mut current = FIRMWARE;
        for (cell, (label, _)) in self.table.iter_mut().enumerate() {
            // Code may run on from fixed memory into bank 0.
            if cell == rom_end || cell >= MEMORY && cell % BANK_SIZE == 0 {
                current = NONE;
            }
            current = if *label == NONE { current } else { *label };
            *label = current;
        }
        if is_free || model.family() == Family::Zx81 {
            self.table[in_ram].fill((FIRMWARE, NONE));
        }
    }

    /// A number that the addresses of one routine share, and the index in [`Self::instructions`]. `bank` is the one at
    /// the top of memory.
    #[inline(always)]
    pub fn cell(&self, address: u16, bank: u8) -> (u32, Option<usize>) {
        let is_paged = self.table.len() > MEMORY && usize::from(address) >= PAGED;
        let offset = if is_paged { usize::from(bank) * BANK_SIZE } else { 0 };
        let (label, instruction) = self.table[usize::from(address) + offset];
        (label, if instruction == NONE { None } else { Some(instruction as usize) })
    }

    #[inline]
    pub fn spot(&self, address: u16, bank: u8) -> Spot {
        let (label, instruction) = self.cell(address, bank);
        let (routine, is_entry) = match label {
            NONE => (Routine::Unnamed, false),
            FIRMWARE => (Routine::Rom, false),
            index => (Routine::Named(index), self.labels[index as usize].address == address),
        };
        Spot { address, routine, is_entry, instruction }
    }

    /// The instruction that the label is on, if the symbols have source lines.
    pub fn first_instruction(&self, label: &Label) -> Option<usize> {
        self.spot(label.address, label.bank.unwrap_or_default()).instruction
    }

    pub fn name(&self, routine: Routine) -> String {
        match routine {
            Routine::Named(index) => self.labels[index as usize].name.clone(),
            Routine::After(index, address) => {
                let label = &self.labels[index as usize];
                format!("{}+{}", label.name, address - label.address)
            }
            Routine::Unnamed => "(no symbol)".into(),
            Routine::Rom => "(ROM)".into(),
            Routine::RomAt(address) => format!("(ROM ${address:04X})"),
            Routine::RomInterrupt => "(ROM interrupt)".into(),
        }
    }
}

/// The end of the ROM, and where the firmware runs outside it: a ZX81's display, or routines for paging.
fn firmware_addresses(model: Model) -> (usize, Range<usize>) {
    match model {
        _ if model.family() == Family::Zx81 => (0x2000, 0xC000..MEMORY),
        _ if model.spec().has_ram_banks => (0x4000, 0x5B00..0x5C00),
        _ if model.spec().has_dock => (0x4000, 0x6200..0x6840),
        _ => (0x4000, 0..0),
    }
}
