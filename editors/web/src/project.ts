// A program as it is saved and shared.

export const dialects = ["auto", "nightly", "2026-06"] as const;

export interface SourceFile {
  name: string;
  text: string;
}

export interface Project {
  files: SourceFile[];
  /** The name of the file in view. */
  active: string;
  dialect: (typeof dialects)[number];
  input: string;
}

export const maxFiles = 100;
/** A short link could otherwise unpack to more than a page can hold. */
const maxUnpackedBytes = 8 << 20;

export function isFileName(name: string): boolean {
  return /^\w[\w.-]{0,80}\.carbon$/.test(name);
}

function isSourceFile(value: unknown): value is SourceFile {
  const { name, text } = Object(value) as Partial<Record<string, unknown>>;
  return typeof name === "string" && isFileName(name) && typeof text === "string";
}

/** Throws unless the text is of a project. */
export function parseProject(json: string): Project {
  const { files, active, dialect, input } = Object(JSON.parse(json)) as Partial<Record<string, unknown>>;
  const listed = Array.isArray(files) && files.length <= maxFiles && files.every(isSourceFile) ? files : [];
  const names = listed.map(({ name }) => name);
  if (names[0] === undefined || new Set(names).size < names.length) {
    throw new Error("it has no valid list of files");
  }
  return {
    files: listed.map(({ name, text }) => ({ name, text })),
    active: names.find((name) => name === active) ?? names[0],
    dialect: dialects.find((name) => name === dialect) ?? "auto",
    input: typeof input === "string" ? input : "",
  };
}

/** Compressed, in the characters that a URL takes as they are. */
export async function pack(project: Project): Promise<string> {
  const stream = new Blob([JSON.stringify(project)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(packed: string): Promise<Project> {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > maxUnpackedBytes) {
        throw new Error("it is too large");
      }
      output.enqueue(chunk);
    },
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
  return parseProject(await new Response(stream).text());
}
