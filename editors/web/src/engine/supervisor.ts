// The language server across traps. A panic or a stack overflow ends an instance of the module, so another takes over.

import type * as lsp from "vscode-languageserver-protocol";
import { Instance } from "./module.ts";
import { type Message, notification, sessionMethod, type Trap } from "./protocol.ts";
import { Session } from "./session.ts";

const publishMethod = "textDocument/publishDiagnostics";
const internalError = -32603;

function describe(trap: unknown): string {
  return trap instanceof Error ? trap.message : String(trap);
}

function failureToCheck(trap: unknown): lsp.Diagnostic {
  const start = { line: 0, character: 0 };
  const message = `this file could not be checked, because of a bug in carbon-analyzer: ${describe(trap)}`;
  return { range: { start, end: start }, severity: 2, source: "carbon-analyzer", message };
}

export class Supervisor {
  private readonly module: WebAssembly.Module;
  private readonly send: (message: Message) => void;
  private readonly session = new Session();
  private instance: Instance;
  /** While it is set, it gets the server's messages in place of the client. */
  private intercepted?: Message[];
  /** The files for which the client has diagnostics. */
  private readonly diagnosed = new Set<string>();
  /** Background work has trapped, and would again until something changes. */
  private isPaused = false;
  /** The instance lacks a part of the session, which has trapped. */
  private hasGaps = false;

  constructor(module: WebAssembly.Module, send: (message: Message) => void) {
    this.module = module;
    this.send = send;
    this.instance = this.instantiate();
  }

  receive(message: Message): void {
    if (message.method === sessionMethod) {
      this.send({ jsonrpc: "2.0", id: message.id, result: this.session.replay() });
      return;
    }
    if (this.session.record(message)) {
      this.isPaused = false;
      if (this.hasGaps) {
        this.recover();
        return;
      }
    }
    try {
      this.instance.receive(message);
    } catch (trap) {
      if (message.id !== undefined) {
        // Firefox has an `InternalError` for it.
        const data: Trap = { isStackOverflow: /call stack|too much recursion/i.test(describe(trap)) };
        const error = { code: internalError, message: `the server has started again after: ${describe(trap)}`, data };
        this.send({ jsonrpc: "2.0", id: message.id, error });
      }
      this.log(trap);
      this.recover();
    }
  }

  /** Does a little background work, and tells whether there was any. */
  step(): boolean {
    try {
      return !this.isPaused && this.instance.step();
    } catch (trap) {
      this.log(trap);
      this.recover();
      this.checkEachDocument();
      this.isPaused = true;
      return false;
    }
  }

  private log(trap: unknown): void {
    this.send(notification("window/logMessage", { type: 2, message: `Starting again after: ${describe(trap)}` }));
  }

  private instantiate(): Instance {
    return new Instance(this.module, (message) => {
      if (this.intercepted === undefined) {
        this.forward(message);
      } else {
        this.intercepted.push(message);
      }
    });
  }

  private forward(message: Message): void {
    if (message.method === publishMethod) {
      const { uri, diagnostics } = message.params as lsp.PublishDiagnosticsParams;
      this.diagnosed[diagnostics.length > 0 ? "add" : "delete"](uri);
    }
    this.send(message);
  }

  /** Gives the server's messages, which the client never sees. */
  private tell(message: Message): Message[] {
    const messages: Message[] = (this.intercepted = []);
    try {
      this.instance.receive(message);
      return messages;
    } finally {
      this.intercepted = undefined;
    }
  }

  private recover(): void {
    this.restart();
    // The new instance would never withdraw these.
    for (const uri of this.diagnosed) {
      if (!this.session.documents.has(uri)) {
        this.forward(notification(publishMethod, { uri, diagnostics: [] }));
      }
    }
    this.send({ jsonrpc: "2.0", method: "carbon-analyzer/changed" });
  }

  /** A message that traps again is left out. */
  private restart(): void {
    const messages = this.session.replay();
    const traps = (message: Message) => {
      try {
        this.tell(message);
        return false;
      } catch {
        return true;
      }
    };
    this.hasGaps = false;
    for (;;) {
      this.instance = this.instantiate();
      const culprit = messages.findIndex(traps);
      if (culprit < 0) {
        return;
      }
      messages.splice(culprit, 1);
      this.hasGaps = true;
    }
  }

  /** One at a time, so that the document at fault gets a warning, and the others their diagnostics. */
  private checkEachDocument(): void {
    for (const { uri, version } of this.session.documents.values()) {
      let diagnostics: lsp.Diagnostic[];
      try {
        const request = { ...notification("textDocument/diagnostic", { textDocument: { uri } }), id: "check" };
        const response = this.tell(request).find(({ id }) => id === request.id);
        diagnostics = (response?.result as lsp.FullDocumentDiagnosticReport | undefined)?.items ?? [];
      } catch (trap) {
        diagnostics = [failureToCheck(trap)];
        this.restart();
      }
      this.forward(notification(publishMethod, { uri, version, diagnostics }));
    }
  }
}
