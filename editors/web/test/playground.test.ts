// What a visitor can do in the playground.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as path from "node:path";
import { after, test } from "node:test";
import { startBrowser, Visitor } from "./browser.ts";

const { visit, stop } = await startBrowser();
after(stop);

const io = 'import Core library "io";\n';
const twoFiles = {
  main: 'import library "lib";\nfn Run() -> i32 { return Answer(); }\n',
  lib: 'library "lib";\nfn Answer() -> i32 { return 6 * 7; }\n',
};
const activeTab = "#files [aria-selected=true]";

test("the first page has a warning, hints and hovers, and runs", () =>
  visit(async (visitor) => {
    await visitor.load();
    await visitor.see("#problems", "precision-loss");
    await visitor.see(".cm-line .hint", "= 610");
    await visitor.page.locator(".cm-line .function", { hasText: "Mask" }).last().hover();
    await visitor.see(".cm-tooltip", "4095");
    await visitor.click("Run");
    await visitor.see("#transcript", /Hello, Carbon!\s+4705.*Exit status 0/s);
  }));

test("each example ends as it is meant to", () =>
  visit(async (visitor) => {
    const endings: Record<string, RegExp> = {
      generics: /42\s+Exit status 0/,
      input: /o ####\s.*Exit status 0/s,
      "old-spellings": /Not run: the program has an error/,
      values: /Exit status 0/,
      warnings: /19\s+The program was stopped in Lookup: index 8 is out of bounds/,
    };
    assert.deepEqual(readdirSync(path.join(import.meta.dirname, "../examples")), Object.keys(endings));
    await visitor.load();
    for (const [id, ending] of Object.entries(endings)) {
      await visitor.page.getByLabel("Program", { exact: true }).selectOption(`#example=${id}`);
      await visitor.page.locator("#ending", { hasText: "output here" }).waitFor({ state: "attached" });
      await visitor.click("Run");
      await visitor.see("#transcript", ending);
    }
    await visitor.click("main.carbon:17:10");
    await visitor.see(".cm-activeLine", "return table[index];");
  }));

test("a fix applies from the list and by keyboard", () =>
  visit(async (visitor) => {
    await visitor.load("#example=old-spellings");
    await visitor.page.locator("#problems li", { hasText: "&&" }).locator(".fixes button").first().click();
    await visitor.see(visitor.editor, "== 0 and (year");
    await visitor.see("#problem-count", /^1$/);
    await visitor.press("F8", "Control+.");
    await visitor.see("dialog", "Fix or refactor");
    await visitor.press("Enter");
    await visitor.see("#problems", "No problems.");
    await visitor.see(visitor.editor, "[T: Core.Copy");
  }));

test("the dialect follows the text, unless one is chosen", () =>
  visit(async (visitor) => {
    await visitor.open({ main: "fn Same[T:! Core.Copy](value: T) -> T { return value; }\n" });
    await visitor.see("#status", "2026-06");
    await visitor.see("#problems", "No problems.");
    await visitor.page.getByLabel("Dialect").selectOption("nightly");
    await visitor.see("#problems", "the nightly dialect has no :!");
    await visitor.page.reload();
    await visitor.see("#problems", "the nightly dialect has no :!");
  }));

test("completion, formatting and undo", () =>
  visit(async (visitor) => {
    await visitor.open({ main: "class Box { var width: i32; }\nfn   F(box: Box) -> i32 { return box; }\n" });
    await visitor.moveTo(2, 37);
    await visitor.page.keyboard.type(".wi");
    await visitor.page.locator(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)").getByRole("option", { name: "width" }).click();
    await visitor.see(visitor.editor, "return box.width;");
    await visitor.click("Format");
    const source = () => visitor.page.locator("#editors .cm-line").nth(1);
    await visitor.see(source(), /^fn F\(/);
    await visitor.press("Control+z");
    await visitor.see(source(), /^fn {3}F\(/);
  }));

test("a call's signature shows while the editor has the focus", () =>
  visit(async (visitor) => {
    await visitor.open({ main: "fn Half(whole: i32) -> i32 { return whole / 2; }\nlet n: i32 = Half" });
    await visitor.moveTo(2, 18);
    await visitor.page.keyboard.type("(");
    await visitor.see(".cm-lsp-signature-tooltip", "whole: i32");
    await visitor.click("Output", "tab");
    await visitor.page.locator(".cm-lsp-signature-tooltip").waitFor({ state: "hidden" });
  }));

test("jumps, references and rename cross files, and Core is read-only", () =>
  visit(async (visitor) => {
    await visitor.open(twoFiles);
    await visitor.moveTo(2, 27);
    await visitor.press("F12");
    await visitor.see(activeTab, "lib.carbon");
    await visitor.see(".cm-activeLine", "fn Answer");
    await visitor.press("Shift+F12");
    await visitor.see(".cm-lsp-reference-panel", /main\.carbon.*return Answer/);
    await visitor.press("Escape", "F2");
    await visitor.page.getByLabel("New name").fill("Reply");
    await visitor.press("Enter");
    await visitor.see(visitor.editor, "fn Reply");
    await visitor.click("main.carbon", "tab");
    await visitor.see(visitor.editor, "return Reply()");
    for (const [keys, name] of [["Control+z", "Answer"], ["Control+y", "Reply"]] as const) {
      await visitor.click("main.carbon", "tab");
      await visitor.press(keys);
      await visitor.click("lib.carbon", "tab");
      await visitor.see(visitor.editor, `fn ${name}`);
    }

    await visitor.open({ main: `${io}fn Run() { Core.Print(1); }` });
    await visitor.page.locator(".cm-line .function", { hasText: "Print" }).click({ modifiers: ["Control"] });
    await visitor.see(activeTab, "Core: io.carbon");
    await visitor.see(".cm-activeLine", "fn Print(");
    assert.equal(await visitor.editor.getAttribute("aria-readonly"), "true");
    await visitor.click("Close this file");
    await visitor.see(activeTab, "main.carbon");
  }));

test("files are added, renamed and deleted, and their importers follow", () =>
  visit(async (visitor) => {
    await visitor.open({ main: twoFiles.main });
    await visitor.see("#problems", "ImportNotFound");
    const name = async (text: string) => {
      await visitor.page.locator("dialog input").fill(text);
      await visitor.press("Enter");
    };
    await visitor.click("New file");
    await name("main");
    await name("../up");
    await name("lib");
    await visitor.see(activeTab, "lib.carbon");
    await visitor.see("#problems", "NameNotFound");
    await visitor.page.keyboard.insertText("fn Answer() -> i32 { return 42; }");
    await visitor.see("#problems", "No problems.");
    await visitor.click("Rename this file");
    await name("other");
    await visitor.see(activeTab, "other.carbon");
    await visitor.click("Run");
    await visitor.see("#ending", "Exit status 42");
    await visitor.editor.press("Control+z");
    await visitor.see("#problem-count", "1");
    await visitor.click("Delete this file");
    await visitor.click("Delete");
    await visitor.click(/^Problems/, "tab");
    await visitor.see("#problems", "ImportNotFound");
    assert.deepEqual(await visitor.page.locator("#files [role=tab]").allTextContents(), ["main.carbon"]);
  }));

test("the typed IR follows the cursor, and says when it is out of date", () =>
  visit(async (visitor) => {
    await visitor.open({ main: "fn One() -> i32 { return 1; }\nfn Twice(n: i32) -> i32 { return n * 2; }\n" });
    await visitor.click("Typed IR", "tab");
    await visitor.see("#ir-title", "One");
    await visitor.moveTo(2, 34);
    await visitor.see("#ir-title", "Twice");
    await visitor.see("#typed-ir .linked", "mul");
    await visitor.page.keyboard.insertText("missing + ");
    await visitor.see("#ir-title", /Out of date.*missing/);
  }));

test("LLVM and C++ are said to need the installed program", () =>
  visit(async (visitor) => {
    await visitor.open({ main: 'import Cpp library "<cstdio>";\nfn Run() { Cpp.puts("hi"); }\n' });
    await visitor.see("#problems", "installed program");
    await visitor.click("Run");
    await visitor.see("#ending", "installed program");
    await visitor.click("Assembly", "tab");
    await visitor.see("#assembly", "needs the installed program");
  }));

test("a program reads its input, and an endless one is stopped while checking goes on", () =>
  visit(async (visitor) => {
    await visitor.open({ main: `${io}fn Run() {\n  Core.Print(Core.ReadChar());\n  while (true) {}\n}\n` });
    await visitor.click("Output", "tab");
    await visitor.page.getByLabel("Standard input").fill("A");
    await visitor.press("Control+Enter");
    await visitor.see("#printed", "65");
    await visitor.replaceText("let tiny: i8 = 300;");
    await visitor.see("#problem-count", "1");
    await visitor.click("Stop");
    await visitor.see("#ending", "Stopped");

    await visitor.replaceText(`${io}fn Run() { var i: i32 = 0; while (i < 20000) { Core.Print(i); ++i; } }`);
    await visitor.click("Run");
    await visitor.see("#ending", "Exit status 0");
    const numbers = Array.from({ length: 20000 }, (_, index) => `${String(index)}\n`);
    assert.equal(await visitor.page.locator("#printed").textContent(), numbers.join(""));

    await visitor.replaceText(`${io}fn Down(n: i32) -> i32 { return 1 + Down(n + 1); }\nfn Run() { Core.Print(7); Down(0); }`);
    await visitor.click("Run");
    await visitor.see("#transcript", /7\s+The program was stopped.*calls nest/);
  }));

test("text survives a reload, and a link leaves the visitor's own alone", async () => {
  let link = "";
  await visit(async (author) => {
    await author.open({ ...twoFiles, notes: "// é 🦀 <b>\n" }, { dialect: "2026-06", input: "typed" });
    await author.click("Share");
    link = await author.page.getByLabel("Link").inputValue();
  });
  await visit(async (visitor) => {
    await visitor.load();
    await visitor.replaceText("fn Mine() {}");
    await visitor.page.reload();
    await visitor.see(visitor.editor, "fn Mine");

    await visitor.page.goto(link);
    await visitor.see("#banner", "a shared program");
    await visitor.see("#status", "2026-06");
    assert.equal(await visitor.page.locator("#input").inputValue(), "typed");
    await visitor.click("notes.carbon", "tab");
    await visitor.see(visitor.editor, "// é 🦀 <b>");
    await visitor.replaceText("// changed");
    await visitor.page.reload();
    await visitor.see(visitor.editor, "// changed");
    await visitor.click("Back to mine");
    await visitor.see(visitor.editor, "fn Mine");

    await visitor.page.goBack();
    await visitor.click("Keep as mine");
    await visitor.click("Replace");
    await visitor.page.locator("#banner").waitFor({ state: "hidden" });
    await visitor.load(new URL(link).hash.slice(0, 40));
    await visitor.see("#toast", "link is damaged");
    await visitor.see(visitor.editor, "// changed");
  });
});

test("two tabs share the visitor's own program", () =>
  visit(async (visitor) => {
    const other = new Visitor(await visitor.page.context().newPage(), visitor.site);
    await visitor.load();
    await other.load();
    await other.replaceText("fn FromTheOtherTab() {}");
    await visitor.see(visitor.editor, "FromTheOtherTab");
  }));

test("markup in a program stays text", () =>
  visit(async (visitor) => {
    const markup = "<img src=x> [a](b)";
    await visitor.open({ main: `${io}import library "${markup}";\n// ${markup}\nfn Marked() {}\n` });
    await visitor.see("#problems", markup);
    await visitor.moveTo(4, 5);
    await visitor.press("Control+i");
    await visitor.see(".cm-tooltip", markup);
    assert.equal(await visitor.page.locator("main img, .cm-tooltip :is(img, a)").count(), 0);
  }));

test("after a trap, the editor goes on with its documents", () =>
  visit(async (visitor) => {
    await visitor.open(twoFiles);
    const [worker] = visitor.page.workers();
    assert.ok(worker);
    // The engine decodes each of its messages from inside the module.
    await worker.evaluate(() => {
      const original = Object.getOwnPropertyDescriptors(TextDecoder.prototype);
      TextDecoder.prototype.decode = () => {
        Object.defineProperties(TextDecoder.prototype, original);
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
    const restarted = visitor.page.waitForEvent("console", (message) => message.text().includes("Starting again"));
    await visitor.moveTo(3, 1);
    await visitor.page.keyboard.insertText("let doubled: i32 = Answer() * 2;");
    await restarted;
    await visitor.see(".cm-line .hint", "= 84");
  }));

test("a missing engine is explained, and the text is still kept", () =>
  visit(async (visitor) => {
    await visitor.page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
    await visitor.page.goto(visitor.site);
    await visitor.see("#status", "could not be loaded");
    await visitor.replaceText("fn Kept() {}");
    await visitor.page.reload();
    await visitor.see(visitor.editor, "fn Kept");
  }));

test("the keyboard leaves the editor, and reaches the panels and the commands", () =>
  visit(async (visitor) => {
    await visitor.open(twoFiles);
    await visitor.moveTo(2, 27);
    await visitor.press("F1");
    await visitor.see("dialog", "Go to the definition");
    await visitor.press("ArrowDown", "Enter");
    await visitor.see(".cm-tooltip", "fn Answer");
    await visitor.moveTo(1, 1);
    await visitor.press("Escape", "Tab", "ArrowRight");
    await visitor.see("[aria-selected=true]:focus", "Output");
  }));

test("it is dark where the system is, and fits a phone", () =>
  visit(
    async (visitor) => {
      const { page } = visitor;
      const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)?.[0]) < 64);
      await visitor.load("#example=generics");
      assert.ok(await isDark());
      await visitor.click("Light or dark");
      await page.reload();
      await visitor.see("#problems", "No problems.");
      assert.ok(!(await isDark()));
      for (const control of await page.locator("header :is(button, select), [role=tab], #editors, #problems").all()) {
        const box = await control.boundingBox();
        assert.ok(box && box.x >= 0 && box.x + box.width <= 360 && box.y + box.height <= 640 && box.height >= 24);
      }
    },
    { colorScheme: "dark", viewport: { width: 360, height: 640 } },
  ));
