//! Carrying out a script, step by step.

use super::Script;
use super::record::Recorder;
use super::step::{Step, Time};
use super::{expect, save, wait};
use crate::diagnostic::Diagnostic;
use crate::emulator::{Emulator, Pause};
use crate::host::launch::{Rom, Setup};
use crate::host::shelf::Shelf;
use crate::host::sources::{Mistake, Source};
use crate::keyboard::Keys;
use anyhow::{Context, anyhow};
use std::path::Path;

/// Whoever watches the steps being played.
pub trait Audience {
    /// Called after each frame. Returns false to abandon the script.
    fn watch(&mut self, emulator: &mut Emulator) -> bool;
}

pub struct Headless;

impl Audience for Headless {
    fn watch(&mut self, _: &mut Emulator) -> bool {
        true
    }
}

/// Why a step or a script did not finish.
#[derive(Debug)]
pub enum Stop {
    /// The program did not do what the step says it does.
    Failed(String),
    /// The step could not be tried.
    BadInput(anyhow::Error),
    Abandoned,
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::BadInput(error)
    }
}

/// An emulator, and the audience that sees each of its frames.
pub(super) struct Stage<'a> {
    pub emulator: &'a mut Emulator,
    audience: &'a mut dyn Audience,
    recorder: &'a mut Recorder,
    shelf: &'a mut Shelf,
}

impl Stage<'_> {
    /// Runs until `done` says so, or for `time`. Tells whether it did say so.
    pub fn run_until(
        &mut self,
        time: Time,
        mut done: impl FnMut(&Emulator, Pause) -> bool,
    ) -> Result<bool, Stop> {
        let timing = self.emulator.model().timing();
        // Frames end a few T-states late, by amounts that vary, and that must not cost a frame more.
        let end = self.emulator.now() + time.t_states(timing) - timing.line;
        while self.emulator.now() < end {
            let pause = self.shelf.run(self.emulator)?;
            if pause == Pause::Frame {
                self.recorder.add_frame(self.emulator)?;
                if !self.audience.watch(self.emulator) {
                    return Err(Stop::Abandoned);
                }
            }
            if done(self.emulator, pause) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn run_for(&mut self, time: Time) -> Result<(), Stop> {
        self.run_until(time, |_, _| false).map(drop)
    }

    fn keys(&self, name: &str) -> Result<Keys, Stop> {
        let unknown =
            || anyhow!("unknown key `{name}`: try a letter, a digit, ENTER, SPACE, LEFT, BREAK or SHIFT+5");
        Ok(self.emulator.keys_named(name).ok_or_else(unknown)?)
    }
}

pub struct Runner<'a> {
    setup: Setup,
    /// What the next step that needs a machine starts it with.
    sources: Vec<Source>,
    emulator: Option<Emulator>,
    audience: &'a mut dyn Audience,
    recorder: Recorder,
    shelf: Shelf,
    updates_goldens: bool,
    /// The last step typed something, and the machine has not had time to act on it.
    unsettled: bool,
}

impl<'a> Runner<'a> {
    pub fn new(
        setup: Setup,
        sources: Vec<Source>,
        updates_goldens: bool,
        audience: &'a mut dyn Audience,
    ) -> Self {
        Self {
            setup,
            sources,
            emulator: None,
            audience,
            recorder: Recorder::default(),
            shelf: Shelf::default(),
            updates_goldens,
            unsettled: false,
        }
    }

    /// Plays the script, and returns the emulator as it leaves it.
    pub fn play(mut self, script: &Script) -> Result<Emulator, Stop> {
        let played = self.play_steps(script);
        // A recording of a failure is worth keeping.
        let recorded = self.recorder.finish();
        match played {
            Ok(()) | Err(Stop::Abandoned) => recorded.map_err(Stop::from).and(played)?,
            Err(stop) => return Err(stop),
        }
        Ok(self.emulator.expect("a stage has been set"))
    }

    fn play_steps(&mut self, script: &Script) -> Result<(), Stop> {
        self.shelf = Shelf::new(script.folder.clone(), &self.sources);
        if !self.sources.is_empty() {
            self.stage()?;
        }
        for (step, span) in &script.steps {
            let place = |message: &str| {
                Mistake::new(&Diagnostic::new(message, span.clone()), &script.name, &script.text)
            };
            match self.step(step, &script.folder) {
                Ok(()) => {}
                Err(Stop::Failed(message)) => {
                    let (headline, detail) = message.split_once('\n').unwrap_or((&message, ""));
                    let screen = self.emulator.as_ref().map(framed_screen).unwrap_or_default();
                    return Err(Stop::Failed(format!("{}\n{detail}{screen}", place(headline))));
                }
                Err(Stop::BadInput(error)) if !error.is::<Mistake>() => {
                    return Err(Stop::BadInput(place(&format!("{error:#}")).into()));
                }
                Err(stop) => return Err(stop),
            }
        }
        self.settled_stage().map(drop)
    }

    fn stage(&mut self) -> Result<Stage<'_>, Stop> {
        let is_new = self.emulator.is_none();
        let emulator = match &mut self.emulator {
            Some(emulator) => emulator,
            none => none.insert(self.setup.start(&self.sources)?),
        };
        let mut stage =
            Stage { emulator, audience: self.audience, recorder: &mut self.recorder, shelf: &mut self.shelf };
        if is_new {
            wait::until_loaded(&mut stage)?;
        }
        Ok(stage)
    }

    /// The stage, once the machine has acted on the last key.
    fn settled_stage(&mut self) -> Result<Stage<'_>, Stop> {
        let unsettled = std::mem::take(&mut self.unsettled);
        let mut stage = self.stage()?;
        if unsettled {
            wait::settle(&mut stage)?;
        }
        Ok(stage)
    }

    fn step(&mut self, step: &Step, folder: &Path) -> Result<(), Stop> {
        let update = self.updates_goldens;
        match step {
            Step::Machine { model, ram_kib, rom } => {
                self.recorder.finish()?;
                self.setup.model = Some(*model);
                self.setup.ram_kib = ram_kib.or(self.setup.ram_kib);
                if let Some(rom) = rom {
                    self.setup.rom = Rom::named(folder, rom);
                }
                self.emulator = None;
            }
            Step::Load { paths, program } => {
                self.recorder.finish()?;
                let program = program.clone().or_else(|| self.setup.program.clone());
                let sources = Source::open_all(folder, paths, &Setup { program, ..self.setup.clone() })?;
                self.shelf.look_beside(&sources);
                self.emulator = Some(self.setup.start(&sources)?);
                wait::until_loaded(&mut self.stage()?)?;
            }
            Step::InsertTape(path) => {
                let source = Source::open(folder, path, &Setup::default())?;
                let cued = source.tape().with_context(|| format!("{} is not a tape", source.name))?;
                self.stage()?.emulator.insert_tape(cued.tape.clone(), 0);
            }
            Step::ControlTape(control) => self.settled_stage()?.emulator.control_tape(*control),
            Step::Type { text, within } => {
                let mut stage = self.stage()?;
                stage.emulator.type_text(text).context("cannot type this")?;
                wait::until_typed(&mut stage, *within)?;
            }
            Step::Press { keys, within } => {
                let mut stage = self.stage()?;
                for name in keys {
                    stage.emulator.press(stage.keys(name)?);
                }
                wait::until_typed(&mut stage, *within)?;
            }
            Step::Hold { key, time } => {
                let mut stage = self.settled_stage()?;
                stage.emulator.hold(stage.keys(key)?);
                stage.run_for(*time)?;
                stage.emulator.hold(Keys::NONE);
            }
            Step::Poke { address, bytes } => self.settled_stage()?.emulator.poke(*address, bytes),
            Step::WaitFor(time) => self.stage()?.run_for(*time)?,
            Step::WaitUntil { condition, within } => wait::until(&mut self.stage()?, condition, *within)?,
            Step::Expect(expectation) => {
                expect::check(self.settled_stage()?.emulator, expectation, folder, update)?
            }
            Step::Record(path) => {
                let stage = self.stage()?;
                // No time passes, so a key just typed is still to be acted on.
                return Ok(stage.recorder.start(stage.emulator, &folder.join(path))?);
            }
            Step::Save(path) => save::write(self.settled_stage()?.emulator, &folder.join(path))?,
        }
        self.unsettled = matches!(step, Step::Type { .. } | Step::Press { .. });
        Ok(())
    }
}

fn framed_screen(emulator: &Emulator) -> String {
    let rule = "─".repeat(32);
    let rows: String = emulator.screen_text().lines().map(|row| format!("│{row:32}│\n")).collect();
    format!("┌{rule}┐\n{rows}└{rule}┘")
}
