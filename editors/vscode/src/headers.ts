// Unsaved C++ headers. The server is told of their text and asked nothing about them, so they keep their own tools.

import * as vscode from "vscode";
import type { BaseLanguageClient, StaticFeature } from "vscode-languageclient";

/** The server knows C++ by these endings. */
const header = /\.(h|hh|hpp|hxx|h\+\+|H|inc)$/;

/** Each pause in typing makes Clang read the header again. */
const pauseMs = 300;

export function unsavedHeaders(client: BaseLanguageClient): StaticFeature {
  const sent = new Set<string>();
  let listeners: vscode.Disposable[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function send(): void {
    const notify = (method: string, params: object) => {
      client.sendNotification(`textDocument/${method}`, params).catch(() => undefined);
    };
    const gone = new Set(sent);
    sent.clear();
    for (const document of vscode.workspace.textDocuments) {
      if (document.isDirty && document.uri.scheme === "file" && header.test(document.uri.path)) {
        const { languageId, version } = document;
        const uri = document.uri.toString();
        const text = document.getText();
        if (gone.delete(uri)) {
          notify("didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
        } else {
          notify("didOpen", { textDocument: { uri, languageId, version, text } });
        }
        sent.add(uri);
      }
    }
    for (const uri of gone) {
      notify("didClose", { textDocument: { uri } });
    }
  }

  function sendSoon({ uri }: vscode.TextDocument): void {
    if (header.test(uri.path)) {
      clearTimeout(timer);
      timer = setTimeout(send, pauseMs);
    }
  }

  return {
    fillClientCapabilities: () => undefined,
    getState: () => ({ kind: "static" }),
    initialize: () => {
      listeners = [
        vscode.workspace.onDidChangeTextDocument(({ document }) => {
          sendSoon(document);
        }),
        vscode.workspace.onDidCloseTextDocument(sendSoon),
      ];
      timer = setTimeout(send, pauseMs);
    },
    clear: () => {
      clearTimeout(timer);
      sent.clear();
      vscode.Disposable.from(...listeners).dispose();
    },
  };
}
