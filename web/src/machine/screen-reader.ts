// The machine's screen as text, for a screen reader.

import { element, setText } from "../dom";

/** In milliseconds. A game that changes all the time must leave time to listen. */
const SHORTEST_INTERVAL = 1500;

export class ScreenReader {
  private readonly whole = element("pre", { class: "screen-text" });
  private readonly news = element("p", { "aria-live": "polite" });
  readonly root = element(
    "div",
    { class: "unseen", role: "group", "aria-label": "The screen as text" },
    this.whole,
    this.news,
  );
  private told: string[] = [];
  private toldAt = -Infinity;

  /** The whole screen can be read at any time, and the rows whose words are new are spoken. */
  update(text: string, time: number): void {
    setText(this.whole, text);
    if (time >= this.toldAt + SHORTEST_INTERVAL) {
      const rows = text.split("\n").map((row) =>
        row
          .replace(/[^ -~£©]+/g, " ")
          .replace(/ +/g, " ")
          .trim(),
      );
      const fresh = rows.filter((row) => row && !this.told.includes(row));
      this.told = rows;
      if (fresh.length > 0) {
        setText(this.news, fresh.join(". "));
        this.toldAt = time;
      }
    }
  }
}
