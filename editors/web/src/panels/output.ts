// Runs the program, and shows what it prints.

import { button, byId, element, messageOf, withCode } from "../dom.ts";
import type { OpenFiles } from "../editor/workspace.ts";
import { describeEnding, type Ending, type Engine, Interpreter } from "../engine/client.ts";
import { type Message, sessionMethod } from "../engine/protocol.ts";
import { placeInWords } from "./problems.ts";
import { showPanel } from "./tabs.ts";

/** The browser lays out only the blocks that are in view. The style sheet has this number too. */
const linesPerBlock = 500;

export class Output {
  readonly input = byId("input", HTMLTextAreaElement);
  private readonly printed = byId("printed", HTMLElement);
  private readonly ending = byId("ending", HTMLElement);
  private readonly files: OpenFiles;
  private readonly engine: Promise<Engine>;
  private running?: AbortController;
  /** What has been printed since the last frame. */
  private undrawn = "";

  constructor(files: OpenFiles, engine: Promise<Engine>) {
    this.files = files;
    this.engine = engine;
  }

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** Ends the run that is under way, if any. */
  async run(uri: string): Promise<void> {
    this.reset("Running…");
    const running = new AbortController();
    this.setRunning(running);
    showPanel("output");
    const refuse = (error: unknown): Ending => ({ state: "refused", message: messageOf(error) });
    const ending = await this.interpret(uri, running.signal).catch(refuse);
    if (this.running === running) {
      this.finish(ending);
    }
  }

  stop(): void {
    this.finish({ state: "cancelled" });
  }

  reset(note = "Run shows the program's output here."): void {
    this.setRunning(undefined);
    this.printed.textContent = this.undrawn = "";
    Object.assign(this.ending, { className: "", textContent: note });
  }

  private async interpret(uri: string, signal: AbortSignal): Promise<Ending> {
    const engine = await this.engine;
    this.files.client.sync();
    const session = await this.files.client.request<object, Message[]>(sessionMethod, {});
    signal.throwIfAborted();
    const interpreter = new Interpreter(engine, session);
    signal.onabort = () => {
      interpreter.dispose();
    };
    return interpreter.run({ textDocument: { uri }, input: this.input.value }, (text) => {
      if (this.undrawn === "") {
        requestAnimationFrame(() => {
          this.draw();
        });
      }
      this.undrawn += text;
    });
  }

  private setRunning(running: AbortController | undefined): void {
    this.running?.abort();
    this.running = running;
    const toggle = byId("run", HTMLElement);
    toggle.textContent = running ? "Stop" : "Run";
    toggle.classList.toggle("running", this.isRunning);
  }

  private draw(): void {
    const scroller = byId("transcript", HTMLElement);
    const isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 40;
    const unfinished = this.printed.lastChild;
    const lines = ((unfinished?.textContent ?? "") + this.undrawn).split(/(?<=\n)/).filter((line) => line !== "");
    unfinished?.remove();
    for (let first = 0; first < lines.length; first += linesPerBlock) {
      this.printed.append(element("span", {}, lines.slice(first, first + linesPerBlock).join("")));
    }
    this.undrawn = "";
    if (isAtEnd) {
      scroller.scrollTop = scroller.scrollHeight;
    }
  }

  private finish(ending: Ending): void {
    this.setRunning(undefined);
    if (ending.state !== "awaitsInput") {
      const location = "location" in ending ? ending.location : undefined;
      const link = location ? button(placeInWords(location), () => void this.files.reveal(location), "link") : "";
      this.ending.replaceChildren(...withCode(describeEnding(ending)), link);
      this.ending.className = "message" in ending ? "error" : "";
    }
    this.draw();
  }
}
