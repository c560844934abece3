//! What the menus of every front end offer: the tape browser, POKEs, save slots and saving the program.

mod table;

use emulator::Emulator;
use media::formats::{snapshot, tap, tzx};
use media::model::{Family, Model};
use media::tape::block::MenuItem;
use media::tape::catalogue::{Header, Kind};
use media::tape::{Block, Data, Tape};
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use table::Table;
use zxtower_runner::Host;
use zxtower_runner::live::pokes::Pokes;
use zxtower_runner::live::tape_browser::{self, TapeBrowser};
use zxtower_runner::live::{export, slot};
use zxtower_runner::load::launch::Setup;
use zxtower_runner::load::sources::Source;

const ADDRESS: u16 = 40000;

struct Game {
    host: Host,
    opened: Vec<PathBuf>,
    emulator: Emulator,
    browser: TapeBrowser,
}

impl Game {
    /// Opens the first of `files`, if there is one.
    fn start(model: Option<Model>, files: &[(&str, Vec<u8>)]) -> Self {
        let host = Host::new(Arc::new(Table::default()), |_| {});
        for (name, bytes) in files {
            host.files.write(Path::new(name), bytes).unwrap();
        }
        let opened: Vec<PathBuf> = files.iter().take(1).map(|(name, _)| name.into()).collect();
        let setup = Setup { model, ..Setup::default() };
        let sources = Source::open_all(&host, Path::new(""), &opened, &setup).unwrap();
        let emulator = setup.start(&host, &sources).unwrap();
        let browser = TapeBrowser::new(host.clone(), &setup, &opened);
        let mut game = Self { host, opened, emulator, browser };
        run(&mut game.emulator, 30);
        game
    }

    fn turn(&mut self) -> String {
        self.browser.turn_over(&mut self.emulator).unwrap_or_else(|error| error.to_string())
    }

    fn rows(&self) -> (Vec<String>, Option<usize>) {
        let list = tape_browser::rows(&self.emulator);
        (list.rows.into_iter().map(|row| row.text).collect(), list.current)
    }

    fn go_to(&mut self, row: usize) {
        tape_browser::go_to(&tape_browser::rows(&self.emulator).rows[row], &mut self.emulator);
    }

    /// The first byte of the code that the waiting loader gets.
    fn loaded(&mut self) -> u8 {
        (0..600).find(|_| run(&mut self.emulator, 1).peek(ADDRESS) != 0);
        self.emulator.peek(ADDRESS)
    }

    fn load_slot(&self, bytes: &[u8]) -> anyhow::Result<Emulator> {
        slot::load(&self.host, &Setup::default(), Path::new("slot"), bytes, Some(&self.emulator))
    }
}

fn run(emulator: &mut Emulator, frames: usize) -> &mut Emulator {
    (0..frames).for_each(|_| emulator.run_frame());
    emulator
}

/// A program that goes on to load code.
fn loader() -> Vec<Block> {
    let game = Game::start(Some(Model::Spectrum48), &[("a.bas", b"10 LOAD \"\" CODE".into())]);
    let saved = export::program(&game.emulator, export::Kind::Tape, "v1.0", Some(10)).unwrap();
    tap::parse(&saved.bytes).unwrap().blocks().into()
}

fn code(value: u8) -> Vec<Block> {
    let header =
        Header { kind: Kind::Code, name: *b"level     ", length: 200, start: ADDRESS, program_length: 0 };
    vec![header.block(), Block::Data(Data::framed(0xFF, &[value; 200]))]
}

fn file(parts: &[&[Block]]) -> Vec<u8> {
    tzx::write(&Tape::new(parts.concat()).unwrap())
}

fn zip(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_waiting_loader_goes_on_with_the_other_side_wherever_that_is() {
    let (a, b) = (file(&[&loader()]), file(&[&code(2)]));
    let other = ("Game 2 (Side B).tzx", file(&[&code(9)]));
    let beside = [("Game (Side A).tzx", a.clone()), other, ("GAME (SIDE B).TZX", b.clone())];
    let unnamed = [("a/main.tzx", a.clone()), ("levels.tzx", b.clone())];
    let zipped = [("Game_a.zip", zip(&[("one.tzx", a)])), ("Game_b.zip", zip(&[("two.tzx", b)]))];
    for (files, first, second) in [
        (&beside[..], beside[0].0, beside[2].0),
        (&[("game.zip", zip(&beside))], beside[0].0, beside[2].0),
        (&[("game.zip", zip(&unnamed))], "main.tzx", "levels.tzx"),
        (&zipped, "one.tzx", "two.tzx"),
    ] {
        let mut game = Game::start(None, files);
        assert_eq!(game.browser.name(&game.emulator).unwrap(), first);
        assert_eq!(game.turn(), format!("{second} is in the deck"));
        assert_eq!(game.loaded(), 2);
        assert_eq!(game.turn(), format!("{first} is in the deck"));
    }
}

#[test]
fn of_the_files_that_are_opened_together_later_sides_and_pokes_are_not_started() {
    let opened = ["x/Game Side 2.tap", "game.pok", "Game Side 1.tap", "fix.bas", "Other Side 2.tap"]
        .map(PathBuf::from);
    assert_eq!(tape_browser::files_to_start(&opened), opened[2..]);
}

#[test]
fn both_sides_may_be_in_one_file() {
    for between in [tzx::text_note("Side B"), Block::Stop] {
        let mut game = Game::start(None, &[("game.tzx", file(&[&loader(), &code(1), &[between], &code(2)]))]);
        assert_eq!(game.turn(), "the tape is at the start of side 2");
        assert_eq!(game.turn(), "the tape is at the start of side 1");
        assert_eq!(game.rows().1, Some(0));
    }
}

#[test]
fn a_tape_that_cannot_be_changed_stays_in_the_deck() {
    let zx81 = Game::start(Some(Model::Zx81), &[("a.bas", b"10 STOP".into())]);
    let p = export::program(&zx81.emulator, export::Kind::Tape, "a", None).unwrap();
    let files = [("game.tzx", file(&[&loader()])), ("game 2.tzx", file(&[&code(2)])), ("a.p", p.bytes)];
    let mut game = Game::start(None, &files);
    assert_eq!(game.turn(), "found no other side of game.tzx: insert it as another tape");
    let error = game.browser.insert(Path::new("a.p"), &mut game.emulator).unwrap_err();
    assert_eq!(error.to_string(), "a.p is a tape for another machine than the spectrum48");
    assert_eq!(game.rows(), (vec!["Program \"v1.0\", 9 bytes".into()], None));
    game.browser.insert(Path::new("game 2.tzx"), &mut game.emulator).unwrap();
    assert_eq!(game.loaded(), 2);
}

#[test]
fn rows_list_files_and_branches_and_a_branch_can_be_taken() {
    let item = |distance, text: &str| MenuItem { distance, text: text.into() };
    let menu = Block::Menu(vec![item(1, "Easy"), item(4, &"Hard\n".repeat(20))]);
    let pieces = [
        Block::Tone { length: 2000, count: 9 },
        Block::Pulses(vec![600, 700]),
        Block::Data(Data { leader: None, ..Data::standard(vec![1; 5]) }),
    ];
    let mut game = Game::start(None, &[("game.tzx", file(&[&loader()]))]);
    let tape = file(&[&[menu], &code(1), &[Block::Jump(9)], &code(2), &pieces]);
    game.host.files.write(Path::new("levels.tzx"), &tape).unwrap();
    game.browser.insert(Path::new("levels.tzx"), &mut game.emulator).unwrap();
    let (hard, level) = ("Choose: Hard Hard Hard Hard Hard Hard Har...", "Code \"level\", 200 bytes");
    assert_eq!(game.rows().0, ["Choose: Easy", hard, level, level, "Turbo data, 5 bytes"]);
    assert_eq!(game.rows().1, Some(2));
    game.go_to(4);
    assert_eq!(game.rows().1, Some(4));
    game.go_to(1);
    game.emulator = game.load_slot(&slot::save(&game.emulator).unwrap()).unwrap();
    assert_eq!(game.loaded(), 2);
    assert_eq!(game.browser.name(&game.emulator).unwrap(), "levels.tzx");
}

/// Part of the way through the code on side B.
fn half_loaded(side_b: &[Block]) -> Game {
    let mut game = Game::start(None, &[("game_a.tzx", file(&[&loader()]))]);
    game.host.files.write(Path::new("game_b.tzx"), &file(&[side_b])).unwrap();
    game.emulator.tape_mut().set_real_time(true);
    game.turn();
    assert_eq!((game.loaded(), game.emulator.peek(ADDRESS + 199)), (2, 0));
    game
}

fn finishes_loading(emulator: &mut Emulator) -> bool {
    run(emulator, 80).peek(ADDRESS + 199) == 2
        && emulator.basic().report().is_some_and(|report| !report.is_error)
}

#[test]
fn a_slot_keeps_the_tape_in_the_middle_of_a_block_without_its_file() {
    let mut game = half_loaded(&code(2));
    let bytes = slot::save(&game.emulator).unwrap();
    let mut later = Game::start(Some(Model::Zx81), &[]);
    later.emulator = later.load_slot(&bytes).unwrap();
    assert_eq!(later.browser.name(&later.emulator).unwrap(), "game_b.tzx");
    assert_eq!(slot::thumbnail(&bytes).unwrap(), game.emulator.screen().next_frame());
    assert!(finishes_loading(&mut later.emulator) && finishes_loading(&mut game.emulator));
}

#[test]
fn a_slot_keeps_a_recording_exactly_on_every_model() {
    let blocks = [code(1), vec![Block::Recording { lengths: vec![1001, 70_003, 17], pause: 3 }]].concat();
    for model in Model::ALL {
        let mut game = Game::start(Some(model), &[]);
        game.emulator.tape_mut().insert(Tape::new(blocks.clone()).unwrap(), 2);
        let loaded = game.load_slot(&slot::save(&game.emulator).unwrap()).unwrap();
        assert_eq!((loaded.model(), loaded.tape().own_deck().position()), (model, 2));
        assert_eq!(loaded.tape().inserted(), game.emulator.tape().inserted());
    }
}

#[test]
fn stored_slots_and_plain_snapshots_open() {
    let stored = |name| std::fs::read(Path::new("../../tests/stored").join(name)).unwrap();
    let game = half_loaded(&code(2));
    assert!(finishes_loading(&mut game.load_slot(&stored("slot-1.szx")).unwrap()));
    assert_eq!(slot::thumbnail(&stored("slot-1.szx")).unwrap().width, 352);
    for name in ["ts2068-1.szx", "zx81-1.zxs"] {
        assert_eq!(game.load_slot(&stored(name)).unwrap().tape().inserted(), game.emulator.tape().inserted());
        assert_eq!(slot::thumbnail(&stored(name)), None);
    }
}

#[test]
fn a_damaged_slot_is_refused_or_still_runs() {
    let game = half_loaded(&code(2));
    let snapshot = game.emulator.snapshot();
    let (plain, tape) =
        (snapshot::Format::Szx.write(&snapshot).unwrap(), game.emulator.tape().store(snapshot.time));
    let mut cut = plain.clone();
    snapshot::slot_chunks::add(&mut cut, b"", &tape[..tape.len() - 1]);
    let error = format!("{:#}", game.load_slot(&cut).err().unwrap());
    assert_eq!(error, "slot: the snapshot is damaged: its tape cannot be read");
    for (at, value) in (0..tape.len()).flat_map(|at| [(at, 0), (at, 3), (at, 0xFF)]) {
        let (mut changed, mut emulator) = (tape.clone(), game.emulator.clone());
        changed[at] = value;
        emulator.tape_mut().restore(&changed);
        tape_browser::rows(run(&mut emulator, 1));
    }
}

#[test]
fn pokes_apply_and_undo_on_every_model_and_never_in_part() {
    for model in Model::ALL {
        let (mut emulator, mut pokes) = (Game::start(Some(model), &[]).emulator, Pokes::default());
        let old = emulator.peek(17300);
        let index = pokes.type_in("17300,7: 17300,99", &mut emulator).unwrap();
        assert_eq!(emulator.peek(17300), 99);
        pokes.undo(index, &mut emulator).unwrap();
        let error = pokes.type_in("17300,5: 100,1", &mut emulator).unwrap_err();
        assert_eq!((error.to_string(), emulator.peek(17300)), ("address 100 is in the ROM".into(), old));
        let banked = pokes.type_in("3,49152,42", &mut emulator);
        assert_eq!(banked.is_ok(), model.spec().has_ram_banks, "{model}");
        if let Ok(index) = banked {
            assert!(pokes.is_on(index, &emulator) && emulator.peek(49152) == 0, "{model}");
        }
    }
}

#[test]
fn a_games_pok_file_is_found_beside_it_or_in_its_zip() {
    let pok = b"NLives \xA3\r\nM 8 40000 256 0\r\nZ 8 40001 9 1\r\nNTime\r\nZ 8 40002 1 53\r\nY".to_vec();
    let wrong = ("Game 2.pok", b"NOther\nZ 8 50000 0 0".to_vec());
    let files = [("Game - Side A.tzx", file(&[&loader(), &code(1)])), ("GAME.POK", pok)];
    for files in [[&files[..], &[wrong]].concat(), vec![("any.zip", zip(&files))]] {
        let Game { host, opened, mut emulator, .. } = Game::start(None, &files);
        let mut pokes = Pokes::find(&host, &opened);
        assert_eq!(
            pokes.trainers().iter().map(|trainer| &trainer.name).collect::<Vec<_>>(),
            ["Lives £", "Time"]
        );
        assert!(pokes.apply(0, None, &mut emulator).is_err() && !pokes.is_on(0, &emulator));
        for lives in [5, 6] {
            pokes.apply(0, Some(lives), &mut emulator).unwrap();
        }
        assert_eq!((emulator.peek(40000), emulator.peek(40001), pokes.is_on(0, &emulator)), (6, 9, true));
        // The second was on from the start, so its file gives the original.
        (0..2).for_each(|index| pokes.undo(index, &mut emulator).unwrap());
        assert_eq!([40000, 40001, 40002].map(|address| emulator.peek(address)), [1, 1, 53]);
    }
}

#[test]
fn an_exported_program_opens_again() {
    for model in [Model::Zx81, Model::Spectrum128] {
        let game = Game::start(Some(model), &[("a.bas", b"10 PRINT 6*7".into())]);
        let tape = if model.family() == Family::Zx81 { "p" } else { "tap" };
        for (kind, extension) in [(export::Kind::Listing, "bas"), (export::Kind::Tape, tape)] {
            let saved = export::program(&game.emulator, kind, "a", Some(10)).unwrap();
            assert_eq!(saved.extension, extension);
            let mut again = Game::start(Some(model), &[(&format!("b.{extension}"), saved.bytes)]);
            assert!(run(&mut again.emulator, 30).screen().text().contains("42"), "{model} {extension}");
        }
        assert!(
            export::program(&Game::start(Some(model), &[]).emulator, export::Kind::Tape, "a", None).is_err()
        );
    }
}
