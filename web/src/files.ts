// Files that come from the user's computer, and files that go to it.

import { button, element } from "./dom";
import type { NamedBytes } from "./job-messages";
import { attempt } from "./notices";

export type { NamedBytes };

/** The command line's limit for all but recordings of whole cassettes. */
const MOST_MEBIBYTES = 64;
const MOST_FILES = 32;

export async function readFiles(files: File[]): Promise<NamedBytes[]> {
  if (files.length > MOST_FILES) {
    throw new Error(`The page takes ${MOST_FILES} files at a time, not ${files.length}.`);
  }
  let size = 0;
  for (const file of files) {
    size += file.size;
    if (size > MOST_MEBIBYTES << 20) {
      throw new Error(`${file.name} is too big: the page takes ${MOST_MEBIBYTES} MiB at a time.`);
    }
  }
  const read = async (file: File) => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
    });
    return { name: file.name, bytes: new Uint8Array(bytes) };
  };
  return Promise.all(files.map(read));
}

/** A button that lets the user pick files. */
export function picker(label: string, open: (files: NamedBytes[]) => unknown): HTMLElement {
  const input = element("input", { type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    attempt(async () => files.length > 0 && open(await readFiles(files)));
  });
  return element(
    "span",
    {},
    button(label, () => input.click()),
    input,
  );
}

/** A name that is safe as a file's on any system. */
export function fileStem(name: string): string {
  const safe = name.replace(/[^\p{L}\p{N} _+()-]/gu, "_").trim();
  return Array.from(safe).slice(0, 60).join("") || "program";
}

export function withoutExtension(name: string): string {
  return name.replace(/(.)\.[^.]*$/, "$1");
}

export function isPok(name: string): boolean {
  return /\.pok$/i.test(name);
}

export function encode(text: string): Uint8Array {
  return new TextEncoder().encode(text);
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}
