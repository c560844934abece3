//! The pages on which a program is opened, pasted or saved.

use super::{link, live, on_machine};
use crate::console::{LiveCommand, MachineCommand};
use crate::menu::{Action, Export, Item, Page, PageId, Purpose, folder};
use crate::{Live, opening, recent};
use anyhow::Result;
use emulator::Emulator;
use media::model::Model;
use native::files;
use runner::load::zips;
use std::path::{Path, PathBuf};

impl Live {
    /// It leads to the folder that was used last, or else the program's, or else the current one.
    pub(super) fn folder_link(&self, label: &str, purpose: Purpose) -> Item {
        let beside =
            self.opened.opening.files.first().filter(|path| path.is_file()).and_then(|path| path.parent());
        let folders = self.folder.as_deref().into_iter().chain(beside).chain([Path::new(".")]);
        let folder = folders.flat_map(std::path::absolute).find(|folder| folder.is_dir());
        link(label, PageId::Folder(purpose, folder.or_else(std::env::home_dir).unwrap_or_default()))
    }

    pub(super) fn folder_page(&self, purpose: Purpose, path: &Path, emulator: &Emulator) -> Result<Page> {
        let mut page = folder::page(purpose, path, self.console.is_window())?;
        if let Purpose::Save(kind) = purpose {
            let name = self.export_name(kind, emulator);
            let usual = Item::new(format!("Save as {name}"), Action::File(purpose, path.join(name)));
            page.items.insert(0, usual.hint("Nothing is replaced: a name that is taken gets a number."));
            page.selected = 0;
        }
        Ok(page)
    }

    pub(super) fn export_page(&self, emulator: &Emulator) -> Page {
        let item = |label, kind, hint| {
            let item = self.folder_link(label, Purpose::Save(kind)).value(self.export_name(kind, emulator));
            match kind == Export::Snapshot || emulator.basic().has_program() {
                true => item.hint(hint),
                false => Item::new(label, None).hint("There is no BASIC program in memory."),
            }
        };
        let items = [
            item("Listing", Export::Listing, "The BASIC program as text."),
            item("Tape", Export::Tape, "The BASIC program and its variables, for any emulator."),
            item("Snapshot", Export::Snapshot, "The whole machine at this moment."),
            live("Screenshot", LiveCommand::Screenshot).value("F12").hint("A PNG, in the current folder."),
        ];
        Page::new("Save as a file", items)
    }
}

pub fn zip_page(path: &Path) -> Page {
    let (names, usual) = zips::programs(&native::host(), path);
    let item = |(index, name): (usize, String)| {
        Item::new(name, Action::OpenInZip(path.into(), (index != usual).then_some(index + 1)))
    };
    let title = format!("Programs in {}", opening::names(&[path.into()]));
    Page { selected: usual, ..Page::new(title, names.into_iter().enumerate().map(item)) }
}

pub fn recent_page() -> Page {
    let item = |paths: Vec<PathBuf>| {
        let (label, hint) = (opening::names(&paths), files::name(&paths[0]));
        match paths.iter().all(|path| path.is_file()) {
            true => Item::new(label, Action::Open(paths, None)).hint(hint),
            false => Item::new(label, None).value("missing").hint(hint),
        }
    };
    let mut items: Vec<Item> = recent::all().into_iter().map(item).collect();
    items.extend(items.is_empty().then(|| Item::new("No file has been opened yet", None)));
    Page::new("Recent files", items)
}

pub fn bundled_page(emulator: &Emulator) -> Page {
    let item = |program: &programs::Bundled| {
        let model: Model = program.machine.parse().ok()?;
        let open = Action::Open(vec![program.name.into()], Some(model));
        Some(Item::new(program.title, open).value(model.title()).hint(program.summary))
    };
    let prompt = Item::new("BASIC, with no program", Action::Open(Vec::new(), Some(emulator.model())));
    let prompt = prompt.value(emulator.model().title()).hint("Type as on a PC. What you type is kept.");
    Page::new("Bundled programs", programs::ALL.iter().filter_map(item).chain([prompt]))
}

pub fn paste_page() -> Page {
    let items = [
        Item::new("Run it as a new program", Action::PasteAsProgram)
            .hint("It is read as a listing's file is, and picks the machine."),
        on_machine("Type it into this machine", MachineCommand::Paste)
            .value("Ctrl+V")
            .hint("Its lines join the program that is there."),
    ];
    Page::new("Paste", items)
}
