// Runs a program in the interpreter, with a terminal for its input and output.

import * as vscode from "vscode";
import { RequestType } from "vscode-languageclient";
import { describeEnding, type Engine, Interpreter } from "../../../web/src/engine/client";
import { type Message, sessionMethod } from "../../../web/src/engine/protocol";
import { identify, requireCarbonEditor, reveal, toLocation } from "../documents";
import type { InDocument } from "../protocol";
import type { Server } from "../server";

const sessionRequest = new RequestType<object, Message[], unknown>(sessionMethod);
const keys = { interrupt: "\x03", endOfInput: "\x04", enter: "\r", erase: "\x7f" };

/**
 * A worker can't wait for a key. So a program that has read all its input is run again once there is more, and as it
 * does the same each time, what it has printed before is skipped.
 */
class ProgramTerminal implements vscode.Pseudoterminal {
  private readonly writes = new vscode.EventEmitter<string>();
  readonly onDidWrite = this.writes.event;
  private input = "";
  private isInputOpen = true;
  /** The characters that have been typed since the last Enter. */
  private line: string[] = [];
  private hasEnded = false;
  private wake?: () => void;

  constructor(
    private readonly interpreter: Interpreter,
    private readonly textDocument: { uri: string },
  ) {}

  open(): void {
    void this.run();
  }

  close(): void {
    this.hasEnded = true;
    this.interpreter.dispose();
    this.wake?.();
  }

  handleInput(typed: string): void {
    // Arrows and the like arrive as escape sequences.
    for (const key of typed.startsWith("\x1b") ? "" : typed) {
      if (this.hasEnded) {
        return;
      } else if (key === keys.interrupt) {
        this.end("Stopped");
      } else if (key === keys.enter) {
        this.print("\n");
        this.submit("\n");
      } else if (key === keys.endOfInput) {
        this.isInputOpen &&= this.line.length > 0;
        this.submit("");
      } else if (key === keys.erase) {
        this.print(this.line.pop() === undefined ? "" : "\b \b");
      } else {
        this.line.push(key);
        this.print(key);
      }
    }
  }

  private submit(ending: string): void {
    this.input += this.line.splice(0).join("") + ending;
    this.wake?.();
  }

  private print(text: string): void {
    this.writes.fire(text.replaceAll("\n", "\r\n"));
  }

  private end(message: string): void {
    this.print(`\n[${message.replaceAll(/\p{Cc}/gu, " ")}]\n`);
    this.close();
  }

  private async run(): Promise<void> {
    let shown = 0;
    while (!this.hasEnded) {
      let printed = 0;
      const moreInput = new Promise<void>((resolve) => (this.wake = resolve));
      const { textDocument, input, isInputOpen } = this;
      const ending = await this.interpreter.run({ textDocument, input, isInputOpen }, (text) => {
        this.print(text.slice(Math.max(0, shown - printed)));
        printed += text.length;
      });
      shown = printed;
      if (ending.state === "awaitsInput") {
        await moreInput;
      } else if (ending.state !== "cancelled") {
        this.end(describeEnding(ending));
        await ("location" in ending && ending.location && reveal(toLocation(ending.location)));
      }
    }
  }
}

let lastTerminal: vscode.Terminal | undefined;

export async function runProgram(server: Server, engine: Engine, lens?: InDocument): Promise<void> {
  const textDocument = lens?.textDocument ?? identify(requireCarbonEditor().document);
  const interpreter = new Interpreter(engine, await server.request(sessionRequest, {}));
  lastTerminal?.dispose();
  lastTerminal = vscode.window.createTerminal({ name: "Run", pty: new ProgramTerminal(interpreter, textDocument), isTransient: true });
  lastTerminal.show();
}
