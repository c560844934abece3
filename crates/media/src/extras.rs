//! Hardware that a model does not have unless it is asked for.

use crate::model::{Family, Model};

/// Hardware to add to a machine. By default there is none, since a program can tell that each is there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// ULAplus, a palette of 64 colours, on any colour machine.
    pub ulaplus: bool,
    /// An AY on the 128K's ports, as in a Melodik, on a colour machine that has no AY.
    pub ay: bool,
    /// The keyboard port of an issue 2 board, on a 16K or a 48K.
    pub issue2: bool,
}

impl Extras {
    /// Each one's option, on the command line and in the step `machine`, and whether it is chosen.
    pub fn options_mut(&mut self) -> [(&'static str, &mut bool); 3] {
        [("--ulaplus", &mut self.ulaplus), ("--ay", &mut self.ay), ("--issue2", &mut self.issue2)]
    }

    /// The options of those that are chosen.
    pub fn options(mut self) -> Vec<&'static str> {
        self.options_mut()
            .into_iter()
            .filter(|(_, is_chosen)| **is_chosen)
            .map(|(option, _)| option)
            .collect()
    }

    /// Those of them that can be added to a model.
    pub fn fitting(self, model: Model) -> Self {
        let (spec, is_colour) = (model.spec(), model.family() == Family::Spectrum);
        Self {
            ulaplus: self.ulaplus && is_colour,
            ay: self.ay && is_colour && spec.ay.is_none(),
            issue2: self.issue2 && spec.can_be_issue_2(),
        }
    }

    /// Those of them that a model neither has nor can be given.
    pub fn unfit_for(self, model: Model) -> Self {
        let fitting = self.fitting(model);
        Self {
            ulaplus: self.ulaplus && !fitting.ulaplus,
            ay: self.ay && !fitting.ay && model.spec().ay.is_none(),
            issue2: self.issue2 && !fitting.issue2,
        }
    }

    /// All that either has.
    pub fn with(self, other: Self) -> Self {
        Self {
            ulaplus: self.ulaplus || other.ulaplus,
            ay: self.ay || other.ay,
            issue2: self.issue2 || other.issue2,
        }
    }
}
