//! `zxtower run`

use super::options::Machine;
use super::{Status, explain, print};
use crate::frontend::{Speed, Window};
use crate::host::launch::Setup;
use crate::host::shelf::Shelf;
use crate::host::sources::{DEFAULT_PROGRAM, Source};
use crate::runner::{Headless, Runner, Script};
use anyhow::Result;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// Listings and programs to merge and run, or the name of a bundled program
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    machine: Machine,
    /// Run these steps, separated by `;`, with no window; then print the screen
    #[arg(long = "do", value_name = "STEPS")]
    steps: Option<String>,
    /// Write the goldens of `expect screen` rather than fail on them
    #[arg(long, requires = "steps")]
    update: bool,
    /// Play the steps in a window, then hand over the keyboard
    #[arg(long)]
    window: bool,
    /// The window's pace: a multiple of true speed, or `max`. Tab switches to max and back
    #[arg(long, value_name = "N|max", default_value = "1")]
    speed: Speed,
    /// Play no sound. `record` still hears it
    #[arg(long)]
    mute: bool,
    /// How many times the window enlarges the picture at first
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=12))]
    scale: u8,
}

impl Arguments {
    pub fn or_default_program(mut self) -> Self {
        if self.files.is_empty() {
            self.files.push(DEFAULT_PROGRAM.into());
        }
        self
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let script = Script::parse("--do".into(), arguments.steps.clone().unwrap_or_default(), PathBuf::new())?;
    let is_live = arguments.steps.is_none() || arguments.window;
    let setup = if is_live { arguments.machine.live_setup() } else { arguments.machine.setup() };
    let sources = Source::open_all(Path::new(""), &arguments.files, &setup)?;
    if is_live {
        return run_in_window(&arguments, &script, setup, sources);
    }
    match Runner::new(setup, sources, arguments.update, &mut Headless).play(&script) {
        Ok(emulator) => print(&emulator.screen_text()).map(|()| Status::Success),
        Err(stop) => Ok(explain(&stop)),
    }
}

fn run_in_window(
    arguments: &Arguments,
    script: &Script,
    setup: Setup,
    sources: Vec<Source>,
) -> Result<Status> {
    // Bad input is reported before any window opens.
    let model = setup.start(&sources)?.model();
    let mut shelf = Shelf::new(PathBuf::new(), &sources);
    let mut window = Window::open(model, arguments.scale.into(), arguments.speed, arguments.mute)?;
    eprintln!("{model}: Tab switches turbo on and off; --speed N|max sets the pace.");
    match Runner::new(setup, sources, arguments.update, &mut window).play(script) {
        Ok(mut emulator) => window.hand_over(&mut emulator, &mut shelf),
        Err(stop) => return Ok(explain(&stop)),
    }
    Ok(Status::Success)
}
