// The scripts of the workspace in the test explorer. A script's cases and machines appear under it once it has run.

import { basename, dirname, resolve } from "node:path";
import * as vscode from "vscode";
import { launchOf } from "./debugger";
import { startFailure } from "./program";
import { type TestEvent, testEvents } from "./test-events";

const SCRIPTS = "**/*.[zZ][xX][tT]";

export class TestExplorer implements vscode.Disposable {
  private readonly controller = vscode.tests.createTestController("zxtower", "zxtower");
  private readonly watcher = vscode.workspace.createFileSystemWatcher(SCRIPTS);
  /** The event from which each item under a script was made. */
  private readonly origins = new WeakMap<vscode.TestItem, TestEvent>();

  constructor() {
    const { Run, Debug } = vscode.TestRunProfileKind;
    this.controller.createRunProfile("Run", Run, (request, token) => this.run(request, token));
    this.controller.createRunProfile("Debug", Debug, (request) => this.debug(request));
    this.watcher.onDidCreate((uri) => this.add(uri));
    this.watcher.onDidChange((uri) => this.add(uri));
    this.watcher.onDidDelete((uri) => this.controller.items.delete(uri.toString()));
    void vscode.workspace.findFiles(SCRIPTS, "**/{target,node_modules,.*}/**").then((all) => all.map((uri) => this.add(uri)));
  }

  dispose(): void {
    this.controller.dispose();
    this.watcher.dispose();
  }

  /** This drops the cases that it had. */
  private add(uri: vscode.Uri): void {
    const item = this.controller.createTestItem(uri.toString(), vscode.workspace.asRelativePath(uri), uri);
    item.range = new vscode.Range(0, 0, 0, 0);
    this.controller.items.add(item);
  }

  private chosen({ include, exclude = [] }: vscode.TestRunRequest): vscode.TestItem[] {
    return (include ?? Array.from(this.controller.items, ([, item]) => item)).filter((item) => !exclude.includes(item));
  }

  private async run(request: vscode.TestRunRequest, token: vscode.CancellationToken): Promise<void> {
    const run = this.controller.createTestRun(request);
    const items = this.chosen(request);
    items.forEach((item) => run.enqueued(item));
    for (const item of items) {
      if (!token.isCancellationRequested) {
        await this.runItem(run, item, token).catch((problem) => run.errored(item, new vscode.TestMessage(startFailure(problem))));
      }
    }
    run.end();
  }

  private async runItem(run: vscode.TestRun, item: vscode.TestItem, token: vscode.CancellationToken): Promise<void> {
    const script = item.parent ?? item;
    const path = script.uri?.fsPath ?? "";
    const filter = item.parent ? [`--filter=${this.origins.get(item)?.name}`] : [];
    let hasEnded = false;
    run.started(item);
    for await (const event of testEvents(dirname(path), [...filter, "--", basename(path)], token)) {
      hasEnded ||= event.event === "end";
      if (event.event === "test") {
        report(run, this.itemFor(script, event), event, dirname(path));
      } else if (event.event === "error") {
        report(run, item, event, dirname(path));
      } else if (event.event === "output" || event.event === "notice") {
        run.appendOutput(`${(event.text ?? event.message ?? "").trimEnd()}\n`.replaceAll("\n", "\r\n"));
      }
    }
    if (!hasEnded && !token.isCancellationRequested) {
      run.errored(item, new vscode.TestMessage("zxtower ended before the tests had."));
    }
  }

  private itemFor(script: vscode.TestItem, event: TestEvent): vscode.TestItem {
    const label = [event.case, event.machine && `[${event.machine}]`].filter(Boolean).join(" ");
    if (!label) {
      return script;
    }
    const item = script.children.get(label) ?? this.controller.createTestItem(label, label, script.uri);
    this.origins.set(item, event);
    script.children.add(item);
    return item;
  }

  /** Only the first of the chosen tests is debugged. */
  private async debug(request: vscode.TestRunRequest): Promise<void> {
    const [item] = this.chosen(request);
    if (item?.uri) {
      const origin = this.origins.get(item);
      const choice = { case: origin?.case ?? undefined, machine: origin?.machine ?? undefined };
      await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(item.uri), { ...launchOf(item.uri), ...choice });
    }
  }
}

function report(run: vscode.TestRun, item: vscode.TestItem, event: TestEvent, folder: string): void {
  const { ok, kind, detail, place, seconds = 0 } = event;
  if (ok) {
    run.passed(item, 1000 * seconds);
    return;
  }
  const message = new vscode.TestMessage(detail ?? "");
  if (place) {
    const position = new vscode.Position(place.line - 1, place.column - 1);
    message.location = new vscode.Location(vscode.Uri.file(resolve(folder, place.file)), position);
  }
  run[kind === "bad_input" ? "errored" : "failed"](item, message, 1000 * seconds);
}
