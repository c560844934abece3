//! Finds a program's keyboard polling loop, and which readers in it get a key, by trial runs on copies of the
//! machine.
//!
//! | Trial | Tells |
//! |---|---|
//! | No key | Which readers the program runs while it waits: its polling loop |
//! | The key held | Whether a reader is only waiting for the keyboard to be clear |
//! | The key shown to one reader of the loop | What that reader does with it |
//!
//! The last decides which readers get the key. Two calls of a key routine that each test for their own
//! key must both see it. Two reads that lead to the same code, as around a flashing cursor, must not.

use super::effect::{Effect, ProgramState};
use crate::firmware_family::{FirmwareFamily, ScanPurpose};
use crate::key_reader::{self, Intent, KeyReader};
use crate::monitor::{FLAGX_INPUT, is_long_pause};
use machine::{Event, Machine, RomPage, StopReason};
use media::keyboard::Keys;
use media::time::TStates;

/// The longest that a polling loop may take to come round.
pub const SLOW_LOOP_FRAMES: u64 = 300;
/// The same for a loop that waits for a key to come up.
const RELEASE_LOOP_FRAMES: u64 = 50;
/// More places than any loop reads the keyboard from.
pub const MOST_POLLERS: usize = 64;

/// The readers that a waiting program goes round, in order.
#[derive(Clone, Default)]
pub struct PollingLoop {
    pub readers: Vec<KeyReader>,
    /// Those that are to see the key, where the text of their statements cannot tell.
    pub recipients: Option<Vec<KeyReader>>,
}

/// A machine at the moment when `reader` is about to read `keys`.
#[derive(Clone, Copy)]
pub struct PendingRead<'a> {
    pub rom: &'static dyn FirmwareFamily,
    pub machine: &'a dyn Machine,
    pub frame: TStates,
    pub reader: KeyReader,
    pub keys: Keys,
}

/// What a program does next about the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Reads(KeyReader),
    /// `INPUT`, or a long `PAUSE`.
    WaitsInFirmware,
    /// BASIC stops, or the trial's time is up.
    Nothing,
}

/// The readers that a trial meets, from the first until one comes again or there are no more.
struct ReaderPath {
    readers: Vec<KeyReader>,
    end: Next,
}

impl ReaderPath {
    fn returns_to_start(&self) -> bool {
        self.end == Next::Reads(self.readers[0])
    }
}

impl PendingRead<'_> {
    /// The loop that the reader is part of, which may be empty. None if the reader is only waiting
    /// for the keyboard to be clear.
    pub fn polling_loop(self) -> Option<PollingLoop> {
        let idle = self.trial(Keys::NONE, SLOW_LOOP_FRAMES).path(self.reader);
        if self.awaits_release(&idle) {
            return None;
        }
        let readers = if idle.returns_to_start() { idle.readers } else { Vec::new() };
        Some(PollingLoop { recipients: self.recipients(&readers), readers })
    }

    /// Whether the reader would go on looking for a key without coming to any of `earlier`.
    pub fn is_new_wait(self, earlier: impl Fn(&KeyReader) -> bool) -> bool {
        let idle = self.trial(Keys::NONE, SLOW_LOOP_FRAMES).path(self.reader);
        idle.returns_to_start() && !idle.readers.iter().any(earlier)
    }

    /// As [`Self::polling_loop`], for a reader that has already read. Its next read is tried instead.
    pub fn polling_loop_after_read(self) -> Option<PollingLoop> {
        let mut trial = self.trial(Keys::NONE, SLOW_LOOP_FRAMES);
        if !trial.path(self.reader).returns_to_start() {
            return Some(PollingLoop::default());
        }
        PendingRead { machine: trial.machine.as_ref(), ..self }.polling_loop()
    }

    fn awaits_release(self, idle: &ReaderPath) -> bool {
        if idle.returns_to_start() && idle.readers.len() == 1 {
            return false;
        }
        let mut trial = self.trial(self.keys, RELEASE_LOOP_FRAMES);
        let held = trial.path(self.reader);
        let leads_to_reader = idle.end == Next::WaitsInFirmware
            || idle.readers.iter().any(|reader| !held.readers.contains(reader));
        if !held.returns_to_start() || idle.returns_to_start() && !leads_to_reader {
            return false;
        }
        if leads_to_reader && !idle.returns_to_start() {
            return true;
        }
        // A game's loop may also start again after a key. But it does something, and not for every key.
        let before = trial.state(self.reader);
        trial.path(self.reader).returns_to_start()
            && trial.state(self.reader).effect_since(&before).is_empty()
            && self.trial(self.keys.neighbour(), RELEASE_LOOP_FRAMES).path(self.reader).readers
                == held.readers
    }

    fn recipients(self, readers: &[KeyReader]) -> Option<Vec<KeyReader>> {
        let is_in_doubt = |reader: &KeyReader| {
            reader.reading(self.rom, self.machine).intent == Intent::Take
                || readers.iter().any(|other| other != reader && other.is_at_same_place(*reader))
        };
        if readers.len() < 2 || !readers.iter().any(is_in_doubt) {
            return None;
        }
        let idle = self.state_after_key_at(None, readers)?;
        let mut effects: Vec<Effect> = Vec::new();
        let adds_something = |reader: &KeyReader| {
            let state = self.state_after_key_at(Some(*reader), readers);
            let effect = state.map_or(Effect::LeavesLoop, |state| state.effect_since(&idle));
            let is_new = !effects.iter().any(|earlier| effect.repeats(earlier));
            effects.push(effect);
            is_new
        };
        Some(readers.iter().copied().filter(adds_something).collect())
    }

    /// The state two rounds later, when the variables that held the key have been set again.
    fn state_after_key_at(self, chosen: Option<KeyReader>, readers: &[KeyReader]) -> Option<ProgramState> {
        let (mut trial, mut reader) = (self.trial(Keys::NONE, 3 * SLOW_LOOP_FRAMES), self.reader);
        let (mut rounds, mut chosen) = (0, chosen);
        while rounds < 2 {
            if readers.contains(&reader) {
                let shown = chosen.take_if(|chosen| *chosen == reader);
                trial.machine.board_mut().keys = shown.map_or(Keys::NONE, |_| self.keys);
            }
            let Next::Reads(next) = trial.next() else { return None };
            rounds += u32::from(next == self.reader);
            reader = next;
        }
        Some(trial.state(self.reader))
    }

    fn trial(self, down: Keys, frames: u64) -> Trial {
        let (mut machine, profile) = (self.machine.duplicate(), self.rom.profile());
        machine.set_drawing(false);
        let board = machine.board_mut();
        (board.keys, board.watch_keys) = (down, true);
        board.watch_writes(0..0);
        for &address in profile.screen_editor_waits.iter().chain([&profile.key_wait]) {
            board.set_stop(address, StopReason::Monitor, true);
        }
        let end = board.now + self.frame * frames;
        Trial { rom: self.rom, machine, keys: self.keys, end }
    }
}

struct Trial {
    rom: &'static dyn FirmwareFamily,
    machine: Box<dyn Machine>,
    /// Readers that could not see these keys are left out.
    keys: Keys,
    end: TStates,
}

impl Trial {
    fn path(&mut self, first: KeyReader) -> ReaderPath {
        let mut readers = vec![first];
        loop {
            match self.next() {
                Next::Reads(reader) if !readers.contains(&reader) && readers.len() < MOST_POLLERS => {
                    readers.push(reader);
                }
                end => return ReaderPath { readers, end },
            }
        }
    }

    fn state(&self, reader: KeyReader) -> ProgramState {
        ProgramState::of(self.rom, self.machine.as_ref(), reader.is_basic())
    }

    fn next(&mut self) -> Next {
        while let Some(event) = self.machine.run(self.end) {
            match self.classify(event) {
                Some(Next::Reads(reader)) if !self.keys.without_shifts().is_visible_at(reader.port) => {}
                Some(next) => return next,
                None => {}
            }
        }
        Next::Nothing
    }

    fn classify(&mut self, event: Event) -> Option<Next> {
        let (rom, profile, machine) = (self.rom, self.rom.profile(), self.machine.as_mut());
        let pc = machine.cpu().pc;
        let (address, port) = match event {
            Event::Read if !profile.key_service.contains(&pc) => (pc, 0),
            Event::KeysRead(port) => {
                let address = pc.wrapping_sub(2);
                if profile.scan.contains(&address)
                    || machine.board().has_stop(address, StopReason::KeyReader)
                    || key_reader::is_break_test(profile, machine, address, port)
                {
                    return None;
                }
                // From now on the keys can be changed just before this instruction.
                machine.board_mut().set_stop(address, StopReason::KeyReader, true);
                (address, port)
            }
            Event::Reached if machine.rom_page().is_128_basic() && pc < profile.ram_start => {
                let is_editor = machine.rom_page() == RomPage::Editor;
                return (is_editor && profile.screen_editor_waits.contains(&pc)).then_some(Next::Nothing);
            }
            Event::Reached if machine.board().has_stop(pc, StopReason::KeyReader) => {
                (pc, key_reader::port_read_at(pc, machine)?)
            }
            Event::Reached if pc == profile.scan.start => match rom.scan_purpose(machine) {
                ScanPurpose::Program => (machine.peek_word(machine.cpu().sp), 0),
                ScanPurpose::Waiting { for_long } => return for_long.then_some(Next::WaitsInFirmware),
                ScanPurpose::Editor => return Some(at_editor(rom, machine)),
                ScanPurpose::Service => return None,
            },
            Event::Reached if pc == profile.key_wait => return Some(at_editor(rom, machine)),
            Event::Reached if Some(pc) == profile.pause_wait && is_long_pause(machine) => {
                return Some(Next::WaitsInFirmware);
            }
            _ => return None,
        };
        Some(Next::Reads(KeyReader::new(rom, machine, address, port)))
    }
}

fn at_editor(rom: &dyn FirmwareFamily, machine: &dyn Machine) -> Next {
    if machine.peek(rom.profile().flagx) & FLAGX_INPUT != 0 { Next::WaitsInFirmware } else { Next::Nothing }
}
