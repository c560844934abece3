//! File formats: bytes to checked values and back.

pub mod archive;
pub mod dck;
mod fields;
pub mod p;
pub mod p81;
pub mod png;
pub mod scr;
pub mod snapshot;
pub mod tap;
pub mod tape;
pub mod tzx;
pub mod wav;

pub use fields::Fields;
