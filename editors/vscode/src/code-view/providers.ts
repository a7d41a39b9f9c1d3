// Language features inside a pane.

import * as vscode from "vscode";
import { identify } from "../documents";
import { explainRequest } from "../protocol";
import type { Server } from "../server";
import { section } from "../settings";
import { type Pane, scheme, views } from "./pane";
import { machinePickers } from "./pickers";

function sourceOf({ shown, links }: Pane, position: vscode.Position): vscode.Location | undefined {
  const link = links?.find(({ line }) => line === position.line);
  return shown && link && (link.inlined ?? new vscode.Location(shown.document.uri, link.source));
}

export function provideInPanes(
  server: Server,
  paneAt: (uri: vscode.Uri) => Pane,
  onDidChangeCodeLenses: vscode.Event<void>,
): vscode.Disposable {
  return vscode.Disposable.from(
    vscode.languages.registerHoverProvider(
      { scheme, language: views.assembly.language },
      {
        async provideHover(document, position) {
          const range = document.getWordRangeAtPosition(position, /[\w.]+/);
          const { shown, address } = paneAt(document.uri);
          const source = shown?.document;
          if (range === undefined || source === undefined) {
            return undefined;
          }
          const word = document.getText(range);
          const params = { textDocument: identify(source), word, view: address.view, ...address.side };
          const explanation = await server.request(explainRequest, params);
          return explanation && new vscode.Hover(new vscode.MarkdownString(explanation.markdown), range);
        },
      },
    ),

    vscode.languages.registerDefinitionProvider(
      { scheme },
      {
        provideDefinition(document, position) {
          return sourceOf(paneAt(document.uri), position);
        },
      },
    ),

    // VS Code's own jump would open the source in the pane's group, over the code.
    vscode.commands.registerTextEditorCommand(`${section}.goToSource`, ({ document, selection }) => {
      const pane = document.uri.scheme === scheme ? paneAt(document.uri) : undefined;
      const target = pane && sourceOf(pane, selection.active);
      if (target !== undefined) {
        const beside = vscode.window.visibleTextEditors.find((editor) => editor.document === pane?.shown?.document);
        const start = new vscode.Range(target.range.start, target.range.start);
        const viewColumn = beside?.viewColumn ?? vscode.ViewColumn.One;
        void vscode.window.showTextDocument(target.uri, { viewColumn, selection: start });
      }
    }),

    vscode.languages.registerCodeLensProvider(
      { scheme },
      {
        onDidChangeCodeLenses,
        provideCodeLenses(document) {
          const lens = (title: string, command: string, ...args: unknown[]) =>
            new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command: `${section}.${command}`, arguments: args });
          const isGeneric = paneAt(document.uri).generic !== undefined;
          const options = ["View", ...Object.keys(machinePickers), ...(isGeneric ? ["Specific"] : []), "Details"];
          return [...options.map((name) => lens(name, "configureCodeView", name)), lens("Compare", "compare")];
        },
      },
    ),
  );
}
