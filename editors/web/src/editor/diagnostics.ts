// The server's diagnostics, as marks in the editors. Each shows its fixes.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type * as lsp from "vscode-languageserver-protocol";
import { element, withCode } from "../dom.ts";
import { fixesFor } from "./actions.ts";
import { offsetAt, type OpenFiles } from "./workspace.ts";

export function severityOf({ severity }: lsp.Diagnostic): Diagnostic["severity"] {
  return severity === 1 ? "error" : severity === 2 ? "warning" : "hint";
}

function textOf({ message }: lsp.Diagnostic): string {
  return typeof message === "string" ? message : message.value;
}

export function describe(diagnostic: lsp.Diagnostic): HTMLElement {
  const code = element("span", { className: "code" }, String(diagnostic.code ?? ""));
  return element("span", { className: "message" }, ...withCode(textOf(diagnostic)), " ", code);
}

/** Tells whether they are for the text in the editor. If not, newer ones are on their way. */
export function mark(files: OpenFiles, { uri, version, diagnostics }: lsp.PublishDiagnosticsParams): boolean {
  files.client.sync();
  const file = files.files.find((it) => it.uri === uri);
  if (file === undefined || file.version !== version) {
    return false;
  }
  const marks = diagnostics.map(
    (diagnostic): Diagnostic => ({
      from: offsetAt(file.doc, diagnostic.range.start),
      to: offsetAt(file.doc, diagnostic.range.end),
      severity: severityOf(diagnostic),
      message: textOf(diagnostic),
      renderMessage: () => element("div", {}, describe(diagnostic), fixesFor(files, uri, diagnostic)),
    }),
  );
  file.view.dispatch(setDiagnostics(file.view.state, marks));
  return true;
}
