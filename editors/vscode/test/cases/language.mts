import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { eventually } from "../workbench.mts";
import { type Cases, workspace } from "./workspace.mts";

export const languageCases: Cases = {
  async "an overflow is reported, and cleared by an edit"(workbench) {
    const squiggle = workbench.source.locator(".squiggly-error").first();
    await squiggle.waitFor();
    await workbench.moveTo("+ 1");
    await workbench.seeHover("CompileTimeIntegerOverflow");
    await workbench.press("Delete", "-");
    await squiggle.waitFor({ state: "detached" });
  },

  async "changes on disk take effect"(workbench) {
    await workbench.moveTo("import");
    const [squiggle, rules] = [workbench.source.locator(".squiggly-error").first(), path.join(workspace, ".ignore")];
    writeFileSync(rules, "bits.carbon\n");
    await squiggle.waitFor();
    rmSync(rules);
    await squiggle.waitFor({ state: "detached" });
  },

  async "a hover shows a constant's value"(workbench) {
    await workbench.moveTo("* 7");
    await workbench.seeHover(/(?<!\d)42(?!\d)/);
  },

  async "settings apply without a restart, and show in the status item"(workbench) {
    await workbench.see(workbench.source, /mask:.*512.*=\s511/);
    await workbench.see(".statusbar", "Carbon nightly · bundled Core · riscv64");
    const settings = { "carbonAnalyzer.inlayHints.parameterNames": false, "carbonAnalyzer.dialect": "2026-06" };
    workbench.codeServer.setMachineSettings(settings);
    await workbench.see(workbench.source, /AndNot\(1023,\s512\).*=\s511/);
    await workbench.see(".statusbar", "Carbon 2026-06");
    workbench.codeServer.setMachineSettings({});
    await workbench.see(".statusbar", "Carbon nightly");
  },

  async "completion offers the names in scope"(workbench) {
    await workbench.moveTo("kept * salt");
    await workbench.press("Control+Space");
    await workbench.see(".suggest-widget .monaco-list-row", "mask");
  },

  async "the selection and a typed expression are evaluated"(workbench) {
    await workbench.moveTo("low;");
    await workbench.press("Control+Shift+ArrowRight");
    await workbench.runCommand("Carbon Analyzer: Evaluate Selection or Expression");
    await workbench.see(".quick-input-message", "511: u64");
    await workbench.fillPicker("AndNot(7, 1)");
    await workbench.see(".quick-input-message", "6: u64");
  },

  async "a rename reaches a file that is not open"(workbench) {
    await workbench.moveTo("AndNot(value");
    await workbench.press("F2");
    await workbench.page.locator(".rename-box input").fill("Without");
    await workbench.press("Enter");
    await workbench.see(workbench.source, /Without\(.*Without\(/);
    // VS Code saves the files of a refactoring.
    await eventually(() => {
      assert.match(readFileSync(path.join(workspace, "bits.carbon"), "utf8"), /fn Without\(value/);
      assert.match(readFileSync(path.join(workspace, "sample.carbon"), "utf8"), /Without\(1023/);
    });
  },

  async "a file that the official extension claims is checked, and its duplicates can be hidden"(workbench) {
    await workbench.open("case.carbon");
    await workbench.see(".statusbar", "carbon-testdata");
    await workbench.seeErrors(1);
    await workbench.runCommand("Stand-in: Report");
    await workbench.seeErrors(2);
    await workbench.page.getByRole("button", { name: "Hide Duplicates" }).click();
    await workbench.seeErrors(1);
  },

  async "an untitled buffer is checked"(workbench) {
    await workbench.runCommand("File: New Untitled Text File");
    await workbench.focused(workbench.editor("untitled:"));
    await workbench.page.keyboard.insertText("let small: u8 = 300;");
    await workbench.runCommand("Change Language Mode");
    await workbench.pick("Carbon");
    await workbench.editor("untitled:").locator(".squiggly-error").first().waitFor();
    await workbench.runCommand("View: Revert and Close Editor");
  },
};
