//! Running a copy of the CPU ahead, to see what the code would do without changing the machine.
//!
//! Timing, interrupts and paging are not emulated.

use machine::Machine;
use rustc_hash::FxHashMap;
use z80::{Bus, Cpu};

/// What the code is given in place of the real thing.
pub trait Inputs {
    fn port(&mut self, _port: u16) -> u8 {
        0xFF
    }

    /// `value` has been read from `address`, and is not part of an instruction.
    fn data(&mut self, _address: u16, value: u8) -> u8 {
        value
    }
}

pub struct DryRun<'a> {
    pub cpu: Cpu,
    pub bus: DryBus<'a>,
}

pub struct DryBus<'a> {
    machine: &'a dyn Machine,
    inputs: &'a mut dyn Inputs,
    pub written: FxHashMap<u16, u8>,
    pub has_used_port: bool,
}

impl<'a> DryRun<'a> {
    pub fn new(machine: &'a dyn Machine, inputs: &'a mut dyn Inputs) -> Self {
        let bus = DryBus { machine, inputs, written: FxHashMap::default(), has_used_port: false };
        Self { cpu: machine.cpu().clone(), bus }
    }

    pub fn step(&mut self) {
        self.cpu.step(&mut self.bus);
    }
}

impl Bus for DryBus<'_> {
    fn fetch(&mut self, address: u16, _refresh: u16) -> u8 {
        self.read_operand(address)
    }

    #[inline(never)]
    fn read(&mut self, address: u16) -> u8 {
        let value = self.read_operand(address);
        self.inputs.data(address, value)
    }

    #[inline(never)]
    fn read_operand(&mut self, address: u16) -> u8 {
        self.written.get(&address).copied().unwrap_or_else(|| self.machine.peek(address))
    }

    #[inline(never)]
    fn write(&mut self, address: u16, value: u8) {
        self.written.insert(address, value);
    }

    fn input(&mut self, port: u16) -> u8 {
        self.has_used_port = true;
        self.inputs.port(port)
    }

    fn output(&mut self, _port: u16, _value: u8) {
        self.has_used_port = true;
    }

    fn idle(&mut self, _address: u16, _t_states: u8) {}

    fn acknowledge(&mut self, _refresh: u16) -> u8 {
        0xFF
    }

    fn may_continue(&self, _pc: u16) -> bool {
        false
    }

    fn end_run(&mut self) {}
}
