// The text of the Tower assignment.

import { element } from "../dom";

/** Backquotes set off code. */
function prose(tag: "p" | "dt" | "dd", text: string): HTMLElement {
  return element(tag, {}, ...text.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part)));
}

const TERMS = {
  "Lines 5000 to 5999": "are yours. The game does `GO SUB 5000`, and you end with `RETURN`.",
  "`n` and `p(d)`":
    "are the number of discs, and the peg (1 to 3) of disc `d`. Disc 1 is the smallest. Only read them.",
  "`GO SUB 4000`": "moves the top disc of peg `f` to peg `t`, and updates `p()`.",
  "One-letter names": "are otherwise yours, arrays too. Longer names are the game's. Use no `USR`.",
};

export function task(): HTMLElement {
  const terms = Object.entries(TERMS).map(([term, text]) =>
    element("div", {}, prose("dt", term), prose("dd", text)),
  );
  return element(
    "div",
    { class: "heading" },
    element("h1", {}, "Write Tower's solver"),
    element(
      "p",
      { class: "about" },
      "A player who is stuck presses S, and your lines take over. From any position, bring all the discs to peg 3 in the fewest moves: one disc at a time, and never a larger onto a smaller.",
    ),
    element("dl", { class: "terms" }, ...terms),
  );
}
