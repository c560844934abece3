//! Timing commands in turn, with their start-up left out.

use super::peer::Bench;
use super::works::Work;
use crate::common::best_times;
use std::process::Command;

/// How many more emulated seconds the long run has than the short one.
const SPAN: u32 = 60;

/// A short run and a long one. The difference in their times is that of emulation alone.
pub struct Timer([Command; 2]);

impl Timer {
    pub fn new(short: u32, command: impl Fn(u32) -> Result<Command, String>) -> Result<Self, String> {
        Ok(Self([command(short)?, command(short + SPAN)?]))
    }

    pub fn ours(bench: &Bench, work: &Work, options: &[&str]) -> Self {
        Self([1, 1 + SPAN].map(|seconds| {
            let mut command = bench.ours(&["--machine", work.machine(), "--do", &format!("wait {seconds}s")]);
            command.args(work.snapshot()).args(options);
            command
        }))
    }

    /// In multiples of real time.
    pub fn speeds(timers: Vec<Self>, rounds: usize) -> Result<Vec<f64>, String> {
        let times = best_times(&mut Vec::from_iter(timers.into_iter().flat_map(|timer| timer.0)), rounds)?;
        Ok(times.chunks(2).map(|pair| f64::from(SPAN) / (pair[1] - pair[0])).collect())
    }
}
