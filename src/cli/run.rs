//! `zxtower run`: runs the steps of `--do` headless, or else starts live use.

use super::format::{Format, status_of};
use super::options::{Machine, Probes};
use super::{Status, json, live, print};
use anyhow::{Result, ensure};
use clap::Args;
use native::driver::{self, Observer, Rendering};
use native::notice;
use runner::load::sources::Source;
use runner::overwrite::Inputs;
use runner::{Notice, Options, Script, Session, Stop, Task};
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
    /// Draw every frame and mix the sound though nothing uses them, to time that
    #[arg(long, requires = "steps")]
    render: bool,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    probes: Probes,
    #[command(flatten)]
    live: live::Options,
}

impl Arguments {
    fn options(&self) -> Options {
        Options { updates_goldens: self.update, probes: self.probes.options(), ..Options::default() }
    }

    pub fn or_default_program(mut self) -> Self {
        if self.files.is_empty() {
            self.files.push(programs::DEFAULT.into());
        }
        self
    }
}

pub fn run(arguments: Arguments) -> Result<Status> {
    arguments.format.start();
    arguments.format.end(run_steps_or_live(&arguments))
}

fn run_steps_or_live(arguments: &Arguments) -> Result<Status> {
    let mut format = arguments.format;
    let script = Script::parse("--do".into(), arguments.steps.clone().unwrap_or_default(), PathBuf::new())?;
    let script = script.with_includes(&native::FileSystem)?;
    script.refuse_cases()?;
    for clash in script.overrides(&arguments.machine.choices()) {
        format.tell(Notice::Warning(format!("the steps override the command line: {clash}")));
    }
    let is_live = arguments.steps.is_none() || arguments.live.asks_for_live_use();
    if is_live {
        ensure!(!format.is_json, "--json is for headless runs: give steps with --do, and ask for no window");
        ensure!(
            !arguments.probes.options().follow_lines(),
            "--coverage, --profile and --trace are for headless runs: give steps with --do"
        );
        return live::run(
            &arguments.live,
            &arguments.files,
            &arguments.machine,
            &script,
            arguments.options(),
        );
    }
    let setup = arguments.machine.setup();
    let mut inputs = Inputs::new(native::host().files);
    inputs.add(arguments.files.iter().cloned().chain(script.inputs()).chain(setup.rom.path()));
    arguments.probes.check_output(&inputs)?;
    let sources = Source::open_all(&format.host(), Path::new(""), &arguments.files, &setup)?;
    let mut runner = driver::new_runner(setup, sources, Path::new(""), arguments.options());
    let observer: &mut dyn Observer = if arguments.render { &mut Rendering(format) } else { &mut format };
    let outcome = driver::drive(&mut runner, Task::Play(script), observer);
    if format.is_json {
        json::send("done", &[json::verdict(outcome.as_ref().copied()), json::state(runner.session())]);
    } else {
        print_screen(runner.session(), &outcome)?;
        outcome.as_ref().err().map(|stop| format.stop(stop));
    }
    let status = status_of(outcome.as_ref().copied());
    if status != Status::BadInput {
        arguments.probes.report(&runner.session_mut().take_counts(), format)?;
    }
    Ok(status)
}

fn print_screen(session: &Session, outcome: &Result<(), Stop>) -> Result<()> {
    if let (Ok(()) | Err(Stop::UnexpectedError(_)), Some(instance)) = (outcome, session.instance()) {
        print(&instance.emulator.screen().text())?;
        if let Some(note) = instance.report_note().filter(|_| outcome.is_ok()) {
            notice::print(&note);
        }
    }
    Ok(())
}
