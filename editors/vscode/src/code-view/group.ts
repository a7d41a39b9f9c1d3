// The editor group that holds the code views.

import * as vscode from "vscode";
import type { View } from "../protocol";
import { type Address, scheme } from "./pane";

const placeKey = "codeView";

interface Place {
  view: View;
  viewColumn: vscode.ViewColumn;
}

function paneIn({ input }: vscode.Tab): vscode.Uri | undefined {
  const uri = input instanceof vscode.TabInputTextDiff ? input.original : input instanceof vscode.TabInputText && input.uri;
  return uri !== false && uri.scheme === scheme ? uri : undefined;
}

/** The group with a view, unless that is the source's. */
export function groupOfViews(source: vscode.TextEditor | undefined): vscode.TabGroup | undefined {
  return vscode.window.tabGroups.all.find(({ viewColumn, tabs }) => viewColumn !== source?.viewColumn && tabs.some(paneIn));
}

/** Keeps files from opening on top of the views in the active group, if it holds nothing else. */
export async function lockActiveGroup(): Promise<void> {
  if (vscode.window.tabGroups.activeTabGroup.tabs.every(paneIn)) {
    await vscode.commands.executeCommand("workbench.action.lockEditorGroup");
  }
}

/** VS Code restores the group after a reload, but not the views in it. So their place is noted. */
export function rememberPlace(memory: vscode.Memento): vscode.Disposable {
  return vscode.window.tabGroups.onDidChangeTabs(({ opened, closed, changed }) => {
    if (![...opened, ...closed, ...changed].some(paneIn)) {
      return;
    }
    const group = groupOfViews(undefined);
    const pane = group && [group.activeTab, ...group.tabs].map((tab) => tab && paneIn(tab)).find(Boolean);
    void memory.update(placeKey, pane && { view: (JSON.parse(pane.query) as Address).view, viewColumn: group.viewColumn });
  });
}

/** The view that a reload has dropped, if its group is still there and empty. */
export function lostPlace(memory: vscode.Memento): Place | undefined {
  const place = memory.get<Place>(placeKey);
  const group = vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === place?.viewColumn);
  return group?.tabs.length === 0 ? place : undefined;
}
