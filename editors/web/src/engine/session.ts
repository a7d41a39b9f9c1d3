// All that a client has told the server, kept outside the module so that it outlives a trap.

import type * as lsp from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Message, notification, setFilesMethod, type StoredFile } from "./protocol.ts";

export class Session {
  readonly documents = new Map<string, TextDocument>();
  private readonly files = new Map<string, string>();
  private readonly settings: Message[] = [];

  /** Tells whether the message changes what the server knows. */
  record(message: Message): boolean {
    switch (message.method) {
      case "initialize":
      case "workspace/didChangeConfiguration":
      case "workspace/didChangeWorkspaceFolders":
        this.settings.push(message);
        return true;
      case "textDocument/didOpen": {
        const { uri, languageId, version, text } = (message.params as lsp.DidOpenTextDocumentParams).textDocument;
        this.documents.set(uri, TextDocument.create(uri, languageId, version, text));
        return true;
      }
      case "textDocument/didChange": {
        const { textDocument, contentChanges } = message.params as lsp.DidChangeTextDocumentParams;
        const document = this.documents.get(textDocument.uri);
        return document !== undefined && Boolean(TextDocument.update(document, contentChanges, textDocument.version));
      }
      case "textDocument/didClose":
        return this.documents.delete((message.params as lsp.DidCloseTextDocumentParams).textDocument.uri);
      case setFilesMethod:
        for (const file of (message.params as { files: StoredFile[] }).files) {
          this.store(file);
        }
        return true;
      default:
        return false;
    }
  }

  /** The messages that bring a new server to this state. */
  replay(): Message[] {
    const files = [...this.files].map(([uri, text]) => ({ uri, text }));
    const opened = [...this.documents.values()].map((document) => {
      const { uri, languageId, version } = document;
      return notification("textDocument/didOpen", { textDocument: { uri, languageId, version, text: document.getText() } });
    });
    return [...this.settings, notification(setFilesMethod, { files }), ...opened];
  }

  private store({ uri, text }: StoredFile): void {
    if (text !== undefined) {
      this.files.set(uri, text);
      return;
    }
    const folder = uri.replace(/\/?$/, "/");
    for (const known of this.files.keys()) {
      if (known === uri || known.startsWith(folder)) {
        this.files.delete(known);
      }
    }
  }
}
