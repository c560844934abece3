// Debugging machine code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Session } from "./session.mjs";

/** @type {[string, number[]][]} Each line of the source, with its bytes. The code is at 32768. */
const LINES = [
  ["; Gives 8 in BC, and stores it.", []],
  ["start: LD A,7", [0x3e, 7]],
  ["  CALL bump", [0xcd, 0x0c, 0x80]],
  ["  LD ($9000),A", [0x32, 0x00, 0x90]],
  ["  LD C,A", [0x4f]],
  ["  LD B,0", [0x06, 0]],
  ["  RET", [0xc9]],
  ["bump: INC A", [0x3c]],
  ["  RET", [0xc9]],
];
const CODE = LINES.flatMap(([, bytes]) => bytes);

/** In sjasmplus's SLD format. */
function symbols() {
  let [text, address] = ["|SLD.data.version|1\n", 32768];
  for (const [index, [source, bytes]] of LINES.entries()) {
    const [place, label] = [`code.asm|${index + 1}||0|2|${address}`, /^(\w+):/.exec(source)?.[1]];
    text +=
      (label ? `${place}|F|${label}\n${place}|L|,${label},\n` : "") + (bytes.length ? `${place}|T|\n` : "");
    address += bytes.length;
  }
  return text;
}

const FILES = {
  "code.asm": LINES.map(([source]) => source).join("\n"),
  "code.bin": Uint8Array.from(CODE),
  "code.sld": symbols(),
  "usr.bas": `10 CLEAR 32767: FOR i=0 TO ${CODE.length - 1}: READ b: POKE 32768+i,b: NEXT i
20 PRINT "got ";USR 32768
30 DATA ${CODE.join(",")}\n`,
  "call.zxt":
    'machine spectrum48; load "code.bin" at 32768; symbols "code.sld"; call start; expect register BC = 8',
};
const ARGUMENTS = { machine: "spectrum48", symbols: ["code.sld"] };

test("it stops and steps in the assembly source, and a register can be changed", async (t) => {
  const session = await Session.open(t, FILES);
  await session.launch("usr.bas", ARGUMENTS);
  assert.equal((await session.breakAt("code.asm", 1))[0].line, 2);
  await session.send("configurationDone");
  assert.equal(await session.stop("breakpoint"), "start < line 20");
  assert.equal(await session.step("next"), "start+2 < line 20");
  assert.equal(await session.step("stepIn"), "bump < line 20");
  const [top] = await session.frames();
  assert.deepEqual(
    [top.source.path, top.line, top.instructionPointerReference],
    [session.path("code.asm"), 8, "0x800C"],
  );
  assert.equal(await session.step("stepBack"), "start+2 < line 20");
  await session.step("stepIn");
  assert.equal(await session.step("stepOut"), "start+5 < line 20");
  const variablesReference = await session.scope("Registers");
  assert.equal((await session.variables(variablesReference)).A.value, "0x08");
  assert.equal(
    (await session.send("setVariable", { variablesReference, name: "A", value: "0x2A" })).value,
    "0x2A",
  );
  await session.send("continue");
  await session.exitCode();
  assert.match(session.output, /got 42/);
});

test("memory is read, written, disassembled and watched", async (t) => {
  const session = await Session.open(t, FILES);
  await session.send("setFunctionBreakpoints", { breakpoints: [{ name: "start" }] });
  await session.run("usr.bas", ARGUMENTS);
  await session.stop("function breakpoint");
  const read = async (/** @type {string} */ memoryReference, /** @type {number} */ count) => [
    ...Buffer.from((await session.send("readMemory", { memoryReference, count })).data, "base64"),
  ];
  assert.deepEqual(await read("0x8000", CODE.length), CODE);
  assert.equal((await read("0xFFFE", 1e9)).length, 2);
  await session.send("writeMemory", { memoryReference: "0x8000", offset: 1, data: btoa("\x63") });
  await assert.rejects(session.send("writeMemory", { memoryReference: "0", data: btoa("abc") }), /no RAM/);

  /** @returns {Promise<any[]>} */
  const around = async (/** @type {string} */ memoryReference) =>
    (await session.send("disassemble", { memoryReference, instructionOffset: -2, instructionCount: 3 }))
      .instructions;
  assert.deepEqual(
    (await around("0x8005")).map((at) => `${at.address} ${at.instruction} ${at.line}`),
    ["0x8000 LD A,$63 2", "0x8002 CALL bump 3", "0x8005 LD ($9000),A 4"],
  );
  assert.deepEqual(
    (await around("0x0000")).map((at) => at.presentationHint),
    ["invalid", "invalid", undefined],
  );

  await session.send("setInstructionBreakpoints", {
    breakpoints: [{ instructionReference: "0x800C", offset: 1 }],
  });
  const { dataId } = await session.send("dataBreakpointInfo", { name: "0x9000", asAddress: true, bytes: 2 });
  await session.send("setDataBreakpoints", { breakpoints: [{ dataId, accessType: "write" }] });
  await session.send("continue");
  assert.equal(await session.stop("instruction breakpoint"), "bump+1 < line 20");
  await session.send("continue");
  assert.equal(await session.stop("data breakpoint"), "start+8 < line 20");
  assert.match(session.output, /from 0 to 100/);
});

test("a test's `call` stops at its first instruction, and can be stepped to its end", async (t) => {
  const session = await Session.open(t, FILES);
  await session.breakAt("code.asm", 2);
  await session.run("call.zxt");
  assert.equal(await session.stop("breakpoint"), "start < call start");
  assert.equal((await session.event("breakpoint")).breakpoint.line, 2);
  await session.step("next");
  assert.equal(await session.step("next"), "start+5 < call start");
  await session.step("stepOut");
  await session.send("continue");
  assert.equal(await session.exitCode(), 0);
});

test("a loop with interrupts off can be paused", async (t) => {
  const listing = "10 POKE 32768,243: POKE 32769,24: POKE 32770,254: RANDOMIZE USR 32768\n";
  const session = await Session.open(t, { "a.bas": listing });
  await session.send("setInstructionBreakpoints", { breakpoints: [{ instructionReference: "0x8000" }] });
  await session.run("a.bas");
  await session.stop("instruction breakpoint");
  await session.send("continue");
  await session.send("pause");
  assert.equal(await session.stop("pause"), "$8001 < line 10");
});
