// Running a .zxt script as a test.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, SUMS, Session } from "./session.mjs";

const FILES = {
  "sums.bas": SUMS,
  "twice.bas": '10 INPUT N\n20 LET M=2*N\n30 PRINT "IS ";M\n',
  "twice.zxt": `machine zx81 spectrum48
load "twice.bas"; wait input
case "right"
type "4\\n"; wait "IS 8"
case "wrong"
type "5\\n"; wait report; expect M = 11
`,
};

test("the exit code is the verdict, and each case is reported on each machine", async (t) => {
  const session = await Session.open(t, FILES);
  await session.run("twice.zxt");
  assert.equal(await session.exitCode(), 1);
  assert.deepEqual(session.output.match(/^(pass|FAIL) .*/gm), [
    "pass twice.zxt [zx81]: right",
    "FAIL twice.zxt [zx81]: wrong",
    "pass twice.zxt [spectrum48]: right",
    "FAIL twice.zxt [spectrum48]: wrong",
  ]);
});

test("one case can be stepped through, while the test types and waits", async (t) => {
  const session = await Session.open(t, FILES);
  await assert.rejects(session.launch("twice.zxt", { case: "absent" }), /no case "absent"/);
  await session.breakAt("twice.bas", 1);
  await session.run("twice.zxt", { case: "right", machine: "zx81" });
  assert.equal(await session.stop("breakpoint"), "line 10 < wait input");
  assert.match(await session.step("next"), /^line 20 < /);
  assert.equal(await session.evaluate("N"), "4");
  await assert.rejects(session.console("wait 1s"), /only its own steps/);
  await session.send("continue");
  assert.equal(await session.exitCode(), 0);
  assert.match(session.output, /^pass twice.zxt \[zx81\]: right\n┌.*\n│IS 8/);
});

test("a breakpoint that is moved in one case stays moved in the next", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("twice.bas", 3);
  await session.run("twice.zxt", { machine: "spectrum48" });
  assert.match(await session.stop("breakpoint"), /^line 30 < /);
  await session.breakAt("twice.bas", 2);
  await session.send("continue");
  assert.match(await session.stop("breakpoint"), /^line 20 < /);
  assert.equal(await session.evaluate("N"), "5");
});

test("a stop does not cut a step short, or disturb the script's own breakpoints", async (t) => {
  const script = 'load "sums.bas"; break line 50; continue; expect t = 12; unbreak; gosub 100; expect t = 20';
  const session = await Session.open(t, { ...FILES, "a.zxt": script });
  await session.breakAt("sums.bas", { line: 10, condition: "i>2" });
  await session.run("a.zxt");
  for (const round of ["3", "4"]) {
    await session.stop("breakpoint");
    assert.equal(await session.evaluate("i"), round);
    await session.step("next");
    await session.send("continue");
  }
  assert.equal(await session.exitCode(), 0);
});

test("an expression that fails at an error stop does not excuse the error", async (t) => {
  const session = await Session.open(t, { "a.bas": "10 PRINT 1/0\n", "a.zxt": 'load "a.bas"; wait 2s' });
  await session.run("a.zxt");
  assert.match(await session.stop("exception"), /^line 10 < /);
  await assert.rejects(session.evaluate("x+1"));
  await session.send("continue");
  assert.equal(await session.exitCode(), 1);
  assert.match(session.output, /which no step expects/);
});

test("a test that cannot run ends with 2", async (t) => {
  const session = await Session.open(t, { "a.zxt": 'load "none.bas"; wait 1s' });
  await session.run("a.zxt");
  assert.equal(await session.exitCode(), 2);
  assert.match(session.output, /none\.bas/);
});

test("a test that is ended early has not passed", async (t) => {
  const session = await Session.open(t, FILES);
  await session.run("twice.zxt", { case: "right", stopOnEntry: true });
  await session.stop("entry");
  await session.send("terminate");
  assert.equal(await session.exitCode(), 1);
});

test("a failed step can be a stop, at its place in the script", async (t) => {
  const session = await Session.open(t, FILES);
  await session.send("setExceptionBreakpoints", { filters: ["failure"] });
  await session.run("twice.zxt", { case: "wrong", machine: "zx81" });
  assert.equal(await session.stop("exception"), "expect M = 11 < line 30");
  const [{ source, line }] = await session.frames();
  assert.deepEqual([source.path, line], [session.path("twice.zxt"), 6]);
  assert.match((await session.send("exceptionInfo")).description, /10/);
  await session.console("let M=11");
  await session.send("continue");
  assert.equal(await session.exitCode(), 1);
});

test("the project's own scripts for Hanoi pass, when they are stepped on the way", async (t) => {
  const folder = join(ROOT, "tests/scripts/hanoi");
  const scripts = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".zxt"),
  );
  let stops = 0;
  for (const name of scripts) {
    const session = await Session.open(t);
    const moves = Array(5).fill(["next", "stepIn"]).flat();
    session.client.on("stopped", async () => {
      stops += 1;
      await session.send(moves.pop() ?? "continue");
    });
    await session.run(join(folder, name), { stopOnEntry: true });
    assert.equal(await session.exitCode(), 0, session.output);
  }
  assert.ok(stops > 10 * scripts.length, `only ${stops} stops`);
});
