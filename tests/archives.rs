//! `zxtower info` on folders, and `zxtower gallery`.

pub mod common;

use common::{Sandbox, project};
use serde_json::{Value, json};
use std::io::Write;

const HELLO: &str = "#!machine spectrum48\n10 PRINT \"HELLO\"\n";

fn objects(sandbox: &Sandbox, arguments: &[&str], status: i32) -> Vec<Value> {
    let outcome = sandbox.run(&[&["info", "--json"], arguments].concat());
    assert_eq!((outcome.status, &*outcome.stderr), (Some(status), ""), "{}", outcome.stdout);
    outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn tape() -> Vec<u8> {
    std::fs::read(project("programs/hanoi/hanoi.tap")).unwrap()
}

fn page(sandbox: &Sandbox, arguments: &[&str]) -> String {
    sandbox.run(&[&["gallery", "--out", "out", "--seconds", "5"], arguments].concat()).success();
    String::from_utf8(sandbox.read("out/index.html")).unwrap()
}

fn pictures(page: &str) -> Vec<&str> {
    page.split("<img src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn a_folder_is_described_in_order_and_past_bad_files() {
    let sandbox = Sandbox::with("in/b/wrong.sna", tape());
    sandbox.write("in/a.tzx", b"ZXTape!\x1A\x01\x14\x10");
    sandbox.write("in/README", "abc");
    sandbox.write("in/c.txt", HELLO);
    let found = objects(&sandbox, &["in"], 2);
    let summary: Vec<_> = found.iter().map(|file| json!([file["format"], file["machine"]])).collect();
    assert_eq!(
        json!(summary),
        json!([[null, null], [null, null], ["tap", "spectrum48"], ["bas", "spectrum48"]])
    );
    assert_eq!(found[0]["sha256"], "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    assert_eq!((&found[0]["crc32"], &found[0]["size"]), (&json!("352441c2"), &json!(3)));
    assert!(found[0]["error"].as_str().unwrap().ends_with("it is text, and not a BASIC listing"));
    assert!(found[1]["error"].as_str().unwrap().contains("cut short"));
    assert!(found[2]["contents"][1].as_str().unwrap().starts_with("1  program \"hanoi\""));

    let outcome = sandbox.run(&["info", "in"]);
    assert_eq!(outcome.stdout.matches("machine: spectrum48").count(), 2);
    outcome.fails(2, &["README: it is text", "a.tzx: the tape is cut short"]);
}

#[test]
fn many_files_keep_their_order_on_many_threads() {
    let sandbox = Sandbox::default();
    let names: Vec<String> = (0..600).map(|number| format!("{number:03}.scr")).collect();
    names.iter().for_each(|name| sandbox.write(&format!("in/{name}"), [0; 6912]));
    let found = objects(&sandbox, &["in", "--jobs", "8"], 0);
    assert_eq!(found.iter().map(|file| &file["path"].as_str().unwrap()[3..]).collect::<Vec<_>>(), names);
}

#[test]
fn a_zip_has_the_hashes_of_its_members() {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [("a.txt", b"abc".into()), ("b.tap", tape())] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    let found = objects(&Sandbox::with("a.zip", zip.finish().unwrap().into_inner()), &["a.zip"], 0);
    assert_eq!(
        (&found[0]["format"], &found[0]["member"]),
        (&json!("zip"), &json!({"name": "b.tap", "format": "tap"}))
    );
    assert_eq!(found[0]["members"][0]["crc32"], "352441c2");
}

#[cfg(target_os = "linux")]
#[test]
fn odd_entries_each_get_a_line() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let sandbox = Sandbox::with("outside/a.bas", HELLO);
    sandbox.write("in/1 \u{1B}[2J\n.bas", HELLO);
    std::fs::write(sandbox.path("in").join(std::ffi::OsStr::from_bytes(b"2\xFF.bas")), HELLO).unwrap();
    for (target, link) in
        [("..", "3"), (".", "4"), ("nothing", "5"), ("../outside", "6"), ("../outside", "7")]
    {
        symlink(target, sandbox.path("in").join(link)).unwrap();
    }
    assert!(std::process::Command::new("mkfifo").arg(sandbox.path("in/8")).status().unwrap().success());
    std::fs::File::create(sandbox.path("in/9")).unwrap().set_len(2 << 30).unwrap();

    let found = objects(&sandbox, &["in"], 2);
    let errors: Vec<&str> = found.iter().map(|file| file["error"].as_str().unwrap_or("none")).collect();
    let link = "not followed";
    let expected = ["none", "none", link, link, "cannot read in/5", "none", link, "a pipe", "over 64 MiB"];
    assert_eq!(errors.len(), expected.len(), "{errors:?}");
    assert!(errors.iter().zip(expected).all(|(error, words)| error.contains(words)), "{errors:?}");
    assert_eq!(found[0]["path"], "in/1 \u{1B}[2J\n.bas");
    assert_eq!(found[1]["path_hex"], "696e2f32ff2e626173");
    assert_eq!(found[8]["size"], 2_u64 << 30);
    assert!(!sandbox.run(&["info", "in"]).stdout.contains('\u{1B}'));
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_a_gallery() {
    let sandbox = Sandbox::with("in/<b>/\"><script>&#?%.bas", HELLO);
    sandbox.write("in/<i>.tzx", b"ZXTape!\x1A\x01\x14\x10");
    sandbox.write("in/<u>.txt", "words");
    let page = page(&sandbox, &["in"]);
    assert!(["<b>", "<i>", "<u>", "<script"].iter().all(|tag| !page.contains(tag)), "{page}");
    assert!(page.contains("href=\"../in/%3Cb%3E/%22%3E%3Cscript%3E%26%23%3F%25.bas\""), "{page}");
    assert!(page.contains("in/&lt;i&gt;.tzx</bdi></dt><dd>the tape is cut short"), "{page}");
    assert!(page.contains("1 screenshot, 1 file with none, 1 other file"), "{page}");
    assert!(pictures(&page)[0].starts_with("screenshots/script-"), "{page}");
}

#[test]
fn each_program_is_pictured_when_there_is_something_to_see() {
    let sandbox = Sandbox::with("in/a/x.bas", HELLO);
    let listing = |lines: &str| format!("#!machine spectrum48\n{lines}\n");
    sandbox.write("in/b/x.bas", listing("10 PAUSE 60: PRINT \"WORLD\": PAUSE 110: CLS\n20 GO TO 20"));
    sandbox.write("in/c/x.bas", listing("10 PRINT \"WORLD\"\n20 GO TO 20"));
    sandbox.write("in/d/hangs.bas", listing("10 GO TO 10"));
    sandbox.write("in/e/x.bas", listing("10 PAUSE 0: PRINT \"WORLD\"\n20 GO TO 20"));
    let page = page(&sandbox, &["in"]);
    let [hello, passing, staying, after_key] = pictures(&page)[..] else { panic!("{page}") };
    assert!(hello != passing && passing == staying && staying == after_key, "{page}");
    assert!(page.contains("hangs.bas</bdi></dt><dd>the screen was still blank after 5 s"), "{page}");
    sandbox.run(&["in/c/x.bas", "--do", &format!("wait 1s; expect screen \"out/{staying}\"")]).success();
}

#[test]
fn a_gallery_changes_nothing_in_the_archive() {
    let saver = "#!machine zx81\n10 LPRINT \"A\"\n20 SAVE \"X\"\n30 PRINT \"SAVED\"\n";
    let sandbox = Sandbox::with("out/saver.bas", saver);
    let first = page(&sandbox, &["out"]);
    assert_eq!(page(&sandbox, &["out"]), first);
    let entries = walkdir::WalkDir::new(sandbox.path("")).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> =
        entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect();
    let picture = format!("out/{}", pictures(&first)[0]);
    assert_eq!(files, ["out/index.html", "out/saver.bas", &picture].map(|name| sandbox.path(name)));

    for own in [&picture, "out/index.html"] {
        sandbox.write(own, "mine");
        sandbox.run(&["gallery", "out", "--out", "out"]).fails(2, &["is not replaced"]);
        assert_eq!(sandbox.read(own), b"mine");
    }
}
