//! Recording the screen as an animated GIF. Each GIF frame holds only the rectangle that changed.

use super::record_step::{Encoder, SharedDraft};
use anyhow::Result;
use emulator::Emulator;
use media::frame::{Frame, Palette, WIDTH};
use media::time::TStates;

/// In hundredths of a second. Viewers slow down any frame with a shorter delay.
const SHORTEST_DELAY: u64 = 2;

pub struct Gif {
    encoder: gif::Encoder<SharedDraft>,
    /// 2 on the machines that may show half-width pixels, and otherwise 1.
    scale: usize,
    start: TStates,
    /// Drawing is turned on in mid-frame, so frames before this time may be incomplete.
    drawn_from: TStates,
    /// What a viewer shows before `picture`, and in what palette. None at first.
    canvas: Option<(Vec<u8>, Palette)>,
    /// The first picture's. A picture with another takes its own along.
    global_palette: Palette,
    picture: Frame,
    /// When `picture` appeared, and the end of the last frame, in hundredths of a second.
    since: u64,
    now: u64,
}

impl Gif {
    pub fn start(emulator: &mut Emulator, file: SharedDraft) -> Result<Self> {
        let (timing, scale) = (emulator.model().timing(), 1 + usize::from(emulator.model().spec().has_scld));
        let (width, height) = (WIDTH * scale, timing.tv.visible_lines() * scale);
        let (picture, start) = (emulator.screen().next_frame(), emulator.now());
        let mut encoder =
            gif::Encoder::new(file, width as u16, height as u16, picture.colours().as_flattened())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        emulator.set_drawing(true);
        let (drawn_from, global_palette) = (start + timing.frame() * 2, picture.palette);
        Ok(Self {
            encoder,
            scale,
            start,
            drawn_from,
            canvas: None,
            global_palette,
            picture,
            since: 0,
            now: 0,
        })
    }

    fn write_picture(&mut self) -> Result<()> {
        let (width, Frame { width: own_width, pixels, palette }) = (WIDTH * self.scale, &self.picture);
        let pixel = |at: usize| pixels[at / width / self.scale * own_width + at % width * own_width / width];
        let wanted: Vec<u8> = (0..width * self.picture.height() * self.scale).map(pixel).collect();
        let shown = self.canvas.as_ref().filter(|(_, shown)| shown == palette).map(|(pixels, _)| pixels);
        let changed = || (0..wanted.len()).filter(|&at| shown.is_none_or(|shown| wanted[at] != shown[at]));
        let extent = |coordinate: fn(usize, usize) -> usize| {
            let places = || changed().map(|at| coordinate(at, width));
            places().min().unwrap_or(0)..places().max().unwrap_or(0) + 1
        };
        let (columns, rows) = (extent(|at, width| at % width), extent(|at, width| at / width));
        let part: Vec<u8> =
            rows.clone().flat_map(|y| &wanted[y * width..][columns.clone()]).copied().collect();
        let mut frame = gif::Frame::from_indexed_pixels(columns.len() as u16, rows.len() as u16, part, None);
        (frame.left, frame.top, frame.dispose) =
            (columns.start as u16, rows.start as u16, gif::DisposalMethod::Keep);
        frame.palette = (*palette != self.global_palette).then(|| self.picture.colours().concat());
        frame.delay = (self.now - self.since).max(SHORTEST_DELAY) as u16;
        self.encoder.write_frame(&frame)?;
        (self.canvas, self.since) = (Some((wanted, *palette)), self.now);
        Ok(())
    }
}

impl Encoder for Gif {
    fn add_frame(&mut self, emulator: &Emulator) -> Result<()> {
        self.now = (emulator.model().timing().duration(emulator.now() - self.start).as_secs_f64() * 100.0)
            .round() as u64;
        let is_new = emulator.now() >= self.drawn_from && *emulator.screen().frame() != self.picture;
        let stayed = self.now - self.since;
        if is_new && stayed >= SHORTEST_DELAY || stayed > u64::from(u16::MAX) - 10 {
            self.write_picture()?;
            self.picture.clone_from(emulator.screen().frame());
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> Result<()> {
        self.write_picture()?;
        self.encoder.into_inner()?;
        Ok(())
    }
}
