//! Text, colours and pixels by position, and goldens of a region.

use crate::{COLOUR_MACHINES, Program, ZX81S, on_both_firmwares};

on_both_firmwares!(
    text_is_found_only_at_its_place,
    text_at_a_place_follows_the_rules_of_other_text,
    colours_and_pixels_are_read,
    a_zx81_has_inverse_characters_and_block_pixels,
    a_golden_can_be_of_a_region,
);

fn text_is_found_only_at_its_place(rom: &str) {
    for machine in ZX81S.into_iter().chain(COLOUR_MACHINES) {
        let program = Program::new(machine, rom, "10 CLS\n20 PRINT AT 3,4;\"Score 42\";AT 5,30;\"WRAP\"");
        program.passes(
            r#"expect at 3,4 "Score 42"; expect at 3,10 "42 "; expect at 5,30 "WRAP"; expect at 6,0 "AP\n"
               expect at 3,0 "    "; expect at 22,31 " "; expect at 21,0 " ""#,
        );
        program.fails(r#"expect at 5,29 "WRAP""#, r#"the screen has " WRA" at 5,29, not "WRAP""#);
    }
    let program = Program::new("spectrum48", rom, "10 PRINT AT 3,4;\"Score 42\"");
    program.fails(r#"expect at 3,10 "4""#, "only part of the number 42");
    program.fails(r#"expect at 3,3 "  ""#, r#"has " S" at 3,3"#);
    program.fails(r#"wait until at 0,0 "Score""#, r#"the screen has "     " at 0,0"#);
}

fn text_at_a_place_follows_the_rules_of_other_text(rom: &str) {
    let program = Program::new("spectrum48", rom, "10 PRINT 1/0: REM done");
    program.passes(r#"expect at 23,0 "6 Number too big""#);
    program.fails(r#"expect report 6; press ENTER; expect at 0,20 "done""#, "automatic listing");
    let listing =
        "10 PRINT \"RIGHT\": PAUSE 0\n20 FOR i=1 TO 700: NEXT i: CLS: PRINT 4;: PAUSE 10: PRINT 2: PAUSE 0";
    let program = Program::new("spectrum48", rom, listing);
    program.fails(r#"press A; expect at 0,0 "RIGHT""#, "the program's answer wipes it");
    program.fails(r#"press A; wait until at 0,0 "4" within 10s"#, "only part of the number 42");
    program.passes(r#"press A; wait until at 0,0 "42""#);
}

fn colours_and_pixels_are_read(rom: &str) {
    let listing = "10 BORDER 1: CLS: PRINT AT 2,3; INK 2; PAPER 6; BRIGHT 1; FLASH 1;\"A\"\n\
                   20 PRINT INVERSE 1;\"B \"; INVERSE 0;\"▘\": PLOT 0,0: PLOT 255,175: PLOT 100,51: PAUSE 0";
    for machine in COLOUR_MACHINES {
        let program = Program::new(machine, rom, listing);
        program.passes(
            "expect ink 2,3 = red; expect paper 2,3 = 6; expect bright 2,3 = 1; expect flash 2,3
             expect ink 2,4 = 0; expect paper 2,4 = WHITE; expect bright 2,4 = 0; expect flash 2,4 = 0
             expect inverse 3,0 = 1; expect inverse 3,1 = 1; expect inverse 3,2 = 0; expect inverse 2,3 = 0
             expect inverse 9,9 = 0; expect border = blue; expect paper 23,0 = blue; expect pixel 0,-16 = 0
             expect pixel 0,0 = 1; expect pixel 255,175 = 1; expect pixel 100,51 = 1
             expect pixel 101,51 = 0; expect pixel 100,50 = 0",
        );
        program.fails("expect ink 2,3 = green", "the ink at 2,3 is 2 (red), not 4 (green)");
    }
    let program = Program::new("spectrum48", rom, listing);
    program.fails("expect pixel 1,0 = 1", "the pixel at 1,0 is 0, not 1");
    program.fails("expect inverse 3,0 = 0", "inverse at 3,0 is 1, not 0");
    program.fails("expect border = 7", "the border is 1 (blue), not 7 (white)");
}

fn a_zx81_has_inverse_characters_and_block_pixels(rom: &str) {
    let listing = "10 PRINT AT 2,3;CHR$ 166;\"A\"\n20 PLOT 0,0\n30 PLOT 63,43\n40 PLOT 11,10\n50 PLOT 10,11";
    for machine in ZX81S {
        let program = Program::new(machine, rom, listing);
        program.passes(
            r#"expect at 2,3 "AA"; expect inverse 2,3 = 1; expect inverse 2,4 = 0; expect pixel 0,0 = 1
               expect pixel 1,0 = 0; expect pixel 0,1 = 0; expect pixel 63,43 = 1; expect pixel 62,43 = 0
               expect pixel 11,10 = 1; expect pixel 10,11 = 1; expect pixel 10,10 = 0; expect pixel 11,11 = 0"#,
        );
        program.refuses("expect ink 2,3 = 0", "has no colours");
    }
}

#[test]
fn the_screen_that_is_displayed_is_the_one_that_is_read() {
    let shadow = "10 PRINT \"main\": POKE 23388,31: OUT 32765,31: POKE 49152,128: POKE 55296,20: PAUSE 0";
    let program = Program::new("spectrum128", "builtin", &format!("5 CLEAR 30000\n{shadow}"));
    program.passes(
        r#"expect pixel 0,175 = 1; expect ink 0,0 = green; expect paper 0,0 = red; expect at 0,1 "   ""#,
    );

    let own_colours = Program::new("tc2048", "builtin", "10 POKE 24577,22: OUT 255,2: PAUSE 0");
    own_colours.passes("expect ink 0,1 = yellow; expect paper 0,1 = red");

    let wide = Program::new("tc2048", "builtin", "10 PRINT AT 1,31;\"X\": POKE 24607,1: OUT 255,14: PAUSE 0");
    wide.passes(
        r#"expect at 1,62 "X"; expect pixel 511,175 = 1; expect ink 1,63 = blue; expect paper 1,63 = yellow
           expect border = yellow"#,
    );
    wide.run(r#"expect screen "x.png" at 1,62 to 1,63"#, &["--update"]).success();
    assert_eq!(size(&wide.sandbox.read("x.png")), (16, 16));
    wide.refuses("expect ink 0,64 = 1", "columns 0 to 63");
}

#[test]
fn a_place_off_the_screen_is_a_mistake() {
    let program = Program::new("spectrum48", "builtin", "10 PRINT 1");
    program.refuses(r#"expect at 24,0 "A""#, "24,0 is off the screen, which has rows 0 to 23");
    program.refuses(r#"expect at 23,31 "AB""#, "runs off the screen");
    program.refuses(r#"expect at 0,0 """#, "checks nothing");
    program.refuses("expect paper 0,32 = 7", "columns 0 to 31");
    program.refuses("expect pixel 0,176 = 0", "x is 0 to 255 and y is 0 to 175");
    program.refuses("expect ink 0,0 = 8", "from 0 to 7");
    program.refuses(r#"expect screen "a.txt" at 0,0 to 24,0"#, "off the screen");
    program.refuses(r#"expect screen "a.txt" at 3,3 to 2,9"#, "top left");
    program.refuses(r#"expect screen "a.scr" at 0,0 to 1,1"#, "use .txt or .png");
    Program::new("zx81", "builtin", "10 PRINT 1")
        .refuses("expect pixel 64,0 = 0", "x is 0 to 63 and y is 0 to 43");
}

fn size(png: &[u8]) -> (u32, u32) {
    let number = |at: usize| u32::from_be_bytes(png[at..at + 4].try_into().unwrap());
    (number(16), number(20))
}

fn a_golden_can_be_of_a_region(rom: &str) {
    let steps = r#"expect screen "r.txt" at 2,3 to 3,5; expect screen "r.png" at 2,3 to 3,5"#;
    let inside = "10 CLS\n20 PRINT AT 2,3;\"█ A\";AT 3,4;\"B█\"\n";
    let around =
        "30 PRINT AT 1,2;\"█████\";AT 2,2;\"█\";AT 2,6;\"█\";AT 3,2;\"█\";AT 3,6;\"█\";AT 4,2;\"█████\"";
    for machine in ["zx81", "ts1000", "spectrum48", "ts2068"] {
        let program = Program::new(machine, rom, inside);
        program.run(steps, &["--update"]).success();
        assert_eq!(program.sandbox.read("r.txt"), "█ A\n B█\n".as_bytes());
        assert_eq!(size(&program.sandbox.read("r.png")), (24, 16));
        program.sandbox.write("a.bas", [inside, around].concat());
        program.passes(steps);

        program.sandbox.write("a.bas", inside.replace('B', "C"));
        program.fails(steps, "the screen at 2,3 to 3,5 differs from r.txt");
        program.fails(r#"expect screen "r.png" at 2,3 to 3,5"#, "r.diff.png");
        assert_eq!(size(&program.sandbox.read("r.actual.png")), (24, 16));
    }
}
