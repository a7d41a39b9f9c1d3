// Drives the packaged extension in VS Code. Run it through scripts/test-editors, which packages it.
// Each suite has a window of its own, and EDITOR_TEST_FILTER selects the cases whose names, or whose suite's, match it.
// Screenshots go to out/screenshots.

import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { type Cases, workspace, workspaceServer } from "./cases/workspace.mts";
import { codeViewCases } from "./cases/code-view.mts";
import { commandCases } from "./cases/commands.mts";
import { debugCases, explanationCases } from "./cases/explaining.mts";
import { languageCases } from "./cases/language.mts";
import { officialCases, officialServerCases, schemaCases } from "./cases/neighbours.mts";
import { stalenessCases } from "./cases/staleness.mts";
import { trustCases } from "./cases/trust.mts";
import { typingCases } from "./cases/typing.mts";
import { writeSettings } from "./code-server.mts";
import { packageOfficial } from "./official.mts";
import { extension, inWorkbench, scratch } from "./session.mts";
import { packageDebuggerStandIn, packageStandIn, packageTomlStandIn } from "./stand-in.mts";
import type { Workbench } from "./workbench.mts";

const filter = new RegExp(process.env.EDITOR_TEST_FILTER ?? "");
const tally = { passed: 0, failed: 0 };

function createWorkspace(): void {
  cpSync(path.join(extension, "../testdata/workspace"), workspace, { recursive: true });
  mkdirSync(path.join(workspace, "testdata"));
  writeFileSync(path.join(workspace, "testdata/case.carbon"), "let wide: i8 = 200;\n");
  writeSettings(path.join(workspace, ".vscode"), { "carbonAnalyzer.server.path": workspaceServer });
  const server = path.join(extension, "dist/carbon-analyzer");
  writeFileSync(workspaceServer, `#!/bin/sh\ntouch "$0.ran"\nexec "${server}" "$@"\n`, { mode: 0o755 });
}

/** Tells whether it passed. */
async function runCase(workbench: Workbench, name: string, run: Cases[string]): Promise<boolean> {
  const failure = await run(workbench).then(
    () => undefined,
    (error: unknown) => (error instanceof Error ? String(error.stack) : String(error)),
  );
  tally[failure === undefined ? "passed" : "failed"] += 1;
  console.log(failure === undefined ? `ok      ${name}` : `FAILED  ${name}\n${failure}`);
  const screenshot = `${name.replaceAll(/\W+/g, "-")}.png`;
  await workbench.page.screenshot({ path: path.join(extension, "out/screenshots", screenshot) });
  await workbench.press("Escape");
  return failure === undefined;
}

/** These cases build on each other, so they run all or none, and the first failure ends them. */
async function runStory(): Promise<void> {
  createWorkspace();
  await inWorkbench({ otherPackages: [await packageStandIn(path.join(scratch, "stand-in"))] }, async (workbench) => {
    await workbench.load(workspace, "sample.carbon");
    for (const [name, run] of Object.entries({ ...languageCases, ...codeViewCases, ...trustCases })) {
      if (!(await runCase(workbench, name, run))) {
        break;
      }
    }
  });
}

/** Each of these cases has a trusted folder of its own. */
async function runApart(suite: string, cases: Cases, neighbour: () => Promise<string>, settings = {}): Promise<void> {
  const chosen = Object.entries(cases).filter(([name]) => filter.test(`${suite}: ${name}`));
  if (chosen.length === 0) {
    return;
  }
  const setup = { otherPackages: [await neighbour()], settings: { "security.workspace.trust.enabled": false, ...settings } };
  await inWorkbench(setup, async (workbench) => {
    for (const [name, run] of chosen) {
      const folder = mkdtempSync(path.join(scratch, "workspace-"));
      writeFileSync(path.join(folder, "carbon-analyzer.toml"), "");
      writeFileSync(path.join(folder, "start.carbon"), "");
      await runCase(workbench, name, async () => {
        await workbench.load(folder, "start.carbon");
        await workbench.see(".statusbar", "bundled Core");
        await run(workbench);
      });
    }
  });
}

if (filter.test("story")) {
  await runStory();
}
const daily = { ...schemaCases, ...typingCases, ...stalenessCases, ...commandCases, ...explanationCases };
await runApart("daily", daily, () => packageTomlStandIn(path.join(scratch, "toml")));
// A container may forbid turning address randomization off.
const launch = { "carbonAnalyzer.debug.configuration": { disableASLR: false } };
await runApart("debug", debugCases, () => packageDebuggerStandIn(path.join(scratch, "debugger")), launch);
const { CARBON_UPSTREAM: checkout, CARBON_COMPILER: compiler } = process.env;
if (checkout) {
  const build = () => packageOfficial(checkout, path.join(scratch, "official"));
  const cases = { ...officialCases, ...(compiler && officialServerCases) };
  await runApart("official", cases, build, { "carbon.carbonPath": compiler });
}
if (!checkout || !compiler) {
  console.log(`Skipped the official ${checkout ? "server: CARBON_COMPILER" : "extension: CARBON_UPSTREAM"} is not set.`);
}
console.log(`${String(tally.passed)} passed, ${String(tally.failed)} failed`);
process.exitCode = tally.failed === 0 && tally.passed > 0 ? 0 : 1;
