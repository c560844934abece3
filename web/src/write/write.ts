// Write: an editor beside a machine.

import { Player } from "../../generated/player/core";
import { textOf } from "../../generated/tools/core";
import { button, card, element, field, row, select } from "../dom";
import { Editor } from "../editor/editor";
import { graphicButtons } from "../editor/graphics";
import { Inspector } from "../editor/inspector";
import { analyseAgain, listingLanguage } from "../editor/listing-language";
import { scriptLanguage } from "../editor/script-language";
import { encode, type NamedBytes, picker, withoutExtension } from "../files";
import { KEYBOARD, MachinePanel } from "../machine/machine-panel";
import { MACHINES, titleOf } from "../machines";
import { attempt, clearProblems, tell } from "../notices";
import * as drafts from "../storage/drafts";
import { keeper } from "../storage/keeper";
import type { Services } from "../storage/library";
import { checkLength, loadTools, readListing } from "../tools";
import type { View } from "../view";
import { downloadListing, downloadPage, downloadTape, downloadTests } from "./downloads";
import { EXAMPLES } from "./examples";
import { linkTo, programIn } from "./link";
import { ProgramList } from "./program-list";
import { TestPanel } from "./test-panel";

/** On the machine's disk, where no file of the user's can have this name. */
const LISTING = "editor/program.bas";
const LONGEST_NAME = 80;

export async function makeWriteView(services: Services): Promise<View> {
  await loadTools();
  return new WriteView(services);
}

class WriteView implements View {
  readonly root: HTMLElement;

  /** An example, or the program of a link, is stored only once it has been changed. */
  private draft = drafts.newDraft({});
  /** What it runs on, whether that was chosen or not. */
  private model = "spectrum48";
  private readonly editor = new Editor(
    "Program",
    listingLanguage(
      () => this.draft.machine,
      (model) => this.setModel(model),
    ),
    (text) => this.change({ text }),
    () => this.run(),
  );
  private readonly script = new Editor(
    "Tests",
    scriptLanguage(),
    (tests) => this.change({ tests }),
    () => this.test(),
  );
  private readonly inspector = new Inspector(this.editor);
  private readonly tests = new TestPanel((goldens) =>
    this.change({ goldens: { ...this.draft.goldens, ...goldens } }),
  );
  private readonly programs = new ProgramList((draft) => attempt(() => this.edit(draft)));
  private readonly name = element("input", { maxlength: LONGEST_NAME, autocomplete: "off" });
  private readonly machine = select({ "": "Automatic", ...MACHINES }, (machine) => {
    this.change({ machine });
    this.editor.view.dispatch({ effects: analyseAgain.of(null) });
  });
  private readonly graphics = element("div", { class: "graphics" });
  private readonly link = element("input", {
    readonly: true,
    hidden: true,
    "aria-label": "Link to this program",
  });
  private readonly tabs = {
    program: button("Program", () => this.showTab("program")),
    tests: button("Tests", () => this.showTab("tests")),
  };
  private readonly panel: MachinePanel;

  constructor(private readonly services: Services) {
    const keep = keeper(services);
    this.panel = new MachinePanel(services.memory, (player) => {
      keep(player);
      this.inspector.follow(player);
    });
    this.panel.root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
        event.preventDefault();
        this.editor.view.focus();
      }
    });
    this.name.addEventListener("input", () => this.change({ name: this.name.value }));
    drafts.onChangeInOtherTab((id) => this.follow(id));
    this.root = this.layOut();
  }

  private layOut(): HTMLElement {
    const act = (label: string, work: () => unknown) => button(label, () => attempt(work));
    const run = button("Run", () => this.run(), { class: "primary", "aria-keyshortcuts": "Control+Enter" });
    const source = element(
      "section",
      { class: "source", "aria-label": "Editor" },
      element(
        "div",
        { class: "toolbar" },
        element("span", { class: "tabs" }, ...Object.values(this.tabs)),
        run,
        button("Run tests", () => this.test()),
      ),
      this.editor.root,
      this.script.root,
      this.inspector.report,
      element("details", {}, element("summary", {}, "Block graphics"), this.graphics),
      element(
        "p",
        { class: "small" },
        "Ctrl+Enter runs, and brings you back from the machine. Ctrl+Space completes a word, and F8 goes to the next mistake.",
      ),
    );
    const sharing = card(
      "Take it with you",
      row(
        act("Listing", () => downloadListing(this.draft)),
        act("Tape", () => downloadTape(this.draft, this.model)),
        act("Web page", () => downloadPage(this.draft, this.model)),
        act("Test script", () => downloadTests(this.draft)),
        act("Copy a link", () => this.copyLink()),
      ),
      this.link,
    );
    return element(
      "div",
      { class: "workbench" },
      element("h1", { class: "unseen" }, "Write"),
      element(
        "div",
        { class: "heading row bottom" },
        field("Program", this.programs.root),
        field("Name", this.name),
        field("Machine", this.machine),
        row(
          act("New", () => this.edit(drafts.newDraft({}))),
          picker("Open a file…", (files) => this.open(files)),
          act("Delete", () => this.remove()),
        ),
      ),
      source,
      element("div", { class: "side" }, this.panel.root, this.tests.root, this.inspector.variables, sharing),
    );
  }

  async show(argument: string): Promise<void> {
    this.panel.setShown(true);
    this.programs.update(this.draft);
    if (!this.panel.player && !this.inspector.isRefused) {
      this.edit(this.programs.latest() ?? drafts.newDraft(EXAMPLES[0] ?? {}), argument);
    }
    if (argument) {
      const program = await programIn(argument);
      const machine = program.machine in MACHINES ? program.machine : "";
      this.edit(
        drafts.newDraft({ ...program, machine, name: program.name.slice(0, LONGEST_NAME) }),
        argument,
      );
    }
  }

  hide(): void {
    this.panel.setShown(false);
  }

  /** Each becomes a program of its own. A script goes with the listing that came with it, or with a copy of this one. */
  open(files: NamedBytes[]): void {
    const script = files.find(({ name }) => /\.zxt$/i.test(name));
    const tests = script ? checkLength(script.name, textOf(script.bytes)) : "";
    const listings = files.filter((file) => file !== script);
    const programs = listings.map((file) => ({
      name: withoutExtension(file.name),
      text: readListing(file),
      tests,
    }));
    for (const program of programs.length > 0 ? programs : [{ ...this.draft, tests }]) {
      this.edit(drafts.saveDraft(drafts.newDraft(program)));
    }
  }

  /** `argument` stays in the address, for as long as the program is that of the link. */
  private edit(draft: drafts.Draft, argument = ""): void {
    clearProblems();
    history.replaceState({ draft: draft.id }, "", argument ? `#write/${argument}` : "#write");
    this.display(draft);
    this.tests.clear();
    this.showTab("program");
    this.start();
    this.editor.view.focus();
  }

  private display(draft: drafts.Draft): void {
    this.draft = draft;
    [this.name.value, this.machine.value, this.link.hidden] = [draft.name, draft.machine, true];
    this.editor.load(draft.text);
    this.script.load(draft.tests);
    this.programs.update(draft);
  }

  private change(changes: Partial<drafts.Program>): void {
    this.draft = drafts.saveDraft({ ...this.draft, ...changes });
    this.link.hidden = true;
    this.programs.update(this.draft);
    if (location.hash.startsWith("#write/")) {
      history.replaceState(history.state, "", "#write");
    }
  }

  /** Every change is stored as it is made, so there is none here for another tab's to replace. */
  private follow(id: string): void {
    const stored = drafts.findDraft(id);
    if (stored && id === this.draft.id && stored.revision !== this.draft.revision) {
      this.display(stored);
    }
    this.programs.update(this.draft);
  }

  private remove(): void {
    const removed = this.draft;
    drafts.removeDraft(removed.id);
    this.edit(this.programs.latest() ?? drafts.newDraft({}));
    tell(`Deleted “${removed.name}”.`, { label: "Undo", run: () => this.edit(drafts.saveDraft(removed)) });
  }

  private setModel(model: string): void {
    if (model !== this.model || this.graphics.childElementCount === 0) {
      const insert = (character: string) =>
        (this.script.root.hidden ? this.editor : this.script).insert(character);
      this.graphics.replaceChildren(...graphicButtons(model, insert));
    }
    this.model = model;
    this.machine.options
      .item(0)
      ?.replaceChildren(this.draft.machine ? "Automatic" : `Automatic: ${titleOf(model)}`);
  }

  private showTab(tab: keyof typeof this.tabs): void {
    [this.editor.root.hidden, this.script.root.hidden] = [tab !== "program", tab !== "tests"];
    Object.entries(this.tabs).forEach(([name, one]) =>
      one.setAttribute("aria-pressed", String(name === tab)),
    );
  }

  /** Returns whether the listing could be run. An empty one gives the BASIC prompt. */
  private start(): boolean {
    const { disk } = this.services;
    const { text, machine } = this.draft;
    disk.put(LISTING, encode(text));
    return this.inspector.run(LISTING, () => {
      const player = new Player(disk, text.trim() ? [LISTING] : [], machine || undefined);
      this.panel.start(player, KEYBOARD);
      this.setModel(player.machine);
    });
  }

  private run(): void {
    this.showTab("program");
    if (this.start()) {
      this.panel.root.scrollIntoView({ block: "nearest" });
      this.panel.focus();
    }
  }

  private test(): void {
    this.showTab("tests");
    if (this.draft.tests.trim()) {
      this.tests.run(this.draft);
      this.tests.root.scrollIntoView({ block: "nearest" });
    } else {
      this.script.insert(
        '# The program has been loaded. For example:\n# type "21\\n"\n# wait "42"\nwait report 0\n',
      );
    }
  }

  private async copyLink(): Promise<void> {
    [this.link.value, this.link.hidden] = [await linkTo(this.draft), false];
    this.link.select();
    try {
      await navigator.clipboard.writeText(this.link.value);
      tell("The link is copied. It holds the whole program and its tests.");
    } catch {
      tell("The link holds the whole program and its tests. Copy it from the box.");
    }
  }
}
