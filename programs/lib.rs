//! The programs that the binary carries.

/// What `zxtower` runs when it is given nothing.
pub const DEFAULT: &str = "hanoi";

pub struct Bundled {
    pub name: &'static str,
    /// The machine that it was written for.
    pub machine: &'static str,
    pub file: &'static [u8],
}

/// A name's first row is the one to use when no machine is asked for.
pub static ALL: [Bundled; 3] = [
    Bundled { name: "hanoi", machine: "ts1000", file: include_bytes!("hanoi/hanoi.p") },
    Bundled { name: "hanoi", machine: "spectrum48", file: include_bytes!("hanoi/hanoi.tap") },
    Bundled { name: "tower", machine: "spectrum48", file: include_bytes!("tower/tower.tap") },
];

/// An assignment for `zxtower mark`.
pub struct Assignment {
    pub name: &'static str,
    /// Each with its name. The first is the script.
    pub files: &'static [(&'static str, &'static str)],
}

pub static ASSIGNMENTS: [Assignment; 1] = [Assignment {
    name: "tower",
    files: &[
        ("assignment.zxt", include_str!("tower/assignment.zxt")),
        ("judge.zxi", include_str!("tower/judge.zxi")),
        ("referee.bas", include_str!("tower/referee.bas")),
        ("main.bas", include_str!("tower/main.bas")),
        ("game.bas", include_str!("tower/game.bas")),
        ("puzzle.bas", include_str!("tower/puzzle.bas")),
    ],
}];
