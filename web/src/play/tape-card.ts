// The tape browser: the blocks of the tape in the deck, and the deck's buttons.

import type { Player } from "../../generated/player/core";
import { button, element, field, foldedCard, row, setText } from "../dom";
import { type NamedBytes, picker } from "../files";
import type { MachinePanel } from "../machine/machine-panel";
import { attempt, clearProblems, tell } from "../notices";

/** A longer list would hold up the machine each time that the tape moves. */
const MOST_ROWS = 2000;

export class TapeCard {
  readonly root: HTMLDetailsElement;
  private readonly name = element("p", { class: "small" });
  private readonly list = element("select", { size: 6 });
  private readonly browser: HTMLElement;

  /** `add` puts files on the disk, and returns their names. */
  constructor(
    private readonly panel: MachinePanel,
    programField: HTMLElement,
    add: (files: NamedBytes[]) => string[],
  ) {
    const wind = () => this.act((player) => player.windTape(Math.max(0, this.list.selectedIndex)));
    this.list.addEventListener("dblclick", wind);
    this.list.addEventListener("keydown", (event) => event.key === "Enter" && wind());
    const deckButton = (label: string) =>
      button(label, () => this.act((player) => player.controlTape(label.toLowerCase())), {
        "aria-label": `${label} the tape`,
      });
    const turn = () => this.act((player) => tell(player.turnTapeOver()));
    this.browser = element(
      "div",
      { class: "controls" },
      field("Blocks", this.list),
      row(button("Go to the block", wind), button("Turn over", turn)),
      row(...["Play", "Stop", "Rewind"].map(deckButton)),
      programField,
    );
    // Further files are kept for turning over.
    const insert = (files: NamedBytes[]) =>
      this.act((player) => tell(player.insertTape(add(files)[0] ?? "")));
    this.root = foldedCard("Tape", this.name, this.browser, row(picker("Insert a tape…", insert)));
  }

  /** Called as a machine starts. */
  begin(player: Player): void {
    this.follow(player);
    this.root.open = !this.browser.hidden;
  }

  follow(player: Player): void {
    const rows = player.changedTape();
    if (!rows) {
      return;
    }
    const { name = "The tape", texts, current } = rows;
    rows.free();
    const place = current === undefined ? "its end" : `row ${current + 1} of ${texts.length}`;
    const cut = texts.length > MOST_ROWS ? ` The first ${MOST_ROWS} are listed.` : "";
    setText(this.name, texts.length > 0 ? `${name} is at ${place}.${cut}` : "There is no tape in the deck.");
    this.browser.hidden = texts.length === 0;
    const isChoosing = document.activeElement === this.list;
    const chosen = isChoosing ? this.list.selectedIndex : (current ?? -1);
    const options = texts
      .slice(0, MOST_ROWS)
      .map((text, at) => element("option", {}, at === current ? `▸ ${text}` : text));
    this.list.replaceChildren(...options);
    this.list.selectedIndex = chosen;
  }

  private act(work: (player: Player) => void): void {
    const { player } = this.panel;
    if (player) {
      clearProblems();
      attempt(() => work(player));
      this.follow(player);
    }
  }
}
