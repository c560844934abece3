//! From files to a running machine: detecting formats, choosing a model, booting it and loading the files.

mod boot_cache;
pub mod build;
pub(crate) mod content;
mod describe;
pub mod launch;
pub mod rom_help;
pub(crate) mod source_map;
pub mod sources;
pub mod tapes;
mod zips;
