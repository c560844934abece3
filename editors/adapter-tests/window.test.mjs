// The machine's window, on a display of the test's own.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { Session } from "./session.mjs";

const skip = ["Xvfb", "xdotool"].some((tool) => spawnSync(tool, ["-help"]).error) && "needs Xvfb and xdotool";

test("the window takes keys, and stays open at a stop and after the program's end", { skip }, async (t) => {
  const server = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-nolisten", "tcp"]);
  const env = { DISPLAY: `:${String(await once(server.stdout, "data")).trim()}` };
  const session = await Session.open(t, { "a.bas": "10 INPUT n\n20 PRINT 2*n\n" }, { env });
  t.after(() => server.kill());
  const xdotool = (/** @type {string[]} */ ...args) =>
    execFileSync("xdotool", args, { env: { ...process.env, ...env }, timeout: 30_000 })
      .toString()
      .trim();

  await session.breakAt("a.bas", 2);
  await session.run("a.bas", { headless: false, stopOnEntry: true });
  await session.stop("entry");
  const window = xdotool("search", "--sync", "--name", "stopped in the debugger");
  xdotool("windowfocus", "--sync", window);
  await session.send("continue");
  while (xdotool("getwindowname", window).includes("stopped"));
  xdotool("key", "--delay", "100", "4", "Return");
  assert.equal(await session.stop("breakpoint"), "line 20");
  assert.equal(await session.evaluate("n"), "4");
  await session.send("continue");
  while (!(await session.console("print screen")).includes("0 OK"));
  assert.match(xdotool("getwindowname", window), /^zxtower/);
  assert.equal(session.hasEvent("terminated"), false);
});
