//! [`Launch`]: the arguments of `launch`, and the program or the tests that they ask for.

use crate::arguments::Arguments;
use crate::debuggee::{Debuggee, Program, Tests};
use anyhow::{Context, Result, bail, ensure};
use media::model::Model;
use native::{FileSystem, driver};
use runner::files::{self, extension};
use runner::load::launch::{Rom, Setup};
use runner::load::sources::Source;
use runner::script::Step;
use runner::{Host, Options, Runner, Script, Task, TestRun, Updates};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Launch {
    pub files: Vec<PathBuf>,
    pub wants_window: bool,
    pub stops_on_entry: bool,
    pub is_debugging: bool,
    setup: Setup,
    symbols: Vec<PathBuf>,
    case: Option<String>,
    steps: Vec<String>,
}

impl Launch {
    /// Also moves the process to `cwd`, which is where the machine saves.
    pub fn read(arguments: Arguments) -> Result<Self> {
        let paths =
            |name| anyhow::Ok(arguments.texts(name)?.into_iter().map(PathBuf::from).collect::<Vec<_>>());
        let model =
            arguments.optional_text("machine")?.map(str::parse::<Model>).transpose().context("`machine`")?;
        let rom = arguments.optional_text("rom")?.map(|name| Rom::named(Path::new(""), Path::new(name)));
        let is_debugging = !arguments.flag("noDebug")?;
        let launch = Self {
            files: paths("program")?,
            wants_window: !arguments.flag("headless")?,
            stops_on_entry: arguments.flag("stopOnEntry")? && is_debugging,
            is_debugging,
            setup: Setup { model, rom: rom.unwrap_or_default(), ..Setup::default() },
            symbols: paths("symbols")?,
            case: arguments.optional_text("case")?.map(String::from),
            steps: arguments.texts("steps")?.into_iter().map(String::from).collect(),
        };
        ensure!(
            !launch.files.is_empty(),
            "`program` is missing: give a listing, a tape, a snapshot or a test"
        );
        if let Some(folder) = arguments.optional_text("cwd")? {
            std::env::set_current_dir(folder).with_context(|| format!("cannot use {folder:?} as `cwd`"))?;
        }
        // Reading a pipe could wait for ever, or take the client's own messages.
        for path in launch.files.iter().chain(&launch.symbols).chain(&launch.setup.rom.path()) {
            ensure!(
                path.is_file() || path.is_dir() || !path.exists(),
                "{} is not a plain file",
                files::name(path)
            );
        }
        Ok(launch)
    }

    pub fn start(&self, host: &Host) -> Result<Debuggee> {
        match (&self.files[..], self.files.iter().any(|path| extension(path) == "zxt")) {
            ([path], true) => Ok(Debuggee::Tests(Box::new(self.tests(path)?))),
            (_, true) => bail!("a test cannot be merged with other files: it loads its own"),
            (_, false) => Ok(Debuggee::Program(Box::new(self.program(host)?))),
        }
    }

    fn runner(&self, folder: &Path, options: Options) -> Result<Runner> {
        let options = Options { keeps_history: self.is_debugging, ..options };
        let mut runner = driver::new_runner(self.setup.clone(), Vec::new(), folder, options);
        for path in &self.symbols {
            let task = Task::Step(Step::Symbols(path.clone()));
            driver::drive(&mut runner, task, &mut Silent).map_err(crate::client::headline)?;
        }
        runner.session_mut().attach_debugger();
        Ok(runner)
    }

    fn program(&self, host: &Host) -> Result<Program> {
        ensure!(self.case.is_none(), "`case` is for a test, and `program` is not a .zxt file");
        let steps = Script::parse("steps".into(), self.steps.join("\n"), PathBuf::new())?;
        steps.refuse_cases()?;
        let sources = Source::open_all(host, Path::new(""), &self.files, &self.setup)?;
        let runner = self
            .runner(Path::new(""), Options { is_interactive: true, listens: true, ..Options::default() })?;
        Ok(Program::new(runner, sources, steps))
    }

    fn tests(&self, path: &Path) -> Result<Tests> {
        ensure!(self.steps.is_empty(), "`steps` is for a program: a test has its own");
        let script = Script::open(&FileSystem, path)?;
        let mut runs = VecDeque::new();
        for (machine, cases) in self.batches(&script)? {
            let folder = path.parent().unwrap_or(Path::new(""));
            let mut runner = self.runner(folder, Options { machine, ..Options::default() })?;
            runner.session_mut().isolate_for_test(Updates::default());
            let name =
                files::name(path) + &machine.map_or(String::new(), |model| format!(" [{}]", model.name()));
            runs.push_back((name, TestRun::of_cases(runner, script.clone(), cases)));
        }
        Ok(Tests::new(runs))
    }

    /// The cases to run on each machine. None is for those that name no list of machines.
    fn batches(&self, script: &Script) -> Result<Vec<(Option<Model>, Vec<usize>)>> {
        let is_wanted =
            |&index: &usize| self.case.as_ref().is_none_or(|name| *name == script.case_name(index));
        let mut tests: Vec<_> = (0..script.case_count())
            .filter(is_wanted)
            .map(|case| (case, script.machines_of_case(case)))
            .collect();
        if tests.is_empty() {
            if let Some(name) = &self.case {
                bail!("{} has no case {name:?}", script.name);
            }
            tests.push((0, script.machines()));
        }
        let mut batches: Vec<(Option<Model>, Vec<usize>)> = Vec::new();
        for (case, machines) in tests {
            let is_chosen = |model: &&Model| self.setup.model.is_none_or(|chosen| chosen == **model);
            let listed = machines.iter().filter(is_chosen).map(|&model| Some(model));
            for machine in listed.chain(machines.is_empty().then_some(None)) {
                match batches.iter_mut().find(|batch| batch.0 == machine) {
                    Some(batch) => batch.1.push(case),
                    None => batches.push((machine, vec![case])),
                }
            }
        }
        ensure!(!batches.is_empty(), "{} is for other machines than `machine` names", script.name);
        Ok(batches)
    }
}

struct Silent;

impl driver::Observer for Silent {
    fn output(&mut self, _: &str) {}
}
