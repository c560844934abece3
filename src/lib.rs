//! An emulator of the Sinclair and Timex home computers that also tests their programs.

// A module may use only those listed above it. Layers 0 to 3 touch no file, clock or thread.

// 0: vocabulary
mod time;

mod diagnostic;
mod model;

// 1: chips and signals
mod frame;
mod keyboard;
mod screen;
mod snapshot;
mod sound;
mod tape;
mod z80;

// 2: programs and files as values
mod basic;
mod firmware;
mod formats;

// 3: computers
mod machine;

mod emulator;

// 4: the host
mod host;

mod runner;

mod frontend;

// 5: the command line
mod cli;

#[doc(hidden)]
pub use cli::main;
