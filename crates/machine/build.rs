//! Chooses how the Z80 dispatches opcodes: `cfg(threaded_z80)`, `cfg(unrolled_z80)` or neither.
//!
//! Both rely on the optimiser to fold their decoding. Threaded code also needs its calls turned into jumps, and
//! WebAssembly's tail calls are slow.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(threaded_z80, unrolled_z80)");
    let is_optimised = env::var("OPT_LEVEL").is_ok_and(|level| level == "2" || level == "3");
    let is_wasm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch.starts_with("wasm"));
    if is_optimised {
        println!("cargo::rustc-cfg={}", if is_wasm { "unrolled_z80" } else { "threaded_z80" });
    }
}
