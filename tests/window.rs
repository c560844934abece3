//! The real window, driven as a person would drive it: `cargo test --test window -- --ignored`.

pub mod common;

use common::desktop::{Desktop, Running, eventually};
use common::{Sandbox, headless};

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn hanoi_is_solved_by_short_taps_and_turbo() {
    let sandbox = Sandbox::default();
    let desktop = Desktop::open(&sandbox, &[]);
    desktop.xdotool(&["key", "Tab"]);
    desktop.wait_for_title("TURBO");
    // A tap that a busy program does not read is forgotten, as on the real machine.
    for (key, steps) in [("4", r#"wait input"#), ("y", r#"type "4"; wait input"#)] {
        desktop.wait_for(&headless(&sandbox, &["hanoi"], steps), 2);
        desktop.xdotool(&["key", "--delay", "0", key]);
    }
    desktop.wait_for(&headless(&sandbox, &["hanoi"], r#"type "4Y"; wait "SOLVED"; wait 1s"#), 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn fast_typing_all_arrives_and_a_resized_window_has_even_pixels() {
    let (sandbox, arguments) = (Sandbox::default(), ["run", "--machine", "zx81"]);
    let desktop = Desktop::open(&sandbox, &arguments);
    desktop.xdotool(&["type", "--delay", "5", "print \"\";(1100+2)*33"]);
    desktop.xdotool(&["key", "BackSpace", "Return"]);
    desktop.xdotool(&["windowsize", &desktop.window, "1056", "864"]);
    desktop.wait_for(&headless(&sandbox, &arguments, r#"type "PRINT 3306\n""#), 3);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_key_does_not_stick_when_the_focus_goes() {
    let listing = "#!machine zx81\n10 IF INKEY$=\"\" THEN GOTO 10\n20 PRINT \"DOWN\"\n\
                   30 IF INKEY$<>\"\" THEN GOTO 30\n40 PRINT \"UP\"\n";
    let sandbox = Sandbox::with("a.bas", listing);
    let desktop = Desktop::open(&sandbox, &["a.bas"]);
    desktop.xdotool(&["keydown", "z"]);
    sandbox.write("down.bas", "#!machine zx81\n10 PRINT \"DOWN\"\n20 GOTO 20\n");
    desktop.wait_for(&headless(&sandbox, &["down.bas"], "wait 1s"), 2);
    let root = desktop.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
    desktop.xdotool(&["mousemove", "0", "0", "windowfocus", root.trim()]);
    desktop.wait_for(&headless(&sandbox, &["a.bas"], "press Z; wait report; wait 1s"), 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn keys_that_are_held_together_are_recorded_to_the_frame() {
    let listing = "10 LET n=0: PRINT \"ready\"\n20 LET n=n*.9+IN 65022+RND: PRINT AT 1,0;n;\" \": GO TO 20\n";
    let sandbox = Sandbox::with("a.bas", listing);
    let desktop = Desktop::open(&sandbox, &["a.bas", "--mute", "--record", "a.zxt"]);
    let script = || String::from_utf8(std::fs::read(sandbox.path("a.zxt")).unwrap_or_default()).unwrap();
    eventually("the first second", || script().contains("wait").then_some(()));
    desktop.act("keydown a sleep 0.3 keydown s sleep 0.2 keyup a sleep 0.2 keyup s key F4");
    eventually("the check", || script().contains("a-1.png").then_some(()));
    drop(desktop);
    assert!(["key down A", "key down S", "key up A"].map(|step| script().find(step).unwrap()).is_sorted());
    assert!(sandbox.run(&["test"]).success().contains("1 passed"));
    sandbox.write("a.zxt", script().replace("key up A", "tap P"));
    sandbox.run(&["test"]).fails(1, &["the screen differs"]);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn the_window_stays_through_a_mistake_and_shows_the_next_save() {
    let sandbox = Sandbox::with("a.bas", "10 PRINT 1\n");
    let desktop = Desktop::open(&sandbox, &["a.bas", "--mute", "--watch"]);
    sandbox.write("a.bas", "10 PRINT \"2\n");
    desktop.wait_for_title("error");
    sandbox.write("a.bas", "10 PRINT \"three\"\n");
    desktop.wait_for(&headless(&sandbox, &["a.bas"], "wait report"), 2);
}

const LOOP: &str = "10 FOR i=1 TO 3: PRINT \"(\";i*2;\")\": NEXT i\n";
const ZX81_LOOP: &str = "10 FOR i=1 TO 3\n20 PRINT \"(\";i*2;\")\"\n30 NEXT i\n";

fn types_as_on_a_pc(layout: &str) {
    for (machine, listing) in [("spectrum48", LOOP), ("zx81", ZX81_LOOP)] {
        let (sandbox, arguments) = (Sandbox::with("a.bas", listing), ["run", "--mute", "-m", machine]);
        let desktop = Desktop::with_layout(&sandbox, &arguments, layout);
        desktop.xdotool(&["type", "--delay", "25", &format!("{listing}run\r")]);
        desktop.wait_for(&headless(&sandbox, &["a.bas", "-m", machine], "wait report; wait 1s"), 2);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_listing_is_typed_on_a_us_layout() {
    types_as_on_a_pc("us");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_listing_is_typed_on_a_french_layout() {
    types_as_on_a_pc("fr");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn overlapping_arrows_leave_no_digit_and_f9_gives_keywords() {
    let (sandbox, arguments) = (Sandbox::default(), ["run", "--mute"]);
    let desktop = Desktop::open(&sandbox, &arguments);
    desktop.act("key F9 key p 1 2 keydown Left keydown Right keyup Left keyup Right key 3 Return");
    desktop.wait_for(&headless(&sandbox, &arguments, r#"type "PRINT 123\n""#), 2);
}

/// Shows the last key that it was given.
const ECHO: &str = "10 PAUSE 0: PRINT AT 0,0;INKEY$: GO TO 10\n";

fn shows_key(desktop: &Desktop, sandbox: &Sandbox, key: &str) {
    desktop.wait_for(&headless(sandbox, &["a.bas"], &format!("type \"{key}\"")), 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn rewind_goes_back_and_undoes_a_reset() {
    let sandbox = Sandbox::with("a.bas", ECHO);
    let desktop = Desktop::open(&sandbox, &["a.bas", "--mute"]);
    desktop.act("key a");
    shows_key(&desktop, &sandbox, "a");
    desktop.act("key F5");
    desktop.wait_for(&headless(&sandbox, &["run"], "wait 1s"), 2);
    // Paused, no time passes between the presses.
    desktop.act("key F8 key --repeat 100 Prior key F8");
    shows_key(&desktop, &sandbox, "");
    desktop.act("key b");
    shows_key(&desktop, &sandbox, "b");
    desktop.act("key F5 Prior");
    desktop.wait_for_title("rewound");
    shows_key(&desktop, &sandbox, "b");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn a_quick_save_loads_now_and_in_the_next_run() {
    let sandbox = Sandbox::with("a.bas", ECHO);
    let desktop = Desktop::open(&sandbox, &["a.bas", "--mute"]);
    desktop.act("key a");
    shows_key(&desktop, &sandbox, "a");
    desktop.act("key F12 F2");
    desktop.wait_for_title("a-spectrum48.szx");
    assert_eq!(sandbox.read("a-1.png"), headless(&sandbox, &["a.bas"], r#"type "a""#));
    desktop.act("key b");
    shows_key(&desktop, &sandbox, "b");
    for desktop in [desktop, Desktop::open(&sandbox, &["a.bas", "--mute"])] {
        desktop.act("key F3");
        shows_key(&desktop, &sandbox, "a");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn the_help_page_has_keys_and_legends_that_can_be_clicked() {
    let (sandbox, arguments) = (Sandbox::default(), ["run", "--mute", "-m", "ts2068"]);
    let desktop = Desktop::open(&sandbox, &arguments);
    // The top left corners of P, of SQR above H, of 9, of SYMBOL SHIFT, of B and of ENTER.
    let [p, sqr, nine, symbol, b, enter] =
        [(624, 298), (364, 354), (548, 234), (548, 426), (344, 426), (632, 362)];
    let colour_at = |(x, y): (usize, usize)| {
        let (width, pixels) = desktop.picture();
        pixels[y * width + x]
    };
    let [cap, lit] = [[0x4A, 0x50, 0x60], [0x2A, 0x6F, 0xC0]];
    desktop.act("key F1");
    eventually("the keyboard", || (colour_at(p) == cap).then_some(()));
    for ((x, y), key) in
        [(p, p), (sqr, (360, 362)), (nine, nine), (symbol, symbol), (b, b), (nine, nine), (enter, enter)]
    {
        let is_key = (x, y) == key;
        desktop.act(&format!(
            "mousemove --window {} {} {} mousedown 1 sleep 0.3",
            desktop.window,
            x + 1,
            y + 1
        ));
        eventually("the key to light", || (!is_key || colour_at(key) == lit).then_some(()));
        desktop.act("mouseup 1 sleep 0.3");
        eventually("the key to rise", || (key == symbol || colour_at(key) == cap).then_some(()));
    }
    desktop.act("key Escape");
    desktop.wait_for(&headless(&sandbox, &arguments, r#"type "PRINT 27\n""#), 2);
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn the_controls_work_while_the_first_tape_loads() {
    let sandbox = Sandbox::default();
    let desktop = Desktop::open(&sandbox, &["tower", "--mute", "--real-tape"]);
    desktop.wait_for_title("%");
    desktop.act("key shift+F7");
    desktop.wait_for_title("tape stopped");
}

fn kept(sandbox: &Sandbox, name: &str, words: &str) {
    let listing = || std::fs::read_to_string(sandbox.path(".local/share/zxtower/typed").join(name)).ok();
    eventually(words, || listing().filter(|listing| listing.ends_with(words)));
}

#[test]
#[ignore = "needs weston, Xvfb and xdotool"]
fn keys_arrive_once_on_wayland() {
    let sandbox = Sandbox::default();
    let mut weston = std::process::Command::new("weston");
    weston.args([
        "--backend=x11-backend.so",
        "--use-pixman",
        "--shell=kiosk-shell.so",
        "--no-config",
        "--socket=wayland",
    ]);
    weston.env("XDG_RUNTIME_DIR", sandbox.path("")).arg(format!("--log={}", sandbox.path("log").display()));
    let desktop = Desktop::showing(weston, "Weston", "us");
    eventually("the compositor", || sandbox.path("wayland").exists().then_some(()));
    let mut command = sandbox.command(&["run", "--mute", "--window", "--record", "a.zxt"]);
    let _program = Running(
        command.env("XDG_RUNTIME_DIR", sandbox.path("")).env("WAYLAND_DISPLAY", "wayland").spawn().unwrap(),
    );
    eventually("the window to have the keys", || {
        desktop.act("key Home");
        std::fs::read_to_string(sandbox.path("a.zxt")).ok().filter(|script| script.contains("edit home"))
    });
    desktop.xdotool(&["type", "--delay", "25", "10 print \"Hello, 1100?\"\r"]);
    kept(&sandbox, "basic-spectrum48-1.bas", "10 PRINT \"Hello, 1100?\"\n");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn typed_work_survives_a_reload_and_a_crash() {
    let sandbox = Sandbox::with("a.bas", "10 PRINT \"one\"\n");
    sandbox.write("b.bas", "10 PRINT \"one\"\n20 PRINT \"two\"\n");
    let [before, after] = ["a.bas", "b.bas"].map(|name| headless(&sandbox, &[name], "wait report"));
    let brings_back = |desktop: &Desktop| {
        desktop.wait_for_title("Shift+F3");
        desktop.act("key shift+F3");
        desktop.wait_for_title("brought back a-spectrum48-1.bas");
        desktop.xdotool(&["type", "run\r"]);
        desktop.wait_for(&after, 2);
    };
    for is_crash in [false, true] {
        let _ = std::fs::remove_dir_all(sandbox.path(".local"));
        let mut desktop = Desktop::open(&sandbox, &["a.bas", "--mute"]);
        desktop.wait_for(&before, 2);
        desktop.xdotool(&["type", "20 print \"two\"\r"]);
        kept(&sandbox, "a-spectrum48-1.bas", "20 PRINT \"two\"\n");
        if is_crash {
            eventually("the offer", || {
                sandbox.path(".local/share/zxtower/typed/offer.txt").exists().then_some(())
            });
            drop(desktop);
            desktop = Desktop::open(&sandbox, &["run", "--mute", "-m", "spectrum48"]);
        } else {
            desktop.act("key shift+F5");
        }
        brings_back(&desktop);
    }
}
