// Beside other extensions.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { eventually } from "../workbench.mts";
import type { Cases } from "./workspace.mts";

export const schemaCases: Cases = {
  async "the schema that Even Better TOML is given works in its engine, Taplo"(workbench) {
    await workbench.page.getByRole("button", { name: "Add the Schema" }).click();
    await eventually(() => {
      assert.ok("evenBetterToml.schema.associations" in workbench.codeServer.readUserSettings());
    });
    const associations = workbench.codeServer.readUserSettings()["evenBetterToml.schema.associations"] as Record<string, string>;
    const [pattern = "", schema = ""] = Object.entries(associations)[0] ?? [];
    assert.match("file:///a/carbon-analyzer.toml", new RegExp(pattern));
    const lint = (input: string) => spawnSync("taplo", ["lint", "--no-auto-config", "--schema", schema, "-"], { input, encoding: "utf8" });
    assert.equal(lint("target = 'riscv32'\n[warnings]\nUnusedBinding = 'deny'\n").status, 0);
    assert.match(lint("taget = 'riscv32'\n").stderr, /taget/);
    assert.equal(lint("[warnings]\nUnusedBinding = 'off'\n").status, 1);
  },
};

const text = "fn Answer() -> i32 {\n  return 6 * 7;\n}\nlet n: i32 = Missing;\n";

export const officialCases: Cases = {
  async "a file that it claims has our errors, hovers and assembly"(workbench) {
    await workbench.create("testdata/case.carbon", text, "* 7");
    await workbench.see(".statusbar", "Carbon Testdata");
    await workbench.source.locator(".squiggly-error").first().waitFor();
    await workbench.seeHover(/(?<!\d)42(?!\d)/);
    await workbench.runCommand("Carbon Analyzer: Show Assembly");
    await workbench.see(workbench.editor("carbon-analyzer:/Assembly"), /li\s+a0,\s42/);
  },
};

export const officialServerCases: Cases = {
  async "both servers report an error, until the duplicate is hidden"(workbench) {
    await workbench.create("both.carbon", text, "* 7");
    await workbench.page.getByRole("button", { name: "Hide Duplicates" }).click();
    await workbench.runCommand("Problems: Focus on Problems View");
    await workbench.see(".markers-panel .monaco-list-row", /name `Missing` not found/);
    await workbench.page.locator(".markers-panel .monaco-list-row", { hasText: "NameNotFound" }).waitFor({ state: "detached" });
  },
};
