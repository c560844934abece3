// How the picture looks and what a gamepad's buttons do, kept in localStorage. docs/browser.md gives the format.

const KEY = "zxtower.settings";
const VERSION = 1;

/** The names and the defaults are those of the desktop's settings. */
const DEFAULTS = {
  border: "full",
  television: false,
  gamepad_up: "joy-up",
  gamepad_down: "joy-down",
  gamepad_left: "joy-left",
  gamepad_right: "joy-right",
  gamepad_south: "joy-fire",
  gamepad_east: "joy-fire",
  gamepad_west: "joy-fire",
  gamepad_north: "joy-fire",
  gamepad_left_shoulder: "space",
  gamepad_right_shoulder: "0",
  gamepad_select: "enter",
  gamepad_start: "none",
};

export type Settings = typeof DEFAULTS;

/** What is missing, or of the wrong type, has its default. */
function stored(): Settings {
  try {
    const found = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Record<string, unknown>;
    const fitting = Object.entries(DEFAULTS).filter(([name, usual]) => typeof found[name] === typeof usual);
    return { ...DEFAULTS, ...Object.fromEntries(fitting.map(([name]) => [name, found[name]])) };
  } catch {
    return { ...DEFAULTS };
  }
}

export const settings = stored();
/** Sends a `change` event. */
export const settingsEvents = new EventTarget();

export function changeSettings(change: Partial<Settings>): void {
  Object.assign(settings, change);
  settingsEvents.dispatchEvent(new Event("change"));
  try {
    // Another tab may have changed other settings.
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...stored(), ...change }));
  } catch {
    // They still hold for this visit.
  }
}
