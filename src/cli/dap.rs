//! `zxtower dap`.

use super::Status;

pub const EXAMPLES: &str = "Examples:\n  zxtower dap";

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`zxtower dap` is not written yet")
}
