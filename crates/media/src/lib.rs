//! The values that the machines and their files share: models, time, pictures, keys, tapes, snapshots and
//! ROM images, and the file formats that hold them. A parser gives a whole checked value, or an error.

pub mod choice;
pub mod extras;
pub mod firmware;
pub mod formats;
pub mod frame;
pub mod keyboard;
pub mod model;
pub mod replay;
pub mod screen;
pub mod snapshot;
pub mod tape;
pub mod time;
pub mod ulaplus;
