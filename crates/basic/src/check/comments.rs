//! Comments that speak to the checker: `# check: allow CODE`, `# check: allow-file CODE` and `# check: part`.

use std::collections::HashSet;
use std::ops::Range;

use super::WARNINGS;
use crate::diagnostic;
use crate::finding::Finding;
use crate::scan::Scan;

#[derive(Default)]
pub struct Comments {
    /// Where the listing says that it is only part of a program.
    pub part: Option<Range<usize>>,
    /// Comments that could not be understood.
    pub faults: Vec<Finding>,
    in_file: HashSet<&'static str>,
    /// Each code with an index into `starts`.
    in_line: HashSet<(&'static str, usize)>,
    /// Where each line of BASIC, and the auto-start line's number, starts in the text. In order.
    starts: Vec<usize>,
}

impl Comments {
    pub fn read(scan: &Scan) -> Self {
        let auto_start = scan.auto_start().map(|jump| jump.span.start);
        let mut starts: Vec<usize> =
            scan.lines.iter().map(|line| line.digits.start).chain(auto_start).collect();
        starts.sort_unstable();
        let mut comments = Self { starts, ..Self::default() };
        for span in diagnostic::lines(scan.text) {
            let line = scan.text[span.clone()].trim_start();
            let comment = ["#", "'", ";", "//"].into_iter().find_map(|mark| line.strip_prefix(mark));
            let comment = comment.unwrap_or_default().trim_start().to_ascii_lowercase();
            if let Some(request) = comment.strip_prefix("check:") {
                comments.add(request, span.end - line.len()..span.end);
            }
        }
        comments
    }

    /// A reason may follow in brackets. Any other comment that starts with `check:` is prose.
    fn add(&mut self, request: &str, span: Range<usize>) {
        let request = request.split('(').next().unwrap_or_default();
        let words: Vec<&str> = request.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["part"] => self.part = Some(span),
            [verb @ ("allow" | "allow-file"), ref codes @ ..] => {
                let known: Vec<_> =
                    codes.iter().filter_map(|code| WARNINGS.into_iter().find(|it| it == code)).collect();
                if known.len() < codes.len().max(1) {
                    let message = format!("`{verb}` takes these codes: {}", WARNINGS.join(", "));
                    self.faults.push(Finding::warning("unknown-code", message, span.clone()));
                }
                if verb == "allow" {
                    let next = self.starts.partition_point(|&start| start < span.end);
                    self.in_line.extend(known.into_iter().map(|code| (code, next)));
                } else {
                    self.in_file.extend(known);
                }
            }
            _ => {}
        }
    }

    pub fn allows(&self, warning: &Finding) -> bool {
        let line = self.starts.partition_point(|&start| start <= warning.span.start).checked_sub(1);
        self.in_file.contains(warning.code)
            || line.is_some_and(|line| self.in_line.contains(&(warning.code, line)))
    }
}
