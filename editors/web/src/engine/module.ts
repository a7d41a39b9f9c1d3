// One instance of the WebAssembly module. editors/web/engine/src/exports.rs is its other half.

import type { Message } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  inbox(length: number): number;
  receive(): void;
  step(): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Once a call has thrown, its memory is in no state to go on with. */
export class Instance {
  private readonly exports: Exports;
  private panic?: string;

  constructor(module: WebAssembly.Module, send: (message: Message) => void) {
    const host = {
      send: (start: number, length: number) => {
        send(JSON.parse(decoder.decode(this.bytes(start, length))) as Message);
      },
      panicked: (start: number, length: number) => {
        this.panic = decoder.decode(this.bytes(start, length));
      },
    };
    this.exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  receive(message: Message): void {
    // Half a surrogate pair would be written as an escape that the server's parser refuses.
    const mend = (_: string, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value);
    const bytes = encoder.encode(JSON.stringify(message, mend));
    this.call(() => {
      this.bytes(this.exports.inbox(bytes.length), bytes.length).set(bytes);
      this.exports.receive();
    });
  }

  /** Does a little background work, and tells whether there was any. */
  step(): boolean {
    return this.call(() => this.exports.step() !== 0);
  }

  private bytes(start: number, length: number): Uint8Array {
    // An address arrives as a signed number.
    return new Uint8Array(this.exports.memory.buffer, start >>> 0, length);
  }

  private call<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw this.panic === undefined ? error : new Error(this.panic, { cause: error });
    }
  }
}
