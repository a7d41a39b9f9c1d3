// The program's files, each with an editor and a tab. Files of `Core` join them when a jump leads there.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyField, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Prec } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { askForText, confirm } from "../dialogs.ts";
import { byId, element, moveWithArrows } from "../dom.ts";
import { readFileMethod } from "../engine/protocol.ts";
import { isFileName, maxFiles, type SourceFile } from "../project.ts";
import { bindings } from "./commands.ts";
import { hints } from "./hints.ts";
import { carbon, colours } from "./language.ts";
import { linkedUndo } from "./linked-undo.ts";
import { nameOf, type OpenFiles, rootUri } from "./workspace.ts";

export interface Editor {
  uri: string;
  view: EditorView;
  tab: HTMLButtonElement;
}

interface Listeners {
  /** The text or the list of files has changed. */
  edit(): void;
  /** The cursor has moved, or other text has come into view. */
  move(): void;
}

const basics = [
  bindings,
  lineNumbers(),
  history(),
  linkedUndo,
  EditorView.lineWrapping,
  drawSelection(),
  highlightActiveLine(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  tooltips({ parent: document.body }),
  EditorState.allowMultipleSelections.of(true),
  EditorView.clickAddsSelectionRange.of((event) => event.altKey),
  // The page runs the program for these keys.
  Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
  keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
  carbon,
  colours,
  hints,
];

const isOwn = ({ uri }: Pick<Editor, "uri">) => uri.startsWith(`${rootUri}/`);
const uriOf = (name: string) => `${rootUri}/${name}`;

export class Editors {
  private all: Editor[] = [];
  private current?: Editor;
  private readonly files: OpenFiles;
  private readonly listeners: Listeners;
  private readonly tabs = byId("files", HTMLElement);

  constructor(files: OpenFiles, listeners: Listeners) {
    this.files = files;
    this.listeners = listeners;
    files.display = (uri) => this.display(uri);
    moveWithArrows(this.tabs, "[role=tab]", (tab) => {
      this.activate(this.all.find((it) => it.tab === tab));
    });
    byId("add-file", HTMLElement).onclick = () => this.addFile();
    byId("rename-file", HTMLElement).onclick = () => this.renameFile();
    byId("remove-file", HTMLElement).onclick = () => this.removeFile();
  }

  get active(): Editor | undefined {
    return this.current;
  }

  /** The file in view, unless that is one of `Core`'s. */
  get ownActive(): Editor | undefined {
    return this.current && isOwn(this.current) ? this.current : this.all.find(isOwn);
  }

  get sources(): SourceFile[] {
    return this.all.filter(isOwn).map(({ uri, view }) => ({ name: nameOf(uri), text: view.state.doc.toString() }));
  }

  replaceAll(sources: SourceFile[], active: string): void {
    for (const editor of this.all) {
      this.close(editor);
    }
    for (const { name, text } of sources) {
      this.open(uriOf(name), text);
    }
    this.activate(this.all.find(({ uri }) => uri === uriOf(active)));
  }

  /** A file that was open under another name keeps the history of that state. */
  private open(uri: string, text: string, earlier?: EditorState): Editor {
    const name = isOwn({ uri }) ? nameOf(uri) : `Core: ${nameOf(uri)}`;
    const view = new EditorView({
      doc: text,
      parent: byId("editors", HTMLElement),
      extensions: [
        basics,
        earlier ? historyField.init(() => earlier.field(historyField)) : [],
        this.files.client.plugin(uri, "carbon"),
        EditorState.readOnly.of(!isOwn({ uri })),
        EditorView.contentAttributes.of({ "aria-label": name }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) {
            this.listeners.edit();
          } else if (update.selectionSet || update.viewportChanged) {
            this.listeners.move();
          }
        }),
      ],
    });
    const onclick = () => this.display(uri);
    const tab = element("button", { type: "button", role: "tab", onclick, ondblclick: () => this.renameFile() }, name);
    this.tabs.append(tab);
    const editor = { uri, view, tab };
    this.all.push(editor);
    return editor;
  }

  private close(editor: Editor): void {
    this.all = this.all.filter((other) => other !== editor);
    editor.tab.remove();
    editor.view.destroy();
  }

  private activate(editor: Editor | undefined): void {
    this.current = editor;
    for (const { tab, view } of this.all) {
      const isActive = tab === editor?.tab;
      Object.assign(tab, { ariaSelected: String(isActive), tabIndex: isActive ? 0 : -1 });
      view.dom.hidden = !isActive;
    }
    const isFileOwn = editor !== undefined && isOwn(editor);
    byId("rename-file", HTMLButtonElement).disabled = !isFileOwn;
    const remove = byId("remove-file", HTMLButtonElement);
    remove.disabled = isFileOwn && this.all.filter(isOwn).length === 1;
    remove.title = remove.ariaLabel = isFileOwn ? "Delete this file" : "Close this file";
    byId("add-file", HTMLButtonElement).disabled = this.all.length >= maxFiles;
    editor?.tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.listeners.move();
  }

  private async display(uri: string): Promise<EditorView | null> {
    const find = () => this.all.find((it) => it.uri === uri);
    const text = find() ? null : await this.files.client.request<object, string | null>(readFileMethod, { uri });
    const editor = find() ?? (text === null ? undefined : this.open(uri, text));
    if (editor !== undefined) {
      this.activate(editor);
      editor.view.focus();
    }
    return editor?.view ?? null;
  }

  private async askForName(title: string, suggestion: string, own?: Editor): Promise<string | undefined> {
    const complete = (name: string) => name.trim().replace(/(\.carbon)?$/, ".carbon");
    const isTaken = (name: string) => this.all.some((it) => it !== own && it.uri === uriOf(name));
    const findFault = (name: string) =>
      !isFileName(name) ? "Use letters, digits, dots, - and _." : isTaken(name) ? "Another file has this name." : "";
    const name = await askForText(title, suggestion, (text) => findFault(complete(text)));
    return name && complete(name);
  }

  private settleOn(editor: Editor | undefined): void {
    this.activate(editor);
    editor?.view.focus();
    this.listeners.edit();
  }

  private async addFile(): Promise<void> {
    const name = await this.askForName("Name of the new file", "util.carbon");
    if (name !== undefined) {
      const library = name.replace(/(\.impl)?\.carbon$/, "");
      const header = `${name.endsWith(".impl.carbon") ? "impl " : ""}library "${library}";\n\n`;
      const editor = this.open(uriOf(name), header);
      editor.view.dispatch({ selection: { anchor: header.length } });
      this.settleOn(editor);
    }
  }

  private async renameFile(): Promise<void> {
    const editor = this.current;
    const name = editor && isOwn(editor) ? await this.askForName("New name of the file", nameOf(editor.uri), editor) : undefined;
    if (editor !== undefined && name !== undefined && uriOf(name) !== editor.uri && this.all.includes(editor)) {
      this.close(editor);
      this.settleOn(this.open(uriOf(name), editor.view.state.doc.toString(), editor.view.state));
    }
  }

  private async removeFile(): Promise<void> {
    const editor = this.current;
    const isWanted = editor && (!isOwn(editor) || (await confirm(`Delete \`${nameOf(editor.uri)}\`?`, "Delete")));
    // Another tab may have replaced the program meanwhile.
    if (isWanted && this.all.includes(editor)) {
      this.close(editor);
      this.settleOn(this.all[0]);
    }
  }
}
