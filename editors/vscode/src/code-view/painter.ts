import * as vscode from "vscode";
import { editorsOf } from "../documents";
import type { Hint } from "../protocol";
import type { Link, Pane } from "./pane";

/** As many as package.json declares. */
const bandCount = 6;

const themed = (name: string) => new vscode.ThemeColor(`carbonAnalyzer.${name}`);
const lineRange = (line: number) => new vscode.Range(line, 0, line, 0);

const hintSigns: Record<Hint["kind"], string> = { optimized: "✓", missed: "✗", cycles: "⏱" };

/** Gives source and generated lines the same colours, puts hints on the source, and marks what corresponds to the selection. */
export class Painter implements vscode.Disposable {
  private readonly bands = Array.from({ length: bandCount }, (_, index) =>
    vscode.window.createTextEditorDecorationType({
      isWholeLine: true,
      backgroundColor: themed(`band${String(index + 1)}`),
    }),
  );
  private readonly linkedLine = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    fontWeight: "bold",
    borderStyle: "solid",
    borderWidth: "0 0 0 3px",
    borderColor: themed("linkBorder"),
    backgroundColor: themed("linkBackground"),
    overviewRulerColor: themed("linkBorder"),
  });
  private readonly linkedSource = vscode.window.createTextEditorDecorationType({
    outlineStyle: "solid",
    outlineWidth: "1px",
    outlineColor: themed("linkBorder"),
    backgroundColor: themed("linkBackground"),
  });
  private readonly stale = vscode.window.createTextEditorDecorationType({ opacity: "0.5" });
  private readonly hint = vscode.window.createTextEditorDecorationType({
    after: { color: new vscode.ThemeColor("editorCodeLens.foreground"), fontStyle: "italic", margin: "0 0 0 2em" },
  });

  dispose(): void {
    vscode.Disposable.from(...this.bands, this.linkedLine, this.linkedSource, this.stale, this.hint).dispose();
  }

  /** Colours every visible editor for the visible panes. */
  paint(panes: Pane[]): void {
    // A diff has colours of its own.
    const banded = panes.filter((pane) => pane.address.side === undefined);
    for (const editor of vscode.window.visibleTextEditors) {
      const pane = panes.find(({ uri }) => editorsOf(uri).includes(editor));
      const ofSource = banded.filter(({ document }) => document === editor.document);
      this.paintHints(editor, banded);
      if (pane !== undefined) {
        const isStale = pane.shown !== undefined && pane.problem !== undefined;
        this.paintBands(editor, banded.includes(pane) && !isStale ? (pane.shown?.links ?? []) : [], (link) => link.line);
        const code = new vscode.Range(pane.heading.length, 0, editor.document.lineCount, 0);
        editor.setDecorations(this.stale, isStale ? [code] : []);
      } else if (ofSource.every(({ links }) => links !== undefined)) {
        // Otherwise the editor has moved the old colours with the text, which is the best that can be had.
        const links = ofSource.flatMap((source) => source.links ?? []);
        this.paintBands(editor, links, (link) => link.source.start.line);
      }
    }
  }

  /** Marks the counterpart of what is selected in `selected`, a source or a pane, and scrolls to it. */
  link(panes: Pane[], selected: vscode.TextEditor | undefined): void {
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(this.linkedLine, []);
      editor.setDecorations(this.linkedSource, []);
    }
    if (selected === undefined) {
      return;
    }
    const { start, end } = selected.selection;
    // Selecting whole lines leaves the cursor at the start of the next.
    const lastLine = end.character === 0 && end.line > start.line ? end.line - 1 : end.line;
    const isSelected = (line: number) => start.line <= line && line <= lastLine;

    for (const { uri, shown, document, links = [] } of panes) {
      if (document === selected.document) {
        const lines = links.filter((link) => isSelected(link.source.start.line)).map((link) => lineRange(link.line));
        mark(uri, this.linkedLine, lines);
      } else if (shown !== undefined && editorsOf(uri).includes(selected)) {
        const sources = links.filter((link) => isSelected(link.line)).map((link) => link.source);
        mark(shown.source, this.linkedSource, sources);
      }
    }
  }

  /** Only those of current code are shown. */
  private paintHints(editor: vscode.TextEditor, panes: Pane[]): void {
    const { document } = editor;
    const hints = panes.flatMap(({ links, shown }) => (links && shown?.code.hints) ?? []);
    const lines = new Map<number, Set<string>>();
    for (const { location, kind, message } of hints) {
      const { line } = location.range.start;
      if (vscode.Uri.parse(location.uri).toString() === document.uri.toString() && line < document.lineCount) {
        lines.set(line, (lines.get(line) ?? new Set<string>()).add(`${hintSigns[kind]} ${message}`));
      }
    }
    const decorations = [...lines].map(([line, messages]) => {
      const { end } = document.lineAt(line).range;
      // A view leaves the source half of the window, so the end of the text may be out of sight.
      const hoverMessage = [...messages].map((message) => new vscode.MarkdownString().appendText(message));
      return { range: new vscode.Range(end, end), hoverMessage, renderOptions: { after: { contentText: [...messages].join("  ") } } };
    });
    editor.setDecorations(this.hint, decorations);
  }

  private paintBands(editor: vscode.TextEditor, links: Link[], lineOf: (link: Link) => number): void {
    this.bands.forEach((band, index) => {
      const lines = new Set(links.filter((link) => link.source.start.line % bandCount === index).map(lineOf));
      editor.setDecorations(band, [...lines].map(lineRange));
    });
  }
}

function mark(uri: vscode.Uri, decoration: vscode.TextEditorDecorationType, ranges: vscode.Range[]): void {
  for (const editor of editorsOf(uri)) {
    editor.setDecorations(decoration, ranges);
    if (ranges[0] !== undefined) {
      editor.revealRange(ranges[0], vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }
}
