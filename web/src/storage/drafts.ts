// The programs that the user writes, in localStorage, which is written at once and so outlasts any reload.
// docs/browser.md gives the format.

import { tell } from "../notices";
import { newId } from "./library";
import { noteStored } from "./unkept";

const PREFIX = "zxtower.draft.";
const VERSION = 1;
/** The draft that Learn edits. */
export const SOLVER_ID = "tower-solver";

export interface Program {
  name: string;
  /** Empty if the listing decides. */
  machine: string;
  text: string;
  tests: string;
  /** The text goldens of the tests, by their names. */
  goldens: Record<string, string>;
}

export interface Draft extends Program {
  id: string;
  /** New at each write, so that a tab can tell whether another has written since it last looked. */
  revision: string;
  /** In milliseconds since 1970. */
  modified: number;
}

/** What the browser has refused to store. */
const unkept = new Map<string, Draft>();

/** It is not stored until it is saved. */
export function newDraft(program: Partial<Program>, id = newId()): Draft {
  return {
    name: "Untitled",
    machine: "",
    text: "",
    tests: "",
    goldens: {},
    ...program,
    id,
    revision: "",
    modified: 0,
  };
}

export function isProgram(value: unknown): value is Program {
  const { name, machine, text, tests, goldens } = Object(value) as Record<string, unknown>;
  const texts = [name, machine, text, tests, ...Object.values(Object(goldens) as Record<string, unknown>)];
  return typeof goldens === "object" && goldens !== null && texts.every((part) => typeof part === "string");
}

function read(id: string): Draft | undefined {
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return isProgram(stored) && "version" in stored && stored.version === VERSION
      ? { ...newDraft({}), ...stored, id }
      : undefined;
  } catch {
    return undefined;
  }
}

export function findDraft(id: string): Draft | undefined {
  return unkept.get(id) ?? read(id);
}

/** The latest first. */
export function listDrafts(): Draft[] {
  const ids = new Set(unkept.keys());
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    keys.forEach((key) => ids.add(key.slice(PREFIX.length)));
  } catch {
    // Storage is turned off, which the first save will say.
  }
  return [...ids].flatMap((id) => findDraft(id) ?? []).sort((one, other) => other.modified - one.modified);
}

/** What another tab has written meanwhile is kept too, as a draft of its own. */
export function saveDraft(draft: Draft): Draft {
  const other = findDraft(draft.id);
  if (other && other.revision !== draft.revision) {
    const copy = saveDraft(newDraft({ ...other, name: `${other.name} (other tab)` }));
    tell(`Another tab had changed this program. Its version is kept in Write as “${copy.name}”.`);
  }
  const saved = { ...draft, revision: newId(), modified: Date.now() };
  try {
    localStorage.setItem(PREFIX + saved.id, JSON.stringify({ version: VERSION, ...saved }));
    unkept.delete(saved.id);
  } catch {
    unkept.set(saved.id, saved);
  }
  noteStored(saved.id, !unkept.has(saved.id));
  return saved;
}

export function removeDraft(id: string): void {
  if (read(id)) {
    localStorage.removeItem(PREFIX + id);
  }
  unkept.delete(id);
  noteStored(id, true);
}

export function onChangeInOtherTab(listener: (id: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX)) {
      listener(key.slice(PREFIX.length));
    }
  });
}
