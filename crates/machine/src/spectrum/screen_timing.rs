//! When the ULA reads the screen, and how long that delays the CPU. Times count from the start of INT.

use media::model::{Model, ModelSpec, Timing, UlaTiming};
use std::ops::Range;
use std::sync::OnceLock;

pub const PICTURE_LINES: u64 = 192;
/// The part of a line in which the ULA reads the screen.
const PICTURE_T_STATES: u64 = 128;
/// Longer than any frame, and a power of two so that an index needs only a mask.
const FRAME: usize = 1 << 17;
/// The lengths of the internal cycles that have a table. Any other is made of those.
const IDLE_LENGTHS: [u8; 4] = [1, 2, 5, 7];
/// More than an instruction that starts before the picture can reach into it, with the lead of the contention.
const MARGIN: u64 = 48;

/// For each T-state of a frame, how long the ULA holds up so many contended cycles of 1 T that start then.
#[derive(Clone, Copy)]
pub struct Delays(&'static Tables);

type Tables = [u8; FRAME * IDLE_LENGTHS.len()];

impl Delays {
    /// The tables are large, so each model's are made once.
    pub fn of(model: Model) -> Self {
        static TABLES: [OnceLock<Box<Tables>>; Model::ALL.len()] = [const { OnceLock::new() }; _];
        Self(TABLES[model as usize].get_or_init(|| ScreenTiming::of(model.spec()).delay_tables()))
    }

    /// How long one contended cycle must wait.
    #[inline(always)]
    pub fn at(&self, beam: u64) -> u64 {
        self.0[beam as usize % FRAME].into()
    }

    #[inline(always)]
    pub fn after_idling(&self, beam: u64, t_states: u8) -> u64 {
        let after = |beam: u64, table: usize| {
            beam + u64::from(self.0[table * FRAME + beam as usize % FRAME]) + u64::from(IDLE_LENGTHS[table])
        };
        match t_states {
            2 => after(beam, 1),
            5 => after(beam, 2),
            7 => after(beam, 3),
            _ => (0..t_states).fold(beam, |beam, _| after(beam, 0)),
        }
    }
}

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

    /// No instruction that starts outside this is contended, or changes a cell that the beam is near.
    #[inline]
    pub fn busy_period(self) -> Range<u64> {
        self.ula.first_pixel - MARGIN..self.ula.first_pixel + PICTURE_LINES * self.timing.line.0
    }

    fn delay_tables(self) -> Box<Tables> {
        // Every line has the same delays, from a little before its pixels.
        const LEAD: usize = 8;
        let mut one = [0; 2 * PICTURE_T_STATES as usize];
        one[LEAD..][..PICTURE_T_STATES as usize].as_chunks_mut().0.fill(self.ula.contention.delays);
        let mut delays: Box<Tables> = vec![0; size_of::<Tables>()].try_into().expect("the size is the same");
        for (table, length) in delays.chunks_mut(FRAME).zip(IDLE_LENGTHS) {
            let pattern: [u8; LEAD + PICTURE_T_STATES as usize] = std::array::from_fn(|start| {
                let end = (0..length).fold(start, |time, _| time + usize::from(one[time]) + 1);
                (end - start) as u8 - length
            });
            for line in 0..PICTURE_LINES {
                let start = self.ula.first_pixel - self.ula.contention.lead + line * self.timing.line.0;
                table[start as usize - LEAD..][..pattern.len()].copy_from_slice(&pattern);
            }
        }
        delays
    }
}

#[test]
fn idle_cycles_wait_as_single_ones_do() {
    for model in [Model::Spectrum48, Model::Spectrum128, Model::Ts2068] {
        let delays = Delays::of(model);
        for (beam, length) in
            (0..model.timing().frame().0).flat_map(|beam| [2, 4, 5, 7].map(|length| (beam, length)))
        {
            let one_by_one = (0..length).fold(beam, |beam, _| beam + delays.at(beam) + 1);
            assert_eq!(delays.after_idling(beam, length), one_by_one, "{model}, {length} T at {beam}");
        }
    }
}
