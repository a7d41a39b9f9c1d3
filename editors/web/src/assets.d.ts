// What build.ts supplies.

declare module "*.carbon" {
  const text: string;
  export default text;
}

/** The names of the engine's two files, which change with their content. */
declare const ENGINE_FILES: { module: string; script: string };
/** The address in the root's Cargo.toml. */
declare const REPOSITORY: string;
