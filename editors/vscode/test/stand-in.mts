// Extensions that take the names of others. That for the official Carbon extension reports an error on command.

import { mkdirSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { createVSIX } from "@vscode/vsce";

const manifest = {
  name: "carbon-vscode",
  publisher: "carbon-lang",
  version: "0.0.1",
  engines: { vscode: "^1.90.0" },
  main: "main.js",
  files: ["main.js"],
  activationEvents: ["onLanguage:carbon"],
  capabilities: { untrustedWorkspaces: { supported: true } },
  contributes: {
    languages: [
      { id: "carbon", extensions: [".carbon"] },
      { id: "carbon-testdata", filenamePatterns: ["**/testdata/**/*.carbon"] },
    ],
    commands: [{ command: "carbon.lsp.restart", title: "Stand-in: Report" }],
  },
};

const main = `
const vscode = require("vscode");
exports.activate = () => vscode.commands.registerCommand("carbon.lsp.restart", () => {
  const { document, selection } = vscode.window.activeTextEditor;
  const diagnostic = Object.assign(new vscode.Diagnostic(selection, "the same error"), { source: "carbon" });
  vscode.languages.createDiagnosticCollection("carbon").set(document.uri, [diagnostic]);
});
`;

/** Has the name and the setting of Even Better TOML, which only a marketplace has. */
const tomlManifest = {
  name: "even-better-toml",
  publisher: "tamasfe",
  version: "0.0.1",
  engines: { vscode: "^1.90.0" },
  files: ["main.js"],
  contributes: { configuration: { properties: { "evenBetterToml.schema.associations": { type: "object" } } } },
};

/** Starts the real `lldb-dap`, as LLVM's own extension does, which only a marketplace has. */
const debuggerManifest = {
  name: "lldb-dap",
  publisher: "llvm-vs-code-extensions",
  version: "0.0.1",
  engines: { vscode: "^1.90.0" },
  files: ["main.js"],
  contributes: { debuggers: [{ type: "lldb-dap", label: "LLDB", program: "/usr/bin/lldb-dap-22" }] },
};

export async function packageExtension(folder: string, description: object, code = main): Promise<string> {
  mkdirSync(folder);
  writeFileSync(path.join(folder, "package.json"), JSON.stringify(description));
  writeFileSync(path.join(folder, "main.js"), code);
  const packagePath = `${folder}.vsix`;
  await createVSIX({ cwd: folder, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}

export const packageStandIn = (folder: string) => packageExtension(folder, manifest);
export const packageTomlStandIn = (folder: string) => packageExtension(folder, tomlManifest);
export const packageDebuggerStandIn = (folder: string) => packageExtension(folder, debuggerManifest);
