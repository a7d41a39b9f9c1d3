// What can be done at the cursor. One list gives the key bindings and the menu, which serves touch screens too.

import { startCompletion } from "@codemirror/autocomplete";
import { nextDiagnostic } from "@codemirror/lint";
import { findReferences, formatDocument, jumpToDefinition, LSPPlugin, renameSymbol } from "@codemirror/lsp-client";
import { openSearchPanel } from "@codemirror/search";
import { type Command, EditorView, keymap } from "@codemirror/view";
import { chooseAction } from "./actions.ts";
import { closeHover, hoverAtCursor, showHover } from "./hover.ts";
import { filesOf } from "./workspace.ts";

const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

const fixOrRefactor: Command = (view) => {
  const plugin = LSPPlugin.get(view);
  if (plugin !== null) {
    void chooseAction(filesOf(plugin.client), plugin.uri, view);
  }
  return true;
};

/** The LSP client edits a file whether or not it is read-only. */
const editing =
  (command: Command): Command =>
  (view) =>
    view.state.readOnly || command(view);

export const format = editing(formatDocument);

const commands = [
  { title: "Show the value and type", key: "Mod-i", run: showHover },
  { title: "Fix or refactor", key: "Mod-.", run: editing(fixOrRefactor) },
  { title: "Complete", key: "Ctrl-Space", run: editing(startCompletion) },
  { title: "Go to the definition", key: "F12", run: jumpToDefinition },
  { title: "Find references", key: "Shift-F12", run: findReferences },
  { title: "Rename", key: "F2", run: editing(renameSymbol) },
  { title: "Go to the next problem", key: "F8", run: nextDiagnostic },
  { title: "Find and replace", key: "Mod-f", run: openSearchPanel },
  { title: "Format", key: "Shift-Alt-f", run: format },
];

export function keysInWords(key: string): string {
  const parts = key.replace("Mod", isMac ? "⌘" : "Ctrl").split("-");
  return parts.map((part) => (part.length === 1 ? part.toUpperCase() : part)).join("+");
}

export const menu = commands.map(({ title, key, run }) => ({ title, keys: keysInWords(key), run }));

export const bindings = [
  hoverAtCursor,
  keymap.of([...commands.map(({ key, run }) => ({ key, run, preventDefault: true })), { key: "Escape", run: closeHover }]),
  EditorView.domEventHandlers({
    blur: (_, view) => void closeHover(view),
    mousedown(event, view) {
      const offset = (isMac ? event.metaKey : event.ctrlKey) && event.button === 0 ? view.posAtCoords(event) : null;
      if (offset === null) {
        return false;
      }
      view.dispatch({ selection: { anchor: offset } });
      return jumpToDefinition(view);
    },
  }),
];
