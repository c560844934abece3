//! Timing the binary from outside.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Arithmetic and printing, for ever.
pub const BUSY_BASIC: &str =
    "10 FOR i=1 TO 1000\n20 LET a=SIN i*SQR i\n30 PRINT AT 0,0;i;\" \";a\n40 NEXT i\n50 GO TO 10\n";

/// A file of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn zxtower(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zxtower"));
    command.args(arguments).current_dir(project(""));
    command
}

/// Standard output, or None if the command fails.
pub fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    String::from_utf8(output.stdout).ok()
}

/// The shortest of three runs.
pub fn best_time(command: &mut Command) -> Duration {
    let times = best_times(std::slice::from_mut(command), 3).unwrap_or_else(|_| panic!("{command:?} failed"));
    Duration::from_secs_f64(times[0])
}

/// The shortest time of each command in seconds, taking them in turn.
pub fn best_times(commands: &mut [Command], rounds: usize) -> Result<Vec<f64>, String> {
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

/// The most memory that the command has in use, in MiB. Only Linux tells.
pub fn peak_memory(command: &mut Command) -> Option<f64> {
    let mut child = command.stdout(Stdio::null()).spawn().ok()?;
    let mut peak = None;
    while child.try_wait().ok()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak = kib.and_then(|kib| kib.trim().parse::<f64>().ok()).or(peak);
        std::thread::sleep(Duration::from_millis(2));
    }
    Some(peak? / 1024.0)
}

/// The share of one core that the command takes over five seconds, once it has started.
pub fn core_share(command: &mut Command) -> Option<f64> {
    let mut child = command.stderr(Stdio::null()).spawn().ok()?;
    let tasks = format!("/proc/{}/task", child.id());
    let used_after = |seconds: u64| -> Option<f64> {
        std::thread::sleep(Duration::from_secs(seconds));
        let nanoseconds = |task: std::fs::DirEntry| -> Option<f64> {
            std::fs::read_to_string(task.path().join("schedstat")).ok()?.split(' ').next()?.parse().ok()
        };
        std::fs::read_dir(&tasks).ok()?.flatten().map(nanoseconds).sum()
    };
    let (before, after) = (used_after(1), used_after(5));
    let still_running = child.try_wait().ok()?.is_none();
    let _ = child.kill();
    let _ = child.wait();
    still_running.then_some((after? - before?) / 5e9)
}
