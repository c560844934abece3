//! Carrying out what is chosen in the menu.

use super::opened::Opened;
use super::{Live, emulator_of};
use crate::console::{Command, Input, LiveCommand, MachineCommand};
use crate::menu::{Action, Export, PageId, Purpose};
use crate::{Opening, Settings, slots};
use anyhow::{Context, Error, Result, ensure};
use native::{files, notice};
use runner::Runner;
use runner::live::{export, pokes, slot, tape_browser};
use runner::load::launch::Setup;
use runner::load::zips;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

/// What the menu does after an action, and what the user is told.
enum Then {
    Close(String),
    /// Shows the same page as it now is.
    Refresh(String),
    /// Likewise the page before it.
    Back(String),
    Nothing,
}

/// The desktop's file dialog, while it is open.
pub struct Dialog(Purpose, Receiver<Option<PathBuf>>);

impl Live {
    pub(super) fn toggle_menu(&mut self, runner: &mut Runner) {
        if self.menu.is_open() {
            return self.menu.close();
        }
        self.key_input.release_held(emulator_of(runner));
        self.shows_help = false;
        self.act(Action::Enter(PageId::Main), runner);
    }

    pub(super) fn handle_in_menu(&mut self, input: &Input, runner: &mut Runner) {
        if let Some(action) = self.menu.handle(input, self.console.is_window()) {
            self.act(action, runner);
        }
    }

    pub(super) fn take_dialog_answer(&mut self, runner: &mut Runner) {
        let Some((purpose, answer)) =
            self.dialog.as_ref().and_then(|open| Some((open.0, open.1.try_recv().ok()?)))
        else {
            return;
        };
        self.dialog = None;
        match answer {
            Some(path) => self.act(Action::File(purpose, path), runner),
            None => self.menu.say("No file was chosen. If no dialog came up, choose one here.".into()),
        }
    }

    fn act(&mut self, action: Action, runner: &mut Runner) {
        match self.try_action(action, runner) {
            Ok(Then::Nothing) => {}
            Ok(Then::Close(words)) => {
                self.menu.close();
                // What the user has just done may be the answer to a warning, such as that the tape has ended.
                self.alerts.clear();
                notice::tell(words);
            }
            Ok(Then::Refresh(words)) => self.refresh_menu(words, runner),
            Ok(Then::Back(words)) => {
                self.menu.back();
                self.refresh_menu(words, runner);
            }
            Err(error) if !self.menu.is_open() => notice::tell(format!("error: {error:#}")),
            Err(error) => {
                let message = format!("{error:#}");
                self.console.log(&message);
                self.menu.say(message);
            }
        }
    }

    fn refresh_menu(&mut self, words: String, runner: &mut Runner) {
        if let Some(Ok(page)) = self.menu.page_id().cloned().map(|id| self.page(&id, emulator_of(runner))) {
            self.menu.refresh(page);
        }
        if !words.is_empty() {
            self.menu.say(words);
        }
    }

    fn try_action(&mut self, action: Action, runner: &mut Runner) -> Result<Then> {
        let can_replay = matches!(
            action,
            Action::Enter(_)
                | Action::Back
                | Action::Command(_)
                | Action::Dialog(..)
                | Action::File(Purpose::Save(_), _)
                | Action::SaveSlot(_)
                | Action::Set(..)
        );
        ensure!(can_replay || self.key_input.log.0.is_none(), "a --record script could not replay that");
        let emulator = emulator_of(runner);
        match action {
            Action::Enter(id) => {
                let page = self.page(&id, emulator)?;
                self.menu.enter(id, page);
            }
            Action::Back => return Ok(Then::Back(String::new())),
            Action::Command(command) => {
                self.menu.close();
                self.run_any_command(command, runner);
            }
            Action::File(purpose, path) => return self.use_file(purpose, &path, runner),
            Action::Dialog(purpose, folder) => {
                ensure!(self.dialog.is_none(), "the dialog is open already");
                let name = if let Purpose::Save(kind) = purpose {
                    self.export_name(kind, emulator)
                } else {
                    String::new()
                };
                self.dialog = Some(open_dialog(purpose, folder, name));
            }
            Action::Open(paths, model) => self.open(Opening::of(&paths, self.usual_setup(model)), runner)?,
            Action::OpenInZip(path, number) => {
                let program = number.map(|number| number.to_string());
                self.open(Opening::of(&[path], Setup { program, ..self.usual_setup(None) }), runner)?
            }
            Action::PasteAsProgram => {
                self.open(Opening::of_listing(self.clipboard_text()?, self.usual_setup(None)), runner)?
            }
            Action::ChangeMachine(model) if model == emulator.model() => self.menu.close(),
            Action::ChangeMachine(model) => self.change_machine(model, runner)?,
            Action::ToggleAddOn(index) => {
                let mut opening = self.opened.opening.clone();
                (opening.setup.model, opening.setup.extras) = (Some(emulator.model()), emulator.extras());
                *opening.setup.extras.options_mut()[index].1 ^= true;
                let started = opening.start()?;
                ensure!(started.0.extras() != emulator.extras(), "the program's file asks for it");
                self.switch_to_new(Opened::new(self.opened.chosen.clone(), opening), started, runner);
            }
            Action::Return => self.go_back(runner)?,
            Action::GoToTapeRow(index) => {
                let rows = tape_browser::rows(emulator).rows;
                let row = rows.get(index).context("the tape has changed")?;
                tape_browser::go_to(row, emulator);
                return Ok(Then::Close(format!("the tape is at {}", row.text.trim())));
            }
            Action::TurnTape => return Ok(Then::Close(self.opened.tapes.turn_over(emulator)?)),
            Action::SaveSlot(number) => {
                let path = slots::save(&self.opened.opening, number, emulator)?;
                return Ok(Then::Close(format!("saved slot {number}, in {}", files::name(&path))));
            }
            Action::LoadSlot(number) => {
                let saved = slots::load(&self.opened.opening, number, emulator)?;
                self.resume_saved(saved, runner);
                return Ok(Then::Close(format!("loaded slot {number}")));
            }
            Action::Poke(text) => {
                self.opened.pokes().type_in(&text, emulator)?;
                return Ok(Then::Refresh(format!("Applied {text}")));
            }
            Action::Trainer(index, None) => {
                let pokes = self.opened.pokes();
                if pokes.is_on(index, emulator) {
                    pokes.undo(index, emulator)
                } else {
                    pokes.apply(index, None, emulator)
                }?;
                return Ok(Then::Refresh(String::new()));
            }
            Action::Trainer(index, Some(value)) => {
                self.opened.pokes().apply(index, Some(pokes::parse_value(&value)?), emulator)?;
                return Ok(Then::Back(String::new()));
            }
            Action::Set(name, value) => {
                self.settings.set(&name, &value).map_err(Error::msg)?;
                self.apply_settings(emulator.model());
                let failure = Settings::store(&name, &value).err();
                let words =
                    failure.map(|error| format!("It holds for this run only: {error:#}")).unwrap_or_default();
                let is_on_own_page = matches!(self.menu.page_id(), Some(PageId::Setting(_)));
                return Ok(if is_on_own_page { Then::Back(words) } else { Then::Refresh(words) });
            }
        }
        Ok(Then::Nothing)
    }

    fn use_file(&mut self, purpose: Purpose, path: &Path, runner: &mut Runner) -> Result<Then> {
        self.folder = path.parent().map(Path::to_path_buf);
        let emulator = emulator_of(runner);
        Ok(match purpose {
            Purpose::Open if zips::programs(&native::host(), path).0.len() > 1 => {
                self.try_action(Action::Enter(PageId::Zip(path.into())), runner)?
            }
            Purpose::Open if !pokes::is_pok(path) => {
                self.open(Opening::of(&[path.into()], self.usual_setup(None)), runner)?;
                Then::Nothing
            }
            Purpose::Insert => Then::Close(self.opened.tapes.insert(path, emulator)?),
            Purpose::Open | Purpose::Pokes => {
                self.opened.pokes().open(&native::host(), path)?;
                self.menu.close();
                self.act(Action::Enter(PageId::Main), runner);
                self.try_action(Action::Enter(PageId::Pokes), runner)?
            }
            Purpose::Save(kind) => Then::Close(format!("saved {}", files::name(&save(kind, path, runner)?))),
        })
    }

    pub(super) fn export_name(&self, kind: Export, emulator: &emulator::Emulator) -> String {
        format!("{}.{}", self.opened.opening.stem(), extension(kind, emulator))
    }

    /// Function keys work in the menu too, and close it.
    pub(super) fn command_in_menu(&mut self, command: Command, runner: &mut Runner) {
        let as_key = |name| Input::Tap(crate::console::Key::Named(name));
        match command {
            Command::Machine(MachineCommand::Rewind) => self.handle_in_menu(&as_key("PAGE UP"), runner),
            Command::Machine(MachineCommand::Paste) => match self.clipboard_text() {
                Ok(text) => self.handle_in_menu(&Input::Paste(text), runner),
                Err(error) => self.menu.say(format!("{error:#}")),
            },
            // Tab is how people move about in a list.
            Command::Live(LiveCommand::Turbo) => self.handle_in_menu(&as_key("DOWN"), runner),
            command => self.act(Action::Command(command), runner),
        }
    }
}

fn extension(kind: Export, emulator: &emulator::Emulator) -> &'static str {
    match kind {
        Export::Listing => "bas",
        Export::Tape if emulator.model().family() == media::model::Family::Zx81 => "p",
        Export::Tape => "tap",
        Export::Snapshot => slot::extension(emulator),
    }
}

/// Adds the extension if the name lacks it. It replaces nothing: a name that is taken gets a number.
fn save(kind: Export, path: &Path, runner: &mut Runner) -> Result<PathBuf> {
    let auto_start = runner.session().instance().and_then(|instance| instance.auto_start());
    let emulator = emulator_of(runner);
    let extension = extension(kind, emulator);
    let stem = if files::extension(path) == extension { path.file_stem() } else { path.file_name() };
    let stem = stem.context("give the file a name")?.to_string_lossy();
    let bytes = match kind {
        Export::Listing => export::program(emulator, export::Kind::Listing, &stem, auto_start)?.bytes,
        Export::Tape => export::program(emulator, export::Kind::Tape, &stem, auto_start)?.bytes,
        Export::Snapshot => slot::save(emulator)?,
    };
    let wanted =
        if files::extension(path) == extension { path.into() } else { path.with_added_extension(extension) };
    if !wanted.exists() && files::write_new(&wanted, &bytes)? {
        return Ok(wanted);
    }
    files::write_numbered(path.parent().unwrap_or(Path::new("")), &stem, extension, &bytes)
}

/// A thread waits for it, so that the window still answers. macOS allows a dialog only on the main thread.
fn open_dialog(purpose: Purpose, folder: PathBuf, name: String) -> Dialog {
    let (sender, answer) = channel();
    let ask = move || {
        let dialog = rfd::FileDialog::new().set_directory(folder);
        let is_saving = matches!(purpose, Purpose::Save(_));
        drop(sender.send(if is_saving {
            dialog.set_file_name(name).save_file()
        } else {
            dialog.pick_file()
        }));
    };
    if cfg!(target_os = "macos") {
        ask()
    } else {
        drop(std::thread::spawn(ask))
    }
    Dialog(purpose, answer)
}
