//! Running an emulator for a person: pace, sound, commands and notices.

use super::audio::Audio;
use super::console::{Command, Console, Input, Status};
use super::hands::Hands;
use super::journal::Journal;
use super::pacing::{Pacer, Speed};
use crate::emulator::Emulator;
use crate::host::notice;
use crate::host::shelf::Shelf;
use crate::host::watch::Watcher;
use crate::model::Model;
use crate::runner::Audience;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

const NOTICE_TIME: Duration = Duration::from_secs(4);

/// Why [`Live::hand_over`] came back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// A watched file has been saved.
    Saved,
}

pub struct Live {
    hands: Hands,
    audio: Audio,
    pacer: Pacer,
    speed: Speed,
    turbo: bool,
    watcher: Option<Watcher>,
    ending: Option<Ending>,
    notices: Receiver<String>,
    /// The notice on show, and when it goes. With no time, it stays until a key or a reload.
    notice: Option<(String, Option<Instant>)>,
    /// Last, because dropping a terminal may end the process.
    console: Box<dyn Console>,
}

impl Live {
    pub fn new(console: Box<dyn Console>, model: Model, speed: Speed, muted: bool) -> Self {
        let notices = notice::divert();
        Self {
            hands: Hands::default(),
            audio: Audio::open(model, muted),
            pacer: Pacer::new(),
            speed,
            turbo: false,
            watcher: None,
            ending: None,
            notices,
            notice: None,
            console,
        }
    }

    pub fn record(&mut self, journal: Journal) {
        self.hands.journal = Some(journal);
    }

    pub fn watch_files(&mut self, watcher: Watcher) {
        self.watcher = Some(watcher);
    }

    /// Shows a message for as long as it may take to read and to act on.
    pub fn complain(&mut self, message: String) {
        self.take_notices();
        self.console.log(&message);
        self.notice = Some((message, None));
    }

    /// Gives the person the keyboard, and runs the emulator until they leave or save a watched file.
    pub fn hand_over(&mut self, emulator: &mut Emulator, shelf: &mut Shelf) -> Ending {
        emulator.set_drawing(true);
        loop {
            if let Some(ending) = self.ending.take() {
                self.notice = None;
                return ending;
            }
            shelf.run_frame(emulator);
            self.hands.journal.iter_mut().for_each(Journal::count_frame);
            for input in self.after_frame(emulator) {
                self.operate(input, emulator);
            }
        }
    }

    /// Returns the input that is meant for the machine.
    fn after_frame(&mut self, emulator: &mut Emulator) -> Vec<Input> {
        let (speed, timing) = (self.speed_now(emulator), emulator.model().timing());
        self.audio.play(emulator, speed);
        if !self.pacer.finish_frame(timing.duration(timing.frame()), speed) {
            return Vec::new();
        }
        self.show(emulator);
        if self.watcher.as_mut().is_some_and(|watcher| !watcher.changed().is_empty()) {
            self.ending.get_or_insert(Ending::Saved);
        }
        let mut inputs = self.console.read();
        inputs.retain(|input| !self.obey(input));
        inputs
    }

    /// Carries out a command that does not touch the machine, and tells whether it was one.
    fn obey(&mut self, input: &Input) -> bool {
        match input {
            Input::Command(Command::Quit) => self.ending = Some(Ending::Closed),
            Input::Command(Command::Turbo) => self.turbo = !self.turbo,
            _ => return false,
        }
        true
    }

    fn operate(&mut self, input: Input, emulator: &mut Emulator) {
        if matches!(input, Input::Down(_) | Input::Tap(_)) {
            self.notice.take_if(|(_, end)| end.is_none());
        }
        match input {
            Input::Down(key) => self.hands.press(key, emulator),
            Input::Up(key) => self.hands.release(key, emulator),
            Input::Tap(key) => self.hands.tap(key, emulator),
            Input::Paste(text) => self.hands.paste(&text, emulator),
            Input::Command(Command::Tape(control)) => self.hands.control_tape(control, emulator),
            Input::Command(Command::ExpectScreen) => self.hands.expect_screen(emulator),
            Input::Command(Command::Quit | Command::Turbo) => {}
        }
    }

    fn speed_now(&mut self, emulator: &Emulator) -> Speed {
        // A key that is held for a moment must not seem held for minutes.
        if self.hands.hold_keys() {
            Speed::TRUE
        } else if self.turbo || emulator.wants_fast_forward() || self.hands.are_pasting(emulator) {
            Speed::Max
        } else {
            self.speed
        }
    }

    fn show(&mut self, emulator: &Emulator) {
        self.take_notices();
        self.notice.take_if(|(_, end)| end.is_some_and(|end| end <= Instant::now()));
        let status = Status {
            model: emulator.model(),
            turbo: self.turbo,
            is_recording: self.hands.journal.is_some(),
            tape_progress: emulator.tape_progress(),
            notice: self.notice.as_ref().map(|(text, _)| text.as_str()),
        };
        self.console.show(emulator, &status);
    }

    fn take_notices(&mut self) {
        for text in self.notices.try_iter() {
            self.console.log(&text);
            self.notice = Some((text, Some(Instant::now() + NOTICE_TIME)));
        }
    }
}

/// While steps play, they alone have the machine.
impl Audience for Live {
    fn watch(&mut self, emulator: &mut Emulator) -> bool {
        emulator.set_drawing(true);
        self.after_frame(emulator);
        self.ending.is_none()
    }

    fn say(&mut self, text: &str) -> bool {
        self.console.print(text)
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.hands.journal = None;
        self.take_notices();
    }
}
