//! The user's files: reading them, writing them, and starting a machine with them.

pub mod files;
pub mod launch;
pub mod roms;
pub mod shelf;
pub mod sources;
pub mod tapes;
