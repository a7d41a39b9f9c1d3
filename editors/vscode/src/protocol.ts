// What the server adds to the Language Server Protocol.
// See docs/reference/code-view-protocol.md and docs/reference/language-server.md.

import {
  type Location,
  NotificationType0,
  type Position,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient";

export type View = "typed-ir" | "llvm-ir" | "optimized-llvm-ir" | "assembly" | "passes";

export interface CodeOptions {
  view?: View;
  target?: string;
  cpu?: string;
  features?: string;
  optLevel?: string;
  specific?: string;
  encodings?: boolean;
  raw?: boolean;
  mangled?: boolean;
  loops?: boolean;
  remarks?: boolean;
  cycles?: boolean;
}

export interface ServerSettings {
  language?: string;
  core?: string;
  closedFiles?: string;
  inlayHints: { values: boolean; ranges: boolean; conversions: boolean; parameterNames: boolean };
  codeViews: CodeOptions & { plugin: true; lenses: boolean };
}

export type CodeViewParams = TextDocumentPositionParams & CodeOptions;

export interface CodeView {
  function: string;
  range: Range;
  version: number;
  configuration: string;
  text: string;
  lines: ({ range: Range; inlined?: Location } | null)[];
  specifics: string[];
  specific?: string;
  size?: { instructions: number; bytes: number; stack: number };
  notes: string[];
  hints: Hint[];
  /** The line of each branch, with that of a label that it may lead to. */
  jumps: [number, number][];
}

export interface Hint {
  location: Location;
  kind: "optimized" | "missed" | "cycles";
  message: string;
}

export interface Build {
  name: string;
  program: string;
  args: string[];
  cwd?: string;
  executable: string;
  /** The URIs of the files, by the names that the program's reports have for them. */
  sources: Record<string, string>;
}

/** The function that a view is of. */
export interface Subject {
  uri: string;
  /** Tells it from every other function, whichever of its specifics is shown. */
  id: string;
  isGeneric: boolean;
}

export interface FollowParams extends CodeOptions, Partial<InDocument> {
  position?: Position;
  shown?: Subject;
  /** The arguments that were picked, by `Subject.id`. */
  specifics: Record<string, string>;
}

export type Followed = { subject?: Subject } & (
  | { state: "current"; title: string; code: CodeView }
  | { state: "outdated" | "empty"; message: string }
);

export interface CodeFailure {
  location?: Location;
}

export interface Choice {
  name: string;
  description: string;
}

export interface Targets {
  target: string;
  targets: Choice[];
  cpus: Choice[];
  features: Choice[];
  enabled: string[];
  changes: string;
}

export interface Status {
  dialect: string;
  core: string | null;
  target: string;
  mistake?: { message: string; location: Location };
}

export interface Checked {
  files: number;
  errors: number;
  warnings: number;
  lines: string[];
}

export interface InDocument {
  textDocument: TextDocumentIdentifier;
}

function request<Params, Result>(name: string) {
  return new RequestType<Params, Result, unknown>(`carbon-analyzer/${name}`);
}

export const changedNotification = new NotificationType0("carbon-analyzer/changed");
export const followRequest = request<FollowParams, Followed>("follow");
export const checkRequest = request<{ folder?: string }, Checked>("check");
export const targetsRequest = request<Partial<InDocument> & { target?: string }, Targets>("targets");
export const explainRequest = request<
  Partial<InDocument> & CodeOptions & { word: string },
  { markdown: string } | null
>("explain");
export const buildRequest = request<InDocument & CodeOptions & { checked: boolean; debugInfo: boolean }, Build>("build");
export const statusRequest = request<InDocument, Status | null>("status");
export const evaluateRequest = request<
  InDocument & ({ expression: string; position: Position } | { range: Range }),
  { value: string; type: string }
>("evaluate");
