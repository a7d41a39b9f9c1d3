// A web extension that offers a workspace in memory, as github.dev offers a repository. It has no search.

import { packageExtension } from "./stand-in.mts";

export const scheme = "memfs";

const manifest = {
  name: "virtual-files",
  publisher: "test",
  version: "0.0.1",
  engines: { vscode: "^1.90.0" },
  browser: "main.js",
  files: ["main.js"],
  activationEvents: [`onFileSystem:${scheme}`],
  capabilities: { untrustedWorkspaces: { supported: true }, virtualWorkspaces: true },
  contributes: { commands: [{ command: "virtual.pull", title: "Virtual: Pull" }] },
};

/** Each pull writes the next of `pulls`, in which `null` deletes a file. */
export function packageVirtualFiles(folder: string, files: Record<string, string>, pulls: Record<string, string | null>[]) {
  const code = `
const vscode = require("vscode");
const files = new Map(Object.entries(${JSON.stringify(files)}));
const pulls = ${JSON.stringify(pulls)};
const changes = new vscode.EventEmitter();
const below = (folder) => [...files.keys()].filter((path) => path.startsWith(folder + "/"));
function typeOf(path) {
  if (files.has(path)) return vscode.FileType.File;
  if (below(path).length > 0) return vscode.FileType.Directory;
  throw vscode.FileSystemError.FileNotFound(path);
}
function refuse() {
  throw vscode.FileSystemError.NoPermissions();
}
function write(path, text) {
  const type = text === null ? "Deleted" : files.has(path) ? "Changed" : "Created";
  text === null ? files.delete(path) : files.set(path, text);
  changes.fire([{ type: vscode.FileChangeType[type], uri: vscode.Uri.from({ scheme: "${scheme}", path }) }]);
}
exports.activate = () => {
  vscode.workspace.registerFileSystemProvider("${scheme}", {
    onDidChangeFile: changes.event,
    watch: () => new vscode.Disposable(() => {}),
    stat: ({ path }) => ({ type: typeOf(path), ctime: 0, mtime: 0, size: 0 }),
    readDirectory: ({ path }) =>
      [...new Set(below(path).map((file) => file.slice(path.length + 1).split("/")[0]))].map((name) => [name, typeOf(path + "/" + name)]),
    readFile: ({ path }) => typeOf(path) && new TextEncoder().encode(files.get(path)),
    writeFile: ({ path }, bytes) => write(path, new TextDecoder().decode(bytes)),
    createDirectory: refuse,
    delete: refuse,
    rename: refuse,
  }, { isCaseSensitive: true });
  vscode.commands.registerCommand("virtual.pull", () => Object.entries(pulls.shift()).forEach((entry) => write(...entry)));
};
`;
  return packageExtension(folder, manifest, code);
}
