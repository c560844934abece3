//! `zxtower run` in a window or a terminal.

use super::{Status, explain};
use crate::frontend::{Console, Ending, Journal, Live, Speed, Terminal, Window};
use crate::host::launch::{Rom, Setup};
use crate::host::roms;
use crate::host::shelf::Shelf;
use crate::host::sources::{Mistake, Source};
use crate::host::watch::Watcher;
use crate::model::Model;
use crate::runner::{self, Runner, Script, Stop};
use anyhow::{Result, ensure};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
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
    /// The pace of live use: a multiple of true speed, or `max`. Tab switches to max and back
    #[arg(long, value_name = "N|max", default_value = "1")]
    speed: Speed,
    /// Play no sound. The step `record` still hears it
    #[arg(long)]
    mute: bool,
    /// How many times the window enlarges the picture at first
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
}

impl Options {
    pub fn ask_for_live_use(&self) -> bool {
        self.window || self.terminal || self.watch
    }

    fn open_console(&self, model: Model) -> Result<Box<dyn Console>> {
        if !self.terminal {
            match Window::open(model, self.scale.into()) {
                Ok(window) => {
                    eprintln!("{model}: Tab switches turbo on and off; --speed N|max sets the pace.");
                    return Ok(Box::new(window));
                }
                Err(error) if self.window || !Terminal::is_present() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(Box::new(Terminal::open()?))
    }
}

pub fn run(
    options: &Options,
    files: &[PathBuf],
    mut setup: Setup,
    script: &Script,
    playing: runner::Options,
) -> Result<Status> {
    let watcher = options.watch.then(|| watcher(files)).transpose()?;
    // Bad input is reported before any window opens, unless a save can mend it.
    let mut opened = Source::open_all(Path::new(""), files, &setup);
    let mut emulator = match opened {
        Ok(ref sources) => match setup.start(sources) {
            Err(error) if options.watch && error.is::<Mistake>() => setup.start(&[])?,
            started => started?,
        },
        Err(error) => return Err(error),
    };
    let model = emulator.model();
    if let Some(path) = &options.record {
        Journal::check_name(path)?;
        if setup.rom == Rom::OriginalIfAny {
            setup.rom = if roms::original(model)?.is_some() { Rom::Original } else { Rom::Builtin };
        }
    }

    let mut live = Live::new(options.open_console(model)?, model, options.speed, options.mute);
    if let Some(path) = &options.record {
        live.record(Journal::create(path, model, &setup, files)?);
    }
    if let Some(watcher) = watcher {
        live.watch_files(watcher);
    }
    let mut shelf = Shelf::default();
    loop {
        let played = opened.map_err(Stop::from).and_then(|sources| {
            shelf.look_beside(&sources);
            let mut runner = Runner::new(setup.clone(), sources, Path::new(""), playing);
            let played = runner.play(script, &mut live);
            runner.into_emulator().into_iter().for_each(|new| emulator = new);
            played
        });
        match played {
            Ok(()) | Err(Stop::Abandoned) => {}
            Err(stop) if options.watch => live.complain(stop.to_string()),
            Err(stop) => {
                // The terminal is given back before the failure is printed.
                drop(live);
                return Ok(explain(&stop));
            }
        }
        if live.hand_over(&mut emulator, &mut shelf) == Ending::Closed {
            return Ok(Status::Success);
        }
        opened = Source::open_all(Path::new(""), files, &setup);
    }
}

fn watcher(files: &[PathBuf]) -> Result<Watcher> {
    let on_disk: Vec<PathBuf> = files.iter().filter(|path| path.is_file()).cloned().collect();
    ensure!(!on_disk.is_empty(), "--watch needs a file that exists, such as: zxtower game.bas --watch");
    Ok(Watcher::new(on_disk))
}
