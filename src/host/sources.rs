//! The files that a command names: what each is, which machine they want, and what they add up to.

use super::{files, tapes};
use crate::basic::{self, Dialect, Language, Program};
use crate::diagnostic::Diagnostic;
use crate::emulator::Media;
use crate::formats::p::PFile;
use crate::formats::tape::{self, Cued, Format, Recorded};
use crate::model::Model;
use anyhow::{Context, Result, anyhow, ensure};
use std::path::{Path, PathBuf};

include!("../../programs/bundled.rs");

/// A mistake in a text, already laid out with its place.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Mistake(String);

impl Mistake {
    pub fn new(diagnostic: &Diagnostic, name: &str, text: &str) -> Self {
        Self(diagnostic.render(name, text))
    }
}

enum Content {
    Listing(String),
    PFile(PFile),
    Tape(Cued),
}

pub struct Source {
    pub name: String,
    /// Where the file is, unless it is bundled.
    pub folder: Option<PathBuf>,
    content: Content,
    /// The machine that a bundled program was written for.
    home: Option<Model>,
}

impl Source {
    /// Opens `path` within `folder`. A bundled program's name stands for it, unless a file has it.
    pub fn open(folder: &Path, path: &Path) -> Result<Self> {
        let full = folder.join(path);
        let bundled = BUNDLED.iter().find(|(name, ..)| path.as_os_str().eq_ignore_ascii_case(name));
        let (name, bytes, home) = match bundled.filter(|_| !full.is_file()) {
            Some(&(name, model, bytes)) => (name.into(), bytes.to_vec(), Some(model)),
            None => (files::name(&full), files::read(&full)?, None),
        };
        let content = recognise(&bytes, &files::extension(path)).with_context(|| name.clone())?;
        let folder = full.parent().filter(|_| full.is_file()).map(PathBuf::from);
        Ok(Self { name, folder, content, home })
    }

    /// Opens the files to be used, and winds each tape to the program with this number or name.
    pub fn open_all(folder: &Path, paths: &[PathBuf], program: Option<&str>) -> Result<Vec<Self>> {
        let open = |path: &PathBuf| {
            let mut source = Self::open(folder, path)?;
            if let Content::Tape(cued) = &mut source.content
                && let Some(note) = tapes::choose(cued, program).with_context(|| source.name.clone())?
            {
                eprintln!("{}: {note}", source.name);
            }
            Ok(source)
        };
        paths.iter().map(open).collect()
    }

    pub fn tape(&self) -> Option<&Cued> {
        if let Content::Tape(cued) = &self.content { Some(cued) } else { None }
    }

    /// What the file holds, in lines. The first follows its name.
    pub fn describe(&self) -> Vec<String> {
        match &self.content {
            Content::Listing(text) => vec![format!("a listing, {} lines of text", text.lines().count())],
            Content::PFile(file) => vec![format!("a ZX81 program, {} bytes", file.bytes().len())],
            Content::Tape(cued) => tape::describe(cued),
        }
    }

    /// The machine that the file asks for, if it does.
    fn model(&self) -> Result<Option<Model>> {
        match &self.content {
            Content::PFile(_) => Ok(self.home.or(Some(Model::Zx81))),
            Content::Tape(cued) => Ok(self.home.or(Some(cued.model()))),
            Content::Listing(text) => {
                let Some((name, span)) = basic::declared_machine(text) else {
                    return Ok(basic::guess_language(text).map(usual_model));
                };
                let mistake = |message| Mistake::new(&Diagnostic::new(message, span), &self.name, text);
                Ok(Some(name.parse::<Model>().map_err(|error| mistake(error.to_string()))?))
            }
        }
    }

    /// The BASIC in the file, and its auto-start line.
    fn basic(&self, language: Language, dialect: Option<Dialect>) -> Result<(Program, Option<u16>)> {
        match &self.content {
            Content::Listing(text) => {
                let listing = basic::tokenize(text, language, dialect)
                    .map_err(|diagnostic| Mistake::new(&diagnostic, &self.name, text))?;
                ensure!(!listing.program.lines.is_empty(), "{}: the listing has no BASIC lines", self.name);
                Ok((listing.program, listing.auto_start))
            }
            Content::Tape(cued) => {
                let fits = cued.is_for_zx81().is_none_or(|for_zx81| for_zx81 == (language == Language::Zx81));
                ensure!(fits, "{}: the tape is for a machine with another BASIC", self.name);
                let recorded = cued.recorded(language).with_context(|| self.name.clone())?;
                Ok((recorded.program, recorded.auto_start))
            }
            Content::PFile(file) => {
                Ok((file.program().with_context(|| self.name.clone())?, file.auto_start()))
            }
        }
    }
}

fn usual_model(language: Language) -> Model {
    match language {
        Language::Zx81 => Model::Zx81,
        Language::Spectrum => Model::Spectrum48,
        Language::Spectrum128 => Model::Spectrum128,
        Language::Ts2068 => Model::Ts2068,
    }
}

/// Content decides. The extension only picks the complaint about a file that is nothing known.
fn recognise(bytes: &[u8], extension: &str) -> Result<Content> {
    ensure!(!bytes.is_empty(), "the file is empty");
    let error = match PFile::parse(bytes) {
        Ok(file) => return Ok(Content::PFile(file)),
        Err(error) => error,
    };
    if let Some(format) = Format::of(bytes) {
        return Ok(Content::Tape(Cued::first(format.parse(bytes)?)));
    }
    let text = files::decode(bytes);
    if !text.contains('\0') {
        Ok(Content::Listing(text))
    } else if let Some(format) = Format::named(extension) {
        Ok(Content::Tape(Cued::first(format.parse(bytes)?)))
    } else if matches!(extension, "p" | "81") {
        Err(error.into())
    } else {
        Err(anyhow!("not a BASIC listing or any other kind of file that zxtower opens"))
    }
}

/// The names of all the files, for a message about them together.
pub fn names(sources: &[Source]) -> String {
    sources.iter().map(|source| source.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The model that was asked for, or else the one that the first file to have a wish wants.
pub fn choose_model(asked: Option<Model>, sources: &[Source]) -> Result<Model> {
    let wishes = sources.iter().filter_map(|source| source.model().transpose());
    asked.map(Ok).into_iter().chain(wishes).next().unwrap_or(Ok(Model::Spectrum48))
}

/// All the BASIC in the files, merged by line number, and the last auto-start line among them.
pub fn merge(
    sources: &[Source],
    language: Language,
    dialect: Option<Dialect>,
) -> Result<(Program, Option<u16>)> {
    let (mut merged, mut auto_start) = (Program::default(), None);
    // A tape of code alone has nothing to merge, but the others' BASIC may load it.
    let is_code = |source: &&Source| source.tape().is_some_and(|cued| cued.programs().is_empty());
    let any_basic = !sources.iter().all(|source| is_code(&source));
    for source in sources.iter().filter(|source| !(any_basic && is_code(source))) {
        let (program, start) = source.basic(language, dialect)?;
        merged.merge(program);
        auto_start = start.or(auto_start);
    }
    Ok((merged, auto_start))
}

/// What the files give a machine. A file on its own keeps more than its BASIC.
pub fn media(sources: &[Source], language: Language, dialect: Option<Dialect>) -> Result<Media> {
    if let [Source { content: Content::PFile(file), .. }] = sources {
        return Ok(Media::PFile(file.clone()));
    }
    let cued: Vec<&Cued> = sources.iter().filter_map(Source::tape).collect();
    if let ([_], &[cued]) = (sources, &cued[..]) {
        return Ok(Media::Tape(cued.clone()));
    }
    let (program, auto_start) = merge(sources, language, dialect)?;
    if !cued.is_empty() && language != Language::Zx81 {
        let name = tapes::name_for(Path::new(&sources[0].name), language);
        let recorded = Recorded { program, auto_start, variables: Vec::new() };
        let tape = tapes::with_sequels(&name, recorded, &cued).with_context(|| names(sources))?;
        return Ok(Media::Tape(Cued::first(tape)));
    }
    Ok(Media::Basic { program, auto_start })
}

/// What a file given as a ROM really is, if it is something that zxtower runs.
pub fn kind_of_program(bytes: &[u8]) -> Option<&'static str> {
    match recognise(bytes, "").ok()? {
        Content::PFile(_) => Some("a ZX81 program"),
        Content::Tape(_) => Some("a tape"),
        Content::Listing(_) => Some("a text file"),
    }
}
