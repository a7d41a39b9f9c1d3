// The depth limits, on the stack that Chromium gives a worker.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type * as lsp from "vscode-languageserver-protocol";
import type { Message } from "../src/engine/protocol.ts";
import { engineFiles, startBrowser } from "./browser.ts";
import { deepShapes, messagesAbout } from "./deep.ts";

const { visit, stop } = await startBrowser();
after(stop);

/** Runs in the page. Gives all that the worker sends. */
async function converse({ module, script, messages }: typeof engineFiles & { messages: Message[] }) {
  const worker = new Worker(script);
  worker.postMessage(await WebAssembly.compileStreaming(fetch(module)));
  worker.postMessage({ id: "first", method: "initialize", params: { capabilities: {} } });
  for (const message of [...messages, { id: "last", method: "shutdown" }]) {
    worker.postMessage(message);
  }
  const received: Message[] = [];
  await new Promise((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      received.push(data);
      if (data.id === "last") {
        resolve(undefined);
      }
    };
  });
  worker.terminate();
  // Deep results would overflow the stack of what carries them out of the page.
  return received.filter(({ id, method }) => id === "textDocument/diagnostic" || method === "window/logMessage");
}

test("no depth overflows the stack, and modest ones are no error", () =>
  visit(async ({ page, site }) => {
    await page.goto(`${site}icon.svg`);
    const cases = Object.entries(deepShapes).flatMap(([name, make]) => [16, 48, 90, 1000].map((depth) => ({ name, depth, text: make(depth) })));
    const received = await page.evaluate(converse, { ...engineFiles, messages: cases.flatMap(({ text }) => messagesAbout(text)) });
    assert.deepEqual(received.filter(({ method, error }) => method ?? error), []);
    const hasMetLimit = ({ result }: Message) =>
      (result as lsp.FullDocumentDiagnosticReport).items.some(({ code }) => String(code).startsWith("nesting-"));
    const limited = (depth: number) => cases.filter((it, index) => it.depth === depth && received[index] && hasMetLimit(received[index]));
    assert.deepEqual(limited(16).map(({ name }) => name), ["specifics"]);
    assert.ok(limited(1000).length > 15);
  }));
