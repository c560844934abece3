// What is shown beside a running listing: the report, which leads to its line, and the variables.

import type { Player } from "../../generated/player/core";
import { button, card, element } from "../dom";
import { messageOf } from "../notices";
import type { Editor } from "./editor";

/** In characters. An array may have thousands of elements. */
const LONGEST_VALUE = 400;

export class Inspector {
  readonly report = element("div", { class: "report", role: "status" });
  private readonly rows = element("dl", { class: "variables" });
  readonly variables = card(
    "Variables",
    element("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Values" }, this.rows),
  );
  /** Whether the last listing could not be run, so that the machine is still on an earlier one. */
  isRefused = false;
  /** The text that the machine is running. */
  private listing = "";
  private fileName = "";
  private shown = { report: "", variables: "" };

  /** Only the variables whose names match `names` are shown. */
  constructor(
    private readonly editor: Editor,
    private readonly names = /./,
  ) {}

  /** `start` starts a machine with the editor's text, which is the file of this name. Returns whether it could. */
  run(fileName: string, start: () => void): boolean {
    try {
      start();
      this.begin(fileName);
      this.isRefused = false;
    } catch (problem) {
      this.refuse(messageOf(problem));
      this.isRefused = true;
    }
    return !this.isRefused;
  }

  private begin(fileName = ""): void {
    this.fileName = fileName;
    this.listing = this.editor.text;
    this.shown.report = "";
    this.report.replaceChildren();
    this.editor.markReport(undefined);
  }

  /** For a listing that cannot be run. Its message starts with the cause, and has the place on a later line. */
  private refuse(message: string): void {
    this.begin();
    const line = /^ *--> .*:(\d+):\d+$/m.exec(message)?.[1];
    this.showReport(message.split("\n")[0] ?? "", true, line === undefined ? undefined : Number(line));
  }

  follow(player: Player): void {
    if (this.isRefused) {
      return;
    }
    const variables = player.variables().filter((_, at, all) => this.names.test(all[at - (at % 2)] ?? ""));
    if (variables.join() !== this.shown.variables) {
      this.shown.variables = variables.join();
      this.showVariables(variables);
    }
    const report = player.report(this.fileName);
    const text = report?.text ?? "";
    if (text !== this.shown.report) {
      this.shown.report = text;
      this.showReport(text, report?.isError ?? false, report?.textLine);
    }
    report?.free();
  }

  private showReport(text: string, isError: boolean, textLine: number | undefined): void {
    // Once the text has been edited, its lines are no longer those that ran.
    const line = isError && this.editor.text === this.listing ? textLine : undefined;
    this.report.classList.toggle("failed", isError);
    this.report.replaceChildren(...(text ? [element("p", {}, text)] : []));
    if (line !== undefined) {
      this.report.append(button("Go to the line", () => this.editor.goTo(line), { class: "small" }));
    }
    this.editor.markReport(line);
  }

  private showVariables(namesAndValues: string[]): void {
    const shortened = (text: string) =>
      text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
    this.rows.replaceChildren(
      ...namesAndValues.map((text, at) => element(at % 2 ? "dd" : "dt", {}, shortened(text))),
    );
  }
}
