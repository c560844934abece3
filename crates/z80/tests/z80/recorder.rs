//! A bus that notes every machine cycle, and runs the CPU in each of its ways.

use std::cell::RefCell;
use std::collections::BTreeMap;
use zxtower_z80::{Bus, CHECKED, Computer, Cpu, DELAYED_DATA, PLAIN, State, Tier, TierBus};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cycle {
    Fetch { address: u16, refresh: u16, value: u8 },
    Read(u16, u8),
    Write(u16, u8),
    Input(u16, u8),
    Output(u16, u8),
    Idle(u16),
}

impl Cycle {
    pub fn t_states(self) -> u32 {
        match self {
            Self::Idle(_) => 1,
            Self::Read(..) | Self::Write(..) => 3,
            _ => 4,
        }
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Recorder {
    pub memory: BTreeMap<u16, u8>,
    /// What a port answers. If none, the high byte of its address.
    pub port_value: Option<u8>,
    pub cycles: Vec<Cycle>,
}

impl Recorder {
    pub fn peek(&self, address: u16) -> u8 {
        self.memory.get(&address).copied().unwrap_or(0)
    }

    pub fn t_states(&self) -> u32 {
        self.cycles.iter().map(|cycle| cycle.t_states()).sum()
    }

    /// It runs in each tier, and they must agree.
    pub fn run_instruction(&mut self, cpu: &mut Cpu) {
        let [stepped, others @ ..] = [None, Some(PLAIN), Some(DELAYED_DATA), Some(CHECKED)].map(|tier| {
            let mut rig = Rig::new(cpu.clone(), self.clone(), tier);
            rig.run(1);
            while matches!(rig.cpu.state, State::Prefixed(_)) {
                rig.run(1);
            }
            (rig.cpu, rig.wiring.recorder)
        });
        assert!(others.iter().all(|other| *other == stepped), "the tiers differ from {cpu:?}");
        (*cpu, *self) = stepped;
    }
}

pub struct Rig {
    pub cpu: Cpu,
    pub wiring: Wiring,
}

pub struct Wiring {
    pub recorder: Recorder,
    /// The one that is offered. With none, [`Cpu::step`] runs.
    pub tier: Option<Tier>,
    /// The run ends once there are this many cycles.
    end: usize,
    /// What the present instruction has been allowed: an address, and whether it may write.
    allowed: RefCell<Vec<(u16, bool)>>,
}

impl Rig {
    pub fn new(cpu: Cpu, recorder: Recorder, tier: Option<Tier>) -> Self {
        Self { cpu, wiring: Wiring { recorder, tier, end: 0, allowed: RefCell::default() } }
    }

    /// Threaded code needs the optimiser.
    pub fn run(&mut self, cycles: usize) {
        self.wiring.end = self.wiring.recorder.cycles.len() + cycles;
        match self.wiring.tier {
            None => self.cpu.step(&mut Cycles::<CHECKED>(&mut self.wiring)),
            Some(_) if cfg!(debug_assertions) => _ = zxtower_z80::run_switched::<_, false>(self, 0),
            Some(_) => _ = zxtower_z80::run_threaded(self, 0),
        }
    }
}

impl Computer for Rig {
    const HAS_TIERS: bool = true;

    #[inline(always)]
    fn split<const TIER: Tier>(&mut self, _: u64) -> (&mut Cpu, impl TierBus) {
        (&mut self.cpu, Cycles::<TIER>(&mut self.wiring))
    }
}

impl Wiring {
    #[inline(never)]
    fn note(&mut self, cycle: Cycle, times: u8) {
        self.recorder.cycles.extend((0..times).map(|_| cycle));
        match cycle {
            Cycle::Fetch { .. } => self.allowed.get_mut().clear(),
            Cycle::Write(address, value) => _ = self.recorder.memory.insert(address, value),
            _ => {}
        }
    }

    #[inline(never)]
    fn peek(&self, address: u16) -> u8 {
        self.recorder.peek(address)
    }

    #[inline(never)]
    fn allow(&self, tier: Tier, address: u16, writes: bool) -> bool {
        self.allowed.borrow_mut().push((address, writes));
        self.tier == Some(tier)
    }

    /// A tier with no checks may use only the data that it has asked about.
    #[inline(never)]
    fn check(&self, tier: Tier, address: u16, is_write: bool) {
        let covers =
            |&(first, writes): &(u16, bool)| address.wrapping_sub(first) < 2 && (writes || !is_write);
        assert!(tier == CHECKED || self.allowed.borrow().iter().any(covers), "{:?}", self.recorder.cycles);
    }
}

struct Cycles<'a, const TIER: Tier>(&'a mut Wiring);

impl<const TIER: Tier> TierBus for Cycles<'_, TIER> {
    fn clock(&self) -> u64 {
        0
    }

    fn has_plain_code(&self, pc: u16) -> bool {
        self.may_continue(pc) && self.0.tier != Some(CHECKED)
    }

    fn peek_code(&self, address: u16) -> u8 {
        self.0.peek(address)
    }

    fn allows(&self, address: u16, writes: bool) -> bool {
        self.0.allow(TIER, address, writes)
    }
}

impl<const TIER: Tier> Bus for Cycles<'_, TIER> {
    fn fetch(&mut self, address: u16, refresh: u16) -> u8 {
        let value = self.0.peek(address);
        self.0.note(Cycle::Fetch { address, refresh, value }, 1);
        value
    }

    fn read(&mut self, address: u16) -> u8 {
        self.0.check(TIER, address, false);
        self.read_operand(address)
    }

    fn read_operand(&mut self, address: u16) -> u8 {
        let value = self.0.peek(address);
        self.0.note(Cycle::Read(address, value), 1);
        value
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0.check(TIER, address, true);
        self.0.note(Cycle::Write(address, value), 1);
    }

    fn input(&mut self, port: u16) -> u8 {
        let value = self.0.recorder.port_value.unwrap_or((port >> 8) as u8);
        self.0.note(Cycle::Input(port, value), 1);
        value
    }

    fn output(&mut self, port: u16, value: u8) {
        self.0.note(Cycle::Output(port, value), 1);
    }

    fn idle(&mut self, address: u16, t_states: u8) {
        self.0.check(TIER, address, false);
        self.idle_on_code(address, t_states);
    }

    fn idle_on_code(&mut self, address: u16, t_states: u8) {
        self.0.note(Cycle::Idle(address), t_states);
    }

    fn acknowledge(&mut self, _: u16) -> u8 {
        unreachable!("the suites raise no interrupt")
    }

    fn may_continue(&self, _: u16) -> bool {
        self.0.recorder.cycles.len() < self.0.end
    }

    fn end_run(&mut self) {
        self.0.end = 0;
    }
}
