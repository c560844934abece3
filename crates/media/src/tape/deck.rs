//! The cassette deck. It runs lazily, and catches up when its output is read.
//!
//! Besides obeying its buttons, it starts when a loader reads the tape port. When the loader stops
//! reading, the tape goes back to where it was last read, so that no block is missed.

use super::player::{Player, PlayerEvent};
use super::stored::{put_flags, take_flags, take_long};
use super::{Block, CLOCK_HZ, Tape};
use crate::formats::Fields;
use crate::time::TStates;

/// `LOADER_READS` port reads in a row, at most this far apart, suggest a loader. A keyboard scan has 8.
const LOADER_READ_GAP: TStates = TStates(1000);
const LOADER_READS: u32 = 12;

/// The deck's buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// Plays until a stop block or the end, whether or not a loader is reading.
    Play,
    /// Stays stopped, even for a loader, until another button is pressed.
    Stop,
    /// Goes back to the start, and waits for a loader.
    Rewind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Motor {
    /// Stopped until a loader reads.
    #[default]
    Ready,
    /// Started automatically.
    PlayingForLoader,
    Playing,
    /// Stopped by the Stop button, so a loader does not start it.
    Held,
}

/// In the order of their numbers in a save slot.
const MOTORS: [Motor; 4] = [Motor::Ready, Motor::PlayingForLoader, Motor::Playing, Motor::Held];

#[derive(Clone, Debug, Default)]
pub struct Deck {
    player: Player,
    /// Where the tape was when a loader last read it.
    rewind_point: Player,
    rewind_point_time: TStates,
    /// A loader was detected in this frame, and may go on reading until the frame ends.
    is_loader_active: bool,
    motor: Motor,
    clock_hz: u64,
    is_48k: bool,
    level: bool,
    pulse_ends: TStates,
    /// The remainder from converting tape clock periods to T-states.
    remainder: u64,
    last_read: TStates,
    rapid_reads: u32,
    has_reported_loader: bool,
}

impl Deck {
    /// A deck for a machine with this clock, with `tape` wound to `position`.
    pub fn new(tape: Tape, position: usize, clock_hz: u64, is_48k: bool) -> Self {
        Self { player: Player::new(tape, position), clock_hz, is_48k, ..Self::default() }
    }

    /// The tape and its exact place at `now`, for a save slot.
    pub fn store(mut self, now: TStates, bytes: &mut Vec<u8>) {
        self.catch_up(now);
        self.tape().store(bytes);
        self.player.store(bytes);
        // At other times the rewind point is stale, and may be of no tape.
        if self.motor == Motor::PlayingForLoader { &self.rewind_point } else { &self.player }.store(bytes);
        bytes.push(MOTORS.iter().position(|&motor| motor == self.motor).unwrap_or_default() as u8);
        let is_parked = self.pulse_ends == TStates::NEVER;
        put_flags(bytes, [self.level, self.is_loader_active, is_parked]);
        let pulse_left = if is_parked { 0 } else { self.pulse_ends.0.saturating_sub(now.0) };
        bytes.extend([pulse_left, self.remainder].map(u64::to_le_bytes).as_flattened());
    }

    /// What [`Self::store`] wrote, in the same machine as this deck. None if it is damaged.
    pub fn restore(&self, now: TStates, fields: &mut Fields) -> Option<Self> {
        let tape = Tape::restore(fields)?;
        let player = Player::restore(tape.clone(), fields)?;
        let rewind_point = Player::restore(tape, fields)?;
        let motor = *MOTORS.get(usize::from(fields.byte()?))?;
        let [level, is_loader_active, is_parked] = take_flags(fields)?;
        let (pulse_left, remainder) = (take_long(fields)?, take_long(fields)?);
        let pulse_ends = if is_parked { TStates::NEVER } else { now + TStates(pulse_left) };
        Some(Self {
            player,
            rewind_point,
            rewind_point_time: now,
            is_loader_active,
            motor,
            level,
            pulse_ends,
            remainder,
            ..Self::new(Tape::default(), 0, self.clock_hz, self.is_48k)
        })
    }

    pub fn tape(&self) -> &Tape {
        &self.player.tape
    }

    pub fn is_running(&self) -> bool {
        matches!(self.motor, Motor::PlayingForLoader | Motor::Playing)
    }

    pub fn is_held(&self) -> bool {
        self.motor == Motor::Held
    }

    pub fn is_finished(&self) -> bool {
        !self.is_running() && self.player.is_finished()
    }

    /// The position of the first block that a loader starting now could read.
    pub fn position(&self) -> usize {
        self.player.next_whole_block()
    }

    /// The position of the block that is playing, or else of the next.
    pub fn shown_position(&self) -> usize {
        if self.is_running() { self.player.position } else { self.position() }
    }

    /// How much of the tape has played, in periods of [`CLOCK_HZ`].
    pub fn time(&self) -> u64 {
        self.player.time
    }

    /// Stops, and moves to the start of a block.
    pub fn wind_to(&mut self, position: usize) {
        (self.player, self.motor) = (Player::new(self.tape().clone(), position), Motor::Ready);
    }

    pub fn press(&mut self, control: Control, now: TStates) {
        self.catch_up(now);
        match control {
            Control::Play => self.start(Motor::Playing, now),
            Control::Stop => self.motor = Motor::Held,
            Control::Rewind => self.wind_to(0),
        }
    }

    /// Starts the tape, or keeps it running, because a loader is reading.
    pub fn on_loader_reading(&mut self, now: TStates) {
        if self.motor == Motor::PlayingForLoader || self.motor == Motor::Ready && !self.is_finished() {
            self.start(Motor::PlayingForLoader, now);
        }
        self.is_loader_active = true;
        (self.rewind_point, self.rewind_point_time) = (self.player.clone(), now);
    }

    /// Call when the loader has stopped reading. A tape that started for it goes back to the last read.
    pub fn on_loader_stopped(&mut self) {
        if self.motor == Motor::PlayingForLoader {
            (self.player, self.motor) = (self.rewind_point.clone(), Motor::Ready);
            if self.player.is_in_leader() {
                self.wind_to(self.player.position);
            }
        }
    }

    fn start(&mut self, motor: Motor, now: TStates) {
        if !self.is_running() || self.pulse_ends == TStates::NEVER {
            let is_zx81 = matches!(self.tape().at(self.player.position), Some(Block::Zx81 { .. }));
            // A ZX81 recording has no pilot, and its loader needs silence first.
            let lead_in = if is_zx81 && self.player.is_silent() { self.clock_hz / 10 } else { 0 };
            (self.level, self.pulse_ends) = (false, now + TStates(lead_in));
        }
        self.motor = motor;
    }

    /// The level, if the tape is running.
    #[inline]
    pub fn output(&mut self, now: TStates) -> Option<bool> {
        self.catch_up(now);
        self.is_running().then_some(self.level)
    }

    /// Counts a read of the output. True, at most once a frame, if the reads are as rapid as a loader's.
    #[inline]
    pub fn looks_like_loader(&mut self, now: TStates) -> bool {
        self.rapid_reads =
            if now - self.last_read <= LOADER_READ_GAP { self.rapid_reads.wrapping_add(1) } else { 0 };
        self.last_read = now;
        self.rapid_reads >= LOADER_READS && !std::mem::replace(&mut self.has_reported_loader, true)
    }

    pub fn end_frame(&mut self, now: TStates) {
        self.catch_up(now);
        if std::mem::take(&mut self.is_loader_active) {
            (self.rewind_point, self.rewind_point_time) = (self.player.clone(), now);
        }
        (self.rapid_reads, self.has_reported_loader) = (0, false);
    }

    #[inline]
    fn catch_up(&mut self, now: TStates) {
        while self.is_running() && self.pulse_ends <= now {
            self.advance();
        }
    }

    fn advance(&mut self) {
        match self.player.next() {
            Some(PlayerEvent::Pulse(level, length)) => {
                // The silence at the end of a tape is not worth waiting for.
                let length =
                    if self.player.is_finished() { length.min(CLOCK_HZ as u32 / 50) } else { length };
                let scaled = u64::from(length) * self.clock_hz + self.remainder;
                self.pulse_ends += TStates(scaled / CLOCK_HZ);
                (self.level, self.remainder) = (level, scaled % CLOCK_HZ);
            }
            Some(PlayerEvent::Stop { only_48k }) if only_48k && !self.is_48k => {}
            // No loader read the last part, so keep the motor state: the tape may still be wound back.
            _ if self.motor == Motor::PlayingForLoader
                && (self.pulse_ends - self.rewind_point_time).0 > self.clock_hz / 10 =>
            {
                self.pulse_ends = TStates::NEVER;
            }
            _ => self.motor = Motor::Ready,
        }
    }
}
