//! The menu's page for choosing a file.

use super::{Action, Item, Page, PageId, Purpose, Typing};
use anyhow::{Context, Result};
use native::files;
use std::path::{Path, PathBuf};

/// Any further file of a folder can be opened by typing its name.
const MOST_ENTRIES: usize = 100_000;

/// Every file is listed, since a file is recognised by its content and not its extension.
pub fn page(purpose: Purpose, folder: &Path, has_dialog: bool) -> Result<Page> {
    let entries =
        std::fs::read_dir(folder).with_context(|| format!("cannot read {}", files::name(folder)))?;
    let shown = entries.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut items: Vec<Item> =
        shown.take(MOST_ENTRIES).filter_map(|entry| item(purpose, &entry.path())).collect();
    items.sort_by_cached_key(|item| (!item.leads_to_page(), item.label.to_lowercase()));
    let dialog = Item::new("Use the desktop's dialog", Action::Dialog(purpose, folder.into()));
    let above = folder.parent().map(|parent| {
        Item::new("..", Action::Enter(PageId::Folder(purpose, parent.into()))).value("the folder above")
    });
    let fixed: Vec<Item> = has_dialog.then_some(dialog).into_iter().chain(above).collect();
    let verb = match purpose {
        Purpose::Open => "Open from",
        Purpose::Insert => "Insert from",
        Purpose::Pokes => "POKEs from",
        Purpose::Save(_) => "Save in",
    };
    Ok(Page {
        selected: fixed.len(),
        typing: Typing::Path(purpose, folder.into()),
        ..Page::new(format!("{verb} {}", files::name(folder)), [fixed, items].concat())
    })
}

/// None for a pipe or a device, which could block, and for a file when a place to save in is wanted.
fn item(purpose: Purpose, path: &Path) -> Option<Item> {
    let (name, metadata) = (files::name(path.file_name().map_or(path, Path::new)), path.metadata().ok()?);
    if metadata.is_dir() {
        let folder = path.components().any(|part| part.as_os_str() == "..").then(|| path.canonicalize().ok());
        let page = PageId::Folder(purpose, folder.flatten().unwrap_or_else(|| path.components().collect()));
        return Some(Item::new(format!("{}/", name.trim_end_matches('/')), Action::Enter(page)));
    }
    let size = format!("{} KiB", metadata.len().div_ceil(1024));
    let file = Item::new(&name, Action::File(purpose, path.into())).value(size).hint(name);
    (metadata.is_file() && !matches!(purpose, Purpose::Save(_))).then_some(file)
}

/// The items for what has been typed, given `all` of the folder's and those `matching` it.
pub(super) fn with_typed(
    purpose: Purpose,
    folder: &Path,
    typed: &str,
    all: &[Item],
    matching: Vec<Item>,
) -> Vec<Item> {
    let in_home =
        typed.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(std::path::is_separator));
    let path: PathBuf = match in_home.zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest.trim_start_matches(std::path::is_separator)),
        None => folder.join(typed),
    };
    let (exact, others) = match (item(purpose, &path), purpose) {
        (None, Purpose::Save(_)) => {
            (Some(Item::new(format!("Save as {typed}"), Action::File(purpose, path))), all.to_vec())
        }
        (exact, _) => (exact, matching),
    };
    let others =
        others.into_iter().filter(|item| exact.as_ref().is_none_or(|exact| exact.action != item.action));
    exact.clone().into_iter().chain(others).collect()
}
