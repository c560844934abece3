// Runs a program's tests in a worker, and lists their outcomes.

import { button, card, element, picture, row, setText } from "../dom";
import { download, encode, fileStem, type NamedBytes } from "../files";
import { Job } from "../job";
import type { TestOutcome } from "../job-messages";
import type { Program } from "../storage/drafts";

/** Of each kind. A table may make a hundred thousand tests. */
const MOST_LISTED = 100;

export class TestPanel {
  private readonly job = new Job("Tests that have run");
  private readonly summary = element("p", { role: "status", class: "verdict" });
  private readonly failures = element("ul", { class: "outcomes" });
  private readonly passes = element("ul", { class: "outcomes" });
  private readonly extras = row();
  readonly root = card("Tests", this.summary, this.job.root, this.extras, this.failures, this.passes);

  /** `onGoldens` is given the text goldens that the user has accepted. */
  constructor(private readonly onGoldens: (goldens: Program["goldens"]) => void) {
    this.clear();
  }

  clear(): void {
    this.job.cancel();
    [this.failures, this.passes, this.extras].forEach((list) => list.replaceChildren());
    this.summary.className = "verdict";
    this.root.hidden = true;
  }

  run(program: Program, update = false): void {
    this.clear();
    this.root.hidden = false;
    setText(this.summary, "Running…");
    const [listing, script] = [`${fileStem(program.name)}.bas`, `${fileStem(program.name)}.zxt`];
    const texts = { ...program.goldens, [listing]: program.text, [script]: program.tests };
    const files = Object.entries(texts).map(([name, text]) => ({ name, bytes: encode(text) }));
    const count = { passed: 0, failed: 0, failedOnGolden: 0 };
    this.job.start(
      { job: "test", files, script, program: listing, machine: program.machine, update },
      (reply) => {
        if (reply.kind === "progress") {
          for (const test of reply.tests) {
            count[test.failure === undefined ? "passed" : "failed"]++;
            count.failedOnGolden += Number(
              /^error: .*(no golden|differs from) .*\.txt/.test(test.failure ?? ""),
            );
            this.list(test);
          }
        } else if (reply.kind === "tested") {
          this.conclude(`${count.passed} passed, ${count.failed} failed`, count.failed === 0);
          this.offer(reply.written, update);
          if (count.failedOnGolden > 0 && !update) {
            this.extras.append(button("Accept the screens as they are", () => this.run(program, true)));
          }
        } else if (reply.kind === "error") {
          const [headline = "", ...details] = reply.message.split("\n");
          this.conclude(headline, false);
          this.failures.prepend(
            ...(details.length > 0 ? [element("li", {}, detail(details.join("\n")))] : []),
          );
        }
      },
    );
  }

  private conclude(text: string, hasPassed: boolean): void {
    setText(this.summary, text);
    this.summary.classList.add(hasPassed ? "passed" : "failed");
  }

  private list({ name, failure, output, picture: png }: TestOutcome): void {
    const list = failure === undefined ? this.passes : this.failures;
    if (list.childElementCount < MOST_LISTED) {
      const verdict = failure === undefined ? "passed" : "failed";
      // The picture stands in for the screen that ends the message as text.
      const text = output + (failure?.replace(/┌─+┐\n[^]*└─+┘$/, "") ?? "");
      const title = element(
        "p",
        {},
        element("b", { class: verdict }, verdict === "passed" ? "PASS" : "FAIL"),
        ` ${name}`,
      );
      list.append(
        element(
          "li",
          {},
          title,
          text !== "" && detail(text),
          png && picture(png, `The screen as ${name} failed`),
        ),
      );
    }
  }

  private offer(written: NamedBytes[], areGoldens: boolean): void {
    const goldens = written.filter(({ name }) => areGoldens && name.endsWith(".txt"));
    if (goldens.length > 0) {
      this.onGoldens(
        Object.fromEntries(goldens.map(({ name, bytes }) => [name, new TextDecoder().decode(bytes)])),
      );
    }
    const others = written.filter((file) => !goldens.includes(file)).slice(0, MOST_LISTED);
    this.extras.append(
      ...others.map(({ name, bytes }) => button(`Download ${name}`, () => download(name, bytes))),
    );
  }
}

function detail(text: string): HTMLElement {
  return element("pre", { tabindex: 0 }, text);
}
