//! `.pok` files: named sets of POKEs, called trainers.
//!
//! ```text
//! NInfinite lives          a trainer's name
//! M  8 35899   0  53       a bank, an address, a value and the original value; more follow
//! Z  8 35900 256   0       the trainer's last; bank 8 is none, and the value 256 is asked for
//! Y                        the end
//! ```

const MOST_BYTES: usize = 1 << 20;
const MOST_TRAINERS: usize = 1000;
const MOST_POKES: usize = 20_000;
const LONGEST_NAME: usize = 80;
const ASKED_FOR: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poke {
    /// One of the eight banks of 16 KiB. None is the memory as it is paged.
    pub bank: Option<u8>,
    pub address: u16,
    /// None if the player chooses it.
    pub value: Option<u8>,
    /// What the game has there. Files give 0 where their author did not know.
    pub original: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trainer {
    pub name: String,
    pub pokes: Vec<Poke>,
}

impl Trainer {
    /// Whether the player must give a value, such as a number of lives.
    pub fn asks_for_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PokError {
    #[error("line {0}: {1}")]
    Line(usize, &'static str),
    #[error("it has no POKEs")]
    Empty,
    #[error("it has over {MOST_TRAINERS} trainers, {MOST_POKES} POKEs or {} MiB", MOST_BYTES >> 20)]
    TooBig,
}

/// A missing `Z` or `Y` does no harm, files may be joined, and a name with no POKEs is left out.
pub fn parse(text: &str) -> Result<Vec<Trainer>, PokError> {
    if text.len() > MOST_BYTES {
        return Err(PokError::TooBig);
    }
    let (mut trainers, mut count, mut has_ended) = (Vec::<Trainer>::new(), 0, false);
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        let is_blank = |letter: char| letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\x1A' | '\0');
        let mut letters = line.trim_matches(is_blank).chars();
        let (kind, rest) = (letters.next(), letters.as_str().trim_start());
        match kind.map(|kind| kind.to_ascii_uppercase()) {
            None | Some(';' | '#') => {}
            Some('N') => {
                trainers.pop_if(|last| last.pokes.is_empty());
                let name = rest.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect();
                trainers.push(Trainer { name, pokes: Vec::new() });
                has_ended = false;
            }
            // Credits may follow the end.
            _ if has_ended => {}
            Some('M' | 'Z') => {
                let poke = poke(rest).map_err(|problem| PokError::Line(number, problem))?;
                let unnamed = PokError::Line(number, "a POKE needs a line with N and a name before it");
                trainers.last_mut().ok_or(unnamed)?.pokes.push(poke);
                count += 1;
            }
            Some('Y') => has_ended = true,
            _ => return Err(PokError::Line(number, "a line of a .pok file starts with N, M, Z or Y")),
        }
        if trainers.len() > MOST_TRAINERS || count > MOST_POKES {
            return Err(PokError::TooBig);
        }
    }
    trainers.pop_if(|last| last.pokes.is_empty());
    for (trainer, number) in trainers.iter_mut().zip(1..).filter(|(trainer, _)| trainer.name.is_empty()) {
        trainer.name = format!("Trainer {number}");
    }
    if trainers.is_empty() { Err(PokError::Empty) } else { Ok(trainers) }
}

fn poke(text: &str) -> Result<Poke, &'static str> {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
    let numbers: Option<Vec<u32>> =
        words.filter(|word| !word.is_empty()).take(4).map(|word| word.parse().ok()).collect();
    let (bank, address, value, original) = match numbers.as_deref() {
        Some(&[bank, address, value]) => (bank, address, value, 0),
        Some(&[bank, address, value, original]) => (bank, address, value, original),
        _ => return Err("a POKE has a bank, an address, a value and the original value, in decimal"),
    };
    Ok(Poke {
        bank: match bank {
            0..8 => Some(bank as u8),
            8..16 => None,
            _ => return Err("the bank must be from 0 to 7, or 8 for none"),
        },
        address: address.try_into().map_err(|_| "the address must be at most 65535")?,
        value: match value {
            ASKED_FOR => None,
            _ => Some(value.try_into().map_err(|_| "the value must be at most 255, or 256 to ask for it")?),
        },
        original: original.try_into().ok().filter(|&original| original != 0),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "NLives\nM  8 35899   0  53\nZ  3 49152 256   0\nNTime\nZ  8 40000 201   0\nY\n";

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let trainers = parse(CLEAN).unwrap();
        let lives = [
            Poke { bank: None, address: 35899, value: Some(0), original: Some(53) },
            Poke { bank: Some(3), address: 49152, value: None, original: None },
        ];
        assert_eq!((&trainers[0].pokes[..], &trainers[1].name[..]), (&lives[..], "Time"));
        for text in [
            CLEAN.replace('\n', "\r\n") + "\x1A",
            CLEAN.replace('\n', "\r"),
            format!("\u{FEFF}{}", CLEAN.replace('\n', " \n\n  ")),
            CLEAN.replace("  ", "\t").replace("Z", "z").replace("Y\n", ""),
            CLEAN.replace("NTime", "Y\nMade in 1987\nNOnly a heading\nN Time").replace("201   0", "201"),
        ] {
            assert_eq!(parse(&text).as_ref(), Ok(&trainers), "{text:?}");
        }
    }

    #[test]
    fn a_mistake_is_told_with_its_line() {
        for (from, to, message) in [
            ("35899", "65536", "line 2: the address"),
            ("256", "257", "line 3: the value"),
            ("Z  3", "Z 16", "line 3: the bank"),
            ("40000 201   0", "40000", "line 5: a POKE has"),
            ("NLives\n", "", "line 1: a POKE needs"),
            ("NTime", "Time", "line 4: a line of"),
            (CLEAN, "Y", "it has no POKEs"),
            ("Y\n", &"Z 8 40000 0 0\n".repeat(MOST_POKES), "it has over"),
        ] {
            let error = parse(&CLEAN.replace(from, to).replace('\n', "\r\n")).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
