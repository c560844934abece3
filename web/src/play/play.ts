// Play: the bundled programs, and any file that the user opens.

import { Player } from "../../generated/player/core";
import { button, card, element, field, row, select, setText } from "../dom";
import { download, fileStem, type NamedBytes, picker, withoutExtension } from "../files";
import { type Controls, KEYBOARD, MachinePanel, TOWER_ARROWS } from "../machine/machine-panel";
import { isZx81, MACHINES, titleOf } from "../machines";
import { attempt, clearProblems, tell } from "../notices";
import { keeper } from "../storage/keeper";
import { type Item, newId, type Services } from "../storage/library";
import type { View } from "../view";
import { Shelves } from "./shelves";

/** What the machine is started with. */
interface Selection {
  title: string;
  about: string;
  /** Files on the disk, or the name of a bundled program. */
  names: string[];
  /** A file of firmware. */
  rom?: string;
  controls?: Controls;
}

const RULES = "Move the tower to the right-hand peg, one disc at a time, never a larger disc onto a smaller.";
const BUNDLED: Record<string, Selection> = {
  Hanoi: {
    title: "Towers of Hanoi",
    about: `${RULES} Press 1 to 8 for the discs, then N to play by peg numbers, or Y to watch.`,
    names: ["hanoi"],
  },
  Tower: {
    title: "Tower",
    about: `${RULES} Left and right choose a peg, up lifts and down drops. S gives up, and R restarts.`,
    names: ["tower"],
    controls: TOWER_ARROWS,
  },
  BASIC: {
    title: "BASIC",
    about:
      "The machine as it is switched on. Spell the keywords as you would anywhere: try PRINT 6*7, and Enter.",
    names: [],
  },
};
const JOYSTICKS = {
  none: "Cursor keys",
  kempston: "Kempston joystick",
  sinclair1: "Sinclair joystick 1",
  sinclair2: "Sinclair joystick 2",
  cursor: "Cursor joystick",
  qaop: "Q, A, O and P",
  timex2: "TS2068 joystick 2",
};

export class PlayView implements View {
  readonly root: HTMLElement;

  private readonly panel: MachinePanel;
  private readonly shelves: Shelves;
  private readonly title = element("h1");
  private readonly about = element("p", { class: "about" });
  private readonly machine = select({ "": "Automatic", ...MACHINES }, () => this.restart());
  private readonly firmware = select({ "": "Automatic", builtin: "Built in" }, () => this.restart());
  private readonly joystick = select(JOYSTICKS, () => this.setControls());
  private readonly keyboard = select({ natural: "Spelled out", authentic: "One on each key" }, () =>
    this.setControls(),
  );
  private readonly which = element("input", { placeholder: "The first", autocomplete: "off" });
  private readonly deck: HTMLElement;
  private selection = BUNDLED.Hanoi as Selection;

  constructor(private readonly services: Services) {
    this.panel = new MachinePanel(services.memory, keeper(services));
    this.shelves = new Shelves(services, (state) => this.resume(state));
    this.which.addEventListener("change", () => this.restart());
    const bundled = Object.entries(BUNDLED).map(([label, selection]) =>
      button(label, () => attempt(() => this.startBundled(selection))),
    );
    const deckButton = (label: string) =>
      button(label, () => this.panel.player?.controlTape(label.toLowerCase()), {
        "aria-label": `${label} the tape`,
      });
    this.deck = card(
      "Tape",
      row(...["Play", "Stop", "Rewind"].map(deckButton)),
      field("Program, by number or name", this.which),
    );
    this.root = element(
      "div",
      { class: "play" },
      element("div", { class: "heading" }, this.title, this.about),
      this.panel.root,
      element(
        "div",
        { class: "side" },
        card(
          "Programs",
          row(
            ...bundled,
            picker("Open a file…", (files) => this.open(files)),
          ),
          element(
            "p",
            { class: "small" },
            "Or drop a tape, a snapshot, a listing, a zip or a ROM on the page.",
          ),
        ),
        card(
          "Saved states",
          row(
            button("Save state", () => attempt(() => this.saveState())),
            button("Screenshot", () => this.downloadScreenshot()),
            button("Start again", () => this.restart()),
          ),
          this.shelves.states,
        ),
        card(
          "Machine",
          element(
            "div",
            { class: "fields" },
            field("Model", this.machine),
            field("Firmware", this.firmware),
            field("Arrows in games", this.joystick),
            field("Keywords", this.keyboard),
          ),
          element(
            "p",
            { class: "small" },
            "Escape is BREAK, Home fires, Ctrl is CAPS SHIFT and Alt is SYMBOL SHIFT. F4 is turbo, and F8 pauses.",
          ),
        ),
        this.deck,
        this.shelves.files,
      ),
    );
    this.start(this.selection, "", "");
  }

  show(): void {
    this.panel.setShown(true);
    this.panel.focus();
  }

  hide(): void {
    this.panel.setShown(false);
  }

  /** Original ROMs are kept, and used from then on. The other files are run together, as on the command line. */
  async open(files: NamedBytes[]): Promise<void> {
    const { disk, library } = this.services;
    const originals = files.filter(({ bytes }) => disk.addOriginals(bytes));
    const others = files.filter((file) => !originals.includes(file));
    for (const file of originals) {
      await library.put({ ...file, id: `rom ${file.name} ${newId()}`, kind: "rom", modified: Date.now() });
    }
    if (originals.length > 0) {
      const machines = disk.originals().map(titleOf).join(", ");
      tell(
        machines
          ? `The original ROM is now used for: ${machines}.`
          : "That is half of a ROM. Add the other half too.",
      );
      this.firmware.value = "";
    }
    if (others.length === 0) {
      this.start(this.selection, this.machine.value, this.which.value);
      return;
    }
    const { inUtf8, loadTools } = await import("../tools");
    await loadTools();
    others.map(inUtf8).forEach(({ name, bytes }) => disk.put(name, bytes));
    const all = others.map(({ name }) => name);
    const rom = all.find((name) => disk.isFirmware(name));
    this.start({ title: all.join(", "), about: "", names: all.filter((name) => name !== rom), rom }, "", "");
  }

  /** The machine stays as it has been chosen, if the program runs on it. */
  private startBundled(selection: Selection): void {
    const isTooOld = selection === BUNDLED.Tower && isZx81(this.machine.value);
    this.start(selection, isTooOld ? "" : this.machine.value, "");
  }

  private restart(): void {
    attempt(() => this.start(this.selection, this.machine.value, this.which.value));
  }

  /** If this fails, the machine that was running goes on. */
  private start(selection: Selection, machine: string, which: string): void {
    const { names, rom, controls = KEYBOARD } = selection;
    const firmware = rom ?? (this.firmware.value || undefined);
    const player = new Player(this.services.disk, names, machine || undefined, firmware, which || undefined);
    clearProblems();
    this.panel.start(player, controls);
    [this.selection, this.machine.value, this.which.value] = [selection, machine, which];
    setText(this.title, selection.title);
    setText(this.about, selection.about);
    this.deck.hidden = !this.tape();
    this.setControls();
    this.panel.focus();
  }

  private setControls(): void {
    this.panel.player?.setControls(this.joystick.value, this.keyboard.value);
  }

  /** The user's file that is in the deck. */
  private tape(): NamedBytes | undefined {
    const name = this.selection.names.at(-1) ?? "";
    const bytes = this.services.disk.get(name);
    return bytes && this.panel.player?.hasTape ? { name, bytes } : undefined;
  }

  private stem(): string {
    return fileStem(withoutExtension(this.selection.title));
  }

  private downloadScreenshot(): void {
    if (this.panel.player) {
      download(`${this.stem()}.png`, this.panel.player.screenshot());
    }
  }

  private async saveState(): Promise<void> {
    const { player } = this.panel;
    if (player) {
      const name = `${this.stem()}.${player.snapshotExtension}`;
      const [bytes, picture, tape] = [player.snapshot(), player.screenshot(), this.tape()];
      this.panel.focus();
      await this.services.library.put({
        id: newId(),
        kind: "state",
        name,
        bytes,
        picture,
        tape,
        modified: Date.now(),
      });
    }
  }

  private resume(state: Item): void {
    const files = state.tape ? [state, state.tape] : [state];
    files.forEach(({ name, bytes }) => this.services.disk.put(name, bytes));
    const title = withoutExtension(state.name);
    const like = Object.values(BUNDLED).find((bundled) => bundled.title === title);
    this.start({ about: "", ...like, title, names: files.map(({ name }) => name) }, "", "");
  }
}
