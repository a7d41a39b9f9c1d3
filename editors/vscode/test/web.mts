// Drives the extension's web package in the browser's extension host, on a virtual workspace, as on github.dev.
// Run it through scripts/test-editors, which packages it. The cases build on each other.

import * as path from "node:path";
import { extension, inWorkbench, scratch } from "./session.mts";
import { packageVirtualFiles, scheme } from "./virtual-files.mts";
import type { Workbench } from "./workbench.mts";

const library = (name: string) => `library "lib";\nfn ${name}() -> i32 { return 6 * 7; }\n`;
const main = `import Core library "io";
import library "lib";
fn Run() {
  let answer: i32 = Answer();
  Core.Print(answer);
  Core.Print(Core.ReadChar() + 1000);
}
`;
const files = { "/project/main.carbon": main, "/project/my lib/lib.carbon": library("Answer") };
const pulls: Record<string, string | null>[] = [
  { "/project/my lib/lib.carbon": library("Question") },
  { "/project/my lib/lib.carbon": null, "/project/moved/lib.carbon": library("Answer") },
  { "/project/carbon-analyzer.toml": 'language = "2026-06"\n' },
];

const cases: Record<string, (workbench: Workbench) => Promise<void>> = {
  async "a closed file is imported, and gives a value"(workbench) {
    await workbench.see(".statusbar", "bundled Core");
    await workbench.see(workbench.source, /=\s42/);
    await workbench.seeErrors(0);
  },

  async "changes to closed files and to the configuration are followed"(workbench) {
    for (const errors of [1, 0]) {
      await workbench.runCommand("Virtual: Pull");
      await workbench.seeErrors(errors);
    }
    await workbench.runCommand("Virtual: Pull");
    await workbench.see(".statusbar", "Carbon 2026-06");
  },

  async "a jump leads to a closed file, and to Core"(workbench) {
    for (const [line, column, file, text] of [
      ["4", "23", "moved/lib.carbon", /fn\sAnswer/],
      ["5", "9", "io.carbon", /fn\sPrint\(/],
    ] as const) {
      await workbench.moveToPlace(line, column);
      await workbench.press("F12");
      await workbench.focused(workbench.editor(file));
      await workbench.see(workbench.editor(file), text);
      await workbench.page.locator(".tab", { hasText: "main.carbon" }).dblclick();
    }
  },

  async "the program runs in the interpreter, and waits for a line of input"(workbench) {
    await workbench.page.locator(".codelens-decoration a", { hasText: "Run" }).click();
    await workbench.see(".xterm-rows", "42");
    await workbench.page.locator(".xterm-helper-textarea").focus();
    await workbench.press("B", "Backspace", "A", "Enter");
    await workbench.see(".xterm-rows", /^42\s*A\s*1065\s*\[Exit\sstatus\s0\]/);
    await workbench.runCommand("Terminal: Kill All Terminals");
  },

  async "assembly is said to need the installed program"(workbench) {
    await workbench.moveToPlace("4", "3");
    await workbench.runCommand("Carbon Analyzer: Show Assembly");
    await workbench.see(".editor-instance", /installed\sprogram/);
  },

  async "after a restart, typing brings an error"(workbench) {
    await workbench.runCommand("Carbon Analyzer: Restart Server");
    await workbench.moveToPlace("4", "21");
    await workbench.type("No");
    await workbench.seeErrors(1);
  },
};

const setup = {
  vsix: "carbon-analyzer-web.vsix",
  otherPackages: [await packageVirtualFiles(path.join(scratch, "virtual"), files, pulls)],
  settings: { "security.workspace.trust.enabled": false },
};
await inWorkbench(setup, async (workbench) => {
  await workbench.loadVirtual(`${scheme}:/project`, "main.carbon");
  for (const [name, run] of Object.entries(cases)) {
    const screenshot = path.join(extension, "out/screenshots", `web-${name.replaceAll(/\W+/g, "-")}.png`);
    await run(workbench).finally(() => workbench.page.screenshot({ path: screenshot }));
    console.log(`ok      ${name}`);
  }
});
