// The entry in a browser, as on vscode.dev, where the server is WebAssembly in a worker.

import * as vscode from "vscode";
import { LanguageClient, type Middleware, RequestType, State } from "vscode-languageclient/browser";
import { type Engine, startWorker } from "../../../web/src/engine/client";
import { notification, ownScheme, readFileMethod, setFilesMethod } from "../../../web/src/engine/protocol";
import { activateOn } from "../features";
import { messageOf, warn } from "../messages";
import type { Platform } from "../platform";
import * as settings from "../settings";
import { FileMirror } from "./files";
import { runProgram } from "./run";

export { deactivate } from "../features";

const readFileRequest = new RequestType<{ uri: string }, string | null, unknown>(readFileMethod);

/** The others would give the size of the code, which takes LLVM. */
const keepLensesThatRun: Middleware["provideCodeLenses"] = async (document, token, next) =>
  (await next(document, token))?.filter(({ command }) => command?.command === "carbon-analyzer.run");

/** The extension's own URIs need not be ones that a browser can fetch, so VS Code reads both files. */
async function loadEngine(extension: vscode.Uri): Promise<Engine> {
  const read = async (name: string) => (await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, "dist", name))).slice();
  const [module, worker] = await Promise.all([read("engine.wasm"), read("worker.js")]);
  return { module: await WebAssembly.compile(module), script: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })) };
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  let loaded: Engine | undefined;
  const engine = async () => (loaded ??= await loadEngine(context.extensionUri));

  const createClient: Platform["createClient"] = async (log, options) => {
    let worker: Worker;
    try {
      worker = startWorker(await engine());
    } catch (error) {
      warn(`the server could not be loaded: ${messageOf(error)}`);
      return undefined;
    }
    log.info("Starting the server in a web worker");
    const mirror = new FileMirror(log, (files) => {
      worker.postMessage(notification(setFilesMethod, { files }));
    });
    // Until it has the closed files, the server would report each import of one.
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Reading Carbon files" }, () => mirror.idle);
    const middleware = { ...options.middleware, provideCodeLenses: keepLensesThatRun };
    const client = new LanguageClient(settings.section, settings.displayName, worker, { ...options, middleware });
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Stopped) {
        mirror.dispose();
        worker.terminate();
      }
    });
    return client;
  };

  const platform: Platform = {
    createClient,
    runProgram: async (it, lens) => runProgram(it, await engine(), lens),
    debugProgram: () => Promise.reject(new Error("debugging needs the installed program, which a browser can't start")),
  };
  const server = await activateOn(platform, context);
  context.subscriptions.push(
    vscode.workspace.registerTextDocumentContentProvider(ownScheme, {
      provideTextDocumentContent: (uri) => server.request(readFileRequest, { uri: uri.toString() }),
    }),
  );
}
