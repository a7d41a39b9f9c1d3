// The typed IR of the function at the cursor. The server decides when it is out of date.

import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import type * as lsp from "vscode-languageserver-protocol";
import { byId, element, withCode } from "../dom.ts";
import type { Editor } from "../editor/editors.ts";
import { carbon, colours } from "../editor/language.ts";
import { type OpenFiles, positionAt } from "../editor/workspace.ts";

interface Subject {
  uri: string;
  id: string;
}

interface Code {
  text: string;
  lines: ({ range: lsp.Range } | null)[];
  specifics: string[];
  specific?: string;
}

type Followed = { subject?: Subject } & (
  | { state: "current"; title: string; code: Code }
  | { state: "outdated" | "empty"; message: string }
);

const setLinked = StateEffect.define<number[]>();
const linkedLine = Decoration.line({ class: "linked" });

/** The lines, counted from 0, that come from the line of the cursor. */
const linked = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, newDoc }) {
    const lines = effects.find((effect) => effect.is(setLinked))?.value;
    return lines ? Decoration.set(lines.map((line) => linkedLine.range(newDoc.line(line + 1).from))) : shown;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class TypedIr {
  private readonly panel = byId("typed-ir", HTMLElement);
  private readonly picker = byId("specific", HTMLSelectElement);
  private readonly files: OpenFiles;
  private readonly view = new EditorView({
    parent: this.panel,
    extensions: [carbon, colours, linked, EditorState.readOnly.of(true), EditorView.contentAttributes.of({ "aria-label": "Typed IR" })],
  });
  private shown?: Subject;
  private specifics: Record<string, string> = {};

  constructor(files: OpenFiles, refresh: () => void) {
    this.files = files;
    this.picker.onchange = () => {
      this.specifics[this.shown?.id ?? ""] = this.picker.value;
      refresh();
    };
  }

  forget(): void {
    this.shown = undefined;
    this.specifics = {};
  }

  async follow({ uri, view }: Editor): Promise<void> {
    if (this.panel.hidden) {
      return;
    }
    const position = positionAt(view.state.doc, view.state.selection.main.head);
    const params = { view: "typed-ir", textDocument: { uri }, position, shown: this.shown, specifics: this.specifics };
    const answer = await this.files.ask<Followed>("carbon-analyzer/follow", params);
    if (answer === undefined) {
      return;
    }
    this.shown = answer.subject;
    this.panel.classList.toggle("outdated", answer.state === "outdated");
    const title = answer.state === "current" ? answer.title : `${answer.state === "outdated" ? "Out of date: " : ""}${answer.message}`;
    byId("ir-title", HTMLElement).replaceChildren(...withCode(title));
    if (answer.state !== "outdated") {
      const code = answer.state === "current" ? answer.code : { text: "", lines: [], specifics: [] };
      this.show(code, answer.subject?.uri === uri ? position.line : undefined);
    }
  }

  private show({ text, lines, specifics, specific }: Code, cursorLine: number | undefined): void {
    const { doc } = this.view.state;
    const changes = doc.toString() === text ? undefined : { from: 0, to: doc.length, insert: text };
    const fromCursorLine = lines.flatMap((source, line) => (source && source.range.start.line === cursorLine ? [line] : []));
    this.view.dispatch({ changes, effects: setLinked.of(fromCursorLine) });
    this.picker.hidden = specifics.length < 2;
    this.picker.replaceChildren(...specifics.map((name) => element("option", { selected: name === specific }, name)));
  }
}
