// The script of a page that has been downloaded from Write. It plays one program, and needs no other file.

import init, { Disk, Player } from "../generated/player/core";
import { element } from "./dom";
import { download, fromBase64 } from "./files";
import { KEYBOARD, MachinePanel } from "./machine/machine-panel";
import { attempt, tell } from "./notices";

attempt(async () => {
  const { module = "", listing = "", machine } = document.body.dataset;
  const { memory } = await init({ module_or_path: fromBase64(module) });
  const disk = new Disk();
  disk.put("program.bas", fromBase64(listing));
  const panel = new MachinePanel(memory, () => {
    // This page has nowhere to keep them.
    for (const name of disk.takeWritten()) {
      const run = () => download(name, disk.get(name) ?? new Uint8Array());
      tell(`The program has written ${name}.`, { label: "Download", run });
    }
  });
  document.body.prepend(element("main", {}, element("h1", {}, document.title), panel.root));
  panel.start(new Player(disk, ["program.bas"], machine), KEYBOARD);
  panel.setShown(true);
  panel.focus();
});
