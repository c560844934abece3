//! [`Player`]: a running machine with a person at its keys.

use crate::disk::Disk;
use crate::keyboard::{self, Keycap};
use crate::{failure, model_named};
use basic::Program;
use emulator::{Activity, Emulator};
use media::choice::Choice;
use media::formats::png;
use media::frame::Frame;
use media::keyboard::KeyboardMode;
use media::tape::{Control, Tape};
use runner::live::pokes::Pokes;
use runner::live::tape_browser::{TapeBrowser, files_to_start};
use runner::live::{FIRE, InputLog, Joystick, KEYCAPS, Key, KeyInput, LiveMachine, ShiftLatch, keycap};
use runner::live::{export, slot};
use runner::load::launch::{Rom, Setup};
use runner::load::rom_help;
use runner::{Host, Notice};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use wasm_bindgen::prelude::*;

#[derive(Clone, Default)]
struct Notices(Arc<Mutex<Vec<Notice>>>);

impl Notices {
    fn add(&self, notice: Notice) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(notice);
    }
}

impl InputLog for Notices {
    fn refuse(&mut self, reason: String) {
        self.add(Notice::Note(reason));
    }
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// How BASIC has stopped.
#[wasm_bindgen(getter_with_clone)]
pub struct Report {
    /// With its meaning, where the machine shows only a code.
    pub text: String,
    #[wasm_bindgen(js_name = isError)]
    pub is_error: bool,
    /// From 1, if the line is in the listing.
    #[wasm_bindgen(js_name = textLine)]
    pub text_line: Option<usize>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct SavedFile {
    pub bytes: Vec<u8>,
    pub extension: String,
}

#[wasm_bindgen]
pub struct Player {
    pub(crate) machine: LiveMachine,
    pub(crate) host: Host,
    pub(crate) tapes: TapeBrowser,
    /// The tape and the position that the page was last given.
    pub(crate) listed_tape: Option<(Tape, usize)>,
    pub(crate) pokes: Pokes,
    input: KeyInput<Notices>,
    /// The keys that are down, by the `code` of their events.
    down: Vec<(String, Key)>,
    latch: ShiftLatch,
    samples: Vec<i16>,
    /// The frame that `rgba` was made from.
    shown: Option<Frame>,
    rgba: Vec<u32>,
    /// As it was when the editor last waited.
    program: Option<Program>,
    has_told_problem: bool,
}

#[wasm_bindgen]
impl Player {
    /// Starts a machine as the command line does. `rom` is `builtin` or a file's name; by default it is an
    /// original if the disk has one. `program` picks one from a tape or a zip that has several.
    /// `opened` are the files in which to look for the tape's other side and for POKEs, by default `names`.
    /// `extras` are options such as `--ulaplus`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        disk: &Disk,
        names: Vec<String>,
        machine: Option<String>,
        rom: Option<String>,
        program: Option<String>,
        opened: Option<Vec<String>>,
        extras: Option<Vec<String>>,
    ) -> Result<Self, JsError> {
        let rom = rom.map_or(Rom::OriginalIfAny, |name| Rom::named(Path::new(""), Path::new(&name)));
        let (mut setup, notices) =
            (Setup { model: model_named(machine)?, rom, program, ..Setup::default() }, Notices::default());
        for (option, is_chosen) in setup.extras.options_mut() {
            *is_chosen = extras.iter().flatten().any(|extra| extra == option);
        }
        let listener = notices.clone();
        let host = Host::new(Arc::new(disk.clone()), move |notice| listener.add(notice));
        let paths = |names: &[String]| names.iter().map(PathBuf::from).collect::<Vec<_>>();
        let (started, opened) = (files_to_start(&paths(&names)), paths(opened.as_ref().unwrap_or(&names)));
        Ok(Self {
            machine: LiveMachine::start(host.clone(), &setup, &started, (random() * 65536.0) as u16)
                .map_err(failure)?,
            tapes: TapeBrowser::new(host.clone(), &setup, &opened),
            listed_tape: None,
            pokes: Pokes::find(&host, &opened),
            host,
            input: KeyInput::new(KeyboardMode::Natural, Joystick::None, notices),
            down: Vec::new(),
            latch: ShiftLatch::default(),
            samples: Vec::new(),
            shown: None,
            rgba: Vec::new(),
            program: None,
            has_told_problem: false,
        })
    }

    #[wasm_bindgen(getter)]
    pub fn machine(&self) -> String {
        self.emulator().model().name().into()
    }

    #[wasm_bindgen(getter, js_name = frameMilliseconds)]
    pub fn frame_milliseconds(&self) -> f64 {
        let timing = self.emulator().model().timing();
        timing.duration(timing.frame()).as_secs_f64() * 1000.0
    }

    /// Whether to run as fast as possible, for turbo, a tape or keys that are queued.
    #[wasm_bindgen(js_name = needsHaste)]
    pub fn needs_haste(&self, is_turbo: bool) -> bool {
        self.input.needs_haste(self.emulator(), is_turbo) == Some(true)
    }

    /// Runs one frame. To draw it, or to keep its sound for `takeSamples`, takes time.
    #[wasm_bindgen(js_name = runFrame)]
    pub fn run_frame(&mut self, draws: bool, listens: bool) {
        if let Some(reason) = self.emulator().snapshot_problem() {
            if !std::mem::replace(&mut self.has_told_problem, true) {
                self.input.log.add(Notice::Error(rom_help::needed(reason, self.emulator().model())));
            }
            return;
        }
        let emulator = self.machine.emulator_mut();
        emulator.set_drawing(draws);
        emulator.set_sound(listens && emulator.model().spec().has_sound);
        self.machine.run_frame();
        self.input.end_frame(self.machine.emulator_mut());
        self.samples.extend(self.machine.emulator().samples());
    }

    /// Mono, at 48 kHz.
    #[wasm_bindgen(js_name = takeSamples)]
    pub fn take_samples(&mut self) -> Vec<f32> {
        self.samples.drain(..).map(|sample| f32::from(sample) / 32768.0).collect()
    }

    /// The address of the last drawn frame's RGBA bytes in the module's memory, unless that looks as before.
    #[wasm_bindgen(js_name = changedPicture)]
    pub fn changed_picture(&mut self) -> Option<usize> {
        let frame = self.machine.emulator().screen().frame();
        if frame.pixels.is_empty() || self.shown.as_ref() == Some(frame) {
            return None;
        }
        let colours = frame.palette.map(|[red, green, blue]| u32::from_le_bytes([red, green, blue, 0xFF]));
        self.rgba.resize(frame.pixels.len(), 0);
        for (pixel, &index) in self.rgba.iter_mut().zip(&frame.pixels) {
            *pixel = colours[usize::from(index) % colours.len()];
        }
        self.shown = Some(frame.clone());
        Some(self.rgba.as_ptr().addr())
    }

    /// Twice the usual 352 if the pixels are half as wide as they are high.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.emulator().screen().frame().width
    }

    #[wasm_bindgen(getter)]
    pub fn height(&self) -> usize {
        self.emulator().screen().frame().height()
    }

    /// Takes the `key` and the `code` of a `KeyboardEvent`. Returns whether the machine has a use for it.
    #[wasm_bindgen(js_name = keyDown)]
    pub fn key_down(&mut self, key: &str, code: &str, has_alt: bool) -> bool {
        keyboard::meaning(self.emulator(), key, code, has_alt)
            .map(|meaning| self.press(code, meaning))
            .is_some()
    }

    /// One of the machine's own keys, by its index in `keycaps`. A shift stays down for the next.
    #[wasm_bindgen(js_name = keycapDown)]
    pub fn keycap_down(&mut self, index: usize, code: &str) {
        if let Some(keys) = self.latch.click(keycap(index % KEYCAPS), self.machine.emulator().model()) {
            self.press(code, Key::Own(keys));
        }
    }

    /// The index of the shift that is latched.
    #[wasm_bindgen(getter, js_name = latchedKeycap)]
    pub fn latched_keycap(&self) -> Option<usize> {
        (0..KEYCAPS).find(|&index| keycap(index) == self.latch.0)
    }

    /// A joystick's up, down, left, right or fire, from 0.
    #[wasm_bindgen(js_name = switchDown)]
    pub fn switch_down(&mut self, switch: usize, code: &str) {
        self.press(code, Key::Switch(switch.min(FIRE)));
    }

    /// Releases what went down with this `code`, or with none everything.
    #[wasm_bindgen(js_name = keyUp)]
    pub fn key_up(&mut self, code: Option<String>) {
        for (_, key) in self.down.extract_if(.., |(down, _)| code.as_ref().is_none_or(|code| code == down)) {
            self.input.release(key, self.machine.emulator_mut());
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.input.paste(text, self.machine.emulator_mut());
    }

    pub fn keycaps(&self) -> Vec<Keycap> {
        keyboard::keycaps(self.emulator())
    }

    /// As `--joystick` and `--keyboard` take them.
    #[wasm_bindgen(js_name = setControls)]
    pub fn set_controls(&mut self, joystick: &str, keyboard: &str) -> Result<(), JsError> {
        let unknown = |advice: String| JsError::new(&advice);
        self.input.joystick = Joystick::named(joystick).map_err(unknown)?;
        self.input.keyboard_mode = KeyboardMode::named(keyboard).map_err(unknown)?;
        Ok(())
    }

    /// `play`, `stop` or `rewind`.
    #[wasm_bindgen(js_name = controlTape)]
    pub fn control_tape(&mut self, button: &str) {
        let control = match button {
            "play" => Control::Play,
            "stop" => Control::Stop,
            _ => Control::Rewind,
        };
        self.input.control_tape(control, self.machine.emulator_mut());
    }

    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = self.input.log.0.lock().unwrap_or_else(PoisonError::into_inner);
        notices.drain(..).map(|notice| notice.to_string()).collect()
    }

    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&self) -> String {
        self.emulator().screen().text()
    }

    /// A PNG file.
    pub fn screenshot(&self) -> Vec<u8> {
        png::encode(&self.emulator().screen().screenshot())
    }

    /// A save slot: an `.szx` or a `.zxs` file that also has the tape and its place.
    pub fn slot(&self) -> Result<SavedFile, JsError> {
        let bytes = slot::save(self.emulator()).map_err(failure)?;
        Ok(SavedFile { bytes, extension: slot::extension(self.emulator()).into() })
    }

    /// The program in memory, as a listing or as a tape on which it has this name.
    #[wasm_bindgen(js_name = exportProgram)]
    pub fn export_program(&self, as_tape: bool, name: &str) -> Result<SavedFile, JsError> {
        let kind = if as_tape { export::Kind::Tape } else { export::Kind::Listing };
        let auto_start = self.machine.instance().auto_start();
        let saved = export::program(self.emulator(), kind, name, auto_start).map_err(failure)?;
        Ok(SavedFile { bytes: saved.bytes, extension: saved.extension.into() })
    }

    /// `listing` is the name of the file in which its line is wanted.
    pub fn report(&self, listing: &str) -> Option<Report> {
        let (instance, report) = (self.machine.instance(), self.emulator().basic().report()?);
        let text_line = report.line.and_then(|line| instance.text_line(line, Path::new(listing)));
        Some(Report { text: instance.report_text()?, is_error: report.is_error, text_line })
    }

    /// Each name, followed by its value.
    pub fn variables(&self) -> Vec<String> {
        self.machine.instance().variables().into_iter().flat_map(<[String; 2]>::from).collect()
    }

    /// The listing, if it has been changed in the machine's own editor since the last call. It is empty if another
    /// program has taken its place, as after `NEW` or `LOAD`.
    #[wasm_bindgen(js_name = takeTypedProgram)]
    pub fn take_typed_program(&mut self) -> Option<String> {
        let emulator = self.machine.emulator();
        let program =
            (emulator.activity() == Activity::Stopped).then(|| emulator.basic().program().ok())??;
        let before = self.program.replace(program.clone());
        let is_typed = emulator.screen().output_before_editing().is_some() && !program.lines.is_empty();
        (before.unwrap_or_default() != program)
            .then(|| if is_typed { basic::list(&program, emulator.language(), None) } else { String::new() })
    }

    /// Completes any save or printing that is under way.
    pub fn finish(&mut self) -> Result<(), JsError> {
        self.machine.finish().map_err(failure)
    }
}

impl Player {
    pub(crate) fn emulator(&self) -> &Emulator {
        self.machine.emulator()
    }

    /// A key that is down already is only repeating.
    fn press(&mut self, code: &str, key: Key) {
        if !self.down.iter().any(|(down, _)| down == code) {
            self.down.push((code.into(), key));
            self.input.press(key, self.machine.emulator_mut());
        }
    }
}
