//! The main loop of live use: pacing, sound, input and notices.

mod commands;
mod debugged;
mod menu_actions;
mod opened;
mod pages;

use super::audio::Audio;
use super::autosave::Autosave;
use super::console::{Command, Console, Input, Key, LiveCommand, MachineCommand, Status};
use super::gamepad::{Gamepads, Pressed};
use super::menu::Menu;
use super::pacing::{Pacer, Speed};
use super::recorder::Recording;
use super::{InputRecorder, Opening, Settings, recent};
use emulator::{Activity, Emulator};
use media::frame::Frame;
use media::keyboard::Edit;
use media::model::Model;
use media::time::TStates;
use menu_actions::Dialog;
use native::driver::{self, Headless, Observer};
use native::interrupt;
use native::notice;
use native::watch::Watcher;
use opened::{Left, Opened};
use runner::live::KeyInput;
use runner::load::launch::Rom;
use runner::load::rom_help;
use runner::{Runner, Task};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

const ESCAPE: Key = Key::Edit(Edit::Escape);
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// Enough for a long line on the slowest editor.
const MOST_FRAMES_TO_CATCH_UP: usize = 1000;
const MOST_ALERTS: usize = 3;
const BRIEF_NOTICE_TIME: Duration = Duration::from_secs(2);

/// Why [`Live::hand_over`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Closed,
    /// The files are to be opened again, as when a watched one has been saved.
    Restart,
}

pub struct Live {
    /// With any flags, and with what the shortcuts have changed.
    settings: Settings,
    opened: Opened,
    /// What the command line opened. Its steps and `--watch` are for that alone.
    first: Rc<Opening>,
    /// The machines that can be gone back to, the latest last.
    left: Vec<Left>,
    menu: Menu,
    dialog: Option<Dialog>,
    /// Where the last file was chosen.
    folder: Option<PathBuf>,
    key_input: KeyInput<Recording>,
    gamepads: Gamepads,
    buttons: Pressed,
    audio: Audio,
    pacer: Pacer,
    autosave: Autosave,
    /// No steps are running, so the user has the keyboard.
    is_handed_over: bool,
    turbo: bool,
    paused: bool,
    /// The machine's clock and its picture, while a debugger has it stopped.
    still: Option<(TStates, Frame)>,
    shows_help: bool,
    watcher: Option<Watcher>,
    ending: Option<Ending>,
    notices: Receiver<String>,
    /// The notice on screen, and when it expires. With no time, it stays until a key or a reload.
    notice: Option<(String, Option<Instant>)>,
    /// The latest errors and warnings. Only Escape clears them, so that a game's keys do not.
    alerts: Vec<String>,
    console: Box<dyn Console>,
}

impl Live {
    pub fn new(console: Box<dyn Console>, model: Model, settings: &Settings, opening: Opening) -> Self {
        let notices = notice::divert();
        // `--rom builtin` holds for all that is opened later. A ROM file fits only its own model.
        let rom = if opening.setup.rom == Rom::Builtin { Rom::Builtin } else { settings.rom.clone() };
        let first = Rc::new(opening.clone());
        recent::add(&opening.files);
        Self {
            settings: Settings { rom, ..settings.clone() },
            autosave: Autosave::new(opening.stem()),
            opened: Opened::new(first.clone(), opening),
            first,
            left: Vec::new(),
            menu: Menu::default(),
            dialog: None,
            folder: None,
            key_input: KeyInput::new(settings.keyboard, settings.joystick, Recording::default()),
            gamepads: Gamepads::open(),
            buttons: Pressed::default(),
            audio: Audio::open(model, settings.mute),
            pacer: Pacer::new(),
            is_handed_over: false,
            turbo: false,
            paused: false,
            still: None,
            shows_help: false,
            watcher: None,
            ending: None,
            notices,
            notice: None,
            alerts: Vec::new(),
            console,
        }
    }

    /// What a restart is to open, and whether that is still what the command line gave.
    pub fn opening(&self) -> (&Opening, bool) {
        let Opened { chosen, opening, .. } = &self.opened;
        (opening, Rc::ptr_eq(chosen, &self.first) && opening.files == chosen.files)
    }

    pub fn record(&mut self, recorder: InputRecorder) {
        self.key_input.log.0 = Some(recorder);
    }

    pub fn watch_files(&mut self, watcher: Watcher) {
        self.watcher = Some(watcher);
    }

    /// Logs a message, and shows it until the next key or reload.
    pub fn show_until_key(&mut self, message: String) {
        self.take_notices();
        self.console.log(&message);
        self.notice = Some((message, None));
    }

    /// Shows a short message for a moment, and does not log it.
    pub fn show_briefly(&mut self, words: impl Into<String>) {
        self.notice = Some((words.into(), Some(Instant::now() + BRIEF_NOTICE_TIME)));
    }

    /// Gives the user the keyboard, and runs the emulator until they quit or it is to restart.
    pub fn hand_over(&mut self, runner: &mut Runner) -> Ending {
        let Some(emulator) = runner.emulator() else { return Ending::Closed };
        if self.key_input.has_held_keys() {
            self.key_input.release_all(emulator);
        }
        self.is_handed_over = true;
        self.autosave.start_on(emulator);
        if let Some(offer) = Autosave::take_offer() {
            self.show_until_key(offer);
        }
        loop {
            if let Some(ending) = self.ending.take() {
                self.complete_work(runner);
                self.menu.close();
                (self.notice, self.paused, self.is_handed_over) = (None, false, false);
                return ending;
            }
            let emulator = emulator_of(runner);
            if let Some(reason) = emulator.snapshot_problem().filter(|_| !self.paused) {
                notice::tell(format!("error: {}", rom_help::needed(reason, emulator.model())));
                self.paused = true;
            }
            if !self.is_still() {
                emulator.set_drawing(true);
                let emulator = run_frame(runner);
                self.key_input.end_frame(emulator);
                self.autosave.follow(emulator);
            }
            for input in self.after_frame(emulator_of(runner)) {
                self.route_input(input, runner);
            }
            self.take_dialog_answer(runner);
        }
    }

    fn is_still(&self) -> bool {
        self.paused || self.menu.is_open()
    }

    fn route_input(&mut self, input: Input, runner: &mut Runner) {
        let is_recording = self.key_input.log.0.is_some();
        match input {
            Input::Command(Command::Live(LiveCommand::Menu)) => self.toggle_menu(runner),
            Input::Command(Command::Machine(MachineCommand::ExpectScreen)) if !is_recording => {
                self.toggle_menu(runner)
            }
            Input::Command(command) if self.menu.is_open() => self.command_in_menu(command, runner),
            input if self.menu.is_open() => self.handle_in_menu(&input, runner),
            Input::Command(command) => self.run_any_command(command, runner),
            input => self.handle_input(input, emulator_of(runner)),
        }
    }

    /// Lets the editor take any queued keys, so that the autosave has them, and completes the output files.
    fn complete_work(&mut self, runner: &mut Runner) {
        let is_behind = |emulator: &mut Emulator| {
            emulator.activity() == Activity::Busy
                || emulator.keyboard().is_typing() && emulator.activity() != Activity::Input
        };
        for _ in 0..MOST_FRAMES_TO_CATCH_UP {
            if !runner.emulator().is_some_and(is_behind) {
                break;
            }
            self.autosave.follow(run_frame(runner));
        }
        run_task(runner, Task::Finish);
        self.autosave.close();
        self.take_notices();
    }

    /// Plays, paces and shows a frame. Returns the input since the last picture.
    fn after_frame(&mut self, emulator: &mut Emulator) -> Vec<Input> {
        let (speed, timing) = (self.speed_now(emulator), emulator.model().timing());
        self.audio.play(emulator, speed == Speed::TRUE && !self.is_still());
        if interrupt::is_pending() {
            self.ending = Some(Ending::Closed);
        }
        if !self.pacer.finish_frame(timing.duration(timing.frame()), speed) {
            return Vec::new();
        }
        if !self.is_still() {
            self.opened.history.note_picture(emulator);
        }
        self.show(emulator);
        let is_watched = self.opened.opening.has_files_of(&self.first);
        if is_watched && self.watcher.as_mut().is_some_and(|watcher| !watcher.changed().is_empty()) {
            self.ending.get_or_insert(Ending::Restart);
        }
        let mut inputs = self.console.read();
        for now in self.gamepads.read() {
            let before = std::mem::replace(&mut self.buttons, now);
            inputs.extend(self.settings.gamepad.inputs(before, now, self.menu.is_open(), emulator));
        }
        inputs
    }

    fn handle_input(&mut self, input: Input, emulator: &mut Emulator) {
        if matches!(input, Input::Down(_) | Input::Tap(_)) {
            self.notice.take_if(|(_, end)| end.is_none());
        }
        match input {
            Input::Command(command) => self.run_command(command, emulator),
            Input::Down(ESCAPE) | Input::Tap(ESCAPE) if self.shows_help => self.shows_help = false,
            Input::Down(ESCAPE) | Input::Tap(ESCAPE) if !self.alerts.is_empty() => self.alerts.clear(),
            Input::Up(key) => self.key_input.release(key, emulator),
            Input::Down(key) => self.key_input.press(key, emulator),
            Input::Tap(key) => self.key_input.tap(key, emulator),
            Input::Paste(text) => self.key_input.paste(&text, emulator),
            Input::Pointer(_) => {}
        }
    }

    fn speed_now(&self, emulator: &Emulator) -> Speed {
        // Steps that are playing type at the speed that was chosen.
        let haste = match self.is_handed_over {
            true => self.key_input.needs_haste(emulator, self.turbo),
            false => (self.turbo || emulator.tape().wants_fast_forward()).then_some(true),
        };
        match haste {
            _ if self.is_still() => Speed::TRUE,
            Some(true) => Speed::Max,
            Some(false) => Speed::TRUE,
            None => self.settings.speed,
        }
    }

    fn show(&mut self, emulator: &Emulator) {
        self.take_notices();
        self.notice.take_if(|(_, end)| end.is_some_and(|end| end <= Instant::now()));
        let mut notices: Vec<&str> =
            self.notice.iter().map(|(text, _)| text).chain(&self.alerts).map(String::as_str).collect();
        notices.extend((!self.alerts.is_empty()).then_some("Escape closes this."));
        let status = Status {
            program: self.opened.opening.name(),
            model: emulator.model(),
            keyboard_mode: self.key_input.keyboard_mode,
            joystick: self.key_input.joystick,
            turbo: self.turbo,
            paused: self.paused,
            muted: self.audio.muted,
            shows_help: self.shows_help,
            guide: self.opened.guide,
            menu: self.menu.view().cloned(),
            is_recording: self.key_input.log.0.is_some(),
            tape_percent: emulator.tape().progress().map(|part| (100.0 * part).round() as u8),
            notice: Some(notices.join("\n")).filter(|text| !text.is_empty()),
            is_alert: !self.alerts.is_empty(),
        };
        let frame = match &self.still {
            Some((_, frame)) => frame,
            // A machine may be paused, or under the menu, before it has run.
            None if emulator.screen().frame().pixels.is_empty() => &emulator.screen().next_frame(),
            None => emulator.screen().frame(),
        };
        self.console.show(emulator, frame, &status);
    }

    fn take_notices(&mut self) {
        for text in self.notices.try_iter() {
            self.console.log(&text);
            if text.starts_with("error:") || text.starts_with("warning:") {
                self.menu.say(text.clone());
                self.alerts.retain(|alert| *alert != text);
                self.alerts.push(text);
                self.alerts.drain(..self.alerts.len().saturating_sub(MOST_ALERTS));
                self.notice.take_if(|(_, end)| end.is_some());
            } else {
                self.notice = Some((text, Some(Instant::now() + NOTICE_TIME)));
            }
        }
    }
}

/// Runs a task. A failure becomes a notice, and live use goes on.
fn run_task(runner: &mut Runner, task: Task) {
    if let Err(stop) = driver::drive(runner, task, &mut Headless) {
        notice::tell(stop.to_string());
    }
}

fn run_frame(runner: &mut Runner) -> &mut Emulator {
    run_task(runner, Task::RunFrame);
    emulator_of(runner)
}

fn emulator_of(runner: &mut Runner) -> &mut Emulator {
    runner.emulator().expect("the user has the keyboard only when there is a machine")
}

/// While steps run, the user's keys do not reach the machine.
impl Observer for Live {
    fn frame(&mut self, emulator: &mut Emulator) -> bool {
        emulator.set_drawing(true);
        loop {
            for input in self.after_frame(emulator) {
                match input {
                    Input::Command(Command::Live(command)) if command != LiveCommand::Menu => {
                        self.run_live_command(command, emulator)
                    }
                    Input::Command(_) => self.show_briefly("that must wait until the steps have played"),
                    _ => {}
                }
            }
            if !self.paused || self.ending.is_some() {
                return self.ending.is_none();
            }
        }
    }

    fn output(&mut self, text: &str) {
        self.console.print(text);
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.key_input.log.0 = None;
        self.autosave.close();
        self.take_notices();
    }
}
