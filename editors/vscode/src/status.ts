import * as vscode from "vscode";
import { carbonEditor, identify, toLocation } from "./documents";
import { type Status, statusRequest } from "./protocol";
import type { Server } from "./server";
import { section } from "./settings";

const warningColour = new vscode.ThemeColor("statusBarItem.warningBackground");
const listCommands = { title: "Commands", command: "workbench.action.quickOpen", arguments: [">Carbon Analyzer: "] };

/** Shows the dialect, the Core and the target of the Carbon file in view. */
export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem(`${section}.status`, vscode.StatusBarAlignment.Left);
  item.name = "Carbon Analyzer";

  async function update(): Promise<void> {
    const document = carbonEditor()?.document;
    if (document === undefined) {
      item.hide();
      return;
    }
    const isRunning = await server.isRunning();
    if (isRunning) {
      const status = await server.request(statusRequest, { textDocument: identify(document) }).catch(() => null);
      if (status === null || document !== carbonEditor()?.document) {
        return;
      }
      describe(item, status, server.settings.codeViews.target);
    } else {
      item.text = "$(warning) Carbon: no server";
      item.tooltip = "The carbon-analyzer server is not running.";
      item.backgroundColor = warningColour;
      item.command = listCommands;
    }
    item.show();
  }

  const refresh = () => void update();
  refresh();
  return vscode.Disposable.from(
    item,
    server.onDidChange(refresh),
    vscode.window.onDidChangeActiveTextEditor(refresh),
  );
}

function describe(item: vscode.StatusBarItem, status: Status, chosenTarget: string | undefined): void {
  const { dialect, core } = status;
  const target = chosenTarget ?? status.target;
  const folder = core?.split(/[/\\]/).findLast((part) => part !== "") ?? "";
  const shortCore = core === null ? "no Core" : core === "bundled" ? "bundled Core" : `Core in ${folder}`;
  item.text = `Carbon ${dialect} · ${shortCore} · ${target}`;
  item.tooltip = `Dialect: ${dialect}\nCore: ${core ?? "none"}\nTarget of code views: ${target}`;
  item.backgroundColor = status.mistake && warningColour;
  item.command = listCommands;
  if (status.mistake !== undefined) {
    const { uri, range } = toLocation(status.mistake.location);
    item.text = `$(warning) ${item.text} · mistake in carbon-analyzer.toml`;
    item.tooltip = `${status.mistake.message}\n\n${item.tooltip}`;
    item.command = { title: "Open the Mistake", command: "vscode.open", arguments: [uri, { selection: range }] };
  }
}
