//! `zxtower debug`: a prompt that runs steps a line at a time, with breakpoints.

use super::format::{Format, status_of};
use super::options::Machine;
use super::{Status, json};
use anyhow::Result;
use clap::Args;
use native::driver::{self, Observer};
use native::interrupt;
use native::notice;
use runner::load::sources::Source;
use runner::{Event, Host, Notice, Options, Runner, Script, Stop, Task};
use serde_json::{Value, json};
use std::io::{BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

const HELP: &str = "\
break line N | break address A    stop there         watch VARIABLE    stop when it changes
break write A [to B] | break read A [to B]           stop when that memory is used
break ... if CONDITION            stop only if it holds
unbreak [line N | address A | change VARIABLE | write A | read A]   remove one, or all
continue                          run to the next stop
step [N] | step instruction [N]   run lines of BASIC, or Z80 instructions
next [N] | next instruction [N]   the same, but through a GO SUB or a CALL
finish | finish instruction       run until the subroutine or the routine returns
back [N] | back instruction [N]   undo lines, or instructions
print variables | VARIABLE | stack | line | screen | breakpoints
print registers | memory A [LENGTH] | disassembly [A [COUNT]]
type \"TEXT\" | press KEY | wait ... | expect ... | poke ... | save ...   any step of a script
restart | help | quit             an empty line repeats the last
";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Arguments {
    /// Listings and programs to merge, or the name of a bundled program
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    format: Format,
}

impl Arguments {
    fn load(&self, runner: &mut Runner, host: &Host, observer: &mut dyn Observer) -> Result<(), Stop> {
        let sources = Source::open_all(host, Path::new(""), &self.files, &self.machine.setup())?;
        driver::drive(runner, Task::Load(sources), observer)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    arguments.format.end(converse(arguments))
}

/// Steps from a pipe or for `--json` are judged as a script is, and the exit status is that of the worst.
fn converse(arguments: &Arguments) -> Result<Status> {
    let mut format = arguments.format;
    let is_interactive = std::io::stdin().is_terminal() && !format.is_json;
    let options = Options { is_interactive, keeps_history: true, listens: true, ..Options::default() };
    let mut runner = driver::new_runner(arguments.machine.setup(), Vec::new(), Path::new(""), options);
    if let Err(stop) = start(arguments, &mut runner) {
        return Ok(format.stop(&stop));
    }
    let prompt = || is_interactive.then(|| write!(std::io::stderr(), "(zxtower) "));
    if is_interactive {
        notice::print("The program is about to start. Try `break line N`, `step`, `continue` or `help`.");
    }
    let (mut worst, mut last) = (Status::Success, String::new());
    prompt();
    let _deferral = interrupt::defer();
    for line in lines_until_interrupted() {
        let line = native::files::decode(&line?);
        if !is_interactive || !line.trim().is_empty() {
            last = line;
        }
        let command = last.trim().to_lowercase();
        let is_last = matches!(&*command, "quit" | "exit" | "q");
        let outcome = match &*command {
            _ if is_last => Ok(()),
            "help" | "?" => {
                format.event(Event::Output(HELP.into()));
                Ok(())
            }
            "restart" => arguments.load(&mut runner, &format.host(), &mut format),
            _ => match Script::parse("input".into(), last.clone(), PathBuf::new()) {
                Ok(script) => driver::drive(&mut runner, Task::Perform(script), &mut format),
                Err(mistake) => Err(Stop::BadInput(mistake.into())),
            },
        };
        worst = worst.max(status_of(outcome.as_ref().copied()));
        if format.is_json {
            json::send("done", &[json::verdict(outcome.as_ref().copied()), json::state(runner.session())]);
        } else if let Err(stop) = outcome {
            format.stop(&stop);
        }
        if is_last {
            break;
        }
        if is_interactive && let Err(Stop::BadInput(cause)) = runner.session_mut().check_breakpoints() {
            notice::print(&format!("warning: {cause}"));
        }
        prompt();
    }
    if !is_interactive && let Err(stop) = driver::drive(&mut runner, Task::End, &mut format) {
        worst = worst.max(format.stop(&stop));
    }
    if let Err(stop) = driver::drive(&mut runner, Task::Finish, &mut format) {
        return Ok(format.stop(&stop));
    }
    Ok(if is_interactive { Status::Success } else { worst })
}

/// Loads the program. Its notices are held back, so that the first event can say whether it is ready.
fn start(arguments: &Arguments, runner: &mut Runner) -> Result<(), Stop> {
    struct Held(Sender<Notice>);
    impl Observer for Held {
        fn event(&mut self, event: Event) {
            if let Event::Notice(notice) = event {
                let _ = self.0.send(notice);
            }
        }
    }
    let (format, (sender, notices)) = (arguments.format, mpsc::channel());
    let mut held = Held(sender.clone());
    let host = Host::new(native::host().files, move |notice| drop(sender.send(notice)));
    let loaded = arguments.load(runner, &host, &mut held);
    if loaded.is_ok() && format.is_json {
        let notices = json!({ "notices": notices.try_iter().map(json::notice).collect::<Value>() });
        json::send("ready", &[json::versions(), notices, json::state(runner.session())]);
    } else {
        format.start();
        notices.try_iter().for_each(|notice| format.tell(notice));
    }
    loaded
}

/// Reads standard input in a thread, so that Ctrl-C at the prompt is noticed and a recording is completed.
fn lines_until_interrupted() -> impl Iterator<Item = std::io::Result<Vec<u8>>> {
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || std::io::stdin().lock().split(b'\n').try_for_each(|line| sender.send(line)));
    std::iter::from_fn(move || {
        while !interrupt::is_pending() {
            match lines.recv_timeout(Duration::from_millis(50)) {
                Err(RecvTimeoutError::Timeout) => {}
                line => return line.ok(),
            }
        }
        None
    })
}
