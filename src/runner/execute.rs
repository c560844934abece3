//! Carrying out a script, step by step.

use super::debug::{self, Breakpoints};
use super::instance::Instance;
use super::probes::{self, Counts};
use super::script::{Script, for_machine};
use super::stage::Stage;
use super::{Audience, Stop, expect, keys, print, save, wait};
use crate::diagnostic::Mistake;
use crate::emulator::Emulator;
use crate::host::launch::{Rom, Setup};
use crate::host::shelf::Shelf;
use crate::host::sources::Source;
use crate::model::Model;
use crate::script::{Gesture, Step};
use anyhow::anyhow;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub updates_goldens: bool,
    pub probes: probes::Options,
    /// Which to take where a `machine` step names several.
    pub machine: Option<Model>,
}

pub struct Runner {
    setup: Setup,
    options: Options,
    /// What the next step that needs a machine starts it with.
    sources: Vec<Source>,
    instance: Option<Instance>,
    shelf: Shelf,
    breakpoints: Breakpoints,
    counts: Counts,
    /// The last step typed something, and the machine has not had time to act on it.
    unsettled: bool,
}

impl Runner {
    /// `folder` is where the machine's `SAVE` writes.
    pub fn new(setup: Setup, sources: Vec<Source>, folder: &Path, options: Options) -> Self {
        let shelf = Shelf::new(folder.into(), &sources);
        let (breakpoints, counts) = Default::default();
        Self { setup, options, sources, instance: None, shelf, breakpoints, counts, unsettled: false }
    }

    /// Plays a whole script, lets the machine act on its last key, and completes its recordings.
    pub fn play(&mut self, script: &Script, audience: &mut dyn Audience) -> Result<(), Stop> {
        let played = self.perform(script, audience).and_then(|()| self.settle(audience));
        // A recording of a failure is worth keeping.
        let finished = self.finish();
        match played {
            Ok(()) | Err(Stop::Abandoned) => finished.map_err(Stop::from).and(played),
            Err(stop) => Err(stop),
        }
    }

    /// Plays some steps. More may follow.
    pub fn perform(&mut self, script: &Script, audience: &mut dyn Audience) -> Result<(), Stop> {
        if !self.sources.is_empty() {
            self.start(audience)?;
        }
        for (step, span) in &script.steps {
            match self.step(step, &script.folder, audience) {
                Ok(()) => {}
                Err(Stop::Break(reason)) => self.stage(audience)?.say(&reason)?,
                Err(Stop::Failed(message)) => {
                    return Err(self.failure(&message, |headline| script.mistake(headline, span).to_string()));
                }
                Err(Stop::BadInput(error)) if !error.is::<Mistake>() => {
                    return Err(Stop::BadInput(script.mistake(&format!("{error:#}"), span).into()));
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    /// Plays a step that has no text.
    pub fn perform_one(&mut self, step: &Step, audience: &mut dyn Audience) -> Result<(), Stop> {
        match self.step(step, Path::new(""), audience) {
            Err(Stop::Failed(message)) => {
                Err(self.failure(&message, |headline| format!("error: {headline}")))
            }
            outcome => outcome,
        }
    }

    /// A step's complaint, with its first line put in place and the state of the machine after it.
    fn failure(&self, message: &str, place: impl Fn(&str) -> String) -> Stop {
        let (headline, detail) = message.split_once('\n').unwrap_or((message, ""));
        let state = self.instance.as_ref().map(|instance| {
            let note = instance.report_note().map(|note| note + "\n").unwrap_or_default();
            note + &print::framed_screen(&instance.emulator)
        });
        Stop::Failed(format!("{}\n{detail}{}", place(headline), state.unwrap_or_default()))
    }

    /// Starts a machine, unless one is running.
    pub fn start(&mut self, audience: &mut dyn Audience) -> Result<(), Stop> {
        self.stage(audience).map(drop)
    }

    fn settle(&mut self, audience: &mut dyn Audience) -> Result<(), Stop> {
        match self.settled_stage(audience).map(drop) {
            Err(Stop::Break(reason)) => self.stage(audience)?.say(&reason),
            settled => settled,
        }
    }

    /// Completes the recordings and the figures of the present machine.
    pub fn finish(&mut self) -> anyhow::Result<()> {
        self.instance.as_mut().map_or(Ok(()), |instance| instance.finish(&mut self.counts))
    }

    /// As the `machine` steps so far have left it.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// None until a step has needed a machine.
    pub fn instance(&self) -> Option<&Instance> {
        self.instance.as_ref()
    }

    pub fn into_emulator(self) -> Option<Emulator> {
        self.instance.map(|instance| instance.emulator)
    }

    pub fn take_counts(&mut self) -> Counts {
        std::mem::take(&mut self.counts)
    }

    /// Starts again with these files.
    pub fn load(&mut self, sources: Vec<Source>, audience: &mut dyn Audience) -> Result<(), Stop> {
        self.finish()?;
        self.take_on(self.setup.start(&sources)?, sources, audience)
    }

    /// Goes on with a machine that has just been started with these files.
    pub fn take_on(
        &mut self,
        emulator: Emulator,
        sources: Vec<Source>,
        audience: &mut dyn Audience,
    ) -> Result<(), Stop> {
        self.shelf.look_beside(&sources);
        let instance =
            self.instance.insert(Instance::new(emulator, &self.setup, sources, self.options.probes));
        self.breakpoints.move_to(&mut instance.emulator);
        self.unsettled = false;
        wait::until_loaded(&mut self.stage(audience)?)
    }

    fn stage<'a>(&'a mut self, audience: &'a mut dyn Audience) -> Result<Stage<'a>, Stop> {
        if self.instance.is_none() {
            self.load(self.sources.clone(), audience)?;
        }
        let instance = self.instance.as_mut().expect("a machine has just been started");
        Ok(Stage { instance, audience, shelf: &mut self.shelf, breakpoints: &mut self.breakpoints })
    }

    /// The stage, once the machine has acted on the last key.
    fn settled_stage<'a>(&'a mut self, audience: &'a mut dyn Audience) -> Result<Stage<'a>, Stop> {
        let unsettled = std::mem::take(&mut self.unsettled);
        let mut stage = self.stage(audience)?;
        if unsettled {
            wait::settle(&mut stage)?;
        }
        Ok(stage)
    }

    fn choose_model(&self, models: &[Model]) -> Result<Option<Model>, Stop> {
        match (models, self.options.machine) {
            (&[model], _) => Ok(Some(model)),
            (_, Some(model)) if models.contains(&model) => Ok(Some(model)),
            (_, Some(_)) => Ok(models.first().copied()),
            (_, None) => Err(anyhow!("only `zxtower test` runs steps on several machines").into()),
        }
    }

    fn open(
        &self,
        folder: &Path,
        paths: &[PathBuf],
        program: Option<&String>,
    ) -> anyhow::Result<Vec<Source>> {
        let named =
            |path: &PathBuf| self.setup.model.map_or_else(|| path.clone(), |model| for_machine(path, model));
        let paths: Vec<PathBuf> = paths.iter().map(named).collect();
        let program = program.or(self.setup.program.as_ref()).cloned();
        Source::open_all(folder, &paths, &Setup { program, ..self.setup.clone() })
    }

    fn step(&mut self, step: &Step, folder: &Path, audience: &mut dyn Audience) -> Result<(), Stop> {
        self.dispatch(step, folder, audience)?;
        self.unsettled = match step {
            Step::Type { .. } | Step::Press { .. } => true,
            // In these no time passes, so a key just typed is still to be acted on.
            Step::InsertTape(_) | Step::Record(_) | Step::Break(_) | Step::Unbreak(_) => self.unsettled,
            Step::Gesture(Gesture::Manner(_)) => self.unsettled,
            _ => false,
        };
        Ok(())
    }

    fn dispatch(&mut self, step: &Step, folder: &Path, audience: &mut dyn Audience) -> Result<(), Stop> {
        let update = self.options.updates_goldens;
        match step {
            Step::Machine { models, ram_kib, rom, dialect, real_tape } => {
                self.finish()?;
                self.instance = None;
                self.setup.model = self.choose_model(models)?;
                self.setup.ram_kib = ram_kib.or(self.setup.ram_kib);
                self.setup.dialect = dialect.or(self.setup.dialect);
                self.setup.real_tape |= real_tape;
                if let Some(rom) = rom {
                    self.setup.rom = Rom::named(folder, rom);
                }
            }
            Step::Load { paths, program } => {
                self.load(self.open(folder, paths, program.as_ref())?, audience)?
            }
            Step::InsertTape(path) => {
                let tape = Source::open(folder, path, &Setup::default())?.for_the_deck()?;
                self.stage(audience)?.emulator().insert_tape(tape, 0);
            }
            Step::ControlTape(control) => self.settled_stage(audience)?.emulator().control_tape(*control),
            Step::Type { text, within } => keys::type_text(&mut self.stage(audience)?, text, *within)?,
            Step::Press { keys, within } => keys::press(&mut self.stage(audience)?, keys, *within)?,
            Step::Hold { key, time } => keys::hold(&mut self.settled_stage(audience)?, key, *time)?,
            Step::Gesture(gesture) => keys::make(self.stage(audience)?.emulator(), gesture)?,
            Step::Poke { address, bytes } => self.settled_stage(audience)?.emulator().poke(*address, bytes),
            Step::WaitFor(time) => self.stage(audience)?.run_for(*time)?,
            Step::WaitUntil { condition, within } => {
                wait::until(&mut self.stage(audience)?, condition, *within)?
            }
            Step::Expect(expectation) => {
                expect::check(self.settled_stage(audience)?.emulator(), expectation, folder, update)?
            }
            Step::Save(path) => {
                let stage = self.settled_stage(audience)?;
                save::write(&stage.instance.emulator, &stage.resolve(folder, path))?;
            }
            Step::Record(path) => {
                let stage = self.stage(audience)?;
                let path = stage.resolve(folder, path);
                stage.instance.recordings.start(&mut stage.instance.emulator, &path)?;
            }
            Step::Print(subject) => print::print(&mut self.settled_stage(audience)?, subject)?,
            Step::Break(breakpoint) => debug::set_breakpoint(self.stage(audience)?, breakpoint),
            Step::Unbreak(which) => debug::remove_breakpoint(self.stage(audience)?, which.as_ref())?,
            Step::Go { motion, within } => {
                // It may end at a breakpoint, which a later check must not run on from.
                self.unsettled = false;
                debug::go(&mut self.stage(audience)?, *motion, *within)?;
            }
        }
        Ok(())
    }
}
