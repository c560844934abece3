//! What a document's URI says of its file. The URI itself goes back to the editor exactly as it came.

use percent_encoding::percent_decode_str;
use std::path::PathBuf;

/// The path in a URI of any scheme, for its name and extension.
pub fn path(uri: &str) -> PathBuf {
    let rest = uri.split_once(':').map_or(uri, |(_, rest)| rest);
    let rest = rest.split(['?', '#']).next().unwrap_or_default();
    let rest = ["//localhost/", "///"]
        .iter()
        .find(|start| rest.starts_with(**start))
        .map_or(rest, |start| &rest[start.len() - 1..]);
    let decoded = percent_decode_str(rest).decode_utf8_lossy();
    // Windows has `/c:/folder`.
    let has_drive = cfg!(windows) && decoded.starts_with('/') && decoded.get(2..3) == Some(":");
    decoded[usize::from(has_drive)..].into()
}

/// Whether the path is on a disk, as that of an untitled document is not.
pub fn is_file(uri: &str) -> bool {
    uri.split_once(':').is_some_and(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_decoded() {
        for (uri, expected) in [
            ("file:///my%20games/%C2%A3%23%2ebas", "/my games/£#.bas"),
            ("file://localhost/a.zxt", "/a.zxt"),
            ("file:/100%.bas", "/100%.bas"),
            ("git:/a.zxt?ref=b.bas", "/a.zxt"),
            ("untitled:Untitled-1", "Untitled-1"),
        ] {
            assert_eq!(path(uri), PathBuf::from(expected));
        }
    }
}
