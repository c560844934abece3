//! Coverage and the profile, as the fields of their events.

use runner::coverage::{Counts, FileCoverage};
use serde_json::{Value, json};

pub fn coverage(counts: &Counts) -> Value {
    json!({ "files": counts.files().iter().map(file).collect::<Value>(), "text": counts.summary() })
}

fn file(file: &FileCoverage) -> Value {
    let lines = file.lines.iter().map(|(number, line)| {
        let ifs = line.ifs.iter().map(|ways| json!({ "true": ways.times_true, "false": ways.times_false }));
        json!({ "line": number, "count": line.count, "ifs": ifs.collect::<Value>() })
    });
    let routines = file.routines.iter().map(|routine| {
        json!({
            "name": routine.name,
            "address": routine.address,
            "line": routine.line,
            "calls": routine.calls,
            "has_run": routine.has_run,
        })
    });
    json!({ "file": file.name, "lines": lines.collect::<Value>(), "routines": routines.collect::<Value>() })
}

pub fn profile(counts: &Counts) -> Value {
    let lines = counts.lines().into_iter().map(|line| {
        json!({ "place": line.place, "text": line.text, "count": line.starts, "seconds": line.time.as_secs_f64() })
    });
    let routines = counts.routines().into_iter().map(|routine| {
        let callers = routine.callers.iter().map(|(name, calls)| json!({ "name": name, "calls": calls }));
        json!({
            "name": routine.name,
            "calls": routine.calls,
            "own": routine.own,
            "inclusive": routine.inclusive,
            "callers": callers.collect::<Value>(),
        })
    });
    json!({ "lines": lines.collect::<Value>(), "routines": routines.collect::<Value>(), "text": counts.profile() })
}
