//! Many short scripts, and many short cases in one script, under `zxtower test`: their time, and whether memory grows with their number.

pub mod common;

use common::{best_time, peak_memory, zxtower};

const LISTING: &str = "10 PRINT \"NUMBER?\"\n20 INPUT N\n30 PRINT \"TWICE IS \";2*N\n";
const MACHINES: [&str; 4] = ["zx81", "ts1000", "spectrum48", "ts2068"];

const ADDER: &str = "10 STOP\n100 LET S=A+B\n110 RETURN\n";
/// It never stops, so a first check waits as long as it can after the load.
const GAME: &str = "10 LET S=0\n20 GOTO 20\n100 LET S=A+B\n110 RETURN\n";
/// ADD HL,DE and RET.
const CODE: [u8; 2] = [0x19, 0xC9];
const GOSUB: &str = "let A = {n}; let B = 7; gosub 100; expect S = {n}+7";
const CALL: &str = "set HL = {n}, DE = {n}; call 30000; expect register HL = {twice}; expect tstates = 21";
/// Each with its set-up and the steps of a case.
const CASES: [(&str, &str, &str); 4] = [
    ("gosub, Spectrum", "machine spectrum48; load \"adder.bas\"; wait report", GOSUB),
    ("gosub, ZX81", "machine zx81; load \"adder.bas\"; wait report", GOSUB),
    ("gosub, in a game", "machine spectrum48; load \"game.bas\"", GOSUB),
    ("call, Spectrum", "machine spectrum48; load \"add.bin\" at 30000", CALL),
];

fn main() -> std::io::Result<()> {
    scripts()?;
    cases()
}

fn cases() -> std::io::Result<()> {
    let folder = tempfile::tempdir()?;
    for (name, bytes) in [("adder.bas", ADDER.as_bytes()), ("game.bas", GAME.as_bytes()), ("add.bin", &CODE)]
    {
        std::fs::write(folder.path().join(name), bytes)?;
    }
    for (title, set_up, steps) in CASES {
        let mut first_time = None;
        for count in [1000, 10_000] {
            let rows: String = (0..count).map(|n| format!("| {n} | {} |\n", 2 * n)).collect();
            let script = format!("{set_up}\ncase \"{{n}}\"\n| n | twice |\n{rows}{steps}\n");
            std::fs::write(folder.path().join("cases.zxt"), script)?;
            let test = || {
                let mut command = zxtower(&["test", "--jobs", "2"]);
                command.current_dir(folder.path());
                command
            };
            let (time, memory) =
                (best_time(&mut test()).as_secs_f64(), peak_memory(&mut test()).unwrap_or(f64::NAN));
            let ratio = time / *first_time.get_or_insert(time);
            println!(
                "{count:5} cases   {time:8.3} s {memory:6.1} MiB   {ratio:5.2}× the time of 1000   {title}"
            );
        }
    }
    Ok(())
}

fn scripts() -> std::io::Result<()> {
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
