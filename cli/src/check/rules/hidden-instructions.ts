import { isObject } from "@org/mcp-shared/json";
import { safeLine } from "../../terminal/safe-text.ts";
import { textOf } from "../../wire/message.ts";
import { error, type Finding } from "../finding.ts";
import type { Survey } from "../survey.ts";

const MAX_DEPTH = 128;

/** The joiners and variation selectors that scripts and emoji need are not among the invisible. */
const SIGNS: Array<[RegExp, string]> = [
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

export function* hiddenInstructions({ visits }: Survey): Generator<Finding> {
  for (const { instructions, tools, prompts, resources, resourceTemplates } of visits) {
    const entries = [...tools, ...prompts, ...resources, ...resourceTemplates];
    for (const entry of [{ name: "instructions", instructions }, ...entries]) {
      for (const text of textsIn(entry, 0)) {
        // Normalizing unmasks look-alikes such as full-width letters.
        const plain = text.normalize("NFKC");
        for (const [pattern, meaning] of SIGNS) {
          const start = plain.search(pattern);
          if (start === -1) continue;
          const quote = safeLine(JSON.stringify(plain.slice(start, start + 60)));
          yield error(
            textOf(entry.name),
            `It ${meaning}: ${quote}. Read it all before you trust it.`,
          );
        }
      }
    }
  }
}

/** Keys, defaults and choices reach the model just as descriptions do. */
function* textsIn(value: unknown, depth: number): Generator<string> {
  if (typeof value === "string") yield value;
  if (depth > MAX_DEPTH) return;
  const parts = isObject(value) ? [...Object.keys(value), ...Object.values(value)] : value;
  if (Array.isArray(parts)) for (const part of parts) yield* textsIn(part, depth + 1);
}
