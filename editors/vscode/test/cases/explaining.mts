// Remarks, cycles, jumps and passes; faults, and debugging.

import assert from "node:assert/strict";
import { eventually, type Workbench } from "../workbench.mts";
import { assembly } from "./code-view.mts";
import type { Cases } from "./workspace.mts";

const loop = `fn Square(x: f32) -> f32 { return x * x; }
fn Sum(a: array(f32, 999)*) -> f32 {
  var sum: f32 = 0.0;
  var i: i32 = 0;
  while (i < 999) {
    sum += Square((*a)[i]);
    ++i;
  }
  return sum;
}
`;

const point = `class Point { var x: i32; var y: i32; }
fn Run() -> i32 {
  var point: Point = {.x = 3, .y = 4};
  let area: i32 = point.x * 1111;
  return area / (point.y - 4);
}
`;

/** Each line of the source that has a hint, and then the hint. */
function hints(workbench: Workbench): Promise<string> {
  return workbench.source.evaluate((root) => {
    const marks = [...root.querySelectorAll<HTMLElement>(".view-line [class*=TextEditorDecorationType]")];
    const line = (mark: HTMLElement) => `${mark.closest(".view-line")?.textContent ?? ""} ${getComputedStyle(mark, "::after").content}`;
    return marks.map(line).join("\n").replaceAll("\u00a0", " ");
  });
}

export const explanationCases: Cases = {
  async "remarks and cycles are on their source lines until they are turned off"(workbench) {
    workbench.write("carbon-analyzer.toml", "cpu = 'sifive-u74'\n");
    await workbench.create("loop.carbon", loop, "sum +=");
    await workbench.runCommand("Carbon Analyzer: Toggle Remarks and Cycles");
    await eventually(async () => {
      const shown = await hints(workbench);
      assert.match(shown, /while \(i < 999\).*not vectorized.*cycles a round.*bottleneck/);
      assert.match(shown, /sum \+=.*inlined `Square`/);
    });
    await workbench.runCommand("Carbon Analyzer: Toggle Remarks and Cycles");
    await eventually(async () => {
      assert.doesNotMatch(await hints(workbench), /inlined|cycles/);
    });
  },

  async "a branch leads to its label and back, and the passes have a view"(workbench) {
    await workbench.create("loop.carbon", loop, "sum +=");
    await workbench.runCommand("Carbon Analyzer: Show Assembly");
    const branch = assembly(workbench).locator(".view-line", { hasText: /repeats\sloop\s1/ });
    const cursorIsOn = (text: RegExp) =>
      eventually(async () => {
        const line = await assembly(workbench).locator(".view-line", { hasText: text }).boundingBox();
        const cursor = await assembly(workbench).locator(".cursor").boundingBox();
        assert.ok(line && cursor && Math.abs(line.y - cursor.y) < line.height / 2);
      });
    await branch.getByText(".LBB0_1", { exact: true }).click();
    await cursorIsOn(/repeats\sloop\s1/);
    await workbench.press("F12");
    await cursorIsOn(/\.LBB0_1:/);
    await workbench.press("F12");
    await cursorIsOn(/repeats\sloop\s1/);
    await workbench.moveTo("sum +=");
    await workbench.runCommand("Carbon Analyzer: Show LLVM Passes");
    await workbench.see(workbench.editor("Passes"), /===\s1\.\sSROAPass.*-\s+%sum\s=\salloca/);
  },

  async "a fault of Run is a link to its line"(workbench) {
    await workbench.create("my point.carbon", point, "class");
    await workbench.runCommand("Carbon Analyzer: Run Program");
    await workbench.see(".xterm-rows", /my\spoint\.carbon:5:10:\serror\[division-by-zero\]:\s3333\sis.*exit\sstatus\s134/);
    await eventually(async () => {
      const row = await workbench.page.locator(".xterm-rows > div", { hasText: "division-by-zero" }).boundingBox();
      assert.ok(row);
      // A link is looked for when the mouse comes to its line.
      await workbench.page.mouse.move(row.x + 10, row.y + 3 * row.height);
      await workbench.page.mouse.move(row.x + 10, row.y + row.height / 2);
      await workbench.page.getByText("Go to the fault").first().waitFor({ timeout: 5000 });
      await workbench.page.keyboard.down("Control");
      await workbench.page.mouse.down();
      await workbench.page.mouse.up();
      await workbench.page.keyboard.up("Control");
      await workbench.page.locator(".statusbar", { hasText: "Ln 5, Col 10" }).first().waitFor({ timeout: 2000 });
    });
  },

  async "without a debugger, Debug Program says which to install"(workbench) {
    await workbench.create("point.carbon", point, "class");
    await workbench.runCommand("Carbon Analyzer: Debug Program");
    await workbench.see(".notification-list-item", "no debugger was found");
  },
};

export const debugCases: Cases = {
  async "Debug Program stops at a breakpoint and shows the locals"(workbench) {
    await workbench.create("point.carbon", point, "return area");
    await workbench.press("F9");
    await workbench.source.locator(".codicon-debug-breakpoint").first().waitFor();
    await workbench.runCommand("Carbon Analyzer: Debug Program");
    await workbench.see(".debug-variables .expression", /area.*3333/);
    await workbench.see(".debug-call-stack", /Run.*point\.carbon.*5/);
    await workbench.runCommand("Debug: Stop");
    await workbench.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  },
};
