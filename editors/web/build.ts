// Builds the site in dist, and the engine's two files in out/engine. Usage: node build.ts MODULE REPOSITORY

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { build, type BuildOptions } from "esbuild";

const [module, repository] = process.argv.slice(2);
if (module === undefined || repository === undefined) {
  throw new Error("run this through scripts/playground");
}
const inFolder = (name: string) => path.join(import.meta.dirname, name);

async function bundle(entry: string, options: BuildOptions = {}): Promise<Uint8Array> {
  const { outputFiles } = await build({ entryPoints: [inFolder(entry)], bundle: true, minify: true, ...options, write: false });
  return Buffer.concat(outputFiles.map(({ contents }) => contents));
}

/** The name has a hash, so that a browser's cache never mixes two versions. */
function publish(name: string, contents: Uint8Array): string {
  const hashed = name.replace(".", `-${createHash("sha256").update(contents).digest("hex").slice(0, 10)}.`);
  writeFileSync(inFolder(`dist/${hashed}`), contents);
  return hashed;
}

rmSync(inFolder("dist"), { recursive: true, force: true });
cpSync(inFolder("public"), inFolder("dist"), { recursive: true });

const worker = await bundle("src/engine/worker.ts");
mkdirSync(inFolder("out/engine"), { recursive: true });
writeFileSync(inFolder("out/engine/worker.js"), worker);
cpSync(module, inFolder("out/engine/engine.wasm"));

const engine = { module: publish("engine.wasm", readFileSync(module)), script: publish("worker.js", worker) };
const define = { ENGINE_FILES: JSON.stringify(engine), REPOSITORY: JSON.stringify(repository) };
const names: Record<string, string> = {
  module: engine.module,
  main: publish("main.js", await bundle("src/main.ts", { format: "esm", define, loader: { ".carbon": "text" } })),
  style: publish("style.css", await bundle("src/style.css")),
};
const page = readFileSync(inFolder("public/index.html"), "utf8");
writeFileSync(inFolder("dist/index.html"), page.replaceAll(/\{\{(\w+)\}\}/g, (_, name: string) => names[name] ?? ""));
