import * as vscode from "vscode";
import {
  type BaseLanguageClient,
  DidChangeConfigurationNotification,
  InlayHintRequest,
  type Middleware,
  type RequestType,
  type StaticFeature,
} from "vscode-languageclient";
import { documentSelector } from "./documents";
import { unsavedHeaders } from "./headers";
import type { Platform } from "./platform";
import { changedNotification, type CodeOptions, type ServerSettings } from "./protocol";
import * as settings from "./settings";

/** The server pushes diagnostics to a client that it can't ask to pull again. They come sooner, and can be filtered. */
const pushedDiagnostics: StaticFeature = {
  fillClientCapabilities: (capabilities) => {
    delete capabilities.workspace?.diagnostics;
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

/** VS Code asks once for a word and filters the answer, so a request that typing overtakes would leave it without a list. */
const completeDespiteTyping: Middleware["provideCompletionItem"] = async (document, position, context, token, next) => {
  for (;;) {
    const { version } = document;
    const list = await next(document, position, context, token);
    if (list || token.isCancellationRequested || document.version === version) {
      return list;
    }
  }
};

/** The language server, across restarts. */
export class Server {
  readonly log = vscode.window.createOutputChannel(settings.displayName, { log: true });
  private readonly changes = new vscode.EventEmitter<void>();
  /** It has started or stopped, or says that its earlier answers may no longer hold. */
  readonly onDidChange = this.changes.event;
  /** Starts and stops are chained on this promise, so that they never overlap. It never rejects. */
  private current: Promise<BaseLanguageClient | undefined> = Promise.resolve(undefined);
  private picked: CodeOptions = {};

  constructor(
    private readonly platform: Platform,
    private readonly middleware: Middleware,
  ) {}

  get settings(): ServerSettings {
    return settings.forServer(this.picked);
  }

  /** Starts the server unless it runs. Commands call this, since the user may have installed it by now. */
  async ensureStarted(): Promise<boolean> {
    this.current = this.current.then((client) => (client?.needsStop() ? client : this.start()));
    return (await this.current) !== undefined;
  }

  async restart(): Promise<void> {
    this.stop();
    await this.ensureStarted();
  }

  async isRunning(): Promise<boolean> {
    return (await this.current)?.isRunning() ?? false;
  }

  async request<Params, Result>(
    type: RequestType<Params, Result, unknown>,
    params: Params,
    token?: vscode.CancellationToken,
  ): Promise<Result> {
    const client = await this.current;
    if (!client?.isRunning()) {
      throw new Error("the server is not running");
    }
    return token ? client.sendRequest<Result>(type.method, params, token) : client.sendRequest<Result>(type.method, params);
  }

  /** Overrides the settings of code views and lenses until the window closes. `undefined` forgets every override. */
  async pick(options: CodeOptions | undefined): Promise<void> {
    this.picked = options ? { ...this.picked, ...options } : {};
    await this.sendSettings();
  }

  async sendSettings(): Promise<void> {
    const client = await this.current;
    if (!client?.isRunning()) {
      return;
    }
    await client.sendNotification(DidChangeConfigurationNotification.type, { settings: this.settings });
    for (const { document } of vscode.window.visibleTextEditors) {
      client.getFeature(InlayHintRequest.method).getProvider(document)?.onDidChangeInlayHints.fire();
    }
    this.changes.fire();
  }

  async dispose(): Promise<void> {
    this.changes.dispose();
    this.stop();
    await this.current;
    this.log.dispose();
  }

  private stop(): void {
    this.current = this.current.then(async (client) => {
      await client?.dispose().catch((error: unknown) => {
        this.log.warn("The server did not stop cleanly.", error);
      });
      return undefined;
    });
  }

  private async start(): Promise<BaseLanguageClient | undefined> {
    const client = await this.platform.createClient(this.log, {
      documentSelector: documentSelector(),
      initializationOptions: () => this.settings,
      middleware: { ...this.middleware, provideCompletionItem: completeDespiteTyping },
      outputChannel: this.log,
    });
    if (client === undefined) {
      return undefined;
    }
    client.registerFeature(pushedDiagnostics);
    client.registerFeature(unsavedHeaders(client));
    client.onNotification(changedNotification, () => {
      this.changes.fire();
    });
    client.onDidChangeState(() => {
      this.changes.fire();
    });
    // The client shows its own failure to start.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }
}
