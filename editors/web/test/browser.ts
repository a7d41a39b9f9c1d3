// The built site in Chromium, and what a visitor does there.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import * as path from "node:path";
import { type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";
import { serve } from "../serve.ts";
import { pack, type Project } from "../src/project.ts";

const timeout = Number(process.env.EDITOR_TEST_TIMEOUT_MS ?? 60_000);

const published = (prefix: string) =>
  readdirSync(path.join(import.meta.dirname, "../dist")).find((name) => name.startsWith(prefix)) ?? assert.fail(prefix);
export const engineFiles = { module: published("engine-"), script: published("worker-") };

export class Visitor {
  readonly page: Page;
  readonly site: string;

  constructor(page: Page, site: string) {
    this.page = page;
    this.site = site;
  }

  get editor(): Locator {
    return this.page.locator("#editors .cm-editor:not([hidden]) .cm-content");
  }

  /** Loads the page anew, and waits for the first diagnostics. */
  async load(fragment = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(this.site + fragment);
    await this.page.locator("#problems ul").waitFor({ state: "attached" });
  }

  /** Follows a link to these files, of which the first is in view. */
  async open(texts: Record<string, string>, rest: Partial<Project> = {}): Promise<void> {
    const files = Object.entries(texts).map(([name, text]) => ({ name: `${name}.carbon`, text }));
    await this.load(`#code=${await pack({ files, active: "", dialect: "auto", input: "", ...rest })}`);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** Both count from 1. */
  async moveTo(line: number, column: number): Promise<void> {
    await this.editor.focus();
    await this.press("Control+Home", ...Array<string>(line - 1).fill("ArrowDown"), ...Array<string>(column - 1).fill("ArrowRight"));
  }

  async replaceText(text: string): Promise<void> {
    await this.editor.focus();
    await this.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async click(name: string | RegExp, role: "button" | "tab" = "button"): Promise<void> {
    await this.page.getByRole(role, { name, exact: true }).first().click();
  }

  /** Waits until a visible element shows the text. */
  async see(where: string | Locator, text: string | RegExp): Promise<void> {
    const element = typeof where === "string" ? this.page.locator(where) : where;
    await element.filter({ hasText: text, visible: true }).first().waitFor();
  }
}

export async function startBrowser() {
  const server = await serve(0);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });

  /** With an empty profile. The page must throw nothing, and ask no other site for anything. */
  async function visit(use: (visitor: Visitor) => Promise<void>, options: BrowserContextOptions = {}): Promise<void> {
    const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
    context.setDefaultTimeout(timeout);
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    try {
      await use(new Visitor(await context.newPage(), server.url));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function stop(): Promise<void> {
    await browser.close();
    await server.stop();
  }

  return { visit, stop };
}
