//! Enlarging a frame by a whole number, so that every pixel is the same size.

use super::canvas::{Area, Colour};
use super::television;
use crate::settings::Border;
use media::frame::{Frame, WIDTH};

/// The part of a frame that is inside the border.
const PAPER: (usize, usize) = (256, 192);
const THIN_BORDER: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    pub border: Border,
    pub is_television: bool,
}

/// The colour of each index that a frame's pixel can hold.
pub fn colours(frame: &Frame) -> [Colour; 256] {
    let packed = |&[red, green, blue]: &[u8; 3]| u32::from_be_bytes([0, red, green, blue]);
    std::array::from_fn(|index| frame.palette.get(index).map_or(0, packed))
}

/// How much of a frame of this height must show.
pub fn visible_size(border: Border, lines: usize) -> (usize, usize) {
    match border {
        Border::Full => (WIDTH, lines),
        Border::Thin => (PAPER.0 + 2 * THIN_BORDER, PAPER.1 + 2 * THIN_BORDER),
        Border::None => PAPER,
    }
}

/// Fills `area`, at the left of a buffer that is `stride` wide, with the frame in its middle. The border fills any
/// margin, and the frame is cropped if there is too little room.
pub fn fit(frame: &Frame, look: Look, area: Area, buffer: &mut [Colour], stride: usize) {
    let visible = visible_size(look.border, frame.height());
    let scale = (area.width / visible.0).min(area.height / visible.1).max(1);
    // Maps a window coordinate to one in the enlarged frame, which is `size` full-width pixels across.
    let enlarged =
        |at: usize, room: usize, size: usize| (at + size * scale / 2) as isize - (room / 2) as isize;
    let source = |at: isize, size: usize, pixels: usize, paper: usize| {
        let is_paper = (0..(paper * scale) as isize).contains(&(at - ((size - paper) / 2 * scale) as isize));
        let index = (at.max(0) as usize * (pixels / size) / scale).min(pixels - 1);
        (is_paper || look.border != Border::None).then_some(index)
    };
    let columns: Vec<Option<usize>> = (0..area.width)
        .map(|x| source(enlarged(x, area.width, WIDTH), WIDTH, frame.width, PAPER.0))
        .collect();
    let colours = colours(frame);
    let (mut line, mut gap, mut drawn) = (vec![0; area.width], vec![0; area.width], None);
    for (y, target) in buffer.chunks_mut(stride).take(area.height).enumerate() {
        let at = enlarged(y, area.height, frame.height());
        let row = source(at, frame.height(), frame.height(), PAPER.1);
        let pixels = row.map(|row| &frame.pixels[row * frame.width..][..frame.width]);
        if drawn.replace(pixels) != Some(pixels) {
            for (dot, &x) in line.iter_mut().zip(&columns) {
                *dot = pixels.zip(x).map_or(0, |(pixels, x)| colours[usize::from(pixels[x])]);
            }
            if look.is_television {
                television::soften(&mut line, scale);
                television::darken(&line, &mut gap);
            }
        }
        let is_gap =
            look.is_television && television::is_between_lines(at.rem_euclid(scale as isize) as usize, scale);
        target[..area.width].copy_from_slice(if is_gap { &gap } else { &line });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A white frame with one black pixel, fitted to a window.
    fn fitted(border: Border, is_television: bool, (width, height): (usize, usize)) -> Vec<Colour> {
        let (mut frame, mut buffer) = (Frame::new(240, 15), vec![1; width * height]);
        frame.row_mut(100).unwrap()[100] = 0;
        fit(&frame, Look { border, is_television }, Area { x: 0, y: 0, width, height }, &mut buffer, width);
        buffer
    }

    fn count(buffer: &[Colour], colour: Colour) -> usize {
        buffer.iter().filter(|&&dot| dot == colour).count()
    }

    #[test]
    fn pixels_stay_even_in_a_window_of_any_size() {
        for (size, scale) in [((704, 480), 2), ((1100, 900), 3), ((1999, 300), 1), ((300, 200), 1)] {
            let buffer = fitted(Border::Full, false, size);
            assert_eq!((count(&buffer, 0), count(&buffer, 1)), (scale * scale, 0));
        }
    }

    #[test]
    fn less_border_gives_a_larger_picture() {
        assert_eq!(count(&fitted(Border::Thin, false, (1920, 1080)), 0), 5 * 5);
        assert_eq!(count(&fitted(Border::None, false, (1921, 1081)), 0xFF_FFFF), (256 * 192 - 1) * 5 * 5);
    }

    #[test]
    fn the_television_look_darkens_one_row_in_three_and_keeps_flat_colour() {
        let buffer = fitted(Border::Full, true, (1056, 720));
        let column: Vec<bool> = buffer.iter().step_by(1056).take(6).map(|&dot| dot == 0xFF_FFFF).collect();
        assert_eq!(column, [true, true, false, true, true, false]);
        assert_eq!(count(&buffer, 0), 0);
    }
}
