import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient";
import { fromPosition, identify, toLocation, toRange } from "../documents";
import { messageOf } from "../messages";
import { type CodeOptions, type CodeView, type Followed, followRequest, type Subject, type View } from "../protocol";
import type { Server } from "../server";

export const scheme = "carbon-analyzer";

export const views: Record<View, { title: string; language: string; comment: string }> = {
  assembly: { title: "Assembly", language: "carbon-assembly", comment: "#" },
  "llvm-ir": { title: "LLVM IR", language: "carbon-llvm", comment: ";" },
  "optimized-llvm-ir": { title: "Optimized LLVM IR", language: "carbon-llvm", comment: ";" },
  "typed-ir": { title: "Typed IR", language: "carbon-typed-ir", comment: "//" },
  passes: { title: "LLVM Passes", language: "diff", comment: "#" },
};

/** All that tells one pane from another. It is kept in the pane's URI. */
export interface Address {
  view: View;
  /** Present on both sides of a diff: how this side differs from the current options. */
  side?: CodeOptions;
}

export function paneUri(address: Address): vscode.Uri {
  return vscode.Uri.from({ scheme, path: `/${views[address.view].title}`, query: JSON.stringify(address) });
}

/** A line of a pane, and the source that it came from. */
export interface Link {
  line: number;
  source: vscode.Range;
  inlined?: vscode.Location;
}

/** Until then, saying that the code is being generated would only make the view flicker. */
const patienceMs = 400;

/** The text of one read-only document: a title line, the code of a function, and notes. */
export class Pane {
  readonly address: Address;
  /** The function that it is of, even if that has no code just now. */
  subject?: Subject;
  shown?: { title: string; code: CodeView; source: vscode.Uri; links: Link[] };
  /** Why there is no code, or why that which is shown is out of date. */
  problem?: string;
  /** Something has changed since the server was last asked. */
  needsAnswer = true;
  private isBusy = false;
  private pending?: { editor: vscode.TextEditor | undefined };

  constructor(
    readonly uri: vscode.Uri,
    private readonly server: Server,
    private readonly specifics: ReadonlyMap<string, string>,
    private readonly onChange: (pane: Pane) => void,
  ) {
    this.address = JSON.parse(uri.query) as Address;
  }

  /** The document that the code is from, if it is open. */
  get document(): vscode.TextDocument | undefined {
    return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === this.shown?.source.toString());
  }

  /** The links, unless the source has changed under them. */
  get links(): Link[] | undefined {
    const version = this.document?.version ?? this.shown?.code.version;
    return this.problem === undefined && this.shown?.code.version === version ? this.shown?.links : undefined;
  }

  /** Each branch and a label that it may lead to, by their lines in the pane. */
  get jumps(): { branch: number; label: number }[] {
    const above = this.heading.length;
    return this.shown?.code.jumps.map(([branch, label]) => ({ branch: above + branch, label: above + label })) ?? [];
  }

  /** The lines above the code. */
  get heading(): string[] {
    if (this.shown === undefined) {
      return this.paragraph(this.problem ?? "Put the cursor in a Carbon function.");
    }
    return this.problem === undefined ? [this.comment(this.shown.title)] : this.paragraph(`Out of date: ${this.problem}`);
  }

  get text(): string {
    const code = this.shown?.code;
    const notes = code?.notes.flatMap((note) => ["", ...this.paragraph(note)]) ?? [];
    return [...this.heading, ...(code ? [code.text.trimEnd()] : []), ...notes, ""].join("\n");
  }

  /**
   * Shows the function at the editor's cursor, or else the one that it has. Calls that arrive while the server works
   * become one more request.
   */
  async follow(editor: vscode.TextEditor | undefined): Promise<void> {
    this.pending = { editor };
    if (this.isBusy) {
      return;
    }
    this.isBusy = true;
    let slow: ReturnType<typeof setTimeout> | undefined;
    for (let next = this.takePending(); next !== undefined; next = this.takePending()) {
      if (this.isCurrent(next.editor)) {
        continue;
      }
      slow ??= setTimeout(this.markAsWaiting, patienceMs);
      if (await this.generate(next.editor)) {
        clearTimeout(slow);
        slow = undefined;
      }
    }
    this.isBusy = false;
    if (slow !== undefined) {
      // An edit has overtaken the last request, and brings another.
      clearTimeout(slow);
      this.markAsWaiting();
    }
  }

  private readonly markAsWaiting = (): void => {
    if (this.shown !== undefined && this.problem === undefined) {
      this.problem = "the new code is being generated.";
      this.onChange(this);
    }
  };

  private comment(text: string): string {
    return `${views[this.address.view].comment} ${text.replaceAll(/\s+/g, " ").trim()}`;
  }

  /** Short lines, because a view has half of the window. */
  private paragraph(text: string): string[] {
    return (text.match(/\S.{0,48}(?=\s|$)|\S+/g) ?? []).map((line) => this.comment(line));
  }

  private takePending(): Pane["pending"] {
    const { pending } = this;
    this.pending = undefined;
    return pending;
  }

  private isCurrent(editor: vscode.TextEditor | undefined): boolean {
    if (this.needsAnswer || editor === undefined) {
      return !this.needsAnswer;
    }
    const range = this.links && this.shown && toRange(this.shown.code.range);
    return this.document === editor.document && range?.contains(editor.selection.active) === true;
  }

  /** Tells whether there was an answer. */
  private async generate(editor: vscode.TextEditor | undefined): Promise<boolean> {
    const { view, side } = this.address;
    const cursor = editor && { textDocument: identify(editor.document), position: fromPosition(editor.selection.active) };
    const params = { ...cursor, view, ...side, shown: this.subject, specifics: Object.fromEntries(this.specifics) };
    this.needsAnswer = false;
    const answer = await this.server.request(followRequest, params).catch((error: unknown): Followed | undefined => {
      const isOvertaken = error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified;
      return isOvertaken ? undefined : { state: "outdated", subject: this.subject, message: messageOf(error) };
    });
    if (answer === undefined) {
      this.needsAnswer = true;
      return false;
    }
    this.subject = answer.subject;
    if (answer.state === "current") {
      const { title, code, subject } = answer;
      this.shown = subject && { title, code, source: vscode.Uri.parse(subject.uri), links: linksOf(code) };
      this.problem = undefined;
    } else {
      this.shown = answer.state === "outdated" ? this.shown : undefined;
      this.problem = answer.message;
    }
    this.onChange(this);
    return true;
  }
}

function linksOf(code: CodeView): Link[] {
  return code.lines.flatMap((origin, index) => {
    if (origin === null) {
      return [];
    }
    // The title comes first.
    return { line: index + 1, source: toRange(origin.range), inlined: origin.inlined && toLocation(origin.inlined) };
  });
}
