// The engine in this process, as its worker would run it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as path from "node:path";
import type * as lsp from "vscode-languageserver-protocol";
import { type Message, notification } from "../src/engine/protocol.ts";
import { Supervisor } from "../src/engine/supervisor.ts";

export const checkout = path.join(import.meta.dirname, "../../..");
export const moduleBytes = readFileSync(path.join(import.meta.dirname, "../out/engine/engine.wasm"));
const module = new WebAssembly.Module(moduleBytes);

export class Client {
  readonly received: Message[] = [];
  /** Sees each message while the engine is sending it. */
  listener?: (message: Message) => void;
  private readonly supervisor = new Supervisor(module, (message) => {
    this.listener?.(message);
    this.received.push(message);
  });
  private count = 0;

  constructor(rootUri: string, initializationOptions = {}) {
    this.request("initialize", { rootUri, capabilities: {}, initializationOptions });
  }

  notify(method: string, params: object): void {
    this.send(notification(method, params));
  }

  request(method: string, params: object): Message {
    const id = ++this.count;
    this.send({ ...notification(method, params), id });
    return this.received.findLast((message) => message.id === id) ?? assert.fail(`${method} has no answer`);
  }

  open(uri: string, text: string): void {
    this.notify("textDocument/didOpen", { textDocument: { uri, languageId: "carbon", version: 0, text } });
  }

  /** Those that were pushed last. */
  diagnostics(uri: string): lsp.Diagnostic[] {
    const pushed = this.sent("textDocument/publishDiagnostics") as lsp.PublishDiagnosticsParams[];
    return pushed.findLast((params) => params.uri === uri)?.diagnostics ?? assert.fail(`${uri} has no diagnostics`);
  }

  codes(uri: string): unknown[] {
    return [...new Set(this.diagnostics(uri).map(({ code }) => code))];
  }

  /** The parameters of each message with this method. */
  sent(method: string): unknown[] {
    return this.received.filter((message) => message.method === method).map(({ params }) => params);
  }

  private send(message: Message): void {
    this.supervisor.receive(message);
    while (this.supervisor.step());
  }
}
