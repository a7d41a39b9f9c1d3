// Inlay hints, which the LSP client lacks.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { element } from "../dom.ts";
import { offsetAt, type OpenFiles, positionAt } from "./workspace.ts";

class Hint extends WidgetType {
  readonly label: string;

  constructor({ label }: lsp.InlayHint) {
    super();
    this.label = typeof label === "string" ? label : label.map(({ value }) => value).join("");
  }

  override eq(other: Hint): boolean {
    return other.label === this.label;
  }

  toDOM(): HTMLElement {
    return element("span", { className: "hint" }, this.label);
  }
}

const setHints = StateEffect.define<DecorationSet>();

export const hints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (shown, { effects, changes }) =>
    effects.reduce((latest, effect) => (effect.is(setHints) ? effect.value : latest), shown.map(changes)),
  provide: (field) => EditorView.decorations.from(field),
});

export async function refreshHints(files: OpenFiles, uri: string, view: EditorView): Promise<void> {
  const { doc } = view.state;
  const range = { start: positionAt(doc, view.viewport.from), end: positionAt(doc, view.viewport.to) };
  const found = await files.ask<lsp.InlayHint[] | null>("textDocument/inlayHint", { textDocument: { uri }, range });
  if (found !== undefined) {
    // The cursor stays next to the code that a hint is about.
    const place = (hint: lsp.InlayHint) =>
      Decoration.widget({ widget: new Hint(hint), side: hint.paddingRight ? -1 : 1 }).range(offsetAt(doc, hint.position));
    view.dispatch({ effects: setHints.of(Decoration.set((found ?? []).map(place), true)) });
  }
}
