import type { JsonObject } from "@org/mcp-shared/json";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { type Format, lineBreakOf, type Path, type Range } from "./format.ts";

export const toml: Format = {
  parse(text): JsonObject {
    try {
      return getStaticTOMLValue(parseTOML(text));
    } catch (error) {
      if (!(error instanceof ParseError)) throw error;
      throw new SyntaxError(`${error.message.replace(/\.$/, "")} on line ${error.lineNumber}`);
    }
  },

  locate(text, path): Range | undefined {
    const wanted = JSON.stringify(path);
    const values = [...valuesIn(parseTOML(text).body[0], [])];
    return values.find(([at]) => JSON.stringify(at) === wanted)?.[1].range;
  },

  add(text, key, name, entry): string {
    const lineBreak = lineBreakOf(text);
    // JSON spells strings and lists of them in a way that TOML reads.
    const spell = (value: unknown): string =>
      Array.isArray(value) ? `[${value.map(spell).join(", ")}]` : JSON.stringify(value);
    const pairs = Object.entries(entry).map(([field, value]) => `${field} = ${spell(value)}`);
    const gap = text === "" ? "" : lineBreak.repeat(text.endsWith("\n") ? 1 : 2);
    return text + gap + [`[${key}.${name}]`, ...pairs, ""].join(lineBreak);
  },
};

/** Every value with its path, be it written under a header, with a dotted key or inline. */
function* valuesIn(node: AST.TOMLNode, path: Path): Generator<[Path, AST.TOMLNode]> {
  if (node.type === "TOMLKeyValue") {
    yield* valuesIn(node.value, [...path, ...getStaticTOMLValue(node.key)]);
  } else if (node.type === "TOMLTable") {
    for (const pair of node.body) yield* valuesIn(pair, node.resolvedKey);
  } else if (node.type === "TOMLTopLevelTable" || node.type === "TOMLInlineTable") {
    for (const member of node.body) yield* valuesIn(member, path);
  } else if (node.type === "TOMLArray") {
    for (const [index, item] of node.elements.entries()) yield* valuesIn(item, [...path, index]);
  } else {
    yield [path, node];
  }
}
