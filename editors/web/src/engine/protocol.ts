// What the engine adds to the Language Server Protocol. See docs/reference/language-server.md.

export interface Message {
  jsonrpc: "2.0";
  id?: number | string | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: unknown };
}

/** Without a text, the file or folder is removed. */
export interface StoredFile {
  uri: string;
  text?: string;
}

/** A notification, with `files`. */
export const setFilesMethod = "carbon-analyzer/setFiles";
/** A request, with a `uri`. It gives a text, or `null`. */
export const readFileMethod = "carbon-analyzer/readFile";
/** A request for the messages that bring another engine to the state of this one. */
export const sessionMethod = "carbon-analyzer/session";
/** The scheme of the files that the engine makes, such as its copy of `Core`. */
export const ownScheme = "carbon-analyzer-files";

/** The `data` of the error for a request that has ended in a trap. */
export interface Trap {
  isStackOverflow: boolean;
}

export function notification(method: string, params: unknown): Message {
  return { jsonrpc: "2.0", method, params };
}
