//! `zxtower run` in a window or a terminal.

use super::{Status, explain};
use crate::frontend::{Console, Live, Speed, Terminal, Window};
use crate::host::launch::Setup;
use crate::host::shelf::Shelf;
use crate::host::sources::Source;
use crate::model::Model;
use crate::runner::{self, Runner, Script};
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Options {
    /// Use a window. Any steps play there, and then the keyboard is yours
    #[arg(long)]
    window: bool,
    /// The same in this terminal, which is also used when there is no display. Ctrl-C quits
    #[arg(long, conflicts_with = "window")]
    terminal: bool,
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
    pub fn names_a_console(&self) -> bool {
        self.window || self.terminal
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
    script: &Script,
    setup: Setup,
    sources: Vec<Source>,
    update: bool,
) -> Result<Status> {
    // Bad input is reported before any window opens.
    let model = setup.start(&sources)?.model();
    let mut shelf = Shelf::new(PathBuf::new(), &sources);
    let mut live = Live::new(options.open_console(model)?, model, options.speed, options.mute);
    let options = runner::Options { updates_goldens: update, ..Default::default() };
    let mut runner = Runner::new(setup, sources, &PathBuf::new(), options);
    let played = runner.play(script, &mut live);
    if played.is_ok()
        && let Some(mut emulator) = runner.into_emulator()
    {
        live.hand_over(&mut emulator, &mut shelf);
    }
    // The terminal is given back before a failure is printed.
    drop(live);
    Ok(played.map_or_else(|stop| explain(&stop), |()| Status::Success))
}
