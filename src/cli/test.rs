//! `zxtower test`

use super::options::Machine;
use super::{Status, explain, print};
use crate::host::files;
use crate::runner::suite;
use anyhow::Result;
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// Scripts, and folders to search for .zxt files
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    machine: Machine,
    /// Write the goldens of `expect screen` rather than fail on them
    #[arg(long)]
    update: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let setup = arguments.machine.setup();
    let mut statuses = Vec::new();
    for path in suite::find(&arguments.paths)? {
        let outcome = suite::run(&path, &setup, arguments.update);
        print(&format!("{} {}\n", if outcome.is_ok() { "PASS" } else { "FAIL" }, files::name(&path)))?;
        statuses.push(outcome.map_or_else(|stop| explain(&stop), |()| Status::Success));
    }
    let passed = statuses.iter().filter(|&&status| status == Status::Success).count();
    print(&format!("{passed} passed, {} failed\n", statuses.len() - passed))?;
    Ok(statuses.into_iter().max().unwrap_or(Status::Success))
}
