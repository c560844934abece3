//! The programs that the binary carries.

/// What `zxtower` runs when it is given nothing.
pub const DEFAULT: &str = "hanoi";

pub struct Bundled {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// For a program that does not give its own rules.
    pub guide: Option<&'static Guide>,
    /// The machine that it was written for.
    pub machine: &'static str,
    pub file: &'static [u8],
}

/// How to play a program.
#[derive(PartialEq, Eq)]
pub struct Guide {
    pub title: &'static str,
    pub rules: &'static str,
    /// Each with what it does.
    pub keys: &'static [(&'static str, &'static str)],
}

const HANOI: Bundled = Bundled {
    name: "hanoi",
    title: "Towers of Hanoi",
    summary: "A program of the 1980s. Play it by the numbers of the pegs, or watch it solve itself.",
    guide: Some(&Guide {
        title: "Towers of Hanoi",
        rules: "Move the tower from peg 1, on the left, to peg 3, one disc at a time. \
                No disc may rest on a smaller one.",
        keys: &[
            ("1-8", "How many discs"),
            ("Y", "Watch the computer solve it"),
            ("N", "Play it yourself"),
            ("1 2 3", "The peg to take from, and then the peg to put on"),
            ("Enter", "A new game, once solved"),
        ],
    }),
    machine: "ts1000",
    file: include_bytes!("hanoi/hanoi.p"),
};

/// A name's first row is the one to use when no machine is asked for.
pub static ALL: [Bundled; 3] = [
    HANOI,
    Bundled {
        title: "Towers of Hanoi, in colour",
        machine: "spectrum48",
        file: include_bytes!("hanoi/hanoi.tap"),
        ..HANOI
    },
    Bundled {
        name: "tower",
        title: "Tower",
        summary: "The same puzzle with the arrow keys. Press S, and the computer finishes it.",
        guide: None,
        machine: "spectrum48",
        file: include_bytes!("tower/tower.tap"),
    },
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
