//! `expect printed`.

use crate::{COLOUR_MACHINES, Program, ZX81S, on_both_firmwares};

on_both_firmwares!(only_recent_printing_counts, a_statement_that_is_printing_is_completed);

fn only_recent_printing_counts(rom: &str) {
    let long = "THE QUICK BROWN FOX JUMPS OVER THE LAZY DOG AND THEN IT RUNS ALL THE WAY BACK TO ITS DEN";
    let listing = format!(
        "10 INPUT A\n20 LPRINT \"Total \";A\n30 LPRINT 7\n40 INPUT A\n50 LPRINT \"{long}\"\n60 INPUT A\n70 STOP"
    );
    for machine in ZX81S.into_iter().chain(COLOUR_MACHINES) {
        let program = Program::new(machine, rom, &listing);
        program.passes(&format!(
            r#"expect no printed "Total"; type "42\n"; wait input; expect printed "Total 42"
               expect printed "42\n7"; expect no printed "427"; type "1\n"; wait input; expect printed "{long}"
               expect no printed "Total"; wait 1s; expect no printed "FOX""#
        ));
        program.fails(r#"type "42\n"; expect printed "Total 4""#, "only part of the number 42");
    }
    let program = Program::new("spectrum48", rom, &listing);
    program.fails(r#"type "42\n"; expect printed "Sum""#, r#"printed: "Total 42""#);
    program.fails(r#"type "42\n"; expect no printed "Total""#, r#""Total" was printed"#);
    program.fails(r#"expect printed "Total""#, "nor was anything");
    program.refuses(r#"expect printed " ""#, "checks nothing");
    program.refuses(r#"expect no printed "é""#, "cannot fail");
}

fn a_statement_that_is_printing_is_completed(rom: &str) {
    for machine in ["zx81", "spectrum48", "spectrum128"] {
        let program = Program::new(machine, rom, "10 PRINT AT 21,0;\"FOOT\"\n20 COPY\n30 LPRINT \"NEXT\"");
        program.passes(r#"wait line 20; wait 10 frames; expect printed "FOOT"; expect no printed "NEXT""#);
        program.passes(r#"wait line 30; expect printed "FOOT"; expect no printed "NEXT""#);
    }
    for machine in ["zx81", "spectrum48"] {
        let program = Program::new(machine, rom, "10 LPRINT \"HALF\";\n20 INPUT A\n30 LPRINT");
        program.fails(r#"expect printed "HALF""#, "the printer's buffer holds a line");
        program.passes(r#"type "1\n"; expect printed "HALF""#);
    }
}
