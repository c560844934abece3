//! The menu, driven as a person would drive it. For the window: `cargo test --test menu -- --ignored`.
#![cfg(unix)]

pub mod common;

use common::desktop::{Desktop, Running, eventually};
use common::terminal::{CTRL_C, F4, Terminal};
use common::{Sandbox, headless, project};
use std::io::Write;
use std::process::Command;

const SETTINGS: &str = ".config/zxtower/settings.toml";

/// A game on two sides of a tape, in `games/`. Each part shows its name and loads the next, on side B after a key.
fn with_game() -> Sandbox {
    let sandbox = Sandbox::default();
    let part = |name: &str, rest: &str| {
        sandbox.write(
            &format!("{name}.bas"),
            format!("#!autostart 10\n10 CLS: PRINT AT 4,0;\"{name}\": {rest}\n"),
        );
        sandbox.run(&["build", &format!("{name}.bas"), "-m", "spectrum48", "-o", "part.tap"]).success();
        sandbox.read("part.tap")
    };
    sandbox.write("games/Quest - Side A.tap", part("intro", "LOAD \"\""));
    let levels = [part("forest", "PAUSE 0: LOAD \"\""), part("castle", "PAUSE 0")];
    sandbox.write("games/Quest - Side B.tap", levels.concat());
    sandbox
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    eventually(name, || std::fs::read_to_string(sandbox.path(name)).ok())
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_game_is_opened_turned_saved_left_and_come_back_to() {
    let sandbox = with_game();
    let [forest, castle] = ["forest.bas", "castle.bas"].map(|part| headless(&sandbox, &[part], "wait 1s"));
    let desktop = Desktop::on_display(&sandbox, &["--mute"], "1280x720");
    desktop.wait_for_title("hanoi - ts1000");
    desktop.choose(&["open", "games", "side a"]);
    desktop.wait_for_title("Quest - Side A.tap - spectrum48");
    desktop.wait_for_size((704, 576));
    // Turning the tape before the first side has loaded would skip it.
    eventually("the first side", || {
        desktop.picture().1[160 * 704..][..16 * 704].contains(&[0; 3]).then_some(())
    });
    desktop.choose(&["tape", "turn"]);
    desktop.wait_for(&forest, 2);
    desktop.choose(&["save to", "slot 3"]);
    desktop.wait_for_title("saved slot 3");

    desktop.choose(&["machine", "zx81"]);
    desktop.wait_for_title("BASIC - zx81");
    desktop.choose(&["machine", "spectrum 48"]);
    desktop.wait_for_title("Quest - Side A.tap - spectrum48");
    desktop.wait_for(&forest, 2);
    desktop.act("key x");
    desktop.wait_for(&castle, 2);
    drop(desktop);

    // The slot has the tape, at its place, though the file has gone.
    std::fs::remove_file(sandbox.path("games/Quest - Side B.tap")).unwrap();
    let desktop = Desktop::on_display(&sandbox, &["run", "--mute"], "1280x720");
    desktop.choose(&["recent", "quest"]);
    desktop.choose(&["machine", "pentagon"]);
    desktop.wait_for_title("Quest - Side A.tap - pentagon");
    desktop.choose(&["load a", ""]);
    desktop.wait_for(&forest, 2);
    desktop.act("key x");
    desktop.wait_for(&castle, 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn the_mouse_alone_opens_a_bundled_program() {
    let sandbox = Sandbox::default();
    let desktop = Desktop::open(&sandbox, &["run", "--mute"]);
    let click = |x: usize, y: usize, button: u8| {
        desktop.act(&format!("mousemove --window {} {x} {y} click {button}", desktop.window));
    };
    let row = |index: usize| 80 + 24 * index;
    desktop.wait_for_title("BASIC - spectrum48");
    click(30, 16, 1);
    desktop.wait_for_title("Menu: BASIC");
    click(300, row(1), 1);
    desktop.wait_for_title("Recent files");
    click(300, 300, 3);
    desktop.wait_for_title("Menu: BASIC");
    click(300, row(2), 1);
    desktop.wait_for_title("Bundled programs");
    click(300, row(2), 1);
    desktop.wait_for_title("tower - spectrum48");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn the_window_suits_the_display_and_its_settings_are_kept() {
    let sandbox = Sandbox::with(SETTINGS, "mute = true # at night\n");
    let desktop = Desktop::on_display(&sandbox, &["run"], "1920x1080");
    desktop.wait_for_size((1056, 864));
    desktop.act("key shift+F11");
    desktop.wait_for_size((1920, 1080));
    desktop.act("key shift+F11");
    desktop.wait_for_size((1056, 864));
    desktop.choose(&["settings", "border", "none", "gamepad", "lower", "m"]);
    desktop.wait_for_size((1280, 960));
    let expected = "mute = true # at night\nborder = \"none\"\ngamepad_south = \"m\"\n";
    eventually("the settings", || (text(&sandbox, SETTINGS) == expected).then_some(()));
    Desktop::on_display(&sandbox, &["run"], "1920x1080").wait_for_size((1280, 960));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and xclip"]
fn a_listing_is_pasted_as_typing_or_as_a_program() {
    let sandbox = Sandbox::with("a.bas", "10 PRINT \"pasted\"\r\n20 PRINT 6*7\r\n");
    let expected = headless(&sandbox, &["a.bas"], "wait report");
    let desktop = Desktop::open(&sandbox, &["run", "--mute"]);
    desktop.act("key ctrl+v");
    desktop.wait_for_title("no text on the clipboard");
    let mut xclip = Command::new("xclip");
    xclip
        .args(["-quiet", "-selection", "clipboard"])
        .arg(sandbox.path("a.bas"))
        .env("DISPLAY", &desktop.display);
    let _clipboard = Running(xclip.stderr(std::process::Stdio::null()).spawn().unwrap());
    let held = || desktop.tool("xclip", &["-out", "-selection", "clipboard"]);
    eventually("the clipboard", || (!held().is_empty()).then_some(()));
    desktop.act("key ctrl+v");
    desktop.xdotool(&["type", "run\r"]);
    desktop.wait_for(&expected, 2);
    desktop.choose(&["paste", "run it"]);
    desktop.wait_for_title("pasted listing - spectrum48");
    desktop.wait_for(&expected, 2);
}

fn choose(terminal: &mut Terminal, items: &[&str]) {
    terminal.send(F4);
    terminal.wait_for("Menu: ");
    items.iter().for_each(|item| terminal.send(&format!("{item}\r")));
}

#[test]
fn the_terminal_has_the_rules_the_tape_and_the_slots() {
    let sandbox = with_game();
    let mut terminal = Terminal::open(&sandbox, &[]);
    terminal.wait_for("How many discs");
    choose(&mut terminal, &["open", "games/Quest - Side B.tap"]);
    terminal.wait_for("forest");
    choose(&mut terminal, &["save to", ""]);
    terminal.wait_for("saved slot 1");
    choose(&mut terminal, &["tape"]);
    terminal.wait_for("at 2 of 2");
    terminal.send("turn\r");
    terminal.wait_for("Side A.tap is in");
    terminal.send("x");
    terminal.wait_for("intro");
    choose(&mut terminal, &["save to", "slot 1", "keep", "\x1B[D"]);
    terminal.wait_for("Menu: ");
}

#[test]
fn a_machine_that_is_paused_before_it_has_run_shows_its_screen() {
    let [f2, f3, f8] = ["\x1BOQ", "\x1BOR", "\x1B[19~"];
    let sandbox =
        Sandbox::with("a.bas", "#!machine spectrum48\n10 PRINT \"first\": PAUSE 0: CLS: PRINT \"later\"\n");
    let mut terminal = Terminal::open(&sandbox, &["a.bas", "--terminal"]);
    terminal.wait_for("first");
    terminal.send(f2);
    terminal.wait_for("saved");
    terminal.send("x");
    terminal.wait_for("later");
    terminal.send(&[f3, f8].concat());
    terminal.wait_for("PAUSED");
    terminal.wait_for("first");
}

#[test]
fn a_bad_file_is_named_and_the_machine_goes_on() {
    let sandbox = Sandbox::with("a.bas", "10 PRINT \"still here\"\n");
    sandbox.write("bad\x1B[2J.bas", "10 PRINT \"open\n");
    let mut terminal = Terminal::open(&sandbox, &["a.bas", "--terminal"]);
    terminal.wait_for("still here");
    choose(&mut terminal, &["open", "bad"]);
    terminal.wait_for("[2J.bas:1");
    terminal.wait_for("Open from");
    terminal.send(F4);
    terminal.wait_for("still here");
    terminal.send(CTRL_C);
    assert!(terminal.wait_for_end().success());
}

#[test]
fn a_program_is_saved_and_replaces_nothing() {
    let listing = "# A comment that a listing of memory lacks\n10 PRINT \"kept\"\n";
    let sandbox = Sandbox::with("a.bas", listing);
    let mut terminal = Terminal::open(&sandbox, &["a.bas", "--terminal"]);
    terminal.wait_for("kept");
    choose(&mut terminal, &["save as", "listing", ""]);
    assert!(text(&sandbox, "a-1.bas").ends_with("10 PRINT \"kept\"\n"));
    assert_eq!(text(&sandbox, "a.bas"), listing);
    choose(&mut terminal, &["save as", "tape", "my.game"]);
    eventually("the tape", || sandbox.path("my.game.tap").exists().then_some(()));
    sandbox.run(&["my.game.tap", "--do", "wait \"kept\""]).success();
}

#[test]
fn pokes_are_typed_and_found_beside_the_game() {
    let sandbox = Sandbox::with(
        "a.bas",
        "10 PRINT AT 0,0;\"lives \";PEEK 40000;\" keys \";PEEK 40001;\".\": GO TO 10\n",
    );
    sandbox.write("A.POK", "NChoose lives\r\nZ 8 40000 256 0\r\nY\r\n");
    let mut terminal = Terminal::open(&sandbox, &["a.bas", "--terminal"]);
    terminal.wait_for("lives 0 keys 0.");
    choose(&mut terminal, &["pokes", "choose", "9", "POKE 40001,5"]);
    terminal.wait_for("Applied");
    terminal.send(F4);
    terminal.wait_for("lives 9 keys 5.");
    choose(&mut terminal, &["pokes", "choose", "100,1"]);
    terminal.wait_for("ROM");
    terminal.send(F4);
    terminal.wait_for("lives 0 keys 5.");
}

#[test]
fn what_was_typed_elsewhere_does_not_take_this_programs_saves() {
    let sandbox = Sandbox::with("a.bas", "10 PRINT \"the game\"\n");
    let mut terminal = Terminal::open(&sandbox, &["run", "--terminal"]);
    terminal.wait_for("Ctrl-C: quit");
    terminal.send("10 print 4711\r");
    text(&sandbox, ".local/share/zxtower/typed/offer.txt");
    choose(&mut terminal, &["open", "a.bas"]);
    terminal.wait_for("the game");
    choose(&mut terminal, &["save to", ""]);
    terminal.wait_for("saved slot 1");
    std::fs::remove_file(sandbox.path("a.bas")).unwrap();
    choose(&mut terminal, &["controls", "bring"]);
    terminal.wait_for("4711");
    choose(&mut terminal, &["controls", "quick save"]);
    eventually("the save", || {
        sandbox.path(".local/share/zxtower/quick/basic-spectrum48.szx").exists().then_some(())
    });
    choose(&mut terminal, &["go back"]);
    choose(&mut terminal, &["load a", ""]);
    terminal.wait_for("loaded slot 1");
}

#[test]
fn a_zip_lists_its_programs_and_starts_with_the_first_side() {
    let sandbox = with_game();
    sandbox.run(&["build", "intro.bas", "-m", "spectrum48", "-o", "a.tzx"]).success();
    let mut zip = zip::ZipWriter::new(std::fs::File::create(sandbox.path("quest.zip")).unwrap());
    for (name, file) in [("Quest A.tzx", "a.tzx"), ("Quest B.tap", "games/Quest - Side B.tap")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&sandbox.read(file)).unwrap();
    }
    zip.finish().unwrap();
    let mut terminal = Terminal::open(&sandbox, &["quest.zip", "--terminal"]);
    terminal.wait_for("intro");
    choose(&mut terminal, &["open", "quest.zip", "quest b"]);
    terminal.wait_for("forest");
}

#[test]
fn a_stored_list_of_recent_files_is_read() {
    let sample = std::fs::read(project("tests/stored/recent-1.txt")).unwrap();
    let sandbox = Sandbox::with(".local/share/zxtower/recent.txt", sample);
    let mut terminal = Terminal::open(&sandbox, &["run", "--terminal"]);
    terminal.wait_for("Ctrl-C: quit");
    choose(&mut terminal, &["recent"]);
    assert_eq!(["first game.tzx", "library.tap + solver.bas"].map(|name| terminal.wait_for(name).0), [2, 3]);
}
