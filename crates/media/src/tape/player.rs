//! An iterator over a tape's pulses and stop blocks, from a given position.

use super::Tape;
use super::block::{Block, Edge};
use super::pulse_group::{MILLISECOND, Pulse, PulseGroup};
use super::stored::{put, put_flags, take_flags, take_long};
use crate::formats::Fields;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerEvent {
    /// A level and its length.
    Pulse(bool, u32),
    Stop {
        only_48k: bool,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub tape: Tape,
    pub position: usize,
    /// Since the start of the tape.
    pub time: u64,
    group: PulseGroup,
    next_group: usize,
    next_pulse: usize,
    level: bool,
    /// The level that a flip would give.
    next_level: bool,
    /// The last pulse still needs an edge to end it.
    needs_edge: bool,
}

impl Player {
    pub fn new(tape: Tape, position: usize) -> Self {
        let time = tape.0.order.get(position).map_or(tape.time(), |&(_, time)| time);
        Self { tape, position, time, ..Self::default() }
    }

    /// Its place, without the tape.
    pub fn store(&self, bytes: &mut Vec<u8>) {
        put(bytes, [self.position, self.next_group, self.next_pulse, self.group.repeats.into()]);
        bytes.extend(self.time.to_le_bytes());
        put_flags(bytes, [self.level, self.next_level, self.needs_edge]);
    }

    pub fn restore(tape: Tape, fields: &mut Fields) -> Option<Self> {
        let position = fields.number(4).filter(|&position| position <= tape.0.order.len() + 1)?;
        let (next_group, next_pulse, repeats) = (fields.number(4)?, fields.number(4)?, fields.number(4)?);
        let mut group = PulseGroup::default();
        if next_group > 0 {
            group.generate(tape.at(position)?, next_group - 1).then_some(())?;
        }
        group.repeats = repeats.try_into().ok()?;
        let time = take_long(fields)?;
        let [level, next_level, needs_edge] = take_flags(fields)?;
        Some(Self { tape, position, time, group, next_group, next_pulse, level, next_level, needs_edge })
    }

    /// Whether the last pulse has ended, and the level is steady.
    pub fn is_silent(&self) -> bool {
        !self.needs_edge
    }

    /// The first position of which no signal has been played.
    pub fn next_whole_block(&self) -> usize {
        self.position + usize::from(self.next_group > 0 && !self.is_in_leader())
    }

    pub fn is_in_leader(&self) -> bool {
        self.next_group == 1 && matches!(self.tape.at(self.position), Some(Block::Data(_)))
    }

    /// Whether only silence is left.
    pub fn is_finished(&self) -> bool {
        let begun = usize::from(self.next_group > 0 && self.is_at_end_of_block());
        self.is_silent() && self.position + begun >= self.tape.0.end
    }

    fn is_at_end_of_block(&self) -> bool {
        self.next_pulse == self.group.pulses.len()
            && !matches!(self.tape.at(self.position), Some(Block::Samples { .. }))
    }

    fn play_pulse(&mut self, Pulse { edge, length }: Pulse) -> PlayerEvent {
        self.level = match edge {
            Edge::Flip => self.next_level,
            Edge::None => self.level,
            Edge::To(level) | Edge::Rest(level) => level,
        };
        self.needs_edge = !matches!(edge, Edge::Rest(_));
        self.next_level = self.level ^ self.needs_edge;
        self.time += u64::from(length);
        PlayerEvent::Pulse(self.level, length)
    }
}

impl Iterator for Player {
    type Item = PlayerEvent;

    fn next(&mut self) -> Option<PlayerEvent> {
        loop {
            if self.group.repeats > 0
                && let Some(&pulse) = self.group.pulses.get(self.next_pulse)
            {
                self.next_pulse += 1;
                return Some(self.play_pulse(pulse));
            }
            self.next_pulse = 0;
            self.group.repeats = self.group.repeats.saturating_sub(1);
            if self.group.repeats > 0 && !self.group.pulses.is_empty() {
                continue;
            }
            self.group.repeats = 0;
            match self.tape.at(self.position) {
                None | Some(Block::Stop) if self.needs_edge => {
                    let event =
                        self.play_pulse(Pulse { edge: Edge::Rest(self.next_level), length: MILLISECOND });
                    return Some(event);
                }
                None => return None,
                Some(block @ (Block::Stop | Block::StopIf48K)) => {
                    self.position += 1;
                    return Some(PlayerEvent::Stop { only_48k: matches!(block, Block::StopIf48K) });
                }
                Some(block) if self.group.generate(block, self.next_group) => self.next_group += 1,
                Some(_) => (self.position, self.next_group) = (self.position + 1, 0),
            }
        }
    }
}
