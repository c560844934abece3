//! Taking down the edges that a machine sends to the tape.

use super::{Block, CLOCK_HZ, decode};
use crate::time::TStates;

/// Any recording has more edges in a frame than this. The ZX81's picture, on the same wire, has 2.
const FEWEST_EDGES: usize = 8;
/// More than the longest block has.
const MOST_EDGES: usize = 10_000_000;

#[derive(Clone, Debug)]
pub struct Recorder {
    clock_hz: u64,
    lengths: Vec<u32>,
    /// How many of them came before this frame.
    earlier: usize,
    level: bool,
    last_edge: u64,
}

impl Recorder {
    pub fn new(clock_hz: u64) -> Self {
        Self { clock_hz, lengths: Vec::new(), earlier: 0, level: false, last_edge: 0 }
    }

    pub fn write(&mut self, level: bool, now: TStates) {
        if level != self.level {
            let time = (u128::from(now.0) * u128::from(CLOCK_HZ) / u128::from(self.clock_hz)) as u64;
            self.lengths.push(u32::try_from(time - self.last_edge).unwrap_or(u32::MAX));
            (self.level, self.last_edge) = (level, time);
        }
    }

    /// Tells whether the signal has come and gone.
    pub fn end_frame(&mut self) -> bool {
        let goes_on = self.lengths.len() - self.earlier >= FEWEST_EDGES && self.lengths.len() < MOST_EDGES;
        if goes_on {
            self.earlier = self.lengths.len();
        } else if self.earlier == 0 {
            self.lengths.clear();
        }
        !goes_on && self.earlier > 0
    }

    pub fn finish(mut self) -> Vec<Block> {
        // The silence since is the last pulse.
        self.lengths.push(CLOCK_HZ as u32);
        decode(&self.lengths)
    }
}
