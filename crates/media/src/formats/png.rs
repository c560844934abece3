//! Writing frames as PNG files, and reading PNG files to compare them.

use crate::frame::Frame;
use png::{BitDepth, ColorType, Decoder, DecodingError, Encoder, Transformations};
use std::io::Cursor;

/// Far more pixels than any screen has.
const MOST_BYTES: usize = 64 << 20;

/// A picture in plain colours, so that two can be compared however each was stored.
#[derive(Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl From<&Frame> for Picture {
    fn from(frame: &Frame) -> Self {
        Self {
            width: frame.width,
            pixels: frame.pixels.iter().map(|&index| frame.palette[usize::from(index)]).collect(),
        }
    }
}

pub fn encode(frame: &Frame) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, frame.width as u32, frame.height() as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_palette(frame.colours().as_flattened());
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&frame.pixels));
    written.expect("a frame is a valid image, and memory takes any write");
    bytes
}

/// Whether the file is this frame as [`encode`] stores one. That is quicker to tell than to compare colours.
pub fn is_encoding_of(bytes: &[u8], frame: &Frame) -> bool {
    let Ok(mut reader) = Decoder::new(Cursor::new(bytes)).read_info() else { return false };
    let info = reader.info();
    (info.color_type, info.bit_depth, info.interlaced) == (ColorType::Indexed, BitDepth::Eight, false)
        && info.palette.as_deref() == Some(frame.colours().as_flattened())
        && info.size() == (frame.width as u32, frame.height() as u32)
        && (frame.pixels.chunks(frame.width))
            .all(|pixels| reader.next_row().ok().flatten().is_some_and(|row| row.data() == pixels))
}

pub fn decode(bytes: &[u8]) -> Result<Picture, DecodingError> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let size = reader.output_buffer_size().filter(|&size| size <= MOST_BYTES);
    let mut samples = vec![0; size.ok_or(DecodingError::LimitsExceeded)?];
    let info = reader.next_frame(&mut samples)?;
    let samples = &samples[..info.buffer_size()];
    let pixels = match info.color_type.samples() {
        3 => samples.as_chunks().0.to_vec(),
        4 => samples.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect(),
        count => samples.chunks(count).map(|pixel| [pixel[0]; 3]).collect(),
    };
    Ok(Picture { width: info.width as usize, pixels })
}
