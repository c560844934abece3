//! The probe that runs the tape deck, and traps the firmware's tape routines.
//!
//! Software cannot start the motor or say which tape it wants, so both are inferred:
//!
//! | What the machine does | What the controller does |
//! |---|---|
//! | Enters the firmware's loader, at a standard block | Copies the block to memory, and returns |
//! | Enters it at another block, or in real time | Plays pulses |
//! | Enters it for a file that the tape lacks | Pauses, so that the host can insert a tape |
//! | Polls EAR as a loader does (`loader_detection`) | Plays pulses until the polling stops |
//! | Starts a load that the tape's next block is not for | Asks the host for saves (`save_selection`) |
//! | Enters the firmware's saver, or drives MIC | Passes the blocks to the [`SaveCollector`] |
//!
//! A tape from the host is temporary: the user's own comes back when it has played.
//!
//! Known gaps: the choice between a save and the tape's next block is a heuristic. A loader that takes
//! more than a few dozen instructions to act on EAR is not detected.

use super::routines::{Routine, TapeRoutines, TrapResult};
use super::save_collector::SaveCollector;
use super::save_selection::{self, BlockRequest, LoaderRequest};
use super::{Autostart, TapeEvent, loader_detection};
use crate::firmware_family::DIRECT_COMMAND;
use crate::probe::{BasicStatus, Flow, Probe, Resume};
use crate::rom_profile::RomProfile;
use crate::{Activity, Pause};
use machine::{Event, Machine, StopReason};
use media::formats::Fields;
use media::model::Model;
use media::tape::catalogue::Label;
use media::tape::{Deck, Tape};
use media::time::TStates;
use std::time::Duration;

/// The Spectrum's own loader stops polling for a second during a pilot tone.
const LONGEST_POLL_GAP: Duration = Duration::from_millis(1200);
/// A program may show what it has found for this long, before it goes back for another save.
const TIME_TO_REFUSE: Duration = Duration::from_secs(10);
const RAM_START: u16 = 0x4000;
/// The firmware's loader takes less than this to get from its first entry point to its second.
const TIME_BETWEEN_ENTRIES: TStates = TStates(200);

#[derive(Clone)]
pub struct TapeController {
    pub(super) model: Model,
    routines: &'static dyn TapeRoutines,
    ppc: u16,
    /// Whether everything goes by real pulses.
    pub is_real_time: bool,
    pub autostart: Autostart,
    pub events: Vec<TapeEvent>,
    /// Events that a trial copy has reported before the machine itself got that far.
    reported_early: Vec<TapeEvent>,
    saves: SaveCollector,
    /// The user's tape, while a temporary one is in the deck.
    displaced_deck: Option<Deck>,
    /// The temporary tape is one of the program's saves.
    holds_save: bool,
    /// The user has put a tape in or pressed a button, so the next loader gets that tape.
    pub is_positioned_by_user: bool,
    /// The loader for which the host may offer saves.
    pub(super) request: Option<LoaderRequest>,
    last_read: LastRead,
    /// The CPU stands at the loader's entry while the host looks for a tape.
    awaits_host: bool,
    /// When the trap last declined, and left the firmware's loader to run.
    declined_at: Option<TStates>,
    /// Until when a loader counts as polling.
    loader_active_until: TStates,
    /// The addresses that have been checked in this frame, and whether each is a loader.
    loader_checks: Vec<(u16, bool)>,
    is_out_of_tape: bool,
}

/// The state at the last tape read.
#[derive(Clone, Copy, Default)]
struct LastRead {
    time: Option<TStates>,
    key_presses: u32,
    saved_blocks: u32,
    wanted_block: Option<BlockRequest>,
    /// How many saves in a row have been inserted for that block.
    saves_inserted: usize,
}

impl TapeController {
    pub fn attach(model: Model, profile: &RomProfile, machine: &mut dyn Machine) -> Self {
        let routines = profile.tape_routines;
        for entry in routines.entries() {
            machine.board_mut().set_stop(entry, StopReason::Tape, true);
        }
        Self {
            model,
            routines,
            ppc: profile.ppc,
            is_real_time: false,
            autostart: Autostart::Done,
            events: Vec::new(),
            reported_early: Vec::new(),
            saves: SaveCollector::new(model.timing()),
            displaced_deck: None,
            holds_save: false,
            is_positioned_by_user: false,
            request: None,
            last_read: LastRead::default(),
            awaits_host: false,
            declined_at: None,
            loader_active_until: TStates(0),
            loader_checks: Vec::new(),
            is_out_of_tape: false,
        }
    }

    fn deck(&self, tape: Tape, position: usize) -> Deck {
        Deck::new(tape, position, self.model.timing().clock_hz, !self.model.spec().has_ram_banks)
    }

    pub fn insert(&mut self, tape: Tape, position: usize, machine: &mut dyn Machine) {
        self.insert_temporary(tape, position, machine);
        (self.displaced_deck, self.is_positioned_by_user) = (None, true);
    }

    /// The tape that was in the deck comes back when this one has played.
    pub fn insert_temporary(&mut self, tape: Tape, position: usize, machine: &mut dyn Machine) {
        let deck = self.deck(tape, position);
        let mut old = std::mem::replace(&mut machine.board_mut().deck, deck);
        old.on_loader_stopped();
        let held_save = std::mem::take(&mut self.holds_save);
        self.displaced_deck =
            self.displaced_deck.take().filter(|deck| held_save || !deck.is_finished()).or(Some(old));
        self.request = None;
        self.note_loader(machine);
    }

    pub fn insert_save(&mut self, tape: Tape, position: usize, machine: &mut dyn Machine) {
        self.insert_temporary(tape, position, machine);
        self.holds_save = true;
        self.last_read.saves_inserted += 1;
    }

    pub fn user_deck<'a>(&'a self, machine: &'a dyn Machine) -> &'a Deck {
        self.displaced_deck.as_ref().filter(|_| self.holds_save).unwrap_or(&machine.board().deck)
    }

    /// The deck that holds the user's tape, whichever other is playing for the moment.
    pub fn own_deck<'a>(&'a self, machine: &'a dyn Machine) -> &'a Deck {
        self.displaced_deck.as_ref().unwrap_or(&machine.board().deck)
    }

    /// The tapes and their places, for a snapshot of the moment `now`.
    pub fn store(&self, now: TStates, machine: &dyn Machine) -> Vec<u8> {
        let active_for = self.loader_active_until.0.saturating_sub(now.0) as u32;
        let mut bytes = active_for.to_le_bytes().to_vec();
        let will_run = self.autostart != Autostart::Done;
        bytes.extend([will_run, self.is_positioned_by_user, self.holds_save].map(u8::from));
        for deck in [&machine.board().deck].into_iter().chain(&self.displaced_deck) {
            deck.clone().store(now, &mut bytes);
        }
        bytes
    }

    /// None, with nothing changed, if the bytes are damaged.
    pub fn restore(&mut self, bytes: &[u8], machine: &mut dyn Machine) -> Option<()> {
        let (mut fields, board) = (Fields::new(bytes), machine.board_mut());
        let (active_for, flags) = (fields.number(4)?, fields.bytes(3)?);
        let deck = self.deck(Tape::default(), 0).restore(board.now, &mut fields)?;
        self.displaced_deck =
            if fields.rest().is_empty() { None } else { Some(deck.restore(board.now, &mut fields)?) };
        board.deck = deck;
        self.autostart = if flags[0] != 0 { Autostart::Loading } else { Autostart::Done };
        (self.is_positioned_by_user, self.holds_save) = (flags[1] != 0, flags[2] != 0);
        self.loader_active_until = board.now + TStates(active_for as u64);
        // A loader that is under way is not a new request.
        if active_for > 0 {
            self.note_read(machine);
        }
        Some(())
    }

    pub fn ear_bit(&self) -> u8 {
        self.routines.ear_bit()
    }

    pub fn may_be_saving(&self, machine: &dyn Machine) -> bool {
        let recorder = &machine.board().recorder;
        self.saves.is_under_way() || recorder.may_be_saving() || !recorder.signals.is_empty()
    }

    pub fn is_saving(&self, machine: &dyn Machine) -> bool {
        self.saves.is_under_way() || machine.board().recorder.is_saving()
    }

    pub fn take_events(&mut self) -> Vec<TapeEvent> {
        let mut events = std::mem::take(&mut self.events);
        if events.iter().any(TapeEvent::is_about_saving) {
            let reported = std::mem::take(&mut self.reported_early);
            events.retain(|item| !reported.contains(item));
        }
        events
    }

    /// Records the events of a trial copy, and returns those that the host has not had.
    pub fn report_early(&mut self, mut events: Vec<TapeEvent>) -> Vec<TapeEvent> {
        events.retain(|item| !self.reported_early.contains(item));
        self.reported_early.extend(events.iter().cloned());
        events
    }

    pub fn is_loader_active(&self, machine: &dyn Machine) -> bool {
        machine.board().now < self.loader_active_until
    }

    fn restore_deck_if_finished(&mut self, machine: &mut dyn Machine) {
        if machine.board().deck.is_finished() {
            self.restore_deck(machine);
        }
    }

    fn restore_deck(&mut self, machine: &mut dyn Machine) {
        if let Some(deck) = self.displaced_deck.take() {
            (machine.board_mut().deck, self.holds_save) = (deck, false);
        }
    }

    /// Finishes any save, since the loader may want it. Returns whether to ask the host for saves.
    fn loader_begins(&mut self, wanted_block: Option<BlockRequest>, machine: &mut dyn Machine) -> bool {
        self.saves.flush(machine.board_mut(), &mut self.events);
        let (last, board) = (self.last_read, machine.board());
        let has_saved = last.saved_blocks != self.saves.blocks;
        let is_prompted = has_saved || last.key_presses != board.key_presses;
        let is_soon =
            last.time.is_some_and(|time| board.now - time <= self.model.timing().t_states(TIME_TO_REFUSE));
        let refused = if is_soon && !is_prompted && wanted_block == last.wanted_block {
            last.saves_inserted
        } else {
            0
        };
        self.note_read(machine);
        (self.last_read.wanted_block, self.last_read.saves_inserted) = (wanted_block, refused);

        let deck = &machine.board().deck;
        let next = deck.tape().signals(deck.position()).next();
        let keeps_tape = match next {
            _ if deck.is_held() => true,
            None => false,
            // A save of several banks makes the same request for all its blocks.
            Some((_, block)) if self.holds_save => {
                !is_prompted
                    && (refused == 0 || wanted_block.is_none_or(|wanted_block| wanted_block.matches(block)))
            }
            Some((position, _)) => {
                self.is_positioned_by_user && !has_saved
                    || !is_prompted && save_selection::follows_header(deck.tape(), position)
                    || wanted_block.is_some_and(|wanted_block| {
                        save_selection::is_data_for(wanted_block, deck.tape(), position)
                    })
            }
        };
        self.is_positioned_by_user = false;
        if !keeps_tape && self.holds_save {
            self.restore_deck(machine);
        }
        self.request = (!keeps_tape).then_some(LoaderRequest { wanted_block, is_prompted, refused });
        !keeps_tape
    }

    fn note_read(&mut self, machine: &dyn Machine) {
        let (board, last) = (machine.board(), &mut self.last_read);
        (last.time, last.key_presses, last.saved_blocks) =
            (Some(board.now), board.key_presses, self.saves.blocks);
    }

    fn loader_entered(&mut self, machine: &mut dyn Machine) {
        // This is the second entry point of the same call, not a new request.
        if self.declined_at.take().is_some_and(|time| machine.board().now - time < TIME_BETWEEN_ENTRIES) {
            return;
        }
        self.restore_deck_if_finished(machine);
        let wanted_block = self.routines.wanted_block(machine);
        let wants_save = self.loader_begins(wanted_block, machine) && wanted_block.is_some();
        let deck = &machine.board().deck;
        let missing =
            self.routines.wanted(machine).filter(|label| deck.tape().find(label, deck.position()).is_none());
        self.awaits_host = wants_save || missing.is_some();
        self.events.extend(
            missing.map(TapeEvent::Wanted).into_iter().chain(wants_save.then_some(TapeEvent::WantsSave)),
        );
        if !self.awaits_host {
            self.load(machine);
        }
    }

    /// A program's `LOAD ""` means the next file, so it alone does not go back for one.
    fn rewind_if_passed(&self, machine: &mut dyn Machine) {
        let typed = machine.peek_word(self.ppc) == DIRECT_COMMAND;
        let Some(wanted) = self.routines.wanted(machine).filter(|label| typed || !label.name.is_empty())
        else {
            return;
        };
        let deck = &mut machine.board_mut().deck;
        if deck.tape().find(&wanted, deck.position()).is_none()
            && let Some(position) = deck.tape().find(&wanted, 0)
        {
            deck.wind_to(position);
        }
    }

    /// A trap would pass over a breakpoint inside the tape routines.
    fn uses_pulses(&self, machine: &dyn Machine) -> bool {
        let has = |address, reason| machine.board().has_stop(address, reason);
        self.is_real_time
            || self.routines.extent().any(|at| has(at, StopReason::Breakpoint) && !has(at, StopReason::Tape))
    }

    fn load(&mut self, machine: &mut dyn Machine) {
        if machine.board().deck.is_held() {
            return;
        }
        let loaded =
            if self.uses_pulses(machine) { TrapResult::Declined } else { self.routines.load(machine) };
        self.declined_at = matches!(loaded, TrapResult::Declined).then_some(machine.board().now);
        match loaded {
            TrapResult::Done => self.note_loader(machine),
            TrapResult::Damaged(message) => self.events.push(TapeEvent::Damaged(message)),
            TrapResult::Declined if machine.board().deck.is_finished() => {
                self.report_out_of_tape(self.routines.wanted(machine))
            }
            TrapResult::Declined => self.play_for_loader(machine),
        }
    }

    fn port_read(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        let (pc, deck) = (machine.cpu().pc, &machine.board().deck);
        // With no tape to play, a loader's reads go on to the monitor, so that BREAK can be typed.
        let is_idle = deck.is_finished() && event != Event::EarRead;
        let selects_keys = matches!(event, Event::KeysRead(port) if port >> 8 != 0xFF);
        if is_idle && selects_keys && pc < RAM_START && !self.routines.extent().contains(&pc) {
            return Flow::Pass;
        }
        let (was_running, old_events) = (deck.is_running(), self.events.len());
        let known = self.loader_checks.iter().find(|&&(place, _)| place == pc).map(|&(_, verdict)| verdict);
        let is_loader =
            known.unwrap_or_else(|| loader_detection::is_loader(machine, self.routines.ear_bit()));
        if known.is_none() {
            self.loader_checks.push((pc, is_loader));
            if is_loader {
                self.loader_polls(machine);
            }
        }
        if machine.board().deck.is_running() != was_running || self.events.len() != old_events {
            Flow::Pause(Pause::Tape)
        } else if is_loader && !is_idle {
            Flow::Consume
        } else {
            Flow::Pass
        }
    }

    fn loader_polls(&mut self, machine: &mut dyn Machine) {
        let (last, board, timing) = (self.last_read, machine.board(), self.model.timing());
        let has_not_polled_for = |time: TStates| last.time.is_none_or(|last| board.now - last > time);
        let may_be_new_request = last.key_presses != board.key_presses || self.may_be_saving(machine);
        let is_new = has_not_polled_for(timing.t_states(LONGEST_POLL_GAP))
            || last.saved_blocks != self.saves.blocks
            || may_be_new_request && has_not_polled_for(timing.frame() * 2);
        let wants_save = is_new && self.loader_begins(None, machine);
        self.events.extend(wants_save.then_some(TapeEvent::WantsSave));
        self.note_read(machine);
        let deck = &machine.board().deck;
        if !deck.is_finished() {
            self.play_for_loader(machine);
        } else if !wants_save && !deck.tape().blocks().is_empty() {
            self.report_out_of_tape(None);
        }
    }

    fn play_for_loader(&mut self, machine: &mut dyn Machine) {
        self.note_loader(machine);
        let board = machine.board_mut();
        board.deck.on_loader_reading(board.now);
    }

    fn note_loader(&mut self, machine: &dyn Machine) {
        self.loader_active_until = machine.board().now + self.model.timing().t_states(LONGEST_POLL_GAP);
        self.is_out_of_tape = false;
    }

    fn report_out_of_tape(&mut self, wanted: Option<Label>) {
        if !std::mem::replace(&mut self.is_out_of_tape, true) {
            self.events.push(TapeEvent::OutOfTape(wanted));
        }
    }

    fn saver_entered(&mut self, machine: &mut dyn Machine) {
        let call = self.routines.call(machine);
        if self.uses_pulses(machine) || self.routines.would_break(machine) {
            self.saves.expect(call, machine.board_mut(), &mut self.events);
        } else {
            let block = self.routines.save(machine);
            self.saves.add_block(block, call, machine.board_mut(), &mut self.events);
        }
    }
}

impl Probe for TapeController {
    /// Goes on from the loader's entry, now that the host has had the chance to insert a tape.
    fn resume(&mut self, machine: &mut dyn Machine) -> Resume {
        if !std::mem::take(&mut self.awaits_host) {
            return Resume::Run;
        }
        self.rewind_if_passed(machine);
        self.load(machine);
        Resume::Pause(Pause::Tape)
    }

    fn observe(&mut self, event: Event, machine: &mut dyn Machine) -> Flow {
        match event {
            Event::Reached if machine.board().has_stop(machine.cpu().pc, StopReason::Tape) => {
                match self.routines.entered(machine) {
                    Some(Routine::Load) => self.loader_entered(machine),
                    Some(Routine::Save) => self.saver_entered(machine),
                    None => return Flow::Pass,
                }
                Flow::Pause(Pause::Tape)
            }
            Event::EarRead | Event::KeysRead(_) => self.port_read(event, machine),
            _ => Flow::Pass,
        }
    }

    fn paused(&mut self, pause: Pause, _status: BasicStatus, machine: &mut dyn Machine) {
        if pause == Pause::Typed && self.autostart == Autostart::TypingRun {
            self.autostart = Autostart::Done;
            // The keys of RUN do not count as the user's.
            self.last_read.key_presses = machine.board().key_presses;
        }
    }

    fn end_frame(&mut self, status: BasicStatus, machine: &mut dyn Machine) {
        let board = machine.board_mut();
        // A loader's stripes may copy the tape's signal to MIC.
        if self.loader_checks.iter().any(|&(_, is_loader)| is_loader) {
            board.recorder.discard();
        }
        self.loader_checks.clear();
        board.deck.end_frame(board.now);
        if board.now >= self.loader_active_until {
            board.deck.on_loader_stopped();
        }
        self.saves.end_frame(status.activity == Activity::Stopped, board, &mut self.events);
        self.restore_deck_if_finished(machine);
    }
}
