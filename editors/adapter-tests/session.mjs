// One run of `zxtower dap` for a test, in a folder of its own.

import { DebugClient } from "@vscode/debugadapter-testsupport";
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const ZXTOWER = resolve(process.env.ZXTOWER ?? join(ROOT, "target/debug/zxtower"));
const PATIENCE_MS = 30_000;

/** A subroutine in a loop, which ends with T = 12. */
export const SUMS = `#!machine spectrum48
10 DIM a(2,3): DIM w$(2,4): LET t=0: LET n$="Ada"
# The loop.

20 FOR i=1 TO 3
30 GO SUB 100
40 NEXT i
50 PRINT "total ";t;" ";a(2,3);" ";n$
60 STOP
100 LET t=t+2*i
110 RETURN
# The end.
`;

export class Session {
  /** @type {{ event: string, body: any }[]} */
  #events = [];
  #arrivals = new EventEmitter();
  /** All that the `output` events have had. */
  output = "";
  /** @type {any} */
  capabilities;

  /** @param {string} folder @param {NodeJS.ProcessEnv} env */
  constructor(folder, env) {
    this.folder = folder;
    const { DISPLAY, WAYLAND_DISPLAY, ...withNoDisplay } = process.env;
    const home = { HOME: folder, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder, XDG_RUNTIME_DIR: folder };
    this.client = new DebugClient(ZXTOWER, "dap", "zxtower", { env: { ...withNoDisplay, ...home, ...env } });
    const names = "initialized stopped continued breakpoint output exited terminated invalidated";
    for (const name of names.split(" ")) {
      this.client.on(name, (event) => {
        this.output += name === "output" ? event.body.output : "";
        this.#events.push(event);
        this.#arrivals.emit("event");
      });
    }
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {Record<string, string | Uint8Array>} files
   * @param {{ features?: object, env?: NodeJS.ProcessEnv }} options
   */
  static async open(test, files = {}, { features = {}, env = {} } = {}) {
    const session = new Session(realpathSync(mkdtempSync(join(tmpdir(), "zxtower-dap-"))), env);
    Object.entries(files).forEach(([name, content]) => writeFileSync(session.path(name), content));
    await session.client.start();
    test.after(async () => {
      await session.client.stop();
      rmSync(session.folder, { recursive: true });
    });
    session.capabilities = await session.send("initialize", { adapterID: "zxtower", ...features });
    await session.event("initialized");
    return session;
  }

  /** @param {string} name */
  path(name) {
    return resolve(this.folder, name);
  }

  /** @param {string} command @param {object} args @returns {Promise<any>} The response's body. */
  async send(command, args = {}) {
    return (await this.client.send(command, { threadId: 1, ...args })).body;
  }

  /** Takes the first event of that name which has not been taken, and gives its body. @param {string} name */
  async event(name) {
    const find = () => this.#events.findIndex(({ event }) => event === name);
    await this.#until(() => find() >= 0, `the event "${name}"`);
    return this.#events.splice(find(), 1)[0].body;
  }

  /** @param {string} name */
  hasEvent(name) {
    return this.#events.some(({ event }) => event === name);
  }

  /** @param {RegExp} pattern */
  async printed(pattern) {
    await this.#until(() => pattern.test(this.output), `${pattern}`);
  }

  /** @param {() => boolean} holds @param {string} awaited */
  async #until(holds, awaited) {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const fail = () => assert.fail(`waited for ${awaited}, and the output was:\n${this.output}`);
    while (!holds()) {
      if (this.hasEvent("terminated")) fail();
      await once(this.#arrivals, "event", { signal }).catch(fail);
    }
  }

  /** @param {string | string[]} program @param {object} args */
  launch(program, args = {}) {
    return this.send("launch", { program, cwd: this.folder, headless: true, ...args });
  }

  /** Launches it, and lets it run. @param {string | string[]} program @param {object} args */
  async run(program, args = {}) {
    await this.launch(program, args);
    await this.send("configurationDone");
  }

  /** @param {string} file @param {(number | object)[]} places @returns {Promise<any[]>} */
  async breakAt(file, ...places) {
    const breakpoints = places.map((line) => (typeof line === "number" ? { line } : line));
    return (await this.send("setBreakpoints", { source: { path: this.path(file) }, breakpoints }))
      .breakpoints;
  }

  /** @returns {Promise<any[]>} */
  async frames() {
    return (await this.send("stackTrace")).stackFrames;
  }

  /** Waits for a stop, and gives the names of its frames. @param {string} reason */
  async stop(reason) {
    assert.equal((await this.event("stopped")).reason, reason);
    return (await this.frames()).map((frame) => frame.name).join(" < ");
  }

  /** @param {string} command @param {object} args */
  async step(command, args = {}) {
    await this.send(command, args);
    return this.stop("step");
  }

  /** @param {string} expression @returns {Promise<string>} */
  async evaluate(expression, context = "watch") {
    return (await this.send("evaluate", { expression, context })).result;
  }

  /** @param {string} steps */
  console(steps) {
    return this.evaluate(steps, "repl");
  }

  /** @param {string} name @returns {Promise<number>} */
  async scope(name) {
    /** @type {{ scopes: any[] }} */
    const { scopes } = await this.send("scopes", { frameId: 1 });
    return scopes.find((scope) => scope.name === name).variablesReference;
  }

  /** @param {number} variablesReference @param {object} args @returns {Promise<Record<string, any>>} */
  async variables(variablesReference, args = {}) {
    /** @type {{ variables: any[] }} */
    const { variables } = await this.send("variables", { variablesReference, ...args });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  /** @returns {Promise<number>} */
  async exitCode() {
    const { exitCode } = await this.event("exited");
    await this.event("terminated");
    return exitCode;
  }
}
