//! The Rust interface, beyond what its examples show.

use zxtower::{Emulator, Error};

#[test]
fn a_bundled_program_is_chosen_for_the_machine_that_a_step_named() -> Result<(), Error> {
    let mut zx = Emulator::new("spectrum48")?;
    zx.steps("machine zx81")?;
    zx.load("hanoi")?;
    zx.wait_for("HOW MANY DISCS")
}

#[test]
fn an_error_names_its_cause_and_can_cross_threads() {
    let error: Box<dyn std::error::Error + Send + Sync> = Emulator::new("zx82").unwrap_err().into();
    assert!(error.to_string().contains("unknown machine \"zx82\""), "{error}");
}

#[test]
fn a_press_with_an_unknown_key_presses_none() -> Result<(), Error> {
    let mut zx = Emulator::new("spectrum48")?;
    assert!(zx.steps("press 7 NOSUCH").unwrap_err().to_string().contains("unknown key `NOSUCH`"));
    zx.type_text("PRINT 6*7\n")?;
    zx.wait_for("42")
}

#[test]
fn any_number_of_keys_can_be_joined() -> Result<(), Error> {
    let mut zx = Emulator::new("spectrum48")?;
    zx.load_listing("10 LET k=CODE INKEY$: IF k=0 THEN GO TO 10")?;
    zx.press(&format!("{}A", "SHIFT+".repeat(200_000)))?;
    zx.wait_for_report()?;
    assert_eq!(zx.number("k"), Some(65.0));
    Ok(())
}

#[test]
fn a_check_waits_for_the_last_key_across_steps_that_take_no_time() -> Result<(), Error> {
    for step in ["keyboard natural", "tape \"tower\"", "break line 1"] {
        Emulator::new("spectrum48")?.steps(&format!(r#"type "PRINT 6*7\n"; {step}; expect "42""#))?;
    }
    Ok(())
}

fn crashed() -> Result<Emulator, Error> {
    let mut zx = Emulator::new("spectrum48")?;
    zx.load_listing("10 LET sum=11: PRINT sum/0")?;
    zx.wait_for_report()?;
    Ok(zx)
}

#[test]
#[should_panic(expected = "6 Number too big, 10:2")]
fn a_test_that_overlooks_a_crash_panics() {
    assert_eq!(crashed().unwrap().number("sum"), Some(11.0));
}

#[test]
fn an_error_that_is_read_or_named_does_not_fail() -> Result<(), Error> {
    let mut zx = crashed()?;
    let report = zx.report().unwrap();
    assert_eq!((report.code, report.line, report.is_error), ('6', Some(10), true));
    zx.type_text("PRINT 1\n")?;
    assert!(crashed()?.screen().contains("Number too big"));
    crashed()?.wait_for_report_code('6')?;
    assert!(crashed()?.load("hanoi").unwrap_err().to_string().contains("no step expects"));
    Ok(())
}

#[test]
fn what_the_machine_saves_stays_with_it() -> Result<(), Error> {
    let mut zx = Emulator::new("zx81")?;
    zx.type_text("10 PRINT 6*7\nSAVE \"KEPT\"\n")?;
    zx.wait_for_report()?;
    assert!(zx.saved_file("KEPT.p").is_some() && !std::path::Path::new("KEPT.p").exists());
    zx.load("KEPT.p")?;
    zx.wait_for("42")
}

#[test]
fn an_emulator_can_be_moved_to_another_thread_and_shared() {
    let zx = std::thread::spawn(|| zxtower::Emulator::new("zx81").unwrap()).join().unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(|| zx.peek(0)).join().unwrap()), zx.peek(0));
}

#[test]
fn values_go_in_and_come_out_typed() -> Result<(), Error> {
    for machine in ["zx81", "spectrum128", "ts2068"] {
        let mut zx = Emulator::new(machine)?;
        zx.seed(42)?;
        zx.load_listing("10 LET R=RND\n20 INPUT N\n100 LET S$=S$+STR$ X\n110 RETURN\n200 LET X=1/0")?;
        zx.assign("S$", "SAY \"")?;
        zx.assign("X", -1.5)?;
        let mut copy = zx.clone();
        zx.gosub(100)?;
        assert_eq!(zx.evaluate("S$")?, "SAY \"-1.5".into());
        assert_eq!(copy.evaluate("LEN S$")?, 5.into());
        assert!(zx.holds("INT (R*65536+.5)=3224")? && !zx.holds("X>0")?);
        assert!(zx.expect("X>R").unwrap_err().to_string().contains("X is -1.5"));
        assert!(zx.evaluate("X; wait 1s").unwrap_err().to_string().contains("more than one step"));
        assert!(copy.gosub(200).unwrap_err().to_string().contains("report 6"));
    }
    Ok(())
}

#[test]
fn the_picture_the_printer_and_the_debugger_give_typed_results() -> Result<(), Error> {
    let mut zx = Emulator::new("spectrum48")?;
    zx.load_listing("10 BORDER 2: PRINT AT 3,4;INK 5;INVERSE 1;\"A\": PLOT 9,7\n20 GO SUB 100\n30 LPRINT \"HI\": STOP\n100 LET n=1\n110 RETURN")?;
    zx.add_breakpoint("line 100")?;
    assert_eq!(zx.resume()?.why, zxtower::Why::Breakpoint("line 100".into()));
    assert_eq!([zx.step_into()?.line, zx.step_back()?.line, zx.step_over()?.line], [110, 100, 110].map(Some));
    zx.clear_breakpoints()?;
    assert_eq!(zx.step_out()?.why, zxtower::Why::Arrived);
    zx.wait_still()?;
    assert_eq!((zx.printed()?.trim(), zx.tones()?.len()), ("HI", 0));
    let cell = zx.cell(3, 4)?;
    assert_eq!(
        (cell.character, cell.is_inverse, cell.colours.map(|colours| colours.ink)),
        ('A', true, Some(5))
    );
    assert_eq!((zx.border()?, zx.pixel(9, 7)?, zx.pixel(9, 8)?), (2, true, false));
    Ok(())
}

#[test]
fn a_routine_is_loaded_and_called_by_name() -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    // ADD HL,DE; LD (40000),HL; RET
    std::fs::write(folder.path().join("a.bin"), [0x19, 0x22, 0x40, 0x9C, 0xC9]).unwrap();
    std::fs::write(folder.path().join("a.sym"), "add_up\tEQU 08000H\n").unwrap();
    let mut zx = Emulator::new("spectrum48")?;
    zx.load_symbols(folder.path().join("a.sym"))?;
    let start = zx.symbol("add_up")?;
    zx.load_code(folder.path().join("a.bin"), start)?;
    zx.set_register("HL", 65000)?;
    zx.set_register("DE", 1000)?;
    assert_eq!((zx.call(start)?, zx.peek_word(40000), zx.register("carry")?), (37, 464, 1));
    assert!(zx.symbol("add_op").is_err() && zx.set_register("A", 256).is_err() && zx.register("Q").is_err());
    Ok(())
}
