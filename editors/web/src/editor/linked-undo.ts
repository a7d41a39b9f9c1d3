// Each file has a history of its own. Undoing a rename in only one of them would break the program.

import { redo, undo } from "@codemirror/commands";
import type { Text, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** The texts of the files that one rename has changed. */
type Rename = Map<EditorView, { before: Text; after: Text }>;

const renames = new WeakMap<EditorView, Rename[]>();
let underWay: Rename | undefined;

function record(view: EditorView, { startState, newDoc }: Transaction): void {
  // All of a rename's files are edited in one task.
  underWay ??= new Map();
  queueMicrotask(() => (underWay = undefined));
  underWay.set(view, { before: startState.doc, after: newDoc });
  renames.set(view, [...(renames.get(view) ?? []), underWay]);
}

/** A file that has been edited since is left alone. */
function follow(view: EditorView, transaction: Transaction): void {
  const [from, to, command] = transaction.isUserEvent("undo")
    ? (["after", "before", undo] as const)
    : (["before", "after", redo] as const);
  const isRepeated = (rename: Rename) =>
    rename.get(view)?.[from].eq(transaction.startState.doc) && rename.get(view)?.[to].eq(transaction.newDoc);
  for (const [other, texts] of renames.get(view)?.find(isRepeated) ?? []) {
    if (other.state.doc.eq(texts[from])) {
      command(other);
    }
  }
}

export const linkedUndo = EditorView.updateListener.of(({ view, transactions }) => {
  for (const transaction of transactions) {
    if (transaction.isUserEvent("rename")) {
      record(view, transaction);
    } else if (transaction.isUserEvent("undo") || transaction.isUserEvent("redo")) {
      follow(view, transaction);
    }
  }
});
