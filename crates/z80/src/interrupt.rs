//! The responses to INT and NMI.

use super::alu::PARITY;
use super::{Bus, Core, Cpu, Previous, State};

const MODE_1_HANDLER: u16 = 0x0038;
const NMI_HANDLER: u16 = 0x0066;

impl Cpu {
    pub fn accepts_nmi(&self) -> bool {
        !matches!(self.state, State::Prefixed(_))
    }

    pub fn accepts_interrupt(&self) -> bool {
        self.iff1 && self.previous != Previous::EnabledInterrupts && self.accepts_nmi()
    }

    /// Responds to INT: 13 T, or 19 T in mode 2. In mode 0 the byte is taken to be an RST.
    #[inline(always)]
    pub fn interrupt(&mut self, bus: &mut impl Bus) {
        let mut core = Core::new(self);
        core.respond_to_int(bus);
        core.put_back();
    }

    /// Responds to NMI: 11 T.
    #[inline(always)]
    pub fn nmi(&mut self, bus: &mut impl Bus) {
        let mut core = Core::new(self);
        core.enter_interrupt();
        bus.fetch(core.pc, core.refresh());
        core.idle_on_refresh(bus, 1);
        core.call(bus, NMI_HANDLER);
        core.put_back();
    }
}

impl Core<'_> {
    #[inline(always)]
    fn respond_to_int(&mut self, bus: &mut impl Bus) {
        if self.previous == Previous::ReadIff2 {
            self.f &= !PARITY;
        }
        self.enter_interrupt();
        self.iff2 = false;
        let byte = bus.acknowledge(self.refresh());
        self.push(bus, self.pc);
        let handler = match self.im {
            0 => u16::from(byte & 0x38),
            1 => MODE_1_HANDLER,
            _ => {
                let vector = u16::from_be_bytes([self.i, byte]);
                u16::from_le_bytes([bus.read(vector), bus.read(vector.wrapping_add(1))])
            }
        };
        self.jump(bus, handler);
    }

    #[inline(always)]
    fn enter_interrupt(&mut self) {
        self.state = State::Running;
        self.previous = Previous::Other;
        self.iff1 = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Memory that counts T-states and allows one instruction at a time.
    struct TestBus {
        memory: Vec<u8>,
        t_states: u32,
    }

    impl Bus for TestBus {
        fn fetch(&mut self, address: u16, _: u16) -> u8 {
            self.t_states += 1;
            self.read(address)
        }
        fn read(&mut self, address: u16) -> u8 {
            self.t_states += 3;
            self.memory[usize::from(address)]
        }
        fn write(&mut self, address: u16, value: u8) {
            self.t_states += 3;
            self.memory[usize::from(address)] = value;
        }
        fn input(&mut self, _: u16) -> u8 {
            unreachable!()
        }
        fn output(&mut self, _: u16, _: u8) {
            unreachable!()
        }
        fn idle(&mut self, _: u16, t_states: u8) {
            self.t_states += u32::from(t_states);
        }
        fn acknowledge(&mut self, _: u16) -> u8 {
            self.t_states += 7;
            0xD7
        }
        fn may_continue(&self, _: u16) -> bool {
            false
        }
        fn end_run(&mut self) {}
    }

    fn after(code: &[u8], steps: usize) -> (Cpu, TestBus) {
        let mut bus = TestBus { memory: code.to_vec(), t_states: 0 };
        bus.memory.resize(0x10000, 0);
        bus.memory[0xD7..0xD9].copy_from_slice(&[0x34, 0x12]);
        let mut cpu = Cpu::new();
        (0..steps).for_each(|_| cpu.step(&mut bus));
        bus.t_states = 0;
        (cpu, bus)
    }

    #[test]
    fn each_mode_leaves_a_halt_for_its_handler() {
        for (mode, handler, t_states) in [(0x46, 0x10, 13), (0x56, 0x38, 13), (0x5E, 0x1234, 19)] {
            let (mut cpu, mut bus) = after(&[0xED, mode, 0xFB, 0x76], 5);
            assert!(cpu.accepts_interrupt());
            cpu.interrupt(&mut bus);
            assert_eq!((cpu.pc, bus.t_states, cpu.r()), (handler, t_states, 7));
            assert_eq!((cpu.iff1, cpu.iff2, Core::new(&mut cpu).pop(&mut bus)), (false, false, 4));
        }
    }

    #[test]
    fn nmi_keeps_iff2() {
        let (mut cpu, mut bus) = after(&[0xFB], 1);
        cpu.nmi(&mut bus);
        assert_eq!((cpu.pc, bus.t_states, cpu.iff1, cpu.iff2), (0x66, 11, false, true));
    }

    #[test]
    fn interrupts_wait_after_ei_and_among_prefixes() {
        let code = [0xFB, 0xDD, 0xFD, 0x00];
        assert_eq!([1, 2, 3].map(|steps| after(&code, steps).0.accepts_interrupt()), [false, false, true]);
    }

    #[test]
    fn an_interrupt_just_after_reading_iff2_clears_parity() {
        let (mut cpu, mut bus) = after(&[0xFB, 0xED, 0x57], 2);
        assert_ne!(cpu.f & PARITY, 0);
        cpu.interrupt(&mut bus);
        assert_eq!(cpu.f & PARITY, 0);
    }
}
