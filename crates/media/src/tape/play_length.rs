//! The length of a block in pulses and in time, computed without generating its pulses.

use super::block::{Bits, Block, Symbol, Symbols, zx81_bit};
use super::pulse_group::{self, MILLISECOND};
use super::{CLOCK_HZ, MOST_HOURS, MOST_PULSES};
use std::iter::Sum;
use std::ops::{Add, Mul};

/// Sums saturate, since a few bytes of a file can ask for an enormous count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayLength {
    /// Each pulse group counts as one extra pulse, since even an empty one takes work.
    pub pulses: u64,
    pub time: u64,
}

impl PlayLength {
    pub fn of(block: &Block) -> Self {
        let (groups, pause) = pulse_group::groups_and_pause(block);
        let pause =
            Self { pulses: if pause > 0 { 2 } else { 0 }, time: u64::from(pause) * u64::from(MILLISECOND) };
        Self { pulses: groups as u64 + 1, time: 0 } + signal(block) + pause
    }

    pub fn is_too_long(self) -> bool {
        self.pulses > MOST_PULSES || self.time > MOST_HOURS * 3600 * CLOCK_HZ
    }

    /// More than any play order has, in which repeats may add to a tape that is at the limits.
    pub fn is_far_too_long(self) -> bool {
        self.pulses > 2 * MOST_PULSES || self.time > 2 * MOST_HOURS * 3600 * CLOCK_HZ
    }

    /// A group with zero repeats is still generated once, so its pulses count.
    fn repeated(self, repeats: u16) -> Self {
        Self { pulses: self.pulses * u64::from(repeats.max(1)), time: self.time * u64::from(repeats) }
    }
}

fn signal(block: &Block) -> PlayLength {
    match block {
        Block::Data(data) => {
            let leader =
                data.leader.map(|leader| pulses([leader.pilot]).repeated(leader.count) + pulses(leader.sync));
            leader.unwrap_or_default() + bits(&data.bits, data.lengths.map(|length| pulses([length; 2])))
        }
        Block::Zx81 { bytes, .. } => whole_bytes(bytes, [false, true].map(|bit| pulses(zx81_bit(bit)))),
        Block::Samples { period, bits: samples, .. } => bits(samples, [pulses([*period]); 2]),
        Block::Recording { lengths, .. } => pulses(lengths.iter().copied()),
        Block::Symbols(block) => symbols(block),
        Block::Tone { length, count } => pulses([*length]).repeated(*count),
        Block::Pulses(lengths) => pulses(lengths.iter().copied()),
        Block::Level(_) => pulses([0_u16]),
        _ => PlayLength::default(),
    }
}

fn pulses(lengths: impl IntoIterator<Item = impl Into<u64>>) -> PlayLength {
    lengths.into_iter().map(|length| PlayLength { pulses: 1, time: length.into() }).sum()
}

/// `of_bit` has the lengths of a 0 and of a 1.
fn bits(bits: &Bits, of_bit: [PlayLength; 2]) -> PlayLength {
    let Some((_, whole)) = bits.bytes.split_last() else { return PlayLength::default() };
    whole_bytes(whole, of_bit) + bits.of_byte(whole.len()).map(|bit| of_bit[usize::from(bit)]).sum()
}

fn whole_bytes(bytes: &[u8], [zero, one]: [PlayLength; 2]) -> PlayLength {
    let ones: u64 = bytes.iter().map(|byte| u64::from(byte.count_ones())).sum();
    one * ones + zero * (8 * bytes.len() as u64 - ones)
}

fn symbols(symbols: &Symbols) -> PlayLength {
    let play_lengths = |alphabet: &[Symbol]| -> Vec<PlayLength> {
        alphabet.iter().map(|symbol| pulses(symbol.lengths.iter().copied())).collect()
    };
    let (pilot_alphabet, alphabet) = (play_lengths(&symbols.pilot_alphabet), play_lengths(&symbols.alphabet));
    let pilot = (symbols.pilot.iter())
        .filter_map(|&(number, repeats)| Some(pilot_alphabet.get(usize::from(number))?.repeated(repeats)));
    let stream = match alphabet[..] {
        // An alphabet of one symbol takes no bits, so the size of the file does not limit the count.
        [only] => only * symbols.count.into(),
        _ => (0..symbols.count as usize).filter_map(|at| alphabet.get(symbols.number(at)?).copied()).sum(),
    };
    pilot.sum::<PlayLength>() + stream
}

impl Add for PlayLength {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { pulses: self.pulses.saturating_add(other.pulses), time: self.time.saturating_add(other.time) }
    }
}

impl Mul<u64> for PlayLength {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        Self { pulses: self.pulses.saturating_mul(count), time: self.time.saturating_mul(count) }
    }
}

impl Sum for PlayLength {
    fn sum<I: Iterator<Item = Self>>(play_lengths: I) -> Self {
        play_lengths.fold(Self::default(), Add::add)
    }
}
