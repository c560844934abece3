//! `zxtower lsp`: the language server, on standard input and output.

use super::Status;
use anyhow::Context;
use lsp::Ending;
use std::io::{ErrorKind, stdin, stdout};

pub const EXAMPLES: &str = "An editor starts this command. docs/language-server.md has the set-ups.

Examples:
  zxtower lsp";

#[derive(clap::Args)]
pub struct Arguments {
    /// Changes nothing; some editors pass it
    #[arg(long)]
    stdio: bool,
}

pub fn run(_: &Arguments) -> anyhow::Result<Status> {
    match lsp::serve(stdin().lock(), stdout().lock(), &native::FileSystem) {
        Ok(Ending::AfterShutdown) => Ok(Status::Success),
        Ok(Ending::WithoutShutdown) => Ok(Status::Failed),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Status::Failed),
        Err(error) => Err(error).context("cannot talk to the editor"),
    }
}
