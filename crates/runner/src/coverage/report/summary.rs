//! The summary of coverage for a terminal: a table each for lines, branches and routines.

use super::{FileCoverage, Share};

const MOST_LISTED: usize = 12;

pub fn summary(files: &[FileCoverage]) -> String {
    let tables = [
        table("Coverage", files, FileCoverage::line_share, missed_lines),
        table("Branches", files, FileCoverage::branch_share, one_way_ifs),
        table("Routines", files, FileCoverage::routine_share, missed_routines),
    ];
    Some(tables.concat())
        .filter(|text| !text.is_empty())
        .unwrap_or("Coverage: no listing was loaded\n".into())
}

/// Empty if no file has anything of the kind.
fn table(
    title: &str,
    files: &[FileCoverage],
    share: fn(&FileCoverage) -> Share,
    missed: fn(&FileCoverage) -> String,
) -> String {
    let row = |share: Share, name: &str, missed: &str| {
        format!("{:>6} {:>9}  {name}{missed}\n", share.percent(), format!("{}/{}", share.hit, share.all))
    };
    let counted = files.iter().filter(|file| share(file).all > 0);
    let rows: String = counted.map(|file| row(share(file), &file.name, &missed(file))).collect();
    if rows.is_empty() {
        return rows;
    }
    format!("{title}\n{rows}{}", row(files.iter().map(share).sum(), "total", ""))
}

fn list(heading: &str, items: impl Iterator<Item = String>) -> String {
    let mut items: Vec<String> = items.take(MOST_LISTED + 1).collect();
    items.get_mut(MOST_LISTED).into_iter().for_each(|item| *item = "...".into());
    if items.is_empty() { String::new() } else { format!("  {heading}: {}", items.join(", ")) }
}

fn missed_lines(file: &FileCoverage) -> String {
    list("not run", file.lines.iter().filter(|(_, line)| line.count == 0).map(|(at, _)| at.to_string()))
}

fn missed_routines(file: &FileCoverage) -> String {
    list("not run", file.routines.iter().filter(|routine| !routine.has_run).map(|it| it.name.clone()))
}

fn one_way_ifs(file: &FileCoverage) -> String {
    let never = |way: bool| {
        file.lines.iter().flat_map(move |(number, line)| {
            let missed = (1..).zip(&line.ifs).filter(move |(_, ways)| ways.missed_way() == Some(way));
            missed.map(move |(nth, _)| match line.ifs.len() {
                1 => number.to_string(),
                _ => format!("{number} (IF {nth})"),
            })
        })
    };
    list("never true", never(true)) + &list("never false", never(false))
}
