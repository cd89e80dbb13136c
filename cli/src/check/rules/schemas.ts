import { isObject, type JsonObject } from "@org/mcp-shared/json";
import { asObject, asText } from "../../protocol/message.ts";
import type { Inspection } from "../inspect/inspect.ts";
import { allTools, error, type Finding, warning } from "./finding.ts";
import { compile, isOldDraft } from "./validator.ts";

const MAX_DEPTH = 64;
const UNIONS = ["anyOf", "oneOf", "allOf"];
const NAMED_CHILDREN = ["properties", "patternProperties", "$defs", "definitions"];
const OTHER_CHILDREN = ["items", "prefixItems", "additionalProperties", "not", ...UNIONS];

/** Constructs that break a host or a model's API, at any depth of an input schema. */
const INCOMPATIBILITIES: Array<[typeof error, (node: JsonObject) => unknown, string]> = [
  [
    error,
    (node): unknown => [node.type].flat().includes("array") && !node.items && !node.prefixItems,
    "VS Code fails the whole request over an array with no items. Declare them.",
  ],
  [
    error,
    (node): unknown => Array.isArray(node.items),
    "VS Code fails the whole request over a tuple. Use an object, or one schema for all items.",
  ],
  [
    error,
    (node): unknown => Object.values(asObject(node.properties)).includes(true),
    "Claude Code has rejected the tool list over a property whose schema is a bare true. Write {}.",
  ],
  [
    warning,
    (node): unknown => node.$ref,
    "GitHub Copilot CLI and other hosts drop definitions, which leaves $ref dangling. Inline them.",
  ],
  [
    warning,
    (node): unknown => "exclusiveMinimum" in node || "exclusiveMaximum" in node,
    "The Gemini API answers 400 to an exclusive bound. Use minimum or maximum.",
  ],
  [
    warning,
    (node): unknown => node.type === "string" && node.format && node.format !== "date-time",
    "The Gemini API answers 400 to a format other than date-time. Say it in the description.",
  ],
  [
    warning,
    (node): unknown => "const" in node || "propertyNames" in node,
    "The Gemini API answers 400 to const and propertyNames. Use enum, or the description.",
  ],
  [
    warning,
    (node): unknown =>
      Array.isArray(node.enum) && node.enum.some((choice) => typeof choice === "number"),
    "The Gemini API answers 400 to an enum of numbers. Use strings, or bounds.",
  ],
  [
    warning,
    (node): unknown => Array.isArray(node.type),
    "The Gemini API takes no list of types, so the host must rewrite it. Use one type, or anyOf.",
  ],
];

export function* invalidSchema(inspection: Inspection): Generator<Finding> {
  const seen = new Set<string>();
  for (const tool of allTools(inspection)) {
    for (const member of ["inputSchema", "outputSchema"]) {
      const where = `${asText(tool.name)}.${member}`;
      const key = where + asText(tool[member]);
      // Compiling is the slow part of a check, and both eras usually list the same tools.
      if (tool[member] === undefined || seen.has(key)) continue;
      seen.add(key);
      const { problem } = compile(tool[member]);
      if (problem) yield error(where, `This is no valid JSON Schema: ${problem}.`);
    }
  }
}

export function* hostCompatibility(inspection: Inspection): Generator<Finding> {
  for (const tool of allTools(inspection)) {
    const name = asText(tool.name);
    const input = asObject(tool.inputSchema);
    if (isOldDraft(asObject(tool.outputSchema).$schema)) {
      yield error(
        name,
        "outputSchema names draft-07 or older in $schema, for which versions of Claude Desktop and Claude Code refuse every call. Leave $schema out.",
      );
    }
    if (isOldDraft(input.$schema)) {
      yield warning(
        name,
        "inputSchema names draft-07 or older in $schema, which a host that knows only 2020-12 rejects. Leave $schema out.",
      );
    }
    if (UNIONS.some((keyword) => keyword in input)) {
      yield error(
        name,
        "The Anthropic API answers 400 to anyOf, oneOf or allOf at the root, Claude Code may skip the tool, and VS Code drops the keyword. Use one object.",
      );
    }
    for (const [node, where] of walkSchema(input, name, 0)) {
      for (const [report, isPresent, message] of INCOMPATIBILITIES) {
        if (isPresent(node)) yield report(where, message);
      }
    }
  }
}

/** Yields a schema and all its subschemas. A property's name is never mistaken for a keyword. */
function* walkSchema(node: unknown, path: string, depth: number): Generator<[JsonObject, string]> {
  if (!isObject(node) || depth > MAX_DEPTH) return;
  yield [node, path];
  for (const keyword of NAMED_CHILDREN) {
    for (const [name, child] of Object.entries(asObject(node[keyword]))) {
      yield* walkSchema(child, `${path}.${name}`, depth + 1);
    }
  }
  for (const keyword of OTHER_CHILDREN) {
    for (const child of [node[keyword]].flat()) {
      yield* walkSchema(child, keyword === "items" ? `${path}[]` : path, depth + 1);
    }
  }
}
