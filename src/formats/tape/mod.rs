//! What the tape formats share: telling them apart, their errors, and the programs on a tape.

mod cued;
mod describe;
mod needs;
#[cfg(test)]
mod tests;

pub use cued::{Cued, Recorded, spectrum_program};
pub use describe::{describe, name_of};

use super::p::PFileError;
use super::{p81, tap, tzx, wav};
use crate::basic::ProgramError;
use crate::tape::catalogue::Damage;
use crate::tape::{Tape, TooLong};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TapeError {
    #[error("not a {0}")]
    NotA(&'static str),
    #[error("it is of TZX version {0}, and only version 1 is known")]
    Version(u8),
    #[error("the tape is cut short: block {block}, at byte {offset}, runs past the end of the file")]
    Cut { block: usize, offset: usize },
    #[error("block {block}, at byte {offset}, is damaged: {cause}")]
    Invalid { block: usize, offset: usize, cause: &'static str },
    #[error("block {block}: {cause}")]
    Zx81 { block: usize, cause: PFileError },
    #[error("cannot use this WAV file: {0}")]
    Wav(String),
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error(transparent)]
    Damage(#[from] Damage),
    #[error(transparent)]
    Program(#[from] ProgramError),
    #[error("the tape is blank: there is no signal on it")]
    Blank,
    #[error("there is nothing on the tape that LOAD would find: it has no header")]
    NoFile,
    #[error("there is no BASIC program on the tape")]
    NoBasic,
    #[error("the program is too big for a tape: it has {0} bytes")]
    TooBig(usize),
    #[error("block {block} is of a kind that a {format} file cannot hold: use .tzx or .wav")]
    Unfit { block: usize, format: &'static str },
    #[error("the tape is too long for a WAV file: it plays for over {0} minutes")]
    TooLongForSound(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Tap,
    Tzx,
    Wav,
    P81,
}

impl Format {
    /// The format that a lower-case extension stands for.
    pub fn named(extension: &str) -> Option<Self> {
        let formats = [("tap", Self::Tap), ("tzx", Self::Tzx), ("wav", Self::Wav), ("p81", Self::P81)];
        formats.into_iter().find(|&(name, _)| name == extension).map(|(_, format)| format)
    }

    pub fn of(bytes: &[u8]) -> Option<Self> {
        if bytes.starts_with(tzx::SIGNATURE) {
            Some(Self::Tzx)
        } else if wav::is_likely(bytes) {
            Some(Self::Wav)
        } else if tap::is_likely(bytes) {
            Some(Self::Tap)
        } else {
            p81::is_likely(bytes).then_some(Self::P81)
        }
    }

    pub fn parse(self, bytes: &[u8]) -> Result<Tape, TapeError> {
        let tape = match self {
            Self::Tap => tap::parse(bytes),
            Self::Tzx => tzx::parse(bytes),
            Self::Wav => wav::parse(bytes),
            Self::P81 => p81::parse(bytes),
        }?;
        if tape.signals(0).next().is_none() { Err(TapeError::Blank) } else { Ok(tape) }
    }

    pub fn write(self, tape: &Tape) -> Result<Vec<u8>, TapeError> {
        match self {
            Self::Tap => tap::write(tape),
            Self::Tzx => Ok(tzx::write(tape)),
            Self::Wav => wav::write(tape),
            Self::P81 => p81::write(tape),
        }
    }
}

/// How many bytes at the end of a file may be filler: some tools add zeros, and CP/M its end mark.
pub(super) fn padding(bytes: &[u8]) -> usize {
    bytes.iter().rev().take_while(|&&byte| byte == 0 || byte == 0x1A).count()
}
