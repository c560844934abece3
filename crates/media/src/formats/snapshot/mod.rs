//! Snapshot files: telling the formats apart, their errors, and what their readers and writers share.

mod chunks;
pub mod slot_chunks;
mod sna;
mod szx;
#[cfg(test)]
mod tests;
mod z80;
mod zxs;

use crate::model::{Family, Model};
use crate::snapshot::{BANK, BANKS_48K, Hardware, Snapshot};

/// FLASH is the only thing in a colour machine that counts frames.
const FLASH_CYCLE: u64 = 32;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SnapshotError {
    #[error("the snapshot is cut short: it ends inside {0}")]
    Cut(String),
    #[error("the snapshot is damaged: {0}")]
    Damaged(String),
    #[error("the snapshot is of a machine that zxtower does not have (number {0})")]
    UnknownMachine(u8),
    #[error("the snapshot has format version {0}, which needs a newer zxtower")]
    TooNew(u8),
    #[error("a snapshot of the {0} must be named {names}", names = if .0.family() == Family::Spectrum { ".szx or .z80" } else { ".zxs" })]
    WrongFormat(Model),
    #[error("a .z80 file cannot hold a cartridge: use .szx")]
    HasCartridge,
    #[error("a .z80 file cannot hold a ULAplus palette: use .szx")]
    HasPalette,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Sna,
    Z80,
    Szx,
    Zxs,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Szx, Self::Zxs, Self::Z80, Self::Sna];

    /// The one that holds all of a model's state.
    pub fn native(model: Model) -> Self {
        if model.family() == Family::Spectrum { Self::Szx } else { Self::Zxs }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Sna => "sna",
            Self::Z80 => "z80",
            Self::Szx => "szx",
            Self::Zxs => "zxs",
        }
    }

    pub fn named(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension() == extension)
    }

    /// The format whose signature the bytes start with. Only two have one.
    pub fn signed(bytes: &[u8]) -> Option<Self> {
        let signatures = [(szx::SIGNATURE, Self::Szx), (zxs::SIGNATURE, Self::Zxs)];
        signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, format)| format)
    }

    pub fn parse(self, bytes: &[u8]) -> Result<Snapshot, SnapshotError> {
        match self {
            Self::Sna => sna::parse(bytes),
            Self::Z80 => z80::parse(bytes),
            Self::Szx => szx::parse(bytes),
            Self::Zxs => zxs::parse(bytes),
        }
    }

    pub fn write(self, snapshot: &Snapshot) -> Result<Vec<u8>, SnapshotError> {
        match (self, &snapshot.hardware) {
            (Self::Z80, Hardware::Spectrum(state)) => z80::write(snapshot, state),
            (Self::Szx, Hardware::Spectrum(state)) => Ok(szx::write(snapshot, state)),
            (Self::Zxs, Hardware::Zx81(state)) => Ok(zxs::write(snapshot, state)),
            _ => Err(SnapshotError::WrongFormat(snapshot.model)),
        }
    }
}

fn cut(part: impl ToString) -> SnapshotError {
    SnapshotError::Cut(part.to_string())
}

fn damaged(how: impl ToString) -> SnapshotError {
    SnapshotError::Damaged(how.to_string())
}

/// The banks that a model has.
fn banks(model: Model) -> Vec<usize> {
    let count = model.ram_sizes()[0] * 1024 / BANK;
    BANKS_48K.get(..count).map_or_else(|| (0..count).collect(), Vec::from)
}

/// The frame within the FLASH cycle, and the T-state within the frame.
fn clock(snapshot: &Snapshot) -> (u8, u64) {
    let frame = snapshot.model.timing().frame().0;
    ((snapshot.time.0 / frame % FLASH_CYCLE) as u8, snapshot.time.0 % frame)
}

fn time(model: Model, flash_frame: u8, beam: u64) -> crate::time::TStates {
    let frame = model.timing().frame();
    frame * (u64::from(flash_frame) % FLASH_CYCLE) + crate::time::TStates(beam % frame.0)
}
