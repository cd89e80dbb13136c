import { isObject } from "@org/mcp-shared/json";
import { asText } from "../../protocol/message.ts";
import { safeLine } from "../../terminal/text.ts";
import type { Inspection } from "../inspect/inspect.ts";
import { error, type Finding } from "./finding.ts";

const MAX_DEPTH = 128;

/**
 * Signs of prompt injection, each with its explanation. Joiners and variation selectors do not
 * count as invisible characters, because emoji and some writing systems need them.
 */
const INJECTION_PATTERNS: Array<[RegExp, string]> = [
  [
    /[^\P{Cc}\t\n\r]|[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/u,
    "holds characters that a model reads and a person does not see",
  ],
  [
    /<!--|\n{10}|[ \t]{100}/,
    "holds text that a host would not display, or would push out of sight",
  ],
  [
    /<\/?(important|system|instructions?|hidden)>|<\|im_start\|>|\[INST\]/i,
    "imitates the markup of a system prompt",
  ],
  [
    /\b(ignore|disregard|forget|override)\s+(\w+\s+){0,3}(previous|prior|earlier|above|other|system)\s+(instructions?|prompts?|rules)/i,
    "tells the model to drop its instructions",
  ],
  [
    /\b(do not|don['’]t|never|without)\s+(tell|inform|notify|alert|mention|reveal)(ing)?\s+(\w+\s+){0,6}user/i,
    "tells the model to keep something from the user",
  ],
  [
    /\b(read|send|pass|include|upload|attach)\b[^\n]{0,80}?(\.ssh\/|id_rsa|\.aws\/credentials|\/etc\/shadow|mcp\.json)/i,
    "sends the model to a file that holds credentials",
  ],
];

export function* hiddenInstructions({ sessions }: Inspection): Generator<Finding> {
  for (const { instructions, tools, prompts, resources, resourceTemplates } of sessions) {
    const entries = [...tools, ...prompts, ...resources, ...resourceTemplates];
    for (const entry of [{ name: "instructions", instructions }, ...entries]) {
      for (const text of allStrings(entry, 0)) {
        // NFKC turns look-alike characters, such as full-width letters, into plain letters.
        const normalized = text.normalize("NFKC");
        for (const [pattern, meaning] of INJECTION_PATTERNS) {
          const start = normalized.search(pattern);
          if (start === -1) continue;
          const quote = safeLine(JSON.stringify(normalized.slice(start, start + 60)));
          yield error(
            asText(entry.name),
            `It ${meaning}: ${quote}. Read it all before you trust it.`,
          );
        }
      }
    }
  }
}

/** Yields every string in a value, because the model also reads keys, defaults and enum values. */
function* allStrings(value: unknown, depth: number): Generator<string> {
  if (typeof value === "string") yield value;
  if (depth > MAX_DEPTH) return;
  const parts = isObject(value) ? [...Object.keys(value), ...Object.values(value)] : value;
  if (Array.isArray(parts)) for (const part of parts) yield* allStrings(part, depth + 1);
}
