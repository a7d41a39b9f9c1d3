// Runs VS Code, as code-server, with the packaged extension in a scratch profile.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { createInterface } from "node:readline";

const quietProfile = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "extensions.autoUpdate": false,
  "extensions.autoCheckUpdates": false,
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "files.autoSave": "off",
  // Otherwise a terminal's text is drawn, and cannot be read.
  "terminal.integrated.gpuAcceleration": "off",
};

export interface CodeServer {
  url: URL;
  /** In a remote window, these are where a user sets paths. */
  setMachineSettings(settings: object): void;
  readUserSettings(): Record<string, unknown>;
  stop(): Promise<void>;
}

export function writeSettings(folder: string, settings: object): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, "settings.json"), JSON.stringify(settings));
}

export async function startCodeServer(home: string, packages: string[], userSettings: object): Promise<CodeServer> {
  writeSettings(path.join(home, "data/User"), { ...quietProfile, ...userSettings });
  const setMachineSettings = (settings: object) => {
    writeSettings(path.join(home, "data/Machine"), settings);
  };
  setMachineSettings({});
  const readUserSettings = () =>
    JSON.parse(readFileSync(path.join(home, "data/User/settings.json"), "utf8")) as Record<string, unknown>;
  // Without VSCODE_CLI, extensions get the PATH of a login shell instead of this one.
  // Without HISTFILE, a terminal's shell writes to the home folder while that is being removed.
  const env = { PATH: process.env.PATH, HOME: home, EXTENSIONS_GALLERY: "{}", VSCODE_CLI: "1", HISTFILE: "/dev/null" };
  const profile = ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`];
  // The launcher splits its arguments at spaces, which the checkout's path may have.
  const installs = packages.flatMap((vsix) => {
    copyFileSync(vsix, path.join(home, path.basename(vsix)));
    return ["--install-extension", path.basename(vsix)];
  });
  execFileSync("code-server", [...profile, ...installs], { env, cwd: home });

  const options = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check --disable-proxy";
  // In a process group of its own, so that the extension host and the language server stop with it.
  const child = spawn("code-server", [...profile, ...options.split(" ")], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  let errors = "";
  child.stderr.on("data", (chunk) => (errors += String(chunk)));
  const exited = once(child, "exit");
  const stop = async () => {
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      process.kill(-child.pid, "SIGKILL");
    }
    await exited;
  };
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => void stop().then(() => process.exit(1)));
  }

  for await (const line of createInterface(child.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address !== undefined) {
      child.stdout.resume();
      return { url: new URL(address), setMachineSettings, readUserSettings, stop };
    }
  }
  throw new Error(`code-server exited before it listened:\n${errors}`);
}
