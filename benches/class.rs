//! Marking a class with `zxtower mark tower`: its time, and whether that and memory grow with the class.
//!
//! Every solver is right, which is the slowest case, and no two have the same text.

pub mod common;

use common::{peak_memory, zxtower};
use std::time::Instant;

const SOLVER: &str = include_str!("../programs/tower/solver.bas");

fn main() -> std::io::Result<()> {
    let mut first_time = None;
    for count in [30, 300] {
        let folder = tempfile::tempdir()?;
        for number in 0..count {
            std::fs::write(
                folder.path().join(format!("{number}.bas")),
                format!("{SOLVER}5999 REM {number}\n"),
            )?;
        }
        let mut command = zxtower(&["mark", "tower", ".", "--jobs", "2", "--csv", ".marks.csv"]);
        let start = Instant::now();
        let memory = peak_memory(command.current_dir(folder.path())).unwrap_or(f64::NAN);
        let time = start.elapsed().as_secs_f64();
        assert_eq!(
            std::fs::read_to_string(folder.path().join(".marks.csv"))?.matches(",pass,").count(),
            count
        );
        let ratio = time / *first_time.get_or_insert(time);
        println!("{count:4} solvers {time:7.1} s {memory:6.1} MiB   {ratio:5.2}× the time of 30");
    }
    Ok(())
}
