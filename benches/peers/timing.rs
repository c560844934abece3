//! Timing commands in turn, with their start-up left out.

use super::peer::Bench;
use super::works::Work;
use crate::common::output;
use std::process::Command;
use std::time::Instant;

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
        let times = best(&mut Vec::from_iter(timers.into_iter().flat_map(|timer| timer.0)), rounds)?;
        Ok(times.chunks(2).map(|pair| f64::from(SPAN) / (pair[1] - pair[0])).collect())
    }
}

/// The shortest time of each command in seconds, taking them in turn.
pub fn best(commands: &mut [Command], rounds: usize) -> Result<Vec<f64>, String> {
    let mut best = vec![f64::MAX; commands.len()];
    for _ in 0..rounds {
        for (best, command) in best.iter_mut().zip(&mut *commands) {
            let start = Instant::now();
            output(command).ok_or_else(|| format!("{} failed", command.get_program().display()))?;
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    Ok(best)
}
