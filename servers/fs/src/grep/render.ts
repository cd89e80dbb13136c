import { printable } from "../folders/entries.ts";
import type { Match } from "./find.ts";

/** Each file's name, then `12:` before a match and `12-` before context, with no line twice. */
export function renderMatches(matches: Match[]): string[] {
  const files = new Map<string, Map<number, string>>();
  for (const { path, line, text, before = [], after = [] } of matches) {
    const lines = files.get(path) ?? new Map<number, string>();
    files.set(path, lines);
    for (const [index, neighbour] of [...before, text, ...after].entries()) {
      const number = line - before.length + index;
      if (!lines.has(number)) lines.set(number, `${number}-${neighbour}`);
    }
    lines.set(line, `${line}:${text}`);
  }
  return [...files].flatMap(([path, lines], index) => [
    ...(index > 0 ? [""] : []),
    printable(path),
    ...lines.values(),
  ]);
}
