//! What waiting for text and coverage add to the time of a run, on the built-in firmware.

pub mod common;

use common::{BUSY_BASIC, best_times, project, zxtower};
use std::process::Command;

const ROUNDS: usize = 10;
const LAST_LINE: &str = "50 PRINT \"DONE\"\n";
const SHORT_STATEMENTS: &str = "10 FOR i=1 TO 9000\n20 IF i<5 THEN LET a=i\n30 LET a=1\n40 NEXT i\n";
/// At 8000h: calls a routine that adds one to 256 bytes, for ever.
const CODE: &str =
    "poke $8000 $CD $05 $80 $18 $FB $21 $00 $90 $34 $2C $20 $FC $C9; set PC = $8000; symbols \"code.sym\"";
const SYMBOLS: &str = "main EQU 08000H\ncount EQU 08005H\n";
const COVERAGE: [&str; 2] = ["--coverage", "lcov.info"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let busy = BUSY_BASIC.replace("50 GO TO 10\n", LAST_LINE).replace("1000", "300");
    let short = format!("{SHORT_STATEMENTS}{LAST_LINE}");
    for (name, text) in [("busy.bas", &busy[..]), ("short.bas", &short), ("code.sym", SYMBOLS)] {
        std::fs::write(folder.path().join(name), text)?;
    }
    let run = |machine: &str, files: &[String], steps: &str, options: &[&str]| {
        let mut command = zxtower(&["run", "--rom", "builtin", "--machine", machine, "--do", steps]);
        command.args(files).args(options).current_dir(folder.path());
        command
    };
    let compare = |title: &str, mut commands: [Command; 2]| {
        let times = best_times(&mut commands, ROUNDS)?;
        println!(
            "{title:56} {:5.2}×   ({:.0} and {:.0} ms)",
            times[1] / times[0],
            times[1] * 1e3,
            times[0] * 1e3
        );
        Ok::<(), String>(())
    };
    for machine in ["spectrum48", "zx81"] {
        for file in ["busy.bas", "short.bas"] {
            let run = |steps: &str, options: &[&str]| run(machine, &[file.into()], steps, options);
            let plain = || run("wait report within 1h", &[]);
            compare(
                &format!("{machine}, {file}: waiting for text"),
                [plain(), run("wait \"DONE\" within 1h", &[])],
            )?;
            compare(
                &format!("{machine}, {file}: coverage"),
                [plain(), run("wait report within 1h", &COVERAGE)],
            )?;
        }
    }
    let tower =
        ["referee.bas", "solver.bas"].map(|name| project("programs/tower").join(name).display().to_string());
    let firmware = project("roms/bin/spectrum.sym");
    let with_coverage = |files: &[String], steps: &str| {
        [&[][..], &COVERAGE].map(|options| run("spectrum48", files, steps, options))
    };
    compare("Tower's referee: coverage", with_coverage(&tower, "wait 120s"))?;
    compare("Machine code with symbols: coverage", with_coverage(&[], &format!("{CODE}; wait 20s")))?;
    let steps = format!("symbols {firmware:?}; wait report within 1h");
    compare("The firmware with its symbols: coverage", with_coverage(&["busy.bas".into()], &steps))?;
    Ok(())
}
