//! The emulator for other Rust programs: the steps of a script, as methods.

mod basic_code;
mod debugger;
mod machine_code;
mod output;

pub use basic_code::Value;
pub use debugger::{Stopped, Why};
pub use output::{Cell, Colours, Tone};

use anyhow::{Context, bail};
use media::choice::suggestion;
use media::extras::Extras;
use media::model::Model;
use native::driver::{self, Headless, Observer};
use native::notice;
use runner::load::launch::{Rom, Setup};
use runner::load::sources::Source;
use runner::script::{Condition, ReportCode, Step, Time};
use runner::{Instance, Options, Runner, Script, Stop, Task, Updates};
use std::fmt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Why a call failed, with the screen as it was. `Debug` shows the same text as `Display`, so that
/// a test which returns it or unwraps it reads well.
pub struct Error(String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}

fn error(stop: impl Into<Stop>) -> Error {
    Error(stop.into().to_string())
}

fn model_and_extras(machine: &str) -> anyhow::Result<(Model, Extras)> {
    let mut words = machine.split_whitespace();
    let (model, mut extras) = (words.next().unwrap_or_default().parse()?, Extras::default());
    for word in words {
        let known = extras.options_mut().map(|(option, _)| option);
        let found = extras.options_mut().into_iter().find(|(option, _)| *option == word);
        *found.with_context(|| format!("unknown option `{word}`: {}", suggestion(word, &known)))?.1 = true;
    }
    match extras.unfit_for(model).options()[..] {
        [option, ..] => bail!("the {model} cannot take {option}"),
        [] => Ok((model, extras)),
    }
}

struct Quiet;

impl Observer for Quiet {
    fn output(&mut self, _text: &str) {}
}

/// How BASIC stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The digit or letter with which it starts: `'0'` for OK, `'3'` for a wrong subscript.
    pub code: char,
    /// None for a direct command.
    pub line: Option<u16>,
    /// As the machine shows it, such as `3 Subscript wrong, 10:2` or `3/10`.
    pub text: String,
    /// Whether it is anything but OK, STOP, or a break that a key asked for.
    pub is_error: bool,
}

/// A headless machine. Equal calls give equal results on every host.
///
/// Time is emulated time, and passes only inside a call. A wait gives up after ten minutes of it.
/// Paths start at the current folder. What the machine saves is kept in memory: see [`Self::saved_file`].
///
/// # Errors in the program
///
/// As in a script, an error report fails unless it is named: by [`Self::wait_for_report_code`], by a wait
/// for its text, or by reading it with [`Self::report`] or [`Self::screen`]. The failure comes from the next key, the next
/// load, the end of [`Self::steps`], or [`Self::finish`].
///
/// # Panics
///
/// Dropping the emulator panics if that failure is still to come, so that no test passes over a crash.
pub struct Emulator {
    runner: Runner,
    has_shown_report: AtomicBool,
}

impl Emulator {
    /// Switches a machine on with the built-in firmware, and runs it to its prompt. `machine` is
    /// `zx81`, `ts1000`, `ts1500`, `spectrum16`, `spectrum48`, `spectrum128`, `plus2a`, `pentagon`, `tc2048`,
    /// `ts2068` or `tc2068`. Any of `--ulaplus`, `--ay` and `--issue2` may follow, as in `"spectrum48 --ay"`.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("zx81")?;
    /// zx.type_text("PRINT 6*7\n")?;
    /// zx.wait_for_report()?;
    /// assert_eq!(zx.screen().lines().next(), Some("42"));
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn new(machine: &str) -> Result<Self, Error> {
        Self::with_rom(machine, "builtin")
    }

    /// As [`Self::new`], with `rom` as `--rom` takes it: `builtin`, `original` or a path.
    pub fn with_rom(machine: &str, rom: impl AsRef<Path>) -> Result<Self, Error> {
        let (model, extras) = model_and_extras(machine).map_err(error)?;
        let setup = Setup {
            model: Some(model),
            extras,
            rom: Rom::named(Path::new(""), rom.as_ref()),
            ..Setup::default()
        };
        let options = Options { keeps_history: true, listens: true, ..Options::default() };
        let mut runner = driver::new_runner(setup, Vec::new(), Path::new(""), options);
        runner.session_mut().isolate_for_test(Updates::default());
        driver::drive(&mut runner, Task::Load(Vec::new()), &mut Headless).map_err(error)?;
        Ok(Self { runner, has_shown_report: false.into() })
    }

    /// Starts again with a file of any kind that zxtower opens, or with a bundled program.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let session = self.runner.session();
        let source = session.open_one(Path::new(""), path.as_ref(), session.setup()).map_err(error)?;
        self.carry_out(Task::Load(vec![source])).map_err(error)
    }

    /// Starts again with the text of a listing.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("spectrum48")?;
    /// zx.load_listing("10 INPUT n$\n20 LET size=LEN n$")?;
    /// zx.type_text("Ada\n")?;
    /// zx.wait_for_report()?;
    /// assert_eq!(zx.string("n$").as_deref(), Some("Ada"));
    /// assert_eq!(zx.number("size"), Some(3.0));
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn load_listing(&mut self, text: &str) -> Result<(), Error> {
        self.carry_out(Task::Load(vec![Source::listing("listing", text)])).map_err(error)
    }

    /// Types text, with `\n` for ENTER. Each key stays down until the program has read it.
    pub fn type_text(&mut self, text: &str) -> Result<(), Error> {
        self.step(Step::Type { text: text.into(), within: Time::DEFAULT_TIMEOUT })
    }

    /// Presses a key such as `A`, `ENTER`, `LEFT` or `SHIFT+5`, until the program has read it.
    pub fn press(&mut self, key: &str) -> Result<(), Error> {
        self.step(Step::Press { keys: vec![key.into()], within: Time::DEFAULT_TIMEOUT })
    }

    /// Lets emulated time pass.
    pub fn wait(&mut self, time: Duration) -> Result<(), Error> {
        self.step(Step::WaitFor(Time::Clock(time)))
    }

    /// Runs until the screen shows `text`. Fails at once if BASIC stops first.
    pub fn wait_for(&mut self, text: &str) -> Result<(), Error> {
        self.wait_on(Condition::Text(text.into()))
    }

    /// Runs until the program wants a key.
    pub fn wait_for_input(&mut self) -> Result<(), Error> {
        self.wait_on(Condition::Input)
    }

    /// Runs until BASIC has stopped with a report. A reset, `NEW` or a refused line gives none.
    pub fn wait_for_report(&mut self) -> Result<(), Error> {
        self.wait_on(Condition::Report(None))
    }

    /// Runs until BASIC has stopped, and fails unless the report has this code.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("spectrum48")?;
    /// zx.load_listing("10 DIM a(2): LET a(3)=1")?;
    /// zx.wait_for_report_code('3')?;
    /// let report = zx.report().unwrap();
    /// assert_eq!((report.line, report.text.as_str()), (Some(10), "3 Subscript wrong, 10:2"));
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn wait_for_report_code(&mut self, code: char) -> Result<(), Error> {
        self.wait_on(Condition::Report(Some(ReportCode { code, is_exact: true })))
    }

    /// The report, if BASIC has stopped with one. An error that is read so does not fail.
    pub fn report(&mut self) -> Option<Report> {
        let report = self.runner.session_mut().take_report()?;
        Some(Report { code: report.code, line: report.line, text: report.shown, is_error: report.is_error })
    }

    /// Lets the machine act on the last key, and fails if an error has not been named.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("zx81")?;
    /// zx.load_listing("10 INPUT N\n20 PRINT 1/N")?;
    /// zx.type_text("0\n")?;
    /// assert!(zx.finish().unwrap_err().to_string().contains("report 6/20"));
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn finish(mut self) -> Result<(), Error> {
        self.carry_out(Task::End).map_err(error)?;
        self.carry_out(Task::Finish).map_err(error)
    }

    /// A file that `SAVE` has written, such as `d.tap`. [`Self::load`] finds it too.
    pub fn saved_file(&self, name: impl AsRef<Path>) -> Option<&[u8]> {
        self.runner.session().saved_file(name.as_ref())
    }

    /// Plays any steps of a script, separated by `;` or on lines of their own. An error that they
    /// come to must be named within them.
    ///
    /// ```
    /// let mut zx = zxtower::Emulator::new("ts1000")?;
    /// zx.load_listing("10 DIM D(2,3)\n20 LET D(1,3)=7")?;
    /// zx.steps("wait report within 5s; expect D(1,3) = 7")?;
    /// assert!(zx.steps("expect D(1,3) = 8").is_err());
    /// # Ok::<(), zxtower::Error>(())
    /// ```
    pub fn steps(&mut self, steps: &str) -> Result<(), Error> {
        let script = Script::parse("steps".into(), steps.into(), "".into())
            .map_err(|mistake| error(anyhow::Error::new(mistake)))?;
        self.carry_out(Task::Perform(script)).and_then(|()| self.carry_out(Task::JudgeSoFar)).map_err(error)
    }

    /// The screen now, as 24 lines without trailing spaces.
    pub fn screen(&self) -> String {
        let Some(instance) = self.runner.session().instance() else { return String::new() };
        self.has_shown_report.store(instance.emulator.basic().report().is_some(), Ordering::Relaxed);
        instance.emulator.screen().text()
    }

    /// A numeric variable or array element such as `NN` or `D(1,3)`, if there is one.
    pub fn number(&self, variable: &str) -> Option<f64> {
        if let basic::Value::Number(number) = self.value(variable)? { Some(number) } else { None }
    }

    /// A string variable or a row of a character array, if there is one.
    pub fn string(&self, variable: &str) -> Option<String> {
        if let basic::Value::Text(text) = self.value(variable)? { Some(text) } else { None }
    }

    /// A byte of memory, as the CPU sees it.
    pub fn peek(&self, address: u16) -> u8 {
        self.runner.session().instance().map_or(0, |instance| instance.emulator.peek(address))
    }

    fn value(&self, variable: &str) -> Option<basic::Value> {
        let variable = runner::script::parse_variable(variable)?;
        self.runner.session().instance()?.emulator.basic().variable(&variable.name, &variable.subscripts)
    }

    fn wait_on(&mut self, condition: Condition) -> Result<(), Error> {
        self.step(Step::WaitUntil { condition, within: Time::DEFAULT_TIMEOUT })
    }

    /// One step, and no more, whatever the text that a caller has put into it.
    fn step_written(&mut self, text: &str) -> Result<(), Error> {
        let parsed =
            runner::script::parse(text).map_err(|mistake| Error(format!("error: {mistake}, in `{text}`")))?;
        match <[_; 1]>::try_from(parsed) {
            Ok([(step, _)]) => self.step(step),
            Err(_) => Err(Error(format!("error: `{text}` is more than one step"))),
        }
    }

    /// The machine, once it has acted on the last key or load, as it does before a check.
    fn settled(&mut self) -> Result<&Instance, Error> {
        self.carry_out(Task::Settle).map_err(error)?;
        Ok(self.runner.session().instance().expect("settling starts a machine"))
    }

    fn step(&mut self, step: Step) -> Result<(), Error> {
        self.carry_out(Task::Step(step)).map_err(error)
    }

    /// The caller may have checked a report on the screen, in a way that we cannot see.
    fn carry_out(&mut self, task: Task) -> Result<(), Stop> {
        if std::mem::take(self.has_shown_report.get_mut()) {
            self.runner.session_mut().take_report();
        }
        // Only what `steps` prints is for a person. A method returns what its step would print.
        let observer: &mut dyn Observer =
            if matches!(task, Task::Step(_)) { &mut Quiet } else { &mut Headless };
        driver::drive(&mut self.runner, task, observer)
    }
}

/// A copy goes on by itself, as a `case` of a script does. Any recording stays with the original.
///
/// ```
/// let mut set_up = zxtower::Emulator::new("zx81")?;
/// set_up.load_listing("10 STOP\n100 LET R=N*N\n110 RETURN")?;
/// for n in 1..=9 {
///     let mut zx = set_up.clone();
///     zx.assign("N", n)?;
///     zx.gosub(100)?;
///     assert_eq!(zx.evaluate("R")?, (n * n).into());
/// }
/// # Ok::<(), zxtower::Error>(())
/// ```
impl Clone for Emulator {
    fn clone(&self) -> Self {
        Self {
            runner: self.runner.copy(),
            has_shown_report: self.has_shown_report.load(Ordering::Relaxed).into(),
        }
    }
}

impl fmt::Debug for Emulator {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let screen = self.runner.session().instance().map(|instance| instance.emulator.screen().text());
        formatter
            .debug_struct("Emulator")
            .field("screen", &screen.unwrap_or_default())
            .finish_non_exhaustive()
    }
}

impl Drop for Emulator {
    /// Gives the verdict, and completes any recording that [`Self::steps`] began.
    fn drop(&mut self) {
        let ended = self.carry_out(Task::End);
        if let Err(stop) = self.carry_out(Task::Finish) {
            notice::print(&stop.to_string());
        }
        if let Err(Stop::UnexpectedError(message)) = ended
            && !std::thread::panicking()
        {
            panic!("{message}");
        }
    }
}
