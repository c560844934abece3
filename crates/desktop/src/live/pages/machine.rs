//! The pages about the running machine: its model, its tape, its slots and its POKEs.

use super::{link, on_machine, on_off};
use crate::console::MachineCommand;
use crate::menu::{Action, Item, Page, PageId, Purpose, Typing};
use crate::{Live, slots};
use emulator::Emulator;
use media::extras::Extras;
use media::model::Model;
use media::tape::Control;
use runner::live::tape_browser;
use std::time::SystemTime;

const SLOT_COLUMNS: usize = 4;
/// In the order of [`Extras::options_mut`].
const ADD_ONS: [(&str, &str); 3] = [
    ("ULAplus", "A palette of 64 colours."),
    ("AY sound chip", "The 128K's sound, on a 16K, a 48K or a TC2048."),
    ("Issue 2 keyboard", "Some early games for the 16K and 48K read no keys without it."),
];

impl Live {
    pub(super) fn machines_page(&self, emulator: &Emulator) -> Page {
        let name = self.opened.chosen.name();
        let item = |model: Model| {
            let item = Item::new(model.title(), Action::ChangeMachine(model));
            match self.left_on(model) {
                _ if model == emulator.model() => item.value("now"),
                Some(_) => item.value("as you left it").hint(format!("{name} goes on from where it was.")),
                None => item.hint(format!("Starts {name} on it. This machine waits for you to come back.")),
            }
        };
        let add_ons =
            link("Add-ons", PageId::AddOns).hint("ULAplus, an AY sound chip, the issue 2 keyboard.");
        let selected = Model::ALL.iter().position(|&model| model == emulator.model()).unwrap_or_default();
        Page { selected, ..Page::new("Machine", Model::ALL.map(item).into_iter().chain([add_ons])) }
    }

    pub(super) fn tape_page(&self, emulator: &Emulator) -> Page {
        let insert =
            self.folder_link("Insert another tape", Purpose::Insert).hint("The machine is not reset.");
        let tape_browser::Rows { rows, current } = tape_browser::rows(emulator);
        if rows.is_empty() {
            return Page::new("Tape: none", [Item { label: "Insert a tape".into(), ..insert }]);
        }
        let button = match emulator.tape().progress() {
            Some(_) => on_machine("Stop", MachineCommand::Tape(Control::Stop)).value("Shift+F7"),
            None => on_machine("Play", MachineCommand::Tape(Control::Play)).value("F7"),
        };
        let controls = [
            Item::new("Turn the tape over", Action::TurnTape).hint("Goes to the start of its other side."),
            insert,
            button.hint("The tape starts and stops by itself for most loaders."),
            on_machine("Rewind", MachineCommand::Tape(Control::Rewind)).value("F6"),
        ];
        let blocks = rows.iter().enumerate().map(|(index, row)| {
            let item = Item::new(format!("  {}", row.text), Action::GoToTapeRow(index));
            let item = item.hint(if row.is_branch() {
                "Takes this choice of the tape's menu."
            } else {
                "Winds to here."
            });
            if Some(index) == current { item.value("← next") } else { item }
        });
        let name = self.opened.tapes.name(emulator).unwrap_or_else(|| self.opened.opening.name());
        let place = current.map_or("at its end".into(), |row| format!("at {} of {}", row + 1, rows.len()));
        Page::new(format!("Tape: {name}, {place}"), controls.into_iter().chain(blocks))
    }

    pub(super) fn slots_page(&self, is_saving: bool) -> Page {
        let saved: Vec<_> =
            (1..=slots::SLOTS).map(|number| slots::describe(&self.opened.opening, number)).collect();
        let times = saved.iter().map(|slot| slot.as_ref().map(|slot| slot.time)).enumerate();
        // The first that is empty or else the oldest, or for loading the latest.
        let usual =
            if is_saving { times.min_by_key(|slot| slot.1) } else { times.rev().max_by_key(|slot| slot.1) };
        let items = (1..).zip(saved).map(|(number, saved)| {
            let action = match (is_saving, &saved) {
                (true, None) => Some(Action::SaveSlot(number)),
                (true, Some(_)) => Some(Action::Enter(PageId::ReplaceSlot(number))),
                (false, saved) => saved.as_ref().map(|_| Action::LoadSlot(number)),
            };
            let age = saved.as_ref().map_or("empty".into(), |saved| age(saved.time));
            let item = Item::new(format!("Slot {number}"), action).value(age);
            Item { thumbnail: saved.and_then(|saved| saved.thumbnail).map(Into::into), ..item }
        });
        let title = format!(
            "{}: {}",
            if is_saving { "Save to a slot" } else { "Load a slot" },
            self.opened.opening.name()
        );
        Page { columns: SLOT_COLUMNS, selected: usual.map_or(0, |slot| slot.0), ..Page::new(title, items) }
    }

    pub(super) fn pokes_page(&mut self, emulator: &Emulator) -> Page {
        let open = self.folder_link("Open a .pok file", Purpose::Pokes);
        let pokes = self.opened.pokes();
        let trainers = pokes.trainers().iter().enumerate().map(|(index, trainer)| {
            let is_on = pokes.is_on(index, emulator);
            let action = match trainer.asks_for_value() && !is_on {
                true => Action::Enter(PageId::PokeValue(index)),
                false => Action::Trainer(index, None),
            };
            Item::new(&trainer.name, action).value(on_off(is_on))
        });
        let open = open.hint("One that lies beside the game, or in its zip, is listed by itself.");
        Page { typing: Typing::Pokes, ..Page::new("POKEs", trainers.chain([open])) }
    }

    pub(super) fn poke_value_page(&mut self, trainer: usize) -> Page {
        let title = self.opened.pokes().trainers()[trainer].name.clone();
        Page {
            typing: Typing::TrainerValue(trainer),
            ..Page::new(title, [Item::new("It needs a value", None)])
        }
    }
}

pub fn add_ons_page(emulator: &Emulator) -> Page {
    let mut possible = Extras { ulaplus: true, ay: true, issue2: true }.fitting(emulator.model());
    let mut present = emulator.extras();
    let item = |(index, (label, hint)): (usize, (&str, &str))| match *possible.options_mut()[index].1 {
        true => Item::new(label, Action::ToggleAddOn(index))
            .value(on_off(*present.options_mut()[index].1))
            .hint(format!("{hint} A change starts the program again.")),
        false => Item::new(label, None).value("not for this machine").hint(hint),
    };
    Page::new("Add-ons", ADD_ONS.into_iter().enumerate().map(item))
}

pub fn replace_slot_page(number: usize) -> Page {
    let items = [Item::new("Replace it", Action::SaveSlot(number)), Item::new("Keep it", Action::Back)];
    Page { selected: 1, ..Page::new(format!("Slot {number} is in use"), items) }
}

fn age(time: SystemTime) -> String {
    match time.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
