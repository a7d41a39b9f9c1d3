// Colours and indentation. The words come from the VS Code extension's grammar.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import grammar from "../../../vscode/syntaxes/carbon.tmLanguage.json" with { type: "json" };

const stylesOfScopes = [
  [/^(support|entity\.name)\.type/, "typeName"],
  [/^entity\.name\.function/, "labelName"],
  [/^constant/, "number"],
  [/^variable\.other/, "variableName"],
] as const;

const { repository } = grammar;
const words = [repository["raw-name"], repository["nightly-keyword"], repository.keyword, repository.name]
  .flatMap(({ patterns }) => patterns)
  .concat(repository.number)
  .map(({ name, match }) => ({
    pattern: new RegExp(match.replaceAll("\\h", "\\da-fA-F"), "y"),
    style: stylesOfScopes.find(([scope]) => scope.test(name))?.[1] ?? "keyword",
  }));

interface State {
  /** What ends the block string that is open. */
  closer?: string;
  brackets: number;
}

function token(stream: StringStream, state: State): string | null {
  if (state.closer !== undefined) {
    if (stream.skipTo(state.closer)) {
      stream.match(state.closer);
      state.closer = undefined;
    } else {
      stream.skipToEnd();
    }
    return "string";
  }
  if (stream.eatSpace()) {
    return null;
  }
  if (stream.match(/^\/\/.*/)) {
    return "comment";
  }
  if (stream.match(/^#*'''/)) {
    state.closer = `'''${stream.current().slice(0, -3)}`;
    return "string";
  }
  if (stream.match(/^(#*)(["'])(?:\\\1.|.)*?(?:\2\1|$)/)) {
    return "string";
  }
  for (const { pattern, style } of words) {
    pattern.lastIndex = stream.pos;
    if (pattern.test(stream.string)) {
      stream.pos = pattern.lastIndex;
      return style;
    }
  }
  const character = stream.next() ?? " ";
  state.brackets = Math.max(0, state.brackets + Number("([{".includes(character)) - Number(")]}".includes(character)));
  return null;
}

export const carbon = StreamLanguage.define<State>({
  name: "carbon",
  startState: () => ({ brackets: 0 }),
  token,
  indent: ({ closer, brackets }, line, { unit }) =>
    closer === undefined ? Math.max(0, brackets - Number(/^\s*[)\]}]/.test(line))) * unit : null,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[)\]}]$/, closeBrackets: { brackets: ["(", "[", "{", '"'] } },
});

/** style.css gives each class its colour, for light and dark. */
export const colours = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: "keyword" },
    { tag: tags.typeName, class: "type" },
    { tag: tags.labelName, class: "function" },
    { tag: tags.number, class: "number" },
    { tag: tags.string, class: "string" },
    { tag: tags.comment, class: "comment" },
  ]),
);
