import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// With no imports, the module cannot reach a file, a clock or a thread.
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), {});
const { push, pop, evaluate, receive } = instance.exports;

function call(exported, text) {
  Buffer.from(text).forEach((byte) => push(byte));
  exported();
  const bytes = [];
  for (let byte = pop(); byte !== 0; byte = pop()) bytes.push(byte);
  return Buffer.from(bytes.reverse()).toString();
}

for (const [expression, expected] of [
  ["Divide(-7, 2)", "-3"],
  ["(4000000000 as u32) / 3", "1333333333"],
  ["Divide(1, 0)", "CompileTimeDivisionByZero"],
]) {
  assert.equal(call(evaluate, expression), expected);
  console.log(`${expression} gives ${expected}`);
}

const send = (message) => JSON.parse(call(receive, JSON.stringify({ jsonrpc: "2.0", ...message })));
const ask = (method, params) => send({ id: 1, method, params }).find(({ id }) => id === 1).result;

/** Gives the codes of each open document's diagnostics that the server then pushes. */
function open(uri, text) {
  const textDocument = { uri, languageId: "carbon", version: 0, text };
  const sent = send({ method: "textDocument/didOpen", params: { textDocument } });
  return Object.fromEntries(sent.map(({ params }) => [params.uri, params.diagnostics.map(({ code }) => code)]));
}

const main = "memfs:/project/main.carbon";
const library = "memfs:/project/lib/lib.carbon";
ask("initialize", { rootUri: "memfs:/project", capabilities: {} });
assert(open(main, 'import library "lib";\nfn Run() -> i32 { return Answer(); }\n')[main].includes("ImportNotFound"));
assert.deepEqual(open(library, 'library "lib";\nfn Answer() -> i32 { return 6 * 7; }\n'), { [main]: [], [library]: [] });

const atCall = { textDocument: { uri: main }, position: { line: 1, character: 26 } };
assert.equal(ask("textDocument/definition", atCall)[0].uri, library);
assert.match(ask("textDocument/hover", atCall).contents.value, /fn Answer/);
assert.equal(ask("carbon-analyzer/codeDiff", { ...atCall, view: "typed-ir", against: {} }).unified.language, "diff");
console.log("the handlers serve a virtual workspace");
