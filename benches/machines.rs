//! Each machine's multiple of real time, its memory, and the window's share of a core.
//!
//! `cargo bench --bench machines -- long` also measures memory over ten emulated hours.

pub mod common;

use common::{best_time, core_share, peak_memory, zxtower};

const MACHINES: [&str; 7] = ["zx81", "ts1000", "ts1500", "spectrum48", "spectrum128", "tc2048", "ts2068"];

fn main() {
    println!("Hanoi with 8 discs. Memory is for 1 minute and 10 hours; the window's share is of one core.");
    println!("{:12}{:>10}{:>10}{:>12}{:>9}{:>9}", "", "solved in", "headless", "MiB", "solving", "idle");
    for machine in MACHINES {
        let solving = |wait: &str| {
            zxtower(&["hanoi", "--machine", machine, "--do", &format!("type \"8Y\"; wait {wait}")])
        };
        let whole = format!("{:.2} s", best_time(&mut solving("\"SOLVED\" within 2h")).as_secs_f64());
        let extra = best_time(&mut solving("61s")) - best_time(&mut solving("1s"));
        let speed = format!("{:.0}×", 60.0 / extra.as_secs_f64());
        // Ten hours take minutes, so one machine of each family stands for it.
        let memory = |time| peak_memory(&mut solving(time)).map_or("?".into(), |mib| format!("{mib:.1}"));
        let is_long =
            std::env::args().any(|argument| argument == "long") && matches!(machine, "zx81" | "ts2068");
        let memory = format!("{} {}", memory("1m"), if is_long { memory("10h") } else { "-".into() });
        let [busy, idle] = [solving("1s"), zxtower(&["run", "--machine", machine])].map(|mut command| {
            core_share(command.args(["--window", "--mute"]))
                .map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
        });
        println!("{machine:12}{whole:>10}{speed:>10}{memory:>12}{busy:>9}{idle:>9}");
    }
}
