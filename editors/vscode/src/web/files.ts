// The worker can't reach the workspace, so it is sent the Carbon files and configurations, and each change to them.

import * as vscode from "vscode";
import type { StoredFile } from "../../../web/src/engine/protocol";

/** Each read may be a request to a code host. */
const readsAtOnce = 16;

const nameOf = ({ path }: vscode.Uri) => path.slice(path.lastIndexOf("/") + 1);
const isWanted = (uri: vscode.Uri) => /\.carbon$|^carbon-analyzer\.toml$/.test(nameOf(uri));
const isSkipped = (name: string) => name.startsWith(".") || name === "node_modules";

function isInWorkspace(uri: vscode.Uri): boolean {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  return folder !== undefined && !uri.path.slice(folder.uri.path.length).split("/").some(isSkipped);
}

export class FileMirror implements vscode.Disposable {
  /** Changes are chained on this promise, so that an older text never follows a newer one. It never rejects. */
  idle = Promise.resolve();
  private readonly subscriptions: vscode.Disposable;

  constructor(
    private readonly log: vscode.LogOutputChannel,
    private readonly send: (files: StoredFile[]) => void,
  ) {
    const watcher = vscode.workspace.createFileSystemWatcher("**/*");
    const follow = (uri: vscode.Uri) => {
      this.update([uri].filter(isInWorkspace));
    };
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(follow),
      watcher.onDidDelete(follow),
      // A folder changes whenever something in it does.
      watcher.onDidChange((uri) => {
        this.update([uri].filter(isWanted).filter(isInWorkspace));
      }),
      // Not every file system has a watcher, but the user's own changes are always known.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        follow(uri);
      }),
      vscode.workspace.onDidCreateFiles(({ files }) => {
        files.forEach(follow);
      }),
      vscode.workspace.onDidDeleteFiles(({ files }) => {
        files.forEach(follow);
      }),
      vscode.workspace.onDidRenameFiles(({ files }) => {
        this.update(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]).filter(isInWorkspace));
      }),
      vscode.workspace.onDidChangeWorkspaceFolders(({ added }) => {
        this.update(added.map(({ uri }) => uri));
      }),
    );
    this.update((vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  /** Replaces all that the server has at or below these places. */
  private update(places: vscode.Uri[]): void {
    if (places.length > 0) {
      this.idle = this.idle.then(async () => {
        this.send([...places.map((uri) => ({ uri: uri.toString() })), ...(await this.read(places))]);
      });
    }
  }

  /** It walks the folders itself, because a virtual file system need not offer a search. */
  private async read(places: vscode.Uri[]): Promise<StoredFile[]> {
    const { fs } = vscode.workspace;
    const files: StoredFile[] = [];
    const pending = places.map((uri): [vscode.Uri, vscode.FileType?] => [uri]);
    const visit = async ([uri, knownType]: (typeof pending)[number]) => {
      try {
        const type = knownType ?? (await fs.stat(uri)).type;
        // A link to a folder has another type, and is not followed.
        if (type === vscode.FileType.Directory) {
          for (const [name, type] of await fs.readDirectory(uri)) {
            if (!isSkipped(name)) {
              pending.push([vscode.Uri.joinPath(uri, name), type]);
            }
          }
        } else if (isWanted(uri)) {
          files.push({ uri: uri.toString(), text: new TextDecoder().decode(await fs.readFile(uri)) });
        }
      } catch (error) {
        if (!(error instanceof vscode.FileSystemError && error.code === "FileNotFound")) {
          this.log.warn(`Cannot read ${uri.toString()}`, error);
        }
      }
    };
    while (pending.length > 0) {
      await Promise.all(pending.splice(-readsAtOnce).map(visit));
    }
    return files;
  }
}
