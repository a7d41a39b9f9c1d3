// Language features inside a pane.

import * as vscode from "vscode";
import { reveal } from "../documents";
import { explainRequest } from "../protocol";
import type { Server } from "../server";
import { section } from "../settings";
import { type Pane, scheme, views } from "./pane";
import { machinePickers } from "./pickers";

function sourceOf({ shown, links }: Pane, position: vscode.Position): vscode.Location | undefined {
  const link = links?.find(({ line }) => line === position.line);
  return shown && link && (link.inlined ?? new vscode.Location(shown.source, link.source));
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
          const source = shown?.source;
          if (range === undefined || source === undefined) {
            return undefined;
          }
          const word = document.getText(range);
          const params = { textDocument: { uri: source.toString() }, word, view: address.view, ...address.side };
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
      void (target && reveal(target));
    }),

    // One symbol around all of the code makes sticky scroll keep the title in sight.
    vscode.languages.registerDocumentSymbolProvider(
      { scheme },
      {
        provideDocumentSymbols(document) {
          const title = document.lineAt(0);
          const all = title.range.union(document.lineAt(document.lineCount - 1).range);
          const name = title.text.replace(/^\S+ /, "");
          return name === "" ? [] : [new vscode.DocumentSymbol(name, "", vscode.SymbolKind.Function, all, title.range)];
        },
      },
    ),

    vscode.languages.registerCodeLensProvider(
      { scheme },
      {
        onDidChangeCodeLenses,
        provideCodeLenses(document) {
          const lens = (title: string, command: string, ...args: unknown[]) =>
            new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), { title, command: `${section}.${command}`, arguments: args });
          const pane = paneAt(document.uri);
          const machine = pane.address.view === "typed-ir" ? [] : Object.keys(machinePickers);
          const options = ["View", ...machine, ...(pane.subject?.isGeneric ? ["Specific"] : []), "Details"];
          return [...options.map((name) => lens(name, "configureCodeView", name)), lens("Compare", "compare")];
        },
      },
    ),
  );
}
