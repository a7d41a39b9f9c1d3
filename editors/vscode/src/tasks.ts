// Checking a whole folder, closed files included. The server does it, so it has the editor's settings and unsaved text,
// and its diagnostics stay the only ones.

import * as vscode from "vscode";
import { count, messageOf } from "./messages";
import { type Checked, checkRequest } from "./protocol";
import type { Server } from "./server";

const type = "carbon-analyzer";

function summary({ files, errors, warnings }: Checked): string {
  return `checked ${count(files, "file")}: ${count(errors, "error")}, ${count(warnings, "warning")}`;
}

export async function checkWorkspace(server: Server): Promise<void> {
  const progress = { location: vscode.ProgressLocation.Window, title: "Checking" };
  const checked = await vscode.window.withProgress(progress, () => server.request(checkRequest, {}));
  vscode.window.setStatusBarMessage(`carbon-analyzer ${summary(checked)}`, 10_000);
  await vscode.commands.executeCommand("workbench.panel.markers.view.focus");
}

function checkTerminal(server: Server, folder: vscode.WorkspaceFolder): vscode.Pseudoterminal {
  const output = new vscode.EventEmitter<string>();
  const exit = new vscode.EventEmitter<number>();
  const cancellation = new vscode.CancellationTokenSource();
  const finish = (lines: string[], status: number) => {
    output.fire(lines.map((line) => `${line.replaceAll(/\p{Cc}/gu, " ")}\r\n`).join(""));
    exit.fire(status);
  };
  async function check(): Promise<void> {
    try {
      await server.ensureStarted();
      const checked = await server.request(checkRequest, { folder: folder.uri.toString() }, cancellation.token);
      finish([...checked.lines, summary(checked)], checked.errors > 0 ? 1 : 0);
    } catch (error) {
      finish([`error: ${messageOf(error)}`], 2);
    }
  }
  return {
    onDidWrite: output.event,
    onDidClose: exit.event,
    open: () => void check(),
    close: () => {
      cancellation.cancel();
    },
  };
}

export function provideCheckTask(server: Server): vscode.Disposable {
  function checkTask(folder: vscode.WorkspaceFolder, definition: vscode.TaskDefinition = { type }): vscode.Task {
    const execution = new vscode.CustomExecution(() => Promise.resolve(checkTerminal(server, folder)));
    const task = new vscode.Task(definition, folder, "check", type, execution, []);
    task.group = vscode.TaskGroup.Build;
    return task;
  }

  return vscode.tasks.registerTaskProvider(type, {
    provideTasks: () => (vscode.workspace.workspaceFolders ?? []).map((folder) => checkTask(folder)),
    resolveTask: (task) => (typeof task.scope === "object" ? checkTask(task.scope, task.definition) : undefined),
  });
}
