//! Tapes: their blocks, the deck that plays blocks as edges, and the recorder and decoder that turn
//! edges back into blocks.

pub mod block;
pub mod catalogue;
mod deck;
mod decode;
mod menus;
mod play_length;
mod play_order;
mod player;
mod pulse_group;
mod recorder;
mod stored;
#[cfg(test)]
mod tests;
mod transcribe;

pub use block::{Block, CLOCK_HZ, Data};
pub use deck::{Control, Deck};
pub use decode::decode;
pub use menus::Branch;
pub use recorder::{Recorder, Signal};
pub use transcribe::transcribe;

use menus::MOST_BRANCHES;
use play_length::PlayLength;
use play_order::Choice;
use player::{Player, PlayerEvent};
use std::path::PathBuf;
use std::sync::Arc;

pub const MOST_BLOCKS: usize = 100_000;
/// About 4 MiB of data, or six hours of it at the standard speed.
const MOST_PULSES: u64 = 1 << 26;
const MOST_HOURS: u64 = 12;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLong {
    #[error("the tape has more than {MOST_BLOCKS} blocks")]
    Blocks,
    #[error("the tape is too long: by block {0} it passes {MOST_PULSES} pulses or {MOST_HOURS} hours")]
    Signal(usize),
    #[error("the tape's menus have more than {MOST_BRANCHES} choices, or too much to play in all")]
    Menus,
}

/// A tape's blocks and their play order. A position is an index into that order, not into the file.
/// Clones share the blocks.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tape(Arc<TapeData>, Option<Arc<Origin>>);

/// The file that a tape came from. It goes with the tape through rewinds and save slots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub path: PathBuf,
    /// The file within it, if it is a zip.
    pub entry: Option<String>,
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Contents {
    blocks: Vec<Block>,
    play_lengths: Vec<PlayLength>,
}

#[derive(Debug, Default, PartialEq, Eq)]
struct TapeData {
    contents: Arc<Contents>,
    /// What was chosen at the tape's menus.
    choices: Vec<Choice>,
    /// For each position, the block and the time at which it starts.
    order: Vec<(usize, u64)>,
    time: u64,
    /// The position after the last block with a signal.
    end: usize,
}

impl Tape {
    pub fn new(blocks: Vec<Block>) -> Result<Self, TooLong> {
        if blocks.len() > MOST_BLOCKS {
            return Err(TooLong::Blocks);
        }
        let (mut play_lengths, mut total) = (Vec::new(), PlayLength::default());
        for (block, number) in blocks.iter().zip(1..) {
            let play_length = PlayLength::of(block);
            total = total + play_length;
            if total.is_too_long() {
                return Err(TooLong::Signal(number));
            }
            play_lengths.push(play_length);
        }
        let order = play_order::play_order(&blocks, &play_lengths, &[]);
        Ok(Self::in_order(Arc::new(Contents { blocks, play_lengths }), order, Vec::new()))
    }

    fn in_order(contents: Arc<Contents>, order: Vec<usize>, choices: Vec<Choice>) -> Self {
        let mut data = TapeData { contents, choices, order: Vec::new(), time: 0, end: 0 };
        for index in order {
            data.order.push((index, data.time));
            data.time += data.contents.play_lengths[index].time;
            if data.contents.blocks[index].has_signal() {
                data.end = data.order.len();
            }
        }
        Self(Arc::new(data), None)
    }

    /// None for the tape that a machine was started with.
    pub fn origin(&self) -> Option<&Origin> {
        self.1.as_deref()
    }

    pub fn with_origin(self, origin: Option<Origin>) -> Self {
        Self(self.0, origin.map(Arc::new))
    }

    /// In the order of the file.
    pub fn blocks(&self) -> &[Block] {
        &self.0.contents.blocks
    }

    pub fn at(&self, position: usize) -> Option<&Block> {
        self.0.order.get(position).map(|&(index, _)| &self.blocks()[index])
    }

    /// The block's number in the file, from 1, as messages give it.
    pub fn number(&self, position: usize) -> usize {
        self.0.order.get(position).map_or(self.blocks().len(), |&(index, _)| index + 1)
    }

    /// The blocks that play from a position on, without jumps, loops, calls or menus.
    pub fn played_from(&self, position: usize) -> impl Iterator<Item = &Block> {
        use Block::{Call, Jump, LoopEnd, LoopStart, Menu, Return};
        let blocks = (position..).map_while(|position| self.at(position));
        blocks.filter(|block| !matches!(block, Jump(_) | LoopStart(_) | LoopEnd | Call(_) | Return | Menu(_)))
    }

    /// The blocks that have a signal, from a position on, with their positions.
    pub fn signals(&self, from: usize) -> impl Iterator<Item = (usize, &Block)> {
        (from..self.0.end)
            .filter_map(|position| Some((position, self.at(position).filter(|block| block.has_signal())?)))
    }

    /// The whole playing time.
    pub fn time(&self) -> u64 {
        self.0.time
    }

    /// Each pulse's level and length. Neighbours may have the same level.
    pub fn pulses(&self) -> impl Iterator<Item = (bool, u32)> {
        Player::new(self.clone(), 0).filter_map(|event| match event {
            PlayerEvent::Pulse(level, length) => Some((level, length)),
            PlayerEvent::Stop { .. } => None,
        })
    }

    /// The times between edges, unless there are more than `most`.
    pub fn edges(&self, most: usize) -> Option<Vec<u32>> {
        let (mut lengths, mut last) = (Vec::<u32>::new(), None);
        for (level, length) in self.pulses().filter(|&(_, length)| length > 0) {
            match lengths.last_mut().filter(|_| last == Some(level)) {
                Some(longer) => *longer = longer.saturating_add(length),
                None => lengths.push(length),
            }
            last = Some(level);
            if lengths.len() > most {
                return None;
            }
        }
        Some(lengths)
    }
}
