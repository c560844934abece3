//! The script scanner: a cursor that reads words, numbers and quoted strings.

use basic::diagnostic::Diagnostic;
use std::ops::Range;
use std::path::PathBuf;

#[derive(Clone)]
pub struct Scanner<'a> {
    text: &'a str,
    at: usize,
    /// The span of the last token.
    last: Range<usize>,
}

/// Quotes and escapes text for a script.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}

fn ends_step(character: char) -> bool {
    matches!(character, '\n' | '\r' | ';' | '#')
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, last: 0..0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves past the characters that satisfy `wanted`, and returns them.
    fn pass(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|character| !wanted(character)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn peek(&mut self) -> Option<char> {
        self.pass(|character| character.is_whitespace() && !ends_step(character));
        self.rest().chars().next()
    }

    /// Moves past blank lines, separators and comments to the start of a step, if there is one.
    pub fn next_step(&mut self) -> Option<usize> {
        loop {
            self.pass(|character| character.is_whitespace() || character == ';');
            if self.peek()? != '#' {
                return Some(self.at);
            }
            self.pass(|character| !matches!(character, '\n' | '\r'));
        }
    }

    pub fn at_step_end(&mut self) -> bool {
        self.peek().is_none_or(ends_step)
    }

    pub fn at_quote(&mut self) -> bool {
        self.peek() == Some('"')
    }

    pub fn at_digit(&mut self) -> bool {
        self.peek().is_some_and(|character| character.is_ascii_digit() || character == '.')
    }

    /// Where its text ends.
    pub fn length(&self) -> usize {
        self.text.len()
    }

    /// The end of the last token.
    pub fn end(&self) -> usize {
        self.last.end
    }

    /// An error at the last token.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(message, self.last.clone())
    }

    /// The characters that satisfy `wanted`, within the step. There may be none.
    pub fn run_of(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.peek();
        let start = self.at;
        let run = self.pass(|character| wanted(character) && !ends_step(character));
        self.last = start..self.at;
        run
    }

    pub fn word(&mut self) -> &'a str {
        self.run_of(|character| !character.is_whitespace() && character != '"')
    }

    /// Moves past `word`, in either case, if it is next and is not the start of a longer word.
    pub fn accept(&mut self, word: &str) -> bool {
        self.peek();
        let found = self.rest().split_at_checked(word.len()).is_some_and(|(start, after)| {
            let runs_on = word.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
            start.eq_ignore_ascii_case(word) && !runs_on
        });
        if found {
            self.last = self.at..self.at + word.len();
            self.at += word.len();
        }
        found
    }

    /// Moves past `+` or `-`, and returns 1 or -1. The sign in `1 -2` is left, since it starts the next number.
    pub fn plus_or_minus(&mut self) -> Option<i64> {
        let sign = self.peek().filter(|sign| matches!(sign, '+' | '-'))?;
        let starts_number = sign == '-'
            && self.text[..self.at].ends_with(char::is_whitespace)
            && !self.rest()[1..].starts_with(char::is_whitespace);
        (!starts_number && self.accept(&sign.to_string())).then_some(if sign == '+' { 1 } else { -1 })
    }

    pub fn require(&mut self, word: &str) -> Result<(), Diagnostic> {
        if self.accept(word) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    /// An error that says what was expected, and what comes next instead.
    pub fn expected(&mut self, what: &str) -> Diagnostic {
        match self.run_of(|character| !character.is_whitespace()) {
            "" => self.error(format!("expected {what}")),
            found => self.error(format!("expected {what}, not `{found}`")),
        }
    }

    /// A whole number in decimal, in hex after `0x` or `$`, or in binary after `0b` or `%`.
    pub fn integer<T: TryFrom<u64>>(&mut self, what: &str) -> Result<T, Diagnostic> {
        let start = self.at;
        let word = self
            .run_of(|character| character.is_ascii_alphanumeric() || matches!(character, '$' | '%'))
            .to_lowercase();
        let bases = [("0x", 16), ("$", 16), ("0b", 2), ("%", 2)];
        let prefixed =
            bases.into_iter().find_map(|(prefix, radix)| Some((word.strip_prefix(prefix)?, radix)));
        let (digits, radix) = prefixed.unwrap_or((&word, 10));
        let value = u64::from_str_radix(digits, radix);
        value.ok().and_then(|value| value.try_into().ok()).ok_or_else(|| {
            self.at = start;
            self.expected(what)
        })
    }

    /// Text in double quotes, with `\n`, `\"` and `\\`. Any other backslash stands for itself.
    pub fn string(&mut self, what: &str) -> Result<String, Diagnostic> {
        if !self.at_quote() {
            return Err(self.expected(&format!("{what} in double quotes")));
        }
        let start = self.at;
        let rest = self.rest();
        let is_line_end = |character| matches!(character, '\n' | '\r');
        let mut characters =
            rest.char_indices().skip(1).take_while(|&(_, next)| !is_line_end(next)).peekable();
        let mut value = String::new();
        while let Some((offset, character)) = characters.next() {
            match character {
                '"' => {
                    self.at += offset + 1;
                    self.last = start..self.at;
                    return Ok(value);
                }
                '\\' => value.push(match characters.next_if(|(_, next)| matches!(next, 'n' | '"' | '\\')) {
                    Some((_, 'n')) => '\n',
                    Some((_, escaped)) => escaped,
                    None => '\\',
                }),
                _ => value.push(character),
            }
        }
        Err(Diagnostic::new(
            "this quote is never closed",
            start..start + rest.find(is_line_end).unwrap_or(rest.len()),
        ))
    }

    /// A character in single quotes, if one is next.
    pub fn character(&mut self) -> Option<char> {
        self.peek();
        let mut characters = self.rest().strip_prefix('\'')?.chars();
        let character = characters.next().filter(|_| characters.next() == Some('\''))?;
        self.last = self.at..self.at + character.len_utf8() + 2;
        self.at = self.last.end;
        Some(character)
    }

    /// The rest of the step up to any `within`, as text and as a scanner that ends there.
    pub fn expression(&mut self, what: &str) -> Result<(&'a str, Self), Diagnostic> {
        if self.at_step_end() {
            return Err(self.expected(what));
        }
        let part = self.part_before(|ahead| ahead.accept("within") && ahead.at_digit())?;
        Ok((part.rest(), part))
    }

    /// If the step ends in `else "TEXT"`, moves past `else`, and returns a scanner for what comes before it.
    pub fn part_before_else(&mut self) -> Option<Self> {
        let mut ahead = self.clone();
        let part = ahead.part_before(|ahead| ahead.accept("else") && ahead.at_quote()).ok()?;
        ahead.accept("else").then(|| std::mem::swap(self, &mut ahead)).map(|()| part)
    }

    /// Moves past at least one word, to the end of the step or to where `ends` holds, outside quotes.
    fn part_before(&mut self, ends: fn(&mut Self) -> bool) -> Result<Self, Diagnostic> {
        self.peek();
        let (start, mut end) = (self.at, self.at);
        while !(self.at_step_end() || end > start && ends(&mut self.clone())) {
            if self.at_quote() {
                self.string("text")?;
            } else if self.character().is_none() && self.run_of(char::is_alphanumeric).is_empty() {
                self.at += self.rest().chars().next().map_or(0, char::len_utf8);
            }
            end = self.at;
        }
        self.last = start..end;
        Ok(Self { text: &self.text[..end], at: start, last: start..start })
    }

    /// What `parse` reads, if that is all that is left of the step.
    pub fn whole<T>(
        mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let parsed = parse(&mut self)?;
        if self.at_step_end() { Ok(parsed) } else { Err(self.expected("the end of the step")) }
    }

    /// A quoted string, or a bare word.
    pub fn name(&mut self, what: &str) -> Result<String, Diagnostic> {
        match self.peek() {
            Some('"') => self.string(what),
            _ if self.at_step_end() => Err(self.expected(what)),
            _ => Ok(self.word().into()),
        }
    }

    pub fn path_of_kind(&mut self, extensions: &[&str]) -> Result<PathBuf, Diagnostic> {
        let path = PathBuf::from(self.name("a file name")?);
        if extensions
            .iter()
            .any(|known| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(known)))
        {
            Ok(path)
        } else {
            Err(self.error(format!("the name must end in one of .{}", extensions.join(" ."))))
        }
    }
}
