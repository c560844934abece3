// The worker that runs tests and marks. The page stops a job by ending the worker.

import init, { Disk, Marker, Tests } from "../../generated/tools/core";
import toolsModule from "../../generated/tools/core_bg.wasm";
import type { Reply, Request, TestOutcome } from "../job-messages";

declare const self: DedicatedWorkerGlobalScope;

/** In milliseconds. Thousands of quick cases must not flood the page with messages. */
const SHORTEST_INTERVAL = 50;

function reply(message: Reply): void {
  self.postMessage(message);
}

function test({ files, script, program, machine, update }: Request & { job: "test" }): void {
  const disk = new Disk();
  files.forEach(({ name, bytes }) => disk.put(name, bytes));
  const run = new Tests(disk, script, program, machine || undefined, update);
  const tests: TestOutcome[] = [];
  let [done, repliedAt] = [0, 0];
  for (let result = run.runNext(); result; result = run.runNext()) {
    tests.push({
      name: result.name,
      failure: result.failure,
      output: result.output,
      picture: result.picture,
    });
    result.free();
    if (++done === run.total || performance.now() > repliedAt + SHORTEST_INTERVAL) {
      reply({ kind: "progress", done, total: run.total, tests: tests.splice(0) });
      repliedAt = performance.now();
    }
  }
  const written = disk.takeWritten().flatMap((name) => {
    const bytes = disk.get(name);
    return bytes ? [{ name, bytes }] : [];
  });
  reply({ kind: "tested", written });
}

function mark({ assignment, submission }: Request & { job: "mark" }): void {
  const marker = new Marker(assignment, submission.name, submission.bytes);
  let mark: Reply = { kind: "error", message: "The marking ended with no mark." };
  for (let progress = marker.runNext(); progress; progress = marker.runNext()) {
    const { done, total, failedCase, reason } = progress;
    reply({ kind: "progress", done, total, tests: [] });
    mark = { kind: "marked", total, failedCase, reason };
  }
  reply(mark);
}

self.onmessage = async ({ data: request }: MessageEvent<Request>) => {
  try {
    await init({ module_or_path: toolsModule });
    if (request.job === "test") {
      test(request);
    } else {
      mark(request);
    }
  } catch (problem) {
    reply({ kind: "error", message: problem instanceof Error ? problem.message : String(problem) });
  }
};
