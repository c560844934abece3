//! Building each page of the menu from the present state.

mod machine;
mod programs;
mod settings;

use super::Live;
use crate::console::{Command, LiveCommand, MachineCommand};
use crate::menu::{Action, Item, Page, PageId, Purpose};
use anyhow::Result;
use emulator::Emulator;

fn link(label: &str, id: PageId) -> Item {
    Item::new(label, Action::Enter(id))
}

fn live(label: &str, command: LiveCommand) -> Item {
    Item::new(label, Action::Command(Command::Live(command)))
}

fn on_machine(label: &str, command: MachineCommand) -> Item {
    Item::new(label, Action::Command(Command::Machine(command)))
}

fn on_off(is_on: bool) -> &'static str {
    if is_on { "On" } else { "Off" }
}

impl Live {
    pub(super) fn page(&mut self, id: &PageId, emulator: &Emulator) -> Result<Page> {
        Ok(match *id {
            PageId::Main => self.main_page(emulator),
            PageId::Folder(purpose, ref folder) => self.folder_page(purpose, folder, emulator)?,
            PageId::Zip(ref path) => programs::zip_page(path),
            PageId::Recent => programs::recent_page(),
            PageId::Bundled => programs::bundled_page(emulator),
            PageId::Machines => self.machines_page(emulator),
            PageId::AddOns => machine::add_ons_page(emulator),
            PageId::Tape => self.tape_page(emulator),
            PageId::SaveSlots => self.slots_page(true),
            PageId::ReplaceSlot(number) => machine::replace_slot_page(number),
            PageId::LoadSlots => self.slots_page(false),
            PageId::Export => self.export_page(emulator),
            PageId::Pokes => self.pokes_page(emulator),
            PageId::PokeValue(trainer) => self.poke_value_page(trainer),
            PageId::Paste => programs::paste_page(),
            PageId::Controls => self.controls_page(),
            PageId::Settings => self.settings_page(),
            PageId::Setting(ref name) => self.setting_page(name),
            PageId::Gamepad => self.gamepad_page(),
        })
    }

    fn main_page(&self, emulator: &Emulator) -> Page {
        let go_back = self.left.last().map(|left| {
            let hint = format!("It goes on where you left it, on the {}.", left.model.title());
            Item::new("Go back", Action::Return).value(left.opened.opening.name()).hint(hint)
        });
        let tape = self.opened.tapes.name(emulator).unwrap_or_default();
        let opening = [
            self.folder_link("Open a file", Purpose::Open)
                .hint("A tape, a snapshot, a listing, a recording or a zip. The file picks the machine."),
            link("Recent files", PageId::Recent),
            link("Bundled programs", PageId::Bundled).hint("The puzzles, and BASIC with no program."),
        ];
        let rest = [
            link("Machine", PageId::Machines).value(emulator.model().title()),
            link("Tape", PageId::Tape).value(tape).hint("Wind it, turn it over, or insert another."),
            link("Save to a slot", PageId::SaveSlots).hint("Keeps this moment, with the tape's place."),
            link("Load a slot", PageId::LoadSlots),
            link("Save as a file", PageId::Export).hint("A listing, a tape, a snapshot or a screenshot."),
            link("POKEs", PageId::Pokes).hint("Typed, or from a .pok file."),
            link("Paste", PageId::Paste).hint("A listing from the clipboard."),
            link("Controls", PageId::Controls).hint("Reset, rewind, pause, turbo and quick saves."),
            link("Settings", PageId::Settings)
                .hint("The picture, the sound, the keyboard, joysticks and gamepads."),
            live("Help", LiveCommand::Help).value("F1").hint("The shortcuts, and the machine's keyboard."),
            live("Quit", LiveCommand::Quit),
        ];
        Page::new(
            format!("Menu: {}", self.opened.opening.name()),
            opening.into_iter().chain(go_back).chain(rest),
        )
    }

    fn controls_page(&self) -> Page {
        let items = [
            on_machine("Reset", MachineCommand::Reset).value("F5").hint("Rewind undoes it."),
            on_machine("Start the program again", MachineCommand::Restart).value("Shift+F5"),
            on_machine("Rewind a second", MachineCommand::Rewind).value("Page Up"),
            live(if self.paused { "Go on" } else { "Pause" }, LiveCommand::Pause).value("F8"),
            live(if self.turbo { "Turbo off" } else { "Turbo" }, LiveCommand::Turbo).value("Tab"),
            live("Quick save", LiveCommand::QuickSave).value("F2"),
            on_machine("Quick load", MachineCommand::QuickLoad).value("F3"),
            on_machine("Bring back a typed program", MachineCommand::RestoreAutosave)
                .value("Shift+F3")
                .hint("Every program that you type is kept. Each use goes to an older one."),
        ];
        let guide = self.opened.opening.guide().map(|_| {
            live(
                if self.opened.guide.is_some() { "Hide the rules" } else { "Show the rules" },
                LiveCommand::Guide,
            )
        });
        Page::new("Controls", items.into_iter().chain(guide))
    }
}
