// Messages for the user. A note goes by itself; a problem stays until it is closed.

import { button, element } from "./dom";

const NOTE_MILLISECONDS = 7000;
const MOST_SHOWN = 3;

const notes = element("div", { role: "status" });
const problems = element("div", { role: "alert" });
document.body.append(element("aside", { class: "notices", "aria-label": "Messages" }, problems, notes));

export interface Action {
  label: string;
  run: () => void;
}

function show(list: HTMLElement, text: string, action?: Action): HTMLElement {
  const close = () => notice.remove();
  const notice = element(
    "div",
    { class: "notice" },
    element(text.includes("\n") ? "pre" : "p", { tabindex: text.includes("\n") ? 0 : undefined }, text),
    action &&
      button(action.label, () => {
        close();
        action.run();
      }),
    button("×", close, { "aria-label": "Close this message", class: "quiet" }),
  );
  [...list.children].find((other) => other.firstChild?.textContent === text)?.remove();
  list.append(notice);
  [...list.children].slice(0, -MOST_SHOWN).forEach((old) => old.remove());
  return notice;
}

/** One with an action stays until it is closed. */
export function tell(text: string, action?: Action): void {
  const notice = show(notes, text, action);
  if (!action) {
    setTimeout(() => notice.remove(), NOTE_MILLISECONDS);
  }
}

export function messageOf(problem: unknown): string {
  return problem instanceof Error ? problem.message : String(problem);
}

export function complain(problem: unknown): void {
  show(problems, messageOf(problem));
}

export function clearProblems(): void {
  problems.replaceChildren();
}

/** Runs what the user has asked for, and shows why if it fails. */
export function attempt(work: () => unknown): void {
  (async () => await work())().catch(complain);
}
