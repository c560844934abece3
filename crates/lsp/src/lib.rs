//! The language server, for listings and scripts. `docs/language-server.md` describes it.
//!
//! `server` answers messages in turn, on one thread. Each feature is a
//! module that works on a `Document`. What they know of BASIC and of steps comes from `basic` and `runner`.

mod client;
mod colouring;
mod completion;
mod diagnostics;
mod document;
mod editor_files;
mod help;
mod hover;
mod navigation;
mod outline;
mod protocol;
mod rename;
mod renumber;
mod script_tokens;
mod server;
mod text;
mod uri;

pub use server::{Ending, serve};
