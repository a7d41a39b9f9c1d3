// Takes the pictures of docs/images from the demo workspace. Run it as `scripts/test-editors screenshots`.

import { cpSync } from "node:fs";
import * as path from "node:path";
import { extension, inWorkbench, scratch } from "./session.mts";
import type { Workbench } from "./workbench.mts";

const root = path.join(extension, "../..");
const demo = path.join(scratch, "demo");
cpSync(path.join(root, "testdata/demo"), demo, { recursive: true });

const settings = {
  "window.autoDetectColorScheme": true,
  "window.commandCenter": false,
  "workbench.activityBar.location": "hidden",
  "workbench.layoutControl.enabled": false,
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
  "editor.stickyScroll.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.fontSize": 13,
  "security.workspace.trust.enabled": false,
  "terminal.integrated.defaultLocation": "editor",
  // With that protocol, typed capitals reach Neovim as small letters.
  "terminal.integrated.enableKittyKeyboardProtocol": false,
  "terminal.integrated.minimumContrastRatio": 1,
  "terminal.integrated.sendKeybindingsToShell": true,
  "carbonAnalyzer.codeView.features": "+zbb",
};

/** Both themes go to out/screenshots, and one of them to the docs. */
async function capture(workbench: Workbench, name: string, kept: string, area: string, setTheme = setWorkbenchTheme) {
  for (const theme of ["light", "dark"] as const) {
    await setTheme(workbench, theme);
    // Nothing tells when a theme has been drawn, and a picture taken early is only ugly.
    await workbench.page.waitForTimeout(2500);
    const file = path.join(extension, `out/screenshots/${name}-${theme}.png`);
    const clip = (await workbench.page.locator(area).first().boundingBox()) ?? undefined;
    await workbench.page.screenshot({ path: file, clip: area === ".part.editor" && clip ? { ...clip, height: 1e4 } : clip });
    if (theme === kept) {
      cpSync(file, path.join(root, `docs/images/${name}.png`));
    }
  }
}

function setWorkbenchTheme(workbench: Workbench, theme: "light" | "dark"): Promise<void> {
  return workbench.page.emulateMedia({ colorScheme: theme });
}

await inWorkbench({ settings, browser: { viewport: { width: 1200, height: 600 } } }, async (workbench) => {
  const type = (line: string) => workbench.page.keyboard.type(`${line}\n`);
  await workbench.load(demo, "main.carbon");
  await workbench.source.locator(".squiggly-error").first().waitFor();
  await workbench.press("Control+B");
  await workbench.moveTo("as f32");
  await workbench.seeHover("bits");
  await capture(workbench, "vscode-hover", "light", ".part.editor");

  await workbench.open("numbers.carbon");
  await workbench.moveTo("self.is_prime[multiple]");
  await workbench.runCommand("Carbon Analyzer: Show Assembly");
  await workbench.see(workbench.editor("carbon-analyzer:/Assembly"), /StrikeMultiples.*ret/);
  await capture(workbench, "vscode-assembly", "dark", ".part.editor");

  await workbench.runCommand("View: Close All Editors");
  await workbench.runCommand("Terminal: Create New Terminal");
  await workbench.see(".xterm-rows", /[$#]/);
  await type(`PATH="${extension}/dist:$PATH" nvim --clean -n --cmd 'set rtp^=${root}/editors/nvim nu tgc nowrap ls=3' numbers.carbon`);
  await workbench.see(".xterm-rows", /bundled\sCore/);
  await type("/self.is_prime.multiple");
  await type("zz:nohlsearch | CarbonShowAssembly");
  await workbench.see(".xterm-rows", /StrikeMultiples\s·/);
  await capture(workbench, "neovim-assembly", "dark", ".xterm-screen", (_, theme) => type(`:set background=${theme} | echo`));
  await type(":qall");
  await workbench.see(".xterm-rows", /nvim\s--clean/);
});
