//! Word wrap, for the window's proportional font and the terminal's cells alike.

/// Breaks a text into lines that fit, at a space where there is one.
pub fn lines(text: &str, room: usize, width_of: impl Fn(char) -> usize) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines() {
        loop {
            let mut width = 0;
            let beyond = rest.char_indices().find(|&(at, character)| {
                width += width_of(character);
                width > room && at > 0
            });
            let Some((end, _)) = beyond else { break lines.push(rest) };
            let (line, after) = rest.split_at(rest[..end].rfind(' ').map_or(end, |space| space + 1));
            lines.push(line);
            rest = after;
        }
    }
    lines
}
