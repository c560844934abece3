// Keeps what a person makes on a machine: the files that it saves, and a program typed into its own editor.

import type { Player } from "../../generated/player/core";
import { titleOf } from "../machines";
import { tell } from "../notices";
import { type Draft, findDraft, newDraft, saveDraft } from "./drafts";
import type { Services } from "./library";

/** Returns what is to be called now and then while a machine runs, and when it is left. */
export function keeper({ library, disk }: Services): (player: Player) => void {
  let typedOn: Player | undefined;
  let draft: Draft | undefined;
  return (player) => {
    library.keepWritten(disk);
    const text = player.takeTypedProgram();
    // After NEW or LOAD, or once the draft has been edited in Write, further typing goes to a new one.
    if (
      text === "" ||
      player !== typedOn ||
      (text && draft && findDraft(draft.id)?.revision !== draft.revision)
    ) {
      [typedOn, draft] = [player, undefined];
    }
    if (text) {
      const name = `Typed on the ${titleOf(player.machine)}`;
      if (!draft) {
        tell(`What you type is kept in Write, as “${name}”.`);
      }
      draft = saveDraft({ ...(draft ?? newDraft({ name, machine: player.machine })), text });
    }
  };
}
