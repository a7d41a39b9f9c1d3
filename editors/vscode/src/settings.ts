import * as vscode from "vscode";
import type { CodeOptions, ServerSettings } from "./protocol";

export const section = "carbonAnalyzer";
export const displayName = "Carbon Analyzer";
export const serverPathKey = `${section}.server.path`;
export const hideDuplicatesKey = `${section}.diagnostics.hideDuplicates`;

/** An empty setting is left out, so that the server's default applies. */
function text(key: string): string | undefined {
  const value = vscode.workspace.getConfiguration(section).get(key);
  return typeof value === "string" && value !== "" ? value : undefined;
}

function isOn(key: string): boolean {
  return vscode.workspace.getConfiguration(section).get(key) === true;
}

/** VS Code ignores an untrusted workspace's value, as package.json lists this setting as restricted. */
export function serverPath(): string | undefined {
  return text("server.path");
}

/** What the user wants in the launch configuration of "Debug Program". */
export function debugConfiguration(): Partial<vscode.DebugConfiguration> {
  return vscode.workspace.getConfiguration(section).get("debug.configuration") ?? {};
}

export function hidesDuplicates(): boolean {
  return isOn("diagnostics.hideDuplicates");
}

/** What was `picked` in a code view wins over the settings. */
export function forServer(picked: CodeOptions): ServerSettings {
  return {
    language: text("dialect"),
    core: text("core"),
    closedFiles: text("diagnostics.closedFiles"),
    inlayHints: {
      values: isOn("inlayHints.values"),
      ranges: isOn("inlayHints.ranges"),
      conversions: isOn("inlayHints.conversions"),
      parameterNames: isOn("inlayHints.parameterNames"),
    },
    codeViews: {
      plugin: true,
      lenses: isOn("codeView.lenses"),
      target: text("codeView.target"),
      cpu: text("codeView.cpu"),
      features: text("codeView.features"),
      optLevel: text("codeView.optLevel"),
      encodings: isOn("codeView.encodings"),
      loops: isOn("codeView.loops"),
      remarks: isOn("codeView.remarks"),
      cycles: isOn("codeView.cycles"),
      ...picked,
    },
  };
}
