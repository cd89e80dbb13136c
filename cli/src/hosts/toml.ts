import type { JsonObject } from "@org/mcp-shared/json";
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from "toml-eslint-parser";
import { detectLineBreak, type Format, type Path, type Range } from "./format.ts";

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
    const values = [...walkValues(parseTOML(text).body[0], [])];
    return values.find(([valuePath]) => JSON.stringify(valuePath) === wanted)?.[1].range;
  },

  add(text, key, name, entry): string {
    const lineBreak = detectLineBreak(text);
    // A JSON string is also a valid TOML string.
    const toToml = (value: unknown): string =>
      Array.isArray(value) ? `[${value.map(toToml).join(", ")}]` : JSON.stringify(value);
    const pairs = Object.entries(entry).map(([field, value]) => `${field} = ${toToml(value)}`);
    const gap = text === "" ? "" : lineBreak.repeat(text.endsWith("\n") ? 1 : 2);
    return text + gap + [`[${key}.${name}]`, ...pairs, ""].join(lineBreak);
  },
};

/**
 * Yields every value with its path, whether it is under a header, has a dotted key or is inline.
 */
function* walkValues(node: AST.TOMLNode, path: Path): Generator<[Path, AST.TOMLNode]> {
  if (node.type === "TOMLKeyValue") {
    yield* walkValues(node.value, [...path, ...getStaticTOMLValue(node.key)]);
  } else if (node.type === "TOMLTable") {
    for (const pair of node.body) yield* walkValues(pair, node.resolvedKey);
  } else if (node.type === "TOMLTopLevelTable" || node.type === "TOMLInlineTable") {
    for (const member of node.body) yield* walkValues(member, path);
  } else if (node.type === "TOMLArray") {
    for (const [index, item] of node.elements.entries()) yield* walkValues(item, [...path, index]);
  } else {
    yield [path, node];
  }
}
