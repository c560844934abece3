//! Adds up band-limited steps, and reads them out as samples with no DC.

use super::SAMPLE_RATE;
use super::kernel::{KERNEL, PHASES, TAPS, UNIT_BITS};
use media::time::TStates;

/// The level loses one part in 512 each sample, as through a capacitor: a 15 Hz high-pass.
const LEAK_BITS: u32 = 9;

#[derive(Clone)]
pub struct Mixer {
    clock_hz: u64,
    /// Moves on by whole seconds, which are whole numbers of samples, so nothing drifts.
    origin: TStates,
    /// Samples taken since `origin`.
    taken: u64,
    /// How much each sample not yet taken differs from the one before.
    changes: Vec<i32>,
    level: i32,
}

impl Mixer {
    pub fn new(clock_hz: u64, now: TStates) -> Self {
        Self { clock_hz, origin: now, taken: 0, changes: Vec::new(), level: 0 }
    }

    /// Steps may come in any order, but none from before the last `take`.
    pub fn step(&mut self, time: TStates, height: i16) {
        if height == 0 {
            return;
        }
        let (sample, phase) = self.place(time);
        if self.changes.len() < sample + TAPS {
            self.changes.resize(sample + 16 * TAPS, 0);
        }
        let changes = &mut self.changes[sample..sample + TAPS];
        // Working on a copy of the row lets the compiler use vector instructions.
        let weights = KERNEL[phase];
        for (change, weight) in changes.iter_mut().zip(weights) {
            *change = change.wrapping_add(i32::from(weight) * i32::from(height));
        }
    }

    pub fn take(&mut self, now: TStates, out: &mut Vec<i16>) {
        let (count, _) = self.place(now);
        self.changes.resize(count + TAPS, 0);
        let mut level = self.level;
        // In silence the level has stopped leaking, and is less than one step of a sample.
        if level >> LEAK_BITS == 0 && self.changes[..count].iter().fold(0, |any, change| any | change) == 0 {
            self.changes.drain(..count);
            out.resize(out.len() + count, 0);
        } else {
            out.extend(self.changes.drain(..count).map(|change| {
                level = (level - (level >> LEAK_BITS)).wrapping_add(change);
                (level / (1 << UNIT_BITS)).clamp(i16::MIN.into(), i16::MAX.into()) as i16
            }));
        }
        self.level = level;

        self.taken += count as u64;
        self.origin += TStates(self.clock_hz) * (self.taken / u64::from(SAMPLE_RATE));
        self.taken %= u64::from(SAMPLE_RATE);
    }

    /// The index in `changes` of the sample that `time` falls in, and the phase within it.
    fn place(&self, time: TStates) -> (usize, usize) {
        let phases = PHASES as u64;
        let position = (time - self.origin).0 * (u64::from(SAMPLE_RATE) * phases) / self.clock_hz;
        ((position / phases).saturating_sub(self.taken) as usize, (position % phases) as usize)
    }
}
