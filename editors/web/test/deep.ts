// Code that recurses as deeply as the limits allow, and further.

import { type Message, notification } from "../src/engine/protocol.ts";

const numbered = (count: number, line: (n: string, next: string) => string) =>
  Array.from({ length: count }, (_, n) => line(String(n), String(n + 1))).join("");
const nested = (count: number, before: string, inside: string, after: string) => before.repeat(count) + inside + after.repeat(count);
const inFunction = (body: string) => `fn F(a: i32) -> i32 {\n${body}\n}\nlet known: i32 = F(1);`;
const returning = (expression: string) => inFunction(`return ${expression};`);

/** Each gives a file for a depth. */
export const deepShapes: Record<string, (depth: number) => string> = {
  parentheses: (n) => returning(nested(n, "(", "a", ")")),
  operands: (n) => returning(nested(n, "(a + ", "a", ")")),
  calls: (n) => `fn G(a: i32) -> i32 { return a; }\n${returning(nested(n, "G(", "a", ")"))}`,
  tuples: (n) => `fn F(a: i32) { var unused t: ${nested(n, "(", "i32", ",)")} = ${nested(n, "(", "a", ",)")}; }`,
  structs: (n) => `fn F(a: i32) { var unused t: ${nested(n, "{.x: ", "i32", "}")} = ${nested(n, "{.x = ", "a", "}")}; }`,
  conditionals: (n) => returning(`${"if a == 0 then 1 else ".repeat(n)}a`),
  lambdas: (n) => returning(nested(n, "(fn (a: i32) -> i32 { return ", "a", "; })(a)")),
  blocks: (n) => inFunction(`${nested(n, "if (a > 0) {", "return 1;", "}")} return a;`),
  loops: (n) => inFunction(`${nested(n, "while (a > 0) {", "", "}")} return a;`),
  classes: (n) => numbered(n, (level) => `class C${level} {`) + "}".repeat(n),
  sums: (n) => returning(`a${" + a".repeat(n * 6)}`),
  conjunctions: (n) => returning(`if a > 0${" and a > 0".repeat(n * 6)} then 1 else 0`),
  branches: (n) => inFunction(`${numbered(n * 2, (case_) => `if (a == ${case_}) { return 1; } else `)}{ return 0; }`),
  methods: (n) => `class C { fn M(unused self) -> C { return {}; } }\nfn F(c: C) { c${".M()".repeat(n / 2)}; }`,
  pointers: (n) => `fn F(p: i32${"*".repeat(n)}) -> i32 { return ${"*".repeat(n)}p; }`,
  bases: (n) => `base class C0 { var x: i32; }\n${numbered(n, (k, next) => `base class C${next} { extend base: C${k}; }\n`)}
    fn F(c: C${String(n)}) -> i32 { return c.x; }`,
  fields: (n) => `class C0 { var x: i32; }\n${numbered(n * 10, (k, next) => `class C${next} { var x: C${k}; }\n`)}
    fn F(var c: C${String(n * 10)}) { &c; }`,
  aliases: (n) => `alias T0 = i32;\n${numbered(n * 10, (k, next) => `alias T${next} = T${k}*;\n`)}
    fn F(x: T${String(n * 10)}) -> bool { return x; }`,
  globals: (n) => `fn G(a: i32) -> i32 { return a; }\nlet g0: i32 = G(1);\n${numbered(n * 10, (k, next) => `let g${next}: i32 = G(g${k});\n`)}
    ${returning(`g${String(n * 10)}`)}`,
  impls: (n) => `interface I {}\nimpl i32 as I {}\nimpl forall [T: I] T* as I {}\nfn G(unused generic T: I) {}
    fn F() { G(i32${"*".repeat(n)}); }`,
  specifics: () => "fn G(generic T: type) { G(T*); }\nfn F() { G(i32); }",
  "compile-time calls": (n) => `eval fn L(n: i32) -> i32 { if (n == 0) { return 1; } return L(n - 1); }\nvar x: array(i8, L(${String(n)}));`,
  recursion: (n) => `fn G(n: i32) -> i32 { return if n == 0 then 0 else 1 + G(n - 1); }\n${returning(`G(${String(n * 100)})`)}`,
};

/** Opens a file, and asks all that walks its tree or its IR, in the middle of it and at its end. */
export function messagesAbout(text: string): Message[] {
  const textDocument = { uri: "untitled:deep" };
  const at = (offset: number) => {
    const lines = text.slice(0, offset).split("\n");
    return { line: lines.length - 1, character: lines.at(-1)?.length ?? 0 };
  };
  const request = (method: string, params: object) => ({ ...notification(method, { textDocument, ...params }), id: method });
  const whole = { range: { start: at(0), end: at(text.length) }, options: { tabSize: 2, insertSpaces: true } };
  const ofFile = ["diagnostic", "inlayHint", "formatting", "semanticTokens/full", "documentSymbol", "foldingRange"];
  const atPositions = [at(text.length / 2), at(text.length - 5)].flatMap((position) => {
    const params = { position, range: { start: position, end: position }, context: { diagnostics: [], triggerKind: 1 } };
    const requests = ["hover", "completion", "codeAction"].map((method) => request(`textDocument/${method}`, params));
    return [...requests, request("carbon-analyzer/follow", { position, view: "typed-ir" })];
  });
  return [
    notification("textDocument/didOpen", { textDocument: { ...textDocument, languageId: "carbon", version: 0, text } }),
    ...ofFile.map((method) => request(`textDocument/${method}`, whole)),
    ...atPositions,
    notification("textDocument/didClose", { textDocument }),
  ];
}
