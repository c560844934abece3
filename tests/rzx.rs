//! Playing RZX recordings, which are built here around a few instructions.

pub mod common;

use common::Sandbox;
use std::io::{Read, Write};

/// `IN A,(FE)`, `LD (HL),A`, `INC HL` and a jump back: four fetches for each read.
const STORE_READS: &[u8] = &[0xDB, 0xFE, 0x77, 0x23, 0x18, 0xFA];
const REPEAT: Option<&[u8]> = None;
const COMPRESSED: u8 = 2;

/// A 48K with `code` at 8000h and HL at A000h. In mode 2, an interrupt does `INC E` and `RET`.
fn sna(code: &[u8], interrupts: bool) -> Vec<u8> {
    let mut memory = vec![0; 0x10000];
    memory[0x8000..][..code.len()].copy_from_slice(code);
    memory[0x90FF..][..4].copy_from_slice(&[0x01, 0x91, 0x1C, 0xC9]);
    memory[0xF001] = 0x80;
    let mut header = [0; 27];
    (header[0], header[10], header[19], header[24], header[25]) =
        (0x90, 0xA0, u8::from(interrupts) << 2, 0xF0, 2);
    [&header, &memory[0x4000..]].concat()
}

fn block(kind: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[kind][..], &(body.len() as u32 + 5).to_le_bytes(), &body].concat()
}

fn packed(flags: u8, bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    if flags & COMPRESSED == 0 { bytes.into() } else { packed }
}

fn snapshot(flags: u8, extension: &[u8; 4], bytes: &[u8]) -> Vec<u8> {
    block(0x30, &[&[flags, 0, 0, 0], extension, &(bytes.len() as u32).to_le_bytes(), &packed(flags, bytes)])
}

fn input(flags: u8, frames: &[(u16, Option<&[u8]>)]) -> Vec<u8> {
    let encode = |&(fetches, reads): &(u16, Option<&[u8]>)| {
        let count = reads.map_or(0xFFFF, |reads| reads.len() as u16);
        [&fetches.to_le_bytes(), &count.to_le_bytes(), reads.unwrap_or_default()].concat()
    };
    let bytes: Vec<u8> = frames.iter().flat_map(encode).collect();
    block(0x80, &[&(frames.len() as u32).to_le_bytes(), &[0; 5], &[flags, 0, 0, 0], &packed(flags, &bytes)])
}

fn rzx(blocks: &[Vec<u8>]) -> Vec<u8> {
    [b"RZX!\0\x0D\0\0\0\0".into(), block(0x10, &[b"Test\x1B\0              \0\0\0\0"]), blocks.concat()]
        .concat()
}

fn recording(code: &[u8], interrupts: bool, frames: &[(u16, Option<&[u8]>)]) -> Sandbox {
    Sandbox::with("a.rzx", rzx(&[snapshot(0, b"sna\0", &sna(code, interrupts)), input(0, frames)]))
}

#[track_caller]
fn assert_ends_with(sandbox: &Sandbox, checks: &str) {
    // A check straight after `wait replay` sees the machine as the last frame left it.
    sandbox.run(&["a.rzx", "--do", &format!("wait replay; {checks}")]).success();
}

#[test]
fn reads_come_from_every_block_and_repeated_frames() {
    let file = rzx(&[
        block(0x20, &[&[0; 8]]),
        snapshot(COMPRESSED, b"SNA\0", &sna(STORE_READS, false)),
        input(COMPRESSED, &[(8, Some(&[1, 2])), (8, REPEAT)]),
        block(0x77, &[b"unknown"]),
        input(0, &[(8, REPEAT), (4, Some(&[9]))]),
        block(0x21, &[b"signature"]),
    ]);
    let sandbox = Sandbox::with("a.rzx", &file);
    assert_ends_with(&sandbox, "expect bytes 40960 = 1, 2, 1, 2, 1, 2, 9, 0");
    sandbox.write("padded.bin", [file, vec![0x1A; 50]].concat());
    assert_eq!(
        sandbox.run(&["info", "padded.bin"]).success(),
        "padded.bin: an RZX recording, 4 frames, 0:00\n  made by Test\u{FFFD}\n  signed; the signature is not \
         checked\n  4 frames from a snapshot of the spectrum48\n  machine: spectrum48\n"
    );
}

#[test]
fn the_keys_are_the_users_only_afterwards() {
    let sandbox = recording(STORE_READS, false, &[(4, Some(&[7]))]);
    let outcome = sandbox.run(&["a.rzx", "--do", "wait replay; wait 1 frames; expect bytes 40960 = 7, 191"]);
    outcome.fails(0, &["the recording has ended, after 1 frame"]);
}

#[test]
fn a_frame_lasts_for_its_fetches_however_long_they_take() {
    // `INC BC` and a jump back, for eight real frames each time.
    let sandbox = recording(&[0x03, 0x18, 0xFD], false, &[(60_000, Some(&[])), (60_000, REPEAT)]);
    sandbox.run(&["a.rzx", "--do", "wait replay within 2 frames; expect register BC = 60000"]).success();
    let short = recording(&[0x03, 0x18, 0xFD], false, &[(100, Some(&[][..])); 10]);
    short
        .run(&["a.rzx", "--do", "wait replay within 9 frames"])
        .fails(1, &["gave up waiting for the recording"]);
}

#[test]
fn prefixes_halts_and_loads_of_r_are_counted_and_interrupts_are_not() {
    // LD A,50h; LD R,A; BIT 0,(IX+0); HALT; and after the interrupt, LD A,R; INC B; INC B.
    let code = [0x3E, 0x50, 0xED, 0x4F, 0xDD, 0xCB, 0x00, 0x46, 0x76, 0xED, 0x5F, 0x04, 0x04];
    let sandbox = recording(&code, true, &[(16, Some(&[])), (5, REPEAT)]);
    // R has counted 2 + 11 in the first frame, the interrupt, its routine's 2, and the 2 of LD A,R.
    assert_ends_with(&sandbox, "expect register A = 98; expect register E = 1; expect register B = 1");
}

#[test]
fn an_interrupt_after_ei_waits_only_for_a_short_frame() {
    let code = [0xFB, 0x04, 0x04, 0x04, 0x04];
    let taken = recording(&code, false, &[(1, Some(&[])), (3, REPEAT)]);
    assert_ends_with(&taken, "expect register E = 1; expect register B = 1");
    let put_off = recording(&code, false, &[(1, Some(&[])), (1, REPEAT), (3, REPEAT)]);
    // The word is the address that the interrupt has stacked.
    assert_ends_with(&put_off, "expect register E = 1; expect word 61440 = 32770");
}

#[test]
fn either_result_of_an_interrupt_after_ld_a_i_keeps_step() {
    // The routine becomes a bare RET, which keeps the flags. Then LD A,I; JP PE past an IN; HALT.
    let code = [0x3E, 0xC9, 0x32, 0x01, 0x91, 0xED, 0x57, 0xEA, 0x0C, 0x80, 0xDB, 0xFE, 0x76];
    for (reads, a) in [(&[][..], 0x90), (&[5], 5)] {
        let sandbox = recording(&code, true, &[(4, Some(&[])), (50, Some(reads))]);
        assert_ends_with(&sandbox, &format!("expect register A = {a}"));
    }
}

#[test]
fn a_later_snapshot_takes_over_even_with_another_machine() {
    let first = [snapshot(0, b"sna\0", &sna(STORE_READS, false)), input(0, &[(8, Some(&[1, 2]))])].concat();
    // PC, port 7FFD, a spare byte, and five more banks.
    let as_128k = [sna(STORE_READS, false), vec![0, 0x80, 0x10, 0], vec![0; 5 << 14]].concat();
    // Only a 128K pages away the stack, which has 128 in it.
    for (later, paged) in [(sna(STORE_READS, false), 128), (as_128k, 0)] {
        let file =
            rzx(&[first.clone(), snapshot(COMPRESSED, b"sna\0", &later), input(0, &[(4, Some(&[3]))])]);
        let page = "poke 45056, 1, 253, 127, 62, 17, 237, 121, 118; set PC = 45056; wait 1 frames";
        let checks = format!("expect bytes 40960 = 3, 0; {page}; expect peek 61441 = {paged}");
        assert_ends_with(&Sandbox::with("a.rzx", file), &checks);
    }
}

#[test]
fn an_external_snapshot_is_found_beside_it() {
    let (frames, state) = (input(0, &[(4, Some(&[6]))]), sna(STORE_READS, false));
    let file = rzx(&[snapshot(1, b"sna\0", b"\0\0\0\0C:\\games\\..\\START.SNA\0"), frames.clone()]);
    let sandbox = Sandbox::with("a.rzx", &file);
    sandbox.run(&["a.rzx", "--do", "wait replay"]).fails(2, &["a.rzx", "needs the snapshot START.SNA"]);
    assert!(sandbox.run(&["info", "a.rzx"]).success().contains("START.SNA, which is not beside it"));
    sandbox.write("start.sna", &state);
    assert_ends_with(&sandbox, "expect peek 40960 = 6");

    let unnamed = Sandbox::with("a.rzx", rzx(&[frames]));
    unnamed.write("a.sna", &state);
    assert_ends_with(&unnamed, "expect peek 40960 = 6");

    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in [("b.rzx", &file), ("Start.sna", &state)] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let zipped = Sandbox::with("a.zip", zip.finish().unwrap().into_inner());
    zipped.run(&["a.zip", "--program", "b.rzx", "--do", "wait replay; expect peek 40960 = 6"]).success();
}

#[test]
fn losing_step_fails_and_names_the_frame() {
    for (reads, cause) in [(&[1][..], "read more ports"), (&[1, 2, 3], "read fewer ports")] {
        let sandbox = recording(STORE_READS, false, &[(4, Some(&[1])), (8, Some(reads)), (4, REPEAT)]);
        for steps in ["wait replay", "wait 1s"] {
            let needs = "needs the original ROM of the spectrum48";
            sandbox.run(&["a.rzx", "--do", steps]).fails(1, &["lost step at frame 2 of 3", needs]);
        }
        sandbox.write("other.rom", [0; 0x4000]);
        sandbox
            .run(&["a.rzx", "--rom", "other.rom", "--do", "wait replay"])
            .fails(1, &["frame 2 of 3", cause]);
    }
    Sandbox::default().run(&["run", "--do", "wait replay"]).fails(2, &["load an .rzx file"]);
}

#[test]
fn a_bad_recording_is_refused_with_its_place() {
    let (start, frames) = (snapshot(0, b"sna\0", &sna(&[], false)), input(0, &[(1, Some(&[1, 2]))]));
    let whole = rzx(&[start.clone(), frames.clone()]);
    let header =
        |count: u32, flags: u8| [&count.to_le_bytes()[..], &[0, 0, 0, 0, 0, flags, 0, 0, 0]].concat();
    let external = snapshot(1, b"sna\0", b"\0\0\0\0a\0");
    for (file, message) in [
        (whole[..whole.len() - 1].into(), "block 3 of the recording, at byte 49235: it is cut short"),
        (whole[..7].into(), "ends inside its header"),
        (b"RZX!\x01\0\0\0\0\0".into(), "version 1.0"),
        (rzx(&[start]), "no frames"),
        (rzx(&[snapshot(0, b"zx\0\0", b"1"), frames]), "a .zx file"),
        (rzx(&[block(0x80, &[&header(2, 0), &[1, 0, 0, 0]])]), "after 1 of its 2 frames"),
        (rzx(&[block(0x80, &[&header(1, 1)])]), "encrypted"),
        (rzx(&[block(0x80, &[&header(1, COMPRESSED), b"not zlib"])]), "compressed data is damaged"),
        (rzx(&[block(0x80, &[&header(u32::MAX, 0)])]), "over 5000000 frames"),
        (rzx(&vec![external; 1001]), "over 1000 snapshots"),
        (rzx(&vec![block(0x77, &[]); 10_000]), "over 10000 blocks"),
    ] {
        Sandbox::with("a.rzx", file).run(&["info", "a.rzx"]).fails(2, &["a.rzx: ", message]);
    }
}

#[cfg(all(unix, feature = "desktop"))]
#[test]
fn a_person_is_told_of_the_end() {
    for (fetches, notice) in [(4, "the recording has ended"), (8, "lost step at frame 1")] {
        let sandbox = recording(STORE_READS, false, &[(fetches, Some(&[7]))]);
        common::terminal::Terminal::open(&sandbox, &["a.rzx"]).wait_for(notice);
    }
}
