//! Options that several commands share.

use super::format::Format;
use anyhow::{Result, ensure};
use basic::Dialect;
use clap::Args;
use media::extras::Extras;
use media::model::Model;
use native::files;
use runner::coverage::{self, Counts};
use runner::files::{Files, extension, name};
use runner::load::launch::{MachineChoices, Rom, Setup};
use runner::overwrite::Inputs;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Target {
    /// zx81, ts1000, ts1500, spectrum16, spectrum48, spectrum128, plus2a, pentagon, tc2048, ts2068 or tc2068 [default: what the file wants]
    #[arg(long, short, value_name = "MODEL")]
    machine: Option<Model>,
    /// RAM of a ZX81 or its Timex kin: 1, 2, 16, 32 or 48 [default: 16, or what the file needs]
    #[arg(long, value_name = "KIB")]
    ram: Option<usize>,
    /// How a listing writes graphics: zxtext2p, zmakebas, basin or bas2tap [default: what its escapes show]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Which program to take from a tape or a zip that has several [default: the first]
    #[arg(long, value_name = "N|NAME")]
    program: Option<String>,
}

impl Target {
    pub fn setup(&self) -> Setup {
        Setup {
            model: self.machine,
            ram_kib: self.ram,
            dialect: self.dialect,
            program: self.program.clone(),
            ..Setup::default()
        }
    }
}

#[derive(Args)]
pub struct Machine {
    #[command(flatten)]
    target: Target,
    /// The firmware: `builtin`, `original`, or the path of a ROM image [default: builtin; in live use, an original if `zxtower roms` lists one]
    #[arg(long)]
    rom: Option<PathBuf>,
    /// Load and save by real pulses only, which takes as long as it did
    #[arg(long)]
    real_tape: bool,
    /// Start a spectrum128, plus2a or pentagon in 48 BASIC with paging unlocked, as typing USR 0 does. Some tapes ask for that
    #[arg(long)]
    usr0: bool,
    /// Add ULAplus, a palette of 64 colours, to a colour machine
    #[arg(long)]
    ulaplus: bool,
    /// Add an AY sound chip on the 128K's ports to a spectrum16, spectrum48 or tc2048
    #[arg(long)]
    ay: bool,
    /// Give a spectrum16 or spectrum48 the keyboard port of an issue 2 board, which some early games need
    #[arg(long)]
    issue2: bool,
}

impl Machine {
    pub fn setup(&self) -> Setup {
        self.setup_with(Rom::Usual)
    }

    pub fn choices(&self) -> MachineChoices {
        let Setup { model, rom, ram_kib, dialect, .. } = self.setup();
        MachineChoices { model, rom: self.rom.is_some().then_some(rom), ram_kib, dialect }
    }

    /// `usual` is the firmware if none has been asked for.
    pub fn setup_with(&self, usual: Rom) -> Setup {
        Setup {
            rom: self.rom.as_ref().map_or(usual, |name| Rom::named(Path::new(""), name)),
            model: self.target.machine.or(self.usr0.then_some(Model::Spectrum128)),
            real_tape: self.real_tape,
            usr0: self.usr0,
            extras: Extras { ulaplus: self.ulaplus, ay: self.ay, issue2: self.issue2 },
            ..self.target.setup()
        }
    }
}

#[derive(Args)]
pub struct Probes {
    /// Write which lines, IFs and routines ran, and print a summary: a page if FILE ends in .html, or else lcov. May be repeated
    #[arg(long, value_name = "FILE")]
    coverage: Vec<PathBuf>,
    /// Print the time and the count of each line of BASIC, and of each routine that `symbols` names
    #[arg(long)]
    profile: bool,
    /// Print each line of BASIC as it runs
    #[arg(long)]
    trace: bool,
}

impl Probes {
    pub fn options(&self) -> coverage::Options {
        coverage::Options { counts: self.profile || !self.coverage.is_empty(), traces: self.trace }
    }

    /// Called before anything runs, so that a bad `--coverage` path fails early.
    pub fn check_output(&self, inputs: &Inputs) -> Result<()> {
        for (index, path) in self.coverage.iter().enumerate() {
            inputs.check_report("--coverage", path)?;
            let is_repeated = self.coverage[..index].iter().any(|earlier| is_same_output(earlier, path));
            ensure!(!is_repeated, "--coverage names {} twice", name(path));
        }
        Ok(())
    }

    pub fn writes(&self, output: &Path) -> bool {
        self.coverage.iter().any(|path| is_same_output(path, output))
    }

    pub fn report(&self, counts: &Counts, format: Format) -> Result<()> {
        if self.profile {
            format.profile(counts)?;
        }
        if self.coverage.is_empty() {
            return Ok(());
        }
        // Only the run has shown which assembly sources the symbols name.
        let mut sources = Inputs::new(native::host().files);
        sources.add(counts.files().into_iter().map(|file| file.path));
        for path in &self.coverage {
            sources.check(path)?;
            let is_page = matches!(&*extension(path), "html" | "htm");
            files::write(path, if is_page { counts.html() } else { counts.lcov() }.as_bytes())?;
        }
        format.coverage(counts)
    }
}

/// Whether two outputs, which need not exist yet, are one file.
fn is_same_output(one: &Path, other: &Path) -> bool {
    let absolute = |path| std::path::absolute(path).ok();
    absolute(one) == absolute(other) || native::FileSystem.is_same_file(one, other)
}
