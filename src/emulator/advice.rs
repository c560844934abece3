//! Telling when a program needs an original ROM, since it uses more of it than its entry points.

use super::family::Adoption;
use super::{Activity, Emulator};
use crate::model::Model;
use crate::snapshot::Snapshot;

/// A vector read in these pages is FFFF in both Spectrum ROMs.
const BLANK_PAGES: std::ops::RangeInclusive<u8> = 0x39..=0x3C;
/// Our Spectrum ROM has the original's vector for these too. Our TS2068 ROM has not.
const KEPT_VECTORS: [u8; 2] = [0x09, 0x0A];
/// The start, the interrupt and NMI, the RET at which programs wait for one, and PAUSE.
const SHARED_ADDRESSES: [u16; 6] = [0x0000, 0x0038, 0x0052, 0x0066, 0x1F3D, 0x1F3E];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Advice {
    /// The firmware is not ours, or the user has been told.
    #[default]
    None,
    Watching,
    /// As `Watching`, and BASIC has not stopped since a program began to load from tape.
    Loading,
    /// As `Watching`, and BASIC has stopped for a reason that has been looked into.
    Idle,
    Due(&'static str),
}

impl Advice {
    pub fn for_snapshot(self, snapshot: &Snapshot, adoption: Option<Adoption>) -> Self {
        let in_rom = snapshot.cpu.pc < 0x4000 && !SHARED_ADDRESSES.contains(&snapshot.cpu.pc);
        match (self, adoption) {
            (_, Some(Adoption::FromStatement)) => {
                Self::Due("the snapshot was taken in the original's BASIC, so its statement starts again")
            }
            (Self::Watching, None) if in_rom && snapshot.rom.is_none() => {
                Self::Due("the snapshot was taken while the original ROM was running")
            }
            (advice, _) => advice,
        }
    }
}

impl Emulator {
    /// Why the program needs an original, once, if that has come to light.
    pub fn take_advice(&mut self) -> Option<&'static str> {
        let stopped = self.activity() == Activity::Stopped;
        let reason = match self.advice {
            Advice::None => None,
            Advice::Due(reason) => Some(reason),
            Advice::Watching | Advice::Loading if stopped => {
                let was_loading = std::mem::replace(&mut self.advice, Advice::Idle) == Advice::Loading;
                // Only a reset clears the line number.
                (was_loading && self.line() == 0 && self.report().is_none())
                    .then_some("the program reset the machine, as one may that copies or checks the ROM")
            }
            Advice::Idle if !stopped => {
                self.advice = Advice::Watching;
                None
            }
            Advice::Watching | Advice::Loading | Advice::Idle => self.use_of_the_original(),
        };
        reason.inspect(|_| self.advice = Advice::None)
    }

    fn use_of_the_original(&self) -> Option<&'static str> {
        let cpu = self.machine.cpu();
        if self.machine.board().showed_rom_code {
            Some("the program draws with bytes of the ROM (pseudo hi-res)")
        } else if self.model.has_colour()
            && cpu.im == 2
            && cpu.iff1
            && cpu.i < 0x40
            && !BLANK_PAGES.contains(&cpu.i)
            && (self.model == Model::Ts2068 || !KEPT_VECTORS.contains(&cpu.i))
        {
            Some("the program takes its interrupt vector from the ROM")
        } else {
            None
        }
    }
}
