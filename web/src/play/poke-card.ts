// POKEs: a field to type them in, and a checkbox for each trainer.

import type { Player } from "../../generated/player/core";
import { checkbox, element, field, foldedCard } from "../dom";
import type { MachinePanel } from "../machine/machine-panel";
import { attempt, clearProblems } from "../notices";

export class PokeCard {
  readonly root: HTMLDetailsElement;
  private readonly list = element("ul", { class: "trainers" });
  private boxes: HTMLInputElement[] = [];

  constructor(private readonly panel: MachinePanel) {
    const typed = element("input", { placeholder: "35899,0", autocomplete: "off", spellcheck: "false" });
    const form = element(
      "form",
      { class: "row bottom" },
      field("Address and value", typed),
      element("button", {}, "POKE"),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.act((player) => {
        player.typePokes(typed.value);
        typed.value = "";
      });
    });
    const advice = element("p", { class: "small" }, "Or open a .pok file, with its game or while it runs.");
    this.root = foldedCard("POKEs", this.list, form, advice);
  }

  /** Called as a machine starts. */
  begin(player: Player): void {
    this.boxes = [];
    this.list.replaceChildren();
    this.listNew(player);
    this.root.open = this.boxes.length > 0;
  }

  /** Adds the trainers of a file on the disk. */
  open(name: string): void {
    this.act((player) => {
      player.openPokes(name);
      this.root.open = true;
      this.root.scrollIntoView({ block: "nearest" });
    });
  }

  follow(player: Player): void {
    if (this.root.open) {
      this.boxes.forEach((box, index) => (box.checked = player.isTrainerOn(index)));
    }
  }

  private listNew(player: Player): void {
    const known = this.boxes.length;
    for (const [offset, name] of player.trainers().slice(known).entries()) {
      const index = known + offset;
      const value = element("input", {
        "aria-label": `Value for ${name}`,
        placeholder: "0-255",
        inputmode: "numeric",
      });
      const apply = () => this.act(() => player.applyTrainer(index, value.value));
      const [label, box] = checkbox(name, (isOn) =>
        isOn ? apply() : this.act(() => player.undoTrainer(index)),
      );
      value.addEventListener("keydown", (event) => event.key === "Enter" && apply());
      this.boxes.push(box);
      this.list.append(element("li", {}, label, player.trainerAsksForValue(index) && value));
    }
  }

  private act(work: (player: Player) => void): void {
    const { player } = this.panel;
    if (player) {
      clearProblems();
      attempt(() => work(player));
      this.listNew(player);
      this.follow(player);
    }
  }
}
