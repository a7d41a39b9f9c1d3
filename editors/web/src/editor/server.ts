// The LSP client, connected to the engine's worker.

import { hoverTooltips, LSPClient, serverCompletion, signatureHelp, type Transport } from "@codemirror/lsp-client";
import DOMPurify from "dompurify";
import type * as lsp from "vscode-languageserver-protocol";
import { type Engine, startWorker } from "../engine/client.ts";
import { carbon } from "./language.ts";
import { filesOf, OpenFiles, rootUri } from "./workspace.ts";

export async function loadEngine(): Promise<Engine> {
  const response = await fetch(ENGINE_FILES.module);
  if (!response.ok) {
    throw new Error(`${ENGINE_FILES.module} gave status ${String(response.status)}`);
  }
  // Streaming needs this type, which some static hosts don't give.
  const canStream = response.headers.get("Content-Type") === "application/wasm";
  const module = await (canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer()));
  return { module, script: ENGINE_FILES.script };
}

/** The editor works while the engine loads, and its messages wait. */
function transportTo(worker: Promise<Worker>): Transport {
  const whenLoaded = (use: (worker: Worker) => void) => void worker.then(use, () => undefined);
  return {
    send: (message) => {
      whenLoaded((it) => {
        it.postMessage(JSON.parse(message));
      });
    },
    subscribe: (receive) => {
      whenLoaded((it) => {
        it.onmessage = ({ data }) => {
          receive(JSON.stringify(data));
        };
      });
    },
    unsubscribe: () => {
      whenLoaded((it) => (it.onmessage = null));
    },
  };
}

interface Listeners {
  diagnostics(params: lsp.PublishDiagnosticsParams): void;
  failure(error: unknown): void;
}

export function connect(engine: Promise<Engine>, listeners: Listeners): OpenFiles {
  const worker = engine.then(startWorker);
  worker.then(
    (it) =>
      (it.onerror = () => {
        listeners.failure(new Error("its worker has failed"));
      }),
    (error: unknown) => {
      listeners.failure(error);
    },
  );
  const textDocument: lsp.TextDocumentClientCapabilities = {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix", "refactor"] } } },
    // With a snippet, the client would drop the import that a completion adds.
    completion: { completionItem: { snippetSupport: false } },
  };
  const client = new LSPClient({
    rootUri,
    initializationOptions: { inlayHints: { parameterNames: false }, codeViews: { plugin: true, lenses: false } },
    workspace: (it) => new OpenFiles(it),
    // On a slow connection, the first request waits for the download.
    timeout: 600_000,
    sanitizeHTML: (html) => DOMPurify.sanitize(html),
    highlightLanguage: (name) => (name === "carbon" ? carbon : null),
    notificationHandlers: {
      "textDocument/publishDiagnostics": (_, params: lsp.PublishDiagnosticsParams) => {
        listeners.diagnostics(params);
        return true;
      },
    },
    extensions: [serverCompletion({ override: true }), hoverTooltips(), signatureHelp(), { clientCapabilities: { textDocument } }],
  });
  return filesOf(client.connect(transportTo(worker)));
}
