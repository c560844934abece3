//! The keywords and the names in a stored line, for a caller that asks what a program uses.

use super::{Language, screen_char};

const VALUE: usize = 5;

/// A keyword, with the name that follows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeywordUse {
    pub keyword: &'static str,
    /// In upper case, with any `$`, and with `(` if that follows. It may be empty.
    pub name: String,
    pub is_quoted: bool,
    /// A string in quotes comes straight after it.
    pub has_literal: bool,
}

/// Comments are left out. Strings are not, since `VAL` can run what is in them.
pub fn keyword_uses(body: &[u8], language: Language) -> Vec<KeywordUse> {
    let tables = language.tables();
    let (mut uses, mut at, mut is_quoted, mut is_in_name) = (Vec::<KeywordUse>::new(), 0, false, false);
    while let Some(&code) = body.get(at) {
        let padding = if is_quoted { 0 } else { (tables.padding)(code) };
        at += if code == tables.number_marker && !is_quoted { 1 + VALUE } else { padding.max(1) };
        let character = screen_char(code, language).to_ascii_uppercase();
        match (tables.keyword(code).map(|keyword| keyword.name()), uses.last_mut()) {
            (Some("REM"), _) if !is_quoted => break,
            (Some(keyword), _) => {
                uses.push(KeywordUse { keyword, name: String::new(), is_quoted, has_literal: false });
                is_in_name = true;
            }
            _ if padding > 0 || character == ' ' => {}
            (None, Some(last))
                if is_in_name && (character.is_ascii_alphanumeric() || "$(".contains(character)) =>
            {
                last.name.push(character);
                is_in_name = character != '(';
            }
            (None, last) => {
                if let Some(last) = last.filter(|last| is_in_name && last.name.is_empty()) {
                    last.has_literal = character == '"' && !is_quoted;
                }
                (is_quoted, is_in_name) = (is_quoted ^ (character == '"'), false)
            }
        }
    }
    uses
}

/// The variables that a line reads or sets, named as in a [`KeywordUse`]. Of its strings, only one that comes
/// straight after `VAL` or `VAL$` counts.
pub fn variable_uses(body: &[u8], language: Language) -> Vec<String> {
    let tables = language.tables();
    let (mut names, mut word, mut at) = (Vec::new(), String::new(), 0);
    // Whether the string that is open, if any, is run; and the keyword just before the word or the quote.
    let (mut string_is_run, mut previous) = (None, "");
    while at <= body.len() {
        // A quote after the last code ends the last word.
        let (character, keyword, padding) = body.get(at).map_or(('"', None, 0), |&code| {
            let padding = match string_is_run {
                Some(_) => 0,
                None if code == tables.number_marker => 1 + VALUE,
                None => (tables.padding)(code),
            };
            (screen_char(code, language), tables.keyword(code).map(|keyword| keyword.name()), padding)
        });
        at += padding.max(1);
        let is_plain = keyword.is_none();
        if padding > 0 || is_plain && character == ' ' {
            continue;
        }
        if is_plain && (character.is_ascii_alphanumeric() || "$(".contains(character)) {
            word.push(character.to_ascii_uppercase());
            if character != '(' {
                continue;
            }
        }
        let word = std::mem::take(&mut word);
        let is_name = word.starts_with(char::is_alphabetic) && !previous.ends_with("FN");
        if is_name && string_is_run != Some(false) {
            names.push(word.clone());
        }
        match (keyword, string_is_run) {
            (Some("REM"), None) => break,
            (None, None) if character == '"' => {
                string_is_run = Some(word.is_empty() && previous.starts_with("VAL"))
            }
            (None, Some(_)) if character == '"' => string_is_run = None,
            _ => {}
        }
        // A bracket does not part `VAL` from its string.
        previous = keyword.unwrap_or(if word == "(" { previous } else { "" });
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn variables_are_found_outside_comments_and_printed_text() {
        let text = r#"10 LET my p=1e5*FN f(a(i))+VAL ("made+1"): PRINT "moves";w$(2);last: REM most"#;
        let line = &crate::tokenize(text, Language::Spectrum, None).unwrap().program.lines[0];
        assert_eq!(variable_uses(&line.body, Language::Spectrum), ["MYP", "A(", "I", "MADE", "W$(", "LAST"]);
    }

    #[test]
    fn numbers_and_comments_hide_no_keyword_and_fake_none() {
        let text = r#"10 LET my p=61938: LET P(1)=VAL "\{192}1": REM POKE"#;
        let line = &crate::tokenize(text, Language::Spectrum, None).unwrap().program.lines[0];
        let uses = keyword_uses(&line.body, Language::Spectrum);
        let found: Vec<_> =
            uses.iter().map(|used| (used.keyword, used.name.as_str(), used.is_quoted)).collect();
        assert_eq!(
            found,
            [("LET", "MYP", false), ("LET", "P(", false), ("VAL", "", false), ("USR", "1", true)]
        );
    }
}
