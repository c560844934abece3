//! Enlarging a frame by a whole number, so that every pixel is the same size.

use media::frame::{Frame, Palette, STANDARD_PALETTE, WIDTH};
use std::sync::LazyLock;

/// For what the window draws itself.
pub static COLOURS: LazyLock<[u32; 256]> = LazyLock::new(|| packed(&STANDARD_PALETTE));

fn packed(palette: &Palette) -> [u32; 256] {
    palette.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]))
}

/// Fills `buffer` with a picture of the given size that has the frame in its middle. The frame's edge pixels
/// are repeated to fill any margin, and it is cropped if there is too little room.
pub fn fit(frame: &Frame, (width, height): (usize, usize), buffer: &mut Vec<u32>) {
    let scale = (width / WIDTH).min(height / frame.height()).max(1);
    // Maps a window coordinate to an index among `pixels`, which span `size` full-width pixels.
    let source = |at: usize, room: usize, size: usize, pixels: usize| {
        ((at + size * scale / 2).saturating_sub(room / 2) * (pixels / size) / scale).min(pixels - 1)
    };
    let columns: Vec<usize> = (0..width).map(|x| source(x, width, WIDTH, frame.width)).collect();
    let colours = packed(&frame.palette);
    buffer.clear();
    let mut row_above: &[u8] = &[];
    for y in 0..height {
        let row =
            &frame.pixels[source(y, height, frame.height(), frame.height()) * frame.width..][..frame.width];
        if row == row_above {
            buffer.extend_from_within(buffer.len() - width..);
        } else {
            buffer.extend(columns.iter().map(|&x| colours[usize::from(row[x])]));
        }
        row_above = row;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pixels_stay_even_in_a_window_of_any_size() {
        let mut frame = Frame::new(240, 15);
        frame.row_mut(100).unwrap()[100] = 0;
        let mut buffer = Vec::new();
        for (size, scale) in [((704, 480), 2), ((1100, 900), 3), ((1999, 300), 1), ((300, 200), 1)] {
            fit(&frame, size, &mut buffer);
            assert_eq!(buffer.len(), size.0 * size.1);
            assert_eq!(buffer.iter().filter(|&&colour| colour == 0).count(), scale * scale);
        }
    }
}
