//! Counting and timing machine code, by the routines and the source lines that the symbols name.

mod call_stack;
mod code_map;
mod code_or_data;
mod counts;
mod effect;
mod tallies;
mod tracer;

pub use call_stack::CallStack;
pub use counts::CodeCounts;
pub use tracer::Tracer;
