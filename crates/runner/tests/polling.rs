//! The runner as a browser would drive it: a poll at a time, with files in memory.

mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use table::Table;
use zxtower_runner::files::Files;
use zxtower_runner::load::launch::Setup;
use zxtower_runner::{Event, Notice, Options, Runner, Script, Stop, Task, TestEvent, TestRun};

fn playing(listing: &str, steps: &str) -> (Runner, Arc<Table>) {
    let files = Arc::new(Table::default());
    files.write(Path::new("a.bas"), listing.as_bytes()).unwrap();
    let mut runner =
        Runner::new(files.clone(), Setup::default(), Vec::new(), Path::new(""), Options::default());
    let script = Script::parse("steps".into(), format!("load \"a.bas\"; {steps}"), PathBuf::new()).unwrap();
    runner.begin(Task::Play(script));
    (runner, files)
}

/// Polls to the end, and returns every event except the frames.
fn events(runner: &mut Runner) -> Vec<Event> {
    std::iter::from_fn(|| runner.poll()).filter(|event| !matches!(event, Event::Frame)).collect()
}

#[test]
fn a_poll_runs_one_frame_and_shows_the_machine() {
    let (mut runner, _) = playing("10 GO TO 10", "wait 10 frames");
    let mut frames = Vec::new();
    while let Some(Event::Frame) = runner.poll() {
        let emulator = runner.emulator().unwrap();
        frames.push(emulator.now().0 / emulator.model().timing().frame().0);
    }
    assert_eq!(frames, Vec::from_iter(frames[0]..frames[0] + 10));
    assert!(runner.poll().is_none() && runner.emulator().is_some());
}

#[test]
fn output_notices_and_the_verdict_come_in_order_and_files_go_through_the_trait() {
    let steps = r#"print n; press ENTER; wait report 0; save "s.txt"; expect n = 43"#;
    let (mut runner, files) = playing("10 LET n=42: SAVE \"d\"", &format!("wait input; {steps}"));
    let [
        Event::Value { value: basic::Value::Number(_), .. },
        Event::Output(output),
        Event::Notice(Notice::Note(note)),
        Event::Finished(Err(Stop::Failed(failure))),
    ] = &events(&mut runner)[..]
    else {
        panic!("other events");
    };
    assert_eq!((output.as_str(), note.as_str()), ("N = 42\n", "saved d.tap"));
    assert!(failure.contains("N is 42, not 43"), "{failure}");
    assert_eq!(files.list(Path::new("")), ["a.bas", "d.tap", "s.txt"].map(PathBuf::from));
}

#[test]
fn an_abandoned_task_ends_at_once_and_the_next_one_runs() {
    let (mut runner, _) = playing("10 GO TO 10", "wait 100h");
    assert!(matches!(runner.poll(), Some(Event::Frame)));
    runner.abandon();
    assert!(matches!(runner.poll(), Some(Event::Finished(Err(Stop::Abandoned)))));
    runner.begin(Task::Perform(Script::parse("more".into(), "wait 1s".into(), PathBuf::new()).unwrap()));
    assert!(matches!(events(&mut runner)[..], [Event::Finished(Ok(()))]));
}

#[test]
fn two_runners_in_one_thread_keep_their_notices_apart() {
    let steps = "press ENTER; wait report 0";
    let mut runners = ["10 SAVE \"one\"", "10 SAVE \"two\""].map(|listing| playing(listing, steps).0);
    let mut notices = [Vec::new(), Vec::new()];
    for _ in 0..1000 {
        for (runner, notices) in runners.iter_mut().zip(&mut notices) {
            if let Some(Event::Notice(notice)) = runner.poll() {
                notices.push(notice.to_string());
            }
        }
    }
    assert_eq!(notices, [["saved one.tap"], ["saved two.tap"]]);
}

fn idle_runner() -> Runner {
    let (mut runner, _) = playing("10 INPUT n: PRINT 2*n", "wait input");
    assert!(matches!(events(&mut runner)[..], [Event::Finished(Ok(()))]));
    runner
}

fn script(text: &str) -> Script {
    Script::parse("steps".into(), text.into(), PathBuf::new()).unwrap()
}

#[test]
fn a_copy_has_its_own_machine_and_its_own_notices() {
    let mut original = idle_runner();
    let mut copy = original.copy();
    copy.begin(Task::Play(script(
        r#"type "4\n"; wait "8"; type "SAVE \"s\"\n"; wait input; press A; wait report"#,
    )));
    assert!(matches!(events(&mut copy)[..], [Event::Notice(_), Event::Finished(Ok(()))]));
    original.begin(Task::Play(script(r#"type "3\n"; wait "6"; expect no "8""#)));
    assert!(matches!(events(&mut original)[..], [Event::Finished(Ok(()))]));
}

/// The start and the end of each test, until the run has none left or `is_last` says so.
fn outline(run: &mut TestRun, is_last: impl Fn(&TestEvent) -> bool) -> Vec<String> {
    let mut seen = Vec::new();
    while let Some(event) = run.poll() {
        match &event {
            TestEvent::Started { position, case } => {
                seen.push(format!("{position} {}", case.as_ref().unwrap()))
            }
            TestEvent::Running(Event::Finished(outcome)) => seen.push(outcome.is_ok().to_string()),
            TestEvent::Running(Event::Frame) => assert!(run.runner().unwrap().emulator().is_some()),
            _ => {}
        }
        if is_last(&event) {
            break;
        }
    }
    seen
}

const CASES: &str = r#"wait 2 frames; case "n={n}" for n = 1 to 3; type "{n}\n"; expect n <> 2"#;

#[test]
fn the_cases_of_a_script_are_polled_in_turn_or_shared() {
    let all = outline(&mut TestRun::new(idle_runner(), script(CASES)), |_| false);
    assert_eq!(all, ["0 n=1", "true", "1 n=2", "false", "2 n=3", "true"]);

    let mut run = TestRun::of_cases(idle_runner(), script(CASES), vec![1, 2]);
    assert_eq!(outline(&mut run, |event| matches!(event, TestEvent::SetUp)), ["0 n=2"]);
    let mut helper = TestRun::join(run.share().unwrap().clone());
    assert_eq!(outline(&mut helper, |_| false), ["1 n=3", "true"]);
    assert_eq!(outline(&mut run, |_| false), ["false"]);
}

#[test]
fn a_run_that_is_abandoned_in_its_set_up_passes_nothing() {
    let mut run = TestRun::new(idle_runner(), script(CASES));
    outline(&mut run, |event| matches!(event, TestEvent::Running(Event::Frame)));
    run.abandon();
    assert_eq!(outline(&mut run, |_| false), ["false"]);
}
