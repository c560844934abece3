// Connects VS Code to `zxtower lsp`, `zxtower dap` and `zxtower test`.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { registerDebugger } from "./debugger";
import { startFailure, zxtowerPath } from "./program";
import { TestExplorer } from "./test-explorer";

let client: LanguageClient | undefined;

export async function activate({ subscriptions }: ExtensionContext): Promise<void> {
  subscriptions.push(
    ...registerDebugger(),
    new TestExplorer(),
    commands.registerTextEditorCommand("zxtower.renumberFile", ({ document }) => {
      void commands.executeCommand("zxtower.renumber", document.uri.toString());
    }),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("zxtower.path") && startServer()),
  );
  await startServer();
}

export async function deactivate(): Promise<void> {
  await client?.dispose();
  client = undefined;
}

async function startServer(): Promise<void> {
  await deactivate();
  try {
    await promisify(execFile)(zxtowerPath(), ["--version"]);
  } catch (problem) {
    void window
      .showErrorMessage(startFailure(problem), "Open the setting")
      .then((choice) => choice && commands.executeCommand("workbench.action.openSettings", "zxtower.path"));
    return;
  }
  const documentSelector = [{ language: "zxbasic" }, { language: "zxtower-script" }];
  client = new LanguageClient("zxtower", { command: zxtowerPath(), args: ["lsp"] }, { documentSelector });
  await client.start();
}
