//! Coverage as one page of HTML, with no script and no other file.

use super::{FileCoverage, IfCoverage, LineCoverage, RoutineCoverage, Share};
use crate::html::escape;
use basic::diagnostic;

const STYLE: &str = include_str!("page.css");
const MEASURES: [(&str, Measure); 3] = [
    ("Lines", FileCoverage::line_share),
    ("Branches", FileCoverage::branch_share),
    ("Routines", FileCoverage::routine_share),
];

type Measure = fn(&FileCoverage) -> Share;

pub fn html(files: &[FileCoverage]) -> String {
    let sections: String = files.iter().enumerate().map(|(index, file)| section(index, file)).collect();
    let overview = if files.is_empty() { "<p>No listing was loaded.</p>\n".into() } else { overview(files) };
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>Coverage</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<main>\n\
         <h1 id=\"top\">Coverage</h1>\n{overview}{sections}</main>\n</body>\n</html>\n"
    )
}

fn table(class: &str, headings: &[&str], rows: &str) -> String {
    let headings: String =
        headings.iter().map(|heading| format!("<th scope=\"col\">{heading}</th>")).collect();
    format!(
        "<div class=\"scroll\"><table class=\"{class}\">\n<thead><tr>{headings}</tr></thead>\n\
         <tbody>\n{rows}</tbody>\n</table></div>\n"
    )
}

fn overview(files: &[FileCoverage]) -> String {
    let total = |measure: Measure| files.iter().map(measure).sum::<Share>();
    let measures: Vec<_> = MEASURES.into_iter().filter(|&(_, measure)| total(measure).all > 0).collect();
    let row = |heading: String, share: &dyn Fn(Measure) -> Share| {
        let cells: String = measures.iter().map(|&(_, measure)| share_cell(share(measure))).collect();
        format!("<tr><th scope=\"row\">{heading}</th>{cells}</tr>\n")
    };
    let file_row = |(index, file): (usize, &FileCoverage)| {
        row(format!("<a href=\"#f{index}\">{}</a>", escape(&file.name)), &|measure| measure(file))
    };
    let rows = files.iter().enumerate().map(file_row).collect::<String>() + &row("Total".into(), &total);
    let headings: Vec<&str> = ["File"].into_iter().chain(measures.iter().map(|&(name, _)| name)).collect();
    table("files", &headings, &rows)
}

fn share_cell(share @ Share { hit, all }: Share) -> String {
    if all == 0 {
        return "<td></td>".into();
    }
    let bar = format!("<progress value=\"{hit}\" max=\"{all}\" aria-hidden=\"true\"></progress>");
    format!("<td>{bar} <b>{}</b> {hit}/{all}</td>", share.percent())
}

fn section(index: usize, file: &FileCoverage) -> String {
    let mut body = format!("<h2 id=\"f{index}\">{}</h2>\n", escape(&file.name));
    body += &links(index, file, "Not run", |line| line.count == 0);
    body += &links(index, file, "An IF went only one way", is_half_taken);
    if !file.routines.is_empty() {
        let rows: String = file.routines.iter().map(|routine| routine_row(index, routine)).collect();
        body += &table("routines", &["Routine", "Address", "Calls", "Note"], &rows);
    }
    if !file.lines.is_empty() {
        if file.text.is_none() {
            body += "<p>The source could not be read.</p>\n";
        }
        body += &table("source", &["Line", "Count", "Note", "Source"], &source_rows(index, file));
    }
    format!("<section>\n{body}<p><a href=\"#top\">All files</a></p>\n</section>\n")
}

fn is_half_taken(line: &LineCoverage) -> bool {
    line.ifs.iter().any(|ways| ways.missed_way().is_some())
}

/// Links to the lines that `is_wanted` picks. A run of them has one link.
fn links(index: usize, file: &FileCoverage, heading: &str, is_wanted: fn(&LineCoverage) -> bool) -> String {
    let lines: Vec<(usize, bool)> = file.lines.iter().map(|(&at, line)| (at, is_wanted(line))).collect();
    let runs = lines.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1);
    let link = |run: &[(usize, bool)]| {
        let (first, last) = (run[0].0, run[run.len() - 1].0);
        let rest = if last > first { format!("–{last}") } else { String::new() };
        format!("<a href=\"#f{index}-{first}\">{first}{rest}</a>")
    };
    let links: Vec<String> = runs.map(link).collect();
    if links.is_empty() { String::new() } else { format!("<p>{heading}: {}</p>\n", links.join(", ")) }
}

fn routine_row(index: usize, routine: &RoutineCoverage) -> String {
    let RoutineCoverage { name, address, line, calls, has_run } = routine;
    let name = line.map_or(escape(name), |line| format!("<a href=\"#f{index}-{line}\">{}</a>", escape(name)));
    let (class, note) = if *has_run { ("run", "") } else { ("missed", "✗ not run") };
    format!(
        "<tr class=\"{class}\"><th scope=\"row\">{name}</th><td>${address:04X}</td><td>{calls}</td>\
         <td>{note}</td></tr>\n"
    )
}

/// Every line of the text, and any counted line past its end, as after an edit with no new build.
fn source_rows(index: usize, file: &FileCoverage) -> String {
    let text = file.text.as_deref().unwrap_or_default().trim_end();
    let shown: Vec<&str> = diagnostic::lines(text).map(|extent| &text[extent]).collect();
    let beyond = file.lines.range(shown.len() + 1..).map(|(&number, _)| (number, ""));
    let row = |(number, source): (usize, &str)| {
        let line = file.lines.get(&number);
        let (class, note) = match line {
            None => ("plain", String::new()),
            Some(line) if line.count == 0 && line.ifs.iter().all(|&ways| ways == IfCoverage::default()) => {
                ("missed", "✗ not run".into())
            }
            Some(line) if line.count == 0 => {
                ("missed", format!("✗ not run from its start<br>{}", ways(line)))
            }
            Some(line) => (if is_half_taken(line) { "half" } else { "run" }, ways(line)),
        };
        let count = line.map(|line| line.count.to_string()).unwrap_or_default();
        format!(
            "<tr id=\"f{index}-{number}\" class=\"{class}\"><th scope=\"row\">{number}</th><td>{count}</td>\
             <td>{note}</td><td><code>{}</code></td></tr>\n",
            escape(source)
        )
    };
    (1..).zip(shown.iter().copied()).chain(beyond).map(row).collect()
}

fn ways(line: &LineCoverage) -> String {
    let describe = |(nth, ways): (usize, &IfCoverage)| {
        let name = if line.ifs.len() > 1 { format!("IF {nth}: ") } else { String::new() };
        match (ways.times_true, ways.times_false) {
            (0, 0) => format!("<b>✗ {name}neither way</b>"),
            (0, times) => format!("<b>◐ {name}never true</b>, false {times}"),
            (times, 0) => format!("<b>◐ {name}never false</b>, true {times}"),
            (times_true, times_false) => format!("{name}true {times_true}, false {times_false}"),
        }
    };
    (1..).zip(&line.ifs).map(describe).collect::<Vec<_>>().join("<br>")
}
