//! `zxtower info`

use super::{Status, print};
use crate::host::sources::Source;
use anyhow::Result;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// Any file that zxtower opens
    file: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let source = Source::open(Path::new(""), &arguments.file)?;
    print(&format!("{}: {}\n", source.name, source.describe().join("\n")))?;
    Ok(Status::Success)
}
