import type * as vscode from "vscode";
import type { BaseLanguageClient, LanguageClientOptions } from "vscode-languageclient";
import type { InDocument } from "./protocol";
import type { Server } from "./server";

/** What differs between the desktop and a browser. Only the desktop's entry may import Node's modules. */
export interface Platform {
  /** A client that has not started. If there can be none, it tells the user why. */
  createClient: (log: vscode.LogOutputChannel, options: LanguageClientOptions) => Promise<BaseLanguageClient | undefined>;
  runProgram: (server: Server, lens?: InDocument) => Promise<void>;
  debugProgram: (server: Server, lens?: InDocument) => Promise<void>;
}
