//! Runs `probe.asm` as the ROM of each colour machine, here and in Fuse, and compares what it finds.
//! It needs `pasmo` and `fuse-sdl`. Arguments name the models; with none it takes them all.

use media::firmware::Firmware;
use media::model::Model;
use media::time::TStates;
use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use zxtower_machine::{Event, Machine, StopReason};

const MARK: u16 = 0x10;
const FINISH: u16 = 0x20;
const MOST_SHOWN: usize = 12;
/// With no tape, Fuse's Timex machines always read EAR as high, and ours follow the speaker.
const IDLE_TIMEX_KEYS: u8 = 0x5F;
const EAR: u64 = 0x40;
const CHIP: usize = 0x4000;

/// Fuse's name for each model, and its options for the ROMs.
const IN_FUSE: [(Model, &str, &[&str]); 8] = [
    (Model::Spectrum16, "16", &["16"]),
    (Model::Spectrum48, "48", &["48"]),
    (Model::Spectrum128, "128", &["128-0", "128-1"]),
    (Model::Plus2a, "plus2a", &["plus2a-0", "plus2a-1", "plus2a-2", "plus2a-3"]),
    (Model::Pentagon, "pentagon", &["pentagon-0", "pentagon-1", "pentagon-2"]),
    (Model::Tc2048, "2048", &["tc2048"]),
    (Model::Ts2068, "ts2068", &["ts2068-0", "ts2068-1"]),
    (Model::Tc2068, "2068", &["tc2068-0", "tc2068-1"]),
];

const AT_EACH_MARK: &str = "break 0x10\ncommands 1\nprint ula:tstates * 256 + z80:a'\n\
    set ula:tstates z80:iy + z80:de\ncontinue\nend\nbreak 0x20\ncommands 2\nexit 0\nend";

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The probe in each chip, with the chip's number in its last byte.
fn assemble(model: Model, folder: &Path) -> Outcome<Vec<u8>> {
    let (source, binary) = (folder.join("probe.asm"), folder.join("probe.bin"));
    std::fs::write(&source, include_str!("probe.asm"))?;
    let (timing, top) = (model.timing(), model.spec().ula.map_or(0, |ula| ula.first_pixel));
    let values = [("HALF", timing.frame().0 / 2 - 100), ("TOP", top), ("BOTTOM", top + 191 * timing.line.0)];
    let options = values.into_iter().flat_map(|(name, value)| ["--equ".into(), format!("{name}={value}")]);
    Command::new("pasmo").args(options).args([&source, &binary]).status()?;
    let mut chip = std::fs::read(binary)?;
    chip.extend((chip.len()..CHIP - 1).map(|address| (address * 7 % 251) as u8));
    let mut rom: Vec<u8> = (0xF0..0xF4).flat_map(|number| [&chip[..], &[number]].concat()).collect();
    rom.truncate(model.spec().rom_sizes[0] * 1024);
    Ok(rom)
}

fn run_fuse(name: &str, options: &[&str], rom: &[u8], folder: &Path) -> Outcome<Vec<u64>> {
    let mut fuse = Command::new("timeout");
    fuse.args(["--signal=KILL", "120", "stdbuf", "-oL", "fuse-sdl"]);
    fuse.args(["--no-sound", "--speed", "1000000", "--machine", name]);
    for (option, chip) in options.iter().zip(rom.chunks(CHIP).cycle()) {
        let path = folder.join(option);
        std::fs::write(&path, chip)?;
        fuse.arg(format!("--rom-{option}")).arg(path);
    }
    fuse.args(["--debugger-command", AT_EACH_MARK]).env("SDL_VIDEODRIVER", "dummy").env("HOME", folder);
    let printed = String::from_utf8(fuse.output()?.stdout)?;
    Ok(printed.lines().filter_map(|line| u64::from_str_radix(line.strip_prefix("0x")?, 16).ok()).collect())
}

/// What Fuse would print at each mark, and the trial that led to it.
fn run_ours(mut machine: Box<dyn Machine>, frame: u64) -> Vec<(u64, String)> {
    [MARK, FINISH].into_iter().for_each(|at| machine.board_mut().set_stop(at, StopReason::Monitor, true));
    let (mut notes, mut trial) = (Vec::new(), String::new());
    while machine.cpu().pc != FINISH {
        if machine.run(TStates::NEVER) != Some(Event::Reached) || machine.cpu().pc != MARK {
            continue;
        }
        let (cpu, now) = (machine.cpu().clone(), machine.board().now.0);
        notes.push((now % frame * 256 + u64::from(cpu.af_alt >> 8), trial));
        trial = format!("code at {:04X}", cpu.ix());
        machine.board_mut().now = TStates(now / frame * frame + u64::from(cpu.iy()) + u64::from(cpu.de()));
    }
    notes
}

fn main() -> Outcome<ExitCode> {
    let wanted = std::env::args().skip(1).map(|name| name.parse()).collect::<Result<Vec<Model>, _>>()?;
    let (folder, mut status) = (tempfile::tempdir()?, ExitCode::SUCCESS);
    for (model, name, options) in
        IN_FUSE.into_iter().filter(|row| wanted.is_empty() || wanted.contains(&row.0))
    {
        let rom = assemble(model, folder.path())?;
        let theirs = run_fuse(name, options, &rom, folder.path())?;
        let machine = zxtower_machine::build(model, &Firmware::from_image(model, rom)?, model.ram_sizes()[0]);
        let ours = run_ours(machine, model.timing().frame().0);
        // The first mark tells only how long the start took.
        let mut differences: BTreeMap<&str, Vec<(u64, u64)>> = BTreeMap::new();
        for ((ours, trial), &theirs) in ours.iter().zip(&theirs).skip(1) {
            let is_idle_ear =
                model.spec().has_scld && theirs as u8 == IDLE_TIMEX_KEYS && ours | EAR == theirs;
            if *ours != theirs && !is_idle_ear {
                differences.entry(trial).or_default().push((*ours, theirs));
            }
        }
        let count: usize = differences.values().map(Vec::len).sum();
        println!("{model}: {} trials here and {} in Fuse; {count} differ", ours.len(), theirs.len());
        for (trial, pairs) in differences.into_iter().take(MOST_SHOWN) {
            let [ours, theirs] =
                <[u64; 2]>::from(pairs[0]).map(|note| format!("{:02X} at {} T", note % 256, note / 256));
            println!("  {trial}: {}, such as {ours} for Fuse's {theirs}", pairs.len());
        }
        if count > 0 || ours.len() != theirs.len() {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
