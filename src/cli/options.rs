//! Options that several commands share.

use crate::basic::Dialect;
use crate::host::launch::{Rom, Setup};
use crate::model::Model;
use clap::Args;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Target {
    /// zx81, ts1000, ts1500, spectrum48, spectrum128, tc2048 or ts2068 [default: what the file wants]
    #[arg(long, short, value_name = "MODEL")]
    machine: Option<Model>,
    /// RAM of a ZX81 or its Timex kin: 1, 2 or 16 [default: 16]
    #[arg(long, value_name = "KIB")]
    ram: Option<usize>,
    /// How a ZX81 listing writes graphics: zxtext2p or zmakebas [default: what its escapes show]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Which program to take from a tape that has several [default: the first]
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
    /// The firmware: `builtin`, `original`, or the path of a ROM image
    #[arg(long, default_value = "builtin")]
    rom: PathBuf,
    /// Load and save by real pulses only, which takes as long as it did
    #[arg(long)]
    real_tape: bool,
}

impl Machine {
    pub fn setup(&self) -> Setup {
        Setup { rom: Rom::named(Path::new(""), &self.rom), real_tape: self.real_tape, ..self.target.setup() }
    }
}
