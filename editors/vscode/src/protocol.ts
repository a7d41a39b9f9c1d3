// What the server adds to the Language Server Protocol.
// See docs/reference/code-view-protocol.md and docs/reference/language-server.md.

import {
  type Location,
  type Range,
  RequestType,
  type TextDocumentIdentifier,
  type TextDocumentPositionParams,
} from "vscode-languageclient/node";

export type View = "typed-ir" | "llvm-ir" | "optimized-llvm-ir" | "assembly";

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
  size?: { instructions: number; bytes: number };
  notes: string[];
}

export interface CodeFailure {
  reason: "noFunction" | "source" | "specific" | "options" | "tool";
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
}

export interface Status {
  dialect: string;
  core: string | null;
  target: string;
}

export interface InDocument {
  textDocument: TextDocumentIdentifier;
}

function request<Params, Result>(name: string) {
  return new RequestType<Params, Result, unknown>(`carbon-analyzer/${name}`);
}

export const codeViewRequest = request<CodeViewParams, CodeView>("codeView");
export const targetsRequest = request<Partial<InDocument> & { target?: string }, Targets>("targets");
export const explainRequest = request<
  Partial<InDocument> & CodeOptions & { word: string },
  { markdown: string } | null
>("explain");
export const buildRequest = request<InDocument & CodeOptions, { program: string; args: string[]; cwd?: string }>("build");
export const statusRequest = request<InDocument, Status | null>("status");
export const evaluateRequest = request<
  InDocument & ({ expression: string } | { range: Range }),
  { value: string; type: string }
>("evaluate");
