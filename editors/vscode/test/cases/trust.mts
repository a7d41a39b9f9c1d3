import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { eventually } from "../workbench.mts";
import { type Cases, workspaceServer } from "./workspace.mts";

const workspaceServerRan = () => existsSync(`${workspaceServer}.ran`);

export const trustCases: Cases = {
  async "an untrusted workspace does not choose the server, and its program is not run"(workbench) {
    await workbench.see(".statusbar", "Restricted Mode");
    await workbench.open("program.carbon");
    await workbench.runCommand("Carbon Analyzer: Run Program");
    await workbench.see(".notification-toast", "not run in Restricted Mode");
    assert.ok(!workspaceServerRan());
  },

  async "the log names the server inside the extension"(workbench) {
    await workbench.runCommand("Carbon Analyzer: Show Log");
    await workbench.see(".output-view", /Starting.*extensions\/carbon-analyzer.*\/dist\/carbon-analyzer/);
  },

  async "a missing server is explained"(workbench) {
    // A relative path would lead into the untrusted workspace, so it must not be found.
    workbench.codeServer.setMachineSettings({ "carbonAnalyzer.server.path": "./server.sh" });
    await workbench.see(".notification-toast", /server was not found.*scripts\/demo/);
    await workbench.see(".statusbar", "Carbon: no server");
    assert.ok(!workspaceServerRan());
  },

  async "a trusted workspace does choose the server"(workbench) {
    await workbench.runCommand("Workspaces: Manage Workspace Trust");
    await workbench.page.getByRole("button", { name: /^Trust\b/ }).first().click();
    await eventually(() => {
      assert.ok(workspaceServerRan());
    });
    await workbench.press("Escape");
  },

  async "the program runs in a terminal, with an edit that is not saved"(workbench) {
    await workbench.open("program.carbon");
    await workbench.moveTo("617");
    await workbench.press("Delete", "7");
    await workbench.runCommand("Carbon Analyzer: Run Program");
    await workbench.see(".xterm-rows", /1434.*exit\sstatus\s8/);
    await workbench.runCommand("Terminal: Kill All Terminals");
  },
};
