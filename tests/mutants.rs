//! Tests the tester: Hanoi, Tower and the tutorial's program are broken in small seeded ways, and their
//! scripts are run on each mutant. One that passes is played again with the screen printed after every
//! step, and no error report may show. `ZXTOWER_MUTANTS` sets how many there are of each program.

pub mod common;

use common::{Sandbox, project};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::path::Path;

const WRONG_OPERATORS: [(&str, &str); 9] = [
    ("<>", "="),
    (">=", "<"),
    ("<=", ">"),
    ("<", ">"),
    (">", "<"),
    ("+", "-"),
    ("-", "+"),
    ("*", "+"),
    ("/", "*"),
];

struct Subject {
    listings: &'static [&'static str],
    scripts: &'static str,
    /// The bundled program that the listings build, and its kind of file.
    bundled: Option<(&'static str, &'static str)>,
}

/// The places in a line of BASIC that are outside quotes and after its number.
fn code_places(line: &str) -> Vec<usize> {
    let start = line.find(char::is_alphabetic).unwrap_or(line.len());
    let is_code = |at: &usize| *at >= start && line[..*at].matches('"').count().is_multiple_of(2);
    line.char_indices().map(|(at, _)| at).filter(is_code).collect()
}

fn pick<T: Clone>(items: &[T], random: &mut impl Rng) -> Option<T> {
    (!items.is_empty()).then(|| items[random.random_range(0..items.len())].clone())
}

/// The line with one mistake, if it offers the kind that is drawn. A listing check refuses misspelt keywords.
fn mutate(line: &str, random: &mut impl Rng) -> Option<String> {
    let replace =
        |at: usize, old: &str, new: &str| format!("{}{new}{}", &line[..at], &line[at + old.len()..]);
    let places = code_places(line);
    match random.random_range(0..6) {
        0 => Some(String::new()),
        1 => Some(format!("{} STOP", line.split_whitespace().next()?)),
        2 | 3 => {
            let starts_word = |at: &usize| {
                line[*at..].starts_with(char::is_alphabetic) && !line[..*at].ends_with(char::is_alphanumeric)
            };
            let at = pick(&places.into_iter().filter(starts_word).collect::<Vec<_>>(), random)?;
            Some(replace(at, "?", "Z"))
        }
        _ => {
            let operator_at = |at: usize| {
                let operator = WRONG_OPERATORS.iter().find(|(old, _)| line[at..].starts_with(old))?;
                (!line[..at].ends_with(['<', '*'])).then_some((at, operator))
            };
            let (at, (old, new)) =
                pick(&places.into_iter().filter_map(operator_at).collect::<Vec<_>>(), random)?;
            Some(replace(at, old, new))
        }
    }
}

fn files_in(folder: &str) -> Vec<String> {
    let names = std::fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap().file_name());
    let mut paths: Vec<String> = names.map(|name| format!("{folder}/{}", name.display())).collect();
    paths.sort();
    paths
}

/// A row such as `2 Variable not found, 10:1` or `2/10`, other than OK, STOP and BREAK.
fn is_error_report(row: &str) -> bool {
    let row = row.trim_matches(['│', ' ']);
    let is_number = |text: &str| text.parse::<u16>().is_ok();
    let has_place = row.rsplit_once(", ").and_then(|(_, place)| place.split_once(':'));
    let is_report = has_place.is_some_and(|(line, statement)| is_number(line) && is_number(statement))
        || row.split_once('/').is_some_and(|(code, line)| code.len() == 1 && is_number(line));
    is_report && !row.starts_with(['0', '9', 'D', 'L'])
}

impl Subject {
    fn scripts(&self) -> Vec<String> {
        files_in(self.scripts).into_iter().filter(|path| path.ends_with(".zxt")).collect()
    }

    /// A copy of the project's files with one listing changed. None if that does not build.
    fn sandbox(&self, listing: &str, text: &str) -> Option<Sandbox> {
        let sandbox = Sandbox::default();
        let folder = Path::new(listing).parent()?.to_str()?;
        let mut includes = files_in(Path::new(self.scripts).parent()?.to_str()?);
        includes.retain(|path| path.ends_with(".zxi"));
        for path in [files_in(folder), files_in(self.scripts), includes].concat() {
            sandbox.write(&path, std::fs::read(project(&path)).unwrap());
        }
        sandbox.write(listing, text);
        let (name, extension) = self.bundled.unwrap_or(("built", "tap"));
        let file = format!("{name}.{extension}");
        let built = sandbox.run(&[&["build", "-o", &file], self.listings].concat());
        (built.status == Some(0))
            .then(|| sandbox.write(&format!("{}/{name}", self.scripts), sandbox.read(&file)))?;
        Some(sandbox)
    }

    fn passes(&self, sandbox: &Sandbox) -> bool {
        self.scripts().iter().all(|script| sandbox.run(&["test", "-j", "1", script]).status == Some(0))
    }

    /// The reports are read from the screen here, so that the verdict is not its own witness.
    fn shows_an_error(&self, sandbox: &Sandbox) -> bool {
        self.scripts().iter().any(|script| {
            let steps = std::fs::read_to_string(project(script)).unwrap();
            let watched = |step: &str| match step.split(' ').next() {
                Some("wait" | "expect") => format!("{step}\nprint screen\n"),
                _ => format!("{step}\n"),
            };
            sandbox.write(script, steps.lines().map(watched).collect::<String>() + "wait 3s\nprint screen\n");
            sandbox.run(&["test", "-j", "1", script]).stdout.lines().any(is_error_report)
        })
    }

    fn try_mutants(&self, usual_count: usize) {
        let count = std::env::var("ZXTOWER_MUTANTS").map_or(usual_count, |count| count.parse().unwrap());
        let read = |listing: &&str| std::fs::read_to_string(project(listing)).unwrap().replace("\\\n", "");
        let texts: Vec<String> = self.listings.iter().map(read).collect();
        assert!(self.passes(&self.sandbox(self.listings[0], &texts[0]).unwrap()), "the program itself fails");
        let is_code =
            |line: &str| line.trim().starts_with(|c: char| c.is_ascii_digit()) && !line.contains(" REM");
        let lines: Vec<(usize, &str)> = (texts.iter().enumerate())
            .flat_map(|(file, text)| text.lines().filter(|line| is_code(line)).map(move |line| (file, line)))
            .collect();
        let (mut random, mut tried) = (TestRng::from_seed(RngAlgorithm::ChaCha, &[3; 32]), Vec::new());
        let mut survivors = 0;
        for _ in 0..20 * count {
            let (file, line) = pick(&lines, &mut random).unwrap();
            let Some(mutant) = mutate(line, &mut random).filter(|mutant| mutant != line) else { continue };
            let text = texts[file].replace(&format!("\n{line}\n"), &format!("\n{mutant}\n"));
            if tried.len() == count || tried.contains(&text) {
                continue;
            }
            let Some(sandbox) = self.sandbox(self.listings[file], &text) else { continue };
            tried.push(text);
            if self.passes(&sandbox) {
                println!("survived in {}:\n  - {line}\n  + {mutant}", self.listings[file]);
                assert!(!self.shows_an_error(&sandbox), "a mutant that ends in an error passed");
                survivors += 1;
            }
        }
        println!("{}: {survivors} of {} mutants survived", self.scripts, tried.len());
        assert!(
            survivors * 5 <= tried.len() && !tried.is_empty(),
            "the scripts let too many mutants through"
        );
    }
}

#[test]
fn the_tutorials_program() {
    let listings = &["tests/scripts/tutorial/mean.bas"];
    Subject { listings, scripts: "tests/scripts/tutorial", bundled: None }.try_mutants(12);
}

#[test]
#[ignore = "slow: run it on an optimised build"]
fn hanoi_on_the_zx81() {
    let listings = &["programs/hanoi/hanoi.bas"];
    Subject { listings, scripts: "tests/scripts/hanoi/zx81", bundled: Some(("hanoi", "p")) }.try_mutants(25);
}

#[test]
#[ignore = "slow: run it on an optimised build"]
fn hanoi_in_colour() {
    let listings = &["programs/hanoi/hanoi-colour.bas"];
    Subject { listings, scripts: "tests/scripts/hanoi/colour", bundled: Some(("hanoi", "tap")) }
        .try_mutants(25);
}

#[test]
#[ignore = "slow: run it on an optimised build"]
fn tower() {
    let listings = &[
        "programs/tower/main.bas",
        "programs/tower/game.bas",
        "programs/tower/puzzle.bas",
        "programs/tower/solver.bas",
    ];
    Subject { listings, scripts: "tests/scripts/tower", bundled: Some(("tower", "tap")) }.try_mutants(25);
}
