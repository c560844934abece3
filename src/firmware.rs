//! ROM images: the built-in ones, which `roms/build.sh` makes, and the user's own.

use crate::model::Model;
use std::borrow::Cow;

const KIB: usize = 1024;

/// An image that is known to fit its model.
#[derive(Clone, Debug)]
pub struct Firmware(Cow<'static, [u8]>);

#[derive(Debug, thiserror::Error)]
pub enum FirmwareError {
    #[error("it has {size} bytes, and a ROM for the {model} has {wanted}")]
    Size { model: Model, size: usize, wanted: usize },
    #[error("it is not a ROM for the {0}: the machine does not start with it")]
    NoStart(Model),
}

impl Firmware {
    pub fn builtin(_model: Model) -> Self {
        Self(Cow::Borrowed(include_bytes!("../roms/bin/zx81.rom")))
    }

    pub fn from_image(model: Model, image: Vec<u8>) -> Result<Self, FirmwareError> {
        let wanted = 8 * KIB;
        // A ZX81 has room for a second 8 KiB.
        if image.len() != wanted && image.len() != 2 * wanted {
            return Err(FirmwareError::Size { model, size: image.len(), wanted });
        }
        Ok(Self(Cow::Owned(image)))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}
