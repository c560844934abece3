//! Reading `settings.toml`, and changing one setting in it with all else left as the user wrote it.

use super::Settings;
use anyhow::Result;
use basic::diagnostic::{Diagnostic, RenderedDiagnostic};
use media::choice::suggestion;
use native::files;
use std::path::{Path, PathBuf};
use toml::de::DeTable;

impl Settings {
    /// A settings file with every setting explained and commented out.
    pub const TEMPLATE: &str = include_str!("settings.toml");

    pub fn path() -> Result<PathBuf> {
        Ok(files::config_folder()?.join("settings.toml"))
    }

    pub fn load() -> Result<Self> {
        let Some(path) = Self::path().ok().filter(|path| path.exists()) else { return Ok(Self::default()) };
        let text = read(&path)?;
        Ok(parse(&text).map_err(|mistake| RenderedDiagnostic::new(&mistake, &files::name(&path), &text))?)
    }

    /// `value` must be one that [`Self::set`] takes.
    pub(crate) fn store(name: &str, value: &str) -> Result<()> {
        let path = Self::path()?;
        let text = if path.exists() { read(&path)? } else { Self::TEMPLATE.into() };
        let changed = with_setting(&text, name, value);
        let changed =
            changed.map_err(|mistake| RenderedDiagnostic::new(&mistake, &files::name(&path), &text))?;
        let has_crlf = files::read_text(&path).is_ok_and(|old| old.contains("\r\n"));
        files::write(&path, if has_crlf { changed.replace('\n', "\r\n") } else { changed }.as_bytes())
    }
}

fn read(path: &Path) -> Result<String> {
    Ok(files::read_text(path)?.replace("\r\n", "\n").replace('\r', "\n"))
}

fn table(text: &str) -> Result<DeTable<'_>, Diagnostic> {
    DeTable::parse(text).map(|table| table.into_inner()).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let (before, after) = text.split_at_checked(span.start).unwrap_or_default();
        let is_bare_word =
            before.trim_end_matches(' ').ends_with('=') && after.starts_with(char::is_alphabetic);
        let advice = "this needs quotes: only a number, `true` and `false` go without";
        Diagnostic::new(if is_bare_word { advice } else { error.message() }, span)
    })
}

fn parse(text: &str) -> Result<Settings, Diagnostic> {
    let (mut settings, names) = (Settings::default(), Settings::names());
    for (key, value) in &table(text)? {
        let name = key.get_ref().to_lowercase();
        if !names.contains(&name) {
            let advice = suggestion(&name, &Vec::from_iter(names.iter().map(String::as_str)));
            return Err(Diagnostic::new(format!("unknown setting `{name}`: {advice}"), key.span()));
        }
        let written = value.get_ref().as_str().unwrap_or(&text[value.span()]);
        let bad = |advice| Diagnostic::new(format!("bad value for `{name}`: {advice}"), value.span());
        settings.set(&name, written).map_err(bad)?;
    }
    Ok(settings)
}

/// The setting takes the place of its old value, or else of its commented line, or else goes at the end.
fn with_setting(text: &str, name: &str, value: &str) -> Result<String, Diagnostic> {
    parse(text)?;
    let is_bare = value.parse::<bool>().is_ok() || value.starts_with(|first: char| first.is_ascii_digit());
    let (value, mut changed) =
        (if is_bare { value.into() } else { format!("\"{value}\"") }, text.to_string());
    let old = table(text)?.into_iter().find(|(key, _)| key.get_ref().eq_ignore_ascii_case(name));
    if let Some((_, old)) = old {
        changed.replace_range(old.span(), &value);
    } else if let Some(end) = text.find(&format!("\n# {name} = ")) {
        let length = text[end + 1..].lines().next().map_or(0, str::len);
        changed.replace_range(end + 1..end + 1 + length, &format!("{name} = {value}"));
    } else {
        changed = format!("{}\n{name} = {value}\n", text.trim_end_matches('\n'));
    }
    Ok(changed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::DESCRIPTIONS;
    use media::model::Model;

    #[test]
    fn the_template_has_every_setting_at_its_default() {
        assert_eq!(parse(Settings::TEMPLATE), Ok(Settings::default()));
        let mut text = String::from(Settings::TEMPLATE);
        for name in Settings::names() {
            assert!(text.contains(&format!("# {name} = ")), "{name}");
            text = text.replace(&format!("# {name} = "), &format!("{name} = "));
        }
        assert_eq!(parse(&text), Ok(Settings { machine: Some(Model::Spectrum48), ..Settings::default() }));
    }

    #[test]
    fn a_change_keeps_the_rest_of_the_file() {
        let text = "# Mine\nSCALE = 3 # large\n# mute = false\nspeed = 2";
        let change = |name, value| with_setting(text, name, value).unwrap();
        assert_eq!(change("scale", "auto"), "# Mine\nSCALE = \"auto\" # large\n# mute = false\nspeed = 2");
        assert_eq!(change("mute", "true"), "# Mine\nSCALE = 3 # large\nmute = true\nspeed = 2");
        assert_eq!(change("gamepad_east", "0"), format!("{text}\ngamepad_east = 0\n"));
        assert!(with_setting("[table]\n", "mute", "true").is_err());
    }

    #[test]
    fn every_value_that_the_menu_offers_is_stored_and_read_back() {
        for description in &DESCRIPTIONS {
            for (value, _) in (description.values)() {
                let text = with_setting(Settings::TEMPLATE, description.name, value).unwrap();
                assert_eq!(parse(&text).unwrap().get(description.name), value);
            }
        }
    }
}
