// A gamepad as the machine's joystick: the pad or the left stick steers, and any face button fires.

import type { Player } from "../../generated/player/core";

/** As a fraction of the stick's travel. */
const DEAD_ZONE = 0.5;
const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

/** Up, down, left, right and fire, in the standard mapping. */
function switches({ axes: [x = 0, y = 0], buttons }: Gamepad): boolean[] {
  const isDown = (index: number) => buttons[index]?.pressed === true;
  const ways = [-y, y, -x, x].map((travel, way) => travel > DEAD_ZONE || isDown(12 + way));
  return [...ways, [0, 1, 2, 3].some(isDown)];
}

export class Gamepads {
  private closed: boolean[] = [];

  /** With `asArrows`, it steers a program that reads the cursor keys and no joystick. */
  read(player: Player, asArrows: boolean): void {
    // Only a page that is served securely has them.
    const pads = "getGamepads" in navigator ? navigator.getGamepads() : [];
    const all = pads.flatMap((pad) => (pad ? [switches(pad)] : []));
    const closed = [0, 1, 2, 3, 4].map((index) => all.some((pad) => pad[index]));
    closed.forEach((isClosed, index) => {
      const [code, arrow] = [`gamepad ${index}`, ARROWS[index]];
      if (isClosed === (this.closed[index] ?? false)) {
        return;
      } else if (!isClosed) {
        player.keyUp(code);
      } else if (asArrows && arrow) {
        player.keyDown(arrow, code, false);
      } else {
        player.switchDown(index, code);
      }
    });
    this.closed = closed;
  }
}
