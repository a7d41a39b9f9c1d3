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

/** The label that is named at a position, or the branches that lead to the one that is there. */
function jumpsAt({ jumps }: Pane, document: vscode.TextDocument, position: vscode.Position): vscode.Location[] {
  const range = document.getWordRangeAtPosition(position, /[\w.$]+/);
  const word = range && document.getText(range);
  const own = jumps.filter(({ branch }) => branch === position.line).map(({ label }) => label);
  // WebAssembly counts the blocks that a branch leaves.
  const isDepth = /^\s*br(_if)?\s+\d/.test(document.lineAt(position).text) && /^\d+$/.test(word ?? "");
  const named = own.filter((label) => isDepth || /[\w.$]+/.exec(document.lineAt(label).text)?.[0] === word);
  const lines = named.length > 0 ? named : jumps.filter(({ label }) => label === position.line).map(({ branch }) => branch);
  const start = (line: number) => new vscode.Position(line, document.lineAt(line).firstNonWhitespaceCharacterIndex);
  return lines.map((line) => new vscode.Location(document.uri, start(line)));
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
          const pane = paneAt(document.uri);
          const jumps = jumpsAt(pane, document, position);
          return jumps.length > 0 ? jumps : sourceOf(pane, position);
        },
      },
    ),

    vscode.languages.registerReferenceProvider(
      { scheme },
      { provideReferences: (document, position) => jumpsAt(paneAt(document.uri), document, position) },
    ),

    // VS Code's own jump would open the source in the pane's group, over the code.
    vscode.commands.registerTextEditorCommand(`${section}.goToSource`, ({ document, selection }) => {
      const pane = document.uri.scheme === scheme ? paneAt(document.uri) : undefined;
      const jumps = pane ? jumpsAt(pane, document, selection.active) : [];
      // From a label, each of its branches is a step away through the list of references.
      const target = jumps[0] ?? (pane && sourceOf(pane, selection.active));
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
          return [...options.map((name) => lens(name, "configureCodeView", name)), lens("Compare", "compare"), lens("Explain", "explain")];
        },
      },
    ),
  );
}
