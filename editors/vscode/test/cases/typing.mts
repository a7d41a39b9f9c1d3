// Completion, fixes and hovers, key by key.

import assert from "node:assert/strict";
import type { Workbench } from "../workbench.mts";
import { eventually, hoverKeys } from "../workbench.mts";
import type { Cases } from "./workspace.mts";

const suggestions = (workbench: Workbench) => workbench.page.locator(".suggest-widget.visible .monaco-list-row");

/** Types the start of a word, and takes the first suggestion once that is the one expected. */
async function take(workbench: Workbench, typed: string, label: string): Promise<void> {
  await workbench.type(typed);
  await workbench.see(suggestions(workbench).and(workbench.page.locator(".focused")).locator(".label-name"), new RegExp(`^${label}$`));
  assert.equal(await suggestions(workbench).locator(".label-name").getByText(label, { exact: true }).count(), 1);
  await workbench.press("Enter");
}

async function assertNothingIsOffered(workbench: Workbench): Promise<void> {
  await workbench.press("Control+Space");
  await workbench.see(".suggest-widget .message", "No suggestions");
}

export const typingCases: Cases = {
  async "a loop is written with a snippet, a name of one's own, the prelude and signature help"(workbench) {
    await workbench.create("loop.carbon", "fn Sum(items: i32) {\n  \n}\n", "\n}");
    await take(workbench, "for", "for");
    await workbench.type("i");
    await assertNothingIsOffered(workbench);
    await workbench.press("Tab", "Tab");
    await take(workbench, "Core.Ra", "Range");
    await workbench.see(workbench.source, /for\s\(i:\si32\sin\sCore\.Range\(\)\)/);
    await workbench.see(".parameter-hints-widget", /fn\sRange/);
  },

  async "a new variable gets no suggestion, and its value the right one"(workbench) {
    await workbench.create("color.carbon", "choice Color { Red }\nfn F() {\n  \n}\n", "\n}");
    await workbench.page.keyboard.insertText("var c");
    await assertNothingIsOffered(workbench);
    await workbench.page.keyboard.insertText(": Color = ");
    await workbench.press("Escape", "Control+Space");
    await workbench.see(suggestions(workbench).first(), "Color");
  },

  async "an import goes from list to list"(workbench) {
    await workbench.create("imports.carbon", "\nfn F() {}\n", "\n");
    await take(workbench, "impo", "import");
    await workbench.see(suggestions(workbench), "Core");
    await take(workbench, "Co", "Core");
    await workbench.type(" ");
    await workbench.press("Control+Space");
    await take(workbench, "li", "library");
    await workbench.see(suggestions(workbench).locator(".label-name"), /^io$/);
  },

  async "a habit of C++ is one error, with a quick fix"(workbench) {
    await workbench.create("habit.carbon", "fn F(a: bool) -> bool { return a && a; }\n", "&&");
    await workbench.seeErrors(1);
    await workbench.seeAfter(["Control+."], ".action-widget", "Write `and`");
    await workbench.press("Enter");
    await workbench.see(workbench.source, /a\sand\sa/);
    await workbench.seeErrors(0);
  },

  async "a member is found by its qualified name"(workbench) {
    await workbench.create("parser.carbon", "class Parser { fn ReadHeader(); }\n", "class");
    for (const query of ["Parser.ReadHeader", "par.hea"]) {
      await workbench.press("Escape", "F1");
      await workbench.fillPicker(`#${query}`);
      await workbench.see(".quick-input-list .label-name", "Parser.ReadHeader");
    }
  },

  async "a comment is documentation in a hover, and stays text"(workbench) {
    await workbench.create("hover.carbon", "// Gives `x`. See [this](https://a.example) <b>now</b>.\nfn Get();\n", "Get(");
    await workbench.seeAfter(hoverKeys, ".monaco-hover p", "Gives x. See [this](https://a.example) <b>now</b>.");
    assert.equal(await workbench.page.locator(".monaco-hover p :is(a, b)").count(), 0);
  },

  async "a header counts before it is saved, and no longer once it is reverted"(workbench) {
    await workbench.create("limits.hpp", "const int kMos = 1;\n", " = 1");
    await workbench.create("main.carbon", 'import Cpp library "limits.hpp";\nlet n: i32 = Cpp.kMost;\n', "kMost");
    await workbench.seeErrors(1);
    await workbench.type(" ");
    await workbench.open("limits.hpp");
    await workbench.moveTo(" = 1");
    await workbench.type("t");
    await workbench.seeErrors(0);
    await workbench.runCommand("File: Revert File");
    await workbench.seeErrors(1);
    await workbench.open("main.carbon");
    await workbench.runCommand("File: Revert File");
  },

  async "the walkthrough leads to a value, a warning and the assembly"(workbench) {
    await workbench.runCommand("Welcome: Open Walkthrough...");
    await workbench.pick("Get started with Carbon");
    const follow = async (step: string, button: string) => {
      const link = workbench.page.getByRole("button", { name: button, exact: true });
      if (!(await link.isVisible())) {
        await workbench.page.locator(".getting-started-step", { hasText: step }).click();
      }
      await link.click();
    };
    // VS Code closes a hover whenever its editor scrolls, as it does when lenses arrive.
    const followToHover = (step: string, button: string, hasText: string) =>
      eventually(async () => {
        await follow(step, button);
        await workbench.page.locator(".monaco-hover").filter({ hasText, visible: true }).first().waitFor({ timeout: 5000 });
      });
    await followToHover("See a value", "Show a value", "4095");
    await followToHover("Find a fault", "Show a warning", "signed-overflow");
    await follow("Read the assembly", "Show the assembly");
    await workbench.see(workbench.editor("carbon-analyzer:/Assembly"), /Scale.*slli/);
  },
};
