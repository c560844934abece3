//! Port reads and writes: the ULA, paging, the AY, joysticks, printers and the floating bus.
//!
//! Sinclair machines decode single address lines, and Timex machines the whole low byte.

use super::bus::SpectrumBus;
use super::memory::SHOW_BANK_7;
use crate::printer;
use media::keyboard::Stick;
use media::model::{AyWiring, FloatingBus};
use media::snapshot::Paging;
use media::ulaplus;

/// On every model, a port with this low byte reaches the ULA and nothing else.
const ULA_ALONE: u8 = 0xFE;
const MIC: u8 = 0x08;
/// The ULA has read a cell this many T-states before the beam has passed it.
const READ_AHEAD: u64 = 2;
const SPEAKER: u8 = 0x10;
const EAR: u8 = 0x40;
const AY_MIXER: usize = 7;
const AY_PORT: u8 = 14;
const AY_PORT_IS_OUTPUT: u8 = 0x40;
/// The 128K's RS232 lines in the AY's port: its data, and the printer's sign that it is busy.
const SERIAL_DATA: u8 = 0x08;
const SERIAL_BUSY: u8 = 0x40;
/// The +2A's parallel printer, in ports 0FFD and 1FFD.
const CENTRONICS_BUSY: u8 = 0x01;
const CENTRONICS_STROBE: u8 = 0x10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    Kempston,
    Banks,
    SpecialPaging,
    PaletteSelect,
    PaletteData,
    Chunks,
    Control,
    AySelect,
    AyData,
    Printer,
    Centronics,
}

impl SpectrumBus {
    /// A port read that starts at `beam`. Returns the byte, and the beam at its end.
    #[inline(never)]
    pub fn input(&mut self, port: u16, beam: u64) -> (u8, u64) {
        let beam = self.continue_port_cycle(port, self.begin_port_cycle(port, beam));
        self.set_beam(beam);
        let is_ula = self.selects_ula(port) && self.board.replay.is_none();
        (if is_ula { self.read_ula(port) } else { self.read_device(port) }, beam + 1)
    }

    /// Likewise, for a write.
    #[inline(always)]
    pub fn output(&mut self, port: u16, value: u8, beam: u64) -> u64 {
        if port as u8 == ULA_ALONE {
            self.output_to_ula(port, value, beam)
        } else {
            self.output_to_any(port, value, beam)
        }
    }

    #[inline(never)]
    fn output_to_ula(&mut self, port: u16, value: u8, beam: u64) -> u64 {
        let beam = self.begin_port_cycle(port, beam);
        self.set_beam(beam);
        self.write_ula(value);
        self.continue_port_cycle(port, beam) + 1
    }

    #[inline(never)]
    fn output_to_any(&mut self, port: u16, value: u8, beam: u64) -> u64 {
        let (device, beam) = (self.other_device(port), self.begin_port_cycle(port, beam));
        self.set_beam(beam);
        if self.selects_ula(port) {
            self.write_ula(value);
        }
        match device {
            Some(device) => self.write_device(device, value),
            None if port & 0x80FF == 0x00FD => self.board.ignored_paging = value,
            None => {}
        }
        let beam = self.continue_port_cycle(port, beam) + 1;
        if device == Some(Device::Banks) {
            self.set_beam(beam);
            self.latch_banks(value);
        }
        beam
    }

    #[inline(always)]
    fn begin_port_cycle(&self, port: u16, beam: u64) -> u64 {
        if self.memory.stops_clock(port) { self.delays.after_idling(beam, 1) } else { beam + 1 }
    }

    /// The second and third T-states of a port access, and any wait before the fourth.
    #[inline(always)]
    fn continue_port_cycle(&self, port: u16, beam: u64) -> u64 {
        if self.is_ula_port(port) {
            beam + self.delays.at(beam) + 2
        } else if self.memory.stops_clock(port) {
            let beam = self.delays.after_idling(beam, 2);
            beam + self.delays.at(beam)
        } else {
            beam + 2
        }
    }

    /// The ULA is decoded on its own, since an even port may reach another device as well.
    #[inline(always)]
    fn other_device(&self, port: u16) -> Option<Device> {
        let (spec, has_ulaplus) = (self.spec, self.memory.ulaplus.is_some());
        let has_timex_ay = spec.ay == Some(AyWiring::Ts2068);
        let has_128_ay = spec.ay.map_or(self.board.has_extra_ay, |wiring| wiring == AyWiring::Spectrum128);
        Some(match port as u8 {
            printer::PORT => Device::Printer,
            0xF4 if spec.has_scld => Device::Chunks,
            0xFF if spec.has_scld => Device::Control,
            0xF5 if has_timex_ay => Device::AySelect,
            0xF6 if has_timex_ay => Device::AyData,
            _ if has_ulaplus && port == ulaplus::REGISTER_PORT => Device::PaletteSelect,
            _ if has_ulaplus && port == ulaplus::DATA_PORT => Device::PaletteData,
            _ if spec.has_gate_array && port & 0xC002 == 0x4000 => Device::Banks,
            _ if spec.has_gate_array && port & 0xF002 == 0x1000 => Device::SpecialPaging,
            _ if spec.has_ram_banks && !spec.has_gate_array && port & 0x8002 == 0 => Device::Banks,
            _ if has_128_ay && port & 0xC002 == 0xC000 => Device::AySelect,
            _ if has_128_ay && port & 0xC002 == 0x8000 => Device::AyData,
            low if spec.kempston_mask.is_some_and(|mask| low & mask == 0) => Device::Kempston,
            _ if spec.has_gate_array && port & 0xF002 == 0 => Device::Centronics,
            _ => return None,
        })
    }

    /// Whether the ULA holds the CPU up for this port.
    #[inline(always)]
    fn is_ula_port(&self, port: u16) -> bool {
        if self.spec.has_scld {
            matches!(port as u8, 0xF4 | 0xFE | 0xFF)
        } else {
            port & 1 == 0 && self.screen_timing.ula.contention.stops_clock
        }
    }

    #[inline(always)]
    fn selects_ula(&self, port: u16) -> bool {
        if self.spec.has_scld { port as u8 == 0xFE } else { port & 1 == 0 }
    }

    #[inline(always)]
    fn read_ula(&mut self, port: u16) -> u8 {
        let heard = if self.board.is_issue_2 { SPEAKER | MIC } else { SPEAKER };
        let is_high = self.board.read_ear().unwrap_or(self.ula & heard != 0 && !self.spec.has_gate_array);
        self.board.read_keys(port) | if is_high { EAR } else { 0 } | if self.spec.has_scld { 0 } else { 0xA0 }
    }

    #[inline(never)]
    fn read_device(&mut self, port: u16) -> u8 {
        if let Some(replay) = &mut self.board.replay {
            return replay.read();
        }
        let has_timex_ay = self.spec.ay == Some(AyWiring::Ts2068);
        match self.other_device(port) {
            Some(Device::Kempston) => {
                let Stick { up, down, left, right, fire } = self.board.read_sticks(port)[0];
                bits([right, left, down, up, fire])
            }
            Some(Device::Chunks) => self.memory.paging().chunks,
            Some(Device::Control) => self.memory.paging().control,
            Some(Device::Printer) => self.board.printer.read(),
            Some(Device::AySelect) if self.selects_serial_port() => {
                self.board.sound.read_register() & !SERIAL_BUSY
            }
            Some(Device::AySelect) if !has_timex_ay => self.board.sound.read_register(),
            Some(Device::AyData) if has_timex_ay => self.read_timex_ay(port),
            Some(Device::AyData) if self.spec.has_gate_array => self.board.sound.read_register(),
            // Games that read the floating bus here need the busy line high, as it is with no printer. So the
            // printer is on line only for the ROMs that drive it.
            Some(Device::Centronics) if self.memory.rom_page().is_128_basic() => !CENTRONICS_BUSY,
            Some(Device::PaletteData) => self.memory.ulaplus.as_ref().map_or(0xFF, ulaplus::UlaPlus::read),
            Some(Device::Banks) if self.screen_timing.ula.floating_bus == FloatingBus::AnyPort => {
                // The 128K's latch ignores the direction, so it takes whatever is on the bus.
                let value = self.floating_bus(port);
                self.latch_banks(value);
                value
            }
            _ => self.floating_bus(port),
        }
    }

    #[inline(always)]
    fn write_ula(&mut self, value: u8) {
        if (self.ula ^ value) & 7 != 0 && self.video.is_drawing() {
            self.draw_border_to_beam();
        }
        self.ula = value;
        self.board.write_mic(value & MIC != 0, value & SPEAKER != 0);
        self.board.sound.set_speaker(self.board.now, value);
    }

    #[inline(never)]
    fn draw_border_to_beam(&mut self) {
        self.draw_to_beam();
        if self.screen_timing.ula.has_fine_border {
            self.video.end_border_within_cell(self.beam(), self.ula & 7);
        }
    }

    #[inline(never)]
    fn write_device(&mut self, device: Device, value: u8) {
        let (now, paging) = (self.board.now, self.memory.paging());
        match device {
            Device::Chunks => self.page(Paging { chunks: value, ..paging }),
            Device::Control => self.page(Paging { control: value, ..paging }),
            Device::AySelect => self.board.sound.select_register(value),
            Device::AyData => {
                self.board.sound.write_register(now, value);
                if self.selects_serial_port() {
                    self.board.serial_printer.write(value & SERIAL_DATA != 0, now);
                }
            }
            Device::Printer => self.board.printer.write(value),
            Device::Centronics => self.centronics = Some(value),
            Device::SpecialPaging if paging.banks & Paging::LOCK == 0 => {
                if (paging.special ^ value) & CENTRONICS_STROBE != 0 {
                    self.board.serial_printer.bytes.extend(self.centronics.take());
                }
                self.page(Paging { special: value, ..paging })
            }
            Device::PaletteSelect => {
                self.memory.ulaplus.iter_mut().for_each(|ulaplus| ulaplus.selected = value)
            }
            Device::PaletteData => {
                self.draw_to_beam();
                self.memory.ulaplus.iter_mut().for_each(|ulaplus| ulaplus.write(value));
            }
            Device::SpecialPaging | Device::Banks | Device::Kempston => {}
        }
    }

    /// The 128K's paging latch takes its byte as the cycle ends.
    #[inline(never)]
    fn latch_banks(&mut self, value: u8) {
        let paging = self.memory.paging();
        if paging.banks & Paging::LOCK == 0 && paging.banks != value {
            self.draw_before_writes();
            if (paging.banks ^ value) & SHOW_BANK_7 != 0 {
                self.video.draw_until(self.beam() + READ_AHEAD, self.memory.screen(), self.ula & 7);
            }
            self.memory.set_paging(Paging { banks: value, ..paging });
            self.board.end_run();
        }
    }

    fn selects_serial_port(&self) -> bool {
        self.spec.ay == Some(AyWiring::Spectrum128) && self.board.sound.selected_register() == AY_PORT
    }

    /// The run ends, since the code may no longer be plain, snow may start, or INT may have been let through.
    fn page(&mut self, paging: Paging) {
        self.board.end_run();
        self.draw_to_beam();
        self.memory.set_paging(paging);
    }

    /// The joysticks pull down lines of the AY's port, each while its own address line is high.
    fn read_timex_ay(&mut self, port: u16) -> u8 {
        let sound = &self.board.sound;
        if sound.selected_register() != AY_PORT {
            return sound.read_register();
        }
        let idle =
            if sound.registers()[AY_MIXER] & AY_PORT_IS_OUTPUT == 0 { 0xFF } else { sound.read_register() };
        let sticks = self.board.read_sticks(port).into_iter().zip([0x100, 0x200]);
        sticks.filter(|(_, line)| port & line != 0).fold(idle, |value, (stick, _)| {
            value & !(bits([stick.up, stick.down, stick.left, stick.right]) | u8::from(stick.fire) << 7)
        })
    }

    /// What the ULA is reading from the screen, which some models show on a port that nothing answers.
    fn floating_bus(&self, port: u16) -> u8 {
        let is_unlocked = self.memory.paging().banks & Paging::LOCK == 0;
        match self.screen_timing.ula.floating_bus {
            FloatingBus::AnyPort => self.byte_being_shown(),
            FloatingBus::LowPorts if port & 0xF003 == 1 && is_unlocked => self.byte_being_shown() | 1,
            FloatingBus::LowPorts | FloatingBus::None => 0xFF,
        }
    }

    fn byte_being_shown(&self) -> u8 {
        let Some((y, column, phase)) = self.screen_timing.read_at(self.beam()) else { return 0xFF };
        let (first, second) = self.memory.screen().line(y);
        match phase {
            2 => first[column],
            3 => second[column],
            4 => first[column + 1],
            5 => second[column + 1],
            _ => 0xFF,
        }
    }
}

/// A byte from its low bits, bit 0 first.
fn bits<const N: usize>(lines: [bool; N]) -> u8 {
    lines.into_iter().rev().fold(0, |byte, line| byte << 1 | u8::from(line))
}
