//! Each warning, and the programs that must not get it.

use crate::Language::{self, Spectrum, Ts2068, Zx81};
use crate::check::{Options, check};
use crate::references::{Symbol, references};

/// Each finding as its code and the text that it points at.
fn found_in(text: &str, language: Language) -> Vec<String> {
    let findings = check(&[text], language, &Options::default()).remove(0);
    findings.into_iter().map(|finding| format!("{} {}", finding.code, &text[finding.span])).collect()
}

#[track_caller]
fn finds(language: Language, cases: &[(&str, &[&str])]) {
    for (text, wanted) in cases {
        assert_eq!(found_in(text, language), *wanted, "{text}");
    }
}

#[test]
fn every_mistake_is_found_with_the_warnings() {
    let text = "#!numbers odd\n10 PRNT\nCLS\n10 PRINT (\n10000 CLS\n20 GO TO 15";
    let wanted = [
        "syntax odd",
        "syntax PRNT",
        "syntax CLS",
        "repeated-line 10",
        "syntax (",
        "syntax 10000",
        "missing-line 15",
    ];
    assert_eq!(found_in(text, Spectrum), wanted);
}

#[test]
fn missing_lines() {
    finds(
        Spectrum,
        &[
            ("10 GO SUB 30\n20 GO TO VAL \"15\"", &["missing-line 30", "missing-line 15"]),
            (
                "#!autostart 5\n10 SAVE \"a\" LINE 7: RUN (8)",
                &["missing-line 5", "missing-line 7", "missing-line 8"],
            ),
            ("10 GO TO 10\\{=20}", &["missing-line 20"]),
            ("10 IF RND THEN GO TO 0\n20 IF RND THEN GO TO 9999\n30 LIST 5: GO TO 100+RND", &[]),
            ("10 MERGE \"more\": GO TO 500", &[]),
            ("10 READ a", &["missing-data READ a"]),
            ("10 RESTORE 15: RESTORE 30\n20 DATA 1", &["missing-data 30"]),
        ],
    );
    finds(Ts2068, &[("10 ON ERR GO TO 50", &["missing-line 50"])]);
}

#[test]
fn names_that_nothing_creates() {
    finds(
        Spectrum,
        &[
            ("10 LET score=1: PRINT scroe;scroe;S CORE", &["unset-variable scroe"]),
            ("10 LET a=1: LET a(1)=2: LET a$(1)=\"x\"", &["unset-variable a", "unset-variable a$"]),
            ("10 INPUT AT 0,x;(y);a,LINE b$: PRINT a;b$", &["unset-variable x", "unset-variable y"]),
            ("10 READ a,b$: LOAD \"\" DATA c(): DIM d$(2): PRINT a;b$;c(1);d$\n20 DATA 1,\"\"", &[]),
            (
                "10 DEF FN f(x,s$)=x+LEN s$+y: PRINT FN f(1,\"\");FN g();x",
                &["unset-variable y", "missing-function g", "unset-variable x"],
            ),
            ("10 LET i=1: NEXT i: NEXT j\n20 FOR j=1 TO 2", &["next-without-for i"]),
            ("Var a: NumArray(1) = 1\nVar b$: Str = \"\"\n10 PRINT a(1);b$", &[]),
            ("10 a=1\n20 PRINT a", &["syntax a"]),
        ],
    );
    finds(Zx81, &[("10 IF USR H THEN LPRINT DRAW;1\n20 PRINT C", &["unset-variable H", "unset-variable C"])]);
    finds(Zx81, &[("10 INPUT A\n20 PRINT A;B", &["unset-variable B"])]);
}

#[test]
fn code_that_nothing_reaches() {
    finds(
        Spectrum,
        &[
            ("10 GO TO 40\n20 REM\n30 CLS\n35 PRINT\n40 STOP", &["unreachable CLS"]),
            ("10 IF RND THEN GO TO 10: CLS\n20 PRINT", &["unreachable CLS"]),
            ("10 GO SUB 30: STOP\n20 CLS\n30 PRINT: RETURN", &["unreachable CLS"]),
            ("10 STOP\n20 GO TO 20*RND\n30 CLS", &["unreachable GO TO 20*RND"]),
            ("10 GO TO 20*RND\n20 STOP\n30 CLS", &[]),
            ("10 IF RND THEN GO TO 10\n20 CLS", &[]),
            ("10 RANDOMIZE USR 30000: STOP\n30 CLS", &[]),
            ("10 POKE 23618,30: STOP\n30 CLS", &[]),
            ("#!autostart 30\n10 STOP\n30 CLS", &[]),
            ("10 PRINT \"Type CONTINUE\": STOP\n30 CLS", &[]),
            ("10 FOR i=1 TO 0: STOP\n20 NEXT i: CLS", &[]),
            ("10 RUN\n20 DATA 1\n30 STOP\n40 CLEAR: SAVE \"a\" LINE 60\n50 STOP\n60 CLS", &[]),
        ],
    );
}

#[test]
fn slips_of_the_rom() {
    let sinclair = "10 PRINT \"a\"+STR$ .5;1 AND SCREEN$ (0,0)=\"x\"\n20 PRINT CHR$ 9";
    let both = "10 PRINT INK 2;STR$ 5;INT -65536";
    let neither =
        "10 LET a$=SCREEN$ (0,0)+\"a\"+STR$ 5+STR$ (.5+1): PRINT STR$ .5;-CODE SCREEN$ (0,0);CHR$ 16;CHR$ 9";
    finds(
        Spectrum,
        &[
            (sinclair, &["rom-slip STR$", "rom-slip SCREEN$", "rom-slip CHR$"]),
            (both, &["rom-slip STR$", "rom-slip INT"]),
            (neither, &[]),
        ],
    );
    finds(Ts2068, &[(sinclair, &[]), (both, &["rom-slip STR$", "rom-slip INT"])]);
    finds(Zx81, &[("10 PRINT \"A\"+STR$ .5;INT -65536", &[])]);
}

#[test]
fn a_comment_silences_a_warning_but_no_mistake() {
    finds(
        Spectrum,
        &[
            (
                "# check: allow missing-line (it is typed in)\n10 GO SUB 5: PRINT a\n20 GO SUB 6",
                &["unset-variable a", "missing-line 6"],
            ),
            ("10 GO SUB 5\n20 GO SUB 6\n#CHECK: allow-file rom-slip, missing-line", &[]),
            ("# check: allow unset-variable\n10 PRINT a\n20 PRINT a", &[]),
            ("# check: part\n10 GO SUB 5: PRINT a\n20 PRNT", &["syntax PRNT"]),
            ("# check: allow syntax\n10 PRNT", &["unknown-code # check: allow syntax", "syntax PRNT"]),
            ("# check: the score is right\n10 CLS", &[]),
        ],
    );
}

#[test]
fn references_have_their_text_and_their_kind() {
    let text =
        "#!autostart @top\n@top: 10 DEF FN f(x)=x+a(1)\n20 LET x=FN f(VAL \"x\"): RESTORE 10: GO TO @top";
    let all = references(text, Spectrum).into_iter();
    let found: Vec<_> = all.map(|it| (&text[it.span], it.symbol, it.is_definition)).collect();
    let (top, f) = (Symbol::Label("TOP".into()), Symbol::Function("F".into()));
    let (x, parameter) =
        (Symbol::Variable("X".into()), Symbol::Parameter("X".into(), text.find("DEF").unwrap()));
    let wanted = [
        ("@top", top.clone(), false),
        ("@top", top.clone(), true),
        ("10", Symbol::Line(10), true),
        ("f", f.clone(), true),
        ("x", parameter.clone(), true),
        ("x", parameter, false),
        ("a", Symbol::Variable("A()".into()), false),
        ("20", Symbol::Line(20), true),
        ("x", x.clone(), true),
        ("f", f, false),
        ("x", x, false),
        ("10", Symbol::Line(10), false),
        ("@top", top, false),
    ];
    assert_eq!(found, wanted);
}

#[test]
fn any_piece_of_a_listing_can_be_checked_and_renumbered() {
    let text = "#!autostart 20\r\n# check: allow rom-slip\n@a: 10 IF a THEN :INPUT AT 1,b;LINE c$: GO TO (VAL \"20\")\n\
                20 DEF FN f(x\\{=3})=\"▞\"+STR$ (-.5): DELETE 10,20: POKE 1\\{=2},VAL \"\"\nFOR i=1 TO BIN : NEXT i: LIST #2;@a";
    let ends = || text.char_indices().map(|(at, _)| at);
    for language in Language::ALL {
        let pieces = ends().flat_map(|at| {
            [
                text[..at].into(),
                text[at..].into(),
                [&text[..at], &text[text.ceil_char_boundary(at + 3)..]].concat(),
            ]
        });
        for piece in pieces {
            let piece: String = piece;
            found_in(&piece, language);
            assert!(references(&piece, language).into_iter().all(|it| piece.get(it.span).is_some()));
            if let Ok(renumbered) = crate::renumber::renumber(
                &piece,
                language,
                &crate::renumber::Options { start: 100, ..Default::default() },
            ) {
                assert!(crate::tokenize(&renumbered.apply(&piece), language, None).is_ok(), "{piece}");
            }
        }
    }
}
