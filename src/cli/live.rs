//! `zxtower run` in a window or a terminal.

use super::options::Machine;
use super::{Status, report_stop};
use anyhow::{Result, ensure};
use basic::diagnostic::RenderedDiagnostic;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use desktop::{
    Border, Console, Ending, InputRecorder, Joystick, Live, Opening, Scale, Settings, Speed, Terminal, Window,
};
use media::choice::Choice;
use media::keyboard::KeyboardMode;
use media::model::Model;
use native::driver;
use native::interrupt;
use native::roms;
use native::watch::Watcher;
use runner::load::launch::{Rom, Setup};
use runner::{Script, Stop, Task};
use std::path::{Path, PathBuf};

/// A parser that lets `--help` and the completions list the names.
fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|&(name, _)| name)).try_map(|name| T::named(&name))
}

#[derive(Args)]
#[command(next_help_heading = "In a window or the terminal")]
pub struct Options {
    /// Use a window. Any steps play there, and then the keyboard is yours
    #[arg(long)]
    window: bool,
    /// The same in this terminal, which is also used when there is no display. Ctrl-C quits
    #[arg(long, conflicts_with = "window")]
    terminal: bool,
    /// Write what you play as a new script that replays it. F4 adds a check of the screen
    #[arg(long, value_name = "FILE.zxt", conflicts_with_all = ["steps", "watch"])]
    record: Option<PathBuf>,
    /// Stay, and start again each time that one of the files is saved
    #[arg(long)]
    watch: bool,
    /// How the editor takes letters: `natural` spells keywords, `authentic` has one on each key. F9 switches [default: natural]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = choice::<KeyboardMode>())]
    keyboard: Option<KeyboardMode>,
    /// What the arrows are while a program runs. F11 goes through them [default: none]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = choice::<Joystick>())]
    joystick: Option<Joystick>,
    /// The pace: a multiple of true speed, or `max`. Tab switches to max and back [default: 1]
    #[arg(long, value_name = "N|max")]
    speed: Option<Speed>,
    /// Play no sound, until F10. The step `record` still hears it
    #[arg(long, overrides_with = "no_mute")]
    mute: bool,
    /// Play sound, whatever the settings say
    #[arg(long)]
    no_mute: bool,
    /// How many times the window enlarges the picture at first [default: auto, to suit the display]
    #[arg(long, value_name = "N|auto")]
    scale: Option<Scale>,
    /// Fill the display. Shift+F11 switches
    #[arg(long)]
    full_screen: bool,
    /// How much of the border the window shows [default: full]
    #[arg(long, value_name = "KIND", ignore_case = true, value_parser = choice::<Border>())]
    border: Option<Border>,
    /// Give the picture soft edges and visible lines, as on a television
    #[arg(long)]
    television: bool,
}

impl Options {
    pub fn asks_for_live_use(&self) -> bool {
        self.window || self.terminal || self.watch
    }

    fn over(&self, settings: Settings) -> Settings {
        Settings {
            keyboard: self.keyboard.unwrap_or(settings.keyboard),
            joystick: self.joystick.unwrap_or(settings.joystick),
            speed: self.speed.unwrap_or(settings.speed),
            scale: self.scale.unwrap_or(settings.scale),
            full_screen: self.full_screen || settings.full_screen,
            border: self.border.unwrap_or(settings.border),
            television: self.television || settings.television,
            mute: self.mute || settings.mute && !self.no_mute,
            terminal: self.terminal || settings.terminal && !self.window,
            ..settings
        }
    }

    /// A recorded script must name its firmware, so `setup` is told which that is.
    fn open(&self, model: Model, settings: &Settings, setup: &mut Setup, files: &[PathBuf]) -> Result<Live> {
        if let Some(path) = &self.record {
            InputRecorder::check_name(path)?;
            if setup.rom == Rom::OriginalIfAny {
                setup.rom = if roms::original(model)?.is_some() { Rom::Original } else { Rom::Builtin };
            }
        }
        let opening = Opening::of(files, setup.clone());
        let console = self.open_console(model, settings, opening.guide().is_some())?;
        let mut live = Live::new(console, model, settings, opening);
        let menu = if self.record.is_some() { "" } else { "F4: menu, " };
        live.show_briefly(format!("{model} - {menu}F1: help, Tab: turbo"));
        if let Some(path) = &self.record {
            live.record(InputRecorder::create(path, model, setup, files)?);
        }
        Ok(live)
    }

    fn open_console(&self, model: Model, settings: &Settings, has_guide: bool) -> Result<Box<dyn Console>> {
        if !settings.terminal {
            match Window::open(model, settings, has_guide) {
                Ok(window) => return Ok(Box::new(window)),
                Err(error) if self.window || !Terminal::is_present() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(Box::new(Terminal::open()?))
    }
}

/// Runs the script, gives the user the keyboard, and does both again at each restart.
pub fn run(
    options: &Options,
    files: &[PathBuf],
    machine: &Machine,
    script: &Script,
    playing: runner::Options,
) -> Result<Status> {
    let settings = options.over(Settings::load()?);
    let mut setup = machine.setup_with(settings.rom.clone());
    setup.model = setup.model.or(settings.machine.filter(|_| files.is_empty() && script.text.is_empty()));
    let watcher = options.watch.then(|| watcher(files)).transpose()?;

    // Bad input is reported before any window opens, unless `--watch` can wait for a corrected file.
    let mut started = Opening::of(files, setup.clone()).start();
    let mut last_started = match started {
        Ok((ref emulator, _)) => emulator.clone(),
        Err(ref error) if options.watch && error.is::<RenderedDiagnostic>() => {
            setup.start(&native::host(), &[])?
        }
        Err(error) => return Err(error),
    };
    interrupt::catch_hang_up();
    let _deferral = interrupt::defer();
    let mut live = options.open(last_started.model(), &settings, &mut setup, files)?;
    if let Some(watcher) = watcher {
        live.watch_files(watcher);
    }
    let mut runner = driver::new_runner(setup.clone(), Vec::new(), Path::new(""), playing);
    let (mut is_first, mut has_steps, mut status) = (true, !script.text.is_empty(), Status::Success);
    loop {
        let played = started.map_err(Stop::from).and_then(|(emulator, sources)| {
            last_started = emulator.clone();
            runner.session_mut().restart_with(setup.clone(), emulator, sources);
            // Steps, and so a recording, start once the tape has loaded. Live input need not wait for that.
            if has_steps || options.record.is_some() {
                driver::drive(&mut runner, Task::AwaitLoad, &mut live)?;
            }
            if has_steps { driver::drive(&mut runner, Task::Play(script.clone()), &mut live) } else { Ok(()) }
        });
        // A mistake in the files or the steps may have left no machine.
        if runner.emulator().is_none() {
            runner.session_mut().restart_with(setup.clone(), last_started.clone(), Vec::new());
        }
        match played {
            Ok(()) | Err(Stop::Abandoned) => {}
            Err(Stop::UnexpectedError(message)) if !options.watch => {
                status = Status::Failed;
                live.show_until_key(message);
            }
            Err(stop) if options.watch || !is_first => live.show_until_key(stop.to_string()),
            Err(stop) => {
                // Restores the terminal before the failure is printed.
                drop(live);
                return Ok(report_stop(&stop));
            }
        }
        if live.hand_over(&mut runner) == Ending::Closed {
            return Ok(status);
        }
        let (opening, is_as_given) = live.opening();
        (started, setup) = (opening.start(), opening.setup.clone());
        (is_first, has_steps) = (false, is_as_given && !script.text.is_empty());
    }
}

fn watcher(files: &[PathBuf]) -> Result<Watcher> {
    let on_disk: Vec<PathBuf> = files.iter().filter(|path| path.is_file()).cloned().collect();
    ensure!(!on_disk.is_empty(), "--watch needs a file that exists, such as: zxtower game.bas --watch");
    Ok(Watcher::new(on_disk))
}
