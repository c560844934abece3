//! Operating system support for the runner: file access, finding original ROMs, signals, notices on standard
//! error, an editor's messages, and a blocking loop that runs a task. It emulates no disk drive.

pub mod driver;
mod file_system;
pub mod files;
pub mod interrupt;
pub mod notice;
mod output;
mod rom_folders;
mod rom_search;
pub mod roms;
pub mod transport;
pub mod watch;

pub use file_system::{FileSystem, host};
