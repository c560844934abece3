//! From files to a running machine: detecting formats, choosing a model, booting it and loading the files.

mod boot_cache;
pub mod build;
pub(crate) mod content;
pub(crate) mod describe;
pub mod launch;
mod recordings;
pub mod rom_help;
pub(crate) mod source_map;
pub mod sources;
pub mod tapes;
pub mod zips;

pub use content::NotAProgram;
