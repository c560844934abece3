//! `zxtower build`: merges listings and programs into one tape, `.p` file or listing.

use super::Status;
use super::options::Target;
use anyhow::Result;
use clap::Args;
use native::files;
use runner::load::build;
use runner::overwrite::Inputs;
use std::path::PathBuf;

#[derive(Args)]
pub struct Arguments {
    /// Listings and programs. A later file's line replaces an earlier one's
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The file to write. Its extension picks the format: .tap, .tzx, .wav, .p, .p81 or .bas
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let (inputs, output) = (&arguments.files, &arguments.output);
    let mut guard = Inputs::new(native::host().files);
    guard.add(inputs.iter().cloned());
    guard.claim(output)?;
    let bytes = build::build(&native::host(), inputs, arguments.target.setup(), output)?;
    files::write(output, &bytes)?;
    Ok(Status::Success)
}
