// Fixes and refactorings, which the LSP client lacks.

import type { EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { choose } from "../dialogs.ts";
import { element, messageOf, toast, withCode } from "../dom.ts";
import { type OpenFiles, positionAt } from "./workspace.ts";

/** So that typing does not ask for the fixes of each passing error. */
const pauseBeforeFixes = 150;

async function actionsAt(files: OpenFiles, { uri, range }: lsp.Location, diagnostic?: lsp.Diagnostic): Promise<lsp.CodeAction[]> {
  const context = diagnostic ? { diagnostics: [diagnostic], only: ["quickfix"] } : { diagnostics: [] };
  const actions = await files.ask<lsp.CodeAction[] | null>("textDocument/codeAction", { textDocument: { uri }, range, context });
  // Others touch the same range.
  return (actions ?? []).filter((action) => action.edit && (diagnostic === undefined || action.diagnostics?.length));
}

/** Buttons that appear once the server has named the fixes. */
export function fixesFor(files: OpenFiles, uri: string, diagnostic: lsp.Diagnostic): HTMLElement {
  const list = element("div", { className: "fixes" });
  const ask = () => actionsAt(files, { uri, range: diagnostic.range }, diagnostic);
  // Another file may have changed since the button was made.
  const apply = async (title: string) => {
    const edit = (await ask()).find((action) => action.title === title)?.edit;
    if (edit === undefined) {
      toast("That fix no longer applies.");
    } else {
      files.applyEdit(edit);
      await files.display(uri);
    }
  };
  const fill = async () => {
    for (const { title } of list.isConnected ? await ask() : []) {
      list.append(element("button", { type: "button", onclick: () => apply(title) }, ...withCode(title)));
    }
  };
  setTimeout(() => void fill().catch(console.warn), pauseBeforeFixes);
  return list;
}

export async function chooseAction(files: OpenFiles, uri: string, { state }: EditorView): Promise<void> {
  const { from, to } = state.selection.main;
  try {
    const actions = await actionsAt(files, { uri, range: { start: positionAt(state.doc, from), end: positionAt(state.doc, to) } });
    if (actions.length === 0) {
      toast("There is nothing to fix or refactor here.");
      return;
    }
    const { revision } = files;
    const edit = (await choose("Fix or refactor", actions))?.edit;
    if (edit !== undefined && revision === files.revision) {
      files.applyEdit(edit);
    }
  } catch (error) {
    toast(messageOf(error));
  }
}
