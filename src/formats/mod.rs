//! File formats: bytes to checked values and back.

pub mod p;
pub mod png;
pub mod scr;
