// The programs in ../examples. A new visitor starts with the first.

import genericsMain from "../examples/generics/main.carbon";
import shapes from "../examples/generics/shapes.carbon";
import input from "../examples/input/main.carbon";
import oldSpellings from "../examples/old-spellings/main.carbon";
import values from "../examples/values/main.carbon";
import warnings from "../examples/warnings/main.carbon";
import type { Project } from "./project.ts";

function example(id: string, title: string, texts: Record<string, string>, rest: Partial<Project> = {}) {
  const files = Object.entries(texts).map(([name, text]) => ({ name: `${name}.carbon`, text }));
  const project: Project = { files, active: "main.carbon", dialect: "auto", input: "", ...rest };
  return { id, title, project };
}

export const examples = [
  example("values", "Exact values", { main: values }),
  example("warnings", "Bugs found as you type", { main: warnings }),
  example("generics", "Generics, in two files", { main: genericsMain, shapes }),
  example("input", "Input and output", { main: input }, { input: "the quick brown fox\njumps over the lazy dog\n" }),
  example("old-spellings", "Fixes for old spellings", { main: oldSpellings }, { dialect: "nightly" }),
];
