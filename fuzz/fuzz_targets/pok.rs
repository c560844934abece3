#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| zxtower_fuzz::pok(bytes));
