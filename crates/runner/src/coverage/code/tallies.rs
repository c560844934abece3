//! [`Tallies`]: the calls and the T-states of each routine, and the count of each instruction.

use super::code_map::Routine;
use std::collections::BTreeMap;

/// How a routine came to be started.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Caller {
    Step,
    Call(Routine),
    /// Or by running on past its own end.
    Jump(Routine),
    Interrupt,
}

#[derive(Clone, Default)]
pub struct RoutineTally {
    pub own: u64,
    pub inclusive: u64,
    pub callers: BTreeMap<Caller, u64>,
}

#[derive(Clone, Default)]
pub struct Tallies {
    pub routines: BTreeMap<Routine, RoutineTally>,
    /// By the index in the map's instructions. Those past the end have not run.
    pub instructions: Vec<u64>,
}

impl Tallies {
    pub fn of(&mut self, routine: Routine) -> &mut RoutineTally {
        self.routines.entry(routine).or_default()
    }

    pub fn count_instruction(&mut self, index: usize) {
        if index >= self.instructions.len() {
            self.instructions.resize(index + 1, 0);
        }
        self.instructions[index] += 1;
    }

    pub fn merge(&mut self, other: Self) {
        for (routine, tally) in other.routines {
            let own = self.of(routine);
            own.own += tally.own;
            own.inclusive += tally.inclusive;
            for (caller, count) in tally.callers {
                *own.callers.entry(caller).or_default() += count;
            }
        }
        self.instructions.resize(self.instructions.len().max(other.instructions.len()), 0);
        self.instructions.iter_mut().zip(other.instructions).for_each(|(own, count)| *own += count);
    }
}
