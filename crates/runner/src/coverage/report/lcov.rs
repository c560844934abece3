//! Coverage as an lcov tracefile.

use super::{FileCoverage, IfCoverage, Share};
use crate::files;

/// A symbol file has no lines, and so no record.
pub fn lcov(files: &[FileCoverage]) -> String {
    files.iter().filter(|file| !file.lines.is_empty()).flat_map(record).map(|row| row + "\n").collect()
}

fn record(file: &FileCoverage) -> Vec<String> {
    // Windows starts a canonical path with a prefix that lcov's readers do not understand.
    let path = files::name(&file.path).replace(r"\\?\UNC", r"\").replace(r"\\?\", "");
    let mut rows = vec!["TN:".into(), format!("SF:{path}")];
    let totals =
        |prefix: &str, Share { hit, all }| (all > 0).then(|| format!("{prefix}F:{all}\n{prefix}H:{hit}"));

    // A comma would end the name.
    let routines = || file.routines.iter().map(|routine| (routine, routine.name.replace(',', "_")));
    rows.extend(routines().map(|(routine, name)| format!("FN:{},{name}", routine.line.unwrap_or(1))));
    rows.extend(routines().map(|(routine, name)| {
        format!("FNDA:{},{name}", if routine.has_run { routine.calls.max(1) } else { 0 })
    }));
    rows.extend(totals("FN", file.routine_share()));

    for (number, line) in &file.lines {
        for (block, &ways) in line.ifs.iter().enumerate() {
            for (branch, count) in [ways.times_true, ways.times_false].into_iter().enumerate() {
                let taken = if ways == IfCoverage::default() { "-".into() } else { count.to_string() };
                rows.push(format!("BRDA:{number},{block},{branch},{taken}"));
            }
        }
    }
    rows.extend(totals("BR", file.branch_share()));

    rows.extend(file.lines.iter().map(|(number, line)| format!("DA:{number},{}", line.count)));
    rows.extend(totals("L", file.line_share()));
    rows.push("end_of_record".into());
    rows
}
