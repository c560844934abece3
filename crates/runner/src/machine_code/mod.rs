//! The steps for machine code: `load ... at`, `symbols`, `set` and `call`; and disassembly with names.

mod call;
mod disassembly;
mod failure;
mod load;
mod symbol_file;
mod symbols;

pub use call::Calls;
pub(crate) use call::{call, follow, set};
pub(crate) use disassembly::disassembly;
pub use disassembly::instruction_at;
pub(crate) use load::load;
pub use symbol_file::SymbolFile;
pub use symbols::{SourceLine, Symbols};
