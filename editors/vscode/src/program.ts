// Where the zxtower program is.

import { workspace } from "vscode";

export function zxtowerPath(): string {
  return workspace.getConfiguration("zxtower").get<string>("path") || "zxtower";
}

export function startFailure(problem: unknown): string {
  const cause = problem instanceof Error ? problem.message : String(problem);
  return `zxtower could not be started (${cause}). Install it, or name it in the setting zxtower.path.`;
}
