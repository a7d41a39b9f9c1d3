// Puts the playground together.

import { choose, confirm, showLink } from "./dialogs.ts";
import { byId, debounced, element, messageOf, toast } from "./dom.ts";
import { format, keysInWords, menu } from "./editor/commands.ts";
import { mark } from "./editor/diagnostics.ts";
import { Editors } from "./editor/editors.ts";
import { refreshHints } from "./editor/hints.ts";
import { connect, loadEngine } from "./editor/server.ts";
import { nameOf } from "./editor/workspace.ts";
import { examples } from "./examples.ts";
import { Output } from "./panels/output.ts";
import { Problems } from "./panels/problems.ts";
import { connectPanelTabs } from "./panels/tabs.ts";
import { TypedIr } from "./panels/typed-ir.ts";
import { dialects, type Project } from "./project.ts";
import * as store from "./store.ts";
import { connectThemeButton } from "./theme.ts";

const dialect = byId("dialect", HTMLSelectElement);
const programs = byId("programs", HTMLSelectElement);
const status = byId("status", HTMLElement);
let origin = store.own;

const engine = loadEngine();
const files = connect(engine, {
  diagnostics(params) {
    if (mark(files, params)) {
      problems.set(params.uri, params.diagnostics);
    }
  },
  failure(error) {
    status.textContent = `The analyzer could not be loaded: ${messageOf(error)}. Try reloading.`;
    status.className = "error";
  },
});
const refreshSoon = debounced(60, () => void refresh().catch(console.warn));
const problems = new Problems(files);
const output = new Output(files, engine);
const typedIr = new TypedIr(files, refreshSoon);
const editors = new Editors(files, { edit: afterEdit, move: refreshSoon });

function currentProject(): Project {
  const active = nameOf(editors.ownActive?.uri ?? "");
  return { files: editors.sources, active, dialect: dialects[dialect.selectedIndex] ?? "auto", input: output.input.value };
}

function afterEdit(): void {
  // An edit to several files reaches the server as a whole.
  queueMicrotask(() => {
    files.client.sync();
  });
  store.save(origin, currentProject());
  problems.forgetClosedFiles();
  refreshSoon();
}

async function refresh(): Promise<void> {
  const editor = editors.active;
  if (editor === undefined) {
    return;
  }
  await Promise.all([refreshHints(files, editor.uri, editor.view), typedIr.follow(editor)]);
  const found = await files.ask<{ dialect: string } | null>("carbon-analyzer/status", { textDocument: { uri: editor.uri } });
  if (found) {
    status.textContent = `Carbon ${found.dialect} · runs in your browser`;
  }
}

function sendDialect(): void {
  files.client.notification("workspace/didChangeConfiguration", { settings: { language: dialect.value } });
}

async function open(): Promise<void> {
  const fragment = location.hash;
  const loaded = await store.load();
  if (fragment !== location.hash) {
    return;
  }
  origin = loaded.origin;
  output.reset();
  problems.clear();
  typedIr.forget();
  output.input.value = loaded.project.input;
  dialect.value = loaded.project.dialect;
  sendDialect();
  editors.replaceAll(loaded.project.files, loaded.project.active);

  const option = (label: string, value: string) => element("option", { value, selected: value === origin.fragment }, label);
  programs.replaceChildren(
    option("My program", ""),
    origin.kind === "link" ? option("Shared program", origin.fragment) : "",
    element("optgroup", { label: "Examples" }, ...examples.map(({ id, title }) => option(title, `#example=${id}`))),
  );
  byId("banner", HTMLElement).hidden = origin.kind === "own";
  byId("banner-kind", HTMLElement).textContent = origin.kind === "link" ? "a shared program" : "an example";
}

function go(fragment: string): void {
  history.pushState(null, "", fragment || location.pathname + location.search);
  void open();
}

function run(): void {
  const editor = editors.ownActive;
  if (editor !== undefined) {
    void output.run(editor.uri);
  }
}

function inEditor(command: typeof format): void {
  const view = editors.active?.view;
  if (view !== undefined) {
    view.focus();
    command(view);
  }
}

async function share(): Promise<void> {
  const link = await store.linkTo(currentProject());
  if (await showLink(link)) {
    try {
      await navigator.clipboard.writeText(link);
      toast("The link is copied.");
    } catch {
      toast("The browser refused. Copy the link by hand.");
    }
  }
}

async function showCommands(): Promise<void> {
  const runs = { title: "Run", keys: keysInWords("Mod-Enter"), run: () => (run(), true) };
  const chosen = await choose("Commands", [runs, ...menu]);
  if (chosen !== undefined) {
    inEditor(chosen.run);
  }
}

async function keepAsOwn(): Promise<void> {
  if (store.saved(store.own) === undefined || (await confirm("Replace your own program with this one?", "Replace"))) {
    store.save(store.own, currentProject());
    go("");
  }
}

async function reset(): Promise<void> {
  if (store.saved(origin) === undefined || (await confirm("Discard your changes to this program?", "Discard"))) {
    store.forgetEdits(origin);
    await open();
  }
}

const buttons: Record<string, () => unknown> = {
  run: () => {
    (output.isRunning ? output.stop.bind(output) : run)();
  },
  format: inEditor.bind(null, format),
  share,
  commands: showCommands,
  back: go.bind(null, ""),
  keep: keepAsOwn,
  reset,
};
for (const [id, action] of Object.entries(buttons)) {
  byId(id, HTMLElement).onclick = () => void action();
}
byId("run", HTMLElement).title = keysInWords("Mod-Enter");
for (const link of document.querySelectorAll<HTMLAnchorElement>("a[data-page]")) {
  link.href = REPOSITORY + (link.dataset.page ?? "");
}
dialect.append(...dialects.map((name) => element("option", { value: name }, name === "auto" ? "Auto dialect" : name)));
dialect.onchange = () => {
  sendDialect();
  afterEdit();
};
programs.onchange = () => {
  go(programs.value);
};
output.input.oninput = () => {
  store.save(origin, currentProject());
};
addEventListener("popstate", () => void open());
// Another tab has the same program, and would lose its edits to the next one here.
addEventListener("storage", ({ key }) => {
  if (key === store.ownKey && origin.kind === "own") {
    void open();
  }
});
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    run();
  } else if (event.key === "F1") {
    event.preventDefault();
    void showCommands();
  }
});
connectPanelTabs(refreshSoon);
connectThemeButton();
await open();
