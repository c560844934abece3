//! The tape deck: its state, its buttons, and the host's answers to [`TapeEvent`]s.

use crate::tape::Autostart;
use crate::{Activity, Emulator, Save, TapeEvent};
use media::tape::{Block, CLOCK_HZ, Control, Deck, Tape};
use media::time::TStates;
use std::time::Duration;

/// A program that takes longer than this to go back to the tape has finished loading, unless the
/// tape gives it more time.
const MOST_TIME_BETWEEN_BLOCKS: Duration = Duration::from_secs(10);
const LONGEST_GAP: Duration = Duration::from_mins(2);
/// Longer than any leader. A signal that shows no data by then is not a save.
const TIME_TO_SHOW_DATA: Duration = Duration::from_secs(12);
/// A ZX81 takes about 25 minutes to save 48 KiB.
const LONGEST_SAVE: Duration = Duration::from_mins(30);

#[derive(Clone, Copy)]
pub struct TapeView<'a> {
    pub(super) emulator: &'a Emulator,
}

impl<'a> TapeView<'a> {
    /// The tape that is in the deck.
    pub fn inserted(&self) -> &'a Tape {
        self.emulator.machine.board().deck.tape()
    }

    /// The user's tape, even while a save is in the deck.
    pub fn user_tape(&self) -> &'a Tape {
        self.emulator.probes.tape.user_deck(self.emulator.machine.as_ref()).tape()
    }

    /// The deck with the user's tape, even while a save or another file is being loaded.
    pub fn own_deck(&self) -> &'a Deck {
        self.emulator.probes.tape.own_deck(self.emulator.machine.as_ref())
    }

    /// Whether no loader has begun since the user put the tape in or wound it.
    pub fn is_positioned_by_user(&self) -> bool {
        self.emulator.probes.tape.is_positioned_by_user
    }

    /// The tape and its exact place, to go with a snapshot that has this time.
    pub fn store(&self, time: TStates) -> Vec<u8> {
        self.emulator.probes.tape.store(time, self.emulator.machine.as_ref())
    }

    /// How much of the tape has gone by, from 0 to 1, while it is running.
    pub fn progress(&self) -> Option<f64> {
        let deck = &self.emulator.machine.board().deck;
        deck.is_running().then(|| deck.time() as f64 / deck.tape().time().max(1) as f64)
    }

    /// Whether a loader is reading pulses, or a loaded program has yet to be run.
    pub fn is_loading(&self) -> bool {
        let Emulator { machine, probes, .. } = self.emulator;
        machine.board().deck.is_running() && probes.tape.is_loader_active(machine.as_ref())
            || probes.tape.autostart != Autostart::Done
    }

    /// Whether a front end should run as fast as it can.
    pub fn wants_fast_forward(&self) -> bool {
        self.is_loading() && !self.emulator.probes.tape.is_real_time
    }

    /// Whether the machine, left to itself, will soon read further on the tape. A copy tries it.
    pub fn will_load(&self) -> bool {
        let deck = &self.emulator.machine.board().deck;
        if deck.is_finished() || deck.is_held() {
            return false;
        }
        let end = self.emulator.now()
            + self.emulator.model.timing().t_states(MOST_TIME_BETWEEN_BLOCKS + time_to_next_data(deck));
        let mut trial = self.emulator.clone();
        trial.set_drawing(false);
        while trial.now() < end
            && !matches!(trial.activity(), Activity::Input | Activity::Prompt | Activity::Stopped)
        {
            trial.run();
            let time = trial.machine.board().deck.time();
            if trial.tape().is_loading() || time != deck.time() {
                return time >= deck.time();
            }
        }
        false
    }
}

pub struct TapeMut<'a> {
    pub(super) emulator: &'a mut Emulator,
}

impl TapeMut<'_> {
    /// Whether loading and saving go by real pulses only, and take their true time.
    pub fn set_real_time(&mut self, is_real_time: bool) {
        self.emulator.probes.tape.is_real_time = is_real_time;
    }

    /// Puts a tape in the deck, wound to a position. It plays when a loader polls it.
    pub fn insert(&mut self, tape: Tape, position: usize) {
        self.emulator.probes.tape.insert(tape, position, self.emulator.machine.as_mut());
    }

    /// For a machine that has just resumed the snapshot of [`TapeView::store`]. None if the bytes are damaged.
    pub fn restore(&mut self, bytes: &[u8]) -> Option<()> {
        self.emulator.probes.tape.restore(bytes, self.emulator.machine.as_mut())
    }

    /// Answers [`TapeEvent::Wanted`]. The deck's own tape comes back after this one.
    pub fn insert_temporary(&mut self, tape: Tape, position: usize) {
        self.emulator.probes.tape.insert_temporary(tape, position, self.emulator.machine.as_mut());
    }

    pub fn control(&mut self, control: Control) {
        self.emulator.probes.tape.is_positioned_by_user = control != Control::Stop;
        let board = self.emulator.machine.board_mut();
        board.deck.press(control, board.now);
    }

    pub fn take_events(&mut self) -> Vec<TapeEvent> {
        self.emulator.probes.tape.take_events()
    }

    /// Answers [`TapeEvent::WantsSave`] with the program's saves, the latest first. Returns the name of the
    /// one that goes into the deck, if any does.
    pub fn offer_saves<Name>(&mut self, saves: impl Iterator<Item = (Name, Save)>) -> Option<Name> {
        self.emulator.probes.tape.offer_saves(saves, self.emulator.machine.as_mut())
    }

    /// Completes the save under way on a copy of the machine, and returns its events. If the machine
    /// itself runs on, they are not reported again.
    pub fn finish_saving(&mut self) -> Vec<TapeEvent> {
        if !self.emulator.probes.tape.may_be_saving(self.emulator.machine.as_ref()) {
            return Vec::new();
        }
        let mut copy = self.emulator.silent_copy();
        let (controller, timing) = (&mut self.emulator.probes.tape, copy.model.timing());
        let may_be_saving = |copy: &Emulator| copy.probes.tape.may_be_saving(copy.machine.as_ref());
        let mut events = Vec::new();
        for time in [TIME_TO_SHOW_DATA, LONGEST_SAVE] {
            let end = copy.now() + timing.t_states(time);
            while may_be_saving(&copy) && events.is_empty() && copy.now() < end {
                copy.run();
                events = std::mem::take(&mut copy.probes.tape.events);
                events.retain(TapeEvent::is_about_saving);
            }
            if !events.is_empty() || !copy.probes.tape.is_saving(copy.machine.as_ref()) {
                return controller.report_early(events);
            }
        }
        let minutes = LONGEST_SAVE.as_secs() / 60;
        controller
            .report_early(vec![TapeEvent::NotSaved(format!("it would go on for over {minutes} minutes"))])
    }
}

/// The silence and tones before the next data. A loader that decrypts itself is given that time.
fn time_to_next_data(deck: &Deck) -> Duration {
    let silence = |ms: u16| Duration::from_millis(ms.into());
    let after_last = match deck.position().checked_sub(1).and_then(|last| deck.tape().at(last)) {
        Some(Block::Data(data)) => silence(data.pause),
        _ => Duration::ZERO,
    };
    let times = deck.tape().played_from(deck.position()).map_while(|block| match *block {
        Block::Tone { length, count } => {
            Some(Duration::from_secs(u64::from(length) * u64::from(count)) / CLOCK_HZ as u32)
        }
        Block::Pause(ms) => Some(silence(ms)),
        _ => (!block.has_signal()).then_some(Duration::ZERO),
    });
    (after_last + times.sum()).min(LONGEST_GAP)
}
