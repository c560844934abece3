//! The examples at the end of each command's `--help`.

pub const ZXTOWER: &str = "\
Examples:
  zxtower                            Play the Towers of Hanoi. F1 shows the keys
  zxtower game.tzx                   Run a tape, a snapshot or a listing
  zxtower run --machine zx81         Type in a program at the BASIC prompt
  zxtower game.p --do 'wait report'  Run with no window, and print the screen
  zxtower test                       Run every .zxt script under this folder

Exit status: 0 success; 1 a step or a test failed; 2 bad usage or bad input.";

pub const RUN: &str = r#"Examples:
  zxtower run --machine ts2068              The BASIC prompt
  zxtower run game.tap --joystick kempston  Steer with the arrows
  zxtower run game.bas --watch              Start again on each save
  zxtower run hanoi --do 'type "3Y"; wait "SOLVED"'"#;

pub const TEST: &str = "\
Examples:
  zxtower test                       Every .zxt script under this folder
  zxtower test --update              Write the goldens that differ
  zxtower test --junit report.xml --coverage lcov.info
  zxtower test -f 'adds' --json      The cases with that in their names, as JSON events";

pub const MARK: &str = "\
Examples:
  zxtower mark tower my-solver.bas             Why does my solver fail?
  zxtower mark tower class/ --csv marks.csv    Every file in the folder
  zxtower mark sorting.zxt class/*.bas         An assignment of your own

Exit status: 0 every file passed; 1 some failed; 2 bad usage or a bad assignment.";

pub const DEBUG: &str = "\
Examples:
  zxtower debug game.bas             Then: break line 10, continue, print variables
  zxtower debug game.bas --json      For a program to drive: a step a line in, events out";

pub const BUILD: &str = "\
Examples:
  zxtower build game.bas -o game.tap
  zxtower build game.bas -o game.wav    For a real machine to load";

pub const LIST: &str = "\
Examples:
  zxtower list game.tap > listing.bas";

pub const ROMS: &str = "\
Examples:
  zxtower roms                       Which are installed, and where
  zxtower roms add 48.rom            From files, folders or zips";

pub const INFO: &str = "\
Examples:
  zxtower info game.tzx game.p
  zxtower info archive/ --json > files.jsonl    Every file under it, with hashes";

pub const COMPLETIONS: &str = "\
Examples:
  source <(zxtower completions bash)
  zxtower completions fish > ~/.config/fish/completions/zxtower.fish";

pub const MAN: &str = "\
Examples:
  zxtower man | man -l -
  zxtower man ~/.local/share/man/man1";
