//! `--json` for `test`, `run --do` and `debug`.

pub mod common;

use common::{Outcome, Sandbox, project};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

const TWICE: &str = "10 INPUT n\n20 IF n THEN PRINT \"Twice is \";2*n\n";

/// Also checks what holds of every command: its first and last events, and that it writes nothing else.
#[track_caller]
fn events(sandbox: &Sandbox, arguments: &[&str], status: i32) -> Vec<Value> {
    let outcome = sandbox.run(&[arguments, &["--json"]].concat());
    assert!(outcome.stderr.is_empty() && outcome.stdout.is_ascii(), "{outcome:?}");
    let events: Vec<Value> = outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(events[0]["version"], 1);
    assert_eq!(events.last(), Some(&json!({ "event": "end", "status": status })), "{outcome:?}");
    assert_eq!(outcome.status, Some(status));
    events.iter().for_each(assert_documented);
    events
}

fn assert_documented(value: &Value) {
    let manual = std::fs::read_to_string(project("docs/json.md")).unwrap();
    for (name, field) in value.as_object().into_iter().flatten() {
        let words = [Some(name.as_str()), field.as_str().filter(|_| name == "event" || name == "kind")];
        words.into_iter().flatten().for_each(|word| assert!(manual.contains(&format!("`{word}`")), "{word}"));
        assert_documented(field.get(0).unwrap_or(field));
    }
}

fn names(events: &[Value]) -> String {
    events.iter().map(|event| event["event"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_has(event: &Value, wanted: Value) {
    for (name, value) in wanted.as_object().unwrap() {
        assert_eq!(event.get(name), Some(value), "{name} in {event}");
    }
}

#[test]
fn each_test_is_an_event_after_those_of_its_steps() {
    let sandbox = Sandbox::with("a.bas", TWICE);
    sandbox.write(
        "a.zxt",
        "machine zx81 ts2068\nload \"a.bas\"\ncase \"£\u{2028}\\\"{n}\" for n = 1, 2\n\
         type \"{n}\\n\"; print n\n  expect n = 1",
    );
    sandbox.write(if cfg!(windows) { "b.zxt" } else { "b:1.zxt" }, "\nwiat");
    sandbox.write("c.zxt", "machine zx81 ts1000\nwait 1s");
    let events = events(&sandbox, &["test", "-m", "ts2068"], 2);
    assert_eq!(names(&events), "start value output test value output test test skipped summary end");
    let name = "a.zxt [ts2068]: £\u{2028}\"1";
    assert_has(&events[1], json!({ "name": "N", "value": 1, "test": name }));
    assert_has(&events[3], json!({ "name": name, "file": "a.zxt", "machine": "ts2068", "ok": true }));
    let place = json!({ "file": "a.zxt", "line": 5, "column": 3 });
    assert_has(&events[6], json!({ "case": "£\u{2028}\"2", "ok": false, "kind": "failed", "place": place }));
    assert_eq!(events[6]["message"], "N is 2, not 1");
    let place = json!({ "file": events[7]["file"], "line": 2, "column": 1 });
    assert_has(&events[7], json!({ "case": null, "kind": "bad_input", "place": place }));
    assert_has(&events[8], json!({ "name": "c.zxt" }));
    assert_has(&events[9], json!({ "passed": 1, "failed": 2, "skipped": 1 }));
}

#[test]
fn run_gives_typed_values_notices_and_the_screen() {
    let sandbox = Sandbox::with("a.bas", TWICE);
    let steps = "machine ts2068; type \"21\\n\"; print n/10; print \"a\"+\"£\"; print 2^31";
    let events = events(&sandbox, &["run", "a.bas", "-m", "spectrum48", "--do", steps], 0);
    assert_eq!(names(&events), "start notice value output value output value output done end");
    assert_has(&events[1], json!({ "level": "warning" }));
    assert_eq!([2, 4].map(|index| events[index]["value"].clone()), [json!(2.1), json!("a£")]);
    let report = json!({ "code": "0", "line": 20, "text": "0 OK, 20:2", "is_error": false });
    assert_has(
        &events[8],
        json!({ "ok": true, "machine": "ts2068", "activity": "stopped", "report": report }),
    );
    assert_eq!(events[8]["screen"][0], "Twice is 42");
    assert_eq!(events[8]["screen"].as_array().unwrap().len(), 24);
}

#[test]
fn failures_and_bad_input_are_events_with_the_usual_status() {
    let sandbox = Sandbox::with("a.bas", TWICE);
    sandbox.write("bad.bas", "10 PRINT \"open\n");
    for (arguments, status, event, kind, file) in [
        (&["run", "a.bas", "--do", "expect \"NO\""][..], 1, "done", "failed", json!("--do")),
        (&["run", "a.bas", "--do", "type \"x\\n\""], 1, "done", "unexpected_error", json!("--do")),
        (&["run", "a.bas", "--do", "wiat"], 2, "error", "bad_input", json!("--do")),
        (&["run", "no.bas", "--do", "wait 1s"], 2, "error", "bad_input", Value::Null),
        (&["run", "a.bas"], 2, "error", "bad_input", Value::Null),
        (&["debug", "bad.bas"], 2, "error", "bad_input", json!("bad.bas")),
        (&["test"], 2, "error", "bad_input", Value::Null),
    ] {
        let events = events(&sandbox, arguments, status);
        assert_eq!(names(&events), format!("start {event} end"));
        assert_has(&events[1], json!({ "ok": false, "kind": kind }));
        assert_eq!(events[1]["place"]["file"], file, "{}", events[1]);
    }
}

#[test]
fn a_trace_a_profile_and_coverage_are_events() {
    let sandbox = Sandbox::with("a.bas", TWICE);
    sandbox.write(
        "a.zxt",
        "load \"a.bas\"; wait input\ncase \"{n}\" for n = 0 to 2\ntype \"{n}\\n\"; wait report",
    );
    let events = events(&sandbox, &["test", "--trace", "--profile", "--coverage", "c.info"], 0);
    assert_eq!(names(&events), "start trace trace test trace test trace test profile coverage summary end");
    assert_has(&events[1], json!({ "line": 10, "text": "a.bas:1: 10 INPUT n" }));
    assert_has(&events[8]["lines"][1], json!({ "place": "a.bas:2", "count": 3 }));
    let second = json!({ "line": 2, "count": 3, "ifs": [{ "true": 2, "false": 1 }] });
    assert_eq!(events[9]["files"][0]["lines"], json!([{ "line": 1, "count": 1, "ifs": [] }, second]));
}

#[test]
fn routines_are_in_the_profile_and_in_coverage() {
    // CALL inner, RET, and a RET at inner.
    let sandbox = Sandbox::with("a.bin", [0xCD, 0x04, 0x80, 0xC9, 0xC9]);
    sandbox.write("a.sym", "outer EQU 08000H\ninner EQU 08004H\n");
    let steps = "machine spectrum48; load \"a.bin\" at $8000; symbols \"a.sym\"; set HL = 300; call outer";
    let events = events(&sandbox, &["run", "--do", steps, "--profile", "--coverage", "c.info"], 0);
    assert_eq!(events[1]["registers"]["hl"], 300);
    let inner = events[2]["routines"].as_array().unwrap().iter().find(|routine| routine["name"] == "inner");
    assert_has(inner.unwrap(), json!({ "own": 10, "callers": [{ "name": "outer", "calls": 1 }] }));
    assert_has(
        &events[3]["files"][0]["routines"][1],
        json!({ "name": "inner", "address": 0x8004, "calls": 1 }),
    );
}

/// A command that is still running, so that an event which was not flushed would never come.
struct Conversation(Child, std::io::Lines<BufReader<ChildStdout>>);

impl Conversation {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut child =
            sandbox.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    fn until(&mut self, last: &str) -> Vec<Value> {
        let mut events: Vec<Value> = Vec::new();
        while events.last().is_none_or(|event| event["event"] != last) {
            events.push(serde_json::from_str(&self.1.next().unwrap().unwrap()).unwrap());
        }
        events.iter().for_each(assert_documented);
        events
    }

    fn say(&mut self, line: impl AsRef<[u8]>) -> Vec<Value> {
        self.0.stdin.as_ref().unwrap().write_all(&[line.as_ref(), b"\r\n"].concat()).unwrap();
        self.until("done")
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn the_debugger_answers_each_line_once_and_outlives_a_failure() {
    let sandbox = Sandbox::with("a.bas", TWICE);
    sandbox.write("look.zxi", "print n");
    let mut zx = Conversation::start(&sandbox, &["debug", "--json", "a.bas"]);
    assert_eq!(names(&zx.until("ready")), "ready");
    assert_has(&zx.say("wait input")[0], json!({ "ok": true, "activity": "input", "report": null }));
    for line in [&b"nonsense"[..], b"\xFF\0\x1B", b"case \"a\"", b"load \"no.bas\"", b"expect \"NO\""] {
        assert_has(&zx.say(line)[0], json!({ "event": "done", "ok": false }));
    }
    assert_eq!(names(&[zx.say(""), zx.say("help"), zx.say("restart")].concat()), "done output done done");
    let stopped = zx.say("break line 20; type \"4\\n\"; continue").pop().unwrap();
    assert_has(&stopped["stop"], json!({ "reasons": ["breakpoint"], "line": 20 }));
    assert_has(&zx.say("include \"look.zxi\"")[0], json!({ "event": "value", "value": 4 }));
    zx.say("unbreak");
    zx.say("restart");
    assert_eq!(zx.say("type \"x\\n\"").pop().unwrap()["ok"], true);
    assert_eq!(names(&zx.say("quit")), "done");
    let last = zx.until("end");
    assert_has(&last[0], json!({ "event": "error", "kind": "unexpected_error" }));
    assert_eq!(zx.0.wait().unwrap().code(), Some(2));
}

#[test]
fn watch_runs_the_cases_again_when_an_included_file_changes() {
    let sandbox = Sandbox::with("a.zxt", "case \"{n}\"\ninclude \"lib/rows.zxi\"\nwait {n} frames");
    sandbox.write("lib/rows.zxi", "| n |");
    let mut zx = Conversation::start(&sandbox, &["test", "a.zxt", "--json", "--watch"]);
    assert_has(&zx.until("watching")[1], json!({ "event": "test", "kind": "bad_input" }));
    for (rows, wanted) in
        [("| n |\n| 1 |", "test summary watching"), ("| n |\n| 1 |\n| 2 |", "test test summary watching")]
    {
        sandbox.write("lib/rows.zxi", rows);
        let events = zx.until("watching");
        assert_eq!(names(&events), wanted);
        assert_has(&events[0], json!({ "case": "1", "ok": true }));
    }
}

#[test]
#[ignore = "needs `python3`"]
fn the_python_driver_in_the_manual_runs() {
    let manual = std::fs::read_to_string(project("docs/json.md")).unwrap().replace('\r', "");
    let block =
        |kind: &str| manual.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::with("twice.bas", block("basic"));
    let binary = std::path::Path::new(env!("CARGO_BIN_EXE_zxtower"));
    let inherited = std::env::var_os("PATH").unwrap_or_default();
    let folders = binary.parent().map(Into::into).into_iter().chain(std::env::split_paths(&inherited));
    let mut python = std::process::Command::new("python3");
    python.args(["-c", block("python")]).current_dir(sandbox.path("")).env("HOME", sandbox.path(""));
    python.env("PATH", std::env::join_paths(folders).unwrap());
    assert_eq!(Outcome::of(&mut python).success().replace('\r', ""), "Twice is 42\n21\n");
}
