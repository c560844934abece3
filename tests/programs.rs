//! Every listing under `conformance/MACHINE/` and every script under `scripts/`, on our firmware
//! and on the original ROMs. The originals are not part of the project: `ZXTOWER_ROMS` names the
//! folder that holds them, and without it those tests are ignored.

pub mod common;

use common::{Outcome, Sandbox, project};
use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(project(folder)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// A test that runs zxtower on `path`, and gives the sandbox to `check` if that succeeds.
fn trial(
    path: &Path,
    rom: &'static str,
    arguments: Vec<String>,
    check: impl FnOnce(Sandbox) + Send + 'static,
) -> Trial {
    let ignored = rom == "original" && common::originals().is_none();
    let name = format!("{rom}::{}", path.strip_prefix(project("tests")).unwrap().display());
    let test = move || {
        let sandbox = Sandbox::default();
        Outcome::of(sandbox.command_with_roms(&[]).args(arguments).args(["--rom", rom])).success();
        check(sandbox);
        Ok(())
    };
    Trial::test(name, test).with_ignored_flag(ignored)
}

/// The listing must leave the screen that the file beside it holds.
fn listing(path: &Path, rom: &'static str) -> Trial {
    let machine = path.parent().unwrap().file_name().unwrap().to_str().unwrap();
    let (text, memory) = (path.with_extension("txt"), std::fs::read(path.with_extension("scr")));
    let ends_in_pause = std::fs::read_to_string(path).unwrap().trim_end().ends_with("PAUSE 0");
    let wait = if ends_in_pause { "wait input" } else { "wait report" };
    let steps = match memory {
        Ok(_) => format!("{wait}; save \"actual.scr\""),
        Err(_) => format!("{wait}; expect screen {text:?}{}", report_check(&text)),
    };
    let arguments = ["run", path.to_str().unwrap(), "--machine", machine, "--do", &steps];
    trial(path, rom, arguments.map(String::from).into(), |sandbox| {
        if let Ok(memory) = memory {
            assert!(
                upper_screen(&sandbox.read("actual.scr")) == upper_screen(&memory),
                "the pictures differ"
            );
        }
    })
}

/// A step that names the report in the golden's last row, if it has one.
fn report_check(golden: &Path) -> String {
    let text = std::fs::read_to_string(golden).unwrap();
    let is_report =
        |row: &&str| matches!(row.get(1..2), Some("/")) || row.contains(", ") && row.contains(':');
    text.lines()
        .nth(23)
        .filter(is_report)
        .map(|row| format!("; expect report \"{}\"", &row[..1]))
        .unwrap_or_default()
}

/// Display memory without the two rows that hold the report, which is in the firmware's own font.
fn upper_screen(memory: &[u8]) -> Vec<u8> {
    let row = |at: usize| if at < 6144 { at / 2048 * 8 + at / 32 % 8 } else { (at - 6144) / 32 };
    (0..memory.len()).filter(|&at| row(at) < 22).map(|at| memory[at]).collect()
}

fn script(path: &Path, rom: &'static str) -> Option<Trial> {
    // The fonts differ, so a picture holds for our firmware only, as its symbols do.
    let text = std::fs::read_to_string(path).unwrap();
    let is_for_ours = text.contains(".png") || text.contains("roms/bin/");
    let arguments = vec!["test".into(), path.to_str().unwrap().into()];
    (rom == "builtin" || !is_for_ours).then(|| trial(path, rom, arguments, drop))
}

fn main() {
    let mut trials = Vec::new();
    for rom in ["builtin", "original"] {
        trials.extend(files("tests/conformance", "bas").iter().map(|path| listing(path, rom)));
        trials.extend(files("tests/scripts", "zxt").iter().filter_map(|path| script(path, rom)));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
