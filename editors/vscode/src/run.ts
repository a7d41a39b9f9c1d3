import * as vscode from "vscode";
import { ResponseError } from "vscode-languageclient/node";
import { identify, requireCarbonEditor, reveal, toLocation } from "./documents";
import { buildRequest, type CodeFailure, type InDocument } from "./protocol";
import type { Server } from "./server";

/**
 * A task would save every file first, and cannot run without a folder. This shell only keeps the output on the screen:
 * it outlives a Ctrl+C, and never reads the input that the program has left.
 */
const script = `trap : INT QUIT; "$@"; printf '\\n[exit status %d]\\n' "$?"; trap '' INT QUIT TSTP; while :; do sleep 3600; done`;

/** The terminal of the last run of each program. */
const terminals = new Map<string, vscode.Terminal>();

/** Builds the text in the editor, saved or not, and runs it in a terminal. */
export async function runProgram(server: Server, lens?: InDocument): Promise<void> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("programs are not run in Restricted Mode; trust the workspace first");
  }
  const textDocument = lens?.textDocument ?? identify(requireCarbonEditor().document);
  const { name, program, args, cwd } = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: "Building" },
    () => server.request(buildRequest, { textDocument }).catch(revealCause),
  );
  const shellArgs = ["-c", script, "sh", program, ...args];
  const terminal = vscode.window.createTerminal({ name: `Run ${name}`, shellPath: "/bin/sh", shellArgs, cwd, isTransient: true });
  terminal.show();
  const key = JSON.stringify([cwd, name]);
  terminals.get(key)?.dispose();
  terminals.set(key, terminal);
}

async function revealCause(error: unknown): Promise<never> {
  const location = error instanceof ResponseError ? (error.data as CodeFailure | undefined)?.location : undefined;
  await (location && reveal(toLocation(location)));
  throw error;
}
