// What is wrong with a message never ends the adapter. The end of its input does.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { SUMS, Session, ZXTOWER } from "./session.mjs";

const framed = (/** @type {string} */ body) => `Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`;
const request = (/** @type {number} */ seq, /** @type {string} */ command, args = {}) =>
  framed(JSON.stringify({ seq, type: "request", command, arguments: args }));

/** All the messages that answer this input. The output must have nothing else. @param {string} input */
function converse(input) {
  const { status, stdout } = spawnSync(ZXTOWER, ["dap"], { input, timeout: 30_000 });
  assert.equal(status, 0);
  const messages = [];
  for (let rest = stdout; rest.length > 0;) {
    const [header, length] =
      /^Content-Length: (\d+)\r\n\r\n/.exec(rest.toString("latin1")) ?? assert.fail(`${rest}`);
    messages.push(JSON.parse(rest.subarray(header.length, header.length + Number(length)).toString()));
    rest = rest.subarray(header.length + Number(length));
  }
  assert.deepEqual(
    messages.map(({ seq }) => seq),
    messages.map((_, index) => index + 1),
  );
  return messages;
}

const MALFORMED = {
  "text that is not JSON": framed("{nope"),
  "an empty body": framed(""),
  "JSON that is no request": framed("[1]") + framed('{"type":"request"}'),
  "deep nesting": framed("[".repeat(100_000)),
  "a length that is no number": "Content-Length: many\r\n\r\n{}",
  "a negative length": "Content-Length: -5\r\n\r\n{}",
  "a huge length": "Content-Length: 99999999999999\r\n\r\n{}",
  "a length that is too short": 'Content-Length: 3\r\n\r\n{"seq":1}',
  "no length": "Content-Type: text\r\n\r\n{}",
  "a very long line": "x".repeat(5_000_000),
  "an unknown request": request(1, "fly"),
};

for (const [name, input] of Object.entries(MALFORMED)) {
  test(`the next request is answered after ${name}`, () => {
    const { request_seq, success } = converse(input + request(7, "threads")).at(-1);
    assert.deepEqual([request_seq, success], [7, true]);
  });
}

test("the end of the input ends a running program, even in mid-message", () => {
  const start = request(1, "launch", { program: "hanoi", headless: true }) + request(2, "configurationDone");
  assert.equal(converse(start + "Content-Length: 50\r\n\r\n{").at(-1).event, "terminated");
});

test("a request with bad arguments, or at a bad time, gets its answer", async (t) => {
  const session = await Session.open(t, { "sums.bas": SUMS });
  const commands =
    `setBreakpoints setDataBreakpoints setFunctionBreakpoints setInstructionBreakpoints stackTrace
    scopes variables setVariable setExpression evaluate dataBreakpointInfo readMemory writeMemory disassemble source
    exceptionInfo stepOut reverseContinue attach`.split(/\s+/);
  const fields =
    `line name value expression dataId variablesReference start count startFrame levels offset data bytes
    memoryReference instructionReference instructionOffset instructionCount sourceReference`.split(/\s+/);
  const tryAll = async () => {
    for (const value of [null, -1, 0, 1, 2 ** 31 - 1, 2 ** 32 - 1, 1e300, "", "é\0", "0xFFFF", [], {}]) {
      const args = {
        ...Object.fromEntries(fields.map((field) => [field, value])),
        source: { path: "sums.bas" },
      };
      for (const command of commands) {
        await session.send(command, { ...args, breakpoints: [args] }).catch(() => {});
        await session
          .send(command, { ...args, memoryReference: "0x8000", variablesReference: 1 })
          .catch(() => {});
      }
    }
  };
  await tryAll();
  await assert.rejects(session.send("continue"), /has not stopped/);
  await session.run("sums.bas", { stopOnEntry: true });
  await session.stop("entry");
  await tryAll();
  assert.equal(await session.step("next"), "line 20");
});
