// The list of every file's diagnostics.

import type * as lsp from "vscode-languageserver-protocol";
import { byId, element } from "../dom.ts";
import { fixesFor } from "../editor/actions.ts";
import { describe, severityOf } from "../editor/diagnostics.ts";
import { nameOf, type OpenFiles } from "../editor/workspace.ts";

const maxListed = 200;
/** Each costs the server a request. The others have their fixes in the editor. */
const maxWithFixes = 12;

export function placeInWords({ uri, range }: lsp.Location): string {
  return `${nameOf(uri)}:${String(range.start.line + 1)}:${String(range.start.character + 1)}`;
}

export class Problems {
  private readonly byFile = new Map<string, lsp.Diagnostic[]>();
  private readonly files: OpenFiles;

  constructor(files: OpenFiles) {
    this.files = files;
  }

  set(uri: string, diagnostics: lsp.Diagnostic[]): void {
    this.byFile.set(uri, diagnostics);
    this.render();
  }

  forgetClosedFiles(): void {
    const closed = [...this.byFile.keys()].filter((uri) => this.files.getFile(uri) === null);
    if (closed.filter((uri) => this.byFile.delete(uri)).length > 0) {
      this.render();
    }
  }

  clear(): void {
    this.byFile.clear();
    byId("problems", HTMLElement).replaceChildren(element("p", { className: "note" }, "Checking…"));
    byId("problem-count", HTMLElement).textContent = "";
  }

  private render(): void {
    const all = this.files.files.flatMap(({ uri }) => (this.byFile.get(uri) ?? []).map((diagnostic) => ({ uri, diagnostic })));
    const items = all.slice(0, maxListed).map(({ uri, diagnostic }, index) => {
      const location = { uri, range: diagnostic.range };
      const severity = severityOf(diagnostic);
      const place = element("span", { className: "place" }, element("b", {}, severity), ` ${placeInWords(location)}`);
      const link = element("button", { type: "button", onclick: () => this.files.reveal(location) }, place, describe(diagnostic));
      return element("li", { className: severity }, link, index < maxWithFixes ? fixesFor(this.files, uri, diagnostic) : "");
    });
    const rest = all.length - items.length;
    const note = all.length === 0 ? "No problems." : rest > 0 ? `And ${String(rest)} more.` : "";
    byId("problems", HTMLElement).replaceChildren(element("ul", {}, ...items), element("p", { className: "note" }, note));
    const hasErrors = all.some(({ diagnostic }) => severityOf(diagnostic) === "error");
    const count = { textContent: all.length > 0 ? String(all.length) : "", className: hasErrors ? "error" : "warning" };
    Object.assign(byId("problem-count", HTMLElement), count);
  }
}
