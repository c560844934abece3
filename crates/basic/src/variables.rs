//! Reading BASIC's variables from memory, and merging two sets of them.

use std::collections::HashSet;

use super::{Language, number, screen_char};

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// In upper case, with the `$` of a string or a character array.
    pub name: String,
    pub value: Value,
}

/// In an array's elements the last subscript varies fastest.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(f64),
    /// `line` is where `NEXT` jumps to.
    Loop {
        value: f64,
        limit: f64,
        step: f64,
        line: u16,
    },
    Text(Vec<u8>),
    Numbers {
        dimensions: Vec<usize>,
        elements: Vec<f64>,
    },
    Characters {
        dimensions: Vec<usize>,
        elements: Vec<u8>,
    },
}

/// The ways in which a variable is stored.
#[derive(Clone, Copy)]
enum Layout {
    Number,
    LongName,
    Loop,
    Text,
    Numbers,
    Characters,
}

impl Layout {
    /// By the top three bits of a variable's first byte.
    fn of(first: u8) -> Option<Self> {
        let layouts = [Self::Text, Self::Number, Self::Numbers, Self::LongName, Self::Characters, Self::Loop];
        layouts.get(usize::from(first >> 5).checked_sub(2)?).copied()
    }
}

const END_OF_VARIABLES: u8 = 0x80;
const LAST_OF_NAME: u8 = 0x80;

/// The variables from the address in VARS on, up to their end mark or the first that is damaged.
pub fn parse(bytes: &[u8], language: Language) -> Vec<Variable> {
    let mut reader = Reader { bytes, language };
    std::iter::from_fn(|| reader.variable()).collect()
}

/// One variable as it is stored.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    /// The first of its bytes, which tell its kind and its name.
    pub head: &'a [u8],
    pub bytes: &'a [u8],
}

/// As [`parse`], but much quicker, since nothing is decoded.
pub fn records(mut rest: &[u8], language: Language) -> impl Iterator<Item = Record<'_>> {
    std::iter::from_fn(move || {
        let (head, value) = match Layout::of(*rest.first().filter(|&&first| first != END_OF_VARIABLES)?)? {
            Layout::Number => (1, 5),
            Layout::LongName => (2 + rest[1..].iter().position(|code| code & LAST_OF_NAME != 0)?, 5),
            Layout::Loop => (1, 17 + language.tables().loop_trailer),
            _ => (1, 2 + usize::from(u16::from_le_bytes(*rest[1..].first_chunk()?))),
        };
        let bytes = rest.split_off(..head + value)?;
        Some(Record { head: &bytes[..head], bytes })
    })
}

/// The first byte and the size of each variable. None unless they lead to an end mark that is the last byte,
/// as they do whenever no statement is moving them.
pub fn layout(bytes: &[u8], language: Language) -> Option<Vec<(u8, usize)>> {
    let layout: Vec<_> =
        records(bytes, language).map(|record| (record.head[0], record.bytes.len())).collect();
    (bytes[layout.iter().map(|(_, size)| size).sum()..] == [END_OF_VARIABLES]).then_some(layout)
}

/// Two sets of saved variables as one, in which the later replace any that have the same names.
/// Bytes that are not variables are kept, at the end.
pub fn merge(earlier: &[u8], later: &[u8], language: Language) -> Vec<u8> {
    // An array of numbers can share its name with a number.
    let key = |variable: Variable| (matches!(variable.value, Value::Numbers { .. }), variable.name);
    let replaced: HashSet<_> = parse(later, language).into_iter().map(key).collect();
    let mut reader = Reader { bytes: earlier, language };
    let (mut merged, mut rest) = (Vec::<u8>::new(), earlier);
    while let Some(variable) = reader.variable() {
        if !replaced.contains(&key(variable)) {
            merged.extend(&rest[..rest.len() - reader.bytes.len()]);
        }
        rest = reader.bytes;
    }
    [&merged, later, rest].concat()
}

struct Reader<'a> {
    bytes: &'a [u8],
    language: Language,
}

impl<'a> Reader<'a> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes.split_off(..N)?.try_into().ok()
    }

    fn word(&mut self) -> Option<u16> {
        self.take().map(u16::from_le_bytes)
    }

    fn number(&mut self) -> Option<f64> {
        Some(number::to_f64(self.take()?, self.language))
    }

    /// A length, and that many bytes.
    fn block(&mut self) -> Option<&'a [u8]> {
        let length = usize::from(self.word()?);
        self.bytes.split_off(..length)
    }

    /// An array's dimensions and the bytes of its elements, if they agree.
    fn array(&mut self, element_size: usize) -> Option<(Vec<usize>, &'a [u8])> {
        let mut array = Reader { bytes: self.block()?, language: self.language };
        let [count] = array.take()?;
        let dimensions: Vec<usize> =
            (0..count).map(|_| array.word().map(usize::from)).collect::<Option<_>>()?;
        let size = dimensions.iter().try_fold(element_size, |size, &next| size.checked_mul(next))?;
        (size == array.bytes.len()).then_some((dimensions, array.bytes))
    }

    fn variable(&mut self) -> Option<Variable> {
        let tables = self.language.tables();
        let [first] = self.take().filter(|&[first]| first != END_OF_VARIABLES)?;
        let layout = Layout::of(first)?;
        // The first byte keeps only the low five bits of the letter's code.
        let is_first = |&letter: &char| (tables.encode)(letter).is_some_and(|c| c % 32 == first % 32);
        let mut name = String::from(('A'..='Z').find(is_first)?);
        if let Layout::Text | Layout::Characters = layout {
            name.push('$');
        }
        let value = match layout {
            Layout::Number => Value::Number(self.number()?),
            Layout::LongName => {
                let last = self.bytes.iter().position(|code| code & LAST_OF_NAME != 0)?;
                let codes = self.bytes.split_off(..=last)?.iter();
                let letters = codes.map(|code| screen_char(code & !LAST_OF_NAME, self.language));
                name.extend(letters.map(|letter| letter.to_ascii_uppercase()));
                Value::Number(self.number()?)
            }
            Layout::Loop => {
                let (value, limit, step) = (self.number()?, self.number()?, self.number()?);
                let line = self.word()?;
                self.bytes.split_off(..tables.loop_trailer)?;
                Value::Loop { value, limit, step, line }
            }
            Layout::Text => Value::Text(self.block()?.to_vec()),
            Layout::Numbers => {
                let (dimensions, bytes) = self.array(5)?;
                let numbers = bytes.as_chunks().0.iter();
                let elements = numbers.map(|&bytes| number::to_f64(bytes, self.language)).collect();
                Value::Numbers { dimensions, elements }
            }
            Layout::Characters => {
                let (dimensions, bytes) = self.array(1)?;
                Value::Characters { dimensions, elements: bytes.to_vec() }
            }
        };
        Some(Variable { name, value })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE: [u8; 5] = [0x81, 0, 0, 0, 0];
    const MINUS_TEN: [u8; 5] = [0x84, 0xA0, 0, 0, 0];

    fn one_of_each() -> Vec<u8> {
        [
            &[0x66][..],
            &ONE,
            &[0xB3, 0x33, 0x9D],
            &MINUS_TEN,
            &[0xEE],
            &ONE,
            &MINUS_TEN,
            &ONE,
            &[11, 0],
            &[0x5F, 2, 0, 0x2D, 0x2E],
            &[0x89, 15, 0, 2, 1, 0, 2, 0],
            &ONE,
            &MINUS_TEN,
            &[0xC7, 5, 0, 1, 2, 0, 0x26, 0],
            &[0x80, 0x66],
            &ONE,
        ]
        .concat()
    }

    #[test]
    fn reads_every_kind_up_to_the_end_mark() {
        let expected = [
            ("A", Value::Number(1.0)),
            ("NN1", Value::Number(-10.0)),
            ("I", Value::Loop { value: 1.0, limit: -10.0, step: 1.0, line: 11 }),
            ("Z$", Value::Text(vec![0x2D, 0x2E])),
            ("D", Value::Numbers { dimensions: vec![1, 2], elements: vec![1.0, -10.0] }),
            ("B$", Value::Characters { dimensions: vec![2], elements: vec![0x26, 0] }),
        ]
        .map(|(name, value)| Variable { name: name.into(), value });
        assert_eq!(parse(&one_of_each(), Language::Zx81), expected);
    }

    #[test]
    fn records_are_cut_where_the_variables_are() {
        let bytes = one_of_each();
        let apart = records(&bytes, Language::Zx81).flat_map(|record| parse(record.bytes, Language::Zx81));
        assert_eq!(apart.collect::<Vec<_>>(), parse(&bytes, Language::Zx81));
        assert!(
            layout(&bytes, Language::Zx81).is_none()
                && layout(&bytes[..bytes.len() - 6], Language::Zx81).is_some()
        );
    }

    #[test]
    fn the_spectrum_has_small_integers_lower_case_and_a_longer_loop() {
        let (two, minus_one) = ([0, 0, 2, 0, 0], [0, 0xFF, 0xFF, 0xFF, 0]);
        let bytes =
            [&[0xE9][..], &two, &ONE, &minus_one, &[10, 0, 2], &[0xAE, b'n' | 0x80], &minus_one, &[0x80]];
        let expected = [
            ("I", Value::Loop { value: 2.0, limit: 1.0, step: -1.0, line: 10 }),
            ("NN", Value::Number(-1.0)),
        ]
        .map(|(name, value)| Variable { name: name.into(), value });
        assert_eq!(parse(&bytes.concat(), Language::Spectrum), expected);
    }

    #[test]
    fn cut_memory_gives_the_whole_variables_before_the_cut() {
        let bytes = one_of_each();
        let all = parse(&bytes, Language::Zx81);
        for length in 0..bytes.len() {
            assert!(all.starts_with(&parse(&bytes[..length], Language::Zx81)));
        }
    }

    #[test]
    fn an_array_whose_sizes_disagree_with_its_length_is_not_read() {
        assert_eq!(parse(&[0xC7, 5, 0, 1, 9, 0, 0x26, 0], Language::Zx81), []);
    }
}
