// The site: shows the view that the address names, and gives it the files that are dropped.

import init from "../generated/player/core";
import playerModule from "../generated/player/core_bg.wasm";
import { readFiles } from "./files";
import { attempt, clearProblems, complain, messageOf } from "./notices";
import { PlayView } from "./play/play";
import { Library } from "./storage/library";
import type { View } from "./view";

async function start(): Promise<void> {
  const [{ memory }, library] = await Promise.all([init({ module_or_path: playerModule }), Library.open()]);
  const services = { memory, library, disk: await library.makeDisk() };
  const makers: Record<string, () => View | Promise<View>> = {
    play: () => new PlayView(services),
    write: async () => (await import("./write/write")).makeWriteView(services),
    learn: async () => (await import("./learn/learn")).makeLearnView(services),
  };
  const views = new Map<string, Promise<View>>();
  let current: View | undefined;

  const route = async () => {
    const { hash } = location;
    const [, name = "play", argument = ""] = /^#(write|learn)(?:\/(.*))?$/.exec(hash) ?? [];
    const made = views.get(name) ?? Promise.resolve((makers[name] as () => View | Promise<View>)());
    views.set(name, made);
    const view = await made.catch((problem: unknown) => {
      views.delete(name);
      throw new Error(`This part of the site could not be fetched: ${messageOf(problem)}`);
    });
    if (location.hash !== hash) {
      return;
    }
    if (view !== current) {
      current?.hide();
      document.querySelector("main")?.replaceChildren(view.root);
      current = view;
    }
    for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
      link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
      document.title = link.ariaCurrent ? `${link.text} - zxtower` : document.title;
    }
    await view.show(argument);
  };
  addEventListener("hashchange", () => {
    clearProblems();
    attempt(route);
  });
  takeDrops(async (files) => current?.open(await readFiles(files)));
  await route().catch(complain);
}

/** Caught before the editor sees them, which would put a file's text in the middle of the program. */
function takeDrops(open: (files: File[]) => Promise<void>): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const onDrag = (event: DragEvent) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        event.stopPropagation();
        document.body.classList.toggle("dropping", type === "dragover");
        const files = [...event.dataTransfer.files];
        attempt(() => type === "drop" && files.length > 0 && open(files));
      }
    };
    addEventListener(type, onDrag, { capture: true });
  }
}

attempt(async () => {
  await start().catch((problem: unknown) => {
    throw new Error(`zxtower cannot start in this browser: ${messageOf(problem)}`);
  });
  // Only now, so that fetching the rest of the site does not hold up the first program. A browser may refuse,
  // as in a private window, and the site then only needs the network.
  if ("serviceWorker" in navigator) {
    await navigator.serviceWorker.register("offline.js").catch(() => undefined);
  }
});
