//! `zxtower check`.

use super::Status;

pub const EXAMPLES: &str = "Examples:\n  zxtower check";

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`zxtower check` is not written yet")
}
