//! What sets one BASIC apart from another, as data.

use super::notation::Dialect;
use super::variables::Layout;

pub struct Tables {
    /// The computer's name in messages.
    pub computer: &'static str,
    /// The `#!machine` of a listing that `list` writes.
    pub machine: &'static str,
    pub end_of_line: u8,
    /// Comes between a number's digits and its five bytes.
    pub number_marker: u8,
    /// Stands for a quote inside a string.
    pub quote_image: u8,
    pub keywords: &'static [Keyword],
    pub reports: &'static [(char, &'static str)],
    /// The kind of variable for each value of the top three bits of its first byte.
    pub variables: [Option<Layout>; 8],
    /// The five bytes that the editor stores for a literal, unless it is too big.
    pub read_literal: fn(&str) -> Option<[u8; 5]>,
    /// The code of a character that stands for itself.
    pub encode: fn(char) -> Option<u8>,
    /// As `encode`, inside a string or a comment, where a dialect may give meaning to letter case.
    pub encode_quoted: fn(char, Dialect) -> Option<u8>,
    /// How a code looks on the screen, if it is a character.
    pub glyph: fn(u8) -> Option<char>,
    /// The code and the length of the escape with which a text starts.
    pub read_escape: fn(&str, Dialect) -> Option<(u8, usize)>,
    /// A character as `list` writes it, if it is one.
    pub write_character: fn(u8) -> Option<String>,
    /// Any code as `list` writes it.
    pub write_byte: fn(u8) -> String,
}

impl Tables {
    pub fn keyword(&self, code: u8) -> Option<&'static Keyword> {
        self.keywords.iter().find(|keyword| keyword.code == code)
    }
}

pub struct Keyword {
    pub code: u8,
    /// As the machine lists it, then other ways to write it. A space stands for any number or none.
    pub spellings: &'static [&'static str],
    pub role: Role,
}

impl Keyword {
    pub fn name(&self) -> &'static str {
        self.spellings[0]
    }

    pub fn is_word(&self) -> bool {
        self.name().starts_with(char::is_alphabetic)
    }

    /// Appends the keyword with the spaces that the machine prints around it.
    pub fn spell(&self, text: &mut String) {
        let stands_apart = matches!(self.role, Role::Statement(_)) || self.role.follows_operand();
        if self.is_word() && stands_apart && !text.ends_with(' ') {
            text.push(' ');
        }
        text.push_str(self.name());
        if self.is_word() && !matches!(self.role, Role::Constant(_)) {
            text.push(' ');
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Statement(&'static [Part]),
    /// A function with no argument.
    Constant(Type),
    Function {
        takes: Type,
        gives: Type,
        priority: u8,
    },
    Operator(Operator),
    /// Joins two parts of a statement, as `TO` does.
    Link,
    /// Ends a condition; a statement follows.
    Then,
    /// An item of `PRINT`, and what follows it.
    PrintItem(&'static [Part]),
}

impl Role {
    pub fn follows_operand(self) -> bool {
        matches!(self, Self::Operator(_) | Self::Link | Self::Then)
    }
}

/// Operators between two operands, from the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Compare,
    Add,
    Subtract,
    Multiply,
    Power,
}

impl Operator {
    pub fn priority(self) -> u8 {
        match self {
            Self::Or => 2,
            Self::And => 3,
            Self::Compare => 5,
            Self::Add | Self::Subtract => 6,
            Self::Multiply => 8,
            Self::Power => 10,
        }
    }
}

pub const NOT_PRIORITY: u8 = 4;
pub const SIGN_PRIORITY: u8 = 9;
pub const FUNCTION_PRIORITY: u8 = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number,
    Text,
}

/// A piece of a statement's grammar.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Value(Type),
    Sign(char),
    Word(&'static str),
    /// Present unless the statement ends first.
    Optional(&'static [Part]),
    /// A variable, an element or a slice that is given a value.
    Target,
    /// A target, `=` and a value of its type.
    Assignment,
    LoopVariable,
    /// An array's name and sizes.
    Dimensions,
    PrintItems,
    /// The rest of the line, which is not BASIC.
    Comment,
}
