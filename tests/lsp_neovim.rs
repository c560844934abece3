//! The language server in real Neovim, with the set-up that the manual gives.

pub mod common;

use common::{Outcome, Sandbox, project};
use std::path::Path;
use std::process::{Command, Stdio};

#[test]
#[ignore = "needs Neovim"]
fn neovim_checks_colours_and_edits_a_listing() {
    let listing = "#!machine zx81\r\n1 LET SCORE=0\r\n2 PRINT \"🮐🮑\";SCORE\r\n3 GOSUB 7\r\n4 STOP\r\n7 PRINT \"🮐\";SCORE\r\n8 RETURN\r\n";
    let sandbox = Sandbox::with("my £ game.bas", listing);
    sandbox.write("game.zxt", "wait 1s\nexpct \"A\"\n");
    let binary_folder = Path::new(env!("CARGO_BIN_EXE_zxtower")).parent().unwrap().to_owned();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path = std::env::join_paths([binary_folder].into_iter().chain(std::env::split_paths(&path))).unwrap();
    // Neovim prefers UTF-8, so the second run offers only the protocol's default.
    for encoding in ["utf-8", "utf-16"] {
        let mut neovim = Command::new("nvim");
        neovim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(project("editors/neovim/zxtower.lua"));
        neovim.arg("-l").arg(project("tests/lsp_neovim.lua")).arg(encoding);
        neovim.current_dir(sandbox.path("")).env("PATH", &path).stdin(Stdio::piped());
        for name in ["HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            neovim.env(name, sandbox.path("home"));
        }
        Outcome::of(&mut neovim).success();
        assert_eq!(
            String::from_utf8(sandbox.read(&format!("{encoding}.bas"))).unwrap(),
            "#!machine zx81\r\n10 LET BEST=0\r\n20 PRINT \"🮐🮑\";BEST\r\n30 GOSUB 50\r\n40 STOP\r\n50 PRINT \"🮐\";BEST\r\n60 RETURN\r\n"
        );
    }
}

#[test]
fn the_manual_gives_the_set_ups_as_they_are() {
    let read = |path| std::fs::read_to_string(project(path)).unwrap();
    for path in ["editors/neovim/zxtower.lua", "editors/helix/languages.toml"] {
        assert!(read("docs/language-server.md").contains(&format!("\n{}```", read(path))), "{path}");
    }
}
