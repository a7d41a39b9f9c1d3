// Each picker gives the options that the user chose, or `undefined` if it was dismissed.

import * as vscode from "vscode";
import { carbonEditor, identify } from "../documents";
import { type Choice, type CodeOptions, type Targets, targetsRequest, type View } from "../protocol";
import type { Server } from "../server";
import { views } from "./pane";

type Picker = (server: Server) => Promise<CodeOptions | undefined>;

const optLevels: Choice[] = [
  { name: "-O0", description: "No optimization" },
  { name: "-O1", description: "Quick optimizations" },
  { name: "-O2", description: "Speed" },
  { name: "-O3", description: "Speed, at any size" },
  { name: "-Os", description: "Size" },
  { name: "-Oz", description: "Size, at any speed" },
];

const switches = [
  { key: "remarks", label: "Remarks", description: "What was inlined, unrolled and vectorized, or why not" },
  { key: "cycles", label: "Cycles", description: "How long each loop takes on the CPU, and why" },
  { key: "loops", label: "Loops", description: "Marks on loops, and jumps from branches to labels" },
  { key: "encodings", label: "Encodings", description: "The bytes of each instruction" },
  { key: "raw", label: "Directives", description: "Directives, unused labels and debug information" },
  { key: "mangled", label: "Mangled names", description: "Symbols as the linker sees them" },
] as const;

async function pickName(title: string, choices: Choice[]): Promise<string | undefined> {
  const items = choices.map(({ name, description }) => ({ label: name, description }));
  return (await vscode.window.showQuickPick(items, { title }))?.label;
}

function listTargets(server: Server, target = server.settings.codeViews.target): Promise<Targets> {
  const document = carbonEditor()?.document;
  return server.request(targetsRequest, { textDocument: document && identify(document), target });
}

const pickTarget: Picker = async (server) => {
  // This must work while the settings name an unknown target.
  const target = await pickName("Target", (await listTargets(server, "host")).targets);
  // One target's CPU and extensions mean nothing to another.
  return target === undefined ? undefined : { target, cpu: "", features: "" };
};

const pickCpu: Picker = async (server) => {
  const generic = { name: "Default", description: "The target's generic CPU" };
  const cpu = await pickName("CPU", [generic, ...(await listTargets(server)).cpus]);
  return cpu === undefined ? undefined : { cpu: cpu === generic.name ? "" : cpu };
};

const pickFeatures: Picker = async (server) => {
  const { features, enabled, changes } = await listTargets(server);
  const items = features
    .map(({ name, description }) => ({ label: name, description, picked: enabled.includes(name) }))
    .sort((a, b) => Number(b.picked) - Number(a.picked));
  const picked = await vscode.window.showQuickPick(items, { title: "Extensions", canPickMany: true });
  if (picked === undefined) {
    return undefined;
  }
  const toggled = items.filter((item) => picked.includes(item) !== enabled.includes(item.label)).map(({ label }) => label);
  const kept = changes.split(",").filter((change) => change !== "" && !toggled.includes(change.slice(1)));
  return { features: [...kept, ...toggled.map((name) => `${enabled.includes(name) ? "-" : "+"}${name}`)].join() };
};

const pickOptLevel: Picker = async () => {
  const flag = await pickName("Optimization level", optLevels);
  return flag === undefined ? undefined : { optLevel: flag.slice("-O".length) };
};

export const pickDetails: Picker = async (server) => {
  const items = switches.map((item) => ({ ...item, picked: server.settings.codeViews[item.key] }));
  const picked = await vscode.window.showQuickPick(items, { title: "Details", canPickMany: true });
  return picked && Object.fromEntries(items.map((item) => [item.key, picked.includes(item)]));
};

/** The options that change the code, and so can be compared. */
export const machinePickers: Record<string, Picker> = {
  Target: pickTarget,
  CPU: pickCpu,
  Extensions: pickFeatures,
  Optimization: pickOptLevel,
};

export async function pickView(): Promise<View | undefined> {
  const items = Object.entries(views).map(([view, { title }]) => ({ label: title, view: view as View }));
  return (await vscode.window.showQuickPick(items, { title: "View" }))?.view;
}

export async function pickSpecific(specifics: string[]): Promise<string | undefined> {
  const other = { name: "Other…", description: "Type the arguments" };
  const choices = [...specifics.map((name) => ({ name, description: "" })), other];
  const picked = specifics.length > 0 ? await pickName("Specific", choices) : other.name;
  return picked === other.name ? vscode.window.showInputBox({ title: "Generic arguments", placeHolder: "i32, 4" }) : picked;
}
