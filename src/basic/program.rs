//! A program as the machine stores it: numbered lines of bytes.

use std::collections::HashSet;

use super::Language;

/// The line number, high byte first, and the length of the body, low byte first.
const HEADER: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub number: u16,
    /// With its end byte, and shorter than 64 KiB.
    pub body: Vec<u8>,
}

impl Line {
    /// The bytes that the line takes in memory.
    pub fn size(&self) -> usize {
        HEADER + self.body.len()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Program {
    pub lines: Vec<Line>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the {computer} BASIC is damaged or protected: the line at byte {offset} runs past the end of \
     the program"
)]
pub struct ProgramError {
    computer: &'static str,
    offset: usize,
}

impl Program {
    /// Follows the length fields, since a comment or a number may contain the end byte.
    pub fn from_bytes(bytes: &[u8], language: Language) -> Result<Self, ProgramError> {
        let mut lines = Vec::new();
        let mut rest = bytes;
        while !rest.is_empty() {
            let line = read_line(rest).ok_or(ProgramError {
                computer: language.tables().computer,
                offset: bytes.len() - rest.len(),
            })?;
            rest = &rest[line.size()..];
            lines.push(line);
        }
        Ok(Self { lines })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for line in &self.lines {
            bytes.extend(line.number.to_be_bytes());
            bytes.extend((line.body.len() as u16).to_le_bytes());
            bytes.extend(&line.body);
        }
        bytes
    }

    /// Adds the lines of `later`, which replace any that have the same numbers.
    pub fn merge(&mut self, later: Self) {
        let replaced: HashSet<u16> = later.lines.iter().map(|line| line.number).collect();
        self.lines.retain(|line| !replaced.contains(&line.number));
        // A program on its own keeps its order, which a protected one may depend on.
        let interleave = !self.lines.is_empty();
        self.lines.extend(later.lines);
        if interleave {
            self.lines.sort_by_key(|line| line.number);
        }
    }
}

fn read_line(bytes: &[u8]) -> Option<Line> {
    let (&[high, low, length_low, length_high], rest) = bytes.split_first_chunk()?;
    let body = rest.get(..usize::from(u16::from_le_bytes([length_low, length_high])))?;
    Some(Line { number: u16::from_be_bytes([high, low]), body: body.to_vec() })
}
