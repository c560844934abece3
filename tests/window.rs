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

#[test]
#[ignore = "needs Xvfb, xdotool and xwd"]
fn keys_that_are_held_together_are_recorded_to_the_frame() {
    let listing = "10 LET n=0: PRINT \"ready\"\n20 LET n=n*.9+IN 65022+RND: PRINT AT 1,0;n;\" \": GO TO 20\n";
    let sandbox = Sandbox::with("a.bas", listing);
    let desktop = Desktop::open(&sandbox, &["a.bas", "--mute", "--record", "a.zxt"]);
    let script = || String::from_utf8(std::fs::read(sandbox.path("a.zxt")).unwrap_or_default()).unwrap();
    eventually("the first second", || script().contains("wait").then_some(()));
    desktop.xdotool(&Vec::from_iter(
        "keydown a sleep 0.3 keydown s sleep 0.2 keyup a sleep 0.2 keyup s key F4".split(' '),
    ));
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
    eventually("the mistake", || {
        desktop.xdotool(&["getwindowname", &desktop.window]).contains("error").then_some(())
    });
    sandbox.write("a.bas", "10 PRINT \"three\"\n");
    desktop.wait_for(&headless(&sandbox, &["a.bas"], "wait report"), 2);
}
