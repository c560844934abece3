//! The Zilog NMOS Z80: every opcode, flag bits 3 and 5, MEMPTR, Q, R and all interrupts.
//!
//! The CPU steps by instruction and makes one [`Bus`] call per machine cycle. The bus keeps the
//! time, so contention and wait states belong to the machine. The machine also decides when an
//! interrupt line is active, and calls [`Cpu::interrupt`] or [`Cpu::nmi`] between instructions.
//!
//! [`Cpu::step`] is the simple way to run it. A [`Computer`] has faster ones, with the same result.
//!
//! Not modelled: an interrupting device that supplies more than one byte in mode 0.

mod alu;
mod bits;
mod block;
mod bus;
mod core;
mod decode;
mod delay_loops;
mod disassemble;
mod dispatch;
mod execute;
mod extended;
mod interrupt;
mod registers;
mod switched;
mod threaded;
mod tiers;

use self::core::Core;
pub use bus::Bus;
pub use disassemble::disassemble;
pub use registers::{Cpu, Index, Previous, State};
pub use switched::run_switched;
pub use threaded::run_threaded;
pub use tiers::{CHECKED, Computer, DELAYED_DATA, PLAIN, Tier, TierBus};
