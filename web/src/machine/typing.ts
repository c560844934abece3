// Gives the machine what is typed on a real keyboard, in any layout.
//
// The keys go to a text area that cannot be seen, since only such a field gets dead keys, composed text and pastes.

import type { Player } from "../../generated/player/core";
import { element } from "../dom";

export function typingField(player: () => Player | undefined): HTMLTextAreaElement {
  const field = element("textarea", {
    class: "typing",
    "aria-label": "The machine's keyboard. Type here; Tab leaves",
    // A phone is to show the machine's keyboard, and not its own.
    inputmode: "none",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  const flush = () => {
    player()?.paste(field.value);
    field.value = "";
  };
  field.addEventListener("keydown", (event) => {
    const isAltGraph = event.getModifierState("AltGraph");
    const isShortcut = event.metaKey || (event.ctrlKey && !isAltGraph && event.key !== "Control");
    // Windows sends AltGr as Control first.
    if (isAltGraph || isShortcut) {
      player()?.keyUp("ControlLeft");
    }
    if (
      !isShortcut &&
      !event.isComposing &&
      player()?.keyDown(event.key, event.code, event.altKey && !isAltGraph)
    ) {
      event.preventDefault();
    }
  });
  // A Mac sends no release for a key that was pressed with Command.
  field.addEventListener("keyup", (event) => player()?.keyUp(event.key === "Meta" ? undefined : event.code));
  field.addEventListener("blur", () => player()?.keyUp());
  field.addEventListener("input", (event) => {
    if (!(event as InputEvent).isComposing) {
      flush();
    }
  });
  field.addEventListener("compositionend", flush);
  return field;
}
