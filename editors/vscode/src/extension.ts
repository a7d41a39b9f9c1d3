// The entry on the desktop and on a remote machine, where the server is a process.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { debugProgram } from "./debug";
import { findServer } from "./executable";
import { activateOn } from "./features";
import type { Platform } from "./platform";
import { linkFaults, runProgram } from "./run";
import { offerSchema } from "./schema";
import * as settings from "./settings";

export { deactivate } from "./features";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const createClient: Platform["createClient"] = async (log, options) => {
    const command = await findServer(context.extensionUri);
    if (command === undefined) {
      log.error(`Found no program at or named ${settings.serverPath() ?? "carbon-analyzer"}`);
      void reportMissingServer();
      return undefined;
    }
    log.info(`Starting ${command}`);
    return new LanguageClient(settings.section, settings.displayName, { command, args: ["lsp"] }, options);
  };
  context.subscriptions.push(linkFaults());
  const server = await activateOn({ createClient, runProgram, debugProgram }, context);
  offerSchema(context).catch((error: unknown) => {
    server.log.warn("The schema of carbon-analyzer.toml was not offered.", error);
  });
}

async function reportMissingServer(): Promise<void> {
  const advice =
    settings.serverPath() === undefined
      ? "Build it with scripts/demo in a checkout of carbon-analyzer, then put target/release on PATH or set"
      : "Build it with scripts/demo in a checkout of carbon-analyzer, or correct or clear";
  const choice = await vscode.window.showErrorMessage(
    `The carbon-analyzer server was not found. ${advice} ${settings.serverPathKey}.`,
    "Open Settings",
  );
  if (choice !== undefined) {
    await vscode.commands.executeCommand("workbench.action.openSettings", settings.serverPathKey);
  }
}
