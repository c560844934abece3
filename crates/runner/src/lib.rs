//! Loads programs and runs the steps of scripts, for any front end. It has no global state, reads no clock,
//! starts no thread, and reaches files only through [`files::Files`].
//!
//! A front end gives a [`Runner`] a [`Task`], and polls it for [`Event`]s. Inside, a `Session` lasts for a
//! script and has an `Instance` for each machine that it starts. Each step runs the emulator through a
//! `StepContext`. `session/steps.rs` dispatches each step to its module, and `verdict` has the rules by which
//! a run passes. A [`TestRun`] runs the cases of a script, each on a copy of one runner.

pub mod check;
pub mod coverage;
pub mod files;
pub mod html;
pub mod live;
pub mod load;
pub mod machine_code;
pub mod marking;
pub mod overwrite;
pub mod preview;
pub mod recent_output;
pub mod screen_checks;
pub mod script;

mod basic_steps;
mod check_files;
mod context;
mod debug;
mod expect;
mod expression;
mod gif_encoder;
mod golden;
mod host;
mod instance;
mod keys;
mod loaded_lines;
mod look_ahead;
mod mailbox;
mod outline;
mod print;
mod record_step;
mod recording_end;
mod runner;
mod save_step;
mod saves;
mod screen_search;
mod script_file;
mod script_needs;
mod session;
mod stop;
mod test_run;
mod verdict;
mod wait;
mod wait_text;
mod wait_until;

pub use debug::{DebugStop, EditorBreakpoint, Held, Hold, Reason};
pub use golden::Updates;
pub use host::{Host, Notice};
pub use instance::Instance;
pub use load::source_map::{Listing, SourceMap};
pub use print::framed_screen;
pub use runner::{Event, Runner, Task};
pub use script_file::Script;
pub use session::{Options, Session};
pub use stop::Stop;
pub use test_run::{TestEvent, TestRun, WaitingCases};
