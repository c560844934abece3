//! The command line: its options, its messages and its exit status.

mod build;
mod debug;
mod info;
mod list;
mod live;
mod options;
mod roms;
mod run;
mod test;

use crate::runner::Stop;
use clap::{Parser, Subcommand};
use std::io::Write;
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  zxtower                                Play the Towers of Hanoi. Tab switches turbo on and off
  zxtower game.bas                       Run a listing in a window
  zxtower run game.p --do 'wait report'  Run with no window, and print the screen
  zxtower test                           Run every .zxt script under this folder";

/// An emulator of the Sinclair and Timex home computers that also tests their programs.
#[derive(Parser)]
#[command(name = "zxtower", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Load files and start them; with none, show the BASIC prompt
    Run(run::Arguments),
    /// Run .zxt scripts
    Test(test::Arguments),
    /// Run a program under a prompt, with breakpoints and single steps
    Debug(debug::Arguments),
    /// Tokenize and merge BASIC into one file
    Build(build::Arguments),
    /// Print the BASIC in a file as a listing that builds back
    List(list::Arguments),
    /// Show, or install, the original ROMs
    Roms(roms::Arguments),
    /// Say what a file holds
    Info(info::Arguments),
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Failed = 1,
    BadInput = 2,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => run::run(cli.run.or_default_program()),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Debug(arguments)) => debug::run(&arguments),
        Some(Command::Build(arguments)) => build::run(&arguments),
        Some(Command::Roms(arguments)) => roms::run(&arguments),
        Some(Command::List(arguments)) => list::run(&arguments),
        Some(Command::Info(arguments)) => info::run(&arguments),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| explain(&Stop::BadInput(error))) as u8)
}

/// Tells the user what went wrong.
fn explain(stop: &Stop) -> Status {
    let status = match stop {
        Stop::Abandoned | Stop::Break(_) => return Status::Success,
        Stop::Failed(_) => Status::Failed,
        Stop::BadInput(_) => Status::BadInput,
    };
    eprintln!("{stop}");
    status
}

/// Writes a result to standard output. A reader that has seen enough, such as `head`, is no error.
fn print(text: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
