//! Finding an instruction's reads and writes of watched memory, by a dry run just before the real one.

use super::Executed;
use crate::dry_run::{DryRun, Inputs};
use machine::Machine;
use media::time::TStates;
use std::ops::RangeInclusive;
use std::sync::Arc;
use z80::State;

const READ: u8 = 1;
const WRITE: u8 = 2;
/// A fetch and one memory cycle. What takes less was a character that a ZX81 displayed, not an opcode.
const SHORTEST_ACCESS: TStates = TStates(7);
const NMI_HANDLER: u16 = 0x0066;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Watchpoint {
    pub addresses: RangeInclusive<u16>,
    pub is_write: bool,
}

/// A read or a write of data. The fetch of an instruction is neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    /// As the CPU gave it, which on a ZX81 may be an echo of the watched address.
    pub address: u16,
    pub is_write: bool,
    pub old: u8,
    /// For a read, the same as `old`.
    pub new: u8,
    /// The address of the instruction. None for the response to an interrupt.
    pub instruction: Option<u16>,
}

/// `READ` and `WRITE` for each decoded address.
#[derive(Clone)]
pub struct Watchpoints(Arc<[u8]>);

/// The watched bytes that the next step may use, each with its present value. It is not yet known whether
/// that step is the instruction or an interrupt.
pub struct Forecast {
    by_instruction: Vec<Planned>,
    by_interrupt: Vec<Planned>,
}

/// An address, `READ` or `WRITE`, and the byte that is there.
type Planned = (u16, u8, u8);

struct Log<'a> {
    watchpoints: &'a Watchpoints,
    machine: &'a dyn Machine,
    planned: Vec<Planned>,
}

impl Log<'_> {
    fn note(&mut self, address: u16, kind: u8) {
        if self.watchpoints.0[usize::from(self.machine.decode(address))] & kind != 0 {
            self.planned.push((address, kind, self.machine.peek(address)));
        }
    }
}

impl Inputs for Log<'_> {
    fn data(&mut self, address: u16, value: u8) -> u8 {
        self.note(address, READ);
        value
    }
}

impl Watchpoints {
    pub fn new(list: &[Watchpoint], machine: &dyn Machine) -> Self {
        let mut kinds = vec![0; 0x10000];
        for Watchpoint { addresses, is_write } in list {
            for address in addresses.clone() {
                kinds[usize::from(machine.decode(address))] |= if *is_write { WRITE } else { READ };
            }
        }
        Self(kinds.into())
    }

    pub fn forecast(&self, machine: &dyn Machine) -> Forecast {
        let (cpu, mut log) = (machine.cpu(), Log { watchpoints: self, machine, planned: Vec::new() });
        if cpu.state != State::Halted {
            let mut dry_run = DryRun::new(machine, &mut log);
            dry_run.step();
            let written = dry_run.bus.written;
            written.into_keys().for_each(|address| log.note(address, WRITE));
        }
        let by_instruction = std::mem::take(&mut log.planned);
        [2, 1].into_iter().for_each(|below| log.note(cpu.sp.wrapping_sub(below), WRITE));
        if cpu.im == 2 {
            // Nothing drives the data bus, so the vector's low byte is FF.
            let vector = u16::from_be_bytes([cpu.i, 0xFF]);
            [0, 1].into_iter().for_each(|offset| log.note(vector.wrapping_add(offset), READ));
        }
        Forecast { by_instruction, by_interrupt: log.planned }
    }
}

impl Forecast {
    /// What has come true, now that the step has been taken: the reads, then the writes.
    pub(super) fn accesses(self, step: &Executed, machine: &dyn Machine) -> Vec<Access> {
        let mut planned = if step.was_interrupt { self.by_interrupt } else { self.by_instruction };
        if planned.is_empty() || step.length < SHORTEST_ACCESS {
            return Vec::new();
        }
        planned
            .retain(|&(_, kind, _)| kind == WRITE || !step.was_interrupt || machine.cpu().pc != NMI_HANDLER);
        planned.sort_by_key(|&(address, kind, _)| (kind, address));
        let instruction = (!step.was_interrupt).then_some(step.before.pc);
        let access = |(address, kind, old)| {
            let is_write = kind == WRITE;
            Access {
                address,
                is_write,
                old,
                new: if is_write { machine.peek(address) } else { old },
                instruction,
            }
        };
        planned.into_iter().map(access).collect()
    }
}
