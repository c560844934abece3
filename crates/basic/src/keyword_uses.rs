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
                uses.push(KeywordUse { keyword, name: String::new(), is_quoted });
                is_in_name = true;
            }
            _ if padding > 0 || character == ' ' => {}
            (None, Some(last))
                if is_in_name && (character.is_ascii_alphanumeric() || "$(".contains(character)) =>
            {
                last.name.push(character);
                is_in_name = character != '(';
            }
            _ => (is_quoted, is_in_name) = (is_quoted ^ (character == '"'), false),
        }
    }
    uses
}

#[cfg(test)]
mod tests {
    use super::*;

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
