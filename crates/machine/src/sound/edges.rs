//! Finding tones in the edges of a one-bit signal: a tone is a run of cycles of equal length.

use super::listener::Heard;
use media::time::TStates;

/// A longer wait for an edge ends a sound. It is half a cycle of the lowest `BEEP`, and a little more.
const LONGEST_GAP: u64 = 230_000;
/// A cycle belongs to a run if it is within this fraction of the mean, which is under half a semitone.
const UNEVENNESS: f64 = 0.025;
/// Contention can move an edge by this many T-states.
const JITTER: f64 = 16.0;
/// The firmware's interrupt routine holds a tone up for no longer than this.
const INTERRUPTION: f64 = 2000.0;
/// Noise seldom has this many edges in step.
const EDGES_OF_A_TONE: u32 = 32;
/// Four cycles are enough, or two square ones, if they last for this many T-states.
const SHORTEST_FEW_CYCLES: u64 = 10_000;

/// Edges that are in step so far.
#[derive(Clone, Copy)]
struct Run {
    first: u64,
    before_last: u64,
    last: u64,
    edges: u32,
    /// The sum of the times from each edge to the next but one, which the wave's duty does not affect.
    cycles: u64,
}

impl Run {
    fn at(time: u64) -> Self {
        Self { first: time, before_last: time, last: time, edges: 1, cycles: 0 }
    }

    fn with(self, time: u64) -> Self {
        let cycles = self.cycles + if self.edges > 1 { time - self.before_last } else { 0 };
        Self { before_last: self.last, last: time, edges: self.edges.saturating_add(1), cycles, ..self }
    }

    fn mean_cycle(self) -> f64 {
        self.cycles as f64 / f64::from(self.edges - 2)
    }

    fn is_in_step(self, cycle: u64) -> bool {
        (cycle as f64 - self.mean_cycle()).abs() <= UNEVENNESS * self.mean_cycle() + JITTER
    }

    fn period(self) -> Option<f64> {
        let is_short_tone = self.last - self.first >= SHORTEST_FEW_CYCLES
            && (self.edges >= 8 || self.edges >= 4 && self.is_in_step(2 * (self.last - self.before_last)));
        (self.edges >= EDGES_OF_A_TONE || is_short_tone).then(|| self.mean_cycle())
    }

    fn heard(self) -> Heard {
        Heard {
            start: TStates(self.first),
            end: TStates(self.last),
            period: self.period(),
            edges: self.edges,
        }
    }
}

#[derive(Clone, Default)]
pub struct Edges {
    run: Option<Run>,
    /// The latest sound, which the next may yet continue.
    held: Option<Heard>,
}

impl Edges {
    /// Returns a sound that is now known to be over, if there is one.
    pub fn add(&mut self, TStates(time): TStates) -> Option<Heard> {
        let (next, ended) = match self.run {
            None => (Run::at(time), None),
            Some(run) if time - run.last > LONGEST_GAP => (Run::at(time), Some(run)),
            Some(run) if run.edges < 3 || run.is_in_step(time - run.before_last) => (run.with(time), None),
            Some(run) if run.period().is_some() => (Run::at(time), Some(run)),
            // The last two edges may be the start of a tone, and those before them were noise.
            Some(run) => {
                let end = TStates(if run.edges == 3 { run.first } else { run.before_last });
                self.run = Some(Run::at(run.before_last).with(run.last).with(time));
                return self.hold(Heard { end, edges: run.edges - 2, ..run.heard() });
            }
        };
        self.run = Some(next);
        self.hold(ended?.heard())
    }

    /// The sounds that [`Self::add`] has yet to return.
    pub fn unfinished(&self) -> impl Iterator<Item = Heard> {
        let mut copy = self.clone();
        let earlier = self.run.and_then(|run| copy.hold(run.heard()));
        earlier.into_iter().chain(copy.held)
    }

    fn hold(&mut self, next: Heard) -> Option<Heard> {
        match &mut self.held {
            Some(held) if continues(held, &next) => {
                (held.end, held.edges) = (next.end, held.edges.saturating_add(next.edges));
                None
            }
            held => held.replace(next),
        }
    }
}

/// Whether two pieces are one noise, or one tone that an interrupt has held up.
fn continues(earlier: &Heard, later: &Heard) -> bool {
    let gap = later.start.0.saturating_sub(earlier.end.0);
    match (earlier.period, later.period) {
        (None, None) => gap <= LONGEST_GAP,
        (Some(before), Some(after)) => {
            (after / before - 1.0).abs() <= UNEVENNESS / 2.0
                && (gap as f64 - before / 2.0).abs() <= INTERRUPTION
        }
        _ => false,
    }
}
