// The module of analysis and building, which is fetched only once it is needed.

import init, { Disk, listingOf, listingText, textOf } from "../generated/tools/core";
import toolsModule from "../generated/tools/core_bg.wasm";
import { encode, isPok, type NamedBytes } from "./files";

/** What a listing may have, and so what a script or a link may. */
export const MOST_TEXT = 1 << 20;

export async function loadTools(): Promise<void> {
  await init({ module_or_path: toolsModule });
}

/** Gives `work` a disk that has only this file. */
export function withFile<Result>({ name, bytes }: NamedBytes, work: (disk: Disk) => Result): Result {
  const disk = new Disk();
  try {
    disk.put(name, bytes);
    return work(disk);
  } finally {
    disk.free();
  }
}

export function checkLength(name: string, text: string): string {
  if (text.length > MOST_TEXT) {
    throw new Error(`${name} is too big for the editor, which takes 1 MiB of text.`);
  }
  return text;
}

/** The text of a listing, or the BASIC of a tape or a snapshot. */
export function readListing(file: NamedBytes): string {
  return checkLength(
    file.name,
    withFile(file, (disk) => listingOf(disk, file.name)),
  );
}

/** A listing or a .pok in any encoding becomes UTF-8, as the player's module needs. Other files stay as they are. */
export function inUtf8({ name, bytes }: NamedBytes): NamedBytes {
  const text = isPok(name) ? textOf(bytes) : listingText(name, bytes);
  return { name, bytes: text === undefined ? bytes : encode(text) };
}
