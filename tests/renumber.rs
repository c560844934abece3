//! `zxtower renumber`.

pub mod common;

use common::{Sandbox, project};

/// The new listing, and what is said about it.
#[track_caller]
fn renumber(text: &str, options: &[&str]) -> (String, String) {
    let outcome = Sandbox::with("a.bas", text).run(&[&["renumber", "a.bas"], options].concat());
    let said = outcome.stderr.clone();
    (outcome.success(), said)
}

#[track_caller]
fn becomes(text: &str, options: &[&str], wanted: &str) {
    assert_eq!(renumber(text, options), (wanted.into(), String::new()));
}

#[test]
fn every_kind_of_jump_follows_and_the_layout_stays() {
    becomes(
        "#!autostart 2\r\n# go to 1\r\n\r\n2 gosub 1:\\\r\n   RESTORE 3: REM GO TO 1\r\n1 PRINT \"GO TO 1\";1\r\n\
         3 IF RND THEN RUN VAL \"2\"\r\n4 LIST #2,3: SAVE \"a\" LINE 4: GO TO 0\\{=1}",
        &[],
        "#!autostart 20\r\n# go to 1\r\n\r\n20 gosub 10:\\\r\n   RESTORE 30: REM GO TO 1\r\n10 PRINT \"GO TO 1\";1\r\n\
         30 IF RND THEN RUN VAL \"20\"\r\n40 LIST #2,30: SAVE \"a\" LINE 40: GO TO 0\\{=10}",
    );
    becomes("1 ON ERR GO TO 4\n2 DELETE 2,3\n4 STOP", &[], "10 ON ERR GO TO 30\n20 DELETE 20,20\n30 STOP");
    becomes("Auto 2\n1 CLS\n2 CLS", &[], "Auto 20\n10 CLS\n20 CLS");
    becomes("0 REM \\7E\n   5 SCROLL\n1000 GOTO 5", &[], "0 REM \\7E\n   10 SCROLL\n20 GOTO 10");
    becomes("   5 CLS\n1000 RUN 5", &["--step", "90"], "  10 CLS\n 100 RUN 10");
    becomes(
        "1 CLS\n@a: PRINT\nCLS\n7 GO TO @a: GO TO 5",
        &["--step", "2"],
        "10 CLS\n@a: PRINT\nCLS\n16 GO TO @a: GO TO 14",
    );
}

#[test]
fn a_jump_to_a_missing_line_comes_to_the_same_place() {
    becomes(
        "1 GO SUB 2\n3 GO SUB 9\n4 GO SUB 0: RUN 500",
        &[],
        "10 GO SUB 20\n20 GO SUB 9999\n30 GO SUB 0: RUN 500",
    );
}

#[test]
fn a_range_must_fit_between_its_neighbours() {
    let text = "10 GO TO 21\n20 CLS\n21 CLS\n40 GO TO 20\n";
    becomes(text, &["--lines", "20-39"], "10 GO TO 30\n20 CLS\n30 CLS\n40 GO TO 20\n");
    let sandbox = Sandbox::with("a.bas", text);
    sandbox
        .run(&["renumber", "a.bas", "--lines", "20-39", "--step", "20"])
        .fails(2, &["a.bas:4:1", "would be line 40"]);
    sandbox.run(&["renumber", "a.bas", "--start", "9990"]).fails(2, &["a.bas:2:1", "up to 9999"]);
    sandbox.run(&["renumber", "a.bas", "--lines", "50-"]).fails(2, &["no lines in that range"]);
}

#[test]
fn what_cannot_be_followed_is_left_and_named() {
    let (listing, said) = renumber("1 GO TO 1+RND\n2 POKE 23618,1: MERGE \"\"\n", &[]);
    assert_eq!(listing, "10 GO TO 1+RND\n20 POKE 23618,1: MERGE \"\"\n");
    assert!(["a.bas:1:9", "a.bas:2:3", "a.bas:2:17"].iter().all(|place| said.contains(place)), "{said}");
    let (listing, said) =
        renumber("# check: part\n501 GO SUB 4000: GO SUB 20\n502 RUN 501", &["--start", "500"]);
    assert_eq!(listing, "# check: part\n500 GO SUB 4000: GO SUB 20\n510 RUN 500");
    assert!(said.contains("other files"), "{said}");
}

#[test]
fn machine_code_in_a_rem_is_not_moved_unnoticed() {
    // The code is LD BC,7 and RET, at the first byte after REM.
    for (machine, code, address) in [
        ("zx81", r"\01\07\00\C9", 16527),
        ("spectrum48", r"\{1}\{7}\{0}\{201}", 23773),
        ("ts2068", r"\{1}\{7}\{0}\{201}", 26728),
    ] {
        let listing = |call: &str| format!("#!machine {machine}\n1 GOTO 3\n2 REM {code}\n3 {call}\n");
        let direct = listing(&format!("LET A=USR {address}"));
        let sandbox = Sandbox::with("a.bas", &direct);
        sandbox.run(&["a.bas", "--do", "wait report; expect A = 7"]).success();
        sandbox.run(&["renumber", "a.bas"]).fails(2, &["a.bas:4:13", "REM of line 2"]);
        let (same_length, said) = renumber(&direct, &["--start", "4", "--step", "2"]);
        assert_eq!(said, "");
        Sandbox::with("a.bas", same_length).run(&["a.bas", "--do", "wait report; expect A = 7"]).success();

        let poke = listing(&format!("POKE (VAL \"{}\"),9", address + 1));
        Sandbox::with("a.bas", poke).run(&["renumber", "a.bas"]).fails(2, &["REM of line 2"]);
        assert!(renumber(&listing("LET A=USR B"), &[]).1.contains("REM of line 2 has moved"));
        assert_eq!(renumber(&listing(&format!("LET A=PEEK {}", address - 2)), &[]).1, "");
    }
    Sandbox::with("a.bas", "1 GO TO 3\n2 \\{verbatim}\\{234}\\{201}\n3 PRINT USR 23773")
        .run(&["renumber", "a.bas"])
        .fails(2, &["REM of line 2"]);
    becomes("1 GO TO 3\n2 REM plain\n3 PRINT USR a", &[], "10 GO TO 30\n20 REM plain\n30 PRINT USR a");
}

#[test]
fn the_encoding_stays_and_the_input_is_never_replaced() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (old, new) in [
        (b"1 PRINT \"\xA35\"".to_vec(), b"10 PRINT \"\xA35\"".to_vec()),
        ("\u{feff}1 PRINT \"▞\"".into(), "\u{feff}10 PRINT \"▞\"".into()),
        (utf16("\u{feff}1 PRINT \"▞\""), utf16("\u{feff}10 PRINT \"▞\"")),
    ] {
        let sandbox = Sandbox::with("a.bas", &old);
        sandbox.run(&["renumber", "a.bas", "-o", "b.bas"]).success();
        sandbox.run(&["renumber", "a.bas", "-o", "a.bas"]).fails(2, &["is the input"]);
        assert_eq!([sandbox.read("a.bas"), sandbox.read("b.bas")], [old, new]);
    }
    Sandbox::with("a.bas", "1 GO TO (\n2 PRNT")
        .run(&["renumber", "a.bas"])
        .fails(2, &["a.bas:1:", "a.bas:2:"]);
}

#[test]
fn hanoi_is_the_same_program_by_whatever_numbers() {
    let text = std::fs::read_to_string(project("programs/hanoi/hanoi.bas")).unwrap();
    let (moved, _) = renumber(&text, &["--start", "3000", "--step", "7"]);
    assert_ne!(moved, text);
    let words = |text: &str| renumber(text, &[]).0.split_whitespace().map(String::from).collect::<Vec<_>>();
    assert_eq!(words(&moved), words(&text));
    Sandbox::with("a.bas", moved).run(&["check", "--strict", "a.bas"]).success();
}
