// Debugging a program in BASIC.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, SUMS, Session, ZXTOWER } from "./session.mjs";

const FILES = { "sums.bas": SUMS };

test("it stops in Hanoi's solver, at line 700", async (t) => {
  const path = join(ROOT, "programs/hanoi/hanoi.bas");
  const line =
    1 +
    readFileSync(path, "utf8")
      .split("\n")
      .findIndex((text) => text.startsWith("700 "));
  const session = await Session.open(t);
  await session.breakAt(path, line);
  await session.run(path, { steps: 'type "3Y"' });
  assert.match(await session.stop("breakpoint"), /^line 700/);
  const [top] = await session.frames();
  assert.deepEqual([top.source.path, top.line], [path, line]);
  assert.equal(await session.evaluate("n"), "3");
});

test("the test support's own way to a breakpoint works", async (t) => {
  const session = await Session.open(t, FILES);
  const path = session.path("sums.bas");
  await session.client.hitBreakpoint({ program: path, headless: true }, { path, line: 10 });
  assert.equal(await session.evaluate("i"), "1");
});

for (const [kind, text] of Object.entries({
  plain: SUMS,
  Windows: "\ufeff" + SUMS.replaceAll("\n", "\r\n"),
})) {
  test(`a breakpoint on a comment moves to the next line of BASIC, in a ${kind} file`, async (t) => {
    const session = await Session.open(t, { "sums.bas": text });
    const places = async () => (await session.breakAt("sums.bas", 3, 12)).map((at) => [at.verified, at.line]);
    const expected = [
      [true, 5],
      [false, 12],
    ];
    assert.deepEqual(await places(), expected);
    await session.launch("sums.bas");
    assert.deepEqual(await places(), expected);
    await session.send("configurationDone");
    assert.equal(await session.stop("breakpoint"), "line 20");
  });
}

test("lines count from 0 if the client says so", async (t) => {
  const session = await Session.open(t, FILES, {
    features: { linesStartAt1: false, columnsStartAt1: false },
  });
  assert.equal((await session.breakAt("sums.bas", 9))[0].line, 9);
  await session.run("sums.bas");
  assert.equal(await session.stop("breakpoint"), "line 100 < line 30");
  assert.deepEqual(
    (await session.frames()).map((frame) => [frame.line, frame.column]),
    [
      [9, 0],
      [5, 0],
    ],
  );
});

test("it steps in, out, over and back", async (t) => {
  const session = await Session.open(t, FILES);
  await session.run("sums.bas", { stopOnEntry: true });
  assert.equal(await session.stop("entry"), "line 10");
  await assert.rejects(session.send("stepOut"), /no GO SUB is under way/);
  assert.equal(await session.step("next"), "line 20");
  assert.equal(await session.step("next"), "line 30");
  assert.equal(await session.step("stepIn"), "line 100 < line 30");
  assert.equal(await session.step("stepOut"), "line 40");
  assert.equal(await session.evaluate("t"), "2");
  assert.equal(await session.step("stepBack"), "line 110 < line 30");
  assert.equal(await session.step("stepBack"), "line 100 < line 30");
  assert.equal(await session.evaluate("t"), "0");
  assert.equal(await session.step("next"), "line 110 < line 30");
  assert.equal(await session.step("next"), "line 40");
  assert.equal(await session.step("next"), "line 30");
  assert.equal(await session.step("next"), "line 40");
  await session.send("continue");
  assert.equal(await session.exitCode(), 0);
  assert.match(session.output, /│total 12 0 Ada/);
});

test("it runs backwards to a breakpoint whose condition held", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("sums.bas", 8);
  await session.run("sums.bas");
  await session.stop("breakpoint");
  await session.breakAt("sums.bas", { line: 10, condition: "i<3" }, { line: 7, logMessage: "passed" });
  for (const round of ["2", "1"]) {
    await session.send("reverseContinue");
    assert.equal(await session.stop("breakpoint"), "line 100 < line 30");
    assert.equal(await session.evaluate("i"), round);
  }
  await assert.rejects(session.send("reverseContinue"), /no earlier stop/);
  await session.send("continue");
  await session.stop("breakpoint");
  assert.equal(await session.evaluate("i"), "2");
});

test("a condition chooses the stop, a log point prints, and a bad condition is refused", async (t) => {
  const session = await Session.open(t, FILES);
  await session.launch("sums.bas");
  const [chosen, , bad] = await session.breakAt(
    "sums.bas",
    { line: 10, condition: "i=3 AND t>0" },
    { line: 7, logMessage: "t is {t}" },
    { line: 6, condition: "i=" },
  );
  assert.deepEqual([chosen.verified, bad.verified], [true, false]);
  await session.send("configurationDone");
  assert.deepEqual((await session.event("stopped")).hitBreakpointIds, [chosen.id]);
  assert.equal(await session.evaluate("t"), "6");
  assert.equal(session.output, "t is 2\nt is 6\n");
});

test("variables and arrays are shown, and can be changed", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("sums.bas", 8);
  await session.run("sums.bas");
  await session.stop("breakpoint");
  const scope = await session.scope("Variables");
  const all = await session.variables(scope);
  assert.deepEqual(
    Object.values(all).map(({ name, value }) => `${name} ${value}`),
    ["A() array of 2 by 3", "I 4", 'N$ "Ada"', "T 12", "W$() array of 2"],
  );
  const row = (await session.variables(all["A()"].variablesReference))["A(2)"].variablesReference;
  const set = async (/** @type {number} */ variablesReference, /** @type {string} */ name, value = "") =>
    (await session.send("setVariable", { variablesReference, name, value })).value;
  assert.equal(await set(row, "A(2,3)", "t*2+1"), "25");
  const page = await session.variables(row, { filter: "indexed", start: 1, count: 2 });
  assert.deepEqual(
    Object.values(page).map(({ value }) => value),
    ["0", "25"],
  );
  assert.equal(await set(all["W$()"].variablesReference, "W$(2)", '"hi"'), '"hi  "');
  assert.equal((await session.variables(all["W$()"].variablesReference))["W$(2)"].value, '"hi  "');
  assert.equal(await set(scope, "N$", '"Bo"'), '"Bo"');
  await assert.rejects(set(scope, "T", '"text"'));
  await assert.rejects(set(scope, "T", "1; poke 30000 1"), /more than one/);
  await session.send("setExpression", { expression: "t", value: "99" });
  assert.equal(await session.evaluate("LEN n$+t", "hover"), "101");
  await assert.rejects(session.evaluate("nothing+1"), /Variable not found/);
  await session.send("continue");
  await session.exitCode();
  assert.match(session.output, /total 99 25 Bo/);
});

test("a data breakpoint stops after each change", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("sums.bas", 5);
  await session.run("sums.bas");
  await session.stop("breakpoint");
  const info = async (/** @type {string} */ scope, /** @type {string} */ name) =>
    session.send("dataBreakpointInfo", { variablesReference: await session.scope(scope), name });
  assert.equal((await info("Registers", "HL")).dataId, null);
  const { dataId } = await info("Variables", "T");
  await session.send("setDataBreakpoints", { breakpoints: [{ dataId, condition: "t>2" }] });
  await session.send("continue");
  assert.equal(await session.stop("data breakpoint"), "line 110 < line 30");
  assert.match(session.output, /T changed from 2 to 6 in line 100/);
});

for (const machine of ["zx81", "spectrum48", "spectrum128", "ts2068"]) {
  test(`an error report is a stop, from which it can go back, on a ${machine}`, async (t) => {
    const session = await Session.open(t, {
      "a.bas": "10 LET D=0\n20 GOSUB 40\n30 STOP\n40 PRINT 84/D\n50 RETURN\n",
    });
    await session.run("a.bas", { machine });
    assert.match(await session.stop("exception"), /^line 40/);
    assert.equal((await session.send("exceptionInfo")).exceptionId, "report 6");
    assert.equal(await session.step("stepBack"), "line 40 < line 20");
    await session.console("let D=2");
    await session.send("continue");
    assert.equal(await session.exitCode(), 0);
    assert.match(session.output, /│42 /);
  });
}

test("with the filter off, an error ends the program with 1", async (t) => {
  const session = await Session.open(t, { "a.bas": "10 PRINT 1/0\n" });
  await session.send("setExceptionBreakpoints", { filters: [] });
  await session.run("a.bas");
  assert.equal(await session.exitCode(), 1);
  assert.match(session.output, /Number too big/);
});

test("a runaway program can be paused, looked at and given a breakpoint as it runs", async (t) => {
  const session = await Session.open(t, { "a.bas": "10 LET n=0\n20 LET n=n+1\n30 GO TO 20\n" });
  await session.run("a.bas", { stopOnEntry: true });
  await session.stop("entry");
  await session.step("next");
  await session.send("continue");
  await session.send("pause");
  assert.match(await session.stop("pause"), /^line [23]0$/);
  const before = Number(await session.evaluate("n"));
  await session.send("continue");
  while (Number(await session.evaluate("n")) === before);
  await session.breakAt("a.bas", 3);
  assert.equal(await session.stop("breakpoint"), "line 30");
  await session.send("terminate");
  assert.equal(await session.exitCode(), 0);
});

test("headless, the user sees the screen and types in the console", async (t) => {
  const listing =
    '10 PRINT "How many?"\n20 INPUT n\n30 PRINT "Key?"\n40 IF INKEY$<>"y" THEN GO TO 40\n50 PRINT n*2\n';
  const session = await Session.open(t, { "a.bas": listing });
  await session.breakAt("a.bas", 3);
  await session.run("a.bas", { machine: "spectrum48" });
  await session.printed(/│How many\?[^]*wants a key/);
  await session.console('type "21\\n"');
  assert.equal(await session.stop("breakpoint"), "line 30");
  assert.equal((await session.variables(await session.scope("Screen")))["00"].value, "│How many?");
  await assert.rejects(session.console("press NOSUCH"), /unknown key/);
  await assert.rejects(session.console("next"), /editor's own/);
  await session.send("continue");
  await session.printed(/│Key\?[^]*wants a key/);
  await session.console("press y");
  assert.equal(await session.exitCode(), 0);
  assert.match(session.output, /│42 /);
});

test("a step in the console that takes time runs the machine, with its breakpoints", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("sums.bas", 8);
  await session.run("sums.bas");
  await session.stop("breakpoint");
  await session.breakAt("sums.bas", 11);
  await session.console("gosub 100; print t");
  await session.event("continued");
  assert.match(await session.stop("breakpoint"), /^line 110/);
  await session.send("continue");
  assert.equal(await session.exitCode(), 0);
  assert.match(session.output, /T = 20[^]*total 20/);
});

test("in merged files, each line is in its own file", async (t) => {
  const session = await Session.open(t, {
    ...FILES,
    "patch.bas": "100 LET t=t+1\n",
    "other.bas": "10 CLS\n",
  });
  const [replaced] = await session.breakAt("sums.bas", 10);
  await session.breakAt("patch.bas", 1);
  await session.run(["sums.bas", "patch.bas"]);
  assert.deepEqual((await session.event("breakpoint")).breakpoint, {
    id: replaced.id,
    verified: true,
    line: 11,
  });
  await session.stop("breakpoint");
  assert.deepEqual(
    (await session.frames()).map((frame) => frame.source.name),
    ["patch.bas", "sums.bas"],
  );
  assert.equal((await session.breakAt("other.bas", 1))[0].verified, false);
});

test("a tape's BASIC is listed for the client, and takes breakpoints", async (t) => {
  const session = await Session.open(t, { "sums.bas": "#!autostart 10\n" + SUMS });
  execFileSync(ZXTOWER, ["build", "sums.bas", "-o", "sums.tap"], { cwd: session.folder, stdio: "pipe" });
  await session.run("sums.tap", { stopOnEntry: true });
  assert.equal(await session.stop("entry"), "line 10");
  const [{ source }] = await session.frames();
  /** @type {{ content: string }} */
  const { content } = await session.send("source", { source, sourceReference: source.sourceReference });
  const line = 1 + content.split("\n").findIndex((text) => text.includes("110 RETURN"));
  await session.send("setBreakpoints", { source, breakpoints: [{ line }] });
  await session.send("continue");
  assert.equal(await session.stop("breakpoint"), "line 110 < line 30");
});

test("with noDebug nothing stops it, and with no display it says so", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("sums.bas", 10);
  await session.run("sums.bas", { noDebug: true, stopOnEntry: true, headless: false });
  assert.equal(await session.exitCode(), 0);
  assert.match(session.output, /no window.*runs headless[^]*total 12/);
});

test("a bad launch says what is wrong, and another may follow", async (t) => {
  const session = await Session.open(t, { ...FILES, "bad.bas": '10 PRINT "A\n' });
  await assert.rejects(session.launch([]), /`program` is missing/);
  await assert.rejects(session.launch("none.bas"), /none\.bas/);
  execFileSync("mkfifo", [session.path("pipe.bas")]);
  await assert.rejects(session.launch("pipe.bas"), /not a plain file/);
  await assert.rejects(session.launch("bad.bas"), /bad\.bas:1/);
  await assert.rejects(session.launch("sums.bas", { machine: "zx82" }), /machine/);
  await assert.rejects(session.launch("sums.bas", { headless: "yes" }), /`headless` must be true or false/);
  await assert.rejects(session.launch("sums.bas", { steps: "tipe 3" }), /unknown step/);
  await assert.rejects(session.launch("sums.bas", { rom: "none.rom" }), /none\.rom/);
  await assert.rejects(session.launch("sums.bas", { symbols: ["none.sym"] }), /none\.sym/);
  await session.run("sums.bas");
  assert.equal(await session.exitCode(), 0);
});
