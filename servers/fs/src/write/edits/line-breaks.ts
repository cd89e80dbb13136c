// Edits are matched against normalized text, in which every line break is `\n`.
import type { Format } from "../../read/text/format.ts";
import type { Replacement } from "./match.ts";

export function normalizeLineBreaks(text: string, format: Format): string {
  return text.includes("\r") ? text.replace(lineBreakPattern(format), "\n") : text;
}

/**
 * Returns a function that maps replacements in the normalized text to replacements in `original`.
 * The replacements must come in ascending order. A new line break takes the style of the break that
 * it replaces, and any further break takes the style of its line.
 */
export function lineBreakRestorer(
  original: string,
  format: Format,
): (replacement: Replacement) => Replacement {
  if (!original.includes("\r")) return (replacement) => replacement;
  const breaks = lineBreakPattern(format);
  let next = breaks.exec(original);
  let removed = 0;
  let previous = "\n";
  const advanceTo = (normalizedIndex: number, passed?: string[]): number => {
    for (; next && next.index < normalizedIndex + removed; next = breaks.exec(original)) {
      previous = next[0];
      removed += previous.length - 1;
      passed?.push(previous);
    }
    return normalizedIndex + removed;
  };
  return (replacement) => {
    const replaced: string[] = [];
    const start = advanceTo(replacement.start);
    const end = advanceTo(replacement.end, replaced);
    const styles = replaced.values();
    const text = replacement.text.replaceAll(
      "\n",
      () => styles.next().value ?? next?.[0] ?? previous,
    );
    return { start, end, text };
  };
}

function lineBreakPattern({ lineEnd }: Format): RegExp {
  return lineEnd === "\n" ? /\r?\n/g : /\r\n?|\n/g;
}
