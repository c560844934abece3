// The lists of what the library holds: saved states; and ROMs and the files that programs have saved.

import { button, card, element, picture, row } from "../dom";
import { download } from "../files";
import { attempt, tell } from "../notices";
import type { Item, Services } from "../storage/library";

export class Shelves {
  readonly states = element("ul", { class: "shelf" });
  private readonly others = element("ul", { class: "shelf" });
  readonly files = card("Files in this browser", this.others);

  constructor(
    private readonly services: Services,
    private readonly resume: (state: Item) => void,
  ) {
    const update = () => attempt(() => this.update());
    services.library.addEventListener("change", update);
    this.files.hidden = true;
    update();
  }

  private async update(): Promise<void> {
    const items = await this.services.library.list();
    this.states.replaceChildren(
      ...items.filter(({ kind }) => kind === "state").map((item) => this.entry(item)),
    );
    this.others.replaceChildren(
      ...items.filter(({ kind }) => kind !== "state").map((item) => this.entry(item)),
    );
    this.files.hidden = this.others.childElementCount === 0;
  }

  private entry(item: Item): HTMLElement {
    const { library } = this.services;
    const when = new Date(item.modified).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const action = (label: string, work: () => unknown) =>
      button(label, () => attempt(work), { "aria-label": `${label} ${item.name}, ${when}`, class: "small" });
    const remove = async () => {
      await library.remove(item.id);
      const later = item.kind === "rom" ? " It is used until the page is reloaded." : "";
      tell(`Deleted ${item.name}.${later}`, { label: "Undo", run: () => attempt(() => library.put(item)) });
    };
    return element(
      "li",
      {},
      item.picture && picture(item.picture, ""),
      element(
        "div",
        {},
        element("b", {}, item.name),
        element("span", { class: "small" }, when),
        row(
          item.kind === "state" && action("Resume", () => this.resume(item)),
          action("Download", () => download(item.name, item.bytes)),
          action("Delete", remove),
        ),
      ),
    );
  }
}
