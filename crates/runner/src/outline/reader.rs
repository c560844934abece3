//! Splitting the text of a script into statements, cases and rows, and following `include`.

use super::case::Case;
use super::place::{Place, StepFile};
use super::row::placeholder;
use crate::files::{self, Files};
use crate::script::{self, Scanner};
use basic::diagnostic::{Diagnostic, MOST_SHOWN, RenderedDiagnostic};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const DEEPEST_INCLUDE: usize = 32;
/// These two count a file each time that it is included.
const MOST_INCLUDES: usize = 200_000;
const MOST_INCLUDED_BYTES: usize = 64 << 20;

/// What has been read. A statement is the text of one step, not yet parsed.
#[derive(Default)]
pub struct Parts {
    pub set_up: Vec<Place>,
    pub cases: Vec<Case>,
}

#[derive(Clone)]
struct Included {
    canonical: PathBuf,
    text: Arc<str>,
    encoding_note: Option<String>,
}

pub struct Reader<'a> {
    /// None if includes are to be passed over.
    files: Option<&'a dyn Files>,
    /// The script's own file.
    own: Option<PathBuf>,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    included: HashMap<PathBuf, Included>,
    includes: usize,
    included_bytes: usize,
    /// If it is to go on after a mistake, those so far.
    pub(super) mistakes: Option<Vec<RenderedDiagnostic>>,
}

impl<'a> Reader<'a> {
    /// `path` is the script's own, if it is a file.
    pub fn new(files: Option<&'a dyn Files>, path: Option<&Path>) -> Self {
        let own = files.zip(path).map(|(files, path)| files.canonical(path));
        let open = own.iter().cloned().collect();
        Self { files, own, open, included: HashMap::new(), includes: 0, included_bytes: 0, mistakes: None }
    }

    /// One for the same script that has read nothing yet, and goes on after a mistake.
    pub(super) fn restarted(&self) -> Self {
        Self {
            open: self.own.iter().cloned().collect(),
            own: self.own.clone(),
            mistakes: Some(Vec::new()),
            ..Self::new(self.files, None)
        }
    }

    pub fn read(&mut self, file: StepFile, parts: &mut Parts) -> Result<(), RenderedDiagnostic> {
        let file = Arc::new(file);
        let mut at = 0;
        while let Some(start) = Scanner::new(&file.text[at..]).next_step().map(|offset| at + offset) {
            let rest = &file.text[start..];
            at = start + if rest.starts_with('|') { line_length(rest) } else { statement_length(rest) };
            let place = Place { file: file.clone(), span: start..at };
            if let Err(mistake) = self.add(place, parts) {
                match &mut self.mistakes {
                    Some(mistakes) if mistakes.len() < MOST_SHOWN => mistakes.push(mistake),
                    _ => return Err(mistake),
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, place: Place, parts: &mut Parts) -> Result<(), RenderedDiagnostic> {
        let is_row = place.text().starts_with('|');
        match parts.cases.last_mut() {
            Some(case) if is_row => case.add_row(place)?,
            None if is_row => {
                return Err(place.mistake("a table belongs to a case: put `case \"NAME\"` before it"));
            }
            _ if starts_with(&place, "case") => {
                // What follows a faulty heading must not join the case before it.
                let case = Case::new(&place).inspect_err(|_| parts.cases.push(Case::faulty(&place)))?;
                parts.cases.push(case)
            }
            // Its name may depend on the row, which is not known yet.
            Some(case) if starts_with(&place, "include") && has_placeholder(place.text()) => {
                self.includes += 1;
                case.statements.push(place)
            }
            _ if starts_with(&place, "include") => {
                self.include(&place, &place.folder().join(place.scan(included_name)?), parts)?
            }
            Some(case) => case.statements.push(place),
            None => parts.set_up.push(place),
        }
        Ok(())
    }

    pub fn include(
        &mut self,
        place: &Place,
        path: &Path,
        parts: &mut Parts,
    ) -> Result<(), RenderedDiagnostic> {
        self.includes += 1;
        let Some(files) = self.files else { return Ok(()) };
        let Included { canonical, text, encoding_note } =
            self.load(files, path).map_err(|error| place.mistake(&format!("{error:#}")))?;
        self.included_bytes += text.len();
        let name = files::name(path);
        let depth = std::iter::successors(Some(place), |place| place.file.included_at.as_ref()).count();
        let problem = if self.open.contains(&canonical) {
            format!("{name} includes itself, directly or through other files")
        } else if depth > DEEPEST_INCLUDE {
            format!("includes may be nested at most {DEEPEST_INCLUDE} deep")
        } else if self.includes > MOST_INCLUDES {
            format!("a script may include files at most {MOST_INCLUDES} times")
        } else if self.included_bytes > MOST_INCLUDED_BYTES {
            format!("a script may include at most {} MiB in all", MOST_INCLUDED_BYTES >> 20)
        } else {
            let folder = path.parent().unwrap_or(Path::new("")).into();
            self.open.push(canonical);
            self.read(
                StepFile { name, text, folder, encoding_note, included_at: Some(place.clone()) },
                parts,
            )?;
            self.open.pop();
            return Ok(());
        };
        Err(place.mistake(&problem))
    }

    pub fn has_files(&self) -> bool {
        self.files.is_some()
    }

    pub fn has_passed_over_includes(&self) -> bool {
        self.files.is_none() && self.includes > 0
    }

    /// The files that it has tried to include, whether or not they could be read.
    pub fn included_paths(&self) -> Vec<PathBuf> {
        let mut paths: Vec<PathBuf> = self.included.keys().cloned().collect();
        paths.sort();
        paths
    }

    fn load(&mut self, files: &dyn Files, path: &Path) -> anyhow::Result<Included> {
        if let Some(included) = self.included.get(path) {
            return Ok(included.clone());
        }
        let unread = Included { canonical: files.canonical(path), text: "".into(), encoding_note: None };
        let included = self.included.entry(path.into()).or_insert(unread);
        let name = files::name(path);
        anyhow::ensure!(
            !name.contains("{machine}"),
            "the name of an included file cannot depend on the machine"
        );
        // Reading a pipe could wait for ever.
        anyhow::ensure!(files.is_file(path) || !files.exists(path), "{name} is not a plain file");
        let (text, encoding_note) = files::decode_with_note(&files.read(path)?);
        (included.text, included.encoding_note) = (text.into(), encoding_note);
        Ok(included.clone())
    }
}

pub fn starts_with(statement: &Place, word: &str) -> bool {
    Scanner::new(statement.text()).word().eq_ignore_ascii_case(word)
}

pub fn included_name(scanner: &mut Scanner) -> Result<String, Diagnostic> {
    scanner.word();
    scanner.name("a file name")
}

pub fn has_placeholder(text: &str) -> bool {
    text.match_indices('{').any(|(at, _)| placeholder(&text[at..]).is_some())
}

fn line_length(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

/// After a quote that is never closed, it takes the whole line, and leaves the mistake to the parser.
fn statement_length(text: &str) -> usize {
    let mut scanner = Scanner::new(text);
    while !scanner.at_step_end() {
        if scanner.expression("a step").is_err() {
            return line_length(text);
        }
        if script::is_sharp(&text[..scanner.end()], &text[scanner.end()..]) {
            scanner.accept("#");
        }
    }
    scanner.run_of(|_| false);
    scanner.end()
}
