//! zxtower against Fuse and MAME, interleaved, on the same ROMs and snapshots. `docs/speed.md` has the method.

pub mod common;
mod peers {
    pub mod peer;
    pub mod timing;
    pub mod works;
}

use clap::Parser;
use common::{best_times, output, zxtower};
use peers::peer::Bench;
use peers::timing::Timer;
use peers::works::{self, Work};
use std::path::PathBuf;

#[derive(Parser)]
struct Arguments {
    /// Files, folders or zips that hold the original ROMs
    roms: Vec<PathBuf>,
    /// A folder of games and demos. `NAME.steps` beside one has the steps that start it
    #[arg(long)]
    programs: Option<PathBuf>,
    /// A build of Fuse with the SDL interface. Of several, the fastest on each work counts
    #[arg(long, default_value = "fuse-sdl")]
    fuse: Vec<PathBuf>,
    /// Many short runs let each side meet a quiet moment on a shared host
    #[arg(long, default_value_t = 10)]
    rounds: usize,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn show(title: &str, row: Result<String, String>) {
    println!("{title:28.28} {}", row.unwrap_or_else(|cause| format!("skipped: {cause}")));
}

/// Returns how many times as fast as Fuse each work ran: headless, and rendered.
fn against_fuse(bench: &Bench, works: &[Work]) -> Vec<[f64; 2]> {
    let compare = |work: &Work| -> Result<[f64; 3], String> {
        work.prepare(bench)?;
        let mut timers = vec![Timer::ours(bench, work, &[]), Timer::ours(bench, work, &["--render"])];
        for fuse in &bench.fuses {
            timers.push(Timer::new(1, |seconds| bench.fuse(fuse, work, seconds))?);
        }
        let speeds = Timer::speeds(timers, bench.rounds)?;
        Ok([speeds[0], speeds[1], speeds[2..].iter().copied().fold(0.0, f64::max)])
    };
    let row = |work: &Work| {
        let speeds = compare(work);
        let words = speeds.clone().map(|[headless, rendered, fuse]| {
            let (first, second) = (headless / fuse, rendered / fuse);
            format!("{first:5.1}× Fuse, rendered {second:4.1}×   ({headless:.0}, {rendered:.0} and {fuse:.0}× real time)")
        });
        show(&work.title, words);
        speeds.ok().map(|[headless, rendered, fuse]| [headless / fuse, rendered / fuse])
    };
    works.iter().filter_map(row).collect()
}

fn show_summary(ratios: &[[f64; 2]]) {
    let column = |index: usize| ratios.iter().map(move |pair| pair[index]);
    let means = [0, 1].map(|index| (column(index).map(f64::ln).sum::<f64>() / ratios.len() as f64).exp());
    let least = [0, 1].map(|index| column(index).fold(f64::MAX, f64::min));
    for (title, [headless, rendered]) in [("Their geometric mean", means), ("The least", least)] {
        show(title, Ok(format!("{headless:5.1}× Fuse, rendered {rendered:4.1}×")));
    }
}

fn against_mame(bench: &Bench, work: &Work) -> Result<String, String> {
    // MAME takes about a second however little it emulates, so its short run must last longer than that.
    let theirs = Timer::new(41, |seconds| bench.mame(work.machine(), work.snapshot(), seconds))?;
    work.prepare(bench)?;
    let speeds = Timer::speeds(vec![Timer::ours(bench, work, &[]), theirs], bench.rounds)?;
    Ok(format!("{:5.1}× MAME   ({:.0} and {:.0}× real time)", speeds[0] / speeds[1], speeds[0], speeds[1]))
}

/// MAME cannot read a listing, so it is typed in; it ends by saving a picture, which is not compared.
fn whole_test(bench: &Bench) -> Result<String, String> {
    bench.write("twice.bas", "10 INPUT n\n20 PRINT n\n");
    let ours = |extra: &[&str]| {
        let steps = r#"type "7\n"; wait report; expect screen "twice.png""#;
        bench.ours(&[&["--machine", "spectrum48", "twice.bas", "--do", steps], extra].concat())
    };
    output(&mut ours(&["--update"])).ok_or("no original ROM for the spectrum48")?;
    let mut theirs = bench.mame("spectrum48", None, 9)?;
    theirs.args(["-autoboot_delay", "3", "-autoboot_command", "10in\\n20pn\\nr\\n7\\n"]);
    let times = best_times(&mut [ours(&[]), theirs], bench.rounds)?;
    Ok(format!("{:5.0}× MAME   ({:.1} and {:.0} ms)", times[1] / times[0], times[0] * 1e3, times[1] * 1e3))
}

fn main() -> std::io::Result<()> {
    let arguments = Arguments::parse();
    let bench = Bench::new(arguments.fuse, arguments.rounds)?;
    for path in &arguments.roms {
        zxtower(&["roms", "add"]).arg(path).env("ZXTOWER_ROMS", bench.roms()).output()?;
    }
    against_fuse(&bench, &works::loops());
    let mut programs = vec![works::marking()];
    programs.extend(arguments.programs.as_deref().map(works::in_folder).transpose()?.unwrap_or_default());
    let ratios = against_fuse(&bench, &programs);
    if !ratios.is_empty() {
        show_summary(&ratios);
    }
    works::for_mame().iter().for_each(|work| show(&work.title, against_mame(&bench, work)));
    show("One whole test", whole_test(&bench));
    Ok(())
}
