//! Steps: reading them, and carrying them out against an emulator.

mod execute;
mod expect;
mod golden;
mod record;
mod save;
mod script;
mod step;
pub mod suite;
mod wait;
mod words;

pub use execute::{Audience, Headless, Runner, Stop};
pub use script::Script;
