//! The bare CPU's emulated MHz, on plain memory.
//!
//! `cargo bench --bench cpu -- zexall.com` runs a CP/M program instead, such as an exerciser.

use std::time::Instant;
use z80::{Bus, Computer, Cpu, Tier, TierBus, run_switched, run_threaded};

const LONGEST_RUN: u64 = 16_384;
const START: u16 = 0x0100;
const SYSTEM_CALL: u16 = 0x0005;

/// A checksum of memory, for ever: loads, arithmetic, shifts, indexing, calls and branches.
#[rustfmt::skip]
const WORKLOAD: &[u8] = &[
    0x21, 0x00, 0x00,       // start: ld hl,0
    0xDD, 0x21, 0x00, 0x80, //        ld ix,8000h
    0x7E,                   // byte:  ld a,(hl)
    0xCD, 0x18, 0x01,       //        call mix
    0xDD, 0x77, 0x05,       //        ld (ix+5),a
    0x23,                   //        inc hl
    0x7C, 0xB5,             //        ld a,h : or l
    0x20, 0xF4,             //        jr nz,byte
    0xC3, 0x00, 0x01, 0, 0, //        jp start
    0xE5,                   // mix:   push hl
    0x06, 0x08,             //        ld b,8
    0xCB, 0x23, 0xCB, 0x12, // bit:   sla e : rl d
    0x8B, 0x19, 0xAC,       //        adc a,e : add hl,de : xor h
    0x10, 0xF7,             //        djnz bit
    0xE1, 0xC9,             //        pop hl : ret
];

struct Bare {
    cpu: Cpu,
    memory: Box<[u8; 0x10000]>,
    end: u64,
}

impl Computer for Bare {
    const HAS_TIERS: bool = false;

    fn split<const TIER: Tier>(&mut self, now: u64) -> (&mut Cpu, impl TierBus) {
        (&mut self.cpu, Plain { memory: &mut self.memory, now, end: self.end })
    }
}

impl TierBus for Plain<'_> {
    fn clock(&self) -> u64 {
        self.now
    }
}

struct Plain<'a> {
    memory: &'a mut [u8; 0x10000],
    now: u64,
    end: u64,
}

impl Bus for Plain<'_> {
    fn fetch(&mut self, address: u16, _: u16) -> u8 {
        self.now += 1;
        self.read(address)
    }
    fn read(&mut self, address: u16) -> u8 {
        self.now += 3;
        self.memory[usize::from(address)]
    }
    fn write(&mut self, address: u16, value: u8) {
        self.now += 3;
        self.memory[usize::from(address)] = value;
    }
    fn input(&mut self, _: u16) -> u8 {
        self.now += 4;
        0xFF
    }
    fn output(&mut self, _: u16, _: u8) {
        self.now += 4;
    }
    fn idle(&mut self, _: u16, t_states: u8) {
        self.now += u64::from(t_states);
    }
    fn acknowledge(&mut self, _: u16) -> u8 {
        0xFF
    }
    fn may_continue(&self, pc: u16) -> bool {
        pc > SYSTEM_CALL && self.now < self.end
    }
    fn end_run(&mut self) {}
}

/// CP/M's two ways to print.
fn print(Bare { cpu, memory, .. }: &Bare) {
    let text = memory[usize::from(cpu.de())..].split(|&byte| byte == b'$').next().unwrap_or_default();
    print!("{}", String::from_utf8_lossy(if cpu.c == 9 { text } else { std::slice::from_ref(&cpu.e) }));
}

fn main() -> std::io::Result<()> {
    let (program, end) = match std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        Some(path) => (std::fs::read(path)?, u64::MAX),
        None => (WORKLOAD.to_vec(), 2_000_000_000),
    };
    let mut bare = Bare { cpu: Cpu::new(), memory: Box::new([0; 0x10000]), end };
    bare.memory[START.into()..][..program.len()].copy_from_slice(&program);
    // A RET, and then the top of memory.
    bare.memory[SYSTEM_CALL.into()..][..3].copy_from_slice(&[0xC9, 0x00, 0xF0]);
    bare.cpu.pc = START;
    let (started, mut now) = (Instant::now(), 0);
    while bare.cpu.pc != 0 && now < end {
        if bare.cpu.pc == SYSTEM_CALL {
            print(&bare);
        }
        bare.end = now + LONGEST_RUN;
        // Threaded code takes long to compile, and needs the optimiser.
        now = if cfg!(debug_assertions) {
            run_switched::<_, false>(&mut bare, now)
        } else {
            run_threaded(&mut bare, now)
        };
    }
    println!("\n{:.0} emulated MHz", now as f64 / started.elapsed().as_secs_f64() / 1e6);
    Ok(())
}
