//! How long the diagnostics of a 40 KiB program take, as an editor asks for them after each key.

use basic::Language;
use runner::check::check_listing;
use std::path::Path;
use std::time::{Duration, Instant};

const SIZE: usize = 40 << 10;
const RUNS: usize = 101;

/// Subroutines with loops, strings and jumps, to a stored size of 40 KiB.
fn listing() -> String {
    let mut text = String::from("1 DIM a(20): LET score=0: LET n$=\"\"\n");
    for block in 1.. {
        let line = block * 10;
        let [loop_start, test, call, end] = [1, 2, 3, 4].map(|offset| line + offset);
        text += &format!(
            "# Part {block}\n{line} REM Move the pieces and add up the score\n\
             {loop_start} FOR i=1 TO LEN n$: LET a(i)=INT (RND*score)+CODE n$(i): NEXT i\n\
             {test} IF score>limit AND INKEY$<>\"q\" THEN GO TO {end}\n\
             {call} PRINT AT 2,score;INK 4;\"The score is now ▞ \";score: GO SUB {line}\n\
             {end} LET score=score+a(1): LET n$=n$+CHR$ score\n"
        );
        if basic::tokenize(&text, Language::Spectrum, None).unwrap().program.to_bytes().len() >= SIZE {
            break;
        }
    }
    text
}

fn median_time(work: impl Fn()) -> Duration {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..RUNS).map(time).collect();
    times.sort();
    times[RUNS / 2]
}

fn main() {
    let plain = listing();
    let named = format!("#!machine spectrum48\n{plain}");
    let half_typed = format!("{plain}9000 PRINT \"half");
    let build = median_time(|| drop(basic::tokenize(&named, Language::Spectrum, None)));
    println!("{} bytes of text, {} lines; the median of {RUNS} runs", plain.len(), plain.lines().count());
    println!("{:28}{:>8}{:>16}", "", "ms", "× tokenizing");
    for (name, text, findings) in [
        ("machine named", &named, 1),
        ("machine guessed", &plain, 1),
        ("guessed, with a mistake", &half_typed, 2),
    ] {
        let time = median_time(|| {
            assert_eq!(check_listing(Path::new("a.bas"), text, None).findings.len(), findings)
        });
        println!("{name:28}{:>8.1}{:>16.1}", time.as_secs_f64() * 1000.0, time.div_duration_f64(build));
    }
}
