//! When the ULA reads the screen, and how long that delays the CPU. Times count from the start of INT.

use media::model::{ModelSpec, Timing, UlaTiming};
use std::sync::Arc;

pub const PICTURE_LINES: u64 = 192;
/// The part of a line in which the ULA reads the screen.
const PICTURE_T_STATES: u64 = 128;
/// Longer than any frame, and a power of two so that an index needs only a mask.
pub const DELAYS: usize = 1 << 17;

#[derive(Clone, Copy)]
pub struct ScreenTiming {
    pub timing: Timing,
    pub ula: UlaTiming,
}

impl ScreenTiming {
    pub fn of(spec: &ModelSpec) -> Self {
        Self { timing: spec.timing, ula: spec.ula.expect("the Spectrum family has a ULA") }
    }

    /// The line and the first column of the two cells that the ULA is reading at this time, and how many
    /// of their 8 T have passed. It reads their pixels and attributes from the third T-state to the sixth.
    pub fn read_at(self, beam: u64) -> Option<(usize, usize, u64)> {
        let time = beam.checked_sub(self.ula.first_pixel)?;
        let (y, across) = (time / self.timing.line.0, time % self.timing.line.0);
        (y < PICTURE_LINES && across < PICTURE_T_STATES).then_some((
            y as usize,
            (across / 8 * 2) as usize,
            across % 8,
        ))
    }

    /// For each T-state of a frame, how long a contended cycle that starts then must wait.
    pub fn delays(self) -> Arc<[u8; DELAYS]> {
        let mut delays = Arc::new([0; DELAYS]);
        let table = Arc::make_mut(&mut delays);
        for line in 0..PICTURE_LINES {
            let start =
                (self.ula.first_pixel - self.ula.contention.lead + line * self.timing.line.0) as usize;
            table[start..][..PICTURE_T_STATES as usize].as_chunks_mut().0.fill(self.ula.contention.delays);
        }
        delays
    }
}
