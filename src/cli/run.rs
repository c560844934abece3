//! `zxtower run`

use super::options::Machine;
use super::{Status, explain, live, print};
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
    #[command(flatten)]
    live: live::Options,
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
    let is_live = arguments.steps.is_none() || arguments.live.names_a_console();
    let setup = if is_live { arguments.machine.live_setup() } else { arguments.machine.setup() };
    let sources = Source::open_all(Path::new(""), &arguments.files, &setup)?;
    if is_live {
        return live::run(&arguments.live, &script, setup, sources, arguments.update);
    }
    match Runner::new(setup, sources, arguments.update, &mut Headless).play(&script) {
        Ok(emulator) => print(&emulator.screen_text()).map(|()| Status::Success),
        Err(stop) => Ok(explain(&stop)),
    }
}
