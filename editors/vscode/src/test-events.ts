// Runs `zxtower test --json`. docs/json.md describes the events.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { CancellationToken } from "vscode";
import { zxtowerPath } from "./program";

export interface TestEvent {
  event: string;
  name?: string;
  case?: string | null;
  machine?: string | null;
  ok?: boolean;
  kind?: string | null;
  detail?: string | null;
  place?: { file: string; line: number; column: number } | null;
  seconds?: number;
  text?: string;
  message?: string | null;
}

/** Throws if the program cannot be started. */
export async function* testEvents(cwd: string, words: string[], token: CancellationToken): AsyncGenerator<TestEvent> {
  const child = spawn(zxtowerPath(), ["test", "--json", ...words], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const cancellation = token.onCancellationRequested(() => child.kill());
  try {
    await once(child, "spawn");
    for await (const line of createInterface(child.stdout)) {
      yield JSON.parse(line) as TestEvent;
    }
  } finally {
    cancellation.dispose();
    child.kill();
  }
}
