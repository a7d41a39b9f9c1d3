// The code view is current, or says why it is not.

import assert from "node:assert/strict";
import { eventually, type Workbench } from "../workbench.mts";
import { assembly, clickLens } from "./code-view.mts";
import type { Cases } from "./workspace.mts";

const library = 'library "lib";\nfn Mix(a: u64, b: u64) -> u64 { return (a & ^b) ^ 33; }\n';
const main = 'import library "lib";\n\nfn First(a: u64, b: u64) -> u64 {\n  return Mix(a, b) + 11;\n}\n';

async function showFirst(workbench: Workbench, command = "Show Assembly"): Promise<void> {
  workbench.write("lib.carbon", library);
  await workbench.create("main.carbon", main, "return");
  await workbench.runCommand(`Carbon Analyzer: ${command}`);
  await workbench.see(workbench.editor("carbon-analyzer:/"), /First\s·\smain\.carbon/);
  await workbench.focused(workbench.source);
}

export const stalenessCases: Cases = {
  async "a function without its brace is out of date, until the file is reverted"(workbench) {
    await showFirst(workbench);
    for (const brace of ["{", "}"]) {
      await workbench.moveTo(brace);
      await workbench.press("Delete");
      for (const part of [/Out\sof\sdate:/, /error:/, /xori/]) {
        await workbench.see(assembly(workbench), part);
      }
      await workbench.runCommand("File: Revert File");
      await workbench.see(assembly(workbench), /First\s·/);
    }
  },

  async "from another file and a blank line, a view follows the disk and the pickers"(workbench) {
    await showFirst(workbench);
    await workbench.create("other.carbon", "\n", "\n");
    workbench.write("lib.carbon", library.replace("33", "44"));
    await workbench.see(assembly(workbench), /First\s·\smain\.carbon.*xori.*44/);
    workbench.write("carbon-analyzer.toml", "features = '+zbb'\n");
    await workbench.see(assembly(workbench), /\+zbb.*andn/);
    await clickLens(workbench, "Target");
    await workbench.picker("Target");
    await workbench.pick("aarch64");
    await workbench.see(assembly(workbench), /aarch64.*bic/);
  },

  async "the extensions of the configuration and of the target are ticked, and stay"(workbench) {
    workbench.write("carbon-analyzer.toml", "features = '+zbb'\n");
    await showFirst(workbench);
    await workbench.see(assembly(workbench), /\+zbb/);
    await clickLens(workbench, "Extensions");
    await workbench.picker("Extensions");
    for (const name of ["m", "zbb"]) {
      const label = workbench.page.locator(".label-name").getByText(name, { exact: true });
      await workbench.fillPicker(name);
      await workbench.page.locator(".quick-input-list .monaco-list-row", { has: label }).getByRole("checkbox", { checked: true }).waitFor();
    }
    await workbench.pick("zba");
    await workbench.page.getByRole("button", { name: "OK", exact: true }).click();
    await workbench.see(assembly(workbench), /\+zbb\s\+zba.*andn/);
  },

  async "plain LLVM IR is compared with what a level makes of it"(workbench) {
    await showFirst(workbench, "Show LLVM IR");
    await clickLens(workbench, "Compare", workbench.editor("carbon-analyzer:/LLVM"));
    await workbench.picker("Compare");
    await workbench.pick("Optimization");
    await workbench.picker("Optimization");
    await workbench.pick("-O3");
    await workbench.see(".monaco-diff-editor .editor.modified", /riscv64\s-O3/);
  },

  async "the title of a long listing stays in sight"(workbench) {
    const steps = Array.from({ length: 40 }, (_, index) => `  x = (x * x) ^ (x >> ${String(index + 1)});\n`).join("");
    await workbench.create("long.carbon", `fn Long(var x: u64) -> u64 {\n${steps}  return x / 7;\n}\n`, "return");
    await workbench.runCommand("Carbon Analyzer: Show Assembly");
    await workbench.see(assembly(workbench).locator(".sticky-widget"), /Long\s·\slong\.carbon/);
    await assembly(workbench).click();
    await workbench.page.getByRole("button", { name: /^Compare Two Configurations/ }).waitFor();
  },

  async "a view opens beside its source while another group has the focus"(workbench) {
    await workbench.create("alone.carbon", "fn First(a: u64) -> u64 { return a + 11; }\n", "return");
    await workbench.runCommand("View: Move Editor into Right Group");
    await workbench.see(".editor-group-container.active:not(:has(.tab[data-resource-name='start.carbon']))", "alone.carbon");
    await workbench.press("Control+1");
    await workbench.runCommand("Welcome: Open Walkthrough...");
    await workbench.pick("Get started with Carbon");
    await workbench.see(".editor-group-container.active", "Find a fault before it runs");
    await workbench.runCommand("Carbon Analyzer: Show Assembly");
    await workbench.focused(workbench.source);
    await workbench.see(assembly(workbench), /First\s·/);
  },

  async "files open beside the view, which a reload brings back"(workbench) {
    await showFirst(workbench);
    await assembly(workbench).click();
    await workbench.press("Control+P");
    await workbench.pick("lib.carbon");
    await workbench.focused(workbench.editor("lib.carbon"));
    await workbench.see(assembly(workbench), /First\s·/);
    await workbench.open("main.carbon");
    await workbench.moveTo("return");
    // With the file to open still in its address, the window would not restore its editors.
    await workbench.page.evaluate(() => {
      const address = new URL(location.href);
      address.searchParams.delete("payload");
      history.replaceState(null, "", address);
    });
    const reloaded = workbench.page.waitForEvent("load");
    await workbench.runCommand("Developer: Reload Window");
    await reloaded;
    await workbench.see(assembly(workbench), /First\s·/);
    await eventually(async () => {
      assert.equal(await workbench.page.locator(".editor-group-container").count(), 2);
    });
  },
};
