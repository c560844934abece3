//! Tower and its classroom kit, against a model of the puzzle. `scripts/tower/` plays it too.

pub mod common;

use common::{Outcome, Sandbox, project};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::{HashMap, VecDeque};

/// The peg, 0 to 2, of each disc from the smallest.
type Position = Vec<usize>;

/// Sets variables of every one-letter kind before each move, and stops if the move disturbs one.
const GREEDY_MOVE: &str = r#"
5160 LET f=p(k): LET t=g: GO SUB 5500
5500 DIM a$(2,2): DIM i(2): LET a$(2)="ok": LET k$="ok": LET i(2)=f: LET a=t: LET n=0
5510 FOR i=7 TO 7: GO SUB 4000: IF i<>7 THEN STOP
5520 NEXT i: IF a$(2)+k$<>"okok" OR i(2)<>f OR a<>t THEN STOP
5530 RETURN
"#;

fn module(name: &str) -> String {
    project(&format!("programs/tower/{name}.bas")).to_str().unwrap().into()
}

fn our_solver_with(lines: &str) -> String {
    let replaced = |old: &&str| lines.lines().any(|new| new.len() > 4 && old.starts_with(&new[..4]));
    let ours = std::fs::read_to_string(module("solver")).unwrap();
    ours.lines().filter(|line| !replaced(line)).chain(lines.lines()).collect::<Vec<_>>().join("\n")
}

fn top(position: &Position, peg: usize) -> Option<usize> {
    position.iter().position(|&on| on == peg)
}

fn moved(position: &Position, from: usize, to: usize) -> Option<Position> {
    let disc = top(position, from).filter(|&disc| top(position, to).is_none_or(|under| disc < under))?;
    let mut next = position.clone();
    next[disc] = to;
    Some(next)
}

/// The position after each move of the shortest finish, by breadth-first search back from the goal.
fn shortest_finish(start: &Position) -> Vec<Position> {
    let goal = vec![2; start.len()];
    let (mut onward, mut queue) = (HashMap::from([(goal.clone(), None)]), VecDeque::from([goal]));
    while let Some(position) = queue.pop_front() {
        for earlier in (0..9).filter_map(|pair| moved(&position, pair / 3, pair % 3)) {
            onward.entry(earlier.clone()).or_insert_with(|| {
                queue.push_back(earlier);
                Some(position.clone())
            });
        }
    }
    std::iter::successors(onward[start].clone(), |position| onward[position].clone()).collect()
}

/// Reads the picture: above the base, disc d is a bar that reaches d half cells each side of its peg.
fn shown(screen: &str) -> Position {
    let rows: Vec<&str> = screen.lines().take_while(|row| !row.starts_with('▀')).collect();
    let halves = |cell| [matches!(cell, '█' | '▌'), matches!(cell, '█' | '▐')];
    let mut discs = Vec::new();
    for (peg, centre) in [10, 31, 52].into_iter().enumerate() {
        let reaches = rows.iter().rev().map(|row| {
            let lit: Vec<bool> = format!("{row:33}").chars().flat_map(halves).collect();
            (1..=10).take_while(|reach| lit[centre - reach] && lit[centre + reach]).count()
        });
        discs.extend(reaches.take_while(|&size| size > 0).map(|size| (size, peg)));
    }
    discs.sort();
    assert!(discs.iter().map(|&(size, _)| size).eq(1..=discs.len()), "{screen}");
    discs.into_iter().map(|(_, peg)| peg).collect()
}

/// Someone at the keys, and where the rules say that they have got to.
struct Player {
    position: Position,
    marker: usize,
    moves: usize,
    keys: String,
}

impl Player {
    fn go(&mut self, peg: usize, then: &str) {
        let key = if peg < self.marker { "LEFT " } else { "RIGHT " };
        self.keys += &format!("{}{then} ", key.repeat(peg.abs_diff(self.marker)));
        self.marker = peg;
    }

    /// Makes random moves, short of winning. A refused disc is taken back.
    fn wander(discs: usize, random: &mut impl Rng) -> Self {
        let mut player = Self { position: vec![0; discs], marker: 0, moves: 0, keys: String::new() };
        for _ in 0..random.random_range(discs..8 * discs) {
            let from = player.position[random.random_range(0..discs)];
            let to = (from + random.random_range(1..3)) % 3;
            let next = moved(&player.position, from, to);
            if next != Some(vec![2; discs]) {
                player.go(from, "UP");
                player.go(to, "DOWN");
                match next {
                    Some(next) => (player.position, player.moves) = (next, player.moves + 1),
                    None => player.go(from, "DOWN"),
                }
            }
        }
        player
    }
}

/// Gives up, and checks the picture and `p()` after every move that the computer makes.
fn check_finish(sandbox: &Sandbox, arguments: &[&str], player: &Player) {
    let finish = shortest_finish(&player.position);
    let mut steps = format!(r#"wait "DISCS"; type "{}\n"; press {} S"#, player.position.len(), player.keys);
    for (count, position) in (player.moves + 1..).zip(&finish) {
        steps += &format!(r#"; wait "MOVES {count} "; save "{count}.txt""#);
        steps.extend((1..).zip(position).map(|(disc, peg)| format!("; expect p({disc}) = {}", peg + 1)));
    }
    steps += &format!(r#"; wait "SOLVED"; expect "MOVES {} ""#, player.moves + finish.len());
    sandbox.run(&[&["run"], arguments, &["--do", &steps]].concat()).success();
    for (count, position) in (player.moves + 1..).zip(&finish) {
        let screen = String::from_utf8(sandbox.read(&format!("{count}.txt"))).unwrap();
        assert_eq!(&shown(&screen), position, "move {count} after {}", player.keys);
    }
}

fn seeded() -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32])
}

/// The referee's last screen.
fn verdict(solver: &str) -> String {
    let arguments = ["run", &module("referee"), "solver.bas", "--do", "wait report within 40m"];
    Sandbox::with("solver.bas", solver).run(&arguments).success()
}

#[track_caller]
fn assert_fails(solver: &str, place: &str, reason: &str) {
    let screen = verdict(solver);
    assert_eq!(screen.lines().take(3).collect::<Vec<_>>(), ["FAIL", place, reason], "{solver}");
    assert!(!screen.contains("PASS"), "{screen}");
}

#[test]
fn the_committed_tape_is_what_the_modules_build() {
    let (sandbox, [main, game, puzzle, solver]) =
        (Sandbox::default(), ["main", "game", "puzzle", "solver"].map(module));
    sandbox.run(&["build", &main, &game, &puzzle, &solver, "-o", "tower.tap"]).success();
    let committed = std::fs::read(project("programs/tower/tower.tap")).unwrap();
    assert!(sandbox.read("tower.tap") == committed, "rebuild tower.tap");
}

#[test]
fn giving_up_in_a_random_position_finishes_by_the_shortest_way() {
    let mut random = seeded();
    for (game, discs) in [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6].into_iter().enumerate() {
        let mut player = Player::wander(discs, &mut random);
        if game % 3 != 0 {
            player.go(player.position[random.random_range(0..discs)], "UP");
            player.go(random.random_range(0..3), "");
        }
        let machine = ["spectrum48", "ts2068"][game % 2];
        check_finish(&Sandbox::default(), &["tower", "--machine", machine], &player);
    }
}

#[test]
fn the_library_tape_leaves_a_solver_its_variables() {
    let sandbox = Sandbox::with("mine.bas", our_solver_with(GREEDY_MOVE));
    let [main, game, puzzle] = ["main", "game", "puzzle"].map(module);
    sandbox.run(&["build", &main, &game, &puzzle, "-o", "library.tap"]).success();
    check_finish(&sandbox, &["library.tap", "mine.bas"], &Player::wander(4, &mut seeded()));
}

#[test]
fn the_referee_passes_a_solver_that_uses_every_kind_of_variable_and_prints() {
    let screen = verdict(&our_solver_with(&format!("{GREEDY_MOVE}5505 PRINT f")));
    assert!(screen.starts_with("PASS\n363 positions\n"), "{screen}");
}

#[test]
fn the_referee_fails_a_solver_that_does_not_finish() {
    assert_fails(&std::fs::read_to_string(module("student")).unwrap(), "n=1 p()=1", "not solved");
    assert_fails(&our_solver_with("5005 IF n=3 THEN IF p(2)=2 THEN RETURN"), "n=3 p()=1 2 1", "not solved");
    assert_fails("5000 LET f=1: LET t=3: GO SUB 4000", "n=1 p()=1", "no RETURN in lines 5000-5999");
}

#[test]
fn the_referee_takes_pegs_in_floating_point_and_from_loops() {
    let moves = "5160 LET e=p(k)*.5*2: FOR f=e TO e: FOR t=g*.5*2 TO 0 STEP -9: GO SUB 4000: NEXT t: NEXT f";
    let screen = verdict(&our_solver_with(&format!("{moves}\n5005 IF n=3 THEN RETURN")));
    assert!(screen.starts_with("FAIL\nn=3 p()=1 1 1\nnot solved"), "{screen}");
}

#[test]
#[ignore = "needs pasmo"]
fn the_referee_has_the_bytes_of_its_assembly() {
    let sandbox = Sandbox::default();
    let mut pasmo = std::process::Command::new("pasmo");
    Outcome::of(pasmo.arg(project("programs/tower/referee-move.asm")).arg(sandbox.path("move.bin")))
        .success();
    let bytes: Vec<String> = sandbox.read("move.bin").iter().map(u8::to_string).collect();
    let steps = format!("wait line 7040; expect bytes 65100 = {}", bytes.join(","));
    sandbox.run(&["run", &module("referee"), "--do", &steps]).success();
}

#[test]
fn the_referee_tries_more_than_five_discs() {
    let screen = verdict(&our_solver_with("5005 IF n=6 THEN RETURN"));
    assert!(screen.starts_with("FAIL\nn=6 p()=2 3 1 1 3 2\nnot solved"), "{screen}");
}

#[test]
fn the_referee_fails_illegal_moves() {
    for (from, to) in [(2.0, 3.0), (1.0, 1.0), (0.0, 3.0), (1.0, 4.0), (1.0, 2.5), (-1e9, 3.0)] {
        assert_fails(&format!("5000 LET f={from}: LET t={to}: GO SUB 4000"), "n=1 p()=1", "illegal move");
    }
    let large_on_small = "5005 IF n=2 THEN LET f=1: LET t=3: GO SUB 4000: GO SUB 4000";
    assert_fails(&our_solver_with(large_on_small), "n=2 p()=1 1", "illegal move");
}

#[test]
fn the_referee_fails_wasted_and_endless_moves() {
    let detour = "5005 IF p(1)=2 THEN LET f=2: LET t=1: GO SUB 4000";
    assert_fails(&our_solver_with(detour), "n=1 p()=2", "more moves than needed");
    let endless = "5000 LET f=p(1): LET t=3-f: GO SUB 4000: GO TO 5000";
    assert_fails(endless, "n=1 p()=1", "more moves than needed");
}

#[test]
fn the_referee_fails_writes_to_p() {
    for solver in [
        "5000 FOR d=1 TO n: LET p(d)=3: NEXT d: RETURN",
        "5000 LET f=p(1): LET t=3: LET p(1)=3: GO SUB 4000: RETURN",
        "5000 DIM p(n): LET p(1)=1: RETURN",
    ] {
        assert_fails(solver, "n=1 p()=1", "wrote to p()");
    }
}

#[test]
fn the_referee_finds_a_write_to_p_that_changes_nothing() {
    assert_fails(&our_solver_with("5165 LET P(k)=t"), "line 5165", "wrote to p()");
}

#[test]
#[cfg(unix)]
fn the_guide_hands_out_and_marks_a_folder() {
    let sandbox = Sandbox::default();
    std::os::unix::fs::symlink(project("programs"), sandbox.path("programs")).unwrap();
    sandbox.write("solutions/idles.bas", "5000 RETURN");
    sandbox.write("solutions/works.bas", our_solver_with(""));
    let guide = std::fs::read_to_string(project("docs/classroom.md")).unwrap();
    let commands: String = guide.split("```").filter_map(|block| block.strip_prefix("sh\n")).collect();
    let script = format!("set -e; zxtower() {{ \"$0\" \"$@\"; }}\n{commands}");
    let mut shell = std::process::Command::new("bash");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_zxtower")]).current_dir(sandbox.path(""));
    Outcome::of(shell.env("HOME", sandbox.path(""))).fails(1, &[]);
    let marks = "file,verdict,reason\n\
        solutions/idles.bas,fail,\"n=1 p()=1: not solved: 0 moves made, 1 needed\"\nsolutions/works.bas,pass,\n";
    assert_eq!(String::from_utf8(sandbox.read("marks.csv")).unwrap(), marks);
    let steps = r#"wait "DISCS"; type "3\ns"; wait "Write your solver""#;
    sandbox.run(&["run", "handout/library.tap", "handout/my-solver.bas", "--do", steps]).success();
}
