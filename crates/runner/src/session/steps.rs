//! Dispatching each [`Step`] to the module that carries it out.

use super::{Options, Session};
use crate::context::{AtBreakpoint, StepContext};
use crate::instance::Instance;
use crate::load::launch::{Rom, Setup};
use crate::load::sources::Source;
use crate::marking::Guard;
use crate::script::{Expectation, Step, Subject};
use crate::script_file::for_machine;
use crate::verdict::Pending;
use crate::{Stop, basic_steps, debug, expect, expression, keys, machine_code, print, save_step, wait};
use anyhow::anyhow;
use media::model::Model;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Session {
    /// The context, once the machine has acted on the last key.
    async fn settled_context<'a>(&'a mut self) -> Result<StepContext<'a>, Stop> {
        self.context_after(&[Pending::Key]).await
    }

    /// As [`Self::settled_context`], and a program that has just been loaded runs first.
    pub(super) async fn started_context<'a>(&'a mut self) -> Result<StepContext<'a>, Stop> {
        self.context_after(&[Pending::Key, Pending::Load]).await
    }

    /// As [`Self::started_context`], for a step that cuts into the program. Keys that were queued for that step
    /// are held back while the program starts, which might otherwise take them.
    async fn context_to_interrupt<'a>(&'a mut self) -> Result<StepContext<'a>, Stop> {
        let instance = self.step_context().await?.instance;
        let Some((pending, gestures)) = instance.verdict.early_gestures.take() else {
            return self.started_context().await;
        };
        instance.emulator.keyboard_mut().cancel_typing();
        instance.emulator.keyboard_mut().release_keys();
        instance.verdict.pending = pending;
        let mut context = self.started_context().await?;
        gestures.iter().try_for_each(|gesture| keys::apply_gesture(&mut context, gesture))?;
        Ok(context)
    }

    async fn context_after<'a>(&'a mut self, awaited: &[Pending]) -> Result<StepContext<'a>, Stop> {
        if awaited.contains(&self.step_context().await?.instance.verdict.pending) {
            // The output of a `gosub` or a `call` starts afresh after this.
            let is_output_due = self.is_output_due;
            self.settle().await?;
            self.is_output_due = is_output_due;
        }
        self.step_context().await
    }

    /// In a script, a breakpoint must not cut a `wait` or an `expect` short, or it would pass unchecked.
    fn without_breaks<'a>(mut context: StepContext<'a>, options: Options) -> StepContext<'a> {
        if !options.is_interactive {
            context.at_breakpoint = AtBreakpoint::Report;
        }
        context
    }

    fn choose_model(&self, models: &[Model]) -> Result<Option<Model>, Stop> {
        match (models, self.options.machine) {
            (&[model], _) => Ok(Some(model)),
            (_, Some(model)) if models.contains(&model) => Ok(Some(model)),
            (_, Some(_)) => Ok(models.first().copied()),
            (_, None) => Err(anyhow!("only `zxtower test` runs steps on several machines").into()),
        }
    }

    /// A file that a test has saved in memory takes precedence over one on disk.
    fn open(
        &self,
        folder: &Path,
        paths: &[PathBuf],
        program: Option<&String>,
    ) -> anyhow::Result<Vec<Source>> {
        let program = program.or(self.setup.program.as_ref()).cloned();
        let setup = Setup { program, ..self.setup.clone() };
        let open = |path: &PathBuf| {
            let path = self.setup.model.map_or_else(|| path.clone(), |model| for_machine(path, model));
            self.open_one(folder, &path, &setup).inspect(|source| source.tell_notes(&self.host))
        };
        paths.iter().map(open).collect()
    }

    pub fn open_one(&self, folder: &Path, path: &Path, setup: &Setup) -> anyhow::Result<Source> {
        if let Some(source) =
            self.submission.as_ref().and_then(|submission| submission.open_if_named(path, setup))
        {
            return source;
        }
        match self.save_folder.in_memory(&folder.join(path)) {
            Some(bytes) => Source::from_bytes(&folder.join(path), bytes, setup),
            None => Source::open(&self.host, folder, path, setup),
        }
    }

    /// Called for each step of a script before any runs, to turn on what it needs of those before it.
    pub(super) fn prepare_for(&mut self, step: &Step) {
        self.options.keeps_history |= matches!(step, Step::Debug(step) if step.needs_history());
        self.options.listens |= matches!(step, Step::Expect(Expectation::Output(_)));
        if let Some(instance) = &mut self.instance {
            (instance.history.is_on, instance.recent_output.listens) =
                (self.options.keeps_history, self.options.listens);
        }
    }

    /// Gives a new machine the settings that outlast one.
    pub(super) fn equip_machine(&mut self) {
        let Some(instance) = &mut self.instance else { return };
        if let Some(seed) = self.seed {
            instance.emulator.fix_seed(seed);
        }
        (instance.history.is_on, instance.recent_output.listens) =
            (self.options.keeps_history, self.options.listens);
    }

    pub(super) async fn step(&mut self, step: &Step, folder: &Path) -> Result<(), Stop> {
        self.is_output_due = !step.keeps_output();
        self.instance.iter_mut().for_each(|instance| instance.history.note_step(step));
        let message = self.failure_message.take();
        let outcome = match (self.dispatch(step, folder).await, message, &self.instance) {
            (Err(Stop::Failed(found)), Some(message), Some(instance))
                if !instance.guard.as_ref().is_some_and(Guard::has_objected) =>
            {
                Err(Stop::Failed(expression::own_message(instance, &message, &found)))
            }
            (outcome, ..) => outcome,
        };
        self.instance.iter_mut().for_each(|instance| instance.history.note_step(step));
        self.has_only_loaded = matches!(step, Step::Load { .. });
        if let (Err(Stop::Break(_)), Some(instance)) = (&outcome, &mut self.instance) {
            // A later check must not run on from the breakpoint.
            instance.verdict.stop_awaiting_response(Pending::Nothing);
        }
        outcome?;
        match &mut self.instance {
            Some(Instance { guard: Some(guard), emulator, .. }) => {
                guard.check_after_step(emulator, matches!(step, Step::Let(_) | Step::Poke { .. }))
            }
            _ => Ok(()),
        }
    }

    async fn dispatch(&mut self, step: &Step, folder: &Path) -> Result<(), Stop> {
        let options = self.options;
        match step {
            Step::Machine { models, ram_kib, rom, dialect, real_tape, usr0, extras } => {
                self.finish_machine().await?;
                self.instance = None;
                self.setup.model = self.choose_model(models)?;
                self.setup.ram_kib = ram_kib.or(self.setup.ram_kib);
                self.setup.dialect = dialect.or(self.setup.dialect);
                self.setup.real_tape |= real_tape;
                self.setup.extras = self.setup.extras.with(*extras);
                self.setup.usr0 = (self.setup.usr0 || *usr0)
                    && self.setup.model.is_some_and(|model| model.spec().has_ram_banks);
                if let Some(rom) = rom {
                    self.setup.rom = Rom::named(folder, rom);
                }
            }
            Step::Load { paths, program } => {
                // The last key may yet save a file that is to be loaded.
                self.finish_machine().await?;
                let sources = self.open(folder, paths, program.as_ref())?;
                self.start_with(sources).await?;
                // A ZX81's tape brings a seed of its own.
                self.equip_machine();
            }
            Step::InsertTape(path) => {
                let tape = self.open_one(folder, path, &Setup::default())?.for_the_deck()?;
                self.inputs.add([folder.join(path)]);
                self.step_context().await?.emulator().tape_mut().insert(tape, 0);
            }
            Step::ControlTape(control) => {
                self.settled_context().await?.emulator().tape_mut().control(*control)
            }
            Step::Type { text, within } => {
                keys::type_text(&mut self.step_context().await?, text, *within).await?
            }
            Step::Press { keys, within } => {
                keys::press(&mut self.step_context().await?, keys, *within).await?
            }
            Step::Hold { key, time } => keys::hold(&mut self.settled_context().await?, key, *time).await?,
            Step::Gesture(gesture) => keys::apply_gesture(&mut self.step_context().await?, gesture)?,
            Step::Poke { address, bytes } => {
                let (address, bytes) = (self.symbols.address(address)?, self.symbols.bytes(bytes)?);
                self.settled_context().await?.emulator().poke(address, &bytes)
            }
            Step::LoadCode { path, address } => {
                machine_code::load(&mut self.settled_context().await?, folder, path, address)?
            }
            Step::Symbols(path) => {
                let path = self.setup.model.map_or_else(|| path.clone(), |model| for_machine(path, model));
                Arc::make_mut(&mut self.symbols).read(&*self.host.files, &folder.join(&path))?;
                self.inputs.add([folder.join(path)]);
                self.instance.iter_mut().for_each(|instance| instance.symbols = self.symbols.clone());
            }
            Step::Set(values) => machine_code::set(&mut self.context_to_interrupt().await?, values)?,
            Step::Call { address, within } => {
                machine_code::call(&mut self.context_to_interrupt().await?, address, *within).await?
            }
            Step::Seed(seed) => {
                self.seed = Some(*seed);
                self.equip_machine();
            }
            Step::Let(text) => basic_steps::assign(&mut self.context_to_interrupt().await?, text).await?,
            Step::GoSub { line, within } => {
                basic_steps::gosub(&mut self.context_to_interrupt().await?, line, *within).await?
            }
            Step::WaitFor(time) => {
                wait::for_time(&mut Self::without_breaks(self.step_context().await?, options), *time).await?
            }
            Step::WaitUntil { condition, within } => {
                wait::until(
                    &mut Self::without_breaks(self.step_context().await?, options),
                    condition,
                    *within,
                )
                .await?
            }
            Step::Expect(expectation) => {
                let updates = options.updates_goldens.then(|| self.updates.clone());
                let context = self.started_context().await?;
                expect::check(
                    &mut Self::without_breaks(context, options),
                    expectation,
                    folder,
                    updates.as_ref(),
                )
                .await?
            }
            Step::Save(path) => {
                let mut context = self.settled_context().await?;
                let path = context.claim(folder, path)?;
                save_step::write(
                    context.files,
                    &context.instance.emulator,
                    context.instance.auto_start(),
                    &path,
                )?;
            }
            Step::Record(path) => {
                let mut context = self.step_context().await?;
                let path = context.claim(folder, path)?;
                context.instance.recordings.start(context.files, &mut context.instance.emulator, &path)?;
            }
            // It shows what `expect` would find. A person at the debugger starts the program when they choose.
            Step::Print(subject @ (Subject::Expression(_) | Subject::Variables))
                if !options.is_interactive =>
            {
                print::print(&mut self.started_context().await?, subject)?
            }
            Step::Print(subject) => print::print(&mut self.settled_context().await?, subject)?,
            Step::Submission(_) if self.submission.is_some() => {}
            Step::Submission(_) => {
                return Err(anyhow!("this is an assignment: give it to `zxtower mark`").into());
            }
            Step::Else(message) => self.failure_message = Some(message.clone()),
            Step::Debug(step) => debug::step(&mut self.step_context().await?, step).await?,
        }
        Ok(())
    }
}
