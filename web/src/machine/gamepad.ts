// A gamepad as the machine's joystick and keys. The left stick does what the pad of arrows does.

import type { Player } from "../../generated/player/core";
import { settings } from "../storage/settings";

/** As a fraction of the stick's travel. */
const DEAD_ZONE = 0.5;

/** For each button: its setting, its label, and its index in the standard mapping. */
export const BUTTONS = [
  ["gamepad_up", "Up", 12],
  ["gamepad_down", "Down", 13],
  ["gamepad_left", "Left", 14],
  ["gamepad_right", "Right", 15],
  ["gamepad_south", "Bottom button", 0],
  ["gamepad_east", "Right button", 1],
  ["gamepad_west", "Left button", 2],
  ["gamepad_north", "Top button", 3],
  ["gamepad_left_shoulder", "Left shoulder", 4],
  ["gamepad_right_shoulder", "Right shoulder", 5],
  ["gamepad_select", "Select", 8],
  ["gamepad_start", "Start", 9],
] as const;

/** In the order in which the player numbers them. */
const SWITCHES = ["joy-up", "joy-down", "joy-left", "joy-right", "joy-fire"];
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
/** The `key` of a keyboard event that does the same. A letter or a digit is its own. */
const KEYS: Record<string, string> = {
  enter: "Enter",
  space: " ",
  shift: "Control",
  symbol: "Alt",
  break: "Escape",
};

/** What a button can do, and a label for each. */
export const BINDINGS: [string, string][] = [
  ["none", "Nothing"],
  ...SWITCHES.map((name): [string, string] => [name, name.replace("joy-", "Joystick ")]),
  ...[...Object.keys(KEYS), ...Array.from("abcdefghijklmnopqrstuvwxyz0123456789")].map(
    (name): [string, string] => [name, name.toUpperCase()],
  ),
];

function heldBindings({ axes: [x = 0, y = 0], buttons }: Gamepad): string[] {
  const travel = [-y, y, -x, x];
  const held = BUTTONS.filter(([, , index], at) => (travel[at] ?? 0) > DEAD_ZONE || buttons[index]?.pressed);
  return held.map(([setting]) => settings[setting]);
}

/** Only the left Alt is SYMBOL SHIFT. */
function codeOf(binding: string): string {
  return binding === "symbol" ? "AltLeft" : `gamepad ${binding}`;
}

export class Gamepads {
  private held = new Set<string>();

  /** With `asArrows`, it steers a program that reads the cursor keys and no joystick. */
  read(player: Player, asArrows: boolean): void {
    // Only a page that is served securely has them.
    const pads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    const held = new Set(pads.flatMap((pad) => (pad ? heldBindings(pad) : [])));
    for (const binding of [...this.held].filter((binding) => !held.has(binding))) {
      player.keyUp(codeOf(binding));
    }
    for (const binding of [...held].filter((binding) => !this.held.has(binding))) {
      const index = SWITCHES.indexOf(binding);
      const key = index < 0 ? (KEYS[binding] ?? binding) : asArrows && ARROWS[index];
      if (key) {
        player.keyDown(key, codeOf(binding), false);
      } else {
        player.switchDown(index, codeOf(binding));
      }
    }
    this.held = held;
  }
}
