//! `zxtower lsp`.

use super::Status;

pub const EXAMPLES: &str = "Examples:\n  zxtower lsp";

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: &Arguments) -> anyhow::Result<Status> {
    anyhow::bail!("`zxtower lsp` is not written yet")
}
