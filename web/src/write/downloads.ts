// A program as a file: a listing, a tape, or a web page that plays it.

import playerModule from "../../generated/player/core_bg.wasm";
import { build } from "../../generated/tools/core";
import { download, encode, fileStem, toBase64 } from "../files";
import { isZx81 } from "../machines";
import type { Program } from "../storage/drafts";
import { withFile } from "../tools";

/** The page needs nothing but itself, and may fetch nothing. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'";

/** The listing names the machine that was chosen for it, so that the command line picks the same. */
export function listingFile({ name, machine, text }: Program): { name: string; bytes: Uint8Array } {
  const others = text.replace(/^[ \t]*#![ \t]*machine\b.*\n?/gim, "");
  return { name: `${fileStem(name)}.bas`, bytes: encode(machine ? `#!machine ${machine}\n${others}` : text) };
}

export function downloadListing(program: Program): void {
  const { name, bytes } = listingFile(program);
  download(name, bytes);
}

export function downloadTests({ name, machine, tests, goldens }: Program): void {
  const start = /^\s*load\b/im.test(tests) ? "" : `load "${fileStem(name)}.bas"\n`;
  const choice = machine && !/^\s*machine\b/im.test(tests) ? `machine ${machine}\n` : "";
  const [, machineStep = "", rest = tests] = /^([^]*?^\s*machine\b.*\n)([^]*)$/im.exec(tests) ?? [];
  download(`${fileStem(name)}.zxt`, encode(choice + machineStep + start + rest));
  Object.entries(goldens).forEach(([golden, text]) => download(golden, encode(text)));
}

/** `machine` is the one that it runs on, whether that was chosen or not. */
function built(program: Program, machine: string): { name: string; bytes: Uint8Array } {
  const listing = { name: `${fileStem(program.name)}.bas`, bytes: encode(program.text) };
  const name = `${fileStem(program.name)}.${isZx81(machine) ? "p" : "tap"}`;
  return { name, bytes: withFile(listing, (disk) => build(disk, listing.name, machine, name)) };
}

export function downloadTape(program: Program, machine: string): void {
  const { name, bytes } = built(program, machine);
  download(name, bytes);
}

export async function downloadPage(program: Program, machine: string): Promise<void> {
  // A listing with a mistake is refused now, and not by whoever opens the page.
  built(program, machine);
  const fetched = async (address: string) => {
    const response = await fetch(address);
    if (!response.ok) {
      throw new Error(`The site's file ${address} could not be fetched.`);
    }
    return new Uint8Array(await response.arrayBuffer());
  };
  const text = async (address: string) => new TextDecoder().decode(await fetched(address));
  // It is built as a document, so that the browser escapes the user's text.
  const page = document.implementation.createHTMLDocument(program.name);
  const add = (parent: HTMLElement, tag: string, attributes: Record<string, string>, content = "") => {
    const added = parent.appendChild(page.createElement(tag));
    Object.entries(attributes).forEach(([name, value]) => added.setAttribute(name, value));
    added.textContent = content;
    return added;
  };
  page.documentElement.lang = "en";
  page.head.prepend(add(page.head, "meta", { charset: "utf-8" }));
  add(page.head, "meta", { "http-equiv": "Content-Security-Policy", content: POLICY });
  add(page.head, "meta", { name: "viewport", content: "width=device-width, initial-scale=1" });
  add(page.head, "style", {}, await text("standalone_style.css"));
  const module = toBase64(await fetched(playerModule));
  Object.assign(page.body.dataset, { machine, listing: toBase64(encode(program.text)), module });
  const licences = add(add(page.body, "footer", {}, "Played by zxtower."), "details", {});
  add(licences, "summary", {}, "Licences");
  add(licences, "pre", {}, await text("notices.txt"));
  add(page.body, "script", {}, await text("standalone.js"));
  download(`${fileStem(program.name)}.html`, encode(`<!doctype html>\n${page.documentElement.outerHTML}\n`));
}
