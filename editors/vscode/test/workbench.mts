// What a user does and sees in the VS Code window.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, readlinkSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Locator, Page } from "playwright-core";
import type { CodeServer } from "./code-server.mts";

export const timeout = Number(process.env.EDITOR_TEST_TIMEOUT_MS ?? 60_000);
/** For one step of something that is tried again. */
const patience = timeout / 6;

export const hoverKeys = ["Control+K", "Control+I"];

/** Repeats a check until it stops throwing. */
export async function eventually(check: () => unknown): Promise<void> {
  const deadline = Date.now() + timeout;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
    }
    await sleep(50);
  }
}

export class Workbench {
  readonly page: Page;
  readonly codeServer: CodeServer;
  private folder = "";
  private file = "";

  constructor(page: Page, codeServer: CodeServer) {
    this.page = page;
    this.codeServer = codeServer;
  }

  /** The editor of the file that was opened last. */
  get source(): Locator {
    return this.editor(this.file);
  }

  /** The visible editor whose URI contains the text. */
  editor(uriPart: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri*="${encodeURI(uriPart)}"]`).first();
  }

  async load(folder: string, file: string): Promise<void> {
    [this.folder, this.file] = [folder, file];
    const { host, href } = this.codeServer.url;
    const payload = JSON.stringify([["openFile", `vscode-remote://${host}${path.join(folder, file)}`]]);
    await this.page.goto(`${href}?${new URLSearchParams({ folder, payload }).toString()}`);
    await this.source.waitFor();
  }

  /** Like `load`, for a folder that is not on the disk. */
  async loadVirtual(folder: string, file: string): Promise<void> {
    this.file = file;
    const payload = JSON.stringify([["openFile", `${folder}/${file}`]]);
    await this.page.goto(`${this.codeServer.url.href}?${new URLSearchParams({ folder, payload }).toString()}`);
    await this.source.waitFor();
  }

  /** Opens a file of the workspace in the first group. */
  async open(file: string): Promise<void> {
    this.file = file;
    await this.pickAfter(["Control+1", "Control+P"], file);
    await this.focused(this.source);
  }

  /** Writes a file of the workspace. */
  write(file: string, text: string): void {
    mkdirSync(path.dirname(path.join(this.folder, file)), { recursive: true });
    writeFileSync(path.join(this.folder, file), text);
  }

  /** Writes a file of the workspace, and opens it with the cursor before `needle`. */
  async create(file: string, text: string, needle: string): Promise<void> {
    this.write(file, text);
    // A whole path needs no search, which may not know the file yet.
    await this.pickAfter(["Control+1", "Control+P"], path.basename(file), path.join(this.folder, file));
    this.file = file;
    await this.moveTo(needle);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text, { delay: 30 });
  }

  async seeErrors(count: number): Promise<void> {
    await this.see("#status\\.problems", new RegExp(`^\\s*${String(count)}\\s`));
  }

  /** Whether the language server of this window uses the processor. */
  async isServerBusy(): Promise<boolean> {
    const servers = execFileSync("pgrep", ["--full", "carbon-analyzer lsp$"], { encoding: "utf8" }).trim().split("\n");
    const own = servers.find((pid) => readlinkSync(`/proc/${pid}/cwd`) === this.folder);
    const ticks = () => Number(readFileSync(`/proc/${String(own)}/stat`, "utf8").split(" ")[13]);
    const before = ticks();
    await sleep(500);
    return ticks() - before > 5;
  }

  async focused(editor: Locator): Promise<void> {
    await editor.and(this.page.locator(".focused")).waitFor();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async runCommand(title: string): Promise<void> {
    await this.pickAfter(["F1"], title, `>${title}`);
  }

  /** Opens a picker with keys and chooses from it. An editor that takes the focus meanwhile closes it, so it is opened again. */
  async pickAfter(keys: string[], label: string, query = label): Promise<void> {
    await eventually(async () => {
      if (await this.pickerInput.isVisible()) {
        await this.press("Escape");
      }
      await this.press(...keys);
      await this.pickerInput.fill(query, { timeout: patience });
      await this.pickerItem(label).click({ timeout: patience });
    });
  }

  private get pickerInput(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  private pickerItem(label: string): Locator {
    return this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first();
  }

  /** Waits for the picker with this title. */
  async picker(title: string): Promise<void> {
    await this.see(".quick-input-title", title);
  }

  async fillPicker(text: string): Promise<void> {
    await this.pickerInput.fill(text);
  }

  async pick(label: string): Promise<void> {
    await this.fillPicker(label);
    await this.pickerItem(label).click();
  }

  /** Puts the cursor where `needle` first occurs in the saved text of the source. */
  async moveTo(needle: string): Promise<void> {
    const text = readFileSync(path.join(this.folder, this.file), "utf8");
    const lines = text.slice(0, text.indexOf(needle)).split("\n");
    await this.moveToPlace(String(lines.length), String((lines.at(-1) ?? "").length + 1));
  }

  async moveToPlace(line: string, column: string): Promise<void> {
    await eventually(async () => {
      await this.press("Control+1");
      await this.source.and(this.page.locator(".focused")).waitFor({ timeout: patience });
      await this.press("Control+G");
      await this.pickerInput.fill(`:${line}:${column}`, { timeout: patience });
      await this.pickerInput.press("Enter", { timeout: patience });
    });
    await this.see(".statusbar", `Ln ${line}, Col ${column}`);
  }

  /** Opens a popup with keys. VS Code drops it when diagnostics or lenses arrive meanwhile, so it is opened again. */
  async seeAfter(keys: string[], where: string, text: string | RegExp): Promise<void> {
    await eventually(async () => {
      await this.press(...keys);
      await this.page.locator(where).filter({ hasText: text, visible: true }).first().waitFor({ timeout: patience });
    });
  }

  async seeHover(text: string | RegExp): Promise<void> {
    await this.seeAfter(hoverKeys, ".monaco-hover", text);
  }

  /** Waits until a visible element shows the text. */
  async see(where: string | Locator, text: string | RegExp): Promise<void> {
    const element = typeof where === "string" ? this.page.locator(where) : where;
    await element.filter({ hasText: text, visible: true }).first().waitFor();
  }

  /** What is drawn behind the line that has the text: the colours of backgrounds, and `border` or `outline`. */
  decorationsOf(editor: Locator, text: string): Promise<string[]> {
    return editor.evaluate((root, needle) => {
      const lines = [...root.querySelectorAll<HTMLElement>(".view-line")];
      const top = lines.find((line) => line.textContent.replaceAll(/\s/g, " ").includes(needle))?.style.top;
      const row = [...root.querySelectorAll<HTMLElement>(".view-overlays > div")].find(({ style }) => style.top === top);
      return [...(row?.querySelectorAll("[class*=TextEditorDecorationType]") ?? [])].map((decoration) => {
        const { backgroundColor, borderLeftStyle, outlineStyle } = getComputedStyle(decoration);
        return outlineStyle !== "none" ? "outline" : borderLeftStyle !== "none" ? "border" : backgroundColor;
      });
    }, text);
  }
}
