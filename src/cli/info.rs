//! `zxtower info`

use super::options::Target;
use super::{Status, print};
use crate::host::sources::{self, Source};
use anyhow::Result;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let setup = arguments.target.setup();
    for path in &arguments.files {
        let source = Source::open(Path::new(""), path, &setup)?;
        let model = sources::choose_model(setup.model, std::slice::from_ref(&source))?;
        let lines = source.describe(model, setup.dialect)?;
        print(&format!("{}: {}\n", source.name, lines.join("\n  ")))?;
    }
    Ok(Status::Success)
}
