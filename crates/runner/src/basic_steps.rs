//! `let`, `gosub` and `seed`.
