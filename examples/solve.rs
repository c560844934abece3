//! Drives a bundled program from Rust, as a `#[test]` in another crate would.

use zxtower::{Emulator, Error};

fn main() -> Result<(), Error> {
    let mut zx = Emulator::new("ts1000")?;
    zx.load("hanoi")?;
    zx.wait_for("HOW MANY DISCS")?;
    zx.type_text("3")?;
    zx.wait_for("COMPUTER TO SOLVE")?;
    zx.press("Y")?;
    zx.wait_for("SOLVED")?;
    assert_eq!(zx.number("NN"), Some(7.0));
    print!("{}", zx.screen());
    Ok(())
}
