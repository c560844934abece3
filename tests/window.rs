//! The real window, driven as a person would drive it: `cargo test --test window -- --ignored`.

pub mod common;

use common::Sandbox;
use common::desktop::{Desktop, eventually};

/// The picture that steps leave when there is no window.
fn headless(sandbox: &Sandbox, arguments: &[&str], steps: &str) -> Vec<u8> {
    sandbox.run(&[arguments, &["--do", &format!("{steps}; save \"expected.png\"")]].concat()).success();
    sandbox.read("expected.png")
}

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn hanoi_is_solved_by_short_taps_and_turbo() {
    let sandbox = Sandbox::default();
    let desktop = Desktop::open(&sandbox, &[]);
    desktop.xdotool(&["key", "Tab"]);
    let title = || desktop.xdotool(&["getwindowname", &desktop.window]);
    eventually("turbo", || title().contains("TURBO").then_some(()));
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
    desktop.xdotool(&["type", "--delay", "5", "p\"\";(1100+2)*33"]);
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
