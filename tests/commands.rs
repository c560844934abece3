//! Exit statuses and messages.

pub mod common;

use common::{Sandbox, project};

const GREETING: &str = "#!machine zx81\n10 PRINT \"HELLO\"\n20 LET A=1/0\n";

fn steps(steps: &str) -> common::Outcome {
    Sandbox::with("a.bas", GREETING).run(&["run", "a.bas", "--do", steps])
}

#[test]
fn the_screen_is_printed_as_24_lines() {
    assert_eq!(steps("wait report 6").success(), format!("HELLO{}6/20\n", "\n".repeat(23)));
}

#[test]
fn a_missing_empty_or_cut_file_is_named_with_the_cause() {
    let sandbox = Sandbox::with("empty.p", "");
    sandbox.write("cut.p", &std::fs::read(project("programs/hanoi/hanoi.p")).unwrap()[..500]);
    for (name, cause) in [("missing.p", "cannot read"), ("empty.p", "is empty"), ("cut.p", "cut short")] {
        sandbox.run(&["run", name, "--do", "wait 1s"]).fails(2, &[name, cause]);
    }
}

#[test]
fn a_wrong_rom_is_named_with_the_cause() {
    let sandbox = Sandbox::with("short.rom", [0; 100]);
    sandbox.write("blank.rom", [0; 8192]);
    sandbox.write("game.p", std::fs::read(project("programs/hanoi/hanoi.p")).unwrap());
    for (name, cause) in [
        ("short.rom", "100 bytes"),
        ("blank.rom", "does not start"),
        ("game.p", "open it with `zxtower game.p`"),
        ("original", "no original ROM for the ts1000"),
    ] {
        sandbox.run(&["hanoi", "--rom", name, "--do", "wait 1s"]).fails(2, &[name, cause]);
    }
}

#[test]
fn a_mistyped_step_is_found_before_anything_runs() {
    let sandbox = Sandbox::with("a.zxt", "machine zx81\nsave \"a.txt\"\nwiat 2s\n");
    sandbox.run(&["test"]).fails(2, &["a.zxt:3:1", "did you mean `wait`?"]);
    assert!(!sandbox.path("a.txt").exists());
    steps("press ENTRE").fails(2, &["ENTRE"]);
}

#[test]
fn a_failed_step_shows_its_line_and_the_screen() {
    let sandbox = Sandbox::with("a.zxt", "load \"a.bas\"\nwait report\nexpect \"GOODBYE\"\n");
    sandbox.write("a.bas", GREETING);
    sandbox.run(&["test", "a.zxt"]).fails(1, &["a.zxt:3:1", "│HELLO "]);
}

#[test]
fn every_check_can_fail() {
    for (step, cause) in [
        ("wait \"NEVER\"", "6/20"),
        ("wait line 30", "6/20"),
        ("wait input", "6/20"),
        ("wait report; expect no \"HELLO\"", "is on the screen"),
        ("wait report; expect A = 1", "no variable A"),
        ("wait report; expect peek 16384 = 7", "not 7"),
        ("wait report; expect screen \"a.txt\"", "--update"),
    ] {
        steps(step).fails(1, &[cause]);
    }
    Sandbox::default().run(&["hanoi", "--do", "wait report within 3s"]).fails(1, &["after 3s"]);
}

#[test]
fn update_writes_goldens_that_then_hold() {
    for golden in ["g.txt", "g.png"] {
        let sandbox = Sandbox::with("a.bas", GREETING);
        let check = format!("wait report 6; expect screen \"{golden}\"");
        sandbox.run(&["a.bas", "--do", &check, "--update"]).success();
        sandbox.run(&["a.bas", "--do", &check]).success();
        sandbox.write("a.bas", GREETING.replace("HELLO", "JELLO"));
        sandbox.run(&["a.bas", "--do", &check]).fails(1, &["differs", golden]);
    }
}

#[test]
fn a_saved_program_runs_again() {
    let sandbox = Sandbox::default();
    let typed = r#"type "10 PRINT 6*7\n"; save "a.p"; save "a.bas""#;
    sandbox.run(&["run", "--machine", "zx81", "--do", typed]).success();
    for name in ["a.p", "a.bas"] {
        assert!(sandbox.run(&[name, "--do", "wait report"]).success().starts_with("42\n"));
    }
}

#[test]
fn with_no_display_the_message_points_to_steps() {
    Sandbox::default().run(&[]).fails(2, &["no display", "--do"]);
}

#[test]
fn a_bad_setting_is_named_with_its_line_and_no_test_minds_it() {
    let sandbox = Sandbox::default();
    let path = sandbox.run(&["settings"]).success();
    assert!(std::fs::read_to_string(path.trim()).unwrap().contains("# scale = "));
    for (line, cause) in [
        ("scael = 3", "did you mean `scale`?"),
        ("scale = 0", "from 1 to 12"),
        ("joystick = 'kempstone'", "did you mean `kempston`?"),
        ("mute = 'no'", "true or false"),
        ("keyboard = natural", "needs quotes"),
        ("[window]", "unknown setting `window`"),
    ] {
        sandbox.write(path.trim(), format!("# mine\nspeed = 2\n{line}\n"));
        for command in ["run", "settings"] {
            sandbox.run(&[command]).fails(2, &["settings.toml:3:", cause]);
        }
        sandbox.run(&["run", "--do", "wait 1s"]).success();
    }
}

#[test]
fn there_are_completions_and_manual_pages() {
    let sandbox = Sandbox::default();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(sandbox.run(&["completions", shell]).success().contains("joystick"), "{shell}");
    }
    assert!(sandbox.run(&["man"]).success().contains(".TH zxtower 1"));
    sandbox.run(&["man", "man1"]).success();
    assert!(String::from_utf8(sandbox.read("man1/zxtower-test.1")).unwrap().contains("junit"));
}

#[test]
fn a_zx81_program_on_its_own_is_built_with_its_variables() {
    let sandbox = Sandbox::with("a.bas", "10 LET A=42\n");
    sandbox.run(&["a.bas", "-m", "zx81", "--do", r#"wait report; save "a.p""#]).success();
    for (from, to) in [("a.p", "b.p"), ("a.p", "a.p81"), ("a.p81", "c.p")] {
        sandbox.run(&["build", from, "-o", to]).success();
    }
    assert_eq!([sandbox.read("b.p"), sandbox.read("c.p")], [sandbox.read("a.p"), sandbox.read("a.p")]);
}
