// The native language server, to compare the engine with.

import { spawn } from "node:child_process";
import * as path from "node:path";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver-protocol/node";
import { checkout } from "./engine.ts";

export async function startNative(profile: "debug" | "release", rootUri: string | null, initializationOptions = {}) {
  const folder = process.env.CARBON_ANALYZER_DIR ?? path.join(checkout, "target", profile);
  const child = spawn(path.join(folder, "carbon-analyzer"), ["lsp"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createProtocolConnection(new StreamMessageReader(child.stdout), new StreamMessageWriter(child.stdin));
  child.on("close", () => {
    connection.dispose();
  });
  connection.listen();
  await connection.sendRequest("initialize", { rootUri, capabilities: {}, initializationOptions });
  await connection.sendNotification("initialized", {});
  return { connection, stop: () => child.kill() };
}
