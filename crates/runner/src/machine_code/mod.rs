//! The steps for machine code: `load ... at`, `symbols`, `set` and `call`; and disassembly with names.

mod symbol_file;
mod symbols;

pub use symbol_file::SymbolFile;
pub use symbols::{SourceLine, Symbols};

use crate::Stop;
use crate::context::StepContext;
use crate::instance::Instance;
use crate::print::{bytes, hex};
use crate::script::{Number, Register, Time};
use anyhow::anyhow;
use emulator::Emulator;
use std::path::Path;

/// What `set` and `call` have left, for the checks and the calls that follow.
#[derive(Clone, Default)]
pub struct Calls {}

impl Calls {
    /// The T-states of the last `call`.
    pub fn t_states(&self) -> Option<u64> {
        None
    }

    /// The registers as `expect register` and `print registers` see them.
    pub fn registers(&self, emulator: &Emulator) -> z80::Cpu {
        emulator.cpu().clone()
    }

    /// Called as the machine is about to run, for any step. `call` is one of them.
    pub(crate) fn before_run(&mut self, _emulator: &mut Emulator) {}
}

pub(crate) fn follow(
    _instance: &mut Instance,
    _pause: emulator::Pause,
    _limit: media::time::TStates,
) -> Result<(), Stop> {
    Ok(())
}

pub(crate) fn load(
    _context: &mut StepContext,
    _folder: &Path,
    _path: &Path,
    _address: &Number,
) -> Result<(), Stop> {
    Err(anyhow!("not built yet").into())
}

pub(crate) fn set(_context: &mut StepContext, _values: &[(Register, Number)]) -> Result<(), Stop> {
    Err(anyhow!("not built yet").into())
}

pub(crate) async fn call(
    _context: &mut StepContext<'_>,
    _address: &Number,
    _within: Option<Time>,
) -> Result<(), Stop> {
    Err(anyhow!("not built yet").into())
}

pub(crate) fn disassembly(instance: &Instance, mut address: u16, count: u16) -> String {
    let emulator = &instance.emulator;
    let row = |_| {
        let (text, next) = z80::disassemble(|at| emulator.peek(at), address);
        let start = std::mem::replace(&mut address, next);
        format!("{start:04X}  {:12} {text}", hex(&bytes(emulator, start, next.wrapping_sub(start))))
    };
    (0..count).map(row).collect::<Vec<_>>().join("\n")
}
