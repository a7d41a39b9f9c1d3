// Hands a program to a debugger that the user has installed.

import * as vscode from "vscode";
import type { Build, InDocument } from "./protocol";
import { buildProgram } from "./run";
import type { Server } from "./server";
import { debugConfiguration, section } from "./settings";

/** What each well-known type of debugger needs beyond `program` and `cwd`, in the order of preference. */
const debuggers: Record<string, (build: Build) => object> = {
  "lldb-dap": () => ({}),
  // CodeLLDB
  lldb: () => ({}),
  // C/C++
  cppdbg: () => ({ MIMode: process.platform === "darwin" ? "lldb" : "gdb" }),
  // Native Debug
  gdb: ({ executable }) => ({ target: executable }),
};

interface Manifest {
  contributes?: { debuggers?: { type?: string }[] };
}

function installedDebugger(): string | undefined {
  const offered = vscode.extensions.all.flatMap(({ packageJSON }) => (packageJSON as Manifest).contributes?.debuggers ?? []);
  return Object.keys(debuggers).find((known) => offered.some(({ type }) => type === known));
}

export async function debugProgram(server: Server, lens?: InDocument): Promise<void> {
  const configured = debugConfiguration();
  const type = configured.type ?? installedDebugger();
  if (type === undefined) {
    const names = "LLDB DAP, CodeLLDB, C/C++ or Native Debug";
    throw new Error(`no debugger was found; install the extension ${names}, or give a \`type\` in \`${section}.debug.configuration\``);
  }
  const build = await buildProgram(server, lens, true);
  const { name, executable: program, cwd } = build;
  if (cwd === undefined) {
    throw new Error("a debugger finds its way by the paths of files; save this one first");
  }
  const launch = { name: `Debug ${name}`, request: "launch", program, cwd, ...debuggers[type]?.(build), ...configured, type };
  // VS Code tells why, if the debugger does not start.
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(vscode.Uri.file(cwd)), launch);
}
