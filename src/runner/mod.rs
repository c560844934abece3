//! Carrying steps out against an emulator.

mod animation;
mod debug;
mod execute;
mod expect;
mod golden;
pub mod junit;
mod print;
pub mod probes;
mod record;
mod save;
mod script;
mod stage;
pub mod suite;
mod wait;

pub use execute::{Options, Runner};
pub use script::Script;
pub use stage::{Audience, Headless, Rendering, Stop};
