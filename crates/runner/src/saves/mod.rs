//! Writing the machine's tape saves and printer output to files, and finding saves again for `LOAD`.

mod own_saves;
pub mod paper;
mod printout;
pub mod save_folder;
mod serial_codes;
