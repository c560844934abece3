//! The settings as the menu offers them.

use media::model::Model;

pub struct Description {
    pub name: &'static str,
    pub title: &'static str,
    pub hint: &'static str,
    pub needs_window: bool,
    /// Each as the file writes it, and as the menu shows it.
    pub values: fn() -> Vec<(&'static str, &'static str)>,
}

const ON_OFF: fn() -> Vec<(&'static str, &'static str)> = || vec![("true", "On"), ("false", "Off")];

pub static DESCRIPTIONS: [Description; 10] = [
    Description {
        name: "full_screen",
        title: "Full screen",
        hint: "Shift+F11 switches it for this run only.",
        needs_window: true,
        values: ON_OFF,
    },
    Description {
        name: "scale",
        title: "Window size",
        hint: "The window can also be dragged to any size.",
        needs_window: true,
        values: || {
            let times =
                [("1", "1x"), ("2", "2x"), ("3", "3x"), ("4", "4x"), ("5", "5x"), ("6", "6x"), ("8", "8x")];
            [&[("auto", "To suit the display")], &times[..]].concat()
        },
    },
    Description {
        name: "border",
        title: "Border",
        hint: "With less border the picture can be larger. Some programs draw in the border.",
        needs_window: true,
        values: || vec![("full", "Full"), ("thin", "Thin"), ("none", "None")],
    },
    Description {
        name: "television",
        title: "Television look",
        hint: "Soft edges, and dark gaps between the lines. Screenshots stay sharp.",
        needs_window: true,
        values: ON_OFF,
    },
    Description {
        name: "mute",
        title: "Sound",
        hint: "F10 switches it for this run only.",
        needs_window: false,
        values: || vec![("false", "On"), ("true", "Off")],
    },
    Description {
        name: "keyboard",
        title: "Keyboard",
        hint: "Spell keywords as on a PC, or get each from one key as on the machine. F9 switches for this run only.",
        needs_window: false,
        values: || vec![("natural", "Natural"), ("authentic", "Authentic")],
    },
    Description {
        name: "joystick",
        title: "Joystick",
        hint: "What the arrows and a gamepad are while a program runs. Home fires.",
        needs_window: false,
        values: || {
            vec![
                ("none", "None: cursor keys"),
                ("kempston", "Kempston"),
                ("sinclair1", "Sinclair 1: 6 to 0"),
                ("sinclair2", "Sinclair 2: 1 to 5"),
                ("cursor", "Cursor: 5 to 8, 0"),
                ("qaop", "Q A O P Space"),
                ("timex2", "TS2068, right"),
            ]
        },
    },
    Description {
        name: "speed",
        title: "Speed",
        hint: "Tab goes to the greatest speed and back.",
        needs_window: false,
        values: || vec![("0.5", "Half"), ("1", "True speed"), ("2", "2x"), ("4", "4x"), ("max", "Greatest")],
    },
    Description {
        name: "rom",
        title: "Firmware",
        hint: "For what you open next. The command 'zxtower roms' installs originals.",
        needs_window: false,
        values: || vec![("original", "Original, if installed"), ("builtin", "Built in")],
    },
    Description {
        name: "machine",
        title: "Machine for no file",
        hint: "What 'zxtower run' starts.",
        needs_window: false,
        values: || Model::ALL.iter().map(|model| (model.name(), model.title())).collect(),
    },
];
