//! Many short scripts under `zxtower test`: their time, and whether memory grows with their number.

pub mod common;

use common::{best_time, peak_memory, zxtower};

const LISTING: &str = "10 PRINT \"NUMBER?\"\n20 INPUT N\n30 PRINT \"TWICE IS \";2*N\n";
const MACHINES: [&str; 4] = ["zx81", "ts1000", "spectrum48", "ts2068"];

fn main() -> std::io::Result<()> {
    for count in [1, 200, 2000] {
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("a.bas"), LISTING)?;
        for (number, machine) in (0..count).zip(MACHINES.iter().cycle()) {
            let steps = format!("type \"{number}\\n\"\nwait report\nexpect screen \"{number}.txt\"\n");
            let script = format!("machine {machine}\nload \"a.bas\"\nwait \"NUMBER?\"\n{steps}");
            std::fs::write(folder.path().join(format!("{number}.zxt")), script)?;
        }
        let test = |options: &[&str]| {
            let mut command = zxtower(&[&["test", "--jobs", "2"], options].concat());
            command.current_dir(folder.path());
            command
        };
        common::output(&mut test(&["--update"]));
        let (plain, covered) = (best_time(&mut test(&[])), best_time(&mut test(&["--coverage", "a.info"])));
        let memory = peak_memory(&mut test(&[])).unwrap_or(f64::NAN);
        let ratio = covered.as_secs_f64() / plain.as_secs_f64();
        println!(
            "{count:5} scripts {:8.3} s {memory:6.1} MiB   with coverage {ratio:.2}× the time",
            plain.as_secs_f64()
        );
    }
    Ok(())
}
