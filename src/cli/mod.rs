//! The command line: its options, its messages and its exit status.

mod build;
mod check;
mod dap;
mod debug;
mod examples;
mod find_tests;
mod format;
mod gallery;
mod info;
mod json;
mod junit;
mod list;
#[cfg(feature = "desktop")]
mod live;
mod lsp;
mod manuals;
mod mark;
#[cfg(not(feature = "desktop"))]
mod no_live;
mod options;
mod renumber;
mod roms;
mod run;
#[cfg(feature = "desktop")]
mod settings;
mod suite;
mod test;
mod test_report;
mod walk;

use clap::{Parser, Subcommand};
use native::interrupt;
use native::notice;
#[cfg(not(feature = "desktop"))]
use no_live as live;
use runner::Stop;
use std::io::Write;
use std::process::ExitCode;

/// An emulator of the Sinclair and Timex home computers that also tests their programs.
#[derive(Parser)]
#[command(name = "zxtower", version, args_conflicts_with_subcommands = true, after_help = examples::ZXTOWER)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Load files and start them; with none, show the BASIC prompt
    #[command(after_help = examples::RUN)]
    Run(run::Arguments),
    /// Run .zxt scripts
    #[command(after_help = examples::TEST)]
    Test(test::Arguments),
    /// Mark a class's programs against an assignment
    #[command(after_help = examples::MARK)]
    Mark(mark::Arguments),
    /// Run a program under a prompt, with breakpoints and single steps
    #[command(after_help = examples::DEBUG)]
    Debug(debug::Arguments),
    /// Tokenize and merge BASIC into one file
    #[command(after_help = examples::BUILD)]
    Build(build::Arguments),
    /// Print the BASIC in a file as a listing that builds back
    #[command(after_help = examples::LIST)]
    List(list::Arguments),
    /// Report every mistake and likely slip in listings and scripts
    #[command(after_help = check::EXAMPLES)]
    Check(check::Arguments),
    /// Renumber a listing, with its jumps
    #[command(after_help = renumber::EXAMPLES)]
    Renumber(renumber::Arguments),
    /// Be an editor's language server, on standard input and output
    #[command(after_help = lsp::EXAMPLES)]
    Lsp(lsp::Arguments),
    /// Be an editor's debug adapter, on standard input and output
    #[command(after_help = dap::EXAMPLES)]
    Dap(dap::Arguments),
    /// Show, or install, the original ROMs
    #[command(after_help = examples::ROMS)]
    Roms(roms::Arguments),
    /// Say what files hold, or all those in folders
    #[command(after_help = examples::INFO)]
    Info(info::Arguments),
    /// Take a screenshot of each program in folders, and write a page of them
    #[command(after_help = gallery::EXAMPLES)]
    Gallery(gallery::Arguments),
    /// Check the settings file and print its path; with none, write one to fill in
    #[cfg(feature = "desktop")]
    Settings,
    /// Print a script that makes a shell complete our commands
    #[command(after_help = examples::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, or write one for each command
    #[command(after_help = examples::MAN)]
    Man {
        /// Where to write them all
        folder: Option<std::path::PathBuf>,
    },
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
    interrupt::catch_signals();
    let outcome = match cli.command {
        None => run::run(cli.run.or_default_program()),
        Some(Command::Run(arguments)) => run::run(arguments),
        Some(Command::Test(arguments)) => test::run(&arguments),
        Some(Command::Mark(arguments)) => mark::run(&arguments),
        Some(Command::Debug(arguments)) => debug::run(&arguments),
        Some(Command::Build(arguments)) => build::run(&arguments),
        Some(Command::Roms(arguments)) => roms::run(&arguments),
        Some(Command::List(arguments)) => list::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Renumber(arguments)) => renumber::run(&arguments),
        Some(Command::Lsp(arguments)) => lsp::run(&arguments),
        Some(Command::Dap(arguments)) => dap::run(&arguments),
        Some(Command::Gallery(arguments)) => gallery::run(&arguments),
        Some(Command::Info(arguments)) => info::run(&arguments),
        #[cfg(feature = "desktop")]
        Some(Command::Settings) => settings::run(),
        Some(Command::Completions { shell }) => manuals::completions(shell),
        Some(Command::Man { folder }) => manuals::man(folder.as_deref()),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| report_stop(&Stop::BadInput(error))) as u8)
}

/// Prints why a command stopped, and returns the exit status for that.
fn report_stop(stop: &Stop) -> Status {
    let status = match stop {
        Stop::Abandoned | Stop::Break(_) => return Status::Success,
        Stop::Failed(_) | Stop::UnexpectedError(_) => Status::Failed,
        Stop::BadInput(_) => Status::BadInput,
    };
    notice::print(&stop.to_string());
    status
}

/// Writes a result to standard output. A closed pipe, as with `head`, is not an error.
fn print(text: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
