// Learn: the Tower assignment. The student writes the solver, watches it, and has it marked.

import game from "../../../programs/tower/game.bas";
import main from "../../../programs/tower/main.bas";
import puzzle from "../../../programs/tower/puzzle.bas";
import skeleton from "../../../programs/tower/student.bas";
import { Player } from "../../generated/player/core";
import { button, card, element, field, row, select, setText } from "../dom";
import { Editor } from "../editor/editor";
import { Inspector } from "../editor/inspector";
import { listingLanguage } from "../editor/listing-language";
import { download, encode, fileStem, type NamedBytes, picker } from "../files";
import { Job } from "../job";
import type { Reply } from "../job-messages";
import { MachinePanel, TOWER_ARROWS } from "../machine/machine-panel";
import { attempt, tell } from "../notices";
import * as drafts from "../storage/drafts";
import type { Services } from "../storage/library";
import { loadTools, readListing } from "../tools";
import type { View } from "../view";
import { positionPicture } from "./position";
import { task } from "./task";

const MACHINE = "spectrum48";
const SOLVER = "learn/solver.bas";
const GAME = { "learn/main.bas": main, "learn/game.bas": game, "learn/puzzle.bas": puzzle };
/** Without its opening comment, since the page gives the task. */
const SKELETON = skeleton.replace(/^(#( .*)?\n)+/m, "");
const NO_NAME = "my-solver";

export async function makeLearnView(services: Services): Promise<View> {
  await loadTools();
  return new LearnView(services);
}

class LearnView implements View {
  readonly root: HTMLElement;

  private draft = drafts.newDraft({ name: NO_NAME, text: SKELETON }, drafts.SOLVER_ID);
  private readonly editor = new Editor(
    "Your solver",
    listingLanguage(
      () => MACHINE,
      () => undefined,
    ),
    (text) => this.change({ text }),
    () => this.watch(),
  );
  /** Longer names are the game's. */
  private readonly inspector = new Inspector(this.editor, /^[a-z]\b/i);
  private readonly discs = select(
    Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8, 9, 10].map((n) => [n, `${n}`])),
    () => undefined,
  );
  private readonly name = element("input", { maxlength: 60, autocomplete: "name" });
  private readonly job = new Job("Positions that have been tried");
  private readonly verdict = element("p", { class: "verdict", role: "status" });
  private readonly details = element("div");
  private readonly mark = card("Mark", this.verdict, this.job.root, this.details);
  private readonly panel: MachinePanel;

  constructor(private readonly services: Services) {
    this.panel = new MachinePanel(services.memory, (player) => this.inspector.follow(player));
    this.discs.value = "3";
    this.name.addEventListener("input", () => this.change({ name: this.name.value || NO_NAME }));
    drafts.onChangeInOtherTab((id) => id === drafts.SOLVER_ID && this.load());
    const handIn = () => download(`${fileStem(this.draft.name)}.bas`, encode(this.draft.text));
    this.root = element(
      "div",
      { class: "workbench" },
      task(),
      element(
        "section",
        { class: "source", "aria-label": "Editor" },
        element(
          "div",
          { class: "toolbar" },
          element("label", { class: "inline" }, "Discs", this.discs),
          button("Watch it solve", () => this.watch(), { "aria-keyshortcuts": "Control+Enter" }),
          button("Play first", () => this.watch(false)),
          button("Mark my solver", () => this.startMarking(), { class: "primary" }),
        ),
        this.editor.root,
        this.inspector.report,
        element(
          "p",
          { class: "small" },
          "Ctrl+Enter watches. To try another position, play first with the arrows, and then press S.",
        ),
      ),
      element(
        "div",
        { class: "side" },
        this.mark,
        this.panel.root,
        this.inspector.variables,
        card(
          "Hand in",
          element(
            "div",
            { class: "row bottom" },
            field("Your name, for the file", this.name),
            button("Download my solver", handIn),
          ),
          row(
            picker("Open a solver…", (files) => this.open(files)),
            button("Start again", () => attempt(() => this.replace(SKELETON))),
          ),
        ),
      ),
    );
    this.load();
  }

  show(): void {
    this.panel.setShown(true);
    if (!this.panel.player) {
      this.start(`${this.discs.value}\n`);
    }
  }

  hide(): void {
    this.panel.setShown(false);
  }

  open([file]: NamedBytes[]): void {
    if (file) {
      this.replace(readListing(file));
    }
  }

  private load(): void {
    this.draft = drafts.findDraft(drafts.SOLVER_ID) ?? this.draft;
    this.name.value = this.draft.name === NO_NAME ? "" : this.draft.name;
    this.editor.load(this.draft.text);
    this.forgetMark();
  }

  private change(changes: Partial<drafts.Program>): void {
    this.draft = drafts.saveDraft({ ...this.draft, ...changes });
    if (changes.text !== undefined && this.verdict.classList.contains("passed")) {
      this.forgetMark();
    }
  }

  /** A pass is for the text that was marked, and no other. */
  private forgetMark(): void {
    this.job.cancel();
    this.mark.hidden = true;
    this.verdict.className = "verdict";
    this.details.replaceChildren();
  }

  private replace(text: string): void {
    if (![SKELETON, text].includes(this.draft.text)) {
      const kept = drafts.saveDraft(drafts.newDraft({ name: "Earlier Tower solver", text: this.draft.text }));
      tell(`What you had is kept in Write, as “${kept.name}”.`);
    }
    this.change({ text });
    this.load();
  }

  /** Starts the game with the student's solver, and types `keys`. Returns whether it could. */
  private start(keys: string): boolean {
    const { disk } = this.services;
    const files = { ...GAME, [SOLVER]: this.draft.text };
    Object.entries(files).forEach(([name, text]) => disk.put(name, encode(text)));
    return this.inspector.run(SOLVER, () => {
      const player = new Player(disk, Object.keys(files), MACHINE, "builtin");
      this.panel.start(player, TOWER_ARROWS);
      player.paste(keys);
    });
  }

  private watch(solves = true): void {
    if (this.start(`${this.discs.value}\n${solves ? "s" : ""}`)) {
      this.panel.root.scrollIntoView({ block: "nearest" });
      // One who only watches goes on editing.
      (solves ? this.editor.view : this.panel).focus();
    }
  }

  private startMarking(): void {
    const { text } = this.draft;
    this.forgetMark();
    this.mark.hidden = false;
    setText(
      this.verdict,
      "Trying your solver on every position of up to five discs, and on some of up to ten…",
    );
    const submission = { name: `${NO_NAME}.bas`, bytes: encode(text) };
    this.job.start({ job: "mark", assignment: "tower", submission }, (reply) => this.showMark(reply, text));
    this.mark.scrollIntoView({ block: "nearest" });
  }

  private showMark(reply: Reply, text: string): void {
    if (reply.kind === "error") {
      setText(this.verdict, reply.message);
    } else if (reply.kind === "marked" && reply.reason !== undefined) {
      const picture = positionPicture(reply.failedCase ?? "");
      setText(this.verdict, `FAIL: ${reply.reason}`);
      this.verdict.classList.add("failed");
      this.details.replaceChildren(
        ...(picture ? [element("p", { class: "small" }, "It was given this position:"), picture] : []),
      );
    } else if (reply.kind === "marked" && text !== this.draft.text) {
      setText(this.verdict, "It passed, but you have changed it since. Mark it again.");
    } else if (reply.kind === "marked") {
      setText(this.verdict, `PASS: the fewest moves in all ${reply.total} trials.`);
      this.verdict.classList.add("passed");
    }
  }
}
