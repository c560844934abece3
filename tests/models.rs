//! The 16K, the +2A, the Pentagon and the TC2068 as a user meets them, and the extras that any model may take.

pub mod common;

use common::{Outcome, Sandbox};

const MODELS: [&str; 4] = ["spectrum16", "plus2a", "pentagon", "tc2068"];

const PROGRAM: &str =
    "10 LET n=1\n20 INPUT a\n30 PRINT \"got \";a*n\n40 DIM b(2): PRINT b(3)\n100 LET n=n+1: RETURN\n";
/// Sets the first paper to green, and turns the palette on.
const GREEN_PAPER: &str = "10 OUT 48955,15: OUT 65339,224: OUT 48955,64: OUT 65339,1\n20 PAUSE 0\n";
const GREEN: [u8; 3] = [0, 0xFF, 0];
const WHITE: [u8; 3] = [0xD7; 3];

fn runs_basic_with_every_probe(rom: &str) {
    let sandbox = Sandbox::with("a.bas", PROGRAM);
    sandbox.run(&["build", "a.bas", "-m", "spectrum48", "-o", "a.tap"]).success();
    for machine in MODELS {
        let run = |file: &str, steps: &str| {
            let outcome = Outcome::of(
                &mut sandbox.command_with_roms(&[file, "-m", machine, "--rom", rom, "--do", steps]),
            );
            assert_eq!(outcome.status, Some(0), "{machine}, {file}: {}", outcome.stderr);
        };
        let ramtop = if machine == "spectrum16" { 32599 } else { 65367 };
        // LD A,42; RET
        let call = "poke 30000 62 42 201; call 30000; expect register A = 42";
        let end = r#"type "7\n"; wait "got 21"; wait report 3"#;
        run("a.bas", &format!(r#"wait input; let n = 2; gosub 100; {call}; save "{machine}.szx"; {end}"#));
        run(&format!("{machine}.szx"), end);
        run(
            "a.tap",
            &format!(
                r#"wait input; let n = 3; {end}; gosub 100; {call}; expect n = 4; expect PEEK 23730+256*PEEK 23731 = {ramtop}
            gosub 40; expect report 3; type "LPRINT 6*7\n"; wait report 0; expect printed "42""#
            ),
        );
        run("hanoi", r#"wait "HOW MANY"; type "3\n"; wait "MOVE""#);
    }
}

#[test]
fn each_runs_basic_with_every_probe() {
    runs_basic_with_every_probe("builtin");
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn each_runs_basic_with_every_probe_on_its_original() {
    runs_basic_with_every_probe("original");
}

#[test]
fn a_tzx_says_which_model_it_was_built_for() {
    let sandbox = Sandbox::default();
    for machine in ["spectrum16", "plus2a", "pentagon"] {
        sandbox.write("a.bas", format!("#!machine {machine}\n10 CLS\n"));
        sandbox.run(&["build", "a.bas", "-o", &format!("{machine}.tzx")]).success();
        assert!(
            sandbox
                .run(&["info", &format!("{machine}.tzx")])
                .success()
                .contains(&format!("machine: {machine}"))
        );
    }
}

/// Leaves 1 in `u`, `a` and `i` for each of ULAplus, an AY and an issue 2 keyboard that it finds.
const DETECT: &str = "10 OUT 48955,1: OUT 65339,90: LET u=IN 65339=90
20 OUT 65533,2: OUT 49149,90: LET a=IN 65533=90
30 OUT 254,15: LET i=IN 65278=255
";

#[test]
fn extras_are_there_only_when_asked_for_in_any_of_the_same_words() {
    let sandbox = Sandbox::with("a.bas", DETECT);
    for (option, found) in [("--real-tape", 0), ("--ulaplus", 100), ("--ay", 10), ("--issue2", 1)] {
        let check = format!("wait report 0; expect 100*u+10*a+i = {found}");
        if found != 0 {
            sandbox.run(&["a.bas", option, "--do", &check]).success();
        }
        let option = if found == 0 { "" } else { option };
        sandbox
            .run(&["run", "--do", &format!(r#"machine spectrum48 {option}; load "a.bas"; {check}"#)])
            .success();
        let mut zx = zxtower::Emulator::new(&format!("spectrum48 {option}")).unwrap();
        zx.load_listing(DETECT).unwrap();
        zx.steps(&check).unwrap();
    }
}

#[test]
fn a_model_that_cannot_take_an_extra_says_so() {
    let sandbox = Sandbox::default();
    let words = "the zx81 cannot take --ulaplus";
    sandbox.run(&["run", "-m", "zx81", "--ulaplus", "--do", "wait 1 frame"]).fails(0, &[words]);
    sandbox.run(&["run", "--do", "machine zx81 --ulaplus"]).fails(2, &[words]);
    assert_eq!(
        zxtower::Emulator::new("zx81 --ulaplus").err().unwrap().to_string(),
        format!("error: {words}")
    );
}

#[test]
fn a_tape_gets_the_extras_that_it_lists() {
    let sandbox = Sandbox::with("a.bas", DETECT);
    sandbox.run(&["build", "a.bas", "-m", "spectrum48", "-o", "a.tzx"]).success();
    // It uses an AY, and the features of the first 48K.
    sandbox.write("b.tzx", [&sandbox.read("a.tzx")[..], &[0x33, 2, 3, 0, 1, 0, 2, 1]].concat());
    sandbox.run(&["b.tzx", "--do", "wait report 0; expect 100*u+10*a+i = 11"]).success();
}

fn middle_of(png: &[u8]) -> [u8; 3] {
    let picture = media::formats::png::decode(png).unwrap();
    picture.pixels[picture.pixels.len() / 2 + picture.width / 2]
}

#[test]
fn a_palette_shows_in_a_screenshot_and_is_kept_by_szx_and_scr() {
    let sandbox = Sandbox::with("a.bas", GREEN_PAPER);
    let steps = r#"wait 1s; save "a.png"; save "a.szx"; save "a.scr"; save "a.z80""#;
    sandbox.run(&["a.bas", "--ulaplus", "--do", steps]).fails(2, &["ULAplus", "use .szx"]);
    assert_eq!((middle_of(&sandbox.read("a.png")), sandbox.read("a.scr").len()), (GREEN, 6976));
    for (file, colour) in [("a.szx", GREEN), ("a.scr", GREEN), ("a.bas", WHITE)] {
        sandbox.run(&[file, "--do", &format!(r#"wait 1s; save "{file}.png""#)]).success();
        assert_eq!(middle_of(&sandbox.read(&format!("{file}.png"))), colour, "{file}");
    }
}

#[test]
fn a_gif_follows_the_palette() {
    let sandbox = Sandbox::with("a.bas", format!("5 PAUSE 10\n{GREEN_PAPER}"));
    sandbox.run(&["a.bas", "--ulaplus", "--do", r#"record "a.gif"; wait 1s"#]).success();
    let (file, mut options) = (sandbox.read("a.gif"), gif::DecodeOptions::new());
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames: Vec<_> = options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap).collect();
    let last_pixel = |index: usize| frames[index].buffer.last_chunk::<4>().unwrap()[..3].to_vec();
    assert_eq!([last_pixel(0), last_pixel(frames.len() - 1)], [WHITE, GREEN]);
}
