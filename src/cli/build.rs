//! `zxtower build`

use super::Status;
use super::options::Target;
use crate::basic;
use crate::emulator;
use crate::formats::p::PFile;
use crate::host::files;
use crate::host::sources::{self, Source};
use anyhow::{Context, Result, bail};
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Arguments {
    /// Listings and programs. A later file's line replaces an earlier one's
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The file to write. Its extension picks the format: .p or .bas
    #[arg(long, short, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    target: Target,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let setup = arguments.target.setup();
    let sources = Source::open_all(Path::new(""), &arguments.files)?;
    let model = sources::choose_model(setup.model, &sources)?;
    let language = emulator::language(model);
    let (program, auto_start) = sources::merge(&sources, language, setup.dialect)?;
    let bytes = match files::extension(&arguments.output).as_str() {
        "p" | "81" => PFile::from_program(&program, auto_start, setup.ram_kib(model)?)
            .with_context(|| sources::names(&sources))?
            .bytes()
            .to_vec(),
        "bas" | "txt" => basic::list(&program, language, auto_start).into_bytes(),
        _ => bail!("{}: the name must end in .p or .bas", files::name(&arguments.output)),
    };
    files::write(&arguments.output, &bytes)?;
    Ok(Status::Success)
}
