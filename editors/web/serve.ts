// Serves dist on this machine alone. Usage: node serve.ts [PORT]

import * as path from "node:path";
import { context } from "esbuild";

/** With no port, it takes the first free one from 8000. */
export async function serve(port?: number): Promise<{ url: string; stop: () => Promise<void> }> {
  const server = await context({ logLevel: "silent" });
  const bound = await server.serve({ servedir: path.join(import.meta.dirname, "dist"), host: "127.0.0.1", port });
  return { url: `http://127.0.0.1:${String(bound.port)}/`, stop: () => server.dispose() };
}

if (import.meta.main) {
  const port = process.argv[2];
  const { url } = await serve(port === undefined ? undefined : Number(port));
  console.log(`The playground is at ${url}. Ctrl+C stops it.`);
}
