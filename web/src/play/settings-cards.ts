// The cards that change the settings: how the picture looks, and what a gamepad's buttons do.

import { checkbox, element, field, foldedCard, row, select } from "../dom";
import { BINDINGS, BUTTONS } from "../machine/gamepad";
import { changeSettings, settings } from "../storage/settings";

export function pictureCard(): HTMLElement {
  const border = select({ full: "Full", thin: "Thin", none: "None" }, (value) =>
    changeSettings({ border: value }),
  );
  const [label, television] = checkbox("Television look", (isOn) => changeSettings({ television: isOn }));
  [border.value, television.checked] = [settings.border, settings.television];
  const controls = row(field("Border", border), label);
  controls.classList.add("bottom");
  return foldedCard("Picture", controls);
}

export function gamepadCard(): HTMLElement {
  const fields = BUTTONS.map(([setting, label]) => {
    const choice = select({}, (value) => changeSettings({ [setting]: value }));
    // As the keys of an object, the digits would come first.
    choice.append(...BINDINGS.map(([value, text]) => element("option", { value }, text)));
    choice.value = settings[setting];
    return field(label, choice);
  });
  return foldedCard(
    "Gamepad",
    element("p", { class: "small" }, "The joystick is the one that is chosen under “Arrows in games”."),
    element("div", { class: "fields" }, ...fields),
  );
}
