//! The source map from BASIC line numbers to lines of the user's listings, for traces, coverage and errors.

use crate::load::content::Content;
use crate::load::sources::{self, Source};
use basic::diagnostic::{self, Diagnostic};
use basic::{Dialect, Language, Program};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// Longer lines are truncated in traces and profiles.
const LONGEST_SHOWN: usize = 120;

pub struct Listing {
    pub name: String,
    /// None for BASIC that came from anything but a text file.
    pub path: Option<PathBuf>,
    pub text: String,
    pub language: Language,
    pub program: Program,
    /// For each BASIC line, the number and the byte range of the line of text that it starts on.
    pub lines: BTreeMap<u16, (usize, Range<usize>)>,
    /// The line of each label, by its name in upper case.
    pub labels: HashMap<String, u16>,
}

impl Listing {
    fn new(
        name: &str,
        path: Option<PathBuf>,
        text: String,
        part: basic::Listing,
        language: Language,
    ) -> Self {
        let extents: Vec<Range<usize>> = diagnostic::lines(&text).collect();
        let place = |(line, number): (u16, usize)| Some((line, (number, extents.get(number - 1)?.clone())));
        let lines = part.source_lines.into_iter().filter_map(place).collect();
        Self { name: name.into(), path, text, language, program: part.program, lines, labels: part.labels }
    }
}

/// The listings in the order of merging.
#[derive(Clone, Default)]
pub struct SourceMap(pub Vec<Arc<Listing>>);

#[derive(Clone)]
pub struct SourceLine {
    pub listing: Arc<Listing>,
    pub line: u16,
}

impl SourceMap {
    /// BASIC from a tape or a snapshot is mapped to the text that `zxtower list` prints.
    pub fn of(sources: &[Source], language: Language, dialect: Option<Dialect>) -> Self {
        let listing = |(source, part): (&Source, Option<basic::Listing>)| match &source.content {
            Content::Listing(text) => {
                Some(Listing::new(&source.name, source.path.clone(), text.clone(), part?, language))
            }
            _ => Self::listed(&source.name, &part?.program, language),
        };
        let parts = sources::parts(sources, language, dialect).into_iter().map(Result::ok);
        Self(sources.iter().zip(parts).filter_map(listing).map(Arc::new).collect())
    }

    /// For a program with no source file: one that was typed in, or loaded by another.
    /// `loads` is how many other programs have been loaded.
    pub fn in_memory(loads: usize, program: &Program, language: Language) -> Self {
        let name = if loads == 0 { "the program".into() } else { format!("loaded program {loads}") };
        Self(Self::listed(&name, program, language).map(Arc::new).into_iter().collect())
    }

    fn listed(name: &str, program: &Program, language: Language) -> Option<Listing> {
        let text = basic::list(program, language, None);
        let part = basic::tokenize(&text, language, None).ok()?;
        Some(Listing::new(name, None, text, part, language))
    }

    pub fn find(&self, line: u16) -> Option<SourceLine> {
        let listing = self.0.iter().rfind(|listing| listing.lines.contains_key(&line))?;
        Some(SourceLine { listing: listing.clone(), line })
    }
}

impl SourceLine {
    fn extent(&self) -> Range<usize> {
        let extent = self.listing.lines[&self.line].1.clone();
        let text = &self.listing.text[extent.clone()];
        extent.end - text.trim_start().len()..extent.start + text.trim_end().len()
    }

    /// The number of the line of text.
    pub fn number(&self) -> usize {
        self.listing.lines[&self.line].0
    }

    /// `FILE:LINE`, or only the file's name if it is not a text.
    pub fn place(&self) -> String {
        match self.listing.path {
            Some(_) => format!("{}:{}", self.listing.name, self.number()),
            None => self.listing.name.clone(),
        }
    }

    pub fn text(&self) -> String {
        diagnostic::excerpt(&self.listing.text[self.extent()], LONGEST_SHOWN)
    }

    /// `message` as a note that quotes the line.
    pub fn note(&self, message: &str) -> String {
        match self.listing.path {
            Some(_) => {
                Diagnostic::new(message, self.extent()).render_note(&self.listing.name, &self.listing.text)
            }
            None => format!("note: {message}\n  {}", self.text()),
        }
    }
}
