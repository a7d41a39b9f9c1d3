// The hover at the cursor. The LSP client has only the mouse's, which any update of the editor drops while it is awaited.

import { LSPPlugin } from "@codemirror/lsp-client";
import { StateEffect, StateField } from "@codemirror/state";
import { type Command, type EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { element, messageOf, toast } from "../dom.ts";
import { filesOf, positionAt } from "./workspace.ts";

const setHover = StateEffect.define<Tooltip | null>();

export const hoverAtCursor = StateField.define<Tooltip | null>({
  create: () => null,
  update: (shown, { effects, docChanged, selection }) =>
    effects.reduce((latest, effect) => (effect.is(setHover) ? effect.value : latest), docChanged || selection ? null : shown),
  provide: (field) => showTooltip.from(field),
});

async function show(view: EditorView, plugin: LSPPlugin): Promise<void> {
  const { head } = view.state.selection.main;
  const params = { textDocument: { uri: plugin.uri }, position: positionAt(view.state.doc, head) };
  const hover = await filesOf(plugin.client).ask<lsp.Hover | null>("textDocument/hover", params);
  if (hover === null) {
    toast("Put the cursor on a name or an operator.");
  } else if (hover !== undefined && view.state.selection.main.head === head) {
    // The client has sanitized it.
    const innerHTML = plugin.docToHTML(hover.contents as lsp.MarkupContent);
    const dom = element("div", { className: "cm-tooltip-hover", role: "status" }, element("div", { className: "cm-lsp-documentation", innerHTML }));
    view.dispatch({ effects: setHover.of({ pos: head, above: true, create: () => ({ dom }) }) });
  }
}

export const showHover: Command = (view) => {
  const plugin = LSPPlugin.get(view);
  if (plugin !== null) {
    show(view, plugin).catch((error: unknown) => {
      toast(messageOf(error));
    });
  }
  return true;
};

export const closeHover: Command = (view) => {
  const isShown = view.state.field(hoverAtCursor) !== null;
  if (isShown) {
    view.dispatch({ effects: setHover.of(null) });
  }
  return isShown;
};
