use super::*;
use std::path::Path;

fn open(page: Page) -> Menu {
    let mut menu = Menu::default();
    menu.enter(PageId::Main, page);
    menu
}

fn press(menu: &mut Menu, names: &[&'static str]) -> Option<Action> {
    names.iter().map(|&name| menu.handle(&Input::Tap(Key::Named(name)), true)).last().flatten()
}

fn labels(menu: &Menu) -> Vec<&str> {
    menu.view().unwrap().items.iter().map(|item| &*item.label).collect()
}

fn slots(labels: &[&str]) -> Page {
    Page::new("", labels.iter().enumerate().map(|(slot, &label)| Item::new(label, Action::LoadSlot(slot))))
}

#[test]
fn typing_narrows_the_list_with_the_closest_first() {
    let mut menu = open(slots(&["Turn the tape", "Tape deck", "Quit", "TAPE"]));
    menu.handle(&Input::Paste("tape\r\n".into()), true);
    assert_eq!(labels(&menu), ["TAPE", "Tape deck", "Turn the tape"]);
    assert_eq!(press(&mut menu, &["DOWN", "ENTER"]), Some(Action::LoadSlot(1)));
    menu.handle(&Input::Tap(Key::Character('x')), true);
    assert_eq!(press(&mut menu, &["UP", "PAGE DOWN", "ENTER"]), None);
    assert_eq!(press(&mut menu, &["DELETE", "UP", "ENTER"]), Some(Action::LoadSlot(0)));
}

#[test]
fn arrows_move_in_a_grid() {
    let mut menu = open(Page { columns: 4, ..slots(&["a"; 8]) });
    assert_eq!(press(&mut menu, &["RIGHT", "DOWN", "ENTER"]), Some(Action::LoadSlot(5)));
    assert_eq!(press(&mut menu, &["UP", "LEFT", "LEFT", "ENTER"]), Some(Action::LoadSlot(7)));
}

#[test]
fn the_selected_item_is_always_in_view() {
    let mut view = open(slots(&["a"; 30])).view().unwrap().clone();
    for (selected, top, room) in
        (0..30).flat_map(|a| (0..40).flat_map(move |b| (1..35).map(move |c| (a, b, c))))
    {
        view.selected = selected;
        let first = view.scroll(top, room);
        assert!((first..first + room).contains(&selected) && (first == 0 || first + room <= 30));
    }
}

#[test]
fn a_folder_lists_its_folders_first_and_takes_a_typed_path() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    std::fs::create_dir(path("z")).unwrap();
    ["B.TAP", "a.tzx", ".hidden", "z/c.p"]
        .map(path)
        .iter()
        .for_each(|file| std::fs::write(file, "").unwrap());
    let page = |purpose| open(folder::page(purpose, folder.path(), false).unwrap());

    let mut menu = page(Purpose::Open);
    assert_eq!(labels(&menu), ["..", "z/", "a.tzx", "B.TAP"]);
    menu.handle(&Input::Paste("z/c.p".into()), true);
    assert_eq!(press(&mut menu, &["ENTER"]), Some(Action::File(Purpose::Open, path("z/c.p"))));

    let save = Purpose::Save(Export::Listing);
    let mut menu = page(save);
    menu.handle(&Input::Paste("new.bas".into()), true);
    assert_eq!(labels(&menu), ["Save as new.bas", "..", "z/"]);

    let error = folder::page(Purpose::Open, Path::new("no such folder"), false).err().unwrap();
    assert_eq!(error.to_string(), "cannot read no such folder");
}
