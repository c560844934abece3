//! The lexer's output for one line.

use std::ops::Range;

use crate::grammar::{Keyword, Role, Type};

#[derive(Clone, Copy)]
pub enum Kind {
    Keyword(&'static Keyword),
    Literal(Type),
    UnclosedString,
    Name {
        holds: Type,
        one_letter: bool,
    },
    Sign(char),
    /// A byte that has no place outside a string.
    Other,
}

pub struct Item {
    pub kind: Kind,
    pub span: Range<usize>,
    /// Where it is in the line's bytes.
    pub stored: Range<usize>,
}

impl Item {
    pub fn role(&self) -> Option<Role> {
        if let Kind::Keyword(keyword) = self.kind { Some(keyword.role) } else { None }
    }

    /// Whether it is the keyword that `LIST` shows as `name`.
    pub fn is(&self, name: &str) -> bool {
        matches!(self.kind, Kind::Keyword(keyword) if keyword.name() == name)
    }

    /// Whether it is any of these signs.
    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }
}

#[derive(Default)]
pub struct Lexed {
    pub bytes: Vec<u8>,
    pub items: Vec<Item>,
    /// The numeric variables that the line gives values to.
    pub assigned: Vec<String>,
}
