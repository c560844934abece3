//! The CPU against public test suites, which are not part of the project. `ZXTOWER_TEST_DATA`
//! names the folder that holds them.

mod fuse;
mod recorder;
mod single_step;
mod threading;

use libtest_mimic::{Arguments, Trial};
use std::path::{Path, PathBuf};

fn trial(name: &str, suite: fn(&Path) -> (usize, Vec<String>)) -> Trial {
    let data = std::env::var_os("ZXTOWER_TEST_DATA").map(PathBuf::from);
    let missing = data.is_none();
    Trial::test(name, move || {
        let data = data.ok_or("ZXTOWER_TEST_DATA is not set")?;
        // The variable may name the suites' folder or its parent.
        let (count, failures) =
            suite(&Some(data.join("z80")).filter(|folder| folder.is_dir()).unwrap_or(data));
        assert!(count > 1000, "only {count} cases");
        assert!(
            failures.is_empty(),
            "{} failed:\n{}",
            failures.len(),
            failures[..failures.len().min(40)].join("\n")
        );
        Ok(())
    })
    .with_ignored_flag(missing)
}

fn main() {
    let threading = Trial::test("every_tier_runs_as_the_plain_loop_does", || {
        threading::run();
        Ok(())
    });
    let trials =
        vec![trial("single_step_cases", single_step::run), trial("fuse_cases", fuse::run), threading];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
