//! POKEs as people type them, or paste them from a magazine.

use anyhow::{Context, Result, bail, ensure};
use media::formats::pok::{Poke, Trainer};

const LONGEST_TEXT: usize = 16 << 10;
const LONGEST_NAME: usize = 44;
const HOW: &str = "a POKE is an address and a value, as in 35899,0";

/// `35899,0`, `POKE 35899,0: POKE 35900,1`, `$8C3B,0`, or with a bank `3,49152,0` or `3:49152,0`.
pub fn parse(text: &str) -> Result<Trainer> {
    ensure!(text.len() <= LONGEST_TEXT, "cannot take more than {} KiB of POKEs", LONGEST_TEXT >> 10);
    let text = text.to_lowercase().replace("poke", " ").replace("bank", " ");
    let (mut pokes, mut numbers) = (Vec::new(), Vec::new());
    for statement in text.split([':', ';', '\n', '\r']) {
        let words = statement.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | '='));
        for word in words.filter(|word| !word.is_empty()) {
            numbers.push(number(word)?);
        }
        match numbers[..] {
            // A bank, whose address follows the colon.
            [0..=8] => continue,
            [bank, address, value] => pokes.push(poke(bank, address, value)?),
            _ => {
                let (pairs, []) = numbers.as_chunks() else { bail!(HOW) };
                for &[address, value] in pairs {
                    pokes.push(poke(8, address, value)?);
                }
            }
        }
        numbers.clear();
    }
    ensure!(numbers.is_empty() && !pokes.is_empty(), HOW);
    Ok(Trainer { name: name(&pokes), pokes })
}

/// The answer to a trainer that asks for a value.
pub fn parse_value(text: &str) -> Result<u8> {
    byte(number(&text.trim().to_lowercase())?)
}

fn number(word: &str) -> Result<i32> {
    let prefixed = ["0x", "$", "#", "&h", "&"].iter().find_map(|prefix| word.strip_prefix(prefix));
    let parsed = match prefixed.or_else(|| word.strip_suffix('h')) {
        Some(digits) => i32::from_str_radix(digits, 16),
        None => word.trim_end_matches('.').parse(),
    };
    let shown: String = word.chars().take(12).collect();
    parsed.ok().with_context(|| format!("{shown:?} is not a number: write 35899, or $8C3B in hex"))
}

/// As BASIC's own POKE, it takes -1 for 255.
fn byte(value: i32) -> Result<u8> {
    ensure!((-255..=255).contains(&value), "the value must be from 0 to 255, not {value}");
    Ok(value as u8)
}

fn poke(bank: i32, address: i32, value: i32) -> Result<Poke> {
    ensure!((0..=8).contains(&bank), "of three numbers the first is a bank, from 0 to 7, not {bank}");
    let too_high = || format!("the address must be from 0 to 65535, not {address}");
    Ok(Poke {
        bank: (bank < 8).then_some(bank as u8),
        address: address.try_into().ok().with_context(too_high)?,
        value: Some(byte(value)?),
        original: None,
    })
}

fn name(pokes: &[Poke]) -> String {
    let text = |poke: &Poke| {
        let bank = poke.bank.map(|bank| format!("{bank}:")).unwrap_or_default();
        format!("{bank}{},{}", poke.address, poke.value.unwrap_or_default())
    };
    let all = format!("POKE {}", pokes.iter().map(text).collect::<Vec<_>>().join(" "));
    if all.len() <= LONGEST_NAME {
        all
    } else {
        format!("POKE {} and {} more", text(&pokes[0]), pokes.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn pokes_are_read_as_people_type_them() {
        for (text, name) in [
            ("35899,0", "POKE 35899,0"),
            (" poke 35899 , 0: POKE35900,-1.\r\n", "POKE 35899,0 35900,255"),
            ("35899 0 35900=1; 35901,2", "POKE 35899,0 35900,1 35901,2"),
            ("$8C3B,0xff\n8C3Ch,#10", "POKE 35899,255 35900,16"),
            ("3,49152,1: bank 4: 49152,2: 8,49152,3", "POKE 3:49152,1 4:49152,2 49152,3"),
        ] {
            assert_eq!(parse(text).unwrap().name, name);
        }
        for (text, message) in [
            ("", "a POKE is"),
            ("35899", "a POKE is"),
            ("35899,0: 3", "a POKE is"),
            ("35899,256", "the value"),
            ("65536,0", "the address"),
            ("35,899,0", "of three numbers"),
            ("8C3B,0", "\"8c3b\" is not"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{text}: {error}");
        }
    }
}
