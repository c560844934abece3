//! Both ways of each IF.

use super::{MACHINES, Sandbox, records, run};

/// For each IF, `LINE:TRUE/FALSE`.
fn ways(sandbox: &Sandbox) -> String {
    let all = records(sandbox, "BRDA:");
    let rows: Vec<Vec<&str>> = all.split_whitespace().map(|row| row.split(',').collect()).collect();
    let ways = rows.chunks(2).map(|pair| format!("{}:{}/{}", pair[0][0], pair[0][3], pair[1][3]));
    ways.collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(machines: &[&str], rom: &str, listing: &str, steps: &str, expected: &str) {
    let sandbox = Sandbox::with("a.bas", listing);
    for machine in machines {
        run(&sandbox, &["a.bas"], (machine, rom), steps);
        assert_eq!(ways(&sandbox), expected, "{machine}:\n{listing}");
    }
}

fn on_every_machine(rom: &str) {
    let listing = "10 FOR I=1 TO 12\n\
        20 IF I>3 THEN IF I/2=INT (I/2) THEN IF I=6 THEN GOSUB 100\n\
        30 IF VAL \"I*2\">20 THEN GOTO 40\n\
        40 IF I<5 THEN REM IF 1 THEN STOP\n\
        50 IF \" THEN IF \"=\"\" THEN IF 1 THEN STOP\n\
        60 NEXT I\n70 GOTO 200\n100 IF 1 THEN RETURN\n110 IF 1 THEN STOP\n200 IF I=0 THEN STOP\n";
    let (over_3, even) = ((1..=12).filter(|i| *i > 3), (4..=12).filter(|i| i % 2 == 0));
    let (over_3, even) = (over_3.count(), even.count());
    let expected = format!(
        "2:{over_3}/{} 2:{even}/{} 2:1/{} 3:2/10 4:4/8 5:0/12 5:-/- 8:1/0 9:-/- 10:0/1",
        12 - over_3,
        over_3 - even,
        even - 1
    );
    check(&MACHINES, rom, listing, "wait report 0", &expected);

    // An error in a condition is neither way, but one after THEN came of a true one.
    check(&MACHINES, rom, "10 IF 1 THEN IF 1/0 THEN STOP\n", "wait report 6", "1:1/0 1:-/-");
    check(&MACHINES, rom, "10 IF 1 THEN PRINT Y\n", "wait report 2", "1:1/0");
    // A line that jumps to itself, as often as the formula for RND in the manuals says.
    let listing = "10 RAND 1\n20 IF RND<0.9 THEN GOTO 20\n30 STOP\n";
    let seeds = std::iter::successors(Some(1u32), |seed| Some((seed + 1) * 75 % 65537 - 1)).skip(1);
    let times = seeds.take_while(|&seed| f64::from(seed) / 65536.0 < 0.9).count();
    check(&MACHINES[..3], rom, listing, "wait report 9", &format!("2:{times}/1"));
    let listing = listing.replace("RAND", "RANDOMIZE");
    check(&MACHINES[3..], rom, &listing, "wait report 9", &format!("2:{times}/1"));
    check(
        &["zx81"],
        rom,
        "10 FAST\n20 IF 1 THEN IF 0 THEN STOP\n30 IF 1 THEN STOP\n",
        "wait report",
        "2:1/0 2:0/1 3:1/0",
    );
}

fn with_several_statements(rom: &str) {
    let listing = "10 FOR i=1 TO 5: IF i>1 THEN GO SUB 100: IF i>3 THEN GO SUB 100: PRINT \":\": IF i=5 THEN :\n\
        20 NEXT i: IF 1 THEN FOR j=1 TO 3: NEXT j: IF j=0 THEN STOP\n\
        30 DEF FN f(x)=x>58: IF FN f(14) THEN STOP\n\
        40 STOP\n100 IF i THEN RETURN\n";
    check(&MACHINES[3..], rom, listing, "wait report 9", "1:4/1 1:2/2 1:1/1 2:1/0 2:0/1 3:0/1 5:6/0");
    let trapped = "10 ON ERR GO TO 30\n20 IF 1/0 THEN STOP\n30 ON ERR RESET\n40 IF 0 THEN STOP\n";
    check(&["ts2068"], rom, trapped, "wait report 0", "2:-/- 4:0/1");
}

#[test]
fn each_if_is_counted_both_ways() {
    on_every_machine("builtin");
    with_several_statements("builtin");
}

#[test]
#[ignore = "needs the original ROMs, in the folder that ZXTOWER_ROMS names"]
fn the_original_roms_take_the_same_branches() {
    on_every_machine("original");
    with_several_statements("original");
}

#[test]
fn a_replaced_line_takes_no_branch() {
    let sandbox = Sandbox::with("a.bas", "10 IF 1 THEN PRINT 1\n20 IF 0 THEN STOP\n");
    for machine in ["zx81", "spectrum48"] {
        let steps = r#"wait report; type "10 IF 0 THEN PRINT 22\nRUN\n"; wait report"#;
        run(&sandbox, &["a.bas"], (machine, "builtin"), steps);
        assert_eq!(ways(&sandbox), "1:1/0 2:0/2", "{machine}");
    }
}

#[test]
fn cases_add_their_branches_to_those_of_the_set_up() {
    let listing =
        "10 LET A=0\n20 IF A=0 THEN INPUT B\n30 STOP\n100 IF A>1 THEN IF A>2 THEN RETURN\n110 RETURN\n";
    let sandbox = Sandbox::with("a.bas", listing);
    let cases = (0..5).map(|a| format!("case \"{a}\"\nlet A = {a}\ngosub 100\n"));
    sandbox.write("a.zxt", format!("load \"a.bas\"\nwait input\n{}", cases.collect::<String>()));
    for machine in MACHINES {
        sandbox.run(&["test", "-m", machine, "--coverage", "a.info"]).success();
        assert_eq!(ways(&sandbox), "2:1/0 4:3/2 4:2/1", "{machine}");
        assert_eq!(records(&sandbox, "DA:"), "1,1 2,1 3,0 4,5 5,3", "{machine}");
    }
}

/// It is run in short bursts while it is in an IF.
#[test]
fn a_zx81_runs_the_same_with_coverage() {
    let sandbox =
        Sandbox::with("a.bas", "10 IF INKEY$=\"\" THEN GOTO 10\n20 IF RND<2 THEN PRINT RND\n30 GOTO 10\n");
    let steps = "wait 1s; press A; wait 1s; print registers";
    let plain = sandbox.run(&["a.bas", "-m", "zx81", "--do", steps]).success();
    assert!(run(&sandbox, &["a.bas"], ("zx81", "builtin"), steps).starts_with(&plain), "{plain}");
    assert!(ways(&sandbox).ends_with("/1 2:1/0"), "{}", ways(&sandbox));
}
