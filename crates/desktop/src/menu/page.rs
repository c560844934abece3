//! A page of the menu, its items, and all that an item can do.

use super::folder;
use crate::console::Command;
use media::frame::Frame;
use media::model::Model;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PageId {
    Main,
    Folder(Purpose, PathBuf),
    /// The programs in this zip.
    Zip(PathBuf),
    Recent,
    Bundled,
    Machines,
    AddOns,
    Tape,
    SaveSlots,
    ReplaceSlot(usize),
    LoadSlots,
    Export,
    Pokes,
    /// Asks for the value that this trainer needs.
    PokeValue(usize),
    Paste,
    Controls,
    Settings,
    /// The values of the setting of this name.
    Setting(String),
    Gamepad,
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Insert,
    Pokes,
    Save(Export),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Listing,
    Tape,
    Snapshot,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Enter(PageId),
    Back,
    Command(Command),
    File(Purpose, PathBuf),
    /// Asks for a file with the desktop's own dialog, starting in this folder.
    Dialog(Purpose, PathBuf),
    Open(Vec<PathBuf>, Option<Model>),
    /// The program of this number, or else the usual one.
    OpenInZip(PathBuf, Option<usize>),
    ChangeMachine(Model),
    /// By its place in [`media::extras::Extras::options_mut`].
    ToggleAddOn(usize),
    /// Goes back to the machine that was left last.
    Return,
    GoToTapeRow(usize),
    TurnTape,
    SaveSlot(usize),
    LoadSlot(usize),
    Poke(String),
    /// Applies a trainer, with the value that it asks for, or undoes it.
    Trainer(usize, Option<String>),
    PasteAsProgram,
    /// A setting's name and its new value.
    Set(String, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub label: String,
    /// Shown at the right: its present value, or its key.
    pub value: String,
    /// Shown below the list while it is selected.
    pub hint: String,
    /// None for what cannot be chosen now.
    pub action: Option<Action>,
    pub thumbnail: Option<Arc<Frame>>,
}

impl Item {
    pub fn new(label: impl Into<String>, action: impl Into<Option<Action>>) -> Self {
        Self { label: label.into(), action: action.into(), ..Self::default() }
    }

    pub fn value(self, value: impl Into<String>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn leads_to_page(&self) -> bool {
        matches!(self.action, Some(Action::Enter(_)))
    }
}

/// What typing does on a page, besides narrowing the list.
#[derive(Clone, Default)]
pub enum Typing {
    #[default]
    Narrows,
    /// It may be a path, from this folder.
    Path(Purpose, PathBuf),
    Pokes,
    TrainerValue(usize),
}

impl Typing {
    pub fn prompt(&self) -> &'static str {
        match self {
            Self::Narrows => "Type to find an item",
            Self::Path(Purpose::Save(_), _) => "Type a name",
            Self::Path(..) => "Type part of a name, or a path",
            Self::Pokes => "Type a POKE, such as 35899,0",
            Self::TrainerValue(_) => "Type a number from 0 to 255",
        }
    }
}

pub struct Page {
    pub title: String,
    pub items: Vec<Item>,
    pub selected: usize,
    pub columns: usize,
    pub typing: Typing,
}

impl Page {
    pub fn new(title: impl Into<String>, items: impl IntoIterator<Item = Item>) -> Self {
        let (title, items) = (title.into(), items.into_iter().collect());
        Self { title, items, selected: 0, columns: 1, typing: Typing::Narrows }
    }

    /// The items whose labels hold the text, those that start with it first, after any that the text itself makes.
    pub(super) fn items_for(&self, typed: &str) -> Vec<Item> {
        let wanted = typed.trim().to_lowercase();
        if wanted.is_empty() {
            return self.items.clone();
        }
        let place = |item: &Item| item.label.to_lowercase().find(&wanted);
        let mut matching: Vec<Item> =
            self.items.iter().filter(|item| place(item).is_some()).cloned().collect();
        matching.sort_by_cached_key(|item| (item.label.to_lowercase() != wanted, place(item) != Some(0)));
        let text = typed.trim().to_string();
        match self.typing {
            Typing::Path(purpose, ref from) => {
                folder::with_typed(purpose, from, &text, &self.items, matching)
            }
            Typing::Pokes if wanted.contains(',') || matching.is_empty() => {
                [vec![Item::new(format!("Apply {text}"), Action::Poke(text))], matching].concat()
            }
            Typing::TrainerValue(trainer) => {
                vec![Item::new(format!("Use {text}"), Action::Trainer(trainer, Some(text)))]
            }
            Typing::Narrows | Typing::Pokes => matching,
        }
    }
}
