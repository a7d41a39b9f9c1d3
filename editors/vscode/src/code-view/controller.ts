import * as vscode from "vscode";
import { carbonEditor, editorsOf, isCarbon, requireCarbonEditor, toRange } from "../documents";
import type { CodeOptions, CodeViewParams, View } from "../protocol";
import type { Server } from "../server";
import { groupOfViews, lockActiveGroup, lostPlace, rememberPlace } from "./group";
import { Painter } from "./painter";
import { type Address, Pane, paneUri, scheme, views } from "./pane";
import { machinePickers, pickDetails, pickSpecific, pickView } from "./pickers";
import { provideInPanes } from "./providers";

/** Keeps LLVM from competing with the checker for every keystroke. */
const typingPauseMs = 80;

/** The read-only documents with generated code. Those that are visible follow the cursor in Carbon files. */
export class CodeViews implements vscode.Disposable {
  private readonly panes = new Map<string, Pane>();
  /** The arguments that were picked, by `Subject.id`. */
  private readonly specifics = new Map<string, string>();
  private readonly painter = new Painter();
  private readonly textChanges = new vscode.EventEmitter<vscode.Uri>();
  private readonly lensChanges = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private source = carbonEditor();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly server: Server,
    private readonly memory: vscode.Memento,
  ) {
    this.subscriptions = vscode.Disposable.from(
      this.painter,
      this.textChanges,
      this.lensChanges,
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.textChanges.event,
        provideTextDocumentContent: (uri) => this.paneAt(uri).text,
      }),
      provideInPanes(server, (uri) => this.paneAt(uri), this.lensChanges.event),
      server.onDidChange(this.regenerate),
      rememberPlace(memory),
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        // VS Code drops its pending request for lenses when an editor loses the focus, as a new pane does at once.
        this.lensChanges.fire();
        if (editor !== undefined && isCarbon(editor.document)) {
          this.source = editor;
          this.followSoon();
        }
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.paint();
        this.followSoon();
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === vscode.window.activeTextEditor && this.visiblePanes().length > 0) {
          this.painter.link(this.visiblePanes(), textEditor);
          this.followSoon();
        }
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.scheme === scheme) {
          this.paint();
        }
      }),
    );
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.subscriptions.dispose();
  }

  /** Opens a view beside the source, which keeps the focus. */
  async show(view: View): Promise<void> {
    this.source = this.visibleSource() ?? requireCarbonEditor();
    const document = await this.open({ view });
    await this.beside((options) => vscode.window.showTextDocument(document, options));
  }

  /** Turns the remarks and the cycles on, beside the assembly, or else off. */
  async toggleExplanations(): Promise<void> {
    const { remarks, cycles } = this.server.settings.codeViews;
    const isOn = remarks !== true && cycles !== true;
    await this.server.pick({ remarks: isOn, cycles: isOn });
    if (isOn) {
      await this.show("assembly");
    }
  }

  /** Puts back the view that was open before the window was reloaded. */
  async restore(): Promise<void> {
    const place = lostPlace(this.memory);
    if (place !== undefined) {
      const document = await this.open({ view: place.view });
      await vscode.window.showTextDocument(document, { viewColumn: place.viewColumn, preserveFocus: true, preview: false });
    }
  }

  /** What a lens above a function does. The view follows the cursor, so the cursor goes there. */
  async showAt({ textDocument, position, view }: CodeViewParams): Promise<void> {
    const uri = vscode.Uri.parse(textDocument.uri);
    const selection = toRange({ start: position, end: position });
    this.source = await vscode.window.showTextDocument(uri, { selection, viewColumn: editorsOf(uri)[0]?.viewColumn });
    await this.show(view ?? "assembly");
  }

  /** Runs the picker that has this name, or asks which. */
  async configure(name?: string): Promise<void> {
    const actions: Record<string, () => Promise<void>> = {
      View: async () => {
        const view = await pickView();
        await (view && this.show(view));
      },
    };
    for (const [title, picker] of Object.entries({ ...machinePickers, Details: pickDetails })) {
      actions[title] = async () => {
        const options = await picker(this.server);
        await (options && this.server.pick(options));
        const view = this.visiblePanes()[0]?.address.view;
        if (options && view && viewFor(view, options) !== view) {
          await this.show(viewFor(view, options));
        }
      };
    }
    actions.Specific = () => this.chooseSpecific();
    actions.Reset = () => {
      this.specifics.clear();
      return this.server.pick(undefined);
    };
    name ??= await vscode.window.showQuickPick(Object.keys(actions), { title: "Configure the code view" });
    await actions[name ?? ""]?.();
  }

  /** Opens VS Code's diff of the current options and others. Both sides follow the cursor. */
  async compare(): Promise<void> {
    const name = await vscode.window.showQuickPick(Object.keys(machinePickers), { title: "Compare with another…" });
    const against = await machinePickers[name ?? ""]?.(this.server);
    if (against === undefined) {
      return;
    }
    this.source = this.visibleSource() ?? requireCarbonEditor();
    const shown = this.visiblePanes()[0]?.address.view;
    // Typed IR is the same for every machine, and the passes are diffs already.
    const view = shown === undefined || shown === "typed-ir" || shown === "passes" ? "assembly" : shown;
    const left = await this.open({ view, side: {} });
    const right = await this.open({ view: viewFor(view, against), side: against });
    const title = `${views[view].title} ↔ ${describe(against)}`;
    await this.beside((options) => vscode.commands.executeCommand("vscode.diff", left.uri, right.uri, title, options));
  }

  private async chooseSpecific(): Promise<void> {
    const pane = this.visiblePanes()[0];
    if (!pane?.subject?.isGeneric) {
      throw new Error("the code view does not show a generic function");
    }
    const generic = pane.subject.id;
    const specific = await pickSpecific(pane.shown?.code.specifics ?? []);
    if (specific === "") {
      this.specifics.delete(generic);
    } else if (specific !== undefined) {
      this.specifics.set(generic, specific);
    }
    this.regenerate();
  }

  private async open(address: Address): Promise<vscode.TextDocument> {
    const pane = this.paneAt(paneUri(address));
    // With the cursor between functions, another view of the same one is wanted.
    const subject = this.visiblePanes()[0]?.subject;
    if (subject !== undefined && subject.id !== pane.subject?.id) {
      pane.subject = subject;
      pane.shown = undefined;
      pane.needsAnswer = true;
    }
    await pane.follow(this.visibleSource());
    const document = await vscode.workspace.openTextDocument(pane.uri);
    return vscode.languages.setTextDocumentLanguage(document, views[address.view].language);
  }

  private async beside(open: (options: vscode.TextDocumentShowOptions) => Thenable<unknown>): Promise<void> {
    const { source } = this;
    const group = groupOfViews(source);
    // `Beside` goes by the active group, which need not be the source's.
    const besideSource = source?.viewColumn === undefined ? vscode.ViewColumn.Beside : source.viewColumn + 1;
    // Only the active group can be locked, so a new one has the focus for a moment.
    // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- Columns are numbered in order.
    await open({ viewColumn: group?.viewColumn ?? besideSource, preserveFocus: group !== undefined, preview: false });
    if (group === undefined && source !== undefined) {
      await lockActiveGroup();
      await vscode.window.showTextDocument(source.document, source.viewColumn);
    }
  }

  private paneAt(uri: vscode.Uri): Pane {
    const pane = this.panes.get(uri.toString()) ?? new Pane(uri, this.server, this.specifics, this.publish);
    this.panes.set(uri.toString(), pane);
    return pane;
  }

  private visiblePanes(): Pane[] {
    return [...this.panes.values()].filter(({ uri }) => editorsOf(uri).length > 0);
  }

  private visibleSource(): vscode.TextEditor | undefined {
    return vscode.window.visibleTextEditors.find((editor) => editor === this.source) ?? carbonEditor();
  }

  private readonly publish = (pane: Pane): void => {
    this.textChanges.fire(pane.uri);
    this.lensChanges.fire();
    // The links may have changed although the text has not.
    this.paint();
  };

  private readonly regenerate = (): void => {
    for (const pane of this.panes.values()) {
      pane.needsAnswer = true;
    }
    this.followSoon();
  };

  private paint(): void {
    if (this.panes.size > 0) {
      this.painter.paint(this.visiblePanes());
      this.painter.link(this.visiblePanes(), vscode.window.activeTextEditor);
    }
  }

  private followSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const source = this.visibleSource();
      for (const pane of this.visiblePanes()) {
        void pane.follow(source);
      }
    }, typingPauseMs);
  }
}

/** Plain LLVM IR is what the optimizer is given, so a level can only show in the optimized one. */
function viewFor(view: View, { optLevel }: CodeOptions): View {
  return view === "llvm-ir" && optLevel !== undefined ? "optimized-llvm-ir" : view;
}

function describe({ target, cpu, features, optLevel }: CodeOptions): string {
  return [target, cpu, features, optLevel && `-O${optLevel}`].find(Boolean) ?? "default";
}
