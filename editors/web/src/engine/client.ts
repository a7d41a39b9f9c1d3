// The page's side of the engine, for the playground and the VS Code extension.

import { type Message, notification, type Trap } from "./protocol.ts";

export interface Engine {
  module: WebAssembly.Module;
  /** The address of the worker's script. */
  script: string;
}

export function startWorker({ module, script }: Engine): Worker {
  const worker = new Worker(script);
  worker.postMessage(module);
  return worker;
}

export interface Place {
  uri: string;
  range: Record<"start" | "end", { line: number; character: number }>;
}

export type Ending =
  | { state: "exited"; status: number }
  | { state: "awaitsInput" }
  | { state: "stopped"; message: string; calls?: string[]; location?: Place | null }
  | { state: "refused"; message: string; location?: Place }
  | { state: "cancelled" };

export interface Program {
  textDocument: { uri: string };
  input: string;
  isInputOpen?: boolean;
}

function endingOf({ result, error }: Message): Ending {
  if (error === undefined) {
    return result as Ending;
  }
  const data = error.data as Partial<Trap & { location: Place }> | undefined;
  return data?.isStackOverflow
    ? { state: "stopped", message: "its calls nest more deeply than the browser's stack allows; the installed program runs deeper ones" }
    : { state: "refused", message: error.message, location: data?.location };
}

/** How a run has ended, in words for the user. */
export function describeEnding(ending: Exclude<Ending, { state: "awaitsInput" }>): string {
  switch (ending.state) {
    case "exited":
      return `Exit status ${String(ending.status)}`;
    case "stopped":
      return `The program was stopped${ending.calls?.[0] ? ` in \`${ending.calls[0]}\`` : ""}: ${ending.message}`;
    case "refused":
      return `Not run: ${ending.message}`;
    case "cancelled":
      return "Stopped";
  }
}

/** Runs programs in a worker of its own, so that the language server goes on, and a run can be ended at any time. */
export class Interpreter {
  private readonly worker: Worker;
  private finish?: (ending: Ending) => void;

  /** `session` is the server's answer to `carbon-analyzer/session`. */
  constructor(engine: Engine, session: Message[]) {
    this.worker = startWorker(engine);
    this.worker.onerror = () => this.finish?.({ state: "refused", message: "the interpreter could not be loaded" });
    for (const message of session) {
      this.worker.postMessage(message);
    }
  }

  /** One at a time. */
  run(program: Program, print: (text: string) => void): Promise<Ending> {
    const request = { ...notification("carbon-analyzer/interpret", program), id: "run" };
    return new Promise((resolve) => {
      this.finish = resolve;
      this.worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if (data.method === "carbon-analyzer/output") {
          print((data.params as { text: string }).text);
        } else if (data.id === request.id) {
          resolve(endingOf(data));
        }
      };
      this.worker.postMessage(request);
    });
  }

  dispose(): void {
    this.worker.onmessage = null;
    this.worker.terminate();
    this.finish?.({ state: "cancelled" });
  }
}
