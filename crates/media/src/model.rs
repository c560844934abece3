//! The computers, each described by a [`ModelSpec`].

use crate::time::TStates;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Model {
    Zx81,
    Ts1000,
    Ts1500,
    Spectrum16,
    Spectrum48,
    Spectrum128,
    Plus2a,
    Pentagon,
    Tc2048,
    Ts2068,
    Tc2068,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TvStandard {
    Hz50,
    Hz60,
}

impl TvStandard {
    /// How many lines of a frame a television shows.
    pub const fn visible_lines(self) -> usize {
        match self {
            Self::Hz50 => 288,
            Self::Hz60 => 240,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub clock_hz: u64,
    pub line: TStates,
    pub lines: u64,
    pub tv: TvStandard,
}

impl Timing {
    pub fn frame(self) -> TStates {
        self.line * self.lines
    }

    pub fn t_states(self, duration: Duration) -> TStates {
        let t_states = duration.as_nanos() * u128::from(self.clock_hz) / 1_000_000_000;
        TStates(t_states.min(TStates::NEVER.0.into()) as u64)
    }

    pub fn duration(self, time: TStates) -> Duration {
        Duration::from_secs_f64(time.0 as f64 / self.clock_hz as f64)
    }
}

/// Models of one family share a circuit, a BASIC and a tape format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Zx81,
    Spectrum,
}

/// How a Spectrum's ULA, or what stands in for it, shares the bus. Times are in T-states from the start of INT.
#[derive(Clone, Copy, Debug)]
pub struct UlaTiming {
    pub first_pixel: u64,
    pub int_length: u64,
    pub contention: Contention,
    pub floating_bus: FloatingBus,
    /// While I points at contended RAM, refresh cycles corrupt the picture.
    pub has_snow: bool,
    /// The border can change at any T-state, and not only between cells of eight pixels.
    pub has_fine_border: bool,
}

/// How the CPU is held up while the screen is read.
#[derive(Clone, Copy, Debug)]
pub struct Contention {
    /// The wait for a cycle that starts in each of 8 T-states. It repeats across each line of the picture.
    pub delays: [u8; 8],
    /// How many T-states before a line's first pixel the pattern starts.
    pub lead: u64,
    /// A bit for each RAM bank that shares its bus with the screen.
    pub banks: u8,
    /// Internal cycles and port accesses wait too, and not only those with MREQ.
    pub stops_clock: bool,
}

/// What a port that nothing answers reads as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatingBus {
    /// Always FF.
    None,
    /// The byte that is being read from the screen.
    AnyPort,
    /// The same with bit 0 set, but only on ports 0000 xxxx xxxx xx01, and while paging is unlocked.
    LowPorts,
}

/// Where an AY-3-8912 is decoded, and what its I/O port is wired to. It runs at half the CPU's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AyWiring {
    /// Ports FFFD and BFFD, with the RS232 socket.
    Spectrum128,
    /// Ports F5 and F6, with two joysticks.
    Ts2068,
}

/// The hardware of a model. Code asks this for the property that it needs, and does not compare models.
#[derive(Debug)]
pub struct ModelSpec {
    pub name: &'static str,
    /// As a menu shows it.
    pub title: &'static str,
    pub family: Family,
    /// The ZX81 family has no frame in hardware: its figures are those of the usual firmware.
    pub timing: Timing,
    /// None where the CPU makes the picture.
    pub ula: Option<UlaTiming>,
    /// In KiB, with the usual size first.
    pub ram_sizes: &'static [usize],
    /// In KiB, with the usual size first.
    pub rom_sizes: &'static [usize],
    /// Timex's SCLD in place of the ULA: more video modes, and fully decoded ports.
    pub has_scld: bool,
    /// Eight banks of RAM and two ROMs, paged through port 7FFD.
    pub has_ram_banks: bool,
    /// Amstrad's gate array in place of the ULA: port 1FFD, with two more ROMs and maps that are all RAM.
    pub has_gate_array: bool,
    /// A cartridge dock and an extension ROM, paged through port F4.
    pub has_dock: bool,
    pub has_sound: bool,
    pub ay: Option<AyWiring>,
    /// The address lines that must be low to read a Kempston joystick, if there is one.
    pub kempston_mask: Option<u8>,
    pub has_symbol_shift: bool,
    /// The legends of the keys that end a line and that delete a character.
    pub enter_legend: &'static str,
    pub delete_legend: &'static str,
}

impl ModelSpec {
    /// Whether it was also made with an issue 2 board.
    pub fn can_be_issue_2(&self) -> bool {
        self.family == Family::Spectrum && !self.has_scld && !self.has_ram_banks
    }

    /// Whether it has a socket or a port for a joystick.
    pub fn has_joystick(&self) -> bool {
        self.kempston_mask.is_some() || self.ay == Some(AyWiring::Ts2068)
    }
}

const ZX81: ModelSpec = ModelSpec {
    name: "zx81",
    title: "ZX81",
    family: Family::Zx81,
    timing: Timing { clock_hz: 3_250_000, line: TStates(207), lines: 310, tv: TvStandard::Hz50 },
    ula: None,
    ram_sizes: &[16, 1, 2, 32, 48],
    rom_sizes: &[8, 16],
    has_scld: false,
    has_ram_banks: false,
    has_gate_array: false,
    has_dock: false,
    has_sound: false,
    ay: None,
    kempston_mask: None,
    has_symbol_shift: false,
    enter_legend: "NEW LINE",
    delete_legend: "RUBOUT",
};

const TS1000: ModelSpec = ModelSpec {
    name: "ts1000",
    title: "Timex Sinclair 1000",
    timing: Timing { lines: 262, tv: TvStandard::Hz60, ..ZX81.timing },
    enter_legend: "ENTER",
    delete_legend: "DELETE",
    ..ZX81
};

const TS1500: ModelSpec = ModelSpec { name: "ts1500", title: "Timex Sinclair 1500", ..TS1000 };

const ULA: UlaTiming = UlaTiming {
    first_pixel: 14336,
    int_length: 32,
    contention: Contention {
        delays: [6, 5, 4, 3, 2, 1, 0, 0],
        lead: 1,
        banks: 0b1010_1010,
        stops_clock: true,
    },
    floating_bus: FloatingBus::AnyPort,
    has_snow: true,
    has_fine_border: false,
};

const SCLD: UlaTiming =
    UlaTiming { first_pixel: 14321, floating_bus: FloatingBus::None, has_snow: false, ..ULA };

const SPECTRUM48: ModelSpec = ModelSpec {
    name: "spectrum48",
    title: "Spectrum 48K",
    family: Family::Spectrum,
    timing: Timing { clock_hz: 3_500_000, line: TStates(224), lines: 312, tv: TvStandard::Hz50 },
    ula: Some(ULA),
    ram_sizes: &[48],
    rom_sizes: &[16],
    has_scld: false,
    has_ram_banks: false,
    has_gate_array: false,
    has_dock: false,
    has_sound: true,
    ay: None,
    kempston_mask: Some(0xE0),
    has_symbol_shift: true,
    enter_legend: "ENTER",
    delete_legend: "DELETE",
};

const SPECTRUM16: ModelSpec =
    ModelSpec { name: "spectrum16", title: "Spectrum 16K", ram_sizes: &[16], ..SPECTRUM48 };

const SPECTRUM128: ModelSpec = ModelSpec {
    name: "spectrum128",
    title: "Spectrum 128K",
    timing: Timing { clock_hz: 3_546_900, line: TStates(228), lines: 311, tv: TvStandard::Hz50 },
    ula: Some(UlaTiming { first_pixel: 14362, int_length: 36, ..ULA }),
    ram_sizes: &[128],
    rom_sizes: &[32],
    has_ram_banks: true,
    ay: Some(AyWiring::Spectrum128),
    ..SPECTRUM48
};

const PLUS2A: ModelSpec = ModelSpec {
    name: "plus2a",
    title: "Spectrum +2A",
    ula: Some(UlaTiming {
        first_pixel: 14365,
        contention: Contention {
            delays: [1, 0, 7, 6, 5, 4, 3, 2],
            lead: 4,
            banks: 0b1111_0000,
            stops_clock: false,
        },
        floating_bus: FloatingBus::LowPorts,
        has_snow: false,
        ..ULA
    }),
    rom_sizes: &[64],
    has_gate_array: true,
    ..SPECTRUM128
};

const PENTAGON: ModelSpec = ModelSpec {
    name: "pentagon",
    title: "Pentagon 128",
    timing: Timing { lines: 320, ..SPECTRUM48.timing },
    ula: Some(UlaTiming {
        first_pixel: 17988,
        int_length: 36,
        // The CPU and the screen take turns, so nothing waits.
        contention: Contention { delays: [0; 8], lead: 0, banks: 0, stops_clock: false },
        floating_bus: FloatingBus::None,
        has_snow: false,
        has_fine_border: true,
    }),
    ..SPECTRUM128
};

const TC2048: ModelSpec = ModelSpec {
    name: "tc2048",
    title: "Timex Computer 2048",
    ula: Some(SCLD),
    has_scld: true,
    kempston_mask: Some(0x20),
    ..SPECTRUM48
};

const TS2068: ModelSpec = ModelSpec {
    name: "ts2068",
    title: "Timex Sinclair 2068",
    timing: Timing { clock_hz: 3_528_000, line: TStates(224), lines: 262, tv: TvStandard::Hz60 },
    ula: Some(UlaTiming { first_pixel: 9169, ..SCLD }),
    rom_sizes: &[24],
    has_scld: true,
    has_dock: true,
    ay: Some(AyWiring::Ts2068),
    kempston_mask: None,
    ..SPECTRUM48
};

const TC2068: ModelSpec = ModelSpec {
    name: "tc2068",
    title: "Timex Computer 2068",
    timing: TC2048.timing,
    ula: TC2048.ula,
    ..TS2068
};

impl Model {
    pub const ALL: [Self; 11] = [
        Self::Zx81,
        Self::Ts1000,
        Self::Ts1500,
        Self::Spectrum16,
        Self::Spectrum48,
        Self::Spectrum128,
        Self::Plus2a,
        Self::Pentagon,
        Self::Tc2048,
        Self::Ts2068,
        Self::Tc2068,
    ];

    pub fn spec(self) -> &'static ModelSpec {
        match self {
            Self::Zx81 => &ZX81,
            Self::Ts1000 => &TS1000,
            Self::Ts1500 => &TS1500,
            Self::Spectrum16 => &SPECTRUM16,
            Self::Spectrum48 => &SPECTRUM48,
            Self::Spectrum128 => &SPECTRUM128,
            Self::Plus2a => &PLUS2A,
            Self::Pentagon => &PENTAGON,
            Self::Tc2048 => &TC2048,
            Self::Ts2068 => &TS2068,
            Self::Tc2068 => &TC2068,
        }
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }

    pub fn title(self) -> &'static str {
        self.spec().title
    }

    pub fn family(self) -> Family {
        self.spec().family
    }

    pub fn timing(self) -> Timing {
        self.spec().timing
    }

    /// The RAM sizes in KiB that can be fitted, with the usual one first.
    pub fn ram_sizes(self) -> &'static [usize] {
        self.spec().ram_sizes
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("unknown machine {0:?}: choose from {names}", names = Model::ALL.map(Model::name).join(", "))]
pub struct UnknownModel(String);

impl FromStr for Model {
    type Err = UnknownModel;

    fn from_str(name: &str) -> Result<Self, UnknownModel> {
        let found = Self::ALL.into_iter().find(|model| model.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownModel(name.into()))
    }
}
