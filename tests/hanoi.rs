//! The bundled Towers of Hanoi, against a model of the puzzle. `scripts/hanoi/` plays it too.

pub mod common;

use common::{Sandbox, project};
use std::collections::{HashMap, HashSet};

const PEG_COLUMNS: [usize; 3] = [7, 17, 27];
const ROWS: usize = 8;

/// The sizes of the discs on each peg, from the bottom up.
type Pegs = [Vec<usize>; 3];

/// The position after each move of the textbook's recursive solution.
fn solution(discs: usize) -> Vec<Pegs> {
    fn shift(count: usize, [from, spare, to]: [usize; 3], history: &mut Vec<Pegs>) {
        if count > 0 {
            shift(count - 1, [from, to, spare], history);
            let mut pegs = history.last().unwrap().clone();
            let disc = pegs[from].pop().unwrap();
            pegs[to].push(disc);
            history.push(pegs);
            shift(count - 1, [spare, from, to], history);
        }
    }
    let mut history = vec![[(1..=discs).rev().collect(), vec![], vec![]]];
    shift(discs, [0, 1, 2], &mut history);
    history
}

/// The characters for a peg, and for a disc's left end, body and right end.
struct Look {
    peg: char,
    disc: [char; 3],
}

const ZX81: Look = Look { peg: '🮐', disc: ['▝', '▀', '▘'] };
const COLOUR: Look = Look { peg: '█', disc: ['▐', '█', '▌'] };

/// A disc reaches half a cell further to each side for each size.
fn picture(pegs: &Pegs, look: &Look) -> Vec<String> {
    let mut rows = [[' '; 32]; ROWS];
    let [left, body, right] = look.disc;
    for (peg, centre) in pegs.iter().zip(PEG_COLUMNS) {
        for (height, row) in rows.iter_mut().rev().enumerate() {
            let size = peg.get(height).copied().unwrap_or(0);
            row[centre - size / 2..=centre + size / 2].fill(body);
            if size % 2 == 1 {
                row[centre - size / 2 - 1] = left;
                row[centre + size / 2 + 1] = right;
            }
            row[centre] = look.peg;
        }
    }
    rows.map(|row| String::from_iter(row).trim_end().to_owned()).into()
}

fn top_rows(screen: &str) -> Vec<&str> {
    screen.lines().take(ROWS).collect()
}

/// Has the computer solve a game, and gives the screen after each move as a file of this kind.
fn watch_solver(machine: &str, discs: usize, extension: &str) -> Vec<Vec<u8>> {
    let names: Vec<String> = (1..1 << discs).map(|count| format!("{count}.{extension}")).collect();
    let mut steps = format!(r#"wait "HOW MANY"; type "{discs}"; wait "TO SOLVE"; type "Y""#);
    for (name, count) in names.iter().zip(1..) {
        steps += &format!(r#"; wait "MOVES {count} "; save "{name}""#);
    }
    let sandbox = Sandbox::default();
    sandbox.run(&["run", "hanoi", "--machine", machine, "--do", &steps]).success();
    names.iter().map(|name| sandbox.read(name)).collect()
}

#[test]
fn the_committed_files_are_what_the_listings_build() {
    for (listing, file) in [("hanoi.bas", "hanoi.p"), ("hanoi-colour.bas", "hanoi.tap")] {
        let (sandbox, folder) = (Sandbox::default(), project("programs/hanoi"));
        sandbox.run(&["build", folder.join(listing).to_str().unwrap(), "-o", file]).success();
        assert!(sandbox.read(file) == std::fs::read(folder.join(file)).unwrap(), "rebuild {file}");
    }
}

#[test]
fn the_goldens_show_solved_towers() {
    for (folder, look) in [("zx81", ZX81), ("colour", COLOUR)] {
        for discs in 1..=8 {
            let golden = project(&format!("tests/scripts/hanoi/{folder}/solved-{discs}.txt"));
            let solved = picture(solution(discs).last().unwrap(), &look);
            assert_eq!(top_rows(&std::fs::read_to_string(golden).unwrap()), solved);
        }
    }
}

#[test]
fn both_solver_cycles_draw_every_position_of_the_shortest_solution() {
    for (machine, look) in [("ts1000", ZX81), ("spectrum48", COLOUR), ("ts2068", COLOUR)] {
        for discs in [3, 4] {
            for (screen, pegs) in watch_solver(machine, discs, "txt").iter().zip(&solution(discs)[1..]) {
                assert_eq!(top_rows(str::from_utf8(screen).unwrap()), picture(pegs, &look), "{machine}");
            }
        }
    }
}

#[test]
fn each_disc_keeps_a_colour_of_its_own() {
    const ATTRIBUTES: usize = 6144;
    let mut colours = HashMap::new();
    for (screen, pegs) in watch_solver("spectrum48", 8, "scr").iter().zip(&solution(8)[1..]) {
        for (peg, centre) in pegs.iter().zip(PEG_COLUMNS) {
            for (row, &size) in (0..ROWS).rev().zip(peg) {
                let reach = size.div_ceil(2);
                for &colour in &screen[ATTRIBUTES + 32 * row..][centre - reach..=centre + reach] {
                    assert_eq!(*colours.entry(size).or_insert(colour), colour, "disc {size}");
                }
            }
        }
    }
    assert_eq!(colours.values().collect::<HashSet<_>>().len(), 8);
}
