import * as vscode from "vscode";
import { fromPosition, identify, requireCarbonEditor } from "./documents";
import { messageOf, withoutLinks } from "./messages";
import { evaluateRequest } from "./protocol";
import type { Server } from "./server";

/** Opens a box that starts with the selection, and shows the value of what it holds as the user types. */
export function evaluate(server: Server): void {
  const { document, selection } = requireCarbonEditor();
  const box = vscode.window.createInputBox();
  box.title = "Evaluate a Carbon expression (Enter copies the value)";
  box.placeholder = "(1 << 12) as u16";
  const selected = document.getText(selection).replaceAll(/^\s*\/\/.*/gm, "").replaceAll(/\s*\n\s*/g, " ").trim();
  box.value = selected;
  const range = { start: fromPosition(selection.start), end: fromPosition(selection.end) };
  let value: string | undefined;
  let running: vscode.CancellationTokenSource | undefined;

  async function update(expression: string): Promise<void> {
    running?.cancel();
    value = undefined;
    box.validationMessage = undefined;
    box.busy = expression.trim() !== "";
    if (!box.busy) {
      return;
    }
    const { token } = (running = new vscode.CancellationTokenSource());
    const asked = expression === selected ? { range } : { expression, position: range.start };
    const outcome = await server.request(evaluateRequest, { textDocument: identify(document), ...asked }, token).then(
      (result) => ({ value: result.value, message: `${result.value}: ${result.type}` }),
      (error: unknown) => ({ value: undefined, message: messageOf(error) }),
    );
    if (!token.isCancellationRequested) {
      value = outcome.value;
      box.busy = false;
      const { Info, Warning } = vscode.InputBoxValidationSeverity;
      box.validationMessage = { message: withoutLinks(outcome.message), severity: value === undefined ? Warning : Info };
    }
  }

  box.onDidChangeValue(update);
  box.onDidAccept(async () => {
    if (value !== undefined) {
      await vscode.env.clipboard.writeText(value);
      box.hide();
    }
  });
  box.onDidHide(() => {
    running?.cancel();
    box.dispose();
  });
  box.show();
  void update(box.value);
}
