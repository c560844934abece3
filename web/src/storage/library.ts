// Saved states, ROMs and the files that programs save, in IndexedDB. docs/browser.md gives the format.

import { type IDBPDatabase, openDB } from "idb";
import { Disk } from "../../generated/player/core";
import type { NamedBytes } from "../files";
import { noteStored } from "./unkept";

const VERSION = 1;
const STORE = "items";

export interface Item extends NamedBytes {
  id: string;
  kind: "state" | "rom" | "saved";
  /** In milliseconds since 1970. */
  modified: number;
  /** Of a state: its screen as a PNG file. */
  picture?: Uint8Array;
  /** Of a state: the files that had been opened, for the tape's other side and POKEs; and the program chosen. */
  opened?: NamedBytes[];
  program?: string;
  /** Of a state whose `bytes` are a plain snapshot: the tape that was in the deck. */
  tape?: NamedBytes;
}

/** What every view needs. */
export interface Services {
  memory: WebAssembly.Memory;
  library: Library;
  disk: Disk;
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

/** Sends a `change` event when this tab or another has changed it. */
export class Library extends EventTarget {
  /** What the browser has refused to store. */
  private readonly unkept = new Map<string, Item>();
  private readonly otherTabs = new BroadcastChannel("zxtower library");
  /** Tells this tab's files from another's of the same name. */
  private readonly tab = newId();

  private constructor(private readonly database: IDBPDatabase | undefined) {
    super();
    this.otherTabs.onmessage = () => this.dispatchEvent(new Event("change"));
  }

  static async open(): Promise<Library> {
    const upgrade = (database: IDBPDatabase) => database.createObjectStore(STORE, { keyPath: "id" });
    try {
      return new Library(await openDB("zxtower", VERSION, { upgrade }));
    } catch {
      return new Library(undefined);
    }
  }

  /** The latest first. */
  async list(): Promise<Item[]> {
    const kept = ((await this.database?.getAll(STORE).catch(() => [])) ?? []) as Item[];
    const all = [...kept.filter((item) => !this.unkept.has(item.id)), ...this.unkept.values()];
    return all.sort((one, other) => other.modified - one.modified);
  }

  /** With the ROMs and the programs' saves that have been kept. */
  async makeDisk(): Promise<Disk> {
    const disk = new Disk();
    await this.fill(disk);
    this.otherTabs.addEventListener("message", () => void this.fill(disk));
    return disk;
  }

  private async fill(disk: Disk): Promise<void> {
    for (const { kind, name, bytes } of await this.list()) {
      if (kind === "rom") {
        disk.addOriginals(bytes);
      } else if (kind === "saved" && !disk.get(name)) {
        disk.put(name, bytes);
      }
    }
  }

  async put(item: Item): Promise<void> {
    const isKept = await this.database?.put(STORE, item).then(
      () => true,
      () => false,
    );
    if (isKept) {
      this.unkept.delete(item.id);
    } else {
      this.unkept.set(item.id, item);
    }
    noteStored(item.id, isKept === true);
    this.announce();
  }

  async remove(id: string): Promise<void> {
    this.unkept.delete(id);
    noteStored(id, true);
    await this.database?.delete(STORE, id);
    this.announce();
  }

  /** Keeps what the machine has saved or printed since the last call. */
  keepWritten(disk: Disk): void {
    for (const name of disk.takeWritten()) {
      const bytes = disk.get(name) ?? new Uint8Array();
      void this.put({ id: `${this.tab} ${name}`, kind: "saved", name, bytes, modified: Date.now() });
    }
  }

  private announce(): void {
    this.otherTabs.postMessage(null);
    this.dispatchEvent(new Event("change"));
  }
}
