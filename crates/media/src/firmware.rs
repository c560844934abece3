//! ROM images: the built-in ones, which `roms/build.sh` makes, and the user's own. The originals are
//! recognised by CRC-32.

use crate::model::Model;
use std::borrow::Cow;

const KIB: usize = 1024;
const FONT: usize = 0x3D00;

/// An image that is known to fit its model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Firmware(Cow<'static, [u8]>);

#[derive(Debug, thiserror::Error)]
pub enum FirmwareError {
    #[error("it has {size} bytes, and a ROM for the {model} has {wanted}")]
    Size { model: Model, size: usize, wanted: usize },
    #[error("it is not a ROM for the {0}: the machine does not start with it")]
    NoStart(Model),
}

impl Firmware {
    pub fn builtin(model: Model) -> Self {
        Self(match model {
            Model::Zx81 | Model::Ts1000 | Model::Ts1500 => roms::ZX81.image.into(),
            Model::Spectrum16 | Model::Spectrum48 | Model::Tc2048 => roms::SPECTRUM.image.into(),
            Model::Spectrum128 | Model::Pentagon => roms::SPECTRUM128.image.into(),
            // Whichever pair of ROMs port 1FFD chooses, it is the 128K's.
            Model::Plus2a => roms::SPECTRUM128.image.repeat(2).into(),
            Model::Ts2068 | Model::Tc2068 => roms::TS2068.image.into(),
        })
    }

    pub fn from_image(model: Model, image: Vec<u8>) -> Result<Self, FirmwareError> {
        let sizes = model.spec().rom_sizes;
        if !sizes.iter().any(|kib| kib * KIB == image.len()) {
            return Err(FirmwareError::Size { model, size: image.len(), wanted: sizes[0] * KIB });
        }
        Ok(Self(Cow::Owned(image)))
    }

    /// Whether it is the built-in firmware. On a colour machine the font may be another.
    pub fn is_ours(&self, model: Model) -> bool {
        self.0.chunks(FONT).next() == Self::builtin(model).0.chunks(FONT).next()
    }

    /// The 96 characters of our own font, from the space on. Each is eight rows, from the top.
    pub fn font() -> &'static [[u8; 8]] {
        roms::SPECTRUM.image[FONT..].as_chunks().0
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// One of the makers' ROMs, known by the CRC-32 of each of its chips.
pub struct Original {
    pub title: &'static str,
    pub models: &'static [Model],
    pub chips: &'static [u32],
}

impl Original {
    /// None unless `chip` has each of its chips, by their checksums.
    pub fn image<'a>(&self, chip: impl Fn(u32) -> Option<&'a [u8]>) -> Option<Vec<u8>> {
        Some(self.chips.iter().map(|&checksum| chip(checksum)).collect::<Option<Vec<_>>>()?.concat())
    }
}

/// The first chip of the +2A's version 4.1.
pub const LATER_PLUS2A: u32 = 0x30C9_F490;

/// A model's first choice comes first.
pub const ORIGINALS: &[Original] = {
    use Model::*;
    &[
        Original { title: "TS1500", models: &[Ts1500], chips: &[0x7DD1_9C48] },
        Original { title: "ZX81, third edition", models: &[Zx81, Ts1000, Ts1500], chips: &[0x4B1D_D6EB] },
        Original { title: "ZX81, second edition", models: &[Zx81, Ts1000], chips: &[0x522C_37B8] },
        Original { title: "ZX81, first edition", models: &[Zx81, Ts1000], chips: &[0xFCBB_D617] },
        Original { title: "TC2048", models: &[Tc2048], chips: &[0xF1B5_FA67] },
        Original { title: "Spectrum 48K", models: &[Spectrum48, Spectrum16, Tc2048], chips: &[0xDDEE_531F] },
        Original { title: "Pentagon 128", models: &[Pentagon], chips: &[0x124A_D9E0, 0xB96A_36BE] },
        Original {
            title: "Spectrum 128K",
            models: &[Spectrum128, Pentagon],
            chips: &[0xE767_99D2, 0xB96A_36BE],
        },
        Original {
            title: "Spectrum +2A, version 4.0",
            models: &[Plus2a],
            chips: &[0x1737_3DA2, 0xF1D1_D99E, 0x3DBF_351D, 0x0444_8EAA],
        },
        Original {
            title: "Spectrum +2A, version 4.1",
            models: &[Plus2a],
            chips: &[LATER_PLUS2A, 0xA791_6B3F, 0xC9A0_B748, 0xB88F_D6E3],
        },
        Original { title: "TS2068", models: &[Ts2068, Tc2068], chips: &[0xBF44_EC3F, 0xAE16_233A] },
    ]
};

/// The chips of originals that an image holds, each with its CRC-32.
pub fn known_chips(image: &[u8]) -> impl Iterator<Item = (u32, &[u8])> {
    let chips = image.chunks(16 * KIB).map(|chip| (crc32fast::hash(chip), chip));
    chips.filter(|(checksum, _)| ORIGINALS.iter().any(|original| original.chips.contains(checksum)))
}

pub fn is_original(image: &[u8]) -> bool {
    known_chips(image).map(|(_, chip)| chip.len()).sum::<usize>() == image.len()
}

/// The machines that an image is for: an original's own, or else those that take its size.
pub fn models_for(image: &[u8]) -> Option<&'static [Model]> {
    use Model::*;
    let checksums: Vec<u32> = known_chips(image).map(|(checksum, _)| checksum).collect();
    let original = ORIGINALS.iter().find(|original| original.chips == checksums);
    Some(match (image.len() / KIB, original.map(|original| original.models)) {
        (8, Some([Ts1500])) => &[Ts1500, Zx81, Ts1000],
        (8, _) => &[Zx81, Ts1000, Ts1500],
        (16, Some([Tc2048])) => &[Tc2048],
        (16, Some(_)) => &[Spectrum48, Spectrum16, Tc2048],
        (24, _) => &[Ts2068, Tc2068],
        (32, Some([Pentagon])) => &[Pentagon, Spectrum128],
        (32, _) => &[Spectrum128, Pentagon],
        (64, _) => &[Plus2a],
        _ => return None,
    })
}
