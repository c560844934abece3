use super::*;
use crate::firmware::Firmware;
use crate::frame::{BLACK, BORDER, WIDTH};
use crate::machine::Reason;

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
        machine.board_mut().set_stop(SCAN, Reason::Landmark, true);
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
