//! The help for keywords, directives and steps, read from the files in `help/`.

use basic::Language;
use serde_json::{Value, json};
use std::sync::LazyLock;

const KEYWORDS: &str = include_str!("../help/keywords.txt");
const DIRECTIVES: &str = include_str!("../help/directives.txt");
const STEPS: &str = include_str!("../help/steps.txt");

#[derive(Clone, Copy)]
pub struct Help {
    pub name: &'static str,
    forms: &'static str,
    meaning: &'static str,
}

impl Help {
    pub fn forms(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.forms.split(" / ")
    }

    /// The words that may follow a step's or a directive's name, such as `within`.
    pub fn words(self) -> Vec<&'static str> {
        let is_word = |word: &&str| {
            !word.is_empty() && word.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-'))
        };
        let mut words: Vec<_> =
            self.forms().flat_map(|form| form.split([' ', '[', ']']).skip(1)).filter(is_word).collect();
        words.sort_unstable();
        words.dedup();
        words
    }

    pub fn markup(&self, is_markdown: bool) -> Value {
        markup(&self.forms().collect::<Vec<_>>().join("\n"), self.meaning, is_markdown)
    }
}

/// The protocol's `MarkupContent`. `code` may be from a document, and stays text whatever it holds.
pub fn markup(code: &str, markdown: &str, is_markdown: bool) -> Value {
    if !is_markdown {
        return json!({ "kind": "plaintext", "value": format!("{code}\n\n{}", markdown.replace('`', "")) });
    }
    let backticks = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(backticks.max(2) + 1);
    json!({ "kind": "markdown", "value": format!("{fence}text\n{code}\n{fence}\n\n{markdown}") })
}

fn entries(file: &'static str) -> impl Iterator<Item = Help> {
    file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let mut fields = line.splitn(3, " | ");
        Some(Help { name: fields.next()?, forms: fields.next()?, meaning: fields.next()? })
    })
}

/// `name` is as `LIST` shows it.
pub fn keyword(name: &str, language: Language) -> Option<Help> {
    let own = entries(KEYWORDS)
        .find(|help| language == Language::Zx81 && help.name.strip_prefix("zx81:") == Some(name));
    own.or_else(|| entries(KEYWORDS).find(|help| help.name == name))
}

pub fn directives() -> impl Iterator<Item = Help> {
    entries(DIRECTIVES)
}

/// For a line such as `#!machine zx81`.
pub fn directive(line: &str) -> Option<Help> {
    let name = line.split(|it: char| !it.is_ascii_alphabetic()).find(|word| !word.is_empty())?;
    directives().find(|help| help.name.eq_ignore_ascii_case(name))
}

pub fn step(name: &str) -> Option<Help> {
    static ALL: LazyLock<Vec<Help>> = LazyLock::new(|| entries(STEPS).collect());
    ALL.iter().find(|help| help.name.eq_ignore_ascii_case(name)).copied()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn every_keyword_has_help_and_all_help_has_a_keyword() {
        let mut used = BTreeSet::new();
        for language in [Language::Zx81, Language::Spectrum, Language::Spectrum128, Language::Ts2068] {
            for (name, _) in basic::analysis::keywords(language) {
                let help = keyword(name, language).unwrap_or_else(|| panic!("{name} in {language:?}"));
                assert!(help.forms().all(|form| form.contains(name)), "a form of {name} lacks it");
                used.insert(help.name);
            }
        }
        assert_eq!(used, entries(KEYWORDS).map(|help| help.name).collect());
    }

    #[test]
    fn every_step_has_help_and_all_help_has_a_step() {
        let described: BTreeSet<_> = entries(STEPS).map(|help| help.name).collect();
        assert_eq!(described, runner::script::step_names().collect());
    }
}
