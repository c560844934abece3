//! Choosing the way in which the CPU dispatches opcodes, for this build.

use z80::{CHECKED, Computer, TierBus};

/// Runs from `clock` until the bus ends the run, and returns the clock.
#[inline(always)]
pub fn run(computer: &mut impl Computer, clock: u64, has_fast_paths: bool) -> u64 {
    // Only tests turn the fast paths off, so only they compile a second CPU for that.
    if cfg!(feature = "plain-loop") && !has_fast_paths {
        let (cpu, mut bus) = computer.split::<CHECKED>(clock);
        cpu.step(&mut bus);
        return bus.clock();
    }
    if cfg!(threaded_z80) {
        z80::run_threaded(computer, clock)
    } else {
        z80::run_switched::<_, { cfg!(unrolled_z80) }>(computer, clock)
    }
}
