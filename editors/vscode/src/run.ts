import * as vscode from "vscode";
import { ResponseError } from "vscode-languageclient";
import { identify, requireCarbonEditor, reveal, toLocation } from "./documents";
import { type Build, buildRequest, type CodeFailure, type InDocument } from "./protocol";
import type { Server } from "./server";

/**
 * A task would save every file first, and cannot run without a folder. This shell only keeps the output on the screen:
 * it outlives a Ctrl+C, and never reads the input that the program has left.
 */
const script = `trap : INT QUIT; "$@"; printf '\\n[exit status %d]\\n' "$?"; trap '' INT QUIT TSTP; while :; do sleep 3600; done`;

/** The place at the start of a checked program's report. */
const report = /^(.+):(\d+):(\d+)(?=: error\[)/;

/** The last run of each program. */
const runs = new Map<string, { terminal: vscode.Terminal; sources: Build["sources"] }>();

/** Builds the text in the editor, saved or not, with checks. */
export async function buildProgram(server: Server, lens: InDocument | undefined, debugInfo: boolean): Promise<Build> {
  if (!vscode.workspace.isTrusted) {
    throw new Error("programs are not run in Restricted Mode; trust the workspace first");
  }
  const textDocument = lens?.textDocument ?? identify(requireCarbonEditor().document);
  return vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Building" }, () =>
    server.request(buildRequest, { textDocument, checked: true, debugInfo }).catch(revealCause),
  );
}

/** Runs the program in a terminal. */
export async function runProgram(server: Server, lens?: InDocument): Promise<void> {
  const { name, program, args, cwd, sources } = await buildProgram(server, lens, false);
  const shellArgs = ["-c", script, "sh", program, ...args];
  const terminal = vscode.window.createTerminal({ name: `Run ${name}`, shellPath: "/bin/sh", shellArgs, cwd, isTransient: true });
  terminal.show();
  const key = JSON.stringify([cwd, name]);
  runs.get(key)?.terminal.dispose();
  runs.set(key, { terminal, sources });
}

class FaultLink extends vscode.TerminalLink {
  constructor(
    startIndex: number,
    length: number,
    readonly target: vscode.Location,
  ) {
    super(startIndex, length, "Go to the fault");
  }
}

/** VS Code's own links miss a buffer that has no file, and a path with a space. */
export function linkFaults(): vscode.Disposable {
  const provider: vscode.TerminalLinkProvider<FaultLink> = {
    provideTerminalLinks({ terminal, line: text }) {
      const [place, file = "", line, column] = report.exec(text) ?? [];
      const sources = [...runs.values()].find((run) => run.terminal === terminal)?.sources ?? {};
      // The report follows whatever the program has left on its last line.
      const fitting = Object.entries(sources).filter(([name]) => file.endsWith(name));
      const [name, uri] = fitting.sort(([a], [b]) => b.length - a.length)[0] ?? [];
      if (place === undefined || name === undefined || uri === undefined) {
        return [];
      }
      const startIndex = file.length - name.length;
      const target = new vscode.Location(vscode.Uri.parse(uri), new vscode.Position(Number(line) - 1, Number(column) - 1));
      return [new FaultLink(startIndex, place.length - startIndex, target)];
    },
    handleTerminalLink: ({ target }) => reveal(target),
  };
  return vscode.window.registerTerminalLinkProvider(provider);
}

async function revealCause(error: unknown): Promise<never> {
  const location = error instanceof ResponseError ? (error.data as CodeFailure | undefined)?.location : undefined;
  await (location && reveal(toLocation(location)));
  throw error;
}
