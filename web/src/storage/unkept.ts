// The warning that the browser will not store the user's work.

import { element } from "../dom";

const banner = element("p", { class: "banner", role: "alert", hidden: true });
document.querySelector("main")?.before(element("aside", { "aria-label": "Storage" }, banner));

/** What is only in this page, by its key. */
const unkept = new Set<string>();

addEventListener("beforeunload", (event) => {
  if (unkept.size > 0) {
    event.preventDefault();
  }
});

/** Called after each attempt to store something. */
export function noteStored(key: string, isKept: boolean): void {
  if (isKept) {
    unkept.delete(key);
  } else {
    unkept.add(key);
  }
  banner.hidden = unkept.size === 0;
  banner.textContent = banner.hidden
    ? ""
    : "This browser will not store your work: its storage is full or turned off. Download it before you leave the page.";
}
