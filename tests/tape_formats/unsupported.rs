//! Formats that are refused by their names.

use super::samples::{TEXT, demo, zip};
use crate::common::Sandbox;
use crate::{assert_prints, run};
use cassette::words;

fn padded(start: &[u8], size: usize) -> Vec<u8> {
    [start, &vec![0; size - start.len()]].concat()
}

#[track_caller]
fn assert_refused(name: &str, file: &[u8], format: &str) {
    let sandbox = Sandbox::with(name, file);
    run(&sandbox, &[name]).fails(2, &[name, format, "zxtower does not run"]);
    sandbox.write("a.zip", zip(&[("read me.txt", b"A game\n"), (name, file)]));
    sandbox.run(&["info", "a.zip"]).fails(2, &["a.zip", name, format]);
}

#[test]
fn a_signature_or_a_shape_names_the_format_whatever_the_extension() {
    let zx80 = [padded(&words(&[0x04FF, 0xFFFE, 0, 10, 0x402C, 0x402D]), 40), vec![0, 10, 0xFE, 0x76, 0x80]]
        .concat();
    let trd = padded(&[&padded(b"boot    B", 0x8E3)[..], &[0x16, 1, 0, 9, 0x10]].concat(), 0x1000);
    let hobeta = padded(b"boot    B\x0F\0\x0F\0\0\x01\xFE\x97", 273);
    for (extension, file, format) in [
        ("dsk", padded(b"MV - CPCEMU Disk-File\r\n", 256), "a +3 or CPC disk image"),
        ("dsk", padded(b"EXTENDED CPC DSK File\r\n", 256), "an extended +3 or CPC disk image"),
        ("scl", padded(b"SINCLAIR\x01", 300), "TR-DOS archive"),
        ("udi", padded(b"UDI!", 99), "UDI disk image"),
        ("fdi", padded(b"FDI", 99), "FDI disk image"),
        ("nex", padded(b"NextV1.2", 512), "Next program"),
        ("flac", padded(b"fLaC", 99), "FLAC recording"),
        ("7z", padded(b"7z\xBC\xAF\x27\x1C", 99), "7-Zip"),
        ("sp", padded(b"SP\0\xC0\0\x40", 49_190), "SP snapshot"),
        ("mdr", padded(b"\x01\xFE\0\0cartridge", 137_923), "Microdrive"),
        ("o", zx80, "ZX80 program"),
        ("trd", trd, "TR-DOS disk image"),
        ("$b", hobeta, "Hobeta"),
    ] {
        for name in [&format!("game.{extension}"), "game", "game.szx"] {
            assert_refused(name, &file, format);
        }
    }
}

#[test]
fn an_extension_names_a_format_that_has_no_signature() {
    for (name, format) in [
        ("a.80", "ZX80"),
        ("A.TRD", "TR-DOS"),
        ("a.mgt", "DISCiPLE"),
        ("a.opd", "Opus"),
        ("a.d80", "Didaktik"),
        ("a.$C", "Hobeta"),
        ("a.snp", "SNP"),
    ] {
        assert_refused(name, &padded(b"\x13\0\0cut", 10), format);
    }
    assert_refused("a.mgt", &padded(b"\x01long game \0\x50", 819_200), "DISCiPLE");
    assert_refused("a.z81", b"[CPU]\r\nPC 0207\r\n", "EightyOne snapshot");
}

#[test]
fn a_snapshot_with_levels_is_not_run_without_them() {
    let sandbox = Sandbox::with("a.tap", demo());
    sandbox.run(&["run", "a.tap", "--do", r#"save "a.z80""#]).success();
    assert_refused(
        "a.slt",
        &[&sandbox.read("a.z80")[..], b"\0\0\0SLT", &[0; 8]].concat(),
        "snapshot with levels",
    );
}

#[test]
fn what_does_run_is_not_refused_for_its_name_or_its_first_word() {
    let sandbox = Sandbox::with("a.trd", demo());
    sandbox.write("a.o", "10 BORDER 7: PRINT \"TAPE OK\"");
    sandbox.write("notes.zip", zip(&[("notes", b"SINCLAIR RESEARCH\n")]));
    assert_prints(&sandbox, &["a.trd"], TEXT);
    assert_prints(&sandbox, &["a.o"], TEXT);
    run(&sandbox, &["notes.zip"]).fails(2, &["nothing that zxtower runs\n"]);
}
