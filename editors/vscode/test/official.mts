// Builds the official Carbon extension from a checkout of carbon-lang.

import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import * as path from "node:path";
import { createVSIX } from "@vscode/vsce";

export async function packageOfficial(checkout: string, folder: string): Promise<string> {
  cpSync(path.join(checkout, "utils/vscode"), folder, { recursive: true, dereference: true });
  const run = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: folder, stdio: "pipe" });
  // Its bundle needs none of its linters, and this package has the bundler.
  run("npm", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund");
  run("npm", "pkg", "delete", "scripts");
  const bundler = path.join(import.meta.dirname, "../node_modules/.bin/esbuild");
  run(bundler, "src/extension.ts", "--bundle", "--platform=node", "--external:vscode", "--outfile=dist/extension.js");
  run("rm", "-r", "node_modules");
  const packagePath = `${folder}.vsix`;
  await createVSIX({ cwd: folder, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
  return packagePath;
}
