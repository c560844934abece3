// Running and debugging, with or without a launch.json.

import { dirname } from "node:path";
import { commands, debug, DebugAdapterExecutable, type DebugConfiguration, type Disposable, type Uri, window, workspace } from "vscode";
import { zxtowerPath } from "./program";

export function launchOf({ fsPath }: Uri): DebugConfiguration {
  return { type: "zxtower", request: "launch", name: "zxtower", program: fsPath, cwd: dirname(fsPath) };
}

export function registerDebugger(): Disposable[] {
  const start = (noDebug: boolean) => async (file = window.activeTextEditor?.document.uri) => {
    if (file) {
      await debug.startDebugging(workspace.getWorkspaceFolder(file), launchOf(file), { noDebug });
    }
  };
  return [
    commands.registerCommand("zxtower.runFile", start(true)),
    commands.registerCommand("zxtower.debugFile", start(false)),
    debug.registerDebugAdapterDescriptorFactory("zxtower", {
      createDebugAdapterDescriptor: () => new DebugAdapterExecutable(zxtowerPath(), ["dap"]),
    }),
    debug.registerDebugConfigurationProvider("zxtower", {
      // F5 with no launch.json gives a configuration with no request.
      resolveDebugConfiguration(folder, given) {
        const file = window.activeTextEditor?.document.uri;
        return !given.request && file ? { ...given, ...launchOf(file) } : { cwd: folder?.uri.fsPath, ...given };
      },
    }),
  ];
}
