//! How each kind of block sounds. A block is spelled out a short phrase at a time.

use super::block::{Block, CLOCK_HZ, Edge, Symbol, high_bits, zx81_bit};

pub const MILLISECOND: u32 = (CLOCK_HZ / 1000) as u32;
const RECORDING_PHRASE: usize = 64;

#[derive(Clone, Copy, Debug)]
pub struct Pulse {
    pub edge: Edge,
    pub length: u32,
}

/// Some pulses, to be played `repeats` times.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub pulses: Vec<Pulse>,
    pub repeats: u16,
}

impl Phrase {
    /// Becomes the block's phrase number `index`, and tells whether there is one.
    pub fn spell(&mut self, block: &Block, index: usize) -> bool {
        self.pulses.clear();
        self.repeats = 1;
        let (count, pause) = self.spell_signal(block, index);
        if index == count && pause > 0 {
            // The last pulse needs an edge to end it before the level can rest.
            self.flips([MILLISECOND]);
            self.push(Edge::Rest(false), u32::from(pause - 1) * MILLISECOND);
        }
        index <= count
    }

    /// Returns how many phrases come before the block's pause, and that pause.
    fn spell_signal(&mut self, block: &Block, index: usize) -> (usize, u16) {
        match block {
            Block::Data(data) => {
                match (index, data.leader) {
                    (0, Some(leader)) => self.tone(leader.pilot, leader.count),
                    (1, Some(leader)) => self.flips(leader.sync),
                    (0 | 1, None) => {}
                    _ => {
                        let bits = data.bits.of_byte(index - 2).into_iter().flatten();
                        bits.for_each(|bit| self.flips([data.lengths[usize::from(bit)]; 2]));
                    }
                }
                (2 + data.bits.bytes.len(), data.pause)
            }
            Block::Zx81 { bytes, pause } => {
                for bit in bytes.get(index).into_iter().flat_map(|&byte| high_bits(byte, 8)) {
                    self.symbol(Edge::To(true), zx81_bit(bit));
                }
                (bytes.len(), *pause)
            }
            Block::Samples { period, bits, pause } => {
                for level in bits.of_byte(index).into_iter().flatten() {
                    self.push(Edge::Rest(level), (*period).into());
                }
                (bits.bytes.len(), *pause)
            }
            Block::Recording { lengths, pause } => {
                self.flips(lengths.chunks(RECORDING_PHRASE).nth(index).unwrap_or_default().iter().copied());
                (lengths.len().div_ceil(RECORDING_PHRASE), *pause)
            }
            Block::Symbols(symbols) => {
                let count = symbols.pilot.len() + symbols.count as usize;
                let symbol = match symbols.pilot.get(index) {
                    Some(&(symbol, repeats)) => {
                        self.repeats = repeats;
                        symbols.pilot_alphabet.get(usize::from(symbol))
                    }
                    None => symbols.symbol(index - symbols.pilot.len()).filter(|_| index < count),
                };
                if let Some(Symbol { edge, lengths }) = symbol {
                    self.symbol(*edge, lengths.iter().copied());
                }
                (count, symbols.pause)
            }
            Block::Pause(pause) => (0, *pause),
            _ => {
                match block {
                    _ if index > 0 => {}
                    Block::Tone { length, count } => self.tone(*length, *count),
                    Block::Pulses(lengths) => self.flips(lengths.iter().copied()),
                    Block::Level(level) => self.push(Edge::Rest(*level), 0),
                    _ => {}
                }
                (1, 0)
            }
        }
    }

    fn push(&mut self, edge: Edge, length: u32) {
        self.pulses.push(Pulse { edge, length });
    }

    fn flips(&mut self, lengths: impl IntoIterator<Item = impl Into<u32>>) {
        lengths.into_iter().for_each(|length| self.push(Edge::Flip, length.into()));
    }

    fn tone(&mut self, length: u16, count: u16) {
        self.flips([length]);
        self.repeats = count;
    }

    fn symbol(&mut self, edge: Edge, mut lengths: impl Iterator<Item = u16>) {
        if let Some(first) = lengths.next() {
            self.push(edge, first.into());
        }
        self.flips(lengths);
    }
}

/// How much there is to play.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    /// Each phrase counts as one pulse more, since even an empty one takes work.
    pub pulses: u64,
    pub time: u64,
}

impl Extent {
    /// None if the block has more than `most` pulses.
    pub fn of(block: &Block, most: u64) -> Option<Self> {
        let (mut extent, mut phrase, mut index) = (Self::default(), Phrase::default(), 0);
        while phrase.spell(block, index) {
            let time: u64 = phrase.pulses.iter().map(|pulse| u64::from(pulse.length)).sum();
            extent.pulses += 1 + phrase.pulses.len() as u64 * u64::from(phrase.repeats.max(1));
            extent.time += time * u64::from(phrase.repeats);
            if extent.pulses > most {
                return None;
            }
            index += 1;
        }
        Some(extent)
    }
}
