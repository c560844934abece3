//! Telling the edges of an editor's key click from a program's sound.

use media::time::TStates;
use std::ops::Range;

/// The most T-states from the editor's taking a key to its click. It may clear the lower screen first.
const LONGEST_DELAY: u64 = 350_000;
/// The T-states between a click's edges: in the usual editor, and in the original 128K's. PIP sets their number.
const GAPS: [Range<u64>; 2] = [850..1000, 12_700..13_200];

#[derive(Clone, Copy)]
pub enum KeyClick {
    None,
    /// The editor took a key at this time.
    Due(TStates),
    /// Its last edge was at this time.
    Sounding(TStates),
}

impl KeyClick {
    /// Whether this edge of the speaker's signal is part of the click.
    pub fn takes_edge(&mut self, now: TStates) -> bool {
        let is_click = match *self {
            Self::None => false,
            Self::Due(since) => (now - since).0 < LONGEST_DELAY,
            Self::Sounding(last) => GAPS.iter().any(|gap| gap.contains(&(now - last).0)),
        };
        *self = if is_click { Self::Sounding(now) } else { Self::None };
        is_click
    }
}
