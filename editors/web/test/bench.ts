// Times the playground's start, and a keystroke beside the native server's. Run it through `scripts/bench browser`.

import { execFileSync } from "node:child_process";
import * as path from "node:path";
import { type Message, notification } from "../src/engine/protocol.ts";
import { engineFiles, startBrowser } from "./browser.ts";
import { checkout } from "./engine.ts";
import { startNative } from "./native.ts";

const rounds = 200;
const rootUri = "memfs:/bench";
const uri = `${rootUri}/main.carbon`;
const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN;

/** Opens a generated file, and then edits the body of its last function. Each message leads to its diagnostics. */
function typing(lines: number): { before: Message[]; keystrokes: Message[] } {
  const script = `import json, random, shapes; print(json.dumps(shapes.long_file(${String(lines)}, random.Random(1))))`;
  const json = execFileSync("python3", ["-B", "-c", script], { cwd: path.join(checkout, "bench"), encoding: "utf8" });
  const files = JSON.parse(json) as Record<string, string>;
  const [base, main] = Object.entries(files).map(([name, text]) =>
    notification("textDocument/didOpen", { textDocument: { uri: `${rootUri}/${name}`, languageId: "carbon", version: 0, text } }),
  );
  const line = (files["main.carbon"] ?? "").split("\n").findLastIndex((text) => text.includes("total = Step(total, 1)"));
  const range = { start: { line, character: 22 }, end: { line, character: 99 } };
  const edits = Array.from({ length: rounds }, (_, round) =>
    notification("textDocument/didChange", {
      textDocument: { uri, version: round + 1 },
      contentChanges: [{ range, text: `${String((round % 9) + 1)});  // ${String(round)}` }],
    }),
  );
  return { before: base ? [base] : [], keystrokes: main ? [main, ...edits] : [] };
}

async function typeNatively({ before, keystrokes }: ReturnType<typeof typing>): Promise<number[]> {
  const { connection, stop } = await startNative("release", rootUri);
  const times: number[] = [];
  for (const message of [...before, ...keystrokes]) {
    const start = performance.now();
    await new Promise((resolve) => {
      connection.onNotification("textDocument/publishDiagnostics", (params: { uri: string }) => {
        if (params.uri === uri || before.includes(message)) {
          resolve(undefined);
        }
      });
      void connection.sendNotification(message.method ?? "", message.params);
    });
    times.push(performance.now() - start);
  }
  stop();
  return times;
}

/** Runs in the page. */
async function typeInWorker(job: ReturnType<typeof typing> & typeof engineFiles & { rootUri: string; uri: string }) {
  const worker = new Worker(job.script);
  worker.postMessage(await WebAssembly.compileStreaming(fetch(job.module)));
  for (const message of [{ id: 0, method: "initialize", params: { rootUri: job.rootUri, capabilities: {} } }, ...job.before]) {
    worker.postMessage(message);
  }
  const times: number[] = [];
  for (const message of job.keystrokes) {
    const start = performance.now();
    await new Promise((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<{ params?: { uri?: string } }>) => {
        if (data.params?.uri === job.uri) {
          resolve(undefined);
        }
      };
      worker.postMessage(message);
    });
    times.push(performance.now() - start);
  }
  return times;
}

const { visit, stop } = await startBrowser();
const starts: number[] = [];
for (let round = 0; round < 5; round++) {
  await visit(async ({ page, site }) => {
    await page.goto(site, { waitUntil: "commit" });
    const time = await page.waitForFunction(() => document.querySelector("#problems li") && performance.now());
    starts.push(Number(await time.jsonValue()));
  });
}
console.log(`First diagnostics, with an empty cache: ${median(starts).toFixed(0)} ms`);

for (const lines of [1000, 10_000]) {
  const job = typing(lines);
  const native = median(await typeNatively(job));
  await visit(async ({ page, site }) => {
    await page.goto(`${site}icon.svg`);
    const browser = median(await page.evaluate(typeInWorker, { ...job, ...engineFiles, rootUri, uri }));
    const times = `${browser.toFixed(2)} ms in the browser, ${native.toFixed(2)} ms natively`;
    console.log(`A keystroke in ${String(lines)} lines: ${times}, ${(browser / native).toFixed(1)} times`);
  });
}
await stop();
