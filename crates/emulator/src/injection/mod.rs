//! Running BASIC from outside the program: an expression, an assignment or a subroutine.
//!
//! The firmware does the work. Its interpreter is entered where a statement ends, with a stack of its own, and
//! afterwards everything that says where the program was is put back (`saved_context`). That is sound only
//! where no statement is moving the variables (`safe_point`).

mod safe_point;
mod saved_context;
mod seed;
mod statement;
mod subroutine;

pub use saved_context::{IN_128_MODE, is_in_128_basic};
pub use seed::FixedSeed;
pub use subroutine::Subroutine;

use machine::Machine;
use std::ops::Range;

/// The rows that `PRINT` may use.
const UPPER_ROWS: usize = media::screen::ROWS - 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InjectionError {
    #[error("BASIC gives report {0}")]
    Report(char),
    #[error("BASIC cannot be used, as its system variables are overwritten or its ROM is paged out")]
    NoBasic,
    #[error("BASIC had not finished it after a minute")]
    Endless,
    #[error("INPUT would have to start again, and lose the reply that is half typed; type that afterwards")]
    HalfTyped,
}

/// How a family's interpreter is entered, and where it keeps its place.
pub trait Interpreter {
    /// The system variables that say where the interpreter or the editor is, each with the bits that do.
    fn context(&self) -> &'static [(Range<u16>, u8)];
    /// Those among them that may point at or above the edit line.
    fn pointers(&self) -> &'static [u16];
    /// The addresses of SEED and FRAMES.
    fn seed_and_frames(&self) -> (u16, u16);
    /// The first address that BASIC's memory must stay below, if the stack starts at `stack`.
    fn memory_limit(&self, machine: &dyn Machine, stack: u16) -> u16;
    /// Whether `PAUSE` is waiting.
    fn is_pausing(&self, machine: &dyn Machine) -> bool;
    /// Whether the CPU is making the picture from addresses that a `PRINT` may move.
    fn is_in_display(&self, _machine: &dyn Machine) -> bool {
        false
    }

    /// Writes an empty edit line, workspace and calculator stack at `address`.
    fn clear_workspace(&self, machine: &mut dyn Machine, address: u16);
    /// A statement as the bytes that [`Self::enter_statement`] runs.
    fn as_runnable(&self, statement: &[u8]) -> Vec<u8>;
    /// Starts those bytes with interrupts off. Returns the address that the CPU reaches when they are done,
    /// or have raised an error.
    fn enter_statement(&self, machine: &mut dyn Machine, bytes: u16, stack: u16) -> u16;
    /// Starts `line` as a `GO SUB` would, on a new stack below `stack`. After its `RETURN`, ERR_SP is
    /// `stack` less 4.
    fn enter_subroutine(&self, machine: &mut dyn Machine, line: u16, stack: u16);
    /// Abandons the `INPUT` or `PRINT` that is waiting for a key, and starts it again, as `CONTINUE` would.
    fn restart_statement(&self, machine: &mut dyn Machine);
    /// The row and the column at which `PRINT` would go on, if `INPUT` has put those aside while it waits.
    fn position_before_input(&self, _machine: &dyn Machine) -> Option<(usize, usize)> {
        None
    }
}
