import * as vscode from "vscode";

/** A message may quote the workspace, and VS Code would turn `[x](command:y)` into a live link. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}

export function count(number: number, noun: string): string {
  return `${String(number)} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function warn(message: string): void {
  void vscode.window.showWarningMessage(`carbon-analyzer: ${withoutLinks(message)}`);
}
