// What the steps of the walkthrough do.

import * as vscode from "vscode";
import { editorsOf } from "./documents";
import { section } from "./settings";

/** The text at which each step puts the cursor, and the command that it runs there. */
const steps = {
  value: { text: "low_bits: u32", command: "editor.action.showHover" },
  warning: { text: "* 86_400_000", command: "editor.action.showHover" },
  assembly: { text: "value * 8", command: `${section}.showAssembly` },
};

export type TourStep = keyof typeof steps;

/** The user may have mended the example's fault. */
const maxWaitMs = 5000;

/** A hover shows only the diagnostics that are there when it opens. */
async function untilChecked(uri: vscode.Uri): Promise<void> {
  const end = Date.now() + maxWaitMs;
  while (vscode.languages.getDiagnostics(uri).length === 0 && Date.now() < end) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

export class Tour {
  private document?: vscode.TextDocument;

  constructor(private readonly extension: vscode.Uri) {}

  /** Shows an untitled copy of the example, so that it can be changed and no file is left behind. */
  async open(name?: TourStep): Promise<void> {
    if (this.document === undefined || this.document.isClosed) {
      const example = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(this.extension, "dist/tour.carbon"));
      const content = new TextDecoder().decode(example);
      this.document = await vscode.workspace.openTextDocument({ language: "carbon", content });
    }
    const step = name && steps[name];
    const position = this.document.positionAt(step ? this.document.getText().indexOf(step.text) : 0);
    // The walkthrough stays in sight.
    const viewColumn = editorsOf(this.document.uri)[0]?.viewColumn ?? (step && vscode.ViewColumn.Beside);
    await vscode.window.showTextDocument(this.document, { viewColumn, selection: new vscode.Range(position, position) });
    if (name === "warning") {
      await untilChecked(this.document.uri);
    }
    // The last step's hover would only be focused. Early versions of VS Code lack this command.
    await vscode.commands.executeCommand("editor.action.hideHover").then(undefined, () => undefined);
    await (step && vscode.commands.executeCommand(step.command));
  }
}
