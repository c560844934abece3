//! Merging listings and programs into one tape, `.p` file or listing.

use super::launch::Setup;
use super::sources::{self, Source};
use super::tapes;
use crate::{Host, files};
use anyhow::{Context, Result, bail};
use media::formats::p::PFile;
use media::formats::tape::{Format, SavedProgram, TapeCursor};
use media::model::{Family, Model};
use media::tape::Tape;
use std::path::{Path, PathBuf};

/// The bytes for `output`, whose extension picks the format. Nothing is written.
pub fn build(host: &Host, inputs: &[PathBuf], mut setup: Setup, output: &Path) -> Result<Vec<u8>> {
    if matches!(files::extension(output).as_str(), "p" | "81" | "p81") {
        setup.model = setup.model.or(Some(Model::Zx81));
    }
    let sources = Source::open_all(host, Path::new(""), inputs, &setup)?;
    let model = match files::extension(output).as_str() {
        // No ZX81 can load a .tap, so there is no need for a note about which family was chosen.
        "tap" => sources::wanted_model(setup.model, &sources)?,
        _ => sources::choose_model(host, setup.model, &sources)?,
    };
    let language = emulator::language(model);
    Ok(match files::extension(output).as_str() {
        extension if let Some(format) = Format::named(extension) => {
            let media = sources::media(host, &sources, language, setup.dialect)?;
            let tape = tapes::record(&media, model, setup.ram_kib(model)?, output);
            let mut tape = tape.with_context(|| sources::names(&sources))?;
            if format == Format::Tzx
                && let Some(note) = TapeCursor::first(tape.clone()).declaration_of(model)
            {
                tape = Tape::new([tape.blocks(), &[note]].concat())?;
            }
            tapes::encode(&tape, format, output)?
        }
        "p" | "81" if model.family() == Family::Spectrum => {
            bail!("{}: a .p file is for the ZX81, not the {model}", files::name(output))
        }
        "p" | "81"
            if let [source] = &sources[..]
                && let Some(file) = source.p_file() =>
        {
            file?.bytes().to_vec()
        }
        "p" | "81" => {
            let SavedProgram { program, auto_start, variables } =
                sources::merge(host, &sources, language, setup.dialect)?;
            let file = PFile::with_variables(&program, &variables, auto_start, setup.ram_kib(model)?);
            file.with_context(|| sources::names(&sources))?.bytes().to_vec()
        }
        "bas" | "txt" => sources::list(host, &sources, language, setup.dialect)?.into_bytes(),
        _ => bail!("{}: the name must end in .tap, .tzx, .wav, .p, .p81 or .bas", files::name(output)),
    })
}
