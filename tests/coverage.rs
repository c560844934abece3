//! `--coverage` and `--profile`: the branches of BASIC, the routines of machine code, and the reports.

pub mod common;

#[path = "coverage/branches.rs"]
mod branches;
#[path = "coverage/reports.rs"]
mod reports;
#[path = "coverage/routines.rs"]
mod routines;

use common::{Outcome, Sandbox};

const MACHINES: [&str; 7] = ["zx81", "ts1000", "ts1500", "spectrum48", "spectrum128", "tc2048", "ts2068"];

/// Standard output, of a run that writes `a.info` and must succeed.
#[track_caller]
fn run(sandbox: &Sandbox, files: &[&str], (machine, rom): (&str, &str), steps: &str) -> String {
    let options = ["-m", machine, "--rom", rom, "--coverage", "a.info", "--profile", "--do", steps];
    Outcome::of(sandbox.command_with_roms(&["run"]).args(files).args(options)).success()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8(sandbox.read(name)).unwrap()
}

/// What follows `prefix` in each row of `a.info` that has it.
fn records(sandbox: &Sandbox, prefix: &str) -> String {
    text(sandbox, "a.info").lines().filter_map(|row| row.strip_prefix(prefix)).collect::<Vec<_>>().join(" ")
}
