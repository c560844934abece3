//! Telling from their names which files are the sides of one game: "Side A", "side2", "(Tape 1 of 2)", "_b".

/// In the languages of the machines' main markets.
const SIDE_WORDS: [&str; 11] =
    ["side", "tape", "cassette", "part", "cara", "lado", "face", "seite", "lato", "strana", "strona"];

#[derive(Debug, PartialEq, Eq)]
pub struct SideName {
    /// The letters and digits before the first mark, in lower case.
    pub game: String,
    /// The number in each mark, as in "Tape 2 Side A". A is 1.
    pub marks: Vec<u32>,
    /// The letters and digits that follow the marks.
    pub rest: String,
}

impl SideName {
    /// `text` is a file's stem, or a text on a tape.
    pub fn of(text: &str) -> Self {
        let words = words(text);
        let mut name = Self { game: String::new(), marks: Vec::new(), rest: String::new() };
        let mut left = &words[..];
        while let [word, after @ ..] = left {
            let apart = before_side_word(word).zip(after.first().and_then(|next| number(next)));
            let joined = || {
                let (front, letter) = word.split_at_checked(word.len() - 1)?;
                before_side_word(front).zip(number(letter).filter(|&number| number <= 2))
            };
            let (kept, mark) =
                apart.or_else(joined).map_or((&word[..], None), |(kept, mark)| (kept, Some(mark)));
            if name.marks.is_empty() { &mut name.game } else { &mut name.rest }.push_str(kept);
            name.marks.extend(mark);
            left = &after[usize::from(apart.is_some())..];
        }
        // In the names of collections, "[a]" and "[b]" mark other dumps of the same side.
        if let [_, .., last] = &words[..]
            && matches!(&last[..], "a" | "b")
            && name.marks.is_empty()
            && !text.ends_with(']')
        {
            name.game.pop();
            name.marks.extend(number(last));
        }
        name
    }

    pub fn is_same_game(&self, other: &Self) -> bool {
        self.game == other.game && (!self.game.is_empty() || self.rest == other.rest)
    }

    /// A name with no mark is of the first side.
    pub fn side(&self) -> &[u32] {
        if self.marks.is_empty() { &[1] } else { &self.marks }
    }
}

/// Runs of letters or of digits, in lower case. A capital after a small letter starts a word.
fn words(text: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in text.chars() {
        let goes_on = last.is_alphanumeric()
            && last.is_numeric() == letter.is_numeric()
            && !(last.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if goes_on => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}

/// Only "side" is taken from the end of a word, so that "Rampart 2" stays a sequel.
fn before_side_word(word: &str) -> Option<&str> {
    if SIDE_WORDS.contains(&word) { Some("") } else { word.strip_suffix("side") }
}

fn number(word: &str) -> Option<u32> {
    match word.as_bytes() {
        &[letter @ b'a'..=b'h'] => Some(u32::from(letter - b'a') + 1),
        b"one" => Some(1),
        b"two" => Some(2),
        _ => word.parse().ok().filter(|&number| number < 20),
    }
}

#[cfg(test)]
mod tests {
    use super::SideName;

    fn are_sides(first: &str, second: &str) -> bool {
        let (first, second) = (SideName::of(first), SideName::of(second));
        first.is_same_game(&second) && first.side() < second.side()
    }

    #[test]
    fn sides_are_known_as_people_name_them() {
        for (first, second) in [
            ("Game - Side A", "GAME - SIDE B"),
            ("game_side1", "Game (Side 2)"),
            ("GameSideA", "gamesideb"),
            ("game_a", "game-B"),
            ("game", "game_b"),
            ("GameA", "GameB"),
            ("Game (1987)(Firm)(Tape 1 of 2 Side B)[a]", "Game (1987)(Firm)(Tape 2 of 2 Side A)"),
            ("Game - Side 1 - 48K", "Game - Side 2 - Levels"),
            ("Side A", "Side B"),
            ("Juego (Cara A)", "Juego (Cara B)"),
        ] {
            assert!(are_sides(first, second), "{first}, {second}");
        }
        for (first, second) in [
            ("Game", "Game 2"),
            ("Rampart", "Rampart 2"),
            ("Game Side A", "Game 2 Side B"),
            ("Game", "Game [b]"),
            ("Zu", "Zub"),
            ("Side A - One Game", "Side B - Another"),
            ("é", ""),
        ] {
            assert!(!are_sides(first, second), "{first}, {second}");
        }
    }
}
