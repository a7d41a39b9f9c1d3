// A browser window on code-server, with the packaged extension and a scratch folder.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { type BrowserContextOptions, chromium } from "playwright-core";
import { startCodeServer } from "./code-server.mts";
import { timeout, Workbench } from "./workbench.mts";

export const extension = path.dirname(import.meta.dirname);
export const scratch = mkdtempSync(path.join(tmpdir(), "carbon-analyzer-"));
process.once("exit", () => {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

interface Setup {
  /** The name of ours, in out. */
  vsix?: string;
  otherPackages?: string[];
  settings?: object;
  browser?: BrowserContextOptions;
}

export async function inWorkbench(setup: Setup, use: (workbench: Workbench) => Promise<void>): Promise<void> {
  const packages = [path.join(extension, "out", setup.vsix ?? "carbon-analyzer.vsix"), ...(setup.otherPackages ?? [])];
  const codeServer = await startCodeServer(mkdtempSync(path.join(scratch, "home-")), packages, setup.settings ?? {});
  try {
    const browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
    });
    try {
      const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...setup.browser });
      page.setDefaultTimeout(timeout);
      await page.route(
        (url) => url.origin !== codeServer.url.origin,
        (route) => route.abort(),
      );
      await use(new Workbench(page, codeServer));
    } finally {
      await browser.close();
    }
  } finally {
    await codeServer.stop();
  }
}
