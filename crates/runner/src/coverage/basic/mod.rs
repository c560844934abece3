//! Counting and timing the lines of BASIC, and counting the ways that its IFs go.

mod branch_watch;
mod counts;
mod ifs;
mod line_counter;

pub use branch_watch::{BranchWatch, PendingIf};
pub use counts::{BasicCounts, Outline};
pub use line_counter::LineCounter;
