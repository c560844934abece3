//! The profile for a terminal: a table of BASIC's lines, and one of the routines of machine code.

use super::{LineProfile, RoutineProfile};
use std::fmt::Write;
use std::time::Duration;

pub fn profile(lines: &[LineProfile], routines: &[RoutineProfile]) -> String {
    match (lines, routines) {
        (_, []) => line_table(lines),
        ([], _) => routine_table(routines),
        _ => line_table(lines) + &routine_table(routines),
    }
}

fn line_table(lines: &[LineProfile]) -> String {
    let total = lines.iter().map(|line| line.time).sum::<Duration>().as_secs_f64().max(f64::MIN_POSITIVE);
    let width = lines.iter().map(|line| line.place.chars().count()).max().unwrap_or_default();
    let mut table = format!("{:>10} {:>6} {:>9}  {:width$}  line\n", "seconds", "share", "count", "place");
    for LineProfile { starts, time, place, text } in lines {
        let seconds = time.as_secs_f64();
        let share = 100.0 * seconds / total;
        let _ = writeln!(table, "{seconds:10.3} {share:5.1}% {starts:9}  {place:width$}  {text}");
    }
    table
}

fn routine_table(routines: &[RoutineProfile]) -> String {
    let total = routines.iter().map(|routine| routine.own).sum::<u64>().max(1) as f64;
    let width = routines.iter().map(|routine| routine.name.chars().count()).fold("routine".len(), usize::max);
    let mut table = format!("own T-states  share    inclusive     calls  {:width$}  callers\n", "routine");
    for RoutineProfile { name, calls, own, inclusive, callers } in routines {
        let callers: Vec<String> = callers.iter().map(|(name, count)| format!("{name} {count}")).collect();
        let (share, callers) = (100.0 * *own as f64 / total, callers.join(", "));
        let row = format!("{own:12} {share:5.1}% {inclusive:12} {calls:9}  {name:width$}  {callers}");
        let _ = writeln!(table, "{}", row.trim_end());
    }
    table
}
