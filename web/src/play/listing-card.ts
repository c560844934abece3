// The card for a BASIC program: running one that is pasted, and downloading the one in memory.

import { button, element, field, foldedCard, row } from "../dom";
import { attempt } from "../notices";

export function listingCard(run: (text: string) => void, download: (asTape: boolean) => void): HTMLElement {
  const text = element("textarea", {
    rows: 4,
    placeholder: '10 PRINT "HELLO"',
    autocapitalize: "off",
    spellcheck: "false",
  });
  return foldedCard(
    "BASIC program",
    row(
      button("Save as a listing", () => attempt(() => download(false))),
      button("Save as a tape", () => attempt(() => download(true))),
    ),
    field("Paste a listing", text),
    row(button("Run the listing", () => attempt(() => run(text.value)))),
  );
}
