// Where a program comes from, and where its edits go. The visitor's own is in the browser's local storage. A link or an
// example is named by the URL's fragment, and its edits last as long as the tab.

import { toast } from "./dom.ts";
import { examples } from "./examples.ts";
import { pack, parseProject, type Project, unpack } from "./project.ts";

export const ownKey = "carbon-playground";

export interface Origin {
  kind: "own" | "link" | "example";
  /** "" for the visitor's own. */
  fragment: string;
}

export const own: Origin = { kind: "own", fragment: "" };

/** A browser may refuse even to give its storage. */
function place({ kind, fragment }: Origin): [Storage, string] {
  return kind === "own" ? [localStorage, ownKey] : [sessionStorage, ownKey + fragment];
}

export function saved(origin: Origin): Project | undefined {
  try {
    const [storage, key] = place(origin);
    return parseProject(storage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

export function save(origin: Origin, project: Project): void {
  try {
    const [storage, key] = place(origin);
    storage.setItem(key, JSON.stringify(project));
  } catch {
    toast("This browser does not let the page save your text. Share gives a link that holds it.");
  }
}

export function forgetEdits(origin: Origin): void {
  if (saved(origin) !== undefined) {
    const [storage, key] = place(origin);
    storage.removeItem(key);
  }
}

export async function linkTo(project: Project): Promise<string> {
  return new URL(`#code=${await pack(project)}`, location.href).href;
}

async function original({ kind, fragment }: Origin): Promise<Project> {
  const value = fragment.slice(fragment.indexOf("=") + 1);
  if (kind === "link") {
    return unpack(value);
  }
  const example = kind === "own" ? examples[0] : examples.find(({ id }) => id === value);
  if (example === undefined) {
    throw new Error("there is no such example");
  }
  return example.project;
}

/** What the URL names, or else the visitor's own. */
export async function load(): Promise<{ origin: Origin; project: Project }> {
  const fragment = location.hash;
  const kind = fragment.startsWith("#code=") ? "link" : fragment.startsWith("#example=") ? "example" : undefined;
  if (kind !== undefined) {
    try {
      const origin: Origin = { kind, fragment };
      return { origin, project: saved(origin) ?? (await original(origin)) };
    } catch {
      toast("This link is damaged or incomplete, so here is your own program.");
    }
  }
  return { origin: own, project: saved(own) ?? (await original(own)) };
}
