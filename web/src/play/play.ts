// Play: the bundled programs, and any file that the user opens.

import { Player, type SavedFile } from "../../generated/player/core";
import { button, card, checkbox, element, field, foldedCard, row, select, setText } from "../dom";
import { download, encode, fileStem, isPok, type NamedBytes, picker, withoutExtension } from "../files";
import { type Controls, KEYBOARD, MachinePanel, TOWER_ARROWS } from "../machine/machine-panel";
import { isZx81, MACHINES, titleOf } from "../machines";
import { attempt, clearProblems, tell } from "../notices";
import { keeper } from "../storage/keeper";
import { type Item, newId, type Services } from "../storage/library";
import type { View } from "../view";
import { listingCard } from "./listing-card";
import { PokeCard } from "./poke-card";
import { gamepadCard, pictureCard } from "./settings-cards";
import { Shelves } from "./shelves";
import { TapeCard } from "./tape-card";

/** What the machine is started with. */
interface Selection {
  title: string;
  about: string;
  /** Files on the disk, or the name of a bundled program. */
  names: string[];
  /** The files in which to look for the tape's other side and for POKEs, if not `names`. */
  opened?: string[];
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
const PASTED = "pasted.bas";
const EXTRAS = {
  "--ulaplus": "ULAplus colours",
  "--ay": "AY sound on a 48K",
  "--issue2": "Issue 2 keyboard",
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
  private readonly extras = Object.entries(EXTRAS).map(([option, text]) => {
    const [label, box] = checkbox(text, () => this.restart());
    return { option, label, box };
  });
  private readonly deck: TapeCard;
  private readonly pokes: PokeCard;
  /** Tapes and POKEs that have been given to the running machine. */
  private added: string[] = [];
  private selection = BUNDLED.Hanoi as Selection;

  constructor(private readonly services: Services) {
    const keep = keeper(services);
    this.panel = new MachinePanel(services.memory, (player) => {
      keep(player);
      this.deck.follow(player);
      this.pokes.follow(player);
    });
    this.pokes = new PokeCard(this.panel);
    this.shelves = new Shelves(services, (state) => this.resume(state));
    this.which.addEventListener("change", () => this.restart());
    const bundled = Object.entries(BUNDLED).map(([label, selection]) =>
      button(label, () => attempt(() => this.startBundled(selection))),
    );
    this.deck = new TapeCard(this.panel, field("Program to start, by number or name", this.which), (files) =>
      this.add(files),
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
            "Or drop a tape, a snapshot, a listing, a zip, POKEs or a ROM on the page.",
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
        this.deck.root,
        this.pokes.root,
        listingCard(
          (text) => this.runPasted(text),
          (asTape) => this.downloadProgram(asTape),
        ),
        pictureCard(),
        gamepadCard(),
        foldedCard(
          "Extra hardware",
          element("p", { class: "small" }, "A change starts the program again."),
          ...this.extras.map(({ label }) => label),
        ),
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
    if (others.every(({ name }) => isPok(name))) {
      this.add(others.map(inUtf8)).forEach((name) => this.pokes.open(name));
      return;
    }
    others.map(inUtf8).forEach(({ name, bytes }) => disk.put(name, bytes));
    const all = others.map(({ name }) => name);
    const rom = all.find((name) => disk.isFirmware(name));
    const title = all.filter((name) => !isPok(name)).join(", ");
    this.start({ title, about: "", names: all.filter((name) => name !== rom), rom }, "", "");
  }

  /** Puts files on the disk for the running machine, and returns their names. */
  private add(files: NamedBytes[]): string[] {
    files.forEach(({ name, bytes }) => this.services.disk.put(name, bytes));
    const names = files.map(({ name }) => name);
    this.added.push(...names);
    return names;
  }

  private runPasted(text: string): void {
    this.services.disk.put(PASTED, encode(text));
    this.start({ title: "Pasted listing", about: "", names: [PASTED] }, this.machine.value, "");
    this.panel.root.scrollIntoView({ block: "nearest" });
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
    const { names, opened, rom, controls = KEYBOARD } = selection;
    const firmware = rom ?? (this.firmware.value || undefined);
    const { disk } = this.services;
    const extras = this.extras.filter(({ box }) => box.checked).map(({ option }) => option);
    const player = new Player(
      disk,
      names,
      machine || undefined,
      firmware,
      which || undefined,
      opened,
      extras,
    );
    clearProblems();
    this.panel.start(player, controls);
    [this.selection, this.machine.value, this.which.value] = [selection, machine, which];
    setText(this.title, selection.title);
    setText(this.about, selection.about);
    this.added = [];
    this.deck.begin(player);
    this.pokes.begin(player);
    this.setControls();
    this.panel.focus();
  }

  private setControls(): void {
    this.panel.player?.setControls(this.joystick.value, this.keyboard.value);
  }

  /** The user's files that a saved state needs beside it. */
  private openedFiles(): NamedBytes[] {
    const names = new Set([...(this.selection.opened ?? this.selection.names), ...this.added]);
    return [...names].flatMap((name) => {
      const bytes = this.services.disk.get(name);
      return bytes ? [{ name, bytes }] : [];
    });
  }

  private stem(): string {
    // A title that lists several files starts with the first of them.
    const { title, names } = this.selection;
    return fileStem(withoutExtension(names.find((name) => title.startsWith(`${name}, `)) ?? title));
  }

  private downloadScreenshot(): void {
    if (this.panel.player) {
      download(`${this.stem()}.png`, this.panel.player.screenshot());
    }
  }

  private downloadProgram(asTape: boolean): void {
    if (this.panel.player) {
      const { name, bytes } = this.named(this.panel.player.exportProgram(asTape, this.stem()));
      download(name, bytes);
    }
  }

  private named(file: SavedFile): NamedBytes {
    const { extension, bytes } = file;
    file.free();
    return { name: `${this.stem()}.${extension}`, bytes };
  }

  private async saveState(): Promise<void> {
    const { player } = this.panel;
    if (player) {
      this.panel.focus();
      await this.services.library.put({
        ...this.named(player.slot()),
        id: newId(),
        kind: "state",
        picture: player.screenshot(),
        opened: this.openedFiles(),
        program: this.which.value,
        modified: Date.now(),
      });
    }
  }

  private resume(state: Item): void {
    const tape = state.tape ? [state.tape] : [];
    const opened = state.opened ?? tape;
    // The state comes last, since one of the opened files may have its name.
    [...opened, state].forEach(({ name, bytes }) => this.services.disk.put(name, bytes));
    const title = withoutExtension(state.name);
    const like = Object.values(BUNDLED).find((bundled) => bundled.title === title);
    const namesOf = (files: NamedBytes[]) => files.map(({ name }) => name);
    const selection = {
      about: "",
      ...like,
      title,
      names: namesOf([state, ...tape]),
      opened: namesOf(opened),
    };
    this.start(selection, "", state.program ?? "");
  }
}
