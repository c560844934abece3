// The programs that the binary carries. `src/host/sources.rs` includes this table.

/// What `zxtower` runs when it is given nothing.
pub const DEFAULT_PROGRAM: &str = "hanoi";

/// Each program's name, the machine that it was written for, and its file. A name's first row is the
/// one to use when no machine is asked for.
const BUNDLED: &[(&str, Model, &[u8])] = &[
    ("hanoi", Model::Ts1000, include_bytes!("hanoi/hanoi.p")),
    ("hanoi", Model::Spectrum48, include_bytes!("hanoi/hanoi.tap")),
    ("tower", Model::Spectrum48, include_bytes!("tower/tower.tap")),
];
