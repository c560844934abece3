//! Each machine's multiple of real time, its memory, and the window's share of a core.

pub mod common;

use common::{best_time, core_share, peak_memory, zxtower};

const MACHINES: &[&str] = &["zx81", "ts1000", "spectrum48", "ts2068"];

fn main() {
    println!("Hanoi solving 8 discs");
    println!("{:12}{:>12}{:>14}{:>14}{:>16}", "", "headless", "MiB, 1 min", "MiB, 1 hour", "window, 1 core");
    for machine in MACHINES {
        let solving = |time: &str| {
            zxtower(&["hanoi", "--machine", machine, "--do", &format!("type \"8Y\"; wait {time}")])
        };
        let extra = best_time(&mut solving("121s")) - best_time(&mut solving("1s"));
        let speed = format!("{:.0}×", 120.0 / extra.as_secs_f64());
        let memory =
            |time| peak_memory(&mut solving(time)).map_or("unknown".into(), |mib| format!("{mib:.1}"));
        let share = core_share(solving("1s").arg("--window"));
        let share = share.map_or("no display".into(), |share| format!("{:.1}%", 100.0 * share));
        println!("{machine:12}{speed:>12}{:>14}{:>14}{share:>16}", memory("1m"), memory("1h"));
    }
}
