//! Constructing an [`Emulator`]: booted to its prompt, with a cartridge, with no BASIC, or showing only a
//! picture. Also reset.

use crate::breakpoints::Breakpoints;
use crate::firmware_family::{self, SnapshotImport};
use crate::monitor::Monitor;
use crate::probe::Probes;
use crate::rom_use::RomUseDetector;
use crate::snapshots::HALT;
use crate::tape::TapeController;
use crate::views::PrintedEarly;
use crate::{Activity, Emulator};
use machine::Machine;
use media::firmware::{Firmware, FirmwareError};
use media::formats::dck;
use media::formats::scr::Picture;
use media::model::Model;
use media::snapshot::{Chunk, Hardware, Snapshot, SpectrumState};
use media::time::TStates;
use z80::Cpu;

/// The printer buffer, which no video mode shows.
const SPARE_RAM: usize = 0x1B00;

impl Emulator {
    /// Switches a machine on, and runs it to its prompt.
    pub fn boot(model: Model, firmware: &Firmware, ram_kib: usize) -> Result<Self, FirmwareError> {
        let mut emulator = Self::assemble(model, ram_kib, firmware, machine::build(model, firmware, ram_kib));
        if emulator.run_to_prompt() { Ok(emulator) } else { Err(FirmwareError::NoStart(model)) }
    }

    /// Attaches the probes to a machine.
    pub(super) fn assemble(
        model: Model,
        ram_kib: usize,
        firmware: &Firmware,
        mut machine: Box<dyn Machine>,
    ) -> Self {
        let rom = firmware_family::of_firmware(model, firmware);
        let frame = model.timing().frame();
        Self {
            model,
            ram_kib,
            rom,
            probes: Probes {
                breakpoints: Breakpoints::default(),
                call: None,
                rom_use: firmware
                    .is_ours(model)
                    .then(|| RomUseDetector::attach(model, rom, machine.as_mut())),
                tape: TapeController::attach(model, rom.profile(), machine.as_mut()),
                monitor: Monitor::attach(rom, frame, machine.as_mut()),
            },
            printed_early: PrintedEarly::default(),
            snapshot_import: SnapshotImport::Exact,
            samples: Vec::new(),
            safe_at: TStates::NEVER,
            subroutines: Vec::new(),
            fixed_seed: None,
            playback: None,
            frame_end: frame * (machine.board().now.0 / frame.0 + 1),
            machine,
        }
    }

    /// A machine that has just been switched on, with a ROM that has no BASIC.
    pub fn without_prompt(model: Model, firmware: &Firmware, ram_kib: usize) -> Self {
        let mut emulator = Self::assemble(model, ram_kib, firmware, machine::build(model, firmware, ram_kib));
        emulator.probes.monitor.note_resumed(emulator.machine.as_ref());
        emulator
    }

    fn switch_on(model: Model, firmware: &Firmware, cpu: Cpu, state: SpectrumState) -> Self {
        Self::resume(
            &Snapshot {
                model,
                named_machine: None,
                cpu,
                time: TStates(0),
                rom: None,
                hardware: Hardware::Spectrum(state),
            },
            firmware,
        )
    }

    /// A TS2068 or a TC2068 that is switched on with a cartridge in its dock.
    pub fn with_cartridge(model: Model, firmware: &Firmware, chunks: &[Chunk]) -> Self {
        let mut state = SpectrumState { cartridge: chunks.into(), ..SpectrumState::default() };
        // No firmware starts a ROM without a header: its owner would type OUT 244,3.
        if dck::kind(chunks) == dck::Kind::Rom {
            state.paging.chunks = 3;
        }
        Self::switch_on(model, firmware, Cpu::new(), state)
    }

    /// The same machine, switched off and on again. Its extras, its cartridge and its tape stay in.
    pub fn reset(&self) -> Result<Self, FirmwareError> {
        let firmware = Firmware::from_image(self.model, self.machine.rom())?;
        let mut fresh = match self.machine.save() {
            Hardware::Spectrum(state) if !state.cartridge.is_empty() || state.swapped_home_chunks != 0 => {
                Self::with_cartridge(
                    self.model,
                    &firmware,
                    &[state.cartridge.clone(), state.home_chunks(firmware.bytes())].concat(),
                )
            }
            _ => Self::boot(self.model, &firmware, self.ram_kib)
                .unwrap_or_else(|_| Self::without_prompt(self.model, &firmware, self.ram_kib)),
        };
        fresh.add_extras(self.extras());
        fresh.tape_mut().set_real_time(self.probes.tape.is_real_time);
        fresh.tape_mut().insert(self.tape().inserted().clone(), 0);
        Ok(fresh)
    }

    /// A machine that shows a picture and does nothing else.
    pub fn showing(model: Model, firmware: &Firmware, picture: &Picture) -> Self {
        let mut state = SpectrumState { ula: 7, ulaplus: picture.ulaplus, ..SpectrumState::default() };
        state.fill_48k(&picture.memory);
        state.bank_mut(5)[SPARE_RAM] = HALT;
        state.paging.control = picture.control;
        let mut cpu = Cpu::new();
        cpu.pc = 0x4000 + SPARE_RAM as u16;
        let mut emulator = Self::switch_on(model, firmware, cpu, state);
        emulator.probes.monitor.activity = Activity::Stopped;
        emulator
    }
}
