// The grammars under VS Code's own tokenizer.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import * as path from "node:path";
import { test } from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (file: string) => readFileSync(path.join(import.meta.dirname, "..", file), "utf8");

const manifest = JSON.parse(read("package.json")) as {
  contributes: { grammars: { language: string; scopeName: string; path: string }[] };
};
const { grammars } = manifest.contributes;

/** The scopes that may stand for each class of testdata/colours.json. */
const scopes: Record<string, RegExp> = {
  keyword: /^(keyword(?!\.operator)|storage|variable\.language)/,
  name: /^variable\.other/,
  function: /^entity\.name\.function/,
  type: /^(support|entity\.name)\.type/,
  number: /^constant\.numeric/,
  string: /^string/,
  escape: /^constant\.character\.escape/,
  operator: /^keyword\.operator/,
  comment: /^comment/,
};

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve({ createOnigScanner: oniguruma.createOnigScanner, createOnigString: oniguruma.createOnigString }),
  loadGrammar(scope) {
    const file = grammars.find(({ scopeName }) => scopeName === scope)?.path;
    return Promise.resolve(file === undefined ? null : textmate.parseRawGrammar(read(file), file));
  },
});

/** The innermost scope of the first character of a token. */
async function scopeOf(language: string, text: string, token: string): Promise<string> {
  const grammar = await registry.loadGrammar(grammars.find((item) => item.language.endsWith(language))?.scopeName ?? "");
  assert.ok(grammar);
  let state = textmate.INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    if (line.includes(token)) {
      return tokens.find(({ endIndex }) => endIndex > line.indexOf(token))?.scopes.at(-1) ?? "";
    }
    state = ruleStack;
  }
  assert.fail(`no ${token} in ${text}`);
}

await test("tokens have their colours", async () => {
  const samples = JSON.parse(read("../testdata/colours.json")) as Record<string, [string, Record<string, string>][]>;
  for (const [language, cases] of Object.entries(samples)) {
    for (const [text, classes] of cases) {
      for (const [token, name] of Object.entries(classes)) {
        const scope = await scopeOf(language, text, token);
        assert.ok(scopes[name]?.test(scope), `\`${token}\` is ${scope} in: ${text}`);
      }
    }
  }
});

await test("every keyword of the lexer has a colour", async () => {
  const keywords = /^ {4}keywords \{([^}]*)/m.exec(read("../../syntax/src/kind.rs"))?.[1]?.match(/(?<=")\w+/g) ?? [];
  assert.ok(keywords.length > 60);
  for (const keyword of keywords) {
    assert.doesNotMatch(await scopeOf("carbon", keyword, keyword), /^(variable\.other|entity|source)/, keyword);
  }
});
