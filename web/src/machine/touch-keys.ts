// The machine's own keyboard, and a pad of arrows, for a finger or a mouse.

import type { Keycap, Player } from "../../generated/player/core";
import { element } from "../dom";

/** Calls `press` while a pointer is down on the key, or for a moment when it is activated in another way. */
function holdable(key: HTMLElement, press: () => void, release: () => void): HTMLElement {
  key.addEventListener("pointerdown", (event) => {
    // The focus stays where it is.
    event.preventDefault();
    key.setPointerCapture(event.pointerId);
    press();
  });
  key.addEventListener("lostpointercapture", release);
  key.addEventListener("contextmenu", (event) => event.preventDefault());
  key.addEventListener("click", (event) => {
    if (event.detail === 0 && !(event instanceof PointerEvent && event.pointerType)) {
      press();
      release();
    }
  });
  return key;
}

function keycap({ main, corner, keyword, above, below }: Keycap): HTMLElement {
  const label = [main, keyword, corner && `with shift ${corner}`].filter(Boolean).join(", ");
  const legend = (place: string, text: string) => element("span", { class: place }, text);
  return element(
    "button",
    { type: "button", class: "keycap", "aria-label": label, tabindex: -1 },
    legend("above", above),
    element(
      "span",
      { class: "cap" },
      legend(main.length > 1 ? "main long" : "main", main),
      legend("corner", corner),
      legend("keyword", keyword),
    ),
    legend("below", below),
  );
}

export function keyboard(player: Player): HTMLElement {
  const keys = player.keycaps().map((cap, index) => {
    const code = `keycap ${index}`;
    const press = () => {
      player.keycapDown(index, code);
      keys.forEach((key, other) => key.classList.toggle("latched", other === player.latchedKeycap));
    };
    return holdable(keycap(cap), press, () => player.keyUp(code));
  });
  return element("div", { class: "keyboard", role: "group", "aria-label": "The machine's keys" }, ...keys);
}

/** `extras` are further keys: for each label, the `key` of a keyboard event, or a line to type. */
export function arrowPad(player: Player, extras: Record<string, string>): HTMLElement {
  const padKey = (label: string, key: string, name: string) =>
    holdable(
      element("button", { type: "button", class: key.startsWith("Arrow") && key, "aria-label": name }, label),
      () => (key.endsWith("\n") ? player.paste(key) : player.keyDown(key, `pad ${key}`, false)),
      () => player.keyUp(`pad ${key}`),
    );
  const signs = { Left: "←", Up: "↑", Down: "↓", Right: "→" };
  const arrows = Object.entries(signs).map(([way, sign]) => padKey(sign, `Arrow${way}`, way));
  const others = Object.entries(extras).map(([label, key]) => padKey(label, key, label));
  return element(
    "div",
    { class: "pad", role: "group", "aria-label": "Arrows" },
    element("div", { class: "arrows" }, ...arrows),
    element("div", { class: "extras" }, ...others),
  );
}
