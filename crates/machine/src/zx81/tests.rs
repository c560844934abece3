//! The frame that our firmware makes, the television alone, and INT.

use super::television::Television;
use super::*;
use crate::StopReason;
use media::firmware::Firmware;
use media::frame::{BLACK, BORDER, WIDTH};

const SCAN: u16 = 0x02BB;

fn at_prompt(model: Model) -> Zx81 {
    let mut machine = Zx81::new(model, Firmware::builtin(model).bytes(), 16);
    machine.set_drawing(true);
    machine.run(model.timing().frame() * 150);
    machine
}

#[test]
fn the_standard_frame_is_a_whole_number_of_lines() {
    for (model, length) in [(Model::Zx81, 64170), (Model::Ts1000, 54234)] {
        let mut machine = at_prompt(model);
        machine.board_mut().set_stop(SCAN, StopReason::Monitor, true);
        let times = [0; 5].map(|_| machine.run(TStates::NEVER).map(|_| machine.board().now.0).unwrap());
        assert!(times.array_windows().all(|[earlier, later]| later - earlier == length), "{times:?}");
    }
}

#[test]
fn the_cursor_is_in_the_bottom_left_cell() {
    for (model, top) in [(Model::Zx81, 48), (Model::Ts1000, 24)] {
        let machine = at_prompt(model);
        let first = machine.frame().pixels.iter().position(|&pixel| pixel == BLACK).unwrap();
        assert_eq!((first % WIDTH, first / WIDTH), (BORDER, top + 23 * 8));
    }
}

/// The row at which each of some frames shows a mark that is sent on line 100. The frames have this
/// many lines, and pulses of sync: the line in which each ends, and its length.
fn rows_of_mark(lines: u64, pulses: &[(u64, u64)]) -> Vec<Option<usize>> {
    let timing = Model::Zx81.timing();
    let mut television = Television::new(timing);
    television.drawing = true;
    let frame = |frame: u64| {
        for line in 0..lines {
            let start = timing.line * (frame * lines + line);
            television.start_line(start);
            for &(_, length) in pulses.iter().filter(|&&(end, _)| end == line) {
                television.start_sync(start - TStates(length));
                television.end_sync(start);
            }
            if line == 100 {
                television.show(start + TStates(100), 0xFF);
            }
        }
        television.frame().pixels.iter().position(|&pixel| pixel == BLACK).map(|index| index / WIDTH)
    };
    (1..9).map(frame).skip(3).collect()
}

#[test]
fn the_television_holds_long_frames_and_brief_sync() {
    for (lines, length) in [(310, 1233), (262, 1233), (356, 1233), (400, 5000), (310, 170), (360, 170)] {
        assert_eq!(rows_of_mark(lines, &[(0, length)]), [Some(92); 5], "{lines} lines, {length} T");
    }
}

#[test]
fn the_television_passes_over_brief_sync_within_a_frame() {
    assert_eq!(rows_of_mark(310, &[(0, 1233), (250, 170)]), [Some(92); 5]);
    let rolling = rows_of_mark(310, &[(0, 30)]);
    assert!(rolling.array_windows().all(|[earlier, later]| earlier != later), "{rolling:?}");
}

#[test]
fn only_a_refresh_address_raises_int() {
    for (r, interrupted) in [(0x40, false), (0x00, true)] {
        // im 1: ld a,n: ld r,a: ei: ld a,(4000h): di: halt. The handler is a HALT too.
        let mut rom = vec![0xED, 0x56, 0x3E, r, 0xED, 0x4F, 0xFB, 0x3A, 0x00, 0x40, 0xF3];
        rom.resize(0x2000, 0x76);
        let mut machine = Zx81::new(Model::Zx81, &rom, 16);
        machine.run(TStates(200));
        assert_eq!(machine.cpu().pc >= 0x38, interrupted, "R = {r}");
    }
}

#[test]
fn one_step_is_too_short_to_overflow_the_stack() {
    const JUMP_TO_ITSELF: [u8; 2] = [0x18, 0xFE];
    let mut machine = Zx81::new(Model::Zx81, &[0; 0x2000], 16);
    machine.poke_all(0x5000, &JUMP_TO_ITSELF);
    machine.cpu.pc = 0x5000;
    machine.bus.board.begin_run(TStates(60_000), TStates(0));
    let elapsed = crate::dispatch::run(&mut machine, 0, true);
    assert!((1000..20_000).contains(&elapsed), "{elapsed} T");
}
