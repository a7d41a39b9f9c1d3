// The files that the LSP client knows. Each keeps an editor of its own, with its history and cursor.

import { type LSPClient, LSPPlugin, Workspace, type WorkspaceFile } from "@codemirror/lsp-client";
import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";

export const rootUri = "playground:/project";

export function nameOf(uri: string): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
}

export function positionAt(doc: Text, offset: number): lsp.Position {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetAt(doc: Text, { line, character }: lsp.Position): number {
  return line < doc.lines ? Math.min(doc.line(line + 1).from + character, doc.line(line + 1).to) : doc.length;
}

export class OpenFiles extends Workspace {
  files: (WorkspaceFile & { view: EditorView })[] = [];
  /** Grows with every change to any file, so that an answer can be told to be out of date. */
  revision = 0;
  /** Brings a file into view. */
  display: (uri: string) => Promise<EditorView | null> = () => Promise.resolve(null);

  syncFiles() {
    return this.files.flatMap((file) => {
      const plugin = LSPPlugin.get(file.view);
      if (plugin === null || plugin.unsyncedChanges.empty) {
        return [];
      }
      const update = { file, prevDoc: file.doc, changes: plugin.unsyncedChanges };
      file.doc = file.view.state.doc;
      file.version = ++this.revision;
      plugin.clear();
      return [update];
    });
  }

  openFile(uri: string, languageId: string, view: EditorView): void {
    const file = { uri, languageId, version: ++this.revision, doc: view.state.doc, view, getView: () => view };
    this.files.push(file);
    this.client.didOpen(file);
  }

  closeFile(uri: string): void {
    this.revision++;
    this.files = this.files.filter((file) => file.uri !== uri);
    this.client.didClose(uri);
  }

  override displayFile(uri: string): Promise<EditorView | null> {
    return this.display(uri);
  }

  /** The server's answer, or `undefined` if a file has changed meanwhile. */
  async ask<Result>(method: string, params: object): Promise<Result | undefined> {
    this.client.sync();
    const { revision } = this;
    const result = await this.client.request<object, Result>(method, params);
    this.client.sync();
    return revision === this.revision ? result : undefined;
  }

  applyEdit({ changes = {} }: lsp.WorkspaceEdit): void {
    for (const { uri, doc, view } of this.files) {
      const edits = changes[uri]?.map(({ range, newText }) => ({
        from: offsetAt(doc, range.start),
        to: offsetAt(doc, range.end),
        insert: newText,
      }));
      if (edits !== undefined) {
        view.dispatch({ changes: edits, userEvent: "fix" });
      }
    }
  }

  async reveal({ uri, range }: lsp.Location): Promise<void> {
    const view = await this.display(uri);
    view?.dispatch({ selection: { anchor: offsetAt(view.state.doc, range.start) }, scrollIntoView: true });
  }
}

export function filesOf({ workspace }: LSPClient): OpenFiles {
  if (!(workspace instanceof OpenFiles)) {
    throw new Error("the client has another kind of workspace");
  }
  return workspace;
}
