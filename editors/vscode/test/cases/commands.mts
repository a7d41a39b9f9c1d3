// Evaluate, Run, the check task and the status item.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { eventually } from "../workbench.mts";
import type { Cases } from "./workspace.mts";

const wrong = "let n: i32 = Missing;\n";

export const commandCases: Cases = {
  async "an edited expression keeps the locals, and a slow one shows no old value"(workbench) {
    const fib = "fn Fib(n: i64) -> i64 { return if n < 2 then n else Fib(n - 1) + Fib(n - 2); }\n";
    await workbench.create("fib.carbon", `${fib}fn F() -> i64 {\n  let four: i64 = 4;\n  return four;\n}\n`, "return four");
    await workbench.runCommand("Carbon Analyzer: Evaluate Selection or Expression");
    await workbench.fillPicker("Fib(four)");
    await workbench.see(".quick-input-message", "3: i64");
    await workbench.fillPicker("Fib(90)");
    await workbench.page.locator(".quick-input-progress.active").waitFor({ state: "attached" });
    assert.doesNotMatch(await workbench.page.locator(".quick-input-message").innerText(), /3: i64/);
  },

  async "an evaluation stops with its box"(workbench) {
    await workbench.create("spin.carbon", "fn Spin() -> u64 { var n: u64 = 1; while (n != 0) { n += 1; } return n; }\n", "n != 0");
    await workbench.runCommand("Carbon Analyzer: Evaluate Selection or Expression");
    await workbench.fillPicker("Spin()");
    await workbench.page.locator(".quick-input-progress.active").waitFor({ state: "attached" });
    await eventually(async () => {
      assert.ok(await workbench.isServerBusy());
    });
    await workbench.press("Escape");
    await eventually(async () => {
      assert.ok(!(await workbench.isServerBusy()));
    });
  },

  async "the check task takes the Core of the settings"(workbench) {
    const core = mkdtempSync(path.join(tmpdir(), "core-"));
    writeFileSync(path.join(core, "prelude.carbon"), 'package Core library "prelude";\nclass Marker {}\n');
    workbench.write("start.carbon", "");
    workbench.write("marked.carbon", "alias Known = Core.Marker;\nalias Unknown = Core.Copy;\n");
    workbench.codeServer.setMachineSettings({ "carbonAnalyzer.core": core });
    try {
      await workbench.see(".statusbar", path.basename(core));
      await workbench.pickAfter(["Control+Shift+B"], "carbon-analyzer: check");
      await workbench.see(".xterm-rows", /marked\.carbon:2:.*checked\s2\sfiles:\s1\serror/);
    } finally {
      workbench.codeServer.setMachineSettings({});
      rmSync(core, { recursive: true });
    }
  },

  async "a library runs its program, whose output outlasts spare input and Ctrl+C"(workbench) {
    const run = "fn Run() {\n  Core.Print(Answer());\n  while (true) { Core.ReadChar(); }\n}\n";
    workbench.write("main.carbon", `import Core library "io";\nimport library "lib";\n${run}`);
    await workbench.create("lib.carbon", 'library "lib";\nfn Answer() -> i32 { return 4321; }\n', "4321");
    await workbench.runCommand("Carbon Analyzer: Run Program");
    await workbench.see(".xterm-rows", "4321");
    await workbench.press("Control+C");
    await workbench.see(".xterm-rows", "exit status 130");
    await workbench.press("Enter", "Control+C", "Enter");
    await workbench.type("still here");
    await workbench.see(".xterm-rows", /4321.*exit\sstatus.*still\shere/);
  },

  async "an error of Run leads to its line"(workbench) {
    workbench.write("lib.carbon", `library "lib";\n\n${wrong}`);
    await workbench.create("main.carbon", 'import library "lib";\nfn Run() {}\n', "Run");
    await workbench.runCommand("Carbon Analyzer: Run Program");
    await workbench.focused(workbench.editor("lib.carbon"));
    await workbench.see(".statusbar", "Ln 3, Col 14");
  },

  async "the check task lists each error of several files once, until it is mended"(workbench) {
    workbench.write("a.carbon", wrong);
    workbench.write("z.carbon", wrong);
    workbench.write("dialect.carbon", "class A {} // Trailing.\n");
    workbench.codeServer.setMachineSettings({ "carbonAnalyzer.dialect": "2026-06" });
    try {
      await workbench.see(".statusbar", "Carbon 2026-06");
      await workbench.pickAfter(["Control+Shift+B"], "carbon-analyzer: check");
      await workbench.see(".xterm-rows", /z\.carbon:1:14.*checked\s4\sfiles:\s3\serrors/);
      await workbench.seeErrors(3);
      await workbench.open("a.carbon");
      await workbench.source.locator(".squiggly-error").first().waitFor();
      await workbench.seeErrors(3);
      await workbench.moveTo("Missing");
      await workbench.press("Control+Delete", "1");
      await workbench.seeErrors(2);
      workbench.write("z.carbon", "");
      await workbench.seeErrors(1);
      await workbench.runCommand("File: Revert File");
    } finally {
      workbench.codeServer.setMachineSettings({});
    }
  },

  async "a mistake in the configuration is a problem and a mark, and the status follows each change"(workbench) {
    workbench.write("carbon-analyzer.toml", "\ntaget = 'host'\n");
    await workbench.seeErrors(1);
    await workbench.page.locator(".statusbar").getByText("mistake in carbon-analyzer.toml").click();
    await workbench.editor("carbon-analyzer.toml").locator(".squiggly-error").first().waitFor();
    await workbench.open("start.carbon");
    workbench.write("carbon-analyzer.toml", "target = 'riscv32'\n");
    await workbench.seeErrors(0);
    workbench.write("carbon-analyzer.toml", "target = 'aarch64'\n");
    await workbench.see(".statusbar", /·\saarch64/);
  },
};
