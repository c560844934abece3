//! `zxtower renumber`.

use super::Status;

pub const EXAMPLES: &str = "Examples:\n  zxtower renumber";

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`zxtower renumber` is not written yet")
}
