// The menu of the user's programs and the examples.

import { element, select } from "../dom";
import { type Draft, findDraft, listDrafts, newDraft, SOLVER_ID } from "../storage/drafts";
import { EXAMPLES } from "./examples";

export class ProgramList {
  readonly root: HTMLSelectElement;
  private shown = "";

  constructor(onChoice: (draft: Draft) => void) {
    this.root = select({}, (value) => {
      const example = EXAMPLES.find(({ name }) => `example ${name}` === value);
      onChoice(example ? newDraft(example) : (findDraft(value) ?? newDraft({})));
    });
  }

  /** The one that this tab had open before a reload, or else the one that was changed last. */
  latest(): Draft | undefined {
    const { draft } = Object(history.state) as { draft?: string };
    return findDraft(draft ?? "") ?? own()[0];
  }

  update(current: Draft): void {
    const stored = own();
    const all = stored.some(({ id }) => id === current.id) ? stored : [current, ...stored];
    const shown = JSON.stringify([current.id, all.map(({ id, name }) => [id, name])]);
    if (shown !== this.shown) {
      this.shown = shown;
      const option = (value: string, name: string) => element("option", { value }, name || "Untitled");
      this.root.replaceChildren(
        element("optgroup", { label: "Yours" }, ...all.map(({ id, name }) => option(id, name))),
        element(
          "optgroup",
          { label: "Examples" },
          ...EXAMPLES.map(({ name }) => option(`example ${name}`, name)),
        ),
      );
      this.root.value = current.id;
    }
  }
}

function own(): Draft[] {
  return listDrafts().filter(({ id }) => id !== SOLVER_ID);
}
