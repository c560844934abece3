//! `zxtower debug`: a prompt that runs steps a line at a time, with breakpoints.

use super::options::Machine;
use super::{Status, print, report_stop};
use anyhow::Result;
use clap::Args;
use native::driver::{self, Headless};
use native::interrupt;
use native::notice;
use runner::load::sources::Source;
use runner::{Options, Runner, Script, Stop, Task};
use std::io::{BufRead, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

const HELP: &str = "\
break line N | break address A    stop there         watch VARIABLE    stop when it changes
unbreak [line N | address A | change VARIABLE]       remove one, or all
continue                          run to the next stop
step [N] | step instruction [N]   run lines of BASIC, or Z80 instructions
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
}

/// Steps from a pipe are judged as a script is, and the exit status is that of the worst.
pub fn run(arguments: &Arguments) -> Result<Status> {
    let (setup, here) = (arguments.machine.setup(), Path::new(""));
    let open = || Source::open_all(&native::host(), here, &arguments.files, &setup);
    let is_interactive = std::io::stdin().is_terminal();
    let options = Options { is_interactive, keeps_history: true, listens: true, ..Options::default() };
    let mut runner = driver::new_runner(setup.clone(), Vec::new(), here, options);
    if let Err(stop) = drive(&mut runner, Task::Load(open()?)) {
        return Ok(report_stop(&stop));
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
        let outcome = match last.trim().to_lowercase().as_str() {
            "quit" | "exit" | "q" => break,
            "help" | "?" => print(HELP).map_err(Stop::from),
            "restart" => {
                open().map_err(Stop::from).and_then(|sources| drive(&mut runner, Task::Load(sources)))
            }
            _ => match Script::parse("input".into(), last.clone(), PathBuf::new()) {
                Ok(script) => drive(&mut runner, Task::Perform(script)),
                Err(mistake) => Err(Stop::BadInput(mistake.into())),
            },
        };
        worst = worst.max(outcome.map_or_else(|stop| report_stop(&stop), |()| Status::Success));
        if is_interactive && let Err(Stop::BadInput(cause)) = runner.session_mut().check_breakpoints() {
            notice::print(&format!("warning: {cause}"));
        }
        prompt();
    }
    if !is_interactive && let Err(stop) = drive(&mut runner, Task::End) {
        worst = worst.max(report_stop(&stop));
    }
    if let Err(stop) = drive(&mut runner, Task::Finish) {
        return Ok(report_stop(&stop));
    }
    Ok(if is_interactive { Status::Success } else { worst })
}

fn drive(runner: &mut Runner, task: Task) -> Result<(), Stop> {
    driver::drive(runner, task, &mut Headless)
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
