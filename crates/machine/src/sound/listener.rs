//! Keeping a list of the tones that have sounded, from the beeper's edges and the AY's registers.

use super::ay::{Ay, Output};
use super::edges::Edges;
use media::time::TStates;
use std::sync::Arc;
use std::time::Duration;

/// Later tones are not kept.
pub const MOST_TONES: usize = 20_000;
/// The AY's registers are written one by one, and what it plays for less than this in between is not a note.
const SHORTEST_NOTE: TStates = TStates(7000);
/// A note goes on through a change of pitch within this fraction, as in a vibrato.
const WAVERING: f64 = 0.01;
/// The AY's level must turn this often to be a sampled sound, and not just a channel being set up.
const FEWEST_TURNS: u32 = 8;

/// A note, a noise or a click.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// None for a noise or a click.
    pub hertz: Option<f64>,
    /// From when the listening began.
    pub start: Duration,
    pub length: Duration,
}

/// A [`Tone`] in T-states.
#[derive(Clone, Copy)]
pub struct Heard {
    pub start: TStates,
    pub end: TStates,
    pub period: Option<f64>,
    /// 0 for what the AY generates itself.
    pub edges: u32,
}

#[derive(Clone, Default)]
struct Channel {
    /// Its `end` is when the envelope will silence it.
    playing: Option<Heard>,
    /// The latest stretch of settings that were each too short to be a note. A fast sweep is a long one.
    passing: Option<Heard>,
}

#[derive(Clone)]
pub struct Listener {
    start: TStates,
    /// Shared, so that a copy of the machine is cheap.
    finished: Arc<Vec<Heard>>,
    beeper: Edges,
    channels: [Channel; 3],
    /// The sum of the AY's constant levels, which a program moves to play samples.
    level: i16,
    is_rising: bool,
    turns: Edges,
}

impl Listener {
    pub fn new(start: TStates, ay: &Ay) -> Self {
        let (finished, beeper, channels, turns) = Default::default();
        let mut listener = Self { start, finished, beeper, channels, level: 0, is_rising: false, turns };
        listener.follow_ay(start, ay);
        listener
    }

    pub fn add_beeper_edge(&mut self, now: TStates) {
        let heard = self.beeper.add(now);
        self.keep(heard);
    }

    /// Called after each write to the AY.
    pub fn follow_ay(&mut self, now: TStates, ay: &Ay) {
        let mut level = 0;
        for index in 0..self.channels.len() {
            let next = match ay.output(index) {
                Output::Level(constant) => {
                    level += constant;
                    None
                }
                Output::Wave { period, until } => (until > now).then(|| Heard {
                    start: now,
                    end: until,
                    period: period.map(|period| period.0 as f64),
                    edges: 0,
                }),
            };
            let ended = self.channels[index].change(now, next, ay.has_struck(index));
            self.keep(ended);
        }
        if level != self.level && (level > self.level) != self.is_rising {
            self.is_rising = !self.is_rising;
            let heard = self.turns.add(now).filter(is_sampled_sound);
            self.keep(heard);
        }
        self.level = level;
    }

    fn keep(&mut self, heard: Option<Heard>) {
        if let Some(heard) = heard.filter(|_| self.finished.len() < MOST_TONES) {
            Arc::make_mut(&mut self.finished).push(heard);
        }
    }

    pub fn tones(&self, now: TStates, clock_hz: u64) -> Vec<Tone> {
        let mut all = self.finished.to_vec();
        all.extend(self.beeper.unfinished().chain(self.turns.unfinished().filter(is_sampled_sound)));
        for Channel { playing, passing } in &self.channels {
            // A note that is still playing counts however new it is: a routine may start one and return.
            all.extend(playing.map(|note| Heard { end: note.end.min(now), ..note }));
            all.extend(passing.filter(is_long_enough));
        }
        // One edge by itself only sets the speaker's level.
        if all.iter().filter(|heard| heard.edges == 1).count() == 1 {
            all.retain(|heard| heard.edges != 1);
        }
        all.sort_by_key(|heard| heard.start);
        let seconds = |t_states: f64| Duration::from_secs_f64(t_states / clock_hz as f64);
        let tone = |heard: Heard| {
            // The last half of a cycle comes after the last edge.
            let tail = heard.period.filter(|_| heard.edges > 0).map_or(0.0, |period| period / 2.0);
            Tone {
                hertz: heard.period.map(|period| clock_hz as f64 / period),
                start: seconds((heard.start - self.start).0 as f64),
                length: seconds((heard.end - heard.start).0 as f64 + tail),
            }
        };
        all.into_iter().take(MOST_TONES).map(tone).collect()
    }
}

impl Channel {
    /// Returns a sound that is now over, if there is one.
    fn change(&mut self, now: TStates, next: Option<Heard>, is_struck: bool) -> Option<Heard> {
        if let (Some(note), Some(next)) = (&mut self.playing, next) {
            let is_same = match (note.period, next.period) {
                (Some(before), Some(after)) => (after / before - 1.0).abs() <= WAVERING,
                (before, after) => before == after,
            };
            if is_same && note.end >= now && (!is_struck || now - note.start < SHORTEST_NOTE) {
                note.end = next.end;
                return None;
            }
        }
        let note = std::mem::replace(&mut self.playing, next)?;
        let note = Heard { end: note.end.min(now), ..note };
        // A very short envelope is a sound in its own right.
        if is_long_enough(&note) || note.end < now {
            return Some(note);
        }
        match &mut self.passing {
            Some(passing) if note.start - passing.end < SHORTEST_NOTE => {
                passing.end = note.end;
                None
            }
            passing => passing.replace(Heard { period: None, ..note }).filter(is_long_enough),
        }
    }
}

fn is_long_enough(heard: &Heard) -> bool {
    heard.end - heard.start >= SHORTEST_NOTE
}

fn is_sampled_sound(heard: &Heard) -> bool {
    heard.edges >= FEWEST_TURNS
}
