//! [`Source`], an opened input file; and choosing a model for several sources and merging their BASIC.

use crate::Host;
use crate::files;
use crate::load::content::{Content, NotAProgram};
use crate::load::describe;
use crate::load::launch::Setup;
use crate::load::recordings;
use crate::load::tapes;
use crate::load::zips;
use anyhow::{Context, Result, bail, ensure};
use basic::diagnostic::{Diagnostic, RenderedDiagnostic};
use basic::{Dialect, Language, Listing, Merge};
use emulator::{Emulator, Media};
use media::firmware::Firmware;
use media::formats::archive;
use media::formats::p::PFile;
use media::formats::tape::{SavedProgram, TapeCursor};
use media::model::{Family, Model};
use media::tape::Tape;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Source {
    pub name: String,
    /// Where the file is, unless it is bundled.
    pub path: Option<PathBuf>,
    /// The file that was taken from a zip.
    pub member: Option<String>,
    /// The usual extension of its format, whatever the file's own is.
    pub format: &'static str,
    /// A tape's machine is to be told from its bytes alone, which is far quicker than a trial run.
    pub skips_trial: bool,
    pub(crate) content: Content,
    /// The machine that a bundled program was written for, or that a listing's extension names.
    home: Option<Model>,
    /// The dialect that the user asked for, which may imply a listing's model.
    dialect: Option<Dialect>,
    /// The choices that were made for the user.
    notes: Vec<String>,
}

/// The bundled program of this name, in the version for `model` if there is one.
fn bundled(name: &Path, model: Option<Model>) -> Option<(&'static str, Model, &'static [u8])> {
    let versions = programs::ALL.iter().filter(|program| name.as_os_str().eq_ignore_ascii_case(program.name));
    let versions = versions
        .filter_map(|program| Some((program.name, program.machine.parse::<Model>().ok()?, program.file)));
    versions.min_by_key(|(_, home, _)| model.is_some_and(|model| model.family() != home.family()))
}

fn home_of(path: &Path) -> Option<Model> {
    (files::extension(path) == "b81").then_some(Model::Zx81)
}

impl Source {
    /// Opens `path` within `folder`, at the program that `setup` asks for. The name of a bundled program
    /// opens that program, unless a file has the name.
    pub fn open(host: &Host, folder: &Path, path: &Path, setup: &Setup) -> Result<Self> {
        let full = folder.join(path);
        match bundled(path, setup.model).filter(|_| !host.files.is_file(&full)) {
            Some((name, model, bytes)) => {
                Ok(Self { home: Some(model), ..Self::from_bytes(Path::new(name), bytes, setup)? })
            }
            None => Self::of_file(host, &full, &host.files.read(&full)?, setup),
        }
    }

    /// As [`Self::open`], for a file that has been read.
    pub fn of_file(host: &Host, path: &Path, bytes: &[u8], setup: &Setup) -> Result<Self> {
        let mut source = Self::from_bytes(path, bytes, setup)?;
        if let Content::Recording(recording) = &mut source.content {
            recordings::find_snapshots_in_folder(recording, path, &*host.files)
                .with_context(|| source.name.clone())?;
        }
        Ok(Self { path: host.files.is_file(path).then(|| path.into()), ..source })
    }

    /// `path` gives the name and the extension, and need not exist.
    pub fn from_bytes(path: &Path, bytes: &[u8], setup: &Setup) -> Result<Self> {
        let mut name = files::name(path);
        let (mut selector, mut notes) = (setup.program.as_deref(), Vec::new());
        let mut member = None;
        let (mut content, bytes) = if archive::is_zip(bytes) {
            let chosen = zips::choose(bytes, selector).with_context(|| name.clone())?;
            if chosen.by_selector {
                selector = None;
            } else if chosen.candidates.len() > 1 {
                let all = zips::numbered(&chosen.candidates);
                let which = if chosen.name == chosen.candidates[0] { "first" } else { "first side" };
                notes.push(format!("the {which} of {all}; choose with --program N or NAME"));
            }
            name = format!("{name}: {}", chosen.name);
            member = Some(chosen.name);
            (chosen.content, Cow::Owned(chosen.bytes))
        } else {
            (Content::of_file(bytes, path).with_context(|| name.clone())?, Cow::Borrowed(bytes))
        };
        if let Content::Listing(_) = content {
            notes.extend(files::decode_with_note(&bytes).1);
        }
        if let Content::Tape(cursor) = &mut content {
            notes.extend(tapes::choose(cursor, selector).with_context(|| name.clone())?);
        }
        if let Content::Snapshot(_, snapshot) = &content
            && let Some(later) = snapshot.named_machine
        {
            notes.push(format!(
                "a snapshot of a {later}; it runs as a {}, with no disks",
                snapshot.model.title()
            ));
        }
        let home = home_of(path);
        let format = content.format(&bytes, &files::extension(member.as_ref().map_or(path, Path::new)));
        Ok(Self {
            name,
            path: None,
            member,
            format,
            skips_trial: false,
            content,
            home,
            dialect: setup.dialect,
            notes,
        })
    }

    pub fn listing(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            path: None,
            member: None,
            format: "bas",
            skips_trial: false,
            content: Content::Listing(text.into()),
            home: None,
            dialect: None,
            notes: Vec::new(),
        }
    }

    /// A listing whose extension may name its machine.
    pub fn listing_at(path: &Path, text: &str) -> Self {
        Self { home: home_of(path), ..Self::listing(&files::name(path), text) }
    }

    /// Opens the files to be used, and tells the user of any choice that was made for them.
    pub fn open_all(host: &Host, folder: &Path, paths: &[PathBuf], setup: &Setup) -> Result<Vec<Self>> {
        paths
            .iter()
            .map(|path| Self::open(host, folder, path, setup).inspect(|source| source.tell_notes(host)))
            .collect()
    }

    pub fn tell_notes(&self, host: &Host) {
        self.notes.iter().for_each(|note| host.note(format!("{}: {note}", self.name)));
    }

    /// The text, if it is a listing.
    pub fn text(&self) -> Option<&str> {
        if let Content::Listing(text) = &self.content { Some(text) } else { None }
    }

    /// For a file that was only found in a folder. Fails on text that has neither the name nor the look of a
    /// listing, such as a README.
    pub fn refuse_other_text(&self) -> Result<()> {
        let is_named_so = matches!(&*files::extension(Path::new(&self.name)), "bas" | "b81");
        let names_machine = self.text().is_some_and(|text| basic::declared_machine(text).is_some());
        if is_named_so || names_machine || self.content.looks_runnable() {
            return Ok(());
        }
        Err(NotAProgram("it is text, and not a BASIC listing")).context(self.name.clone())
    }

    pub fn tape(&self) -> Option<&TapeCursor> {
        if let Content::Tape(cursor) = &self.content { Some(cursor) } else { None }
    }

    /// The whole tape, or one that holds the ZX81 program.
    pub fn for_the_deck(&self) -> Result<Tape> {
        match &self.content {
            Content::Tape(cursor) => cursor.tape.with_every_branch().with_context(|| self.name.clone()),
            Content::PFile(file) => {
                tapes::zx81_tape(&tapes::name_for(Path::new(&self.name), Language::Zx81), file)
            }
            _ => bail!("{} is not a tape", self.name),
        }
    }

    /// The whole of a saved ZX81 program, with its variables and its screen.
    pub fn p_file(&self) -> Option<Result<PFile>> {
        match &self.content {
            Content::PFile(file) => Some(Ok(file.clone())),
            _ => Some(self.tape()?.p_file()?.with_context(|| self.name.clone())),
        }
    }

    /// What the file holds, in lines. The first follows its name.
    pub fn describe(&self, model: Model, dialect: Option<Dialect>) -> Result<Vec<String>> {
        let mut lines = describe::content(&self.content);
        lines.push(format!("machine: {model}"));
        match self.basic(emulator::language(model), dialect) {
            Ok(Listing { program, auto_start, .. }) if !program.lines.is_empty() => {
                lines.push(describe::program(&program, auto_start))
            }
            Err(error) if matches!(self.content, Content::Listing(_)) => return Err(error),
            _ => {}
        }
        Ok([lines, self.notes.clone()].concat())
    }

    /// The model that the file names or implies, if any.
    fn model(&self) -> Result<Option<Model>> {
        match &self.content {
            Content::PFile(_) => Ok(self.home.or(Some(Model::Zx81))),
            Content::Snapshot(_, snapshot) => Ok(Some(snapshot.model)),
            Content::Recording(recording) => Ok(recording.model()),
            Content::Cartridge(_) => Ok(Some(Model::Ts2068)),
            Content::Picture(picture) => Ok((picture.control != 0).then_some(Model::Ts2068)),
            Content::Tape(cursor) => Ok(self
                .home
                .or_else(|| Some(if self.skips_trial { cursor.model() } else { tape_model(cursor) }))),
            Content::Listing(text) => {
                let Some((name, span)) = basic::declared_machine(text) else {
                    return Ok(self
                        .home
                        .or_else(|| basic::guess(text, self.dialect).language.map(usual_model)));
                };
                let mistake =
                    |message| RenderedDiagnostic::new(&Diagnostic::new(message, span), &self.name, text);
                Ok(Some(name.parse::<Model>().map_err(|error| mistake(error.to_string()))?))
            }
        }
    }

    /// Whether it is a listing that names no machine, and could be for either family.
    fn suits_both_families(&self) -> bool {
        matches!(&self.content, Content::Listing(text)
            if self.home.is_none() && basic::declared_machine(text).is_none() && basic::guess(text, self.dialect).suits_both)
    }

    /// The BASIC in the file on its own. Only a text has source lines and notes.
    pub(crate) fn basic(&self, language: Language, dialect: Option<Dialect>) -> Result<Listing> {
        let (program, auto_start, variables) = match &self.content {
            Content::Listing(text) => {
                let mut merge = Merge::default();
                let placed = merge.place(text, dialect);
                return self.checked(text, merge.tokenize(placed, language));
            }
            Content::Tape(cursor) => {
                let fits =
                    cursor.is_for_zx81().is_none_or(|for_zx81| for_zx81 == (language == Language::Zx81));
                ensure!(fits, "{}: the tape is for a machine with another BASIC", self.name);
                let recorded = cursor.saved_program(language).with_context(|| self.name.clone())?;
                let file = self.p_file().transpose()?;
                let variables = file.map_or(recorded.variables, |file| file.variables().to_vec());
                (recorded.program, recorded.auto_start, variables)
            }
            Content::Snapshot(_, snapshot) => {
                let emulator = Emulator::resume(snapshot, &Firmware::builtin(snapshot.model));
                let fits = (snapshot.model.family() == Family::Zx81) == (language == Language::Zx81);
                ensure!(fits, "{}: the snapshot is of a machine with another BASIC", self.name);
                (emulator.basic().program().with_context(|| self.name.clone())?, None, Vec::new())
            }
            Content::Cartridge(_) | Content::Picture(_) | Content::Recording(_) => {
                bail!("{} is {}, with no BASIC to list or merge", self.name, self.content.kind())
            }
            Content::PFile(file) => {
                ensure!(
                    language == Language::Zx81,
                    "{}: it is a ZX81 program, which has another BASIC",
                    self.name
                );
                let program = file.program().with_context(|| self.name.clone())?;
                (program, file.auto_start(), file.variables().to_vec())
            }
        };
        Ok(Listing { program, auto_start, variables, ..Listing::default() })
    }

    fn checked(&self, text: &str, read: Result<Listing, Vec<Diagnostic>>) -> Result<Listing> {
        let listing = read.map_err(|mistakes| {
            RenderedDiagnostic::all(mistakes, &self.name, text).expect("a listing fails only by a mistake")
        })?;
        ensure!(!listing.program.lines.is_empty(), "{}: the listing has no BASIC lines", self.name);
        Ok(listing)
    }
}

fn tape_model(cursor: &TapeCursor) -> Model {
    match cursor.model() {
        Model::Spectrum48 if Emulator::needs_ram_banks(cursor) => Model::Spectrum128,
        model => model,
    }
}

pub(crate) fn usual_model(language: Language) -> Model {
    match language {
        Language::Zx81 => Model::Zx81,
        Language::Spectrum => Model::Spectrum48,
        Language::Spectrum128 => Model::Spectrum128,
        Language::Ts2068 => Model::Ts2068,
    }
}

/// The names of all the files, for a message about them together.
pub fn names(sources: &[Source]) -> String {
    sources.iter().map(|source| source.name.as_str()).collect::<Vec<_>>().join(", ")
}

/// The model that the user asked for, or else that of the first file that implies one, or else the 48K.
pub fn wanted_model(asked: Option<Model>, sources: &[Source]) -> Result<Model> {
    let implied = sources.iter().filter_map(|source| source.model().transpose());
    asked.map(Ok).into_iter().chain(implied).next().unwrap_or(Ok(Model::Spectrum48))
}

/// As `wanted_model`, and the user is told if the other family would do as well.
pub fn choose_model(host: &Host, asked: Option<Model>, sources: &[Source]) -> Result<Model> {
    let model = wanted_model(asked, sources)?;
    if asked.is_none() && !sources.is_empty() && sources.iter().all(Source::suits_both_families) {
        let (taken, other, name) = if model.family() == Family::Spectrum {
            ("Spectrum", "ZX81", Model::Zx81)
        } else {
            ("ZX81", "Spectrum", Model::Spectrum48)
        };
        host.note(format!(
            "{}: read as {taken} BASIC, though the {other} fits too; choose that with --machine {name}, \
             or a line `#!machine {name}`",
            names(sources)
        ));
    }
    Ok(model)
}

/// The BASIC of each file as part of one program, in which labels are shared.
pub fn parts(sources: &[Source], language: Language, dialect: Option<Dialect>) -> Vec<Result<Listing>> {
    let mut merge = Merge::default();
    let mut parts = Vec::new();
    let mut texts = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        if let Content::Listing(text) = &source.content {
            texts.push((index, text, merge.place(text, dialect)));
        } else {
            parts.push(source.basic(language, dialect).inspect(|part| merge.reserve(&part.program)));
        }
    }
    // Only now are all the labels known.
    for (index, text, placed) in texts {
        let listing = merge.tokenize(placed, language);
        parts.insert(index, sources[index].checked(text, listing));
    }
    parts
}

/// All the BASIC in the files: lines merged by number, variables by name, and the last auto-start line. The
/// tokenizer's notes go to `host`.
pub fn merge(
    host: &Host,
    sources: &[Source],
    language: Language,
    dialect: Option<Dialect>,
) -> Result<SavedProgram> {
    let mut merged = SavedProgram::default();
    // A tape of code alone has nothing to merge, but the others' BASIC may load it.
    let is_code = |source: &Source| source.tape().is_some_and(|cursor| cursor.programs().is_empty());
    let any_basic = !sources.iter().all(is_code);
    let all = sources.iter().zip(parts(sources, language, dialect));
    let mut mistakes: Option<RenderedDiagnostic> = None;
    for (source, part) in all.filter(|(source, _)| !(any_basic && is_code(source))) {
        let part = match part.map_err(anyhow::Error::downcast::<RenderedDiagnostic>) {
            Ok(part) => part,
            Err(Ok(more)) => {
                mistakes = mistakes.into_iter().chain([more]).reduce(RenderedDiagnostic::followed_by);
                continue;
            }
            Err(Err(other)) => return Err(mistakes.map_or(other, Into::into)),
        };
        if let Content::Listing(text) = &source.content {
            part.notes.iter().for_each(|note| host.note(note.render_note(&source.name, text)));
        }
        merged.program.merge(part.program);
        merged.auto_start = part.auto_start.or(merged.auto_start);
        merged.variables = basic::variables::merge(&merged.variables, &part.variables, language);
    }
    mistakes.map_or(Ok(merged), |mistakes| Err(mistakes.into()))
}

/// The merged BASIC as text, which has no place for variables.
pub fn list(host: &Host, sources: &[Source], language: Language, dialect: Option<Dialect>) -> Result<String> {
    let SavedProgram { program, auto_start, variables } = merge(host, sources, language, dialect)?;
    if !variables.is_empty() && sources.iter().all(|source| matches!(source.content, Content::Listing(_))) {
        host.note(format!(
            "{}: the variables in its Var lines are left out; a tape keeps them",
            names(sources)
        ));
    }
    Ok(basic::list(&program, language, auto_start))
}

/// What to load into the machine. A single tape or `.p` file is loaded whole, and not just its BASIC.
pub fn media(host: &Host, sources: &[Source], language: Language, dialect: Option<Dialect>) -> Result<Media> {
    if let [Source { content: Content::PFile(file), .. }] = sources {
        return Ok(Media::PFile(file.clone()));
    }
    let cursor: Vec<&TapeCursor> = sources.iter().filter_map(Source::tape).collect();
    if let ([_], &[cursor]) = (sources, &cursor[..]) {
        return Ok(Media::Tape(cursor.clone()));
    }
    let merged = merge(host, sources, language, dialect)?;
    if !cursor.is_empty() && language != Language::Zx81 {
        let name = tapes::name_for(Path::new(&sources[0].name), language);
        let tape = tapes::with_following_blocks(&name, merged, &cursor).with_context(|| names(sources))?;
        return Ok(Media::Tape(TapeCursor::first(tape)));
    }
    if !merged.variables.is_empty() {
        return Ok(Media::WithVariables(merged));
    }
    Ok(Media::Basic { program: merged.program, auto_start: merged.auto_start })
}
