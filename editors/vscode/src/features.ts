// All that the extension does, on the desktop and in a browser.

import * as vscode from "vscode";
import { CodeViews } from "./code-view/controller";
import { DuplicateFilter } from "./duplicates";
import { evaluate } from "./evaluate";
import { messageOf, warn } from "./messages";
import type { Platform } from "./platform";
import type { CodeViewParams, InDocument } from "./protocol";
import { Server } from "./server";
import { section, serverPathKey } from "./settings";
import { showStatus } from "./status";
import { checkWorkspace, provideCheckTask } from "./tasks";
import { Tour, type TourStep } from "./tour";

let activeServer: Server | undefined;

export async function activateOn(platform: Platform, context: vscode.ExtensionContext): Promise<Server> {
  const duplicates = new DuplicateFilter(context.globalState);
  const server = new Server(platform, { handleDiagnostics: duplicates.handle });
  activeServer = server;
  const started = server.ensureStarted();
  const codeViews = new CodeViews(server, context.workspaceState);
  const tour = new Tour(context.extensionUri);

  /** A command that needs the server, and whose failure is a message for the user. */
  const command = (id: string, run: (argument: never) => unknown) =>
    vscode.commands.registerCommand(id, async (argument: never) => {
      try {
        if (await server.ensureStarted()) {
          await run(argument);
        }
      } catch (error) {
        warn(messageOf(error));
      }
    });

  context.subscriptions.push(
    duplicates,
    codeViews,
    showStatus(server),
    provideCheckTask(server),
    command(`${section}.showLlvmIr`, () => codeViews.show("llvm-ir")),
    command(`${section}.showAssembly`, () => codeViews.show("assembly")),
    command(`${section}.showPasses`, () => codeViews.show("passes")),
    command(`${section}.explain`, () => codeViews.toggleExplanations()),
    // A menu passes its editor's URI, and a lens the name of a picker.
    command(`${section}.configureCodeView`, (name: unknown) =>
      codeViews.configure(typeof name === "string" ? name : undefined),
    ),
    command(`${section}.compare`, () => codeViews.compare()),
    command(`${section}.evaluate`, () => {
      evaluate(server);
    }),
    command(`${section}.run`, () => platform.runProgram(server)),
    command(`${section}.debug`, () => platform.debugProgram(server)),
    command(`${section}.check`, () => checkWorkspace(server)),
    command(`${section}.openTour`, (step?: TourStep) => tour.open(step)),
    // The server's completions name these two.
    command("carbon-analyzer.showSignature", () => vscode.commands.executeCommand("editor.action.triggerParameterHints")),
    command("carbon-analyzer.complete", () => vscode.commands.executeCommand("editor.action.triggerSuggest")),
    // The server's lenses name these three.
    command("carbon-analyzer.showCodeView", (params: CodeViewParams) => codeViews.showAt(params)),
    command("carbon-analyzer.run", (params: InDocument) => platform.runProgram(server, params)),
    command("carbon-analyzer.debug", (params: InDocument) => platform.debugProgram(server, params)),
    vscode.commands.registerCommand(`${section}.restart`, () => server.restart()),
    vscode.commands.registerCommand(`${section}.showLog`, () => {
      server.log.show(true);
    }),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration(serverPathKey)) {
        await server.restart();
      } else if (change.affectsConfiguration(section)) {
        await server.sendSettings();
      }
    }),
  );
  if (await started) {
    await codeViews.restore();
  }
  return server;
}

export async function deactivate(): Promise<void> {
  await activeServer?.dispose();
}
