// The WebAssembly build against the native one, and across traps.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import * as path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import type * as lsp from "vscode-languageserver-protocol";
import { setFilesMethod } from "../src/engine/protocol.ts";
import { checkout, Client, moduleBytes } from "./engine.ts";
import { startNative } from "./native.ts";

const root = "memfs:/project";
const read = (file: string) => readFileSync(path.join(checkout, file), "utf8");

test("the engine is at most 2.5 MB with gzip", (context) => {
  const size = gzipSync(moduleBytes, { level: 9 }).length;
  context.diagnostic(`${String(size)} bytes`);
  assert.ok(size <= 2_500_000);
});

/** Each program's files. A fixture is a program of its own, in which `// file:` starts another file. */
function programsOfTestdata(): Map<string, Map<string, string>> {
  const programs = new Map<string, Map<string, string>>();
  for (const file of globSync("testdata/**/*.carbon", { cwd: checkout }).sort()) {
    const isInFolder = /programs\/|demo\//.test(file);
    const name = isInFolder ? path.dirname(file) : file;
    const files = programs.get(name) ?? new Map<string, string>();
    const parts = [path.basename(file), ...read(file).split(/^\/\/ file: ([\w./-]+\.carbon)\n/m)];
    for (let at = 0; at < parts.length; at += 2) {
      files.set(`memfs:/${name}/${parts[at] ?? ""}`, parts[at + 1] ?? "");
    }
    programs.set(name, files);
  }
  return programs;
}

/** Each host has its own place for its copy of Core, and its own limit on depth. */
function comparable(items: lsp.Diagnostic[]): unknown {
  const json = JSON.stringify(items).replaceAll(/"[^"]*\/core-[0-9a-f]+\//g, '"core/');
  return JSON.parse(json.replaceAll(/more than \d+ levels/g, "too many levels"));
}

for (const language of ["2026-06", "nightly"]) {
  test(`its findings on testdata are the native ones, in ${language}`, async (context) => {
    const options = { language, core: "bundled" };
    const native = await startNative("debug", null, options);
    context.after(native.stop);
    const engine = new Client("", options);
    const notify = async (method: string, params: object) => {
      await native.connection.sendNotification(method, params);
      engine.notify(method, params);
    };
    const counts = { files: 0, findings: 0 };
    for (const [name, files] of programsOfTestdata()) {
      // Only the native program has Clang.
      if ([...files.values()].some((text) => /^\s*(import|inline) Cpp\b/m.test(text))) {
        continue;
      }
      const folder = [{ uri: `memfs:/${name}`, name }];
      await notify("workspace/didChangeWorkspaceFolders", { event: { added: folder, removed: [] } });
      for (const [uri, text] of files) {
        await notify("textDocument/didOpen", { textDocument: { uri, languageId: "carbon", version: 0, text } });
      }
      for (const uri of files.keys()) {
        const params = { textDocument: { uri } };
        const expected = await native.connection.sendRequest<lsp.FullDocumentDiagnosticReport>("textDocument/diagnostic", params);
        const found = engine.request("textDocument/diagnostic", params).result as lsp.FullDocumentDiagnosticReport;
        assert.deepEqual([uri, comparable(found.items)], [uri, comparable(expected.items)]);
        counts.files += 1;
        counts.findings += expected.items.length;
      }
      for (const uri of files.keys()) {
        await notify("textDocument/didClose", { textDocument: { uri } });
      }
      await notify("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: folder } });
    }
    context.diagnostic(JSON.stringify(counts));
    assert.ok(counts.files > 100 && counts.findings > 1000);
    assert.deepEqual(engine.sent("window/logMessage"), []);
  });
}

test("the programs of testdata print what they print when compiled", () => {
  for (const expected of globSync("testdata/*programs/*/expected.txt", { cwd: checkout })) {
    const names = globSync("*", { cwd: path.join(checkout, path.dirname(expected)) });
    const text = (name: string) => (names.includes(name) ? read(path.join(path.dirname(expected), name)) : "");
    const client = new Client(root);
    client.notify(setFilesMethod, { files: names.map((name) => ({ uri: `${root}/${name}`, text: text(name) })) });
    const textDocument = { uri: `${root}/main.carbon` };
    client.open(textDocument.uri, text("main.carbon"));
    client.request("carbon-analyzer/interpret", { textDocument, input: text("input.txt") });
    const output = client.sent("carbon-analyzer/output") as { text: string }[];
    assert.equal(output.map((part) => part.text).join(""), read(expected), expected);
  }
});

const main = `${root}/main.carbon`;
const library = `${root}/lib.carbon`;
const atCall = { textDocument: { uri: main }, position: { line: 1, character: 31 } };

/** It has a closed library, a setting, and an edit that is not saved. */
function clientWithSession(): Client {
  const client = new Client(root);
  client.notify("workspace/didChangeConfiguration", { settings: { language: "2026-06" } });
  client.notify(setFilesMethod, { files: [{ uri: library, text: 'library "lib";\nfn Twice(n: i32) -> i32 { return n * 2; }' }] });
  client.open(main, 'import library "lib";\nfn Run() -> i32 { return Twice(1); }');
  const range = { start: atCall.position, end: atCall.position };
  client.notify("textDocument/didChange", { textDocument: { uri: main, version: 1 }, contentChanges: [{ range, text: "2" }] });
  return client;
}

function assertSessionIsIntact(client: Client): void {
  const evaluated = client.request("carbon-analyzer/evaluate", { ...atCall, position: undefined, expression: "Run()" });
  assert.equal((evaluated.result as { value: string }).value, "42");
  assert.equal((client.request("carbon-analyzer/status", atCall).result as { dialect: string }).dialect, "2026-06");
}

// What is thrown through the module leaves it as a trap does: with locks held and its stack not unwound.
test("after a trap in a request, that fails and the documents are intact", () => {
  const client = clientWithSession();
  client.listener = ({ result }) => {
    assert.equal(result, undefined, "a trap");
  };
  assert.match(client.request("textDocument/hover", atCall).error?.message ?? "", /started again after: a trap/);
  client.listener = undefined;
  assertSessionIsIntact(client);
});

test("after a trap while checking, each document has its diagnostics", () => {
  const client = clientWithSession();
  client.listener = () => {
    client.listener = undefined;
    throw new Error("a trap");
  };
  client.open(`${root}/other.carbon`, "let tiny: i8 = 300;");
  assert.equal(client.sent("window/logMessage").length, 1);
  assert.deepEqual([client.codes(`${root}/other.carbon`), client.codes(main)], [["IntTooLargeForType"], []]);
  assertSessionIsIntact(client);
});

test("a document that traps each time gets a warning, until it is mended", (context) => {
  const client = clientWithSession();
  const uri = `${root}/faulty.carbon`;
  // The engine decodes each of its messages from inside the module.
  context.mock.method(TextDecoder.prototype, "decode", (bytes: Uint8Array) => {
    const text = Buffer.from(bytes).toString();
    assert.ok(!text.includes("Poison"), "a trap");
    return text;
  });
  client.open(uri, "fn F() { Poison(); }");
  assert.match(JSON.stringify(client.diagnostics(uri)), /could not be checked.*a trap/);
  assert.deepEqual(client.codes(main), []);
  client.notify("textDocument/didChange", { textDocument: { uri, version: 1 }, contentChanges: [{ text: "fn F() {}" }] });
  assert.deepEqual(client.codes(uri), []);
  assertSessionIsIntact(client);
});

test("half a surrogate pair is one unknown character", () => {
  const client = new Client(root);
  client.open(main, "// \ud83d\nlet tiny: i8 = 300;");
  assert.deepEqual(client.codes(main), ["IntTooLargeForType"]);
});
