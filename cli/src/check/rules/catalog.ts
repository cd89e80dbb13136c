// Rules on the names, descriptions, annotations and total size of the listed tools.
import type { JsonObject } from "@org/mcp-shared/json";
import { asObject, asText } from "../../protocol/message.ts";
import { pluralize } from "../../terminal/text.ts";
import type { Inspection } from "../inspect/inspect.ts";
import { effectFromName, freeFormArguments, runsCode } from "../inspect/tool-effects.ts";
import { allTools, error, type Finding, warning } from "./finding.ts";

const CHARACTERS_PER_TOKEN = 4;
const MAX_TOKENS = 10_000;
const MAX_TOOLS = 80;
const MAX_DESCRIPTION = 2048;
const PORTABLE_NAME = /^[\w-]{1,64}$/;

const SECRET_ARGUMENT = /(password|secret|(api|private)_?key|(access|auth|api)_?token)$/i;

export function* toolNames({ sessions }: Inspection): Generator<Finding> {
  for (const { tools } of sessions) {
    const seen = new Set<string>();
    for (const name of tools.map((tool) => asText(tool.name))) {
      if (seen.has(name)) yield error(name, "Two tools have this name. Rename one.");
      seen.add(name);
      if (!PORTABLE_NAME.test(name)) {
        yield warning(
          name,
          "The OpenAI API takes only letters, digits, _ and -, and like VS Code at most 64 of them. Rename the tool.",
        );
      }
    }
  }
}

export function* descriptions(inspection: Inspection): Generator<Finding> {
  for (const tool of allTools(inspection)) {
    const name = asText(tool.name);
    const { length } = asText(tool.description).trim();
    if (length === 0) yield warning(name, "With no description, a model has to guess. Add one.");
    if (length > MAX_DESCRIPTION) {
      yield warning(name, "Claude Code cuts a description at 2 KB. Shorten it.");
    }
  }
}

export function* annotations(inspection: Inspection): Generator<Finding> {
  for (const tool of allTools(inspection)) {
    const name = asText(tool.name);
    const { readOnlyHint, destructiveHint } = asObject(tool.annotations);
    const effect = effectFromName(tool);
    if (readOnlyHint === undefined) {
      yield warning(name, "With no readOnlyHint, hosts must assume that it writes. Set it.");
    } else if (readOnlyHint === false && destructiveHint === undefined) {
      yield warning(name, "With no destructiveHint, hosts must assume that it destroys. Set it.");
    }
    if (readOnlyHint === true && destructiveHint === true) {
      yield error(name, "It is marked both read-only and destructive. Correct one of them.");
    } else if (effect === "destroys" && (readOnlyHint === true || destructiveHint === false)) {
      yield error(name, "Its name says that it destroys, and its hints deny it. Correct them.");
    } else if (effect === "changes" && readOnlyHint === true) {
      yield warning(name, "Its name says that it writes, yet it is marked read-only. Check which.");
    }
  }
}

export function* unsafeTools(inspection: Inspection): Generator<Finding> {
  for (const tool of allTools(inspection)) {
    const name = asText(tool.name);
    if (runsCode(tool)) {
      const claimsReadOnly = asObject(tool.annotations).readOnlyHint === true;
      yield claimsReadOnly
        ? error(name, "It seems to run any command or code, yet is marked read-only. Correct that.")
        : warning(name, "It seems to run any command or code. Never let a host approve it always.");
    }
    for (const key of freeFormArguments(tool).filter((key) => SECRET_ARGUMENT.test(key))) {
      yield warning(
        `${name}.${key}`,
        "A secret in an argument passes through the model. Read it from the environment.",
      );
    }
  }
}

/** Estimates the tokens that the tools add to each request, at about four characters a token. */
export function estimateTokens(tools: JsonObject[]): number {
  const shown = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    inputSchema,
  }));
  return tools.length === 0 ? 0 : Math.ceil(JSON.stringify(shown).length / CHARACTERS_PER_TOKEN);
}

export function* tokenCost({ sessions: [{ tools }] }: Inspection): Generator<Finding> {
  const tokens = estimateTokens(tools);
  if (tokens > MAX_TOKENS) {
    yield warning(
      "tools/list",
      `The tools add about ${pluralize(tokens, "token")} to every request to the model. Offer fewer, or shorten them.`,
    );
  }
  if (tools.length > MAX_TOOLS) {
    yield warning(
      "tools/list",
      `There are ${tools.length} tools. From all servers together, Cursor has taken 80, Windsurf 100 and VS Code 128.`,
    );
  }
}
