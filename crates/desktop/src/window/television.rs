//! The optional television look: soft edges along each line, and dark gaps between the lines.

use super::canvas::{Colour, half, mean};

/// Spreads each dot over about one of the machine's pixels, as a limited bandwidth does.
pub fn soften(line: &mut [Colour], scale: usize) {
    let reach = scale.div_ceil(3);
    for at in 0..line.len().saturating_sub(reach) {
        line[at] = mean(line[at], line[at + reach]);
    }
    for at in (reach..line.len()).rev() {
        line[at] = mean(line[at], line[at - reach]);
    }
    // A phosphor's black is never the black of the case.
    line.iter_mut().for_each(|dot| *dot |= 0x08_0808);
}

/// At five eighths of the brightness.
pub fn darken(line: &[Colour], gap: &mut [Colour]) {
    for (dark, &dot) in gap.iter_mut().zip(line) {
        *dark = half(dot) + half(half(half(dot)));
    }
}

/// Whether this row, of the `scale` that show one of the machine's lines, is part of the gap below it.
pub fn is_between_lines(row: usize, scale: usize) -> bool {
    row >= scale - (scale + 1) / 3
}
