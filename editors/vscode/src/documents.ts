import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";
import { ownScheme } from "../../web/src/engine/protocol";

/** Other schemes, such as `git`, hold versions of a file, which would be checked without their imports. */
export function documentSelector(): { language: string; scheme: string }[] {
  const ofFolders = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.scheme);
  const schemes = [...new Set(["file", "untitled", ownScheme, ...ofFolders])];
  // `carbon-testdata` is what the official Carbon extension calls files in a `testdata` folder.
  return ["carbon", "carbon-testdata"].flatMap((language) => schemes.map((scheme) => ({ language, scheme })));
}

export function isCarbon(document: vscode.TextDocument): boolean {
  return vscode.languages.match(documentSelector(), document) > 0;
}

/** The active editor, or else a visible one, as the focus may be in a code view. */
export function carbonEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) => editor && isCarbon(editor.document));
}

export function requireCarbonEditor(): vscode.TextEditor {
  const editor = carbonEditor();
  if (editor === undefined) {
    throw new Error("open a Carbon file first");
  }
  return editor;
}

export function editorsOf(uri: vscode.Uri): vscode.TextEditor[] {
  return vscode.window.visibleTextEditors.filter((editor) => editor.document.uri.toString() === uri.toString());
}

export function identify(document: vscode.TextDocument): lsp.TextDocumentIdentifier {
  return { uri: document.uri.toString() };
}

export function fromPosition({ line, character }: vscode.Position): lsp.Position {
  return { line, character };
}

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function toLocation({ uri, range }: lsp.Location): vscode.Location {
  return new vscode.Location(vscode.Uri.parse(uri), toRange(range));
}

/** Puts the cursor at the start of a place, in the group where its file is visible or else in that of the source. */
export async function reveal({ uri, range }: vscode.Location): Promise<void> {
  const viewColumn = (editorsOf(uri)[0] ?? carbonEditor())?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(range.start, range.start) });
}
