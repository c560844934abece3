//! The bundled Towers of Hanoi, against a model of the puzzle. `scripts/hanoi/` plays it too.

pub mod common;

use common::{Sandbox, project};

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

/// On the ZX81 a disc is the top half of a row, and reaches half a cell further for each size.
fn zx81_picture(pegs: &Pegs) -> Vec<String> {
    let mut rows = [[' '; 32]; ROWS];
    for (peg, centre) in pegs.iter().zip(PEG_COLUMNS) {
        for (height, row) in rows.iter_mut().rev().enumerate() {
            let size = peg.get(height).copied().unwrap_or(0);
            row[centre - size / 2..=centre + size / 2].fill('▀');
            if size % 2 == 1 {
                row[centre - size / 2 - 1] = '▝';
                row[centre + size / 2 + 1] = '▘';
            }
            row[centre] = '🮐';
        }
    }
    rows.map(|row| String::from_iter(row).trim_end().to_owned()).into()
}

fn top_rows(screen: &str) -> Vec<&str> {
    screen.lines().take(ROWS).collect()
}

/// Steps that have the computer solve a game, and do `after_move` for each move.
fn watch_solver(discs: usize, after_move: impl Fn(usize) -> String) -> String {
    let start = format!(r#"wait "HOW MANY"; type "{discs}"; wait "TO SOLVE"; type "Y""#);
    (1..1 << discs)
        .fold(start, |steps, count| format!(r#"{steps}; wait "MOVES {count} "; {}"#, after_move(count)))
}

#[test]
fn the_committed_files_are_what_the_listings_build() {
    for (listing, file) in [("hanoi.bas", "hanoi.p")] {
        let (sandbox, folder) = (Sandbox::default(), project("programs/hanoi"));
        sandbox.run(&["build", folder.join(listing).to_str().unwrap(), "-o", file]).success();
        assert!(sandbox.read(file) == std::fs::read(folder.join(file)).unwrap(), "rebuild {file}");
    }
}

#[test]
fn the_zx81_goldens_show_solved_towers() {
    for discs in 1..=8 {
        let golden = std::fs::read_to_string(project(&format!("tests/scripts/hanoi/solved-{discs}.txt")));
        assert_eq!(top_rows(&golden.unwrap()), zx81_picture(solution(discs).last().unwrap()));
    }
}

#[test]
fn both_zx81_solver_cycles_draw_every_position_of_the_shortest_solution() {
    for discs in [3, 4] {
        let sandbox = Sandbox::default();
        let steps = watch_solver(discs, |count| format!(r#"save "{count}.txt""#));
        sandbox.run(&["run", "hanoi", "--do", &steps]).success();
        for (count, pegs) in solution(discs).iter().enumerate().skip(1) {
            let screen = String::from_utf8(sandbox.read(&format!("{count}.txt"))).unwrap();
            assert_eq!(top_rows(&screen), zx81_picture(pegs), "move {count} of {discs} discs");
        }
    }
}
