// Edits are matched against plain text, in which every line break is `\n`.
import type { Format } from "../text/format.ts";
import type { Replacement } from "./match.ts";

export function toPlain(text: string, format: Format): string {
  return text.includes("\r") ? text.replace(breaksOf(format), "\n") : text;
}

/**
 * Makes a function that turns ascending replacements in plain text into those in `original`. New
 * breaks are spelt like those that they replace, and further ones like their line's.
 */
export function respellerFor(
  original: string,
  format: Format,
): (plain: Replacement) => Replacement {
  if (!original.includes("\r")) return (plain) => plain;
  const breaks = breaksOf(format);
  let next = breaks.exec(original);
  let [dropped, previous] = [0, "\n"];
  const advanceTo = (plainIndex: number, passed?: string[]): number => {
    for (; next && next.index < plainIndex + dropped; next = breaks.exec(original)) {
      previous = next[0];
      dropped += previous.length - 1;
      passed?.push(previous);
    }
    return plainIndex + dropped;
  };
  return (plain) => {
    const replaced: string[] = [];
    const [start, end] = [advanceTo(plain.start), advanceTo(plain.end, replaced)];
    const spellings = replaced.values();
    const text = plain.text.replaceAll("\n", () => spellings.next().value ?? next?.[0] ?? previous);
    return { start, end, text };
  };
}

function breaksOf({ lineEnd }: Format): RegExp {
  return lineEnd === "\n" ? /\r?\n/g : /\r\n?|\n/g;
}
