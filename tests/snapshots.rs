//! Snapshots, screens, cartridges, zips, `info` and `roms`.

pub mod common;

use common::{Outcome, Sandbox};
use std::io::Write;

const ZX81_BUSY: &str = "10 PRINT AT RND*20,RND*28;PEEK 16436\n20 PLOT RND*63,RND*43\n30 GOTO 10\n";
const COLOUR_BUSY: &str = "10 PRINT AT RND*20,RND*28; FLASH 1; INK RND*6;PEEK 23672: BORDER RND*7\n\
                           20 OUT 65533,2: OUT 49149,RND*255: OUT 245,2: OUT 246,RND*255: PAUSE 1+RND*3: GO TO 10\n";

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A file of each kind that prints `word`, made by the binary.
fn saying(word: &str, machine: &str, name: &str) -> Vec<u8> {
    let sandbox = Sandbox::with("a.bas", format!("10 PRINT \"{word}\"\n"));
    sandbox.run(&["a.bas", "-m", machine, "--do", &format!("wait report; save \"{name}\"")]).success();
    sandbox.read(name)
}

#[test]
fn a_resumed_run_equals_the_uninterrupted_one() {
    let zx81 = ["zx81", "ts1000", "ts1500"].map(|machine| (machine, ZX81_BUSY, &["zxs"][..]));
    let colour = ["spectrum48", "spectrum128", "plus2a", "pentagon", "tc2048", "ts2068", "tc2068"]
        .map(|machine| (machine, COLOUR_BUSY, &["szx", "z80"][..]));
    for (machine, listing, formats) in zx81.into_iter().chain(colour) {
        for (format, frames) in formats.iter().flat_map(|format| [(format, 41), (format, 58)]) {
            let sandbox = Sandbox::with("a.bas", listing);
            let ending =
                |name: &str| format!("wait 100 frames; save \"{name}.png\"; save \"{name}.{}\"", formats[0]);
            let steps = format!("wait {frames} frames; save \"middle.{format}\"; {}", ending("whole"));
            sandbox.run(&["a.bas", "-m", machine, "--do", &steps]).success();
            sandbox.run(&[&format!("middle.{format}"), "--do", &ending("resumed")]).success();
            for kind in ["png", formats[0]] {
                let [whole, resumed] =
                    ["whole", "resumed"].map(|name| sandbox.read(&format!("{name}.{kind}")));
                assert!(
                    whole == resumed,
                    "{machine}, from .{format} after {frames} frames: the .{kind} differs"
                );
            }
        }
    }
}

#[test]
fn content_tells_the_kind_whatever_the_name() {
    let kinds = [("zx81", "p"), ("zx81", "zxs"), ("zx81", "p81"), ("ts2068", "z80"), ("spectrum128", "szx")];
    for (machine, kind) in kinds.into_iter().chain(["tap", "tzx", "scr"].map(|kind| ("spectrum48", kind))) {
        let bytes = saying("HELLO", machine, &format!("a.{kind}"));
        let sandbox =
            Sandbox::with("in a.zip", zip(&[("README.txt", b"A game"), (&format!("A.{kind}"), &bytes)]));
        let wrong_names = ["MY GAME.TAP", "game.z80", "game.sna", "game.p", "game.bas", "game"];
        wrong_names.iter().for_each(|name| sandbox.write(name, &bytes));
        for name in wrong_names.into_iter().chain(["in a.zip"]) {
            let outcome = sandbox.run(&[name, "--do", "wait \"HELLO\" within 5s"]);
            assert_eq!(outcome.status, Some(0), "a .{kind} named {name}: {}", outcome.stderr);
        }
        let about = sandbox.run(&["info", "game"]).success();
        assert!(about.contains(&format!("machine: {machine}")), "{about}");
    }
}

#[test]
fn a_cut_file_is_named_with_the_cause() {
    for (machine, name) in
        [("zx81", "a.zxs"), ("spectrum48", "a.szx"), ("spectrum128", "a.z80"), ("spectrum48", "a.scr")]
    {
        let bytes = saying("HELLO", machine, name);
        for length in [12, 40, 300] {
            let cause = if name == "a.scr" { "6912" } else { "snapshot" };
            let outcome = Sandbox::with(name, &bytes[..length]).run(&[name, "--do", "wait 1s"]);
            outcome.fails(2, &[name, cause]);
        }
    }
    let bytes = zip(&[("a.bas", b"10 PRINT 1\n")]);
    Sandbox::with("a.zip", &bytes[..50]).run(&["info", "a.zip"]).fails(2, &["a.zip", "cut short"]);
}

#[test]
fn a_snapshot_runs_only_on_a_machine_that_can_hold_it() {
    let sandbox = Sandbox::with("a.szx", saying("HELLO", "spectrum48", "a.szx"));
    sandbox.run(&["a.szx", "-m", "spectrum128", "--do", r#"type "PRINT 6*7\n"; wait "42""#]).success();
    sandbox.run(&["a.szx", "-m", "zx81", "--do", "wait 1s"]).fails(2, &["a.szx", "of the spectrum48"]);
    assert!(sandbox.run(&["list", "a.szx"]).success().contains("10 PRINT \"HELLO\""));
    sandbox.run(&["hanoi", "--do", "save \"a.z80\""]).fails(2, &[".zxs"]);
}

#[test]
fn a_snapshot_of_a_plus3_runs_as_a_plus2a_and_says_so() {
    for (name, place, number) in [("a.szx", 6, 5), ("a.z80", 34, 7)] {
        let mut bytes = saying("hello", "plus2a", name);
        bytes[place] = number;
        let sandbox = Sandbox::with(name, bytes);
        let outcome = sandbox.run(&["run", name, "--do", r#"expect "hello""#]);
        assert!(outcome.stderr.contains(&format!("{name}: a snapshot of a +3; it runs as a Spectrum +2A")));
        outcome.success();
    }
}

#[test]
fn timex_screens_keep_their_mode() {
    for size in [12288, 12289] {
        let bytes: Vec<u8> =
            (0..size).map(|at| if at == 12288 { 0x16 } else { (at * 7 / 5) as u8 }).collect();
        let sandbox = Sandbox::with("a.scr", &bytes);
        sandbox.run(&["a.scr", "--do", "wait 1s; save \"b.scr\""]).success();
        assert!(sandbox.read("b.scr") == bytes);
    }
}

#[test]
fn a_zip_of_several_says_which_it_takes() {
    let [one, two] = ["ONE", "TWO"].map(|word| saying(word, "spectrum48", "a.tap"));
    let files =
        [("b/Second.tap", &two[..]), ("__MACOSX/._a.tap", &[0; 9]), ("a.tap", &one), ("a.scr", &[0; 6912])];
    let sandbox = Sandbox::with("games.zip", zip(&files));
    let first = sandbox.run(&["games.zip", "--do", "wait \"ONE\""]);
    assert!(first.stderr.contains("1 a.tap, 2 b/Second.tap; choose with --program"), "{}", first.stderr);
    first.success();
    for wish in ["2", "second"] {
        sandbox.run(&["games.zip", "--program", wish, "--do", "wait \"TWO\""]).success();
    }
    sandbox.run(&["info", "games.zip", "--program", "3"]).fails(2, &["games.zip", "no program \"3\""]);
}

#[test]
fn a_zip_with_nothing_to_run_or_far_too_much_is_refused() {
    let sandbox = Sandbox::with("notes.zip", zip(&[("notes.txt", b"Nothing\nhere\n")]));
    sandbox.run(&["info", "notes.zip"]).fails(2, &["notes.zip", "nothing that zxtower runs"]);
    sandbox.write("big.zip", zip(&[("a.tap", &vec![0; 65 << 20])]));
    sandbox.run(&["info", "big.zip"]).fails(2, &["big.zip", "over 64 MiB"]);
}

fn cartridge(chunk: usize, bytes: &[u8]) -> Sandbox {
    let mut file = vec![0; 9];
    file[1 + chunk] = 2;
    file.extend(bytes);
    file.resize(9 + 8192, 0xFF);
    Sandbox::with("a.dck", file)
}

#[test]
fn each_kind_of_cartridge_starts() {
    // DI, LD A,2Ah, LD (C000h),A, HALT
    let code = [0xF3, 0x3E, 0x2A, 0x32, 0x00, 0xC0, 0x76];
    let steps = "wait 5s; expect peek 0xC000 = 42";
    cartridge(0, &[&[0, 1, 5, 0, 0xFE], &code[..]].concat()).run(&["a.dck", "--do", steps]).success();
    cartridge(4, &[&[2, 2, 8, 0x80, 0xEF, 1, 21, 0], &code[..]].concat())
        .run(&["a.dck", "--do", steps])
        .success();

    cartridge(0, &code).run(&["a.dck", "--do", steps]).success();

    let basic = cartridge(4, b"\x01\x02\x08\x80\xEF\x01\0\0\0\x0A\x08\0\xF5\"DOCK\"\r\x80");
    basic.run(&["a.dck", "--do", "wait \"DOCK\"; save \"a.szx\""]).success();
    assert!(basic.run(&["info", "a.dck"]).success().contains("AROS in BASIC"));
    assert!(basic.run(&["info", "a.szx"]).success().contains("DOCK chunk 4: ROM"));
    basic.run(&["a.dck", "--do", "save \"a.z80\""]).fails(2, &["use .szx"]);
}

#[test]
fn a_big_zx81_program_gets_a_bigger_pack() {
    let padding: String = (1..=90).map(|line| format!("{line} REM {}\n", "X".repeat(250))).collect();
    let sandbox = Sandbox::with("a.bas", padding + "100 PRINT PEEK 16389\n");
    sandbox.run(&["build", "a.bas", "-m", "zx81", "-o", "a.p"]).fails(2, &["a.bas", "too big"]);
    sandbox.run(&["build", "a.bas", "-m", "zx81", "--ram", "32", "-o", "a.p"]).success();
    assert!(sandbox.run(&["a.p", "--do", "wait report"]).success().starts_with("192\n"));
}

#[test]
fn roms_lists_what_is_missing_and_refuses_what_is_no_original() {
    let sandbox = Sandbox::with("a.rom", [7; 16384]);
    let list = sandbox.run(&["roms"]).success();
    assert!(list.contains("missing    Spectrum 48K") && !list.contains("installed"), "{list}");
    sandbox.run(&["roms", "add", "a.rom"]).fails(2, &["a.rom", "no original ROM"]);
    sandbox.run(&["roms", "add", "b.rom"]).fails(2, &["b.rom", "cannot read"]);
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn installed_originals_run_on_every_machine() {
    let sandbox = Sandbox::with("a.bas", "10 INPUT A\n20 PRINT A*2\n");
    Outcome::of(sandbox.command(&["roms", "add"]).arg(common::originals().unwrap())).success();
    for machine in ["zx81", "ts1000", "ts1500", "spectrum48", "spectrum128", "tc2048", "ts2068"] {
        let steps = r#"type "21\n"; wait "42"; wait report; type "PRINT 9*9\n"; wait "81""#;
        sandbox.run(&["a.bas", "-m", machine, "--rom", "original", "--do", steps]).success();
    }
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn a_cached_boot_changes_nothing_and_a_damaged_one_is_made_again() {
    for (machine, name) in [("zx81", "a.zxs"), ("spectrum128", "a.szx"), ("ts2068", "a.szx")] {
        let sandbox = Sandbox::with("a.bas", "10 PRINT RND\n20 GOTO 10\n");
        Outcome::of(sandbox.command(&["roms", "add"]).arg(common::originals().unwrap())).success();
        let state = || {
            let steps = format!("wait 9 frames; save \"{name}\"");
            sandbox.run(&["a.bas", "-m", machine, "--rom", "original", "--do", &steps]).success();
            sandbox.read(name)
        };
        let first = state();
        assert!(state() == first);
        let cached =
            std::fs::read_dir(sandbox.path(".cache/zxtower")).unwrap().next().unwrap().unwrap().path();
        let sound = std::fs::read(&cached).unwrap();
        // The second is in the registers, which have no checksum of their own.
        for damaged in [b"ZXST".to_vec(), [&sound[..66], &[!sound[66]], &sound[67..]].concat()] {
            std::fs::write(&cached, damaged).unwrap();
            assert!(state() == first && std::fs::read(&cached).unwrap() == sound);
        }
    }
}

#[test]
fn an_empty_variable_names_no_folder_of_roms() {
    let sandbox = Sandbox::default();
    let listed = Outcome::of(sandbox.command(&["roms"]).env("ZXTOWER_ROMS", "")).success();
    assert_eq!(listed, sandbox.run(&["roms"]).success());
}
