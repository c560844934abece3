//! `zxtower info --json` on 1,000 and 10,000 files: its time, and whether that and memory grow with the count.
//!
//! The files are those under `ZXTOWER_ARCHIVE`, or else the project's own, copied as often as it takes.

pub mod common;

use common::{peak_memory, project, zxtower};
use std::path::PathBuf;
use std::time::Instant;
use walkdir::WalkDir;

const FILES_IN_A_FOLDER: usize = 250;

fn main() -> std::io::Result<()> {
    let roots = match std::env::var_os("ZXTOWER_ARCHIVE") {
        Some(folder) => vec![PathBuf::from(folder)],
        None => ["programs", "examples", "tests/stored", "docs/images"].map(project).into(),
    };
    let entries = roots.iter().flat_map(|root| WalkDir::new(root).sort_by_file_name()).flatten();
    let samples: Vec<_> = entries.filter(|entry| entry.file_type().is_file()).collect();
    assert!(!samples.is_empty(), "there are no files to copy");
    let mut first_time = None;
    for count in [1000, 10_000] {
        let (folder, mut bytes) = (tempfile::tempdir()?, 0);
        for number in 0..count {
            // A prime stride, so that the smaller set has the same mix.
            let sample = &samples[number * 7919 % samples.len()];
            let inner = folder.path().join((number / FILES_IN_A_FOLDER).to_string());
            std::fs::create_dir_all(&inner)?;
            bytes += std::fs::copy(
                sample.path(),
                inner.join(format!("{number}-{}", sample.file_name().display())),
            )?;
        }
        let mut command = zxtower(&["info", "--json", "--jobs", "2", "."]);
        let listed = command.current_dir(folder.path()).output()?.stdout;
        assert_eq!(listed.iter().filter(|&&byte| byte == b'\n').count(), count);
        let start = Instant::now();
        let memory = peak_memory(&mut command).unwrap_or(f64::NAN);
        let time = start.elapsed().as_secs_f64();
        let ratio = time / *first_time.get_or_insert(time);
        println!(
            "{count:6} files {:4} MiB {time:6.2} s {memory:6.1} MiB   {ratio:5.2}× the time of 1,000",
            bytes >> 20
        );
    }
    Ok(())
}
