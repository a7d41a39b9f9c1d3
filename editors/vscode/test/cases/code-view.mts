import assert from "node:assert/strict";
import { eventually, type Workbench } from "../workbench.mts";
import type { Cases } from "./workspace.mts";

export const assembly = (workbench: Workbench) => workbench.editor("carbon-analyzer:/Assembly");

export async function clickLens(workbench: Workbench, title: string | RegExp, editor = assembly(workbench)): Promise<void> {
  await editor.locator(".codelens-decoration a").filter({ hasText: title, visible: true }).first().click();
}

export const codeViewCases: Cases = {
  async "LLVM IR opens beside the source"(workbench) {
    await workbench.open("sample.carbon");
    await workbench.moveTo("* 7");
    await workbench.runCommand("Carbon Analyzer: Show LLVM IR");
    await workbench.see(workbench.editor("carbon-analyzer:/LLVM"), /define.*Answer/);
    await workbench.focused(workbench.source);
  },

  async "assembly follows an edit, and outlasts an error"(workbench) {
    await workbench.runCommand("Carbon Analyzer: Show Assembly");
    await workbench.see(assembly(workbench), /Answer.*2\sinstructions.*li\s+a0,\s42/);
    await workbench.moveTo("7;");
    await workbench.press("Delete");
    await workbench.see(assembly(workbench), /Out\sof\sdate.*li\s+a0,\s42/);
    await workbench.press("9");
    await workbench.see(assembly(workbench), /Answer\s·.*li\s+a0,\s54/);
  },

  async "assembly follows the cursor, shares its colours and marks its line"(workbench) {
    await workbench.moveTo("let scaled");
    await workbench.see(assembly(workbench), /Mix.*mul\s/);
    await eventually(async () => {
      const [band = ""] = await workbench.decorationsOf(workbench.source, "let scaled");
      assert.deepEqual((await workbench.decorationsOf(assembly(workbench), "mul")).sort(), ["border", band]);
      const shift = await workbench.decorationsOf(assembly(workbench), "srli");
      assert.ok(shift.length === 1 && shift[0] !== band);
    });
  },

  async "an instruction is explained, and links to its line"(workbench) {
    await assembly(workbench).getByText("srli").click();
    await eventually(async () => {
      assert.ok((await workbench.decorationsOf(workbench.source, "return scaled")).includes("outline"));
      assert.ok(!(await workbench.decorationsOf(workbench.source, "let scaled")).includes("outline"));
    });
    await workbench.seeHover(/srli.*rs1/s);
  },

  async "the view is read-only, and leads back to the source"(workbench) {
    await workbench.press("x");
    await workbench.see(".monaco-editor-overlaymessage", "read-only");
    await workbench.press("F12");
    await workbench.focused(workbench.source);
    await workbench.see(".statusbar", "Ln 16,");
    assert.equal(await workbench.page.locator(".tab", { hasText: "sample.carbon" }).count(), 1);
  },

  async "a picker changes the extensions"(workbench) {
    await clickLens(workbench, "Extensions");
    await workbench.picker("Extensions");
    await workbench.pick("zbb");
    await workbench.page.getByRole("button", { name: "OK", exact: true }).click();
    await workbench.see(assembly(workbench), /\+zbb.*andn\s/);
  },

  async "a generic function shows the specific that is picked"(workbench) {
    await workbench.open("program.carbon");
    await workbench.moveTo("number + number");
    await workbench.see(assembly(workbench), /Double\(32\)/);
    await clickLens(workbench, "Specific");
    await workbench.picker("Specific");
    await workbench.pick("64");
    await workbench.see(assembly(workbench), /Double\(64\)/);
  },

  async "a lens opens its function"(workbench) {
    await workbench.open("bits.carbon");
    await clickLens(workbench, /2\sinstructions/, workbench.source);
    await workbench.see(assembly(workbench), /Without.*andn\s/);
  },

  async "two configurations are compared"(workbench) {
    await clickLens(workbench, "Compare");
    await workbench.picker("Compare");
    await workbench.pick("Target");
    await workbench.picker("Target");
    await workbench.pick("riscv32");
    await workbench.see(".monaco-diff-editor .editor.modified", /riscv32.*not\s/);
    await workbench.page.locator(".monaco-diff-editor .line-insert").first().waitFor();
    await workbench.open("sample.carbon");
    await workbench.moveTo("let scaled");
    await workbench.see(".monaco-diff-editor .editor.modified", /Mix\s·\ssample.carbon\s·\sriscv32/);
  },
};
