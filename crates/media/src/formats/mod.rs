//! File formats: bytes to checked values and back.

pub mod archive;
mod csw;
pub mod dck;
mod fields;
pub mod p;
pub mod p81;
pub mod plus3dos;
pub mod png;
pub mod pok;
mod pzx;
mod riff;
pub mod rzx;
pub mod scr;
pub mod snapshot;
pub mod tap;
pub mod tape;
pub mod tzx;
pub mod unsupported;
pub mod wav;

pub use fields::Fields;
