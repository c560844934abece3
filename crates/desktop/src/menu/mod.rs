//! The menu, as both the window and the terminal show it: a stack of pages, each a list that typing narrows.
//!
//! This module only moves about in pages. [`Live`](crate::Live) builds them, and carries out what is chosen.

pub mod folder;
mod page;
#[cfg(test)]
mod tests;

pub use page::{Action, Export, Item, Page, PageId, Purpose, Typing};

use crate::console::{Input, Key, Pointer};
use media::keyboard::Edit;
use std::sync::Arc;

/// As long as a path can be.
const LONGEST_TYPED: usize = 4096;
/// How far Page Up and Page Down move.
const LEAP: isize = 12;

/// What a console draws.
#[derive(Clone, PartialEq)]
pub struct View {
    pub title: String,
    pub typed: String,
    /// What typing does here. It shows while nothing is typed.
    pub prompt: &'static str,
    pub items: Arc<Vec<Item>>,
    pub selected: usize,
    /// A window shows the items' thumbnails, this many to a row. Otherwise it is 1.
    pub columns: usize,
    /// The outcome of the last choice.
    pub message: Option<String>,
}

impl View {
    /// The message, or else more about the selected item.
    pub fn footer(&self) -> &str {
        self.message.as_deref().or(self.items.get(self.selected).map(|item| &*item.hint)).unwrap_or_default()
    }

    /// The first item to show in `room` rows, moving as little as possible from `top`.
    pub fn scroll(&self, top: usize, room: usize) -> usize {
        let lowest = (self.selected + 1).saturating_sub(room.max(1));
        top.min(self.items.len().saturating_sub(room)).clamp(lowest, self.selected)
    }
}

struct Level {
    id: PageId,
    page: Page,
    view: View,
}

impl Level {
    fn new(id: PageId, page: Page) -> Self {
        let view = View {
            title: page.title.clone(),
            typed: String::new(),
            prompt: page.typing.prompt(),
            items: Arc::default(),
            selected: 0,
            columns: page.columns,
            message: None,
        };
        let mut level = Self { id, page, view };
        level.narrow();
        level.view.selected = level.page.selected.min(level.view.items.len().saturating_sub(1));
        level
    }

    fn narrow(&mut self) {
        (self.view.items, self.view.selected) = (self.page.items_for(&self.view.typed).into(), 0);
    }

    fn type_text(&mut self, text: &str) {
        let room = LONGEST_TYPED.saturating_sub(self.view.typed.len());
        self.view.typed.extend(text.chars().map(|c| if c.is_control() { ' ' } else { c }).take(room));
        self.narrow();
    }

    /// One step wraps round at the ends of the list, and a longer move stops there.
    fn step(&mut self, by: isize) {
        let View { selected, items, .. } = &mut self.view;
        let (wanted, count) = (*selected as isize + by, items.len().max(1) as isize);
        *selected =
            if by.abs() == 1 { wanted.rem_euclid(count) } else { wanted.clamp(0, count - 1) } as usize;
    }
}

#[derive(Default)]
pub struct Menu {
    levels: Vec<Level>,
}

impl Menu {
    pub fn is_open(&self) -> bool {
        !self.levels.is_empty()
    }

    pub fn view(&self) -> Option<&View> {
        self.levels.last().map(|level| &level.view)
    }

    pub fn page_id(&self) -> Option<&PageId> {
        self.levels.last().map(|level| &level.id)
    }

    /// A folder takes the place of the last one, so that Escape leaves the files in one step.
    pub fn enter(&mut self, id: PageId, page: Page) {
        self.levels.pop_if(|level| matches!((&level.id, &id), (PageId::Folder(..), PageId::Folder(..))));
        self.levels.push(Level::new(id, page));
    }

    /// Shows the page as it is after a change, with the same item selected.
    pub fn refresh(&mut self, page: Page) {
        let Some(old) = self.levels.pop() else { return };
        let label = old.view.items.get(old.view.selected).map(|item| &item.label);
        let selected = page.items.iter().position(|item| Some(&item.label) == label).unwrap_or(page.selected);
        self.levels.push(Level::new(old.id, Page { selected, ..page }));
    }

    pub fn back(&mut self) {
        self.levels.pop();
    }

    pub fn close(&mut self) {
        self.levels.clear();
    }

    pub fn say(&mut self, message: String) {
        if let Some(level) = self.levels.last_mut() {
            level.view.message = Some(message);
        }
    }

    /// Returns what the user has chosen, if anything. `has_grid` says whether the console shows columns.
    pub fn handle(&mut self, input: &Input, has_grid: bool) -> Option<Action> {
        let level = self.levels.last_mut()?;
        let columns = if has_grid { level.view.columns as isize } else { 1 };
        if !matches!(input, Input::Up(_) | Input::Pointer(Pointer::Over(_))) {
            level.view.message = None;
        }
        match *input {
            Input::Down(key) | Input::Tap(key) => match key {
                Key::Named("UP") => level.step(-columns),
                Key::Named("DOWN") => level.step(columns),
                Key::Named("LEFT") if columns > 1 => level.step(-1),
                Key::Named("RIGHT") if columns > 1 => level.step(1),
                Key::Named("PAGE UP") => level.step(-LEAP),
                Key::Named("PAGE DOWN") => level.step(LEAP),
                Key::Edit(Edit::Home) => level.view.selected = 0,
                Key::Edit(Edit::End) => level.view.selected = level.view.items.len().saturating_sub(1),
                Key::Named("ENTER") => return self.chosen(),
                Key::Named("RIGHT") => {
                    return self.chosen().filter(|action| matches!(action, Action::Enter(_)));
                }
                Key::Named("LEFT") | Key::Edit(Edit::Escape) => return Some(Action::Back),
                Key::Named("DELETE") => {
                    level.view.typed.pop();
                    level.narrow();
                }
                Key::Character(character) => level.type_text(&character.to_string()),
                _ => {}
            },
            Input::Paste(ref text) => level.type_text(text.trim()),
            Input::Pointer(Pointer::Over(item)) if item < level.view.items.len() => {
                level.view.selected = item
            }
            Input::Pointer(Pointer::Click(item)) if item < level.view.items.len() => {
                level.view.selected = item;
                return self.chosen();
            }
            Input::Pointer(Pointer::Wheel(rows)) => level.step(rows),
            Input::Pointer(Pointer::Back) => return Some(Action::Back),
            _ => {}
        }
        None
    }

    fn chosen(&self) -> Option<Action> {
        let view = self.view()?;
        view.items.get(view.selected)?.action.clone()
    }
}
