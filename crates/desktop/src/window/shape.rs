//! The size that the window is given.

use super::{guide, scale};
use crate::settings::{Scale, Settings};
use media::model::Model;

/// Left for the title bar and the desktop's panels.
const DESKTOP_MARGIN: (usize, usize) = (40, 100);
/// For a display whose size is not known.
const USUAL_SCALE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Of the window when it is not full screen.
    pub size: (usize, usize),
    pub is_full_screen: bool,
    pub scale: Scale,
}

impl Shape {
    pub fn new(model: Model, settings: &Settings, has_guide: bool, display: Option<(usize, usize)>) -> Self {
        let (width, height) = scale::visible_size(settings.border, model.timing().tv.visible_lines());
        let (width, height) =
            if has_guide { (width + guide::WIDTH, height.max(guide::HEIGHT)) } else { (width, height) };
        let largest = |(across, down): (usize, usize)| {
            (across.saturating_sub(DESKTOP_MARGIN.0) / width)
                .min(down.saturating_sub(DESKTOP_MARGIN.1) / height)
                .max(1)
        };
        let scale = match settings.scale {
            Scale::Times(times) => times,
            Scale::Auto => display.map_or(USUAL_SCALE, largest),
        };
        Self {
            size: (width * scale, height * scale),
            is_full_screen: settings.full_screen,
            scale: settings.scale,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_size_is_the_largest_that_fits_the_display() {
        let size =
            |model, has_guide, display| Shape::new(model, &Settings::default(), has_guide, display).size;
        assert_eq!(size(Model::Spectrum48, false, Some((1280, 720))), (704, 576));
        assert_eq!(size(Model::Spectrum48, false, Some((1920, 1080))), (1056, 864));
        assert_eq!(size(Model::Spectrum48, false, Some((3840, 2160))), (2464, 2016));
        assert_eq!(size(Model::Spectrum48, false, Some((320, 240))), (352, 288));
        assert_eq!(size(Model::Spectrum48, false, None), (704, 576));
        assert_eq!(size(Model::Ts1000, true, Some((1280, 720))), (1144, 480));
        assert_eq!(size(Model::Ts1000, true, Some((1920, 1080))), (1716, 720));
    }
}
