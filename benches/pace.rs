//! How fast BASIC runs on our firmware, against the original ROM, in emulated time. The originals
//! must be installed, or in the folder that `ZXTOWER_ROMS` names.

pub mod common;

use common::{output, project, zxtower};
use std::path::Path;
use walkdir::WalkDir;

/// The frames that a listing takes to reach its report: the least limit that a wait can do with.
fn frames(listing: &Path, machine: &str, rom: &str) -> Option<u32> {
    let ends_within = |frames: u32| {
        let steps = format!("wait report within {frames} frames");
        output(zxtower(&["--machine", machine, "--rom", rom, "--do", &steps]).arg(listing)).is_some()
    };
    let (mut too_few, mut enough) = (0, Some(1 << 16).filter(|&most| ends_within(most))?);
    while enough - too_few > 1 {
        let middle = u32::midpoint(too_few, enough);
        *(if ends_within(middle) { &mut enough } else { &mut too_few }) = middle;
    }
    Some(enough)
}

fn main() {
    for entry in WalkDir::new(project("benches/pace")).min_depth(2).sort_by_file_name() {
        let listing = entry.expect("the listings are part of the project").into_path();
        let name =
            |path: Option<&Path>| path.and_then(Path::file_stem).unwrap_or_default().display().to_string();
        let machine = name(listing.parent());
        let pace = match ["builtin", "original"].map(|rom| frames(&listing, &machine, rom)) {
            [Some(ours), Some(original)] => format!("{:.2}×", f64::from(original) / f64::from(ours)),
            [None, _] => "does not end".into(),
            [_, None] => "skipped: no original ROM".into(),
        };
        println!("{machine:12}{:12}{pace}", name(Some(&listing)));
    }
}
